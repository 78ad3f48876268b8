//go:build linux

package bench

import (
	"context"
	"net/netip"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
)

// lobby measures players who all walk about at the spawn.
func lobby(ctx context.Context, o Options) (report, error) {
	return withServer(o, rhythmSetup(nil), func(s *benchServer) (report, error) {
		if err := s.addPlayers(ctx, o.Players); err != nil {
			return nil, err
		}
		if err := s.clients.Run(ctx, settleTime); err != nil {
			return nil, err
		}
		if err := s.windowOf(ctx, o.length()); err != nil {
			return nil, err
		}
		return s.withFloor(ctx, s.report())
	})
}

// external measures the same players on a server that is already running, and then on ours.
func external(ctx context.Context, o Options) (report, error) {
	theirs, err := measureExternal(ctx, o)
	if err != nil {
		return nil, err
	}
	figures, err := lobby(ctx, o)
	for _, f := range theirs {
		figures.add("external_"+f.name, f.value)
	}
	return figures, err
}

// measureExternal measures the server that is already running.
func measureExternal(ctx context.Context, o Options) (report, error) {
	// Another server may be slow to let players in, and to send them its world. Nobody moves until all are in.
	const arrivalEvery, chunkTime = 200 * time.Millisecond, 20 * time.Second
	address := netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), o.Port)
	m := costMeter{pid: o.PID, clients: loadclient.New(address, o.version())}
	defer m.clients.Close()
	m.clients.Waiting = true
	for range o.Players {
		if _, err := m.clients.Add(1); err != nil {
			return nil, err
		}
		if err := m.clients.Run(ctx, arrivalEvery); err != nil {
			return nil, err
		}
	}
	unplaced := func(p *loadclient.Player) bool { return p.Connected() && !p.Placed }
	if err := await(ctx, m.clients, "a position", unplaced); err != nil {
		return nil, err
	}
	m.clients.Waiting = false
	if err := m.clients.Run(ctx, chunkTime); err != nil {
		return nil, err
	}
	first := m.clients.Players[0]
	first.TimeUpdates = 0
	err := m.measure(func() error { return m.clients.Run(ctx, o.length()) })
	figures := m.report()
	figures.add("time_updates_per_second", m.total.perSecond(int64(first.TimeUpdates)))
	return figures, err
}
