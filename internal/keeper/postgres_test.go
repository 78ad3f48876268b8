package keeper

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"

	"github.com/contesthall/contesthall/internal/store"
	"github.com/contesthall/contesthall/internal/store/storetest"
)

// cable relays connections to PostgreSQL while it is plugged in.
type cable struct {
	mu      sync.Mutex
	plugged bool
	conns   []net.Conn
}

func (c *cable) plug(in bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.plugged, c.conns = in, nil
}

func (c *cable) serve(listener net.Listener, database string) {
	for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
		c.mu.Lock()
		if !c.plugged {
			near.Close()
		} else if far, err := net.Dial("tcp", database); err == nil {
			c.conns = append(c.conns, near, far)
			go func() { _, _ = io.Copy(near, far); near.Close() }()
			go func() { _, _ = io.Copy(far, near); far.Close() }()
		}
		c.mu.Unlock()
	}
}

func TestPostgresGoesAwayAcrossARestart(t *testing.T) {
	address, err := url.Parse(storetest.PostgresURL(t))
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	c := &cable{plugged: true}
	go c.serve(listener, address.Host)
	address.Host = listener.Addr().String()

	dir, results := t.TempDir(), make(chan Result, 4)
	start := func() *Keeper {
		k, err := Open(storetest.Open(t, store.Options{URL: address.String(), AllowAway: true}), Options{Dir: dir})
		check(t, err)
		return k
	}
	win := func(k *Keeper, wantPending bool) {
		t.Helper()
		k.SaveRun(storetest.Win(ada()), func(r Result) { results <- r })
		if r := <-results; r.Pending != wantPending || r.Err != nil {
			t.Fatalf("got %+v", r)
		}
	}
	k := start()
	win(k, false)
	c.plug(false)
	win(k, true)
	check(t, k.Close())

	k = start()
	defer k.Close()
	if !k.Login(t.Context(), ada()).Fallback {
		t.Error("the profile is not flagged as a fallback")
	}
	win(k, true)
	c.plug(true)
	if credit := (<-results).For(ada().ID); credit.Balance != 60 {
		t.Errorf("got %+v, want a balance of 60", credit)
	}
}
