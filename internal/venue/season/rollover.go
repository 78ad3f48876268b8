package season

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
)

const (
	// settle is how long a server must see a season as ended, with the database answering, before it closes it.
	// Results that wait in a spool arrive in that time, and a wrong clock may be put right.
	settle       = 5 * time.Minute
	storeTimeout = time.Minute
)

// Rollover starts and closes seasons. It reads no clock, and any number may share a database.
type Rollover struct {
	Store *store.Store
	Log   *slog.Logger

	// planned is the config that the running season's end was last set by.
	planned *config.Config
	open    []store.Season
	// endedSince has the uptime from which each open season has been seen as ended.
	endedSince map[int]time.Duration
}

// Advance does what is due, and reports whether any server has closed a season since the last call.
func (r *Rollover) Advance(
	ctx context.Context, c *config.Config, now time.Time, uptime time.Duration,
) (closed bool, err error) {
	seen := r.endedSince
	if r.endedSince = nil; !c.Seasons.Enabled {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	open, err := r.Store.PlanSeasons(ctx, c.SeasonEnd, c != r.planned, now)
	if err != nil {
		return false, err
	}
	closed = len(r.open) > 0 && (len(open) == 0 || open[0].Number > r.open[0].Number)
	r.planned, r.open, r.endedSince = c, slices.Clone(open), map[int]time.Duration{}
	for _, s := range open {
		if now.Before(s.Ends) {
			continue
		}
		since, known := seen[s.Number]
		if !known {
			since = uptime
		}
		if r.endedSince[s.Number] = since; uptime-since < settle {
			continue
		}
		if done, err := r.Store.CloseSeason(ctx, s.Number, prizes(c.Seasons), now); err != nil {
			r.Log.Warn("a season did not close, and will be tried again", "season", s.Number, "error", err)
			r.endedSince = nil
			return closed, err
		} else if done {
			r.Log.Info("season closed", "season", s.Number)
			r.open, closed = slices.DeleteFunc(r.open, func(o store.Season) bool { return o.Number == s.Number }), true
		}
	}
	return closed, nil
}

func prizes(c config.Seasons) store.SeasonPrizes {
	return store.SeasonPrizes{
		Points: c.Points,
		Deliveries: func(s store.Season, standings []store.SeasonStanding) []store.Delivery {
			return rewards.ForSeason(progress.RewardRules(c.Rewards, false), s, standings)
		},
	}
}
