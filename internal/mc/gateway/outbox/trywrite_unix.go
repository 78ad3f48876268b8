//go:build unix

package outbox

import (
	"io"
	"net"
	"syscall"
)

type rawSocket struct{ syscall.RawConn }

// tcpTryWriter is nil for anything but a plain TCP socket.
func tcpTryWriter(socket io.Writer) tryWriter {
	tcp, ok := socket.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	return rawSocket{raw}
}

func (s rawSocket) TryWrite(b []byte) (taken int) {
	_ = s.Write(func(fd uintptr) bool {
		taken, _ = syscall.Write(int(fd), b)
		return true
	})
	return max(taken, 0)
}
