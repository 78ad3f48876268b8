//go:build linux

package loadclient

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"time"

	"golang.org/x/sys/unix"
)

// socket is non-blocking and not registered with Go's poller, so that incoming data wakes no thread.
type socket int

func dial(address netip.AddrPort) (socket, error) {
	if !address.Addr().Is4() || !address.Addr().IsLoopback() {
		return 0, fmt.Errorf("%s is not an IPv4 loopback address", address)
	}
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, fmt.Errorf("opening a socket (is ulimit -n above the number of players?): %w", err)
	}
	if err = unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1); err == nil {
		err = unix.Connect(fd, &unix.SockaddrInet4{Port: int(address.Port()), Addr: address.Addr().As4()})
	}
	if err != nil && !errors.Is(err, unix.EINPROGRESS) {
		return 0, errors.Join(fmt.Errorf("connecting to %s: %w", address, err), unix.Close(fd))
	}
	return socket(fd), nil
}

func (s socket) close() { _ = unix.Close(int(s)) }

func received(n int, err error) (int, error) {
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return transferred(n, err)
}

func transferred(n int, err error) (int, error) {
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EINTR) {
		return 0, nil
	}
	return max(n, 0), err
}

func (s socket) read(into []byte) (int, error) { return received(unix.Read(int(s), into)) }

func (s socket) write(b []byte) (int, error) { return transferred(unix.Write(int(s), b)) }

func (s socket) startStamping() error {
	return unix.SetsockoptInt(int(s), unix.SOL_SOCKET, unix.SO_TIMESTAMPNS_NEW, 1)
}

// readStamped also gives the time at which the kernel took in the last of the bytes.
func (s socket) readStamped(into []byte) (n int, at time.Time, err error) {
	const stampSize = 16
	control := make([]byte, unix.CmsgSpace(stampSize))
	n, filled, _, _, err := unix.Recvmsg(int(s), into, control, 0)
	at = time.Now()
	if stamp := control[unix.CmsgLen(0):]; filled == len(control) {
		at = time.Unix(int64(binary.NativeEndian.Uint64(stamp)), int64(binary.NativeEndian.Uint64(stamp[8:])))
	}
	n, err = received(n, err)
	return n, at, err
}

// Flow is data going one way. On loopback, each write to a socket is one segment.
type Flow struct{ Segments, Bytes int64 }

// Traffic is what the kernel has counted: Down is from the server.
type Traffic struct{ Down, Up Flow }

// Add adds other, times sign.
func (t *Traffic) Add(other Traffic, sign int64) {
	t.Down = Flow{t.Down.Segments + sign*other.Down.Segments, t.Down.Bytes + sign*other.Down.Bytes}
	t.Up = Flow{t.Up.Segments + sign*other.Up.Segments, t.Up.Bytes + sign*other.Up.Bytes}
}

func (s socket) traffic() Traffic {
	info, err := unix.GetsockoptTCPInfo(int(s), unix.IPPROTO_TCP, unix.TCP_INFO)
	if err != nil {
		return Traffic{}
	}
	return Traffic{
		Down: Flow{int64(info.Data_segs_in), int64(info.Bytes_received)},
		Up:   Flow{int64(info.Data_segs_out), int64(info.Bytes_sent)},
	}
}
