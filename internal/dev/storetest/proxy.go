package storetest

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
)

// Proxy is a TCP proxy in front of PostgreSQL, with which a test can make the database unreachable.
type Proxy struct {
	// URL reaches the database through the proxy.
	URL string

	mu       sync.Mutex
	refusing bool
	conns    []net.Conn
}

// NewProxy returns a proxy that lets connections through, and closes with the test.
func NewProxy(t testing.TB, database string) *Proxy {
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
	p := &Proxy{}
	go p.serve(listener, address.Host)
	address.Host = listener.Addr().String()
	p.URL = address.String()
	return p
}

// SetReachable closes every connection, and sets whether new ones get through.
func (p *Proxy) SetReachable(reachable bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		conn.Close()
	}
	p.refusing, p.conns = !reachable, nil
}

func (p *Proxy) serve(listener net.Listener, database string) {
	for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
		p.mu.Lock()
		if p.refusing {
			client.Close()
		} else if server, err := net.Dial("tcp", database); err == nil {
			p.conns = append(p.conns, client, server)
			go func() { _, _ = io.Copy(client, server); client.Close() }()
			go func() { _, _ = io.Copy(server, client); server.Close() }()
		}
		p.mu.Unlock()
	}
}
