//go:build linux

package bench

import (
	"context"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
)

const (
	limitSteps = 20
	// busyWord is in the message with which an overloaded server turns a player away.
	busyWord = "busy"
)

func wasRefused(p *loadclient.Player) bool { return strings.Contains(p.DropReason, busyWord) }

// limit adds a twentieth of the players at a time, who play contest after contest, until the server
// refuses someone. Half of them then leave, and it times how soon a newcomer is let in again.
func limit(ctx context.Context, o Options) (report, error) {
	return withContestants(o, func(c *contestants) (figures report, err error) {
		keepBusy := func(length time.Duration) error {
			end := time.Now().Add(length)
			return c.clients.RunUntil(ctx, length+waitLimit, func() bool {
				for _, p := range c.clients.Players {
					if p.Connected() && !p.Entered.IsZero() && !p.Competing {
						c.enter(p)
					}
				}
				return time.Now().After(end)
			})
		}
		for len(c.clients.Players) < o.Players && c.clients.Count(wasRefused) == 0 {
			step := min(max(o.Players/limitSteps, 1), o.Players-len(c.clients.Players))
			if err := c.addPlayers(ctx, step); err != nil {
				return nil, err
			}
			c.total, c.late, c.hits, c.misses = cost{}, lateness{}, 0, 0
			if err := c.window(func() error { return keepBusy(o.length()) }); err != nil {
				return nil, err
			}
			online := float64(c.clients.Count((*loadclient.Player).Connected))
			figures.extend("online", online)
			figures.extend("steal_share", c.total.stealShare())
			figures.extend("cpu_cores", c.total.cores())
			figures.extend("client_ticks_per_second", c.total.perSecond(c.total.clientTicks)/max(online, 1))
			figures.extend("tick_late_p50_ms", c.late.milliseconds(0.5))
			figures.extend("tick_late_p99_ms", c.late.milliseconds(0.99))
			figures.extend("hit_share", float64(c.hits)/float64(max(c.hits+c.misses, 1)))
		}
		refused := c.clients.Count(wasRefused)
		figures.add("refused", float64(refused))
		figures.add("dropped", float64(c.clients.Count(wasDropped)-refused))
		if refused == 0 {
			return figures, nil
		}
		took, err := timeRecovery(ctx, c.clients)
		figures.add("admits_again_after_seconds", took.Seconds())
		return figures, err
	})
}

func timeRecovery(ctx context.Context, clients *loadclient.Pool) (time.Duration, error) {
	leavers := clients.Players[:(len(clients.Players)+1)/2]
	for _, p := range leavers {
		p.Disconnect()
	}
	began, newcomer := time.Now(), leavers[0]
	err := newcomer.Connect()
	if err != nil {
		return 0, err
	}
	if timeout := clients.RunUntil(ctx, waitLimit, func() bool {
		if !newcomer.Connected() {
			err = newcomer.Connect()
		}
		return err != nil || !newcomer.Entered.IsZero()
	}); timeout != nil {
		return 0, timeout
	}
	return time.Since(began), err
}
