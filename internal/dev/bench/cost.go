//go:build linux

package bench

import (
	"log/slog"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/dev/bench/proc"
)

// settleTime is the wait between a change and the window of time in which its effect is measured.
const settleTime = 500 * time.Millisecond

// cost is what a process used over some windows. Its resident size is the most at a window's end.
type cost struct {
	proc.Usage
	length      time.Duration
	traffic     loadclient.Traffic
	clientTicks int64
}

func (c cost) cores() float64 { return c.CPU.Seconds() / c.length.Seconds() }

func (c cost) stealShare() float64 { return c.Stolen.Seconds() / c.length.Seconds() }

func (c cost) perSecond(count int64) float64 { return float64(count) / c.length.Seconds() }

// costMeter adds up what a server process spends on a pool of clients.
type costMeter struct {
	pid     int
	clients *loadclient.Pool
	total   cost
}

// measure runs window, and adds what the process used meanwhile to the total.
func (m *costMeter) measure(window func() error) error {
	m.total.traffic.Add(m.clients.Traffic(), -1)
	before, err := proc.Read(m.pid)
	if err != nil {
		return err
	}
	began, ticks := time.Now(), m.clients.Ticks
	if err := window(); err != nil {
		return err
	}
	after, err := proc.Read(m.pid)
	m.total.length += time.Since(began)
	m.total.traffic.Add(m.clients.Traffic(), 1)
	m.total.clientTicks += m.clients.Ticks - ticks
	m.total.CPU += after.CPU - before.CPU
	m.total.Stolen += after.Stolen - before.Stolen
	m.total.Writes += after.Writes - before.Writes
	m.total.ResidentBytes = max(m.total.ResidentBytes, after.ResidentBytes)
	m.total.MappedBytes, m.total.PeakBytes = after.MappedBytes, after.PeakBytes
	return err
}

func wasDropped(p *loadclient.Player) bool { return p.DropReason != "" }

// dropped counts the players who were, and logs the first one's reason.
func (m *costMeter) dropped() float64 {
	if i := slices.IndexFunc(m.clients.Players, wasDropped); i >= 0 {
		slog.Warn("a player was dropped", "reason", m.clients.Players[i].DropReason)
	}
	return float64(m.clients.Count(wasDropped))
}

// report has the figures that any server gives.
func (m *costMeter) report() (r report) {
	players, total := float64(len(m.clients.Players)), m.total
	r.add("players", players)
	r.add("dropped", m.dropped())
	r.add("seconds", total.length.Seconds())
	r.add("steal_share", total.stealShare())
	r.add("client_ticks_per_second", total.perSecond(total.clientTicks)/players)
	r.add("cpu_cores", total.cores())
	r.add("cpu_us_per_player_second", total.cores()*1e6/players)
	r.add("rss_mb", float64(total.ResidentBytes)/megabyte)
	r.add("rss_peak_mb", float64(total.PeakBytes)/megabyte)
	r.add("rss_mapped_mb", float64(total.MappedBytes)/megabyte)
	r.add("down_kb_per_player_second", total.perSecond(total.traffic.Down.Bytes)/1e3/players)
	r.addCalls("", total)
	return r
}

func (r *report) addCalls(prefix string, c cost) {
	r.add(prefix+"segments_in_per_second", c.perSecond(c.traffic.Up.Segments))
	r.add(prefix+"segments_out_per_second", c.perSecond(c.traffic.Down.Segments))
	r.add(prefix+"bytes_in_per_second", c.perSecond(c.traffic.Up.Bytes))
	r.add(prefix+"bytes_out_per_second", c.perSecond(c.traffic.Down.Bytes))
	r.add(prefix+"write_calls_per_second", c.perSecond(c.Writes))
}
