package sweep_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pair(t *testing.T) (*sweep.Socket, net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	must(t, err)
	server, err := listener.Accept()
	must(t, err)
	socket := sweep.Detach(server)
	t.Cleanup(func() { _, _ = client.Close(), socket.Close() })
	return socket, client
}

func TestOnlyTCPIsDetached(t *testing.T) {
	if pipe, _ := net.Pipe(); sweep.Detach(pipe) != nil || pipe.SetDeadline(time.Time{}) != nil {
		t.Error("a pipe was detached or closed")
	}
}

// The kernel starts stamping a moment after it is first asked to, hence the tries.
func TestBytesAreStampedWhenTheyCameAndNotWhenRead(t *testing.T) {
	socket, client := pair(t)
	arrivals, into := socket.Arrivals(), make([]byte, 8)
	for start := time.Now(); time.Since(start) < time.Minute; {
		if _, err := arrivals.Read(into); !errors.Is(err, sweep.ErrEmpty) {
			continue
		}
		before := time.Now()
		_, err := client.Write([]byte("A"))
		must(t, err)
		written := time.Now()
		if n, _ := arrivals.Read(into); n == 1 && socket.Arrived().After(before) && socket.Arrived().Before(written) {
			return
		}
	}
	t.Error("no stamp fell within its write")
}

func TestALongWriteWaitsForTheReader(t *testing.T) {
	socket, client := pair(t)
	want := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	taken := socket.TryWrite(want)
	if taken == 0 || taken == len(want) {
		t.Fatalf("an offer of more than a socket holds took %d bytes", taken)
	}
	go func() {
		if n, err := socket.Write(want[taken:]); n != len(want)-taken || errors.Join(err, socket.CloseWrite()) != nil {
			t.Errorf("wrote %d bytes: %v", n, err)
		}
	}()
	if got, err := io.ReadAll(client); err != nil || !bytes.Equal(got, want) {
		t.Errorf("received %d bytes that differ from the %d sent: %v", len(got), len(want), err)
	}
}

func TestWaitingEndsAsOnAnOrdinarySocket(t *testing.T) {
	for want, end := range map[error]func(*sweep.Socket, net.Conn) error{
		io.EOF:        func(_ *sweep.Socket, client net.Conn) error { return client.Close() },
		net.ErrClosed: func(socket *sweep.Socket, _ net.Conn) error { return socket.Close() },
		os.ErrDeadlineExceeded: func(socket *sweep.Socket, _ net.Conn) error {
			return socket.SetDeadline(time.Unix(1, 0))
		},
	} {
		socket, client := pair(t)
		wrote := make(chan error)
		go func() { _, err := socket.Write(make([]byte, 32<<20)); wrote <- err }()
		go func() { _ = end(socket, client) }()
		// A client that closes with bytes unread resets the connection, which the write may be first to see.
		n, err := socket.Read(make([]byte, 1))
		if n != 0 || err == nil || !errors.Is(want, io.EOF) && !errors.Is(err, want) {
			t.Errorf("read %d bytes and %v, want %v", n, err, want)
		}
		if <-wrote == nil {
			t.Errorf("%v: a write that nobody read succeeded", want)
		}
	}
}

type readerFunc func()

func (f readerFunc) Collect() { f() }

func TestCatchingUpWaitsForNobody(t *testing.T) {
	var sweeper sweep.Sweeper
	socket, client := pair(t)
	reading, release := make(chan struct{}), make(chan struct{})
	stop, err := sweeper.Watch(socket, readerFunc(func() {
		_, _ = io.ReadAll(socket.Arrivals())
		close(reading)
		<-release
	}), prefetch.Set{})
	must(t, err)
	_, err = client.Write([]byte("A"))
	must(t, err)
	<-reading
	if sweeper.CatchUp() {
		t.Error("caught up while a sweep was held")
	}
	close(release)
	stop()
	sweeper.Wait()
	if !sweeper.CatchUp() {
		t.Error("did not catch up with nothing to read")
	}
}

func TestASweeperCallsTheRightReaderAndEndsWithTheLast(t *testing.T) {
	var sweeper sweep.Sweeper
	for range 2 {
		quiet, _ := pair(t)
		never := readerFunc(func() { t.Error("a quiet socket was swept") })
		stopQuiet, err := sweeper.Watch(quiet, never, prefetch.Set{})
		must(t, err)
		socket, client := pair(t)
		heard := make(chan string, 1)
		stop, err := sweeper.Watch(socket, readerFunc(func() {
			if got, _ := io.ReadAll(socket.Arrivals()); len(got) > 0 {
				heard <- string(got)
			}
		}), prefetch.Set{})
		must(t, err)
		for _, word := range []string{"one", "two"} {
			_, err := client.Write([]byte(word))
			must(t, err)
			if got := <-heard; got != word {
				t.Errorf("heard %q, want %q", got, word)
			}
		}
		stop()
		stopQuiet()
		sweeper.Wait()
	}
}
