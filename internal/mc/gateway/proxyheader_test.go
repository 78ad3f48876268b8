package gateway_test

import (
	"io"
	"net"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// The headers are written out from HAProxy's proxy-protocol.txt, and not by the library that reads them.
const (
	textHeader   = "PROXY TCP4 198.51.100.7 192.0.2.9 50000 25565\r\n"
	signature    = "\r\n\r\n\x00\r\nQUIT\n"
	ports        = "\xc3\x50\x63\xdd"
	binaryHeader = signature + "\x21\x11\x00\x0c" + "\xc6\x33\x64\x07" + "\xc0\x00\x02\x09" + ports
	localHeader  = signature + "\x20\x00\x00\x00"
	listedProxy  = "192.0.2.1:1"
)

func behindTCPProxy(o *gateway.Options) {
	o.ProxyProtocol = []netip.Prefix{netip.MustParsePrefix("192.0.2.0/28"), netip.MustParsePrefix("127.0.0.1/32")}
}

// dialWith connects from the listed proxy, and sends these bytes first.
func (s *server) dialWith(header string) net.Conn {
	socket := s.listener.Dial(testclient.Link{From: listedProxy})
	s.t.Cleanup(func() { _ = socket.Close() })
	_, _ = io.WriteString(socket, header)
	return socket
}

func TestAHeaderGivesThePlayersAddress(t *testing.T) {
	v6 := string(netip.MustParseAddr("2001:db8::7").AsSlice())
	record := "\x04\x01\x2c" + strings.Repeat("\n", 300)
	for header, want := range map[string]string{
		textHeader: "198.51.100.7",
		"PROXY TCP6 2001:db8::7 2001:db8::9 50000 25565\r\n":         "2001:db8::7",
		"PROXY TCP6 ::ffff:198.51.100.7 2001:db8::9 50000 25565\r\n": "198.51.100.7",
		"PROXY UNKNOWN\r\n": "192.0.2.1",
		binaryHeader:        "198.51.100.7",
		signature + "\x21\x21\x01\x53" + v6 + v6 + ports + record: "2001:db8::7",
		localHeader: "192.0.2.1",
		strings.Replace(binaryHeader, "\x21", "\x20", 1): "192.0.2.1",
	} {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, behindTCPProxy)
			slow := s.dialWith("")
			for i := range len(header) {
				_, _ = io.WriteString(slow, header[i:i+1])
				synctest.Wait()
			}
			for _, socket := range []net.Conn{slow, s.dialWith(header)} {
				if _, c := s.joinOver(socket, testclient.Options{Quiet: true}); c.Profile().Address.String() != want {
					t.Errorf("%q gave %s, want %s", header, c.Profile().Address, want)
				}
			}
		})
	}
}

func TestTheAddressLimitAndTheLogUseTheHeader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, func(o *gateway.Options) { behindTCPProxy(o); o.Limits.PerAddress = 1 })
		for _, last := range []string{".5", ".6", ".7"} {
			s.joinOver(s.dialWith(strings.Replace(textHeader, ".7", last, 1)), testclient.Options{Quiet: true})
		}
		got := s.exchange(testclient.Link{From: listedProxy}, append([]byte(binaryHeader), hello(775, "Ada")...))
		if log := s.log.take(); !strings.Contains(got, "address-limit") || !strings.Contains(log, "=198.51.100.7") {
			t.Errorf("got %q, and the log has %s", got, log)
		}
	})
}

func TestRefusedHeadersNameTheSetting(t *testing.T) {
	const unlisted, unreadable = "which is not in server.proxy-protocol", "PROXY header cannot be read"
	for name, c := range map[string]struct {
		adjust             func(*gateway.Options)
		from, header, want string
	}{
		"no setting, version 1": {nil, listedProxy, textHeader, "from 192.0.2.1, " + unlisted},
		"no setting, version 2": {nil, listedProxy, binaryHeader, unlisted},
		"another address":       {behindTCPProxy, "192.0.2.16:1", textHeader, "from 192.0.2.16, " + unlisted},
		"none":                  {behindTCPProxy, listedProxy, "", "though the address is in server.proxy-protocol"},
		"bad address":           {behindTCPProxy, listedProxy, "PROXY TCP4 a b 1 2\r\n", unreadable},
		"endless":               {behindTCPProxy, listedProxy, "PROXY " + strings.Repeat("a", 200), unreadable},
		"unknown command":       {behindTCPProxy, listedProxy, signature + "\x22\x00\x00\x00", unreadable},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, c.adjust)
			s.exchange(testclient.Link{From: c.from}, append([]byte(c.header), hello(775, "Ada")...))
			if log := s.log.take(); s.admitted.Load() != 0 || !strings.Contains(log, "WARN") ||
				!strings.Contains(log, c.want) {
				t.Errorf("%s: %d admitted, and the log has %s", name, s.admitted.Load(), log)
			}
		})
	}
}

func TestHealthChecksAreAnsweredAndNotLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, behindTCPProxy)
		for _, header := range []string{"", localHeader, textHeader} {
			_ = s.dialWith(header).Close()
			// A handshake of 13 or 80 bytes starts as a header does.
			for _, length := range []int{6, 73} {
				ping := slices.Concat([]byte(header), handshake(775, strings.Repeat("a", length), 1), plain(0),
					plain(1, make([]byte, 8)...))
				if got := s.exchange(testclient.Link{From: listedProxy}, ping); !strings.Contains(got, "line two") {
					t.Errorf("after %q a ping got %q", header, got)
				}
			}
		}
		if log := s.log.take(); log != "" {
			t.Errorf("the log has %s", log)
		}
	})
}

func TestAStalledHeaderHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := serve(t, behindTCPProxy), time.Now()
		stalled := []net.Conn{s.dialWith(textHeader[:20]), s.dialWith(binaryHeader[:20])}
		s.joinOver(s.dialWith(textHeader), testclient.Options{Quiet: true})
		s.join(testclient.Link{From: "203.0.113.1:1"}, testclient.Options{Quiet: true})
		if waited := time.Since(start); waited > time.Second {
			t.Errorf("joining took %v", waited)
		}
		for _, socket := range stalled {
			_, _ = io.ReadAll(socket)
		}
		if waited := time.Since(start); waited < 10*time.Second || waited > 12*time.Second {
			t.Errorf("the stalled connections were closed after %v", waited)
		}
	})
}

func TestNothingThatComesWithAHeaderOverTCPIsLost(t *testing.T) {
	v, _ := protocol.NewVersions().Get(775)
	for _, header := range []string{textHeader, binaryHeader} {
		s := serve(t, behindTCPProxy)
		socket := s.dialTCP()
		slot := serverbound(v, protocol.Play, "set_carried_item", 0, 3)
		_, _ = socket.Write(slices.Concat([]byte(header), hello(775, "Ada"), intoPlay(v), slot))
		c := <-s.joined
		early := drainUntil(c, protocol.KindHeldSlot, 1)
		if swept := c.IsSwept(); swept != (runtime.GOOS == "linux") {
			t.Errorf("swept is %v", swept)
		}
		sent := time.Now()
		_, _ = socket.Write(slot)
		late := drainUntil(c, protocol.KindHeldSlot, 1)
		if len(early) != 1 || len(late) != 1 || late[0].At.Before(sent) || late[0].At.After(time.Now()) {
			t.Errorf("after %q came %+v and %+v", header, early, late)
		}
		_ = socket.Close()
	}
}
