package testclient

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"sync"
	"time"
)

// stream is one direction of a Conn. It blocks only on a sync.Cond, which synctest understands.
type stream struct {
	link Link
	// direction is 0 or 1, so that each has its own jitter.
	direction uint64

	mu                          sync.Mutex
	changed                     sync.Cond
	data                        bytes.Buffer
	arrived                     int            // leading bytes of data that may be read
	delayed                     []delayedWrite // the rest, in order
	lastArrival                 time.Time
	readDeadline, writeDeadline time.Time
	readTimer, writeTimer       *time.Timer
	frozen, writing             bool
	readerGone, writerGone      bool
}

// delayedWrite is written data that may not be read before its arrival time.
type delayedWrite struct {
	size    int
	arrival time.Time
}

func newStream(link Link, direction uint64) *stream {
	s := &stream{link: link, direction: direction}
	s.changed.L = &s.mu
	return s
}

func (s *stream) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.changed.Broadcast()
}

func (s *stream) hangUp() {
	s.change(func() {
		if !s.writerGone {
			s.writerGone = true
			s.scheduleArrival(0)
		}
	})
}

// wait returns on any change, or at until unless that is zero.
func (s *stream) wait(alarm **time.Timer, until time.Time) {
	if !until.IsZero() {
		if *alarm == nil {
			*alarm = time.AfterFunc(time.Until(until), func() { s.change(func() {}) })
		} else {
			(*alarm).Reset(time.Until(until))
		}
		defer (*alarm).Stop()
	}
	s.changed.Wait()
}

func passed(deadline time.Time) bool { return !deadline.IsZero() && !time.Now().Before(deadline) }

func (s *stream) read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for stalled := false; ; {
		for len(s.delayed) > 0 && passed(s.delayed[0].arrival) {
			s.arrived += s.delayed[0].size
			s.delayed = s.delayed[1:]
		}
		until := s.readDeadline
		switch {
		case s.readerGone:
			return 0, net.ErrClosed
		case s.frozen:
			stalled, until = true, time.Time{}
		case passed(until) && (!stalled || s.arrived == 0):
			return 0, os.ErrDeadlineExceeded
		case s.arrived > 0:
			n := copy(p, s.data.Next(min(len(p), s.arrived)))
			s.arrived -= n
			s.changed.Broadcast()
			return n, nil
		case len(s.delayed) > 0:
			if next := s.delayed[0].arrival; until.IsZero() || next.Before(until) {
				until = next
			}
		case s.writerGone:
			return 0, io.EOF
		}
		s.wait(&s.readTimer, until)
	}
}

func (s *stream) write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.writing {
		s.changed.Wait()
	}
	s.writing = true
	defer s.changed.Broadcast()
	defer func() { s.writing = false }()
	for done := 0; ; {
		room := s.link.Buffer - s.data.Len()
		switch {
		case s.writerGone:
			return done, net.ErrClosed
		case s.readerGone:
			return done, io.ErrClosedPipe
		case passed(s.writeDeadline):
			return done, os.ErrDeadlineExceeded
		case done == len(p):
			return done, nil
		case room > 0:
			n := min(room, len(p)-done)
			s.data.Write(p[done : done+n])
			s.scheduleArrival(n)
			done += n
			s.changed.Broadcast()
		default:
			s.wait(&s.writeTimer, s.writeDeadline)
		}
	}
}

// scheduleArrival sets when the last size bytes of data may be read.
func (s *stream) scheduleArrival(size int) {
	if s.link.Delay == 0 && s.link.Jitter == 0 {
		s.arrived += size
		return
	}
	// The jitter follows the time, as the number of writes before this one depends on how goroutines were scheduled.
	now := time.Now()
	chance := rand.New(rand.NewPCG(2*s.link.Seed+s.direction, uint64(now.UnixNano())))
	arrival := now.Add(s.link.Delay + time.Duration(chance.Int64N(int64(s.link.Jitter)+1)))
	if arrival.After(s.lastArrival) {
		s.lastArrival = arrival
	}
	s.delayed = append(s.delayed, delayedWrite{size, s.lastArrival})
}
