package web

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/common/expfmt"

	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/storage/store"
)

type databaseState struct {
	up          bool
	undelivered map[store.DeliveryState]int
}

// probe asks the database, at most once a second.
func (s *Site) probe() databaseState {
	return s.database.get(func() databaseState {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second/2)
		defer cancel()
		counts, err := s.options.Store.CountUndelivered(ctx)
		return databaseState{up: err == nil && !s.options.Writes().Away, undelivered: counts}
	})
}

// health is 200 even while the database is down: contests carry on, and a restart would end them.
func (s *Site) health(w http.ResponseWriter, _ *http.Request) {
	health := struct {
		Status  string `json:"status"`
		Pending int    `json:"pending_writes"`
	}{"ok", s.options.Writes().Pending}
	if !s.probe().up {
		health.Status = "degraded"
	}
	w.Header().Set("Content-Type", jsonType)
	_ = json.NewEncoder(w).Encode(health) // The caller has gone.
}

// lateness is the meter at its full resolution.
func (s *Site) lateness(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", jsonType)
	_ = json.NewEncoder(w).Encode(struct { // The caller has gone.
		StepUS int64    `json:"step_us"`
		Counts []uint64 `json:"counts"`
	}{tick.MeterStep.Microseconds(), s.options.Meter.Counts()})
}

func (s *Site) metrics() http.HandlerFunc {
	registry := prometheus.NewRegistry()
	registry.MustRegister(venueCollector{s}, collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return func(w http.ResponseWriter, r *http.Request) {
		var out bytes.Buffer
		s.probe() // Waiting for the database is not work, so the reading is taken before the limiter.
		err := s.scrapes.do(r.Context(), func(context.Context) error {
			families, err := registry.Gather()
			for i := 0; err == nil && i < len(families); i++ {
				_, err = expfmt.MetricFamilyToText(&out, families[i])
			}
			return err
		})
		if err != nil {
			s.refusePlainly(w, r, err)
			return
		}
		send(w, http.StatusOK, string(expfmt.NewFormat(expfmt.TypeTextPlain)), out.Bytes())
	}
}

// venueCollector reads the server's own figures at each scrape.
type venueCollector struct{ site *Site }

// Describe leaves the collector unchecked, since halls come and go.
func (venueCollector) Describe(chan<- *prometheus.Desc) {}

func (c venueCollector) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value int, labels prometheus.Labels) {
		description := prometheus.NewDesc("contesthall_"+name, help, nil, labels)
		out <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value))
	}
	s := c.site
	venue, database := s.venue.get(s.options.Live), s.probe()
	gauge("players", "Players connected.", venue.Players, nil)
	for _, hall := range venue.Halls {
		gauge("contests", "Contests running.", len(hall.Contests), prometheus.Labels{"hall": hall.ID})
		gauge("queued_players", "Players waiting for a free copy of a hall.", hall.Queue,
			prometheus.Labels{"hall": hall.ID})
	}
	gauge("pending_writes", "Writes not yet in the database.", s.options.Writes().Pending, nil)
	up := 0
	if database.up {
		up = 1
		states := []store.DeliveryState{store.Waiting, store.Sending, store.Parked, store.Held, store.Failed}
		for _, state := range states {
			gauge("undelivered_rewards", "Rewards in the outbox.", database.undelivered[state],
				prometheus.Labels{"state": string(state)})
		}
	}
	gauge("database_up", "1 while the database answers and takes writes.", up, nil)
	out <- latenessHistogram(s.options.Meter.Counts())
}

// latenessHistogram merges the meter's buckets. For the sum, a tick is in the middle of its own.
func latenessHistogram(counts []uint64) prometheus.Metric {
	var ticks uint64
	var sum float64
	buckets := map[float64]uint64{}
	for i, count := range counts {
		ticks += count
		end := time.Duration(i+1) * tick.MeterStep
		sum += float64(count) * (end - tick.MeterStep/2).Seconds()
		switch end.Microseconds() {
		case 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000:
			buckets[end.Seconds()] = ticks
		}
	}
	description := prometheus.NewDesc("contesthall_tick_lateness_seconds",
		"How late the ticks of lobbies and halls begin.", nil, nil)
	return prometheus.MustNewConstHistogram(description, ticks, sum, buckets)
}
