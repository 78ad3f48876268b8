//go:build linux

package bench

import (
	"bytes"
	"context"
	"errors"
	"syscall"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/proc"
	"github.com/contesthall/contesthall/internal/engine/tick"
)

const (
	soakSamples, reloadsPerSample = 20, 4
	// emptyTimeout is longer than a contest waits for players who have dropped.
	emptyTimeout = 5 * time.Minute
)

// sample adds the server's size, after a garbage collection, to the series with a prefix.
func (m *mixedLoad) sample(figures *report, prefix string) error {
	runtime, runtimeErr := m.process.ask(runtimeRequest{Collect: true})
	files, filesErr := proc.OpenFiles(m.pid)
	usage, usageErr := proc.Read(m.pid)
	figures.extend(prefix+"heap_mb", float64(runtime.HeapBytes)/megabyte)
	figures.extend(prefix+"goroutines", float64(runtime.Goroutines))
	figures.extend(prefix+"open_files", float64(files))
	figures.extend(prefix+"rss_mb", float64(usage.ResidentBytes)/megabyte)
	return errors.Join(runtimeErr, filesErr, usageErr)
}

// empty disconnects everyone and waits for the rooms to close, which is when ticks stop.
func (m *mixedLoad) empty(ctx context.Context) error {
	m.clients.Close()
	for deadline := time.Now().Add(emptyTimeout); time.Now().Before(deadline); {
		ticks := lateness{}
		err := m.recordLateness(&ticks, func() error { return m.clients.Run(ctx, settleTime) })
		if err != nil || ticks.count() == 0 {
			return err
		}
	}
	return errors.New("rooms are still open long after the last player left")
}

func (m *mixedLoad) reloadAndSample(ctx context.Context, o Options, figures *report) error {
	betweenReloads := o.length() / soakSamples / reloadsPerSample
	reload := func() error {
		for range reloadsPerSample {
			reloadErr := m.process.command.Process.Signal(syscall.SIGHUP)
			if err := errors.Join(reloadErr, m.crowd.Run(ctx, betweenReloads)); err != nil {
				return err
			}
		}
		return nil
	}
	for range soakSamples {
		ticks, began := lateness{}, time.Now()
		if err := m.recordLateness(&ticks, reload); err != nil {
			return err
		}
		figures.extend("mean_rooms", float64(ticks.count())*tick.Interval.Seconds()/time.Since(began).Seconds())
		if err := m.sample(figures, ""); err != nil {
			return err
		}
	}
	return nil
}

// soak looks for leaks. It samples the server's size under the mixed load, with players who come and go and a config
// that is reloaded, and with no players before and after.
func soak(ctx context.Context, o Options) (report, error) {
	return withMixedLoad(o, func(m *mixedLoad) (figures report, err error) {
		m.crowd.Churn = true
		if err := errors.Join(m.sample(&figures, "empty_"), m.warmUp(ctx, o)); err != nil {
			return nil, err
		}
		if err := m.profiled("", func() error { return m.reloadAndSample(ctx, o, &figures) }); err != nil {
			return nil, err
		}
		if err := errors.Join(m.empty(ctx), m.sample(&figures, "empty_")); err != nil {
			return nil, err
		}
		figures.add("players", float64(o.Players))
		figures.add("dropped", m.dropped())
		figures.add("disconnections", float64(m.crowd.Tally.Disconnections))
		figures.add("reloads", float64(bytes.Count(m.log(), []byte("the config was reloaded"))))
		return append(figures, m.playReport()...), nil
	})
}
