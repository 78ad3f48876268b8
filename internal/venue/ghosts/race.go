package ghosts

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
)

func runWithID(id string) command.Query[store.StoredRun] {
	return func(ctx context.Context, s *store.Store) (store.StoredRun, error) { return s.Run(ctx, id) }
}

type foundRun struct {
	store.StoredRun
	// public is false for a daily challenge that anybody may yet play.
	public bool
}

// race looks a ghost up and starts the race. Each retry looks again, since the run may have been voided or erased.
// Others can watch a race, so a seed that is still in use is refused even to those who have played it.
func race(c *command.Caller, missing text.Text, find command.Query[store.StoredRun], repeated bool) {
	p := c.Player
	command.Lookup(c, missing, func(ctx context.Context, s *store.Store) (run foundRun, err error) {
		if run.StoredRun, err = find(ctx, s); err == nil {
			run.public, err = s.MayWatch(ctx, run.RunSummary, uuid.Nil, time.Now())
		}
		return run, err
	}, func(stored foundRun) {
		p.PostInRoom(func() {
			game := c.Env.Content().Games.Find(stored.Game)
			switch {
			case !ghostsAreOn(c):
			case !stored.public:
				c.Tell("race.daily")
			case game == nil || !stored.Replayable:
				c.Tell("race.gone")
			case stored.Status == store.HeldRun:
				c.Tell("race.held")
			case stored.Status == store.VoidRun || stored.Refused != "":
				c.Tell("race.void")
			case lobby.MayGiveAwayAnswers(c.Directory, stored.RunSummary):
				c.Tell("replay.too-soon")
			default:
				lobby.Race(p, game, stored.StoredRun, repeated, func() { race(c, missing, find, true) })
			}
		})
	})
}
