//go:build linux

package bench

import (
	"context"
	"net/netip"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
)

// lobby measures players who all walk about at the spawn.
func lobby(ctx context.Context, o Options) (report, error) {
	return withRig(o, nil, func(r *rig) (report, error) {
		if err := r.fill(ctx, o.Players); err != nil {
			return nil, err
		}
		if err := r.fleet.Run(ctx, settling); err != nil {
			return nil, err
		}
		if err := r.windowOf(ctx, o.length()); err != nil {
			return nil, err
		}
		return r.withFloor(ctx, r.report())
	})
}

// external measures the same players on a server that is already running, and then on ours.
func external(ctx context.Context, o Options) (report, error) {
	theirs, err := visit(ctx, o)
	if err != nil {
		return nil, err
	}
	figures, err := lobby(ctx, o)
	for _, f := range theirs {
		figures.add("external_"+f.name, f.value)
	}
	return figures, err
}

func visit(ctx context.Context, o Options) (report, error) {
	// Another server may be slow to let players in, and to send them its world.
	const arrivalEvery, chunkTime = 200 * time.Millisecond, 20 * time.Second
	g := gauge{pid: o.PID, fleet: fleet.New(netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), o.Port), o.version())}
	defer g.fleet.Close()
	for range o.Players {
		if _, err := g.fleet.Add(1); err != nil {
			return nil, err
		}
		if err := g.fleet.Run(ctx, arrivalEvery); err != nil {
			return nil, err
		}
	}
	if err := await(ctx, g.fleet, "a position", func(p *fleet.Player) bool { return p.Connected() && !p.Placed }); err != nil {
		return nil, err
	}
	if err := g.fleet.Run(ctx, chunkTime); err != nil {
		return nil, err
	}
	first := g.fleet.Players[0]
	first.TimeUpdates = 0
	err := g.measure(func() error { return g.fleet.Run(ctx, o.length()) })
	figures := g.report()
	figures.add("time_updates_per_second", g.total.perSecond(int64(first.TimeUpdates)))
	return figures, err
}
