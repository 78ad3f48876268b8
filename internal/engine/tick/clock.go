package tick

import (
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
	// pending has the soonest first. Most are set for a tick ahead, and so join at the end.
	pending []setting
	closed  bool
}

type setting struct {
	alarm *Alarm
	at    time.Time
}

// NewClock takes the timer over until Close.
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

// ringDue reports whether the clock is still open.
func (c *Clock) ringDue() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := c.after(time.Now())
	for _, s := range c.pending[:due] {
		s.alarm.pending = false
		s.alarm.Ring()
	}
	if c.pending = slices.Delete(c.pending, 0, due); len(c.pending) > 0 {
		c.timer.Set(c.pending[0].at)
	}
	return !c.closed
}

// after is the index of the first setting for a later time.
func (c *Clock) after(t time.Time) int {
	return sort.Search(len(c.pending), func(i int) bool { return c.pending[i].at.After(t) })
}

// Close comes after the last use of its alarms.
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
	// pending is under the clock's lock.
	pending bool
}

// NewAlarm is not set.
func (c *Clock) NewAlarm() *Alarm { return &Alarm{clock: c, rung: make(chan struct{}, 1)} }

// Ring ends the present WaitUntil, or else the next. Any goroutine may call it.
func (a *Alarm) Ring() {
	select {
	case a.rung <- struct{}{}:
	default:
	}
}

// WaitUntil returns at a time, or sooner: after a Ring, or for an earlier wait that a Ring cut short.
func (a *Alarm) WaitUntil(at time.Time) {
	a.set(at)
	<-a.rung
}

func (a *Alarm) set(at time.Time) {
	c := a.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	if a.pending {
		c.pending = slices.DeleteFunc(c.pending, func(s setting) bool { return s.alarm == a })
	}
	place := c.after(at)
	if place == 0 {
		c.timer.Set(at)
	}
	c.pending, a.pending = slices.Insert(c.pending, place, setting{a, at}), true
}
