package runner_test

import (
	"log/slog"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/runner"
)

func TestAPanicStopsTheSeriesOnceAndLaterTasksStillRun(t *testing.T) {
	duel, err := series.New(series.Setup{Format: series.BestOf, Entrants: []string{"A", "B"}, Rounds: 1})
	if err != nil {
		t.Fatal(err)
	}
	env := &room.Env{Log: slog.New(slog.DiscardHandler)}
	var got []string
	r := runner.New(env, nil, runner.Options{Series: duel, Failed: func() { got = append(got, "failed") }})
	for range 2 {
		r.Do(func() { panic("a fault") })
		env.Running.Wait()
	}
	r.Apply(series.Withdrawal("A"), func(err error) { got = append(got, err.Error()) })
	env.Running.Wait()
	if want := []string{"failed", runner.ErrStopped.Error()}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
