//go:build linux

package bench

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"syscall"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/dev/bench/proc"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

const (
	soakSamples, reloadsPerSample = 20, 4
	// How long a player stays in each state, on average.
	meanVisit, meanAbsence = 2 * time.Minute, 5 * time.Second
	meanWalk, meanFreePlay = 10 * time.Second, 25 * time.Second
	// emptyTimeout is longer than a contest waits for players who have dropped.
	emptyTimeout = 5 * time.Minute
)

// randomPlay makes players join, leave, enter contests and start free games at random.
type randomPlay struct {
	*contestants
	random                       *rand.Rand
	games                        minigames.List
	drops, entries, freePlayRuns int
}

// happens is true on average once in each mean, if it is called every tick.
func (r *randomPlay) happens(mean time.Duration) bool {
	return r.random.Int64N(int64(mean/loadclient.Tick)) == 0
}

func (r *randomPlay) act(p *loadclient.Player) error {
	switch {
	case !p.Connected():
		if r.happens(meanAbsence) {
			return p.Connect()
		}
	case r.happens(meanVisit):
		r.drops++
		p.Disconnect()
	case p.Entered.IsZero() || p.Competing:
	case !p.Seated.IsZero():
		if r.happens(meanFreePlay) {
			p.Command("leave")
		}
	case !r.happens(meanWalk):
	case r.random.IntN(2) == 0:
		r.entries++
		r.enter(p)
	default:
		r.freePlayRuns++
		p.Command("play " + r.games[r.random.IntN(len(r.games))].ID)
	}
	return nil
}

func (r *randomPlay) run(ctx context.Context, length time.Duration) (err error) {
	end := time.Now().Add(length)
	stopped := r.clients.RunUntil(ctx, length+waitLimit, func() bool {
		for _, p := range r.clients.Players {
			err = errors.Join(err, r.act(p))
		}
		return err != nil || time.Now().After(end)
	})
	return errors.Join(err, stopped)
}

// sample adds the server's size, after a garbage collection, to the series with a prefix.
func (r *randomPlay) sample(figures *report, prefix string) error {
	runtime, runtimeErr := r.process.ask(runtimeRequest{Collect: true})
	files, filesErr := proc.OpenFiles(r.pid)
	usage, usageErr := proc.Read(r.pid)
	figures.extend(prefix+"heap_mb", float64(runtime.HeapBytes)/megabyte)
	figures.extend(prefix+"goroutines", float64(runtime.Goroutines))
	figures.extend(prefix+"open_files", float64(files))
	figures.extend(prefix+"rss_mb", float64(usage.ResidentBytes)/megabyte)
	return errors.Join(runtimeErr, filesErr, usageErr)
}

// empty disconnects everyone and waits for the rooms to close, which is when ticks stop.
func (r *randomPlay) empty(ctx context.Context) error {
	r.clients.Close()
	for deadline := time.Now().Add(emptyTimeout); time.Now().Before(deadline); {
		ticks := lateness{}
		err := r.recordLateness(&ticks, func() error { return r.clients.Run(ctx, settleTime) })
		if err != nil || ticks.count() == 0 {
			return err
		}
	}
	return errors.New("rooms are still open long after the last player left")
}

// soak looks for leaks. It samples the server's size under random play, and with no players before and after.
func soak(ctx context.Context, o Options) (report, error) {
	return withContestants(o, func(c *contestants) (figures report, err error) {
		r := randomPlay{contestants: c, random: rand.New(rand.NewPCG(1, 0)), games: all.Games()}
		if err := errors.Join(r.sample(&figures, "empty_"), c.addPlayers(ctx, o.Players)); err != nil {
			return nil, err
		}
		for range soakSamples {
			for range reloadsPerSample {
				reloadErr := c.process.command.Process.Signal(syscall.SIGHUP)
				if err := errors.Join(reloadErr, r.run(ctx, o.length()/soakSamples/reloadsPerSample)); err != nil {
					return nil, err
				}
			}
			if err := r.sample(&figures, ""); err != nil {
				return nil, err
			}
		}
		if err := errors.Join(r.empty(ctx), r.sample(&figures, "empty_")); err != nil {
			return nil, err
		}
		log := c.log()
		figures.add("players", float64(o.Players))
		figures.add("dropped", float64(c.clients.Count(wasDropped)))
		figures.add("disconnections", float64(r.drops))
		figures.add("contest_entries", float64(r.entries))
		figures.add("free_play_runs", float64(r.freePlayRuns))
		figures.add("reloads", float64(bytes.Count(log, []byte("the config was reloaded"))))
		figures.add("logged_errors", float64(bytes.Count(log, []byte("level=ERROR"))))
		return figures, nil
	})
}
