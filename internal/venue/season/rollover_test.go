package season

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestOnlyFiveUnbrokenMinutesPastItsEndCloseASeason(t *testing.T) {
	c, _, err := config.Parse("halls.yml", []byte("seasons.length: 1d"), config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, log := storetest.Open(t, store.Options{Memory: true}), slog.New(slog.DiscardHandler)
	here, other := Rollover{Store: s, Log: log}, Rollover{Store: s, Log: log}
	away, cancel := context.WithCancel(t.Context())
	cancel()
	start := time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)
	for _, step := range []struct {
		what         string
		server       *Rollover
		hour, minute int // by the wall clock, and of uptime
		away, closed bool
	}{
		{"at the start", &here, 1, 0, false, false},
		{"another server", &other, 1, 0, false, false},
		{"the clock jumps ahead", &here, 900, 1, false, false},
		{"it is put right", &here, 1, 5, false, false},
		{"the end", &here, 24, 100, false, false},
		{"the database is away", &here, 24, 103, true, false},
		{"it is back", &here, 24, 106, false, false},
		{"four minutes on", &here, 24, 110, false, false},
		{"five", &here, 24, 111, false, true},
		{"afterwards", &here, 24, 112, false, false},
		{"the other server notices", &other, 24, 112, false, true},
	} {
		ctx := t.Context()
		if step.away {
			ctx = away
		}
		now := start.Add(time.Duration(step.hour) * time.Hour)
		closed, err := step.server.Advance(ctx, c, now, time.Duration(step.minute)*time.Minute)
		if closed != step.closed || (err != nil) != step.away {
			t.Errorf("%s: closed is %v, with the error %v", step.what, closed, err)
		}
	}
	if next, err := s.Season(t.Context(), 0, start.Add(25*time.Hour)); err != nil || next.Starts.Day() != 5 {
		t.Errorf("the next is %+v, with the error %v", next, err)
	}
}
