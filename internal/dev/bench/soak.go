//go:build linux

package bench

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"syscall"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
	"github.com/contesthall/contesthall/internal/dev/bench/proc"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

const (
	soakSamples, reloadsPerSample = 20, 4
	// How long a player stays in each state, on average.
	meanVisit, meanAbsence, meanStroll, meanFreePlay = 2 * time.Minute, 5 * time.Second, 10 * time.Second, 25 * time.Second
	// emptying outlasts the wait of a contest for players who have dropped.
	emptying = 5 * time.Minute
)

// churn has players come and go, compete and play by themselves.
type churn struct {
	*troupe
	chance                       *rand.Rand
	games                        minigames.List
	drops, entries, freePlayRuns int
}

// happens is true once in a mean time, if asked every tick.
func (c *churn) happens(mean time.Duration) bool { return c.chance.Int64N(int64(mean/fleet.Tick)) == 0 }

func (c *churn) stir(p *fleet.Player) error {
	switch {
	case !p.Connected():
		if c.happens(meanAbsence) {
			return p.Connect()
		}
	case c.happens(meanVisit):
		c.drops++
		p.Disconnect()
	case p.Entered.IsZero() || p.Competing:
	case !p.Seated.IsZero():
		if c.happens(meanFreePlay) {
			p.Command("leave")
		}
	case !c.happens(meanStroll):
	case c.chance.IntN(2) == 0:
		c.entries++
		c.enter(p)
	default:
		c.freePlayRuns++
		p.Command("play " + c.games[c.chance.IntN(len(c.games))].ID)
	}
	return nil
}

func (c *churn) run(ctx context.Context, length time.Duration) (err error) {
	end := time.Now().Add(length)
	stopped := c.fleet.RunUntil(ctx, length+patience, func() bool {
		for _, p := range c.fleet.Players {
			err = errors.Join(err, c.stir(p))
		}
		return err != nil || time.Now().After(end)
	})
	return errors.Join(err, stopped)
}

// sample adds the server's size, after a garbage collection, to the series with a prefix.
func (c *churn) sample(figures *report, prefix string) error {
	runtime, runtimeErr := c.server.ask(probe{Collect: true})
	files, filesErr := proc.OpenFiles(c.pid)
	usage, usageErr := proc.Read(c.pid)
	figures.extend(prefix+"heap_mb", float64(runtime.HeapBytes)/megabyte)
	figures.extend(prefix+"goroutines", float64(runtime.Goroutines))
	figures.extend(prefix+"open_files", float64(files))
	figures.extend(prefix+"rss_mb", float64(usage.ResidentBytes)/megabyte)
	return errors.Join(runtimeErr, filesErr, usageErr)
}

// empty sends everyone away and waits for the rooms to close, which is when ticks stop.
func (c *churn) empty(ctx context.Context) error {
	c.fleet.Close()
	for deadline := time.Now().Add(emptying); time.Now().Before(deadline); {
		ticks := lateness{}
		if err := c.watch(&ticks, func() error { return c.fleet.Run(ctx, settling) }); err != nil || ticks.count() == 0 {
			return err
		}
	}
	return errors.New("rooms are still open long after the last player left")
}

// soak samples the server as it goes, and also empty, before and after.
func soak(ctx context.Context, o Options) (report, error) {
	return withTroupe(o, func(t *troupe) (figures report, err error) {
		c := churn{troupe: t, chance: rand.New(rand.NewPCG(1, 0)), games: all.Games()}
		if err := errors.Join(c.sample(&figures, "empty_"), t.fill(ctx, o.Players)); err != nil {
			return nil, err
		}
		for range soakSamples {
			for range reloadsPerSample {
				if err := errors.Join(t.server.command.Process.Signal(syscall.SIGHUP), c.run(ctx, o.length()/soakSamples/reloadsPerSample)); err != nil {
					return nil, err
				}
			}
			if err := c.sample(&figures, ""); err != nil {
				return nil, err
			}
		}
		if err := errors.Join(c.empty(ctx), c.sample(&figures, "empty_")); err != nil {
			return nil, err
		}
		log := t.log()
		figures.add("players", float64(o.Players))
		figures.add("dropped", float64(t.fleet.Count(isLost)))
		figures.add("disconnections", float64(c.drops))
		figures.add("contest_entries", float64(c.entries))
		figures.add("free_play_runs", float64(c.freePlayRuns))
		figures.add("reloads", float64(bytes.Count(log, []byte("the config was reloaded"))))
		figures.add("logged_errors", float64(bytes.Count(log, []byte("level=ERROR"))))
		return figures, nil
	})
}
