//go:build linux

package bench

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

func TestMain(m *testing.M) {
	runChild()
	os.Exit(m.Run())
}

func figuresOf(t *testing.T, o Options) (figures map[string]float64) {
	t.Helper()
	var out bytes.Buffer
	if err := run(t.Context(), o, &out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &figures); err != nil {
		t.Fatal(err)
	}
	return figures
}

// This runs real processes on the real clock, and so checks nothing that depends on their speed.
func TestPlayersAreMeasuredOnARealServer(t *testing.T) {
	t.Parallel()
	for scenario, version := range map[string]int32{"contests": 0, "lobby": 767} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			options := Options{Scenario: scenario, Players: 4, Seconds: 1, JSON: true, Protocol: version}
			options.Encrypt = version == 0
			figures := figuresOf(t, options)
			if dropped, given := figures["dropped"]; figures["players"] != 4 || dropped != 0 || !given {
				t.Errorf("got %v", figures)
			}
			measured := []string{
				"cpu_cores", "floor_cpu_cores", "tick_late_p99_ms", "rss_mb", "segments_out_per_second",
			}
			for _, name := range measured {
				if figures[name] <= 0 {
					t.Errorf("%s is missing from %v", name, figures)
				}
			}
		})
	}
}

func TestAMixedCrowdEntersEverythingAndIsToldWhatIsStored(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for games on the real clock")
	}
	t.Parallel()
	figures := figuresOf(t, Options{
		Scenario: "mixed", Players: 10, WarmUp: 3, Seconds: 2, Servers: 1, Encrypt: true, JSON: true,
	})
	for name, want := range map[string]float64{
		"players": 10, "dropped": 0, "free_play_runs": 2, "contest_entries": 3, "cup_entries": 2, "logged_errors": 0,
		"players_stored_wrongly": 0,
	} {
		if got, given := figures[name]; got != want || !given {
			t.Errorf("%s is not %v in %v", name, want, figures)
		}
	}
}

func TestAFlagOutOfRangeIsNamed(t *testing.T) {
	for flag, change := range map[string]func(*Options){
		"--players":  func(o *Options) { o.Players = 10_001 },
		"--seconds":  func(o *Options) { o.Seconds = 0 },
		"--warm-up":  func(o *Options) { o.WarmUp = -1 },
		"--servers":  func(o *Options) { o.Servers = 0 },
		"--postgres": func(o *Options) { o.Scenario, o.Servers = "mixed", 3 },
		"--joiners":  func(o *Options) { o.Joiners = -1 },
		"--tempo":    func(o *Options) { o.Tempo = math.NaN() },
		"--protocol": func(o *Options) { o.Protocol = 47 },
		"--pid":      func(o *Options) { o.Scenario = "external" },
	} {
		o := Options{Players: 10_000, Seconds: 3600, Joiners: 1, Servers: 1, Tempo: 11.46}
		if err := o.Validate(); err != nil {
			t.Fatal(err)
		}
		change(&o)
		if err := o.Validate(); err == nil || !strings.Contains(err.Error(), flag) {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}

func TestLatenessRoundsUpToItsBucket(t *testing.T) {
	var late lateness
	late.addBetween(&lateness{0: 7, 400: 5}, &lateness{0: 105, 11: 1, 39: 1, 400: 5})
	for quantile, want := range map[float64]float64{0.5: 0.25, 0.98: 0.25, 0.99: 3, 1: 10} {
		if got := late.milliseconds(quantile); got != want {
			t.Errorf("quantile %v is %v ms, want %v", quantile, got, want)
		}
	}
}

func TestTheNoteTimerFindsDriftAndMissingNotes(t *testing.T) {
	const gap, slip = 25 * time.Millisecond, 100 * time.Microsecond
	timer := noteTimer{tempo: 40}
	for tick := range 1002 {
		if tick != 500 && tick != 501 {
			pitch := float32(math.Exp2(float64((tick+7)%keyCount-12) / 12))
			arrived := time.Unix(1000, 0).Add(time.Duration(tick) * (gap + slip))
			timer.onSound(loadclient.Sound{Category: protocol.CategoryRecords, Pitch: pitch, Arrived: arrived})
		}
	}
	want := map[string]float64{
		"notes": 1000, "notes_missing": 2,
		"note_late_p50_ms": 49.9, "note_late_p99_ms": 99.1, "note_late_max_ms": 100.1, "note_drift_ms": 90.2,
	}
	for _, f := range timer.report() {
		if math.Abs(f.value-want[f.name]) > 0.001 {
			t.Errorf("%s is %v, want %v", f.name, f.value, want[f.name])
		}
	}
}
