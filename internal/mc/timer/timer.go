// Package timer wakes goroutines on time, for less than Go's timers cost.
//
// On an idle process a Go timer wakes several threads, and is up to a millisecond late. A kernel
// timer that Go's poller watches wakes one. With few players, waking is most of the server's work.
package timer

import "time"

// Timer is waited for by one goroutine, and may be set by any.
type Timer interface {
	// Set replaces the time at which Wait returns.
	Set(at time.Time)
	Wait()
	// Close comes after the last Wait and Set.
	Close()
}

// NewGo works on every system, and on a test's fake clock.
func NewGo() Timer {
	t := goTimer{time.NewTimer(time.Hour)}
	t.Stop()
	return t
}

type goTimer struct{ *time.Timer }

func (t goTimer) Set(at time.Time) { t.Reset(time.Until(at)) }
func (t goTimer) Wait()            { <-t.C }
func (t goTimer) Close()           { t.Stop() }
