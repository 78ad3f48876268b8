package tick

import (
	"runtime"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/mc/timer"
)

// Clock runs any number of alarms from one timer. Goroutines may share it.
type Clock struct {
	timer   timer.Timer
	running sync.WaitGroup

	mu sync.Mutex
	// pending is sorted by time. Most wake-ups are a whole tick ahead, and so are added at the end.
	pending []wakeUp
	closed  bool
}

type wakeUp struct {
	alarm *Alarm
	at    time.Time
}

// NewClock starts a clock, which owns the timer until Close.
func NewClock(t timer.Timer) *Clock {
	c := &Clock{timer: t}
	c.running.Go(c.run)
	return c
}

func (c *Clock) run() {
	for c.timer.Wait(); c.ringDue(); {
		c.timer.Wait()
	}
}

// Yield lets the goroutines whose alarms are due run before the caller. Go looks at the timer only when a core is idle.
func (c *Clock) Yield() {
	c.ringDue()
	runtime.Gosched()
}

// ringDue rings the alarms whose time has come, and reports whether the clock is still open.
func (c *Clock) ringDue() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := c.indexAfter(time.Now())
	for _, s := range c.pending[:due] {
		s.alarm.pending = false
		s.alarm.Ring()
	}
	if c.pending = slices.Delete(c.pending, 0, due); len(c.pending) > 0 {
		c.timer.Set(c.pending[0].at)
	}
	return !c.closed
}

// indexAfter is the index of the first wake-up that is later than t.
func (c *Clock) indexAfter(t time.Time) int {
	return sort.Search(len(c.pending), func(i int) bool { return c.pending[i].at.After(t) })
}

// Close stops the clock. Call it after the last use of its alarms.
func (c *Clock) Close() {
	c.mu.Lock()
	c.closed, c.pending = true, nil
	c.timer.Set(time.Now())
	c.mu.Unlock()
	c.running.Wait()
	c.timer.Close()
}

// Alarm wakes one goroutine.
type Alarm struct {
	clock *Clock
	rung  chan struct{}
	// pending is set while the alarm is in the clock's list. The clock's lock guards it.
	pending bool
}

// NewAlarm returns an alarm that is not yet set.
func (c *Clock) NewAlarm() *Alarm { return &Alarm{clock: c, rung: make(chan struct{}, 1)} }

// Ring ends the current WaitUntil, or else the next. Any goroutine may call it.
func (a *Alarm) Ring() {
	select {
	case a.rung <- struct{}{}:
	default:
	}
}

// WaitUntil blocks until a time. It returns sooner after a Ring, and may also do so when an earlier wait was ended by
// a Ring just as its own time came, so callers check the time.
func (a *Alarm) WaitUntil(at time.Time) {
	a.set(at)
	<-a.rung
}

func (a *Alarm) set(at time.Time) {
	c := a.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	if a.pending {
		c.pending = slices.DeleteFunc(c.pending, func(s wakeUp) bool { return s.alarm == a })
	}
	place := c.indexAfter(at)
	if place == 0 {
		c.timer.Set(at)
	}
	c.pending, a.pending = slices.Insert(c.pending, place, wakeUp{a, at}), true
}
