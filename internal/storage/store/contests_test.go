package store_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestContestsArePaidUpToTheLimitOfTheirOwnUTCDay(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		midnight := time.Date(2026, 3, 5, 0, 0, 0, 0, time.UTC)
		last, east := midnight.Add(-time.Millisecond), time.FixedZone("east", 5*60*60)
		var paid int64
		for i, step := range []struct {
			at    time.Time
			limit *int
			paid  bool
		}{
			{noon(), new(0), false},
			{noon(), new(2), true},
			{last.In(east), new(2), false},
			{last, nil, true}, // An earlier release spooled this one.
			{midnight, new(2), true},
			{last, new(2), false}, // Another server's spool brings it late.
			{midnight.Add(time.Hour), new(2), true},
			{last, new(2), false},
			{midnight.Add(day - time.Millisecond), new(2), false},
			{midnight.Add(day), new(2), true},
		} {
			newcomer := storetest.Player("New" + store.NewID())
			c := storetest.Contest(ada(), newcomer)
			c.Finished, c.DailyLimit = step.at, step.limit
			c.Deliveries = []store.Delivery{{ID: c.ID, Kind: "rcon", Target: "main", Player: ada().ID}}
			outcome := f.apply(store.Change{Contest: &c})

			credit, points := outcome.For(ada().ID), int64(0)
			if step.paid {
				points = 50
			}
			if paid += points; credit.Points != points || credit.Balance != paid ||
				(credit.Unpaid == store.DailyLimitReached) == step.paid {
				t.Errorf("step %d: got %+v, want %d points", i, credit, points)
			}
			if stored := must(f.Contest(f.ctx, c.ID)).Standings[0]; stored.Points != points || !stored.Ribbon {
				t.Errorf("step %d: stored %+v, want a ribbon and %d points", i, stored, points)
			}
			if i > 0 {
				equal(t, "a newcomer's points", outcome.For(newcomer.ID).Points, 10)
			}
			equal(t, "rewards", int64(len(must(f.Undelivered(f.ctx, store.Page{})))), paid/50)
		}
	})
}

func TestLeavingEarnsNoAchievementAndUsesNoneOfTheLimit(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		left, finished := storetest.Contest(ada(), bo()), storetest.Contest(bo())
		left.DailyLimit, finished.DailyLimit = new(1), new(1)
		left.Standings[1].Left, left.Standings[1].Points = true, 0
		equal(t, "for leaving", f.apply(store.Change{Contest: &left}).For(bo().ID), store.Credit{Player: bo()})
		equal(t, "read back", must(f.Contest(f.ctx, left.ID)).Standings, left.Standings)
		credit := f.apply(store.Change{Contest: &finished}).For(bo().ID)
		equal(t, "points for finishing", credit.Points, 50)
		equal(t, "achievements", credit.Achievements, []store.Achievement{store.FirstContest, store.FirstRibbon})
	})
}
