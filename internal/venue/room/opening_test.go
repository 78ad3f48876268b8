package room

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/timer"
)

// unused is the handler and the directory of a room that closes after its first tick.
type unused struct {
	Handler
	Directory
}

func (unused) Tick(time.Time)    {}
func (unused) Finished() bool    { return true }
func (unused) Retire(*Room) bool { return true }

func TestRoomsThatAreMadeTogetherOpenInTurnAndAreNotLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env := &Env{
			Clock: tick.NewClock(timer.NewGo()), Meter: new(tick.Meter), Directory: unused{},
			openings: rate.NewLimiter(openingRate(1), openingBurst),
		}
		defer env.Clock.Close()
		perSecond, began := openingsPerCore*runtime.GOMAXPROCS(0), time.Now()
		waited := make([]time.Duration, openingBurst+perSecond)
		for i := range waited {
			r := NewInTurn(env, unused{}, nil, 4)
			r.Post(func() { waited[i] = time.Since(began).Round(time.Millisecond) })
			env.Running.Go(r.Run)
		}
		env.Close()
		if waited[openingBurst-1] != 0 || waited[openingBurst] == 0 || waited[len(waited)-1] != time.Second {
			t.Errorf("the rooms opened after %v", waited)
		}
		if onTime := env.Meter.Counts()[0]; onTime != uint64(len(waited)) {
			t.Errorf("%d of %d ticks were on time", onTime, len(waited))
		}
	})
}
