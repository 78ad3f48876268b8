package tick_test

import (
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/timer"
)

func TestEveryAlarmRingsAtItsOwnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := tick.NewClock(timer.NewGo())
		defer clock.Close()
		var sleepers sync.WaitGroup
		for seed := range uint64(30) {
			sleepers.Go(func() {
				a, random := clock.NewAlarm(), rand.New(rand.NewPCG(seed, 0))
				for range 50 {
					at := time.Now().Add(time.Duration(random.IntN(20)) * time.Millisecond)
					if a.WaitUntil(at); !time.Now().Equal(at) {
						t.Errorf("woke %v late", time.Since(at))
					}
				}
			})
		}
		sleepers.Wait()
	})
}

func TestARingCutsOneWaitShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := tick.NewClock(timer.NewGo())
		defer clock.Close()
		a, start := clock.NewAlarm(), time.Now()
		wait := func(until, want time.Duration) {
			t.Helper()
			if a.WaitUntil(start.Add(until)); time.Since(start) != want {
				t.Errorf("a wait until %v ended at %v, want %v", until, time.Since(start), want)
			}
		}
		a.Ring()
		a.Ring()
		wait(time.Minute, 0)
		time.AfterFunc(time.Second, a.Ring)
		wait(2*time.Minute, time.Second)
		wait(time.Hour, time.Hour)
		wait(time.Minute, time.Hour)
	})
}

// The kernel cannot follow a fake clock, so this waits a millisecond in all.
func TestTheKernelsTimerIsNeverEarlyAndCanBeSetAgain(t *testing.T) {
	timer := timer.NewKernel()
	defer timer.Close()
	for _, ahead := range []time.Duration{-time.Hour, 0, time.Millisecond} {
		timer.Set(time.Now().Add(time.Hour))
		at := time.Now().Add(ahead)
		go timer.Set(at)
		if timer.Wait(); time.Now().Before(at) {
			t.Errorf("woke %v early", time.Until(at))
		}
	}
}

// unwatched is a timer that Go's scheduler has not looked at, as when every core is busy.
type unwatched struct{ closed chan struct{} }

func (unwatched) Set(time.Time) {}
func (u unwatched) Wait()       { <-u.closed }
func (unwatched) Close()        {}

func TestYieldWakesThoseWhoAreDueAndNoOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stuck := unwatched{make(chan struct{})}
		clock, start, woken := tick.NewClock(stuck), time.Now(), make(chan time.Duration, 2)
		defer clock.Close()
		defer close(stuck.closed)
		for _, after := range []time.Duration{time.Second, 3 * time.Second} {
			go func() {
				clock.NewAlarm().WaitUntil(start.Add(after))
				woken <- after
			}()
		}
		for _, want := range []time.Duration{time.Second, 3 * time.Second} {
			<-time.After(2 * time.Second)
			clock.Yield()
			if synctest.Wait(); len(woken) != 1 || <-woken != want {
				t.Errorf("the alarm for %v did not ring alone", want)
			}
		}
	})
}
