package gateway_test

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// scriptedSocket is a socket that plays fixed bytes and ignores the answers.
type scriptedSocket struct {
	net.Conn
	stream io.Reader
	closed chan struct{}
}

func (r scriptedSocket) Read(p []byte) (int, error) { return r.stream.Read(p) }
func (scriptedSocket) Write(p []byte) (int, error)  { return len(p), nil }
func (scriptedSocket) RemoteAddr() net.Addr         { return nil }
func (scriptedSocket) SetDeadline(time.Time) error  { return nil }
func (scriptedSocket) CloseWrite() error            { return nil }
func (r scriptedSocket) Close() error               { close(r.closed); return nil }

// chanListener is a listener for sockets made elsewhere.
type chanListener chan net.Conn

func (chanListener) Addr() net.Addr { return nil }
func (f chanListener) Close() error { close(f); return nil }
func (f chanListener) Accept() (net.Conn, error) {
	if socket, ok := <-f; ok {
		return socket, nil
	}
	return nil, net.ErrClosed
}

// The ways in which FuzzLogin uses its bytes.
const (
	toOffline = iota
	toOnline
	toVelocity
	asSignedProfile
	ways
)

func FuzzLogin(f *testing.F) {
	var servers []*server
	var joined string
	shared := protocol.NewVersions()
	for _, mode := range []auth.Mode{auth.Offline, auth.Online, auth.Velocity} {
		servers = append(servers, serve(f, func(o *gateway.Options) {
			o.Auth, o.Secret, o.Versions = mode, []byte(proxySecret), shared
			o.Session = sessionMock(func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(http.StatusNoContent)
			})
			o.Join = func(c *gateway.Conn) { joined = c.Profile().Name; c.Kick(text.Plain("in")) }
		}))
	}
	feeds := map[*server]chanListener{}
	for _, s := range servers {
		sockets := make(chanListener)
		feeds[s] = sockets
		go func() { _ = s.Serve(sockets) }()
	}
	replay := func(s *server, stream []byte) {
		socket := scriptedSocket{stream: bytes.NewReader(stream), closed: make(chan struct{})}
		feeds[s] <- socket
		<-socket.closed
	}
	versions := shared.All()
	for _, v := range versions {
		v.Registries(true) // What is made once for all clients is not counted below.
		v.Registries(false)
		f.Add(uint8(toOffline), slices.Concat(hello(v.Number, "Ada"), intoPlay(v)))
		f.Add(uint8(toOnline), slices.Concat(hello(v.Number, "Ada"), plain(1, 1, 0, 1, 0)))
		forged := proxyAnswer(signed("guess", forwarding("::1", "Ada")))
		f.Add(uint8(toVelocity), slices.Concat(hello(v.Number, "Ada"), forged, intoPlay(v)))
	}
	f.Add(uint8(toOffline), slices.Concat(handshake(767, "localhost", 1), plain(0), plain(1, make([]byte, 8)...)))
	f.Add(uint8(toOffline), []byte{0xFE, 0x01})
	f.Add(uint8(toOffline), hello(47, "\x1b[2J"))
	f.Add(uint8(toVelocity), handshake(767, "host\x00::1\x00"+strings.Repeat("0", 32), 2))
	f.Add(uint8(toVelocity), slices.Concat(hello(767, "Ada"), plain(2, 1, 0)))
	f.Add(uint8(asSignedProfile), forwarding("192.0.2.1", "Ada"))
	replay(servers[toOnline], hello(767, "Ada")) // makes the key

	f.Fuzz(func(t *testing.T, way uint8, stream []byte) {
		way %= ways
		s := servers[min(way, toVelocity)]
		if way == asSignedProfile {
			stream = slices.Concat(hello(767, "Ada"), proxyAnswer(signed(proxySecret, stream)), intoPlay(versions[0]))
		}
		admitted := s.admitted.Load()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		replay(s, stream)
		runtime.ReadMemStats(&after)

		allowed := 64<<10 + 32*len(stream)
		if s.admitted.Load() > admitted {
			if way == toOnline || way == toVelocity {
				t.Fatal("admitted with nobody to vouch")
			}
			// An inflater may be made, and 64 deflated bytes can stand for a whole frame.
			allowed += 256<<10 + len(stream)/64*(128<<10)
		}
		if spent := int(after.TotalAlloc - before.TotalAlloc); spent > allowed {
			t.Fatalf("allocated %d bytes for %d received", spent, len(stream))
		}
		if len(joined) > 16 || text.Clean(joined) != joined {
			t.Fatalf("%q joined", joined)
		}
		if log := s.log.take(); strings.Contains(log, "panic in") {
			t.Fatal(log)
		}
	})
}
