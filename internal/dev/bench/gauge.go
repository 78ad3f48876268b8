//go:build linux

package bench

import (
	"log/slog"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
	"github.com/contesthall/contesthall/internal/dev/bench/proc"
)

// settling is left between a change and the window that measures its effect.
const settling = 500 * time.Millisecond

// cost is what a process used over some windows. Its resident size is the most at a window's end.
type cost struct {
	proc.Usage
	length      time.Duration
	traffic     fleet.Traffic
	clientTicks int64
}

func (c cost) cores() float64 { return c.CPU.Seconds() / c.length.Seconds() }

func (c cost) perSecond(count int64) float64 { return float64(count) / c.length.Seconds() }

// gauge adds up what a process spends on a fleet.
type gauge struct {
	pid   int
	fleet *fleet.Fleet
	total cost
}

// measure counts the time that window takes.
func (g *gauge) measure(window func() error) error {
	g.total.traffic.Add(g.fleet.Traffic(), -1)
	before, err := proc.Read(g.pid)
	if err != nil {
		return err
	}
	began, ticks := time.Now(), g.fleet.Ticks
	if err := window(); err != nil {
		return err
	}
	after, err := proc.Read(g.pid)
	g.total.length += time.Since(began)
	g.total.traffic.Add(g.fleet.Traffic(), 1)
	g.total.clientTicks += g.fleet.Ticks - ticks
	g.total.CPU += after.CPU - before.CPU
	g.total.Stolen += after.Stolen - before.Stolen
	g.total.Writes += after.Writes - before.Writes
	g.total.ResidentBytes = max(g.total.ResidentBytes, after.ResidentBytes)
	return err
}

func isLost(p *fleet.Player) bool { return p.Lost != "" }

// report has the figures that any server gives.
func (g *gauge) report() (r report) {
	players, total := float64(len(g.fleet.Players)), g.total
	r.add("players", players)
	r.add("dropped", float64(g.fleet.Count(isLost)))
	if i := slices.IndexFunc(g.fleet.Players, isLost); i >= 0 {
		slog.Warn("a player was dropped", "reason", g.fleet.Players[i].Lost)
	}
	r.add("seconds", total.length.Seconds())
	r.add("steal_share", total.Stolen.Seconds()/total.length.Seconds())
	r.add("client_ticks_per_second", total.perSecond(total.clientTicks)/players)
	r.add("cpu_cores", total.cores())
	r.add("cpu_us_per_player_second", total.cores()*1e6/players)
	r.add("rss_mb", float64(total.ResidentBytes)/megabyte)
	r.add("down_kb_per_player_second", total.perSecond(total.traffic.Down.Bytes)/1e3/players)
	r.addCalls("", total)
	return r
}

func (r *report) addCalls(prefix string, c cost) {
	r.add(prefix+"segments_in_per_second", c.perSecond(c.traffic.Up.Segments))
	r.add(prefix+"segments_out_per_second", c.perSecond(c.traffic.Down.Segments))
	r.add(prefix+"write_calls_per_second", c.perSecond(c.Writes))
}
