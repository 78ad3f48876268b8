package store_test

import (
	"testing"

	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestARaceIsNobodysBest(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		best, race := played(ada(), 0.5), played(bo(), 1)
		race.Kind = store.RaceRun
		f.save(best)
		equal(t, "a race's credit", f.save(race), store.Credit{Player: bo()})
		bests := must(f.BestsOf(f.ctx, best.Board, f.now, bo().ID, ada().ID))
		if len(bests) != 1 || bests[0].RunID != best.ID || bests[0].Name != "Ada" {
			t.Errorf("the bests are %+v", bests)
		}
	})
}
