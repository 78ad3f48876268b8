package storetest

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
)

// Cable relays connections to PostgreSQL while it is plugged in.
type Cable struct {
	// URL reaches the database through the cable.
	URL string

	mu        sync.Mutex
	unplugged bool
	conns     []net.Conn
}

// NewCable returns one that is plugged in, and lasts as long as the test.
func NewCable(t testing.TB, database string) *Cable {
	t.Helper()
	address, err := url.Parse(database)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	c := &Cable{}
	go c.serve(listener, address.Host)
	address.Host = listener.Addr().String()
	c.URL = address.String()
	return c
}

// Plug cuts every connection, and says whether new ones get through.
func (c *Cable) Plug(in bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.unplugged, c.conns = !in, nil
}

func (c *Cable) serve(listener net.Listener, database string) {
	for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
		c.mu.Lock()
		if c.unplugged {
			near.Close()
		} else if far, err := net.Dial("tcp", database); err == nil {
			c.conns = append(c.conns, near, far)
			go func() { _, _ = io.Copy(near, far); near.Close() }()
			go func() { _, _ = io.Copy(far, near); far.Close() }()
		}
		c.mu.Unlock()
	}
}
