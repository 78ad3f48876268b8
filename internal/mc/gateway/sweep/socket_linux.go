package sweep

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Socket is a TCP connection that Go's poller does not watch. Read and Write wait by
// trying again every sweep, so they are only for a client that is leaving or not reading.
type Socket struct {
	// mu is held during each call, so that none uses a descriptor that was closed and reused.
	mu       sync.Mutex
	fd       int // -1 once closed
	deadline time.Time

	// Only the one reader uses these.
	arrived, emptied time.Time
	justEmptied      bool
}

// Detach closes conn, and returns the same connection as a Socket. If it cannot, it returns nil and leaves conn as
// it was.
func Detach(conn io.Closer) *Socket {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	var fd int
	var copyErr error
	err = raw.Control(func(original uintptr) { fd, copyErr = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	if err != nil || copyErr != nil {
		return nil
	}
	// Without stamps, bytes count as arriving when read.
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1)
	_ = conn.Close()
	now := time.Now()
	return &Socket{fd: fd, arrived: now, emptied: now}
}

// call makes a system call that cannot block. Go's scheduler is not told of it, since that wakes
// its monitor thread, which on a lightly loaded server costs more than the call.
func (s *Socket) call(number uintptr, data unsafe.Pointer, size int) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return 0, net.ErrClosed
	}
	n, _, errno := unix.RawSyscall(number, uintptr(s.fd), uintptr(data), uintptr(size))
	switch errno {
	case 0:
		return int(n), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, ErrEmpty
	}
	return 0, errno
}

// receive reads once. The stamp is that of the last byte, or 0.
func (s *Socket) receive(into []byte) (n int, stampNanos int64, err error) {
	var control struct {
		header unix.Cmsghdr
		stamp  unix.Timespec
	}
	piece := unix.Iovec{Base: unsafe.SliceData(into)}
	piece.SetLen(len(into))
	message := unix.Msghdr{Iov: &piece, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&control))}
	message.SetControllen(int(unsafe.Sizeof(control)))
	if n, err = s.call(unix.SYS_RECVMSG, unsafe.Pointer(&message), 0); n == 0 && err == nil {
		err = io.EOF
	}
	return n, control.stamp.Nano(), err
}

type arrivals struct{ *Socket }

// Arrivals reads what has come and then gives [ErrEmpty], without ever waiting. It is for one reader at a time.
func (s *Socket) Arrivals() io.Reader { return arrivals{s} }

func (a arrivals) Read(into []byte) (int, error) {
	if a.justEmptied {
		a.justEmptied = false
		return 0, ErrEmpty
	}
	before := time.Now()
	n, stamp, err := a.receive(into)
	if n > 0 {
		if at := arrivalTime(stamp, a.emptied, time.Now()); at.After(a.arrived) {
			a.arrived = at
		}
	}
	if n < len(into) {
		a.emptied, a.justEmptied = before, n > 0
	}
	return n, err
}

// Arrived is when the bytes that Arrivals last gave reached this machine. It never goes back.
func (s *Socket) Arrived() time.Time { return s.arrived }

// TryWrite writes as much as the socket has room for. It reports no error: a Write of the rest meets the same one.
func (s *Socket) TryWrite(b []byte) int {
	n, _ := s.send(b)
	return n
}

func (s *Socket) send(b []byte) (int, error) {
	return s.call(unix.SYS_WRITE, unsafe.Pointer(unsafe.SliceData(b)), len(b))
}

func (s *Socket) Read(into []byte) (int, error) {
	return s.retryUntilDeadline(func() (int, error) {
		n, _, err := s.receive(into)
		return n, err
	})
}

func (s *Socket) Write(b []byte) (written int, err error) {
	for n := 0; written < len(b) && err == nil; written += n {
		n, err = s.retryUntilDeadline(func() (int, error) { return s.send(b[written:]) })
	}
	return written, err
}

func (s *Socket) retryUntilDeadline(try func() (int, error)) (int, error) {
	for ; !s.expired(); time.Sleep(Interval) {
		if n, err := try(); !errors.Is(err, ErrEmpty) {
			return n, err
		}
	}
	return 0, os.ErrDeadlineExceeded
}

func (s *Socket) expired() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.deadline.IsZero() && time.Now().After(s.deadline)
}

// SetDeadline bounds Read and Write, also those that are waiting.
func (s *Socket) SetDeadline(t time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deadline = t
	return nil
}

// withFD runs work on the descriptor, unless it is closed.
func (s *Socket) withFD(work func(fd int) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return net.ErrClosed
	}
	return work(s.fd)
}

// CloseWrite tells the peer that nothing more will be sent.
func (s *Socket) CloseWrite() error {
	return s.withFD(func(fd int) error { return unix.Shutdown(fd, unix.SHUT_WR) })
}

// Close ends the connection.
func (s *Socket) Close() error {
	return s.withFD(func(fd int) error {
		s.fd = -1
		return unix.Close(fd)
	})
}
