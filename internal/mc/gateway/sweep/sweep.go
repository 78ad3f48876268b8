// Package sweep reads players' sockets in batches, and has the kernel say when each packet came.
//
// Go's own poller wakes the process for every packet, which costs more than the packet does, and
// under load it reads late, which would make a press late. Only Linux has what this package needs.
package sweep

import (
	"errors"
	"time"
)

// Fresh is how old a sweep may be and still do for [Sweeper.CatchUp], so that rooms that tick together share one.
const Fresh = 3 * time.Millisecond

// Reader takes what has come on one socket, without waiting.
type Reader interface{ Collect() }

// Every is the longest time between sweeps. Packets that are read together all get the last one's
// time of arrival, so unless the process stalls, this is the most by which one is stamped late.
const Every = 10 * time.Millisecond

// ErrEmpty says that nothing more has come for now.
var ErrEmpty = errors.New("nothing has arrived")

// arrival is when bytes that were read at now came, given the kernel's stamp on the wall clock and
// a time when the socket was empty. If the clock has been set since, the stamp cannot be true.
func arrival(stampNanos int64, emptied, now time.Time) time.Time {
	age := time.Duration(now.UnixNano() - stampNanos)
	if age < 0 || age > now.Sub(emptied) {
		return now
	}
	return now.Add(-age)
}
