package store_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestWinIsCreditedOnce(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		run := storetest.Win(ada())
		run.Claim.Deliveries = []store.Delivery{{ID: "d1", Kind: "rcon", Target: "main"}}
		first := f.apply(store.Change{ID: "first", Run: &run})
		equal(t, "outcome", first, store.Outcome{Credits: []store.Credit{{
			Player: ada(), Points: 20, Multiplier: 1, Balance: 20, PaidWins: 1,
			PersonalBest: true, Record: true, Achievements: []store.Achievement{store.FirstWin},
		}}})
		equal(t, "a retry after a lost answer", f.apply(store.Change{ID: "first", Run: &run}), first)
		first.Repeat = true
		equal(t, "a repeated finish", f.apply(store.Change{Run: &run}), first)
		equal(t, "ledger", must(f.Ledger(f.ctx, ada().ID, store.Page{})),
			[]store.Entry{{Type: store.GameEntry, Source: run.ID, Points: 20, Balance: 20, Note: "merge", At: noon()}})
		equal(t, "deliveries", len(must(f.Undelivered(f.ctx, store.Page{}))), 1)
		equal(t, "plays", f.profile(ada()).Boards[run.Board].Plays, 1)
	})
}

func TestDailyLimitFollowsUTCDaysWhereverTheClockJumps(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		midnight := f.Calendar().NextReset(noon())
		equal(t, "midnight", midnight, noon().Add(12*time.Hour))
		for i, step := range []struct {
			at     time.Time
			game   string
			unpaid store.Unpaid
		}{
			{noon(), "merge", ""},
			{midnight.Add(-time.Millisecond).In(time.FixedZone("east", 9*3600)), "merge", store.DailyLimitReached},
			{noon(), "stack", ""},
			{midnight, "merge", ""},
			{noon().Add(-time.Hour), "merge", store.DailyLimitReached},
			{noon().Add(3650 * day), "merge", ""},
			{midnight.Add(time.Hour), "merge", store.DailyLimitReached},
		} {
			run := storetest.Win(ada())
			run.Game, run.Finished, run.Claim.DailyLimit = step.game, step.at, 1
			run.Claim.Deliveries = []store.Delivery{{ID: run.ID, Target: "main"}}
			if credit := f.save(run); credit.Unpaid != step.unpaid || credit.PaidWins != 1 {
				t.Errorf("step %d: got %+v, want unpaid %q", i, credit, step.unpaid)
			}
			equal(t, "the last run is the last stored", must(f.LastRun(f.ctx, ada().ID, "")).ID, run.ID)
		}
		p := f.profile(ada())
		equal(t, "balance", p.Balance, 80)
		equal(t, "deliveries", len(must(f.Undelivered(f.ctx, store.Page{}))), 4)
		equal(t, "paid wins today and tomorrow",
			[]int{p.PaidWinsOn("stack", f.Calendar().DayOf(noon())), p.PaidWinsOn("stack", p.Day+1)}, []int{1, 0})
	})
}

func TestGamesRacingOnTwoServersCannotExceedTheLimit(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		servers := make([]*store.Store, 2)
		var group sync.WaitGroup
		if o.URL == "" {
			servers[0] = storetest.Open(t, o)
			servers[1] = servers[0]
		} else {
			for i := range servers {
				group.Go(func() { servers[i] = must(store.Open(t.Context(), o)) })
			}
			group.Wait()
			defer servers[0].Close()
			defer servers[1].Close()
		}
		for i := range 20 {
			group.Go(func() {
				win := store.Change{ID: store.NewID(), At: noon(), Run: new(storetest.Win(ada()))}
				must(servers[i%2].Apply(t.Context(), win))
			})
		}
		group.Wait()
		for _, s := range servers {
			p := must(s.Profile(t.Context(), ada().ID, noon()))
			equal(t, "balance and plays", []int{int(p.Balance), p.Boards["merge/256"].Plays}, []int{100, 20})
		}
	})
}

func TestOnlyCheckedFreePlayWinsPay(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		for _, spoil := range []func(*store.Run){
			func(r *store.Run) { r.Kind = store.TestRun },
			func(r *store.Run) { r.Kind = store.Practice },
			func(r *store.Run) { r.Won = false },
			func(r *store.Run) { r.Refused = "too_fast" },
		} {
			run := storetest.Win(ada())
			spoil(&run)
			equal(t, "unpaid", f.save(run).Unpaid, store.NotEligible)
		}
		p := f.profile(ada())
		equal(t, "balance, achievements, plays",
			[]int{int(p.Balance), len(p.Achievements), p.Boards["merge/256"].Plays}, []int{0, 0, 2})
	})
}

func TestTheLargestMultiplierApplies(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		pay := func(p store.Player, vip float64, after time.Duration) int64 {
			run := storetest.Win(p)
			run.Finished, run.Claim = noon().Add(after), &store.Claim{Points: 15, DailyLimit: 99, Multiplier: vip}
			return f.save(run).Points
		}
		equal(t, "VIP, rounded", pay(ada(), 1.5, 0), 23)
		f.apply(store.Change{Booster: &store.Booster{Factor: 1.2, Until: noon().Add(time.Hour)}})
		own := store.Booster{Player: store.Player{Name: "ADA"}, Factor: 3, Until: noon().Add(time.Minute)}
		f.apply(store.Change{Booster: &own})
		equal(t, "own booster", pay(ada(), 1.5, 0), 45)
		equal(t, "VIP once it ends", pay(ada(), 1.5, time.Minute), 23)
		equal(t, "everyone's booster", pay(bo(), 0, 0), 18)
		equal(t, "before it began", pay(bo(), 0, -day), 15)
		equal(t, "shown", must(f.Booster(f.ctx, ada().ID, noon())).Until, noon().Add(time.Minute))
		f.apply(store.Change{Booster: &store.Booster{Factor: 1}})
		equal(t, "ended", pay(bo(), 0, 0), 15)
	})
}

func TestGifts(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.visit(ada())
		gift := store.Change{ID: "g1", Gift: &store.Gift{
			To: store.Player{Name: "ada"}, Points: 30, By: "console", Note: "'; DROP TABLE ledger",
		}}
		f.apply(gift)
		f.apply(gift)
		fine := store.Gift{To: ada(), Points: -100, By: "Bo", Note: "a\x00\xff"}
		taken := f.apply(store.Change{ID: "g2", Gift: &fine})
		equal(t, "taken", taken.Credits, []store.Credit{{Player: ada(), Points: -30}})
		equal(t, "ledger", must(f.Ledger(f.ctx, ada().ID, store.Page{})), []store.Entry{
			{Type: store.AdminEntry, Source: "g2", Points: -30, By: "Bo", Note: "a\uFFFD\uFFFD", At: noon()},
			{
				Type: store.AdminEntry, Source: "g1", Points: 30, Balance: 30,
				By: "console", Note: gift.Gift.Note, At: noon(),
			},
		})
	})
}

func TestLedgerIsAppendOnly(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		open(t, o).save(storetest.Win(ada()))
		wipe := "INSERT OR REPLACE INTO ledger SELECT * FROM ledger"
		if o.URL != "" {
			wipe = "TRUNCATE ledger"
		}
		for _, statement := range []string{"UPDATE ledger SET points = 1", "DELETE FROM ledger", wipe} {
			if err := storetest.Exec(o, statement); err == nil || !strings.Contains(err.Error(), "append-only") {
				t.Errorf("%s: got %v", statement, err)
			}
		}
	})
}

func TestABadChangeLeavesNothingAndStopsNothing(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		good, late, stolen := storetest.Win(ada()), storetest.Win(ada()), storetest.Win(bo())
		late.Claim.Deliveries = []store.Delivery{{ID: "same", Target: "x"}, {ID: "same", Target: "x"}}
		stolen.ID = good.ID
		changes := []store.Change{
			{Run: &good}, {Run: new(played(ada(), math.NaN()))}, {Run: &late}, {Run: &stolen}, {},
			{Contest: new(storetest.Contest(ada(), ada()))},
			{Booster: &store.Booster{Factor: 2, Until: noon().AddDate(9000, 0, 0)}},
			{Gift: &store.Gift{To: store.Player{Name: "Nobody"}, Points: 5}}, {Run: new(storetest.Win(ada()))},
		}
		for i := range changes {
			changes[i].ID, changes[i].At = store.NewID(), noon()
		}
		outcomes := must(f.Apply(f.ctx, changes...))
		invalid := store.ErrInvalid
		wanted := []error{nil, invalid, invalid, invalid, invalid, invalid, invalid, store.ErrNotFound, nil}
		for i, want := range wanted {
			is(t, outcomes[i].Err, want)
		}
		equal(t, "balance", f.profile(ada()).Balance, 40)
		equal(t, "runs", len(must(f.Runs(f.ctx, ada().ID, store.Page{}))), 2)
		equal(t, "deliveries", len(must(f.Undelivered(f.ctx, store.Page{}))), 0)
	})
}

func TestAchievementsAreEarnedOnceAtTheirThreshold(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		games := f.options.ArcadeGames
		var changes []store.Change
		for i := range 101 {
			run := storetest.Win(ada())
			run.Game, run.Claim.DailyLimit = games[i%8], 99
			changes = append(changes, store.Change{ID: run.ID, At: noon(), Run: &run})
		}
		for i, category := range strings.Fields("cool cool beauty cute clever tough") {
			c := storetest.Contest(ada())
			if c.Category = category; i == 1 {
				c.Rank = "master"
			}
			changes = append(changes, store.Change{ID: c.ID, At: noon(), Contest: &c})
		}
		changes = append(changes, store.Change{ID: "perfect", At: noon(), Run: new(played(ada(), 1))})
		earned := map[store.Achievement]int{}
		for i, outcome := range must(f.Apply(f.ctx, changes...)) {
			for _, a := range outcome.For(ada().ID).Achievements {
				earned[a] += i + 1
			}
		}
		equal(t, "earned at", earned, map[store.Achievement]int{
			"first_win": 1, "arcade_tour": 8, "ten_wins": 10, "hundred_wins": 100,
			"first_contest": 102, "first_ribbon": 102, "master_ribbon": 103,
			"five_categories": 107, "perfect_score": 108,
		})
		equal(t, "profile", f.profile(ada()).Achievements, slices.Sorted(slices.Values(store.Achievements())))
	})
}

func TestAchievementsFollowTheGameList(t *testing.T) {
	const nine = "merge stack math sudoku sort reaction memory word orchard"
	for name, c := range map[string]struct {
		list, won string
		tourAt    int // counting wins from 1; 0 for never
	}{
		"a ninth game":              {nine, nine, 9},
		"eight wins, but not those": {nine, "orchard stack math sudoku sort reaction memory word word", 0},
		"a short list":              {"word orchard", "merge word word orchard", 4},
		"no arcade games":           {"", nine, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, store.Options{Memory: true, ArcadeGames: strings.Fields(c.list)})
			earned, want := map[store.Achievement]int{}, map[store.Achievement]int{store.FirstWin: 1}
			for i, game := range strings.Fields(c.won) {
				run := storetest.Win(ada())
				run.Game = game
				for _, a := range f.save(run).Achievements {
					earned[a] = i + 1
				}
			}
			if c.tourAt > 0 {
				want[store.ArcadeTour] = c.tourAt
			}
			equal(t, "earned at", earned, want)
		})
	}
}
