//go:build unix

package outbox

import (
	"io"
	"net"
	"syscall"
)

// tcpOffer is an [offerer]'s Offer for a plain TCP socket, or nil for anything else.
func tcpOffer(socket io.Writer) func([]byte) int {
	tcp, ok := socket.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	return func(b []byte) (taken int) {
		_ = raw.Write(func(fd uintptr) bool {
			taken, _ = syscall.Write(int(fd), b)
			return true
		})
		return max(taken, 0)
	}
}
