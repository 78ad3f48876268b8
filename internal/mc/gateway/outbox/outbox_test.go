package outbox_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"testing"
	"testing/synctest"

	"github.com/contesthall/contesthall/internal/mc/gateway/outbox"
)

func tcpPair(t *testing.T) (server, client net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if client, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	if server, err = listener.Accept(); err != nil {
		t.Fatal(err)
	}
	return server, client
}

// The first half is written while nobody reads, which overfills the socket; the second while it drains.
func TestOrderSurvivesAFullSocket(t *testing.T) {
	const size, piece = 16 << 20, 4 << 10
	want := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	for name, pair := range map[string]func(*testing.T) (net.Conn, net.Conn){
		"tcp":  tcpPair,
		"pipe": func(*testing.T) (net.Conn, net.Conn) { return net.Pipe() },
	} {
		t.Run(name, func(t *testing.T) {
			server, client := pair(t)
			defer server.Close()
			defer client.Close()
			box := outbox.New(server, size)
			received := make(chan []byte)
			reused := make([]byte, piece)
			for at := 0; at < size; at += piece {
				if at == size/2 {
					go func() { got, _ := io.ReadAll(client); received <- got }()
				}
				copy(reused, want[at:])
				if err := box.Write(reused); err != nil {
					t.Fatal(err)
				}
			}
			box.End()
			if got := <-received; !bytes.Equal(got, want) {
				t.Errorf("received %d bytes that differ from the %d sent", len(got), size)
			}
			box.Wait()
		})
	}
}

func TestOneBytePastTheLimitClosesTheSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, client := net.Pipe()
		box := outbox.New(server, 100)
		for range 10 {
			if err := box.Write(make([]byte, 10)); err != nil {
				t.Fatal(err)
			}
			synctest.Wait()
		}
		if err := box.Write([]byte{0}); !errors.Is(err, outbox.ErrStalled) {
			t.Fatalf("got %v", err)
		}
		box.End()
		box.Wait()
		if _, err := client.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("the client reads %v, want the end", err)
		}
	})
}
