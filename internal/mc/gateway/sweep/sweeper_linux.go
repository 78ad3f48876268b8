package sweep

import (
	"fmt"
	"slices"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/timer"
)

// Sweeper tells the readers of sockets when there is something to read. With no socket it has no
// goroutine and no descriptor. Goroutines may share it.
type Sweeper struct {
	running sync.WaitGroup

	// sweeping is held throughout a sweep, and guards these.
	sweeping sync.Mutex
	began    time.Time
	events   []unix.EpollEvent
	found    []*watched

	mu sync.Mutex
	// readers is nil while there is no goroutine, and poll is then closed.
	readers map[int32]*watched
	poll    int
	lastKey int32
}

type watched struct {
	Reader
	uses prefetch.Set
}

// Watch calls the reader at each sweep that finds the socket readable or ended, after prefetching what it uses.
// One call may still come after stop.
func (s *Sweeper) Watch(socket *Socket, reader Reader, uses prefetch.Set) (stop func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.readers == nil {
		if s.poll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
			return nil, fmt.Errorf("watching sockets: %w", err)
		}
		s.readers = map[int32]*watched{}
		s.running.Go(s.run)
	}
	s.lastKey++
	key := s.lastKey
	change := func(operation int) error {
		return socket.withFD(func(fd int) error {
			return unix.EpollCtl(s.poll, operation, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: key})
		})
	}
	if err := change(unix.EPOLL_CTL_ADD); err != nil {
		return nil, fmt.Errorf("watching a socket: %w", err)
	}
	s.readers[key] = &watched{reader, uses}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		_ = change(unix.EPOLL_CTL_DEL) // Closing the socket has the same effect.
		delete(s.readers, key)
	}, nil
}

// Wait returns within a sweep of the last stop.
func (s *Sweeper) Wait() { s.running.Wait() }

// CatchUp sweeps now, unless the last sweep is younger than [MaxAge].
// It returns false, and does not wait, if another goroutine is sweeping.
func (s *Sweeper) CatchUp() (done bool) {
	if !s.sweeping.TryLock() {
		return false
	}
	defer s.sweeping.Unlock()
	s.sweepIfOlder(MaxAge)
	return true
}

func (s *Sweeper) run() {
	wake := timer.NewKernel()
	defer wake.Close()
	for s.stillNeeded() {
		s.sweeping.Lock()
		s.sweepIfOlder(Interval)
		wake.Set(s.began.Add(Interval))
		s.sweeping.Unlock()
		wake.Wait()
	}
}

// stillNeeded reports whether any socket is watched, and closes the epoll descriptor if none is.
func (s *Sweeper) stillNeeded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.readers) == 0 {
		_ = unix.Close(s.poll)
		s.readers = nil
	}
	return s.readers != nil
}

// sweepIfOlder needs sweeping.
func (s *Sweeper) sweepIfOlder(age time.Duration) {
	if time.Since(s.began) < age {
		return
	}
	s.began = time.Now()
	s.findReadable()
	for i, reader := range s.found {
		if i+1 < len(s.found) {
			s.found[i+1].uses.Load()
		}
		reader.Collect()
	}
	clear(s.found)
}

// findReadable finds the readers that have something to read.
func (s *Sweeper) findReadable() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.found = s.found[:0]; len(s.readers) == 0 {
		return
	}
	s.events = slices.Grow(s.events[:0], len(s.readers))[:len(s.readers)]
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT,
		uintptr(s.poll), uintptr(unsafe.Pointer(&s.events[0])), uintptr(len(s.events)), 0, 0, 0)
	if errno != 0 {
		return
	}
	for _, event := range s.events[:n] {
		if reader := s.readers[event.Fd]; reader != nil {
			prefetch.Of(reader).Load()
			s.found = append(s.found, reader)
		}
	}
}
