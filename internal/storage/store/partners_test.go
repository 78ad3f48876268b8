package store_test

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func training(category string, points int) store.Run {
	run := played(ada(), 0.9)
	run.Training = &store.Training{Species: "fox", Category: category, Points: points}
	return run
}

func (f *fixture) fox() store.Partner { return f.profile(ada()).Partners["fox"] }

func (f *fixture) editPartner(e store.PartnerEdit) {
	f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), PartnerEdit: &e}})
}

func TestTrainingStopsAtTheCapsAndAResetMakesRoom(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		first, wolf := training("cool", 58), training("cool", 5)
		wolf.Training.Species = "wolf"
		var gains []int
		for _, run := range []store.Run{
			first, first, training("cool", 5), training("cool", 5), training("cute", 57), training("tough", 5),
			training("clever", 5), wolf,
		} {
			gains = append(gains, f.save(run).Trained)
		}
		equal(t, "gains, the second being a repeat", gains, []int{58, 58, 2, 0, 57, 3, 0, 5})
		equal(t, "full", f.fox().Trained, map[string]int{"cool": 60, "cute": 57, "tough": 3})

		f.editPartner(store.PartnerEdit{Species: "fox", Reset: "cool"})
		f.save(training("clever", 4))
		equal(t, "after a reset", f.fox().Trained, map[string]int{"cute": 57, "tough": 3, "clever": 4})
		equal(t, "the wolf", f.profile(ada()).Partners["wolf"].Total(), 5)
	})
}

func TestTrainingFollowsTheStaffsVerdicts(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		held, refused := suspect(training("cool", 40)), training("cool", 5)
		refused.Refused = "too fast"
		equal(t, "gains", f.save(held).Trained+f.save(refused).Trained, 0)
		equal(t, "held", f.fox().Total(), 0)
		f.judge(store.Approve, held)
		equal(t, "approved", f.fox().Total(), 40)
		f.judge(store.Void, held)
		equal(t, "void", f.fox().Total(), 0)
		f.save(training("cool", 30))
		f.judge(store.Reinstate, held)
		equal(t, "restored, within the cap", f.fox().Total(), store.MaxStatTraining)

		f.apply(store.Change{Contest: new(storetest.Contest(ada(), bo()))})
		f.editPartner(store.PartnerEdit{Species: "fox", Name: new("O'Hara"), Moves: &[]string{"a", "b"}})
		equal(t, "ribbons", []int{f.fox().Ribbons, f.profile(bo()).Partners["fox"].Ribbons}, []int{1, 0})
		f.judgeAll(store.Void, ada())
		equal(t, "all void", f.fox(), store.Partner{Name: "O'Hara", Moves: []string{"a", "b"}})
	})
}
