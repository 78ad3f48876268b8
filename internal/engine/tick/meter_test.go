package tick_test

import (
	"math"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/engine/tick"
)

// period is a time in which latePercent of the ticks are a whole tick late, and the rest just under that.
type period struct {
	seconds, latePercent int
	paused               bool
}

func TestStrain(t *testing.T) {
	for name, test := range map[string]struct {
		periods  []period
		strained bool
	}{
		"healthy":                 {[]period{{seconds: 20}}, false},
		"a tenth late":            {[]period{{seconds: 20, latePercent: 10}}, false},
		"a burst of four seconds": {[]period{{seconds: 3}, {seconds: 4, latePercent: 100}}, false},
		"burst after burst": {
			[]period{{seconds: 4, latePercent: 100}, {seconds: 4}, {seconds: 4, latePercent: 100}}, false,
		},
		"five bad seconds":            {[]period{{seconds: 3}, {seconds: 5, latePercent: 11}}, true},
		"a lull in an overload":       {[]period{{seconds: 20, latePercent: 50}, {seconds: 2}}, true},
		"three seconds after one":     {[]period{{seconds: 30, latePercent: 100}, {seconds: 3}}, false},
		"every room closed after one": {[]period{{seconds: 20, latePercent: 100}, {seconds: 3, paused: true}}, false},
		"the machine was suspended": {
			[]period{{seconds: 3}, {seconds: 60, paused: true}, {seconds: 1, latePercent: 100}}, false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var meter tick.Meter
				for _, s := range test.periods {
					for i := range s.seconds * 100 {
						if i%100 < s.latePercent {
							meter.Record(tick.Interval)
						} else if !s.paused {
							meter.Record(tick.Interval - 1)
						}
						<-time.After(10 * time.Millisecond)
					}
				}
				if got := meter.Strained(); got != test.strained {
					t.Errorf("strained is %v", got)
				}
			})
		})
	}
}

// busy gives a meter some seconds in which rooms take a share of the cores, and so many ticks in a hundred are late.
func busy(meter *tick.Meter, seconds, busyPercent, latePercent int, late time.Duration) {
	const gap = 10 * time.Millisecond
	for i := range seconds * 100 {
		if i%100 < latePercent {
			meter.Record(late)
		} else {
			meter.Record(0)
		}
		meter.AddWork(gap * time.Duration(busyPercent*runtime.GOMAXPROCS(0)) / 100)
		<-time.After(gap)
	}
}

func TestABusyServerIsStrainedBeforeAnyTickIsLost(t *testing.T) {
	for _, test := range []struct {
		seconds, busyPercent, latePercent int
		late                              time.Duration
		strained                          bool
	}{
		{10, 35, 3, 15 * time.Millisecond, true},
		{10, 90, 2, 15 * time.Millisecond, false},
		{10, 90, 100, 14 * time.Millisecond, false},
		{10, 30, 100, 49 * time.Millisecond, false},
		{3, 100, 100, 49 * time.Millisecond, false},
		{1, 1000, 100, 49 * time.Millisecond, false},
		{4, 100, 100, 49 * time.Millisecond, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			var meter tick.Meter
			busy(&meter, test.seconds, test.busyPercent, test.latePercent, test.late)
			if got := meter.Strained(); got != test.strained {
				t.Errorf("%+v: strained is %v", test, got)
			}
			if busy(&meter, 10, test.busyPercent, 0, 0); meter.Strained() {
				t.Errorf("%+v: still strained after ten seconds on time", test)
			}
		})
	}
}

func TestABusyServerIsStrainedOnlyByAThirdBadSecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var meter tick.Meter
		busy(&meter, 10, 40, 1, 49*time.Millisecond)
		for bad := 1; bad <= 3; bad++ {
			for range 100 * bad { // The server is filling, so each second has more ticks.
				meter.Record(49 * time.Millisecond)
			}
			if busy(&meter, 1, 100, 100, 49*time.Millisecond); meter.Strained() != (bad == 3) {
				t.Errorf("after %d, strained is %v", bad, meter.Strained())
			}
		}
	})
}

func TestHeadroomFallsAsTheServerFills(t *testing.T) {
	for busyPercent, want := range map[int]float64{0: 1, 15: 0.75, 30: 0.5, 60: 0.5, 100: 0.5} {
		synctest.Test(t, func(t *testing.T) {
			var meter tick.Meter
			if busy(&meter, 10, busyPercent, 0, 0); math.Abs(meter.Headroom()-want) > 1e-9 {
				t.Errorf("at %d%% it is %v, want %v", busyPercent, meter.Headroom(), want)
			}
			if <-time.After(time.Minute); meter.Headroom() != 1 {
				t.Errorf("after an idle minute it is %v", meter.Headroom())
			}
		})
	}
}
