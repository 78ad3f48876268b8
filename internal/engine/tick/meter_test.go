package tick_test

import (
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

func TestABusyServerIsStrainedBeforeAnyTickIsLost(t *testing.T) {
	for _, test := range []struct {
		late        time.Duration
		busyPercent int
		strained    bool
	}{{10 * time.Millisecond, 35, true}, {9 * time.Millisecond, 90, false}, {49 * time.Millisecond, 30, false}} {
		synctest.Test(t, func(t *testing.T) {
			const gap = 10 * time.Millisecond
			var meter tick.Meter
			for range 5 * time.Second / gap {
				meter.Record(test.late)
				meter.AddWork(gap * time.Duration(test.busyPercent*runtime.GOMAXPROCS(0)) / 100)
				<-time.After(gap)
			}
			if got := meter.Strained(); got != test.strained {
				t.Errorf("%+v: strained is %v", test, got)
			}
		})
	}
}
