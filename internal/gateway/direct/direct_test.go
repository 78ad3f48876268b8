package direct_test

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/gateway/direct"
)

func TestAReaderEndsAsItsSocketWould(t *testing.T) {
	for want, end := range map[error]func(server, client net.Conn) error{
		io.EOF:                 func(_, client net.Conn) error { return client.Close() },
		net.ErrClosed:          func(server, _ net.Conn) error { return server.Close() },
		os.ErrDeadlineExceeded: func(server, _ net.Conn) error { return server.SetDeadline(time.Unix(1, 0)) },
	} {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(err)
		defer listener.Close()
		client, err := net.Dial("tcp", listener.Addr().String())
		must(err)
		defer client.Close()
		server, err := listener.Accept()
		must(err)
		defer server.Close()

		go func() { _, _ = client.Write([]byte("hello")) }()
		reader, got := direct.Reader(server), make([]byte, 5)
		if _, err := io.ReadFull(reader, got); err != nil || string(got) != "hello" {
			t.Errorf("read %q, %v", got, err)
		}
		go func() { _ = end(server, client) }()
		if n, err := reader.Read(got); n != 0 || !errors.Is(err, want) {
			t.Errorf("got %d bytes and %v, want %v", n, err, want)
		}
	}
}
