package store_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestEqualRunsAreOrderedByTieBreakAndThenTime(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		var board string
		for _, c := range []struct {
			name         string
			score        float64
			tieBreak     *int
			seconds      time.Duration
			best, record bool
		}{
			{"Old", 1, nil, 10, true, true},
			{"Ada", 1, new(40), 20, true, true},
			{"Bo", 1, new(40), 19, true, true},
			{"Ada", 1, new(41), 5, false, false},
			{"Ada", 1, nil, 5, false, false},
			{"Ada", 1, new(0), 30, true, true},
			{"Cy", 0.9, new(0), 1, true, false},
		} {
			run := played(storetest.Player(c.name), c.score)
			run.TieBreakMS, run.Duration, board = c.tieBreak, c.seconds*time.Second, run.Board
			credit := f.save(run)
			equal(t, c.name+"'s best and record", []bool{credit.PersonalBest, credit.Record}, []bool{c.best, c.record})
		}
		var names []string
		var tieBreaks []*int
		for _, leader := range must(f.Top(f.ctx, board, store.AllTime, noon(), store.Page{})) {
			names, tieBreaks = append(names, leader.Name), append(tieBreaks, leader.TieBreakMS)
		}
		equal(t, "leaders", names, []string{"Ada", "Bo", "Old", "Cy"})
		equal(t, "tie-breaks", tieBreaks, []*int{new(0), new(40), nil, new(0)})
		equal(t, "in a profile", f.profile(bo()).Boards[board].Best.TieBreakMS, new(40))
	})
}
