//go:build linux

package bench

import (
	"context"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
)

const (
	limitSteps = 20
	// busyWord is in the message with which a strained server turns a player away.
	busyWord = "busy"
)

func wasRefused(p *fleet.Player) bool { return strings.Contains(p.Lost, busyWord) }

// limit adds a twentieth of the players at a time, who play contest after contest, until the server
// refuses someone. Half of them then leave, and it times how soon a newcomer is let in again.
func limit(ctx context.Context, o Options) (report, error) {
	return withTroupe(o, func(t *troupe) (figures report, err error) {
		keepBusy := func(length time.Duration) error {
			end := time.Now().Add(length)
			return t.fleet.RunUntil(ctx, length+patience, func() bool {
				for _, p := range t.fleet.Players {
					if p.Connected() && !p.Entered.IsZero() && !p.Competing {
						t.enter(p)
					}
				}
				return time.Now().After(end)
			})
		}
		for len(t.fleet.Players) < o.Players && t.fleet.Count(wasRefused) == 0 {
			if err := t.fill(ctx, min(max(o.Players/limitSteps, 1), o.Players-len(t.fleet.Players))); err != nil {
				return nil, err
			}
			t.total, t.late, t.hits, t.misses = cost{}, lateness{}, 0, 0
			if err := t.window(func() error { return keepBusy(o.length()) }); err != nil {
				return nil, err
			}
			online := float64(t.fleet.Count((*fleet.Player).Connected))
			figures.extend("online", online)
			figures.extend("steal_share", t.total.Stolen.Seconds()/t.total.length.Seconds())
			figures.extend("cpu_cores", t.total.cores())
			figures.extend("client_ticks_per_second", t.total.perSecond(t.total.clientTicks)/max(online, 1))
			figures.extend("tick_late_p50_ms", t.late.milliseconds(0.5))
			figures.extend("tick_late_p99_ms", t.late.milliseconds(0.99))
			figures.extend("hit_share", float64(t.hits)/float64(max(t.hits+t.misses, 1)))
		}
		refused := t.fleet.Count(wasRefused)
		figures.add("refused", float64(refused))
		figures.add("dropped", float64(t.fleet.Count(isLost)-refused))
		if refused == 0 {
			return figures, nil
		}
		took, err := timeRecovery(ctx, t.fleet)
		figures.add("admits_again_after_seconds", took.Seconds())
		return figures, err
	})
}

func timeRecovery(ctx context.Context, f *fleet.Fleet) (time.Duration, error) {
	leavers := f.Players[:(len(f.Players)+1)/2]
	for _, p := range leavers {
		p.Disconnect()
	}
	began, newcomer := time.Now(), leavers[0]
	err := newcomer.Connect()
	if err != nil {
		return 0, err
	}
	if timeout := f.RunUntil(ctx, patience, func() bool {
		if !newcomer.Connected() {
			err = newcomer.Connect()
		}
		return err != nil || !newcomer.Entered.IsZero()
	}); timeout != nil {
		return 0, timeout
	}
	return time.Since(began), err
}
