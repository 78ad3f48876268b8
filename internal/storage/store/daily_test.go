package store_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func (f *fixture) today() store.Daily {
	calendar := f.Calendar()
	return store.Daily{Day: calendar.DayOf(f.now), Game: "rhythm", Ends: calendar.NextReset(f.now).UTC(), Setup: "{}"}
}

func (f *fixture) openDaily() { is(f.t, f.AddDaily(f.ctx, f.today()), nil) }

// tryDaily asks for a try, and returns the run that would end it.
func (f *fixture) tryDaily(p store.Player) (store.Run, *store.DailyStatus) {
	run := played(p, 0.5)
	run.Kind, run.Board, run.Claim = store.DailyRun, f.today().Board(), &store.Claim{Points: 20}
	return run, f.apply(store.Change{DailyTry: &store.DailyTry{Player: p, Day: f.today().Day, RunID: run.ID}}).Daily
}

func (f *fixture) dailyLeaders(d store.Daily) (names []string) {
	for _, leader := range must(f.DailyLeaders(f.ctx, d.Day, d.Board(), f.now, store.Page{})) {
		names = append(names, leader.Name)
	}
	return names
}

func (f *fixture) streak(p store.Player) int {
	return must(f.DailyStatus(f.ctx, p.ID, f.today().Day)).Streak
}

func TestOnlyTheFirstTryOfADailyIsRankedAndOnlyTheLastIsPaid(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.openDaily()
		today, rival := f.today(), f.today()
		rival.Game = "maze"
		is(t, f.AddDaily(f.ctx, rival), nil)
		equal(t, "the day's", must(f.Dailies(f.ctx, today.Day, today.Day)), []store.Daily{today})

		unseen, _ := f.tryDaily(ada())
		f.apply(store.Change{DailyTry: &store.DailyTry{Player: ada(), RunID: unseen.ID, Unseen: true}})
		run, granted := f.tryDaily(ada())
		equal(t, "a try after one was given back", granted, &store.DailyStatus{Tries: 1, Streak: 1})
		equal(t, "its credit", f.save(run), store.Credit{Player: ada(), Points: 20, Balance: 20})
		_, granted = f.tryDaily(ada())
		equal(t, "another", granted, nil)
		equal(t, "her other leaderboards", len(f.profile(ada()).Boards), 0)

		first, _ := f.tryDaily(bo())
		second, granted := f.tryDaily(bo())
		equal(t, "a try after one that never ended", granted, &store.DailyStatus{Tries: 2, Streak: 1})
		equal(t, "what each pays", []int64{f.save(first).Points, f.save(second).Points}, []int64{0, 20})
		equal(t, "the leaders", f.dailyLeaders(today), []string{"Ada"})
		equal(t, "earned today", len(must(f.PointsIn(f.ctx, store.Today, f.now, store.Page{}))), 2)

		f.now = today.Ends
		late := store.DailyTry{Player: storetest.Player("Cy"), Day: today.Day, RunID: store.NewID()}
		equal(t, "a try at midnight", f.apply(store.Change{DailyTry: &late}).Daily, nil)
	})
}

func TestADailyFollowsTheVerdictsOfStaff(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.openDaily()
		today := f.today()
		run, _ := f.tryDaily(ada())
		equal(t, "held", f.save(suspect(run)).Points, 0)
		equal(t, "the leaders while it is held", f.dailyLeaders(today), nil)
		f.now = f.now.Add(day)
		f.openDaily()
		_, granted := f.tryDaily(ada())
		equal(t, "the next day's streak", granted.Streak, 2)
		for _, step := range []struct {
			verdict                  store.Verdict
			balance, leaders, streak int
		}{{store.Approve, 20, 1, 2}, {store.Void, 0, 0, 1}, {store.Reinstate, 20, 1, 2}} {
			balance := f.judge(step.verdict, run).For(ada().ID).Balance
			equal(t, string(step.verdict),
				[]int{int(balance), len(f.dailyLeaders(today)), f.streak(ada()), len(f.profile(ada()).Boards)},
				[]int{step.balance, step.leaders, step.streak, 0})
		}
		for _, want := range []int{2, 0} {
			f.now = f.now.Add(day)
			equal(t, "the streak a day later", f.streak(ada()), want)
		}
	})
}

func TestADailyReplayOpensOnceItCanHelpNobody(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.openDaily()
		midnight := f.today().Ends
		run, _ := f.tryDaily(ada())
		f.save(run)
		stored := must(f.Run(f.ctx, run.ID)).RunSummary
		expect := func(after time.Duration, want ...bool) {
			t.Helper()
			var got []bool
			for _, viewer := range []uuid.UUID{ada().ID, bo().ID, uuid.Nil} {
				got = append(got, must(f.MayWatch(f.ctx, stored, viewer, midnight.Add(after))))
			}
			equal(t, "Ada, Bo and anybody at "+after.String(), got, want)
		}
		expect(-time.Hour, true, false, false)
		expect(time.Minute, true, true, true)
		f.now = midnight.Add(-time.Second)
		late, _ := f.tryDaily(bo())
		expect(time.Minute, true, false, false)
		expect(time.Hour, true, true, true)
		today := f.today()
		f.now, late.Score = midnight.Add(time.Minute), 0.9
		f.save(late)
		expect(time.Minute, true, true, true)
		equal(t, "the leaders of the day on which he started", f.dailyLeaders(today), []string{"Bo", "Ada"})
	})
}
