package store_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// quarters gives a medal for each quarter of the score.
func quarters(_ store.Board, result store.Best) store.Medal { return store.Medal(result.Score * 4) }

func (f *fixture) wantMedal(what string, medal store.Medal, balance int64) {
	f.t.Helper()
	p := f.profile(ada())
	equal(f.t, what+": the medal", p.Medals[played(ada(), 0).Game], medal)
	equal(f.t, what+": the balance", p.Balance, balance)
}

func TestAMedalPaysOnce(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.SetMedalRules(quarters)
		run := played(ada(), 0.5)
		credit := f.save(run)
		equal(t, "the award", credit.Medals, []store.Award{{Game: run.Game, Medal: store.Silver, Points: 30}})
		equal(t, "the credit's balance", credit.Balance, 30)
		f.save(run)
		f.save(played(ada(), 0.6))
		for _, kind := range []store.RunKind{store.TestRun, store.RaceRun} {
			run = played(ada(), 1)
			run.Kind = kind
			f.save(run)
		}
		f.openDaily()
		run, _ = f.tryDaily(ada())
		run.Score, run.Claim = 1, nil
		f.save(run)
		f.visit(ada()) // A login grades what is stored.
		run = played(ada(), 1)
		run.Refused = "too quick"
		f.save(run)
		f.wantMedal("after runs that earn nothing", store.Silver, 30)
		run = played(ada(), 1)
		run.Kind = store.Practice
		f.save(run)
		f.wantMedal("after a perfect practice", store.Diamond, 150)
	})
}

func TestMedalsFollowVerdicts(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.SetMedalRules(quarters)
		rule := func(verdict store.Verdict, run store.Run) {
			f.apply(store.Change{Review: &store.Review{Verdict: verdict, RunID: run.ID, By: "Root"}})
		}
		gold := played(ada(), 0.75)
		gold.Suspicion = &store.Suspicion{Sign: "even"}
		f.save(gold)
		f.wantMedal("held", store.NoMedal, 0)
		rule(store.Approve, gold)
		f.wantMedal("approved", store.Gold, 70)
		f.save(played(ada(), 0.25))
		rule(store.Void, gold)
		f.wantMedal("voided", store.Bronze, 10)
		equal(t, "the day's points", must(f.PointsIn(t.Context(), store.Today, noon(), store.Page{})),
			[]store.Total{{Place: 1, Player: ada(), Value: 10}})
		f.save(played(ada(), 0.5))
		f.wantMedal("won again", store.Silver, 30)
		rule(store.Reinstate, gold)
		f.wantMedal("restored", store.Gold, 70)
	})
}

func TestALoginGivesTheMedalsOfPrunedRuns(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.save(played(ada(), 0.75))
		last := played(ada(), 0)
		last.Finished = noon().AddDate(1, 0, 0)
		f.save(last)
		f.wantMedal("with medals off", store.NoMedal, 0)
		f.SetMedalRules(quarters)
		for range 2 {
			must(f.Prune(t.Context(), time.Hour, last.Finished))
			f.visit(ada())
			f.wantMedal("after a login", store.Gold, 70)
		}
	})
}
