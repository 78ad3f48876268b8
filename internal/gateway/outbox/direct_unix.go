//go:build unix

package outbox

import (
	"net"
	"syscall"
)

// directWriter gives a function that makes one non-blocking write and says how much was taken.
// It reports no error: the ordinary write of the remainder meets the same one.
func directWriter(socket net.Conn) func([]byte) int {
	tcp, ok := socket.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	var (
		offered []byte
		taken   int
	)
	once := func(fd uintptr) bool {
		taken, _ = syscall.Write(int(fd), offered)
		return true
	}
	return func(b []byte) int {
		offered, taken = b, 0
		_ = raw.Write(once)
		offered = nil
		return max(taken, 0)
	}
}
