//go:build unix

package direct

import (
	"errors"
	"io"
	"net"
	"syscall"
)

func rawConn(socket net.Conn) syscall.RawConn {
	if tcp, ok := socket.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			return raw
		}
	}
	return nil
}

// Writer gives a function that makes one non-blocking write and says how much was taken; or nil.
// It reports no error: the ordinary write of the remainder meets the same one.
func Writer(socket net.Conn) func([]byte) int {
	raw := rawConn(socket)
	if raw == nil {
		return nil
	}
	var (
		offered []byte
		taken   int
	)
	once := func(fd uintptr) bool {
		taken, _ = write(int(fd), offered)
		return true
	}
	return func(b []byte) int {
		offered, taken = b, 0
		_ = raw.Write(once)
		offered = nil
		return max(taken, 0)
	}
}

// Reader reads as the socket does, deadlines included, for one goroutine.
func Reader(socket net.Conn) io.Reader {
	raw := rawConn(socket)
	if raw == nil {
		return socket
	}
	r := &reader{raw: raw}
	r.attempt = func(fd uintptr) (done bool) {
		for r.err = syscall.EINTR; errors.Is(r.err, syscall.EINTR); {
			r.n, r.err = read(int(fd), r.into)
		}
		return !errors.Is(r.err, syscall.EAGAIN)
	}
	return r
}

type reader struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool
	into    []byte
	n       int
	err     error
}

func (r *reader) Read(into []byte) (int, error) {
	r.into = into
	err := r.raw.Read(r.attempt)
	r.into = nil
	switch {
	case err != nil:
		return 0, err
	case r.err != nil:
		return 0, r.err
	case r.n == 0 && len(into) > 0:
		return 0, io.EOF
	}
	return r.n, nil
}
