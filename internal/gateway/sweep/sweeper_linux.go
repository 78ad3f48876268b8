package sweep

import (
	"fmt"
	"slices"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/contesthall/contesthall/internal/alarm"
)

// Sweeper tells the readers of sockets when there is something to read. With no socket it has no
// goroutine and no descriptor. Goroutines may share it.
type Sweeper struct {
	running sync.WaitGroup

	mu sync.Mutex
	// readers is nil while there is no goroutine, and poll is then closed.
	readers map[int32]func()
	poll    int
	lastKey int32
}

// Watch calls read at each sweep that finds the socket readable or ended. One call may still come after stop.
func (s *Sweeper) Watch(socket *Socket, read func()) (stop func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.readers == nil {
		if s.poll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
			return nil, fmt.Errorf("watching sockets: %w", err)
		}
		s.readers = map[int32]func(){}
		s.running.Go(s.run)
	}
	s.lastKey++
	key := s.lastKey
	change := func(operation int) error {
		return socket.use(func(fd int) error {
			return unix.EpollCtl(s.poll, operation, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: key})
		})
	}
	if err := change(unix.EPOLL_CTL_ADD); err != nil {
		return nil, fmt.Errorf("watching a socket: %w", err)
	}
	s.readers[key] = read
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		_ = change(unix.EPOLL_CTL_DEL) // Closing the socket has the same effect.
		delete(s.readers, key)
	}, nil
}

// Wait returns within a sweep of the last stop.
func (s *Sweeper) Wait() { s.running.Wait() }

func (s *Sweeper) run() {
	var found findings
	timer := alarm.NewKernelTimer()
	defer timer.Close()
	for last := time.Now(); ; {
		timer.Set(last.Add(Every))
		timer.Wait()
		last = time.Now()
		if !s.look(&found) {
			return
		}
		for _, read := range found.readers {
			read()
		}
		clear(found.readers)
	}
}

// findings are one sweep's, kept for their memory.
type findings struct {
	events  []unix.EpollEvent
	readers []func()
}

// look finds the readers that have something to read, or reports that none is left.
func (s *Sweeper) look(found *findings) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.readers) == 0 {
		_ = unix.Close(s.poll)
		s.readers = nil
		return false
	}
	found.events, found.readers = slices.Grow(found.events[:0], len(s.readers))[:len(s.readers)], found.readers[:0]
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(s.poll), uintptr(unsafe.Pointer(&found.events[0])), uintptr(len(found.events)), 0, 0, 0)
	if errno != 0 {
		return true
	}
	for _, event := range found.events[:n] {
		if read := s.readers[event.Fd]; read != nil {
			found.readers = append(found.readers, read)
		}
	}
	return true
}
