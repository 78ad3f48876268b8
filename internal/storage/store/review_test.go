package store_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func suspect(r store.Run) store.Run {
	r.Suspicion = &store.Suspicion{Sign: "pace", Figure: 12}
	return r
}

func (f *fixture) judge(verdict store.Verdict, run store.Run) store.Outcome {
	f.t.Helper()
	return f.apply(store.Change{Review: &store.Review{Verdict: verdict, RunID: run.ID, By: "Mod"}})
}

func (f *fixture) judgeAll(verdict store.Verdict, p store.Player) store.Outcome {
	f.t.Helper()
	return f.apply(store.Change{Review: &store.Review{Verdict: verdict, Player: store.Player{Name: p.Name}, By: "Mod"}})
}

func (f *fixture) leadingRuns(board string, period store.Period) (ids []string) {
	for _, leader := range must(f.Top(f.ctx, board, period, f.now, store.Page{})) {
		ids = append(ids, leader.RunID)
	}
	return ids
}

func (f *fixture) heldCount() int { return must(f.HeldRuns(f.ctx, store.Page{})).Total }

func TestAHeldRunEarnsNothingUntilItIsApproved(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		want := open(t, store.Options{Memory: true})
		run := storetest.Win(ada())
		run.Claim.Deliveries = []store.Delivery{{ID: "d", Kind: "rcon", Target: "rcon", Player: ada().ID}}
		for _, each := range []*fixture{f, want} {
			each.apply(store.Change{Booster: &store.Booster{Factor: 2, Until: noon().Add(time.Minute)}})
		}
		credit := want.save(run)

		equal(t, "credit", f.save(suspect(run)), store.Credit{Player: ada()})
		equal(t, "profile", f.profile(ada()), open(t, store.Options{Memory: true}).visit(ada()))
		equal(t, "leaders", f.leadingRuns(run.Board, store.AllTime), nil)
		equal(t, "boards", len(must(f.Boards(f.ctx, "", store.Page{}))), 0)
		equal(t, "rewards", len(must(f.Undelivered(f.ctx, store.Page{}))), 0)
		equal(t, "public runs", len(must(f.PublicRuns(f.ctx, ada().ID, store.Page{}))), 0)
		held := must(f.HeldRuns(f.ctx, store.Page{}))
		equal(t, "why", held.Runs[0].Suspicion, store.Suspicion{Sign: "pace", Figure: 12})

		f.now = f.now.Add(time.Hour)
		f.apply(store.Change{Booster: &store.Booster{Factor: 9, Until: f.now.Add(time.Minute)}})
		equal(t, "credit on approval", f.judge(store.Approve, run).For(ada().ID), credit)
		equal(t, "a second approval", f.judge(store.Approve, run).Reviewed, store.Reviewed{})
		equal(t, "profile after", f.profile(ada()), want.profile(ada()))
		equal(t, "boards after", must(f.Boards(f.ctx, "", store.Page{})), must(want.Boards(f.ctx, "", store.Page{})))
		equal(t, "today's leaders", f.leadingRuns(run.Board, store.Today), []string{run.ID})
		equal(t, "rewards after", len(must(f.Undelivered(f.ctx, store.Page{}))), 1)
		equal(t, "held after", f.heldCount(), 0)
	})
}

func TestVoidingARunBringsBackTheNextBest(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		lastMonth, monday, rival := played(ada(), 0.9), played(ada(), 0.8), played(bo(), 0.95)
		lastMonth.Finished, monday.Finished = noon().Add(-30*day), noon().Add(-2*day)
		loose, tight, cheat := played(ada(), 0.5), played(ada(), 0.5), played(ada(), 1)
		loose.TieBreakMS, tight.TieBreakMS = new(40), new(30)
		for _, run := range []store.Run{lastMonth, monday, rival, loose, tight} {
			f.save(run)
		}
		honest := f.profile(ada()).Boards
		f.save(cheat)
		cheating := f.profile(ada()).Boards

		f.judge(store.Void, cheat)
		equal(t, "statistics", f.profile(ada()).Boards, honest)
		for period, best := range map[store.Period]store.Run{
			store.AllTime: lastMonth, store.ThisWeek: monday, store.Today: tight,
		} {
			equal(t, string(period), f.leadingRuns(cheat.Board, period), []string{rival.ID, best.ID})
		}
		equal(t, "plays", must(f.Boards(f.ctx, "", store.Page{}))[0].Plays, 5)
		equal(t, "status", must(f.Run(f.ctx, cheat.ID)).Status, store.VoidRun)

		f.judge(store.Reinstate, cheat)
		equal(t, "statistics restored", f.profile(ada()).Boards, cheating)
		equal(t, "leaders restored", f.leadingRuns(cheat.Board, store.Today), []string{cheat.ID, rival.ID})
	})
}

func TestVoidingAPlayerTakesBackWhatTheyWonAndCanBeUndone(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		win, alone, held := storetest.Win(ada()), storetest.Win(ada()), suspect(storetest.Win(ada()))
		contest := storetest.Contest(ada(), bo())
		for _, run := range []store.Run{win, alone, held} {
			f.save(run)
		}
		f.apply(store.Change{Contest: &contest})
		equal(t, "taken for one run", f.judge(store.Void, alone).For(ada().ID).Points, -20)
		f.apply(store.Change{Gift: &store.Gift{To: ada(), Points: -40}})
		before, rival := f.profile(ada()), f.profile(bo())

		outcome := f.judgeAll(store.Void, ada())
		equal(t, "voided", outcome.Reviewed, store.Reviewed{Runs: 2, Contests: 1})
		equal(t, "taken, of 70", outcome.For(ada().ID).Points, -30)
		p := f.profile(ada())
		left := []int{int(p.Balance), p.ContestsWon, len(p.Ribbons), len(p.Boards), f.heldCount()}
		equal(t, "left", left, make([]int, 5))
		equal(t, "winners", len(must(f.TopWinners(f.ctx, store.Page{}))), 0)
		equal(t, "the day's totals", f.totalsIn(store.Today), "points Bo 10")
		equal(t, "the rival", f.profile(bo()), rival)
		standings := must(f.Contest(f.ctx, contest.ID)).Standings
		equal(t, "void lines", []bool{standings[0].Void, standings[1].Void}, []bool{true, false})

		f.judgeAll(store.Reinstate, ada())
		equal(t, "profile restored", f.profile(ada()), before)
		equal(t, "held again", f.heldCount(), 1)
		equal(t, "voided alone", must(f.Run(f.ctx, alone.ID)).Status, store.VoidRun)
		equal(t, "paid for that", f.judge(store.Reinstate, alone).For(ada().ID).Balance, 50)
		equal(t, "the ledger's last line", must(f.Ledger(f.ctx, ada().ID, store.Page{}))[0].Balance, 50)
	})
}

func TestAVoidRunTakesItsContestResultWithIt(t *testing.T) {
	for name, early := range map[string]bool{"voided afterwards": false, "voided during the contest": true} {
		t.Run(name, func(t *testing.T) {
			onAll(t, func(t *testing.T, f *fixture) {
				run, contest := played(ada(), 1), storetest.Contest(ada(), bo())
				contest.Standings[0].RunID = run.ID
				if f.save(run); early {
					f.judge(store.Void, run)
				}
				f.apply(store.Change{Contest: &contest})
				f.judge(store.Void, run)
				prizes := func() []int {
					p := f.profile(ada())
					return []int{int(p.Balance), p.ContestsWon, len(p.Ribbons)}
				}
				equal(t, "void", prizes(), []int{0, 0, 0})
				f.judge(store.Reinstate, run)
				equal(t, "restored", prizes(), []int{50, 1, 1})
			})
		})
	}
}

func TestAHeldRunKeepsItsContestOffTheTotalsUntilTheVerdict(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		run, contest := suspect(played(ada(), 1)), storetest.Contest(ada(), bo())
		contest.Standings[0].RunID = run.ID
		f.save(run)
		f.apply(store.Change{Contest: &contest})
		totals := func(when, want string) {
			for _, period := range []store.Period{store.Today, store.ThisWeek, store.AllTime} {
				equal(t, when+", "+string(period), f.totalsIn(period), want)
			}
		}
		totals("held", "points Bo 10")
		f.apply(store.Change{Contest: new(storetest.Contest(ada(), bo()))})
		const honest = "Ada 1, points Ada 50 Bo 20"
		totals("beside an honest win", honest)
		f.judge(store.Void, run)
		totals("void", honest)
		f.judge(store.Reinstate, run)
		totals("held again", honest)
		f.judge(store.Approve, run)
		totals("approved", "Ada 2, points Ada 100 Bo 20")
	})
}

func TestABannedPlayerLeavesEveryBoardUntilTheBanEnds(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		cheat, honest, contest := played(ada(), 1), played(bo(), 0.5), storetest.Contest(ada(), bo())
		f.save(cheat)
		f.apply(store.Change{Contest: &contest})
		ban := store.Sanction{ID: "ban", Player: ada(), Kind: store.Ban, Until: time.Now().Add(time.Hour)}
		f.apply(store.Change{Sanction: &ban})
		totals := func() []int {
			return []int{len(must(f.TopWinners(f.ctx, store.Page{}))), len(must(f.TopBalances(f.ctx, store.Page{})))}
		}
		equal(t, "the record", f.save(honest).Record, true)
		equal(t, "leaders", f.leadingRuns(cheat.Board, store.AllTime), []string{honest.ID})
		equal(t, "totals", totals(), []int{0, 1})
		f.now = ban.Until
		equal(t, "leaders when it ends", f.leadingRuns(cheat.Board, store.AllTime), []string{cheat.ID, honest.ID})
		f.now = noon()
		f.apply(store.Change{Lift: &store.Lift{Player: ada(), Kind: store.Ban}})
		equal(t, "totals after a pardon", totals(), []int{1, 2})
	})
}

func TestAHeldRunKeepsItsReplay(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		held := suspect(played(ada(), 1))
		f.save(held)
		f.now = f.now.Add(30 * day)
		f.save(played(ada(), 0.5))
		equal(t, "dropped", must(f.Prune(f.ctx, day, f.now)), 0)
	})
}

func TestReleasedResultsCanBeVoidedAndRestored(t *testing.T) {
	onVersion1(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		before, runs := f.profile(ada()), must(f.Runs(f.ctx, uuid.Nil, store.Page{}))
		f.judgeAll(store.Void, ada())
		equal(t, "boards", len(f.profile(ada()).Boards), 0)
		f.judgeAll(store.Reinstate, ada())
		equal(t, "profile", f.profile(ada()), before)
		equal(t, "runs", must(f.Runs(f.ctx, uuid.Nil, store.Page{})), runs)
	})
}
