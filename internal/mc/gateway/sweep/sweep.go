// Package sweep polls players' sockets in batches, and has the kernel timestamp each packet's arrival.
// A sweep is one epoll call that does not wait, followed by a read of every socket that has data.
//
// Go's own poller wakes the process for every packet, which costs more than handling the packet, and under load
// it reads late, which would make a key press count as late. Only Linux has what this package needs.
package sweep

import (
	"errors"
	"time"
)

// MaxAge is how old the last sweep may be before [Sweeper.CatchUp] does another. Rooms that tick together share one.
const MaxAge = 3 * time.Millisecond

// Reader takes what has come on one socket, without waiting.
type Reader interface{ Collect() }

// Interval is the longest time between sweeps. Packets that are read together all get the last one's
// time of arrival, so unless the process stalls, this is the most by which one is stamped late.
const Interval = 10 * time.Millisecond

// ErrEmpty says that nothing more has come for now.
var ErrEmpty = errors.New("nothing has arrived")

// arrivalTime is when bytes that were read at now came, given the kernel's stamp on the wall clock and
// a time when the socket was empty. If the clock has been set since, the stamp is wrong and is ignored.
func arrivalTime(stampNanos int64, emptied, now time.Time) time.Time {
	age := time.Duration(now.UnixNano() - stampNanos)
	if age < 0 || age > now.Sub(emptied) {
		return now
	}
	return now.Add(-age)
}
