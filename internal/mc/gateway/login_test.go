package gateway_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

const sessionAnswer = `{"id":"069a79f444e94726a5befca90e38aaf5","name":"ADA",` +
	`"properties":[{"name":"textures","value":"` + skin + `","signature":"signed"}]}`

func behindVelocity(o *gateway.Options) { o.Auth, o.Secret = auth.Velocity, []byte(proxySecret) }

func wantAuthenticated(t *testing.T, client *testclient.Client, c *gateway.Conn, name, address string) {
	t.Helper()
	got, seen := c.Profile(), client.Profile()
	want := protocol.Property{Name: "textures", Value: skin, Signature: "signed"}
	if got.UUID.String() != vouchedID || got.Name != name || got.Address.String() != address ||
		!slices.Equal(got.Properties, []protocol.Property{want}) {
		t.Errorf("the server has %+v", got)
	}
	if seen.UUID != got.UUID || seen.Name != name ||
		!slices.Equal(seen.Properties, []testclient.Property{testclient.Property(want)}) {
		t.Errorf("the client has %+v", seen)
	}
}

func TestOfflineLogin(t *testing.T) {
	everyVersion(t, func(t *testing.T, who testclient.Options) {
		s := serve(t, nil)
		who.Name, who.UUID, who.Locale = "Notch", uuid.MustParse(vouchedID), "es_MX"
		client, c := s.join(testclient.Link{From: "192.0.2.7:1"}, who)
		wantConnected(t, client, c)
		p := c.Profile()
		if p.UUID.String() != "b50ad385-829d-3141-a216-7e7d7539ba7f" || client.Profile().UUID != p.UUID ||
			p.Address.String() != "192.0.2.7" {
			t.Errorf("profile is %+v", p)
		}
		if c.Locale() != "es_mx" || c.SkinParts() != 0x7F || int(c.Version().Number) != who.Protocol {
			t.Errorf("locale %q, skin parts %#x, version %d", c.Locale(), c.SkinParts(), c.Version().Number)
		}
		who.Locale = "../\x1b"
		if _, c = s.join(testclient.Link{}, who); c.Locale() != "" {
			t.Errorf("kept the locale %q", c.Locale())
		}
		who.Name = "§cAda\x1b"
		s.refuses(testclient.Link{}, who, "gateway.bad-name")
		if log := s.log.take(); !strings.Contains(log, "bad-name") || strings.Contains(log, "Ada") {
			t.Errorf("the log has %q", log)
		}
	})
}

func TestClientWithoutTheKnownPack(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, nil)
		ada.FullRegistries = true
		if ada.Protocol >= 776 {
			s.refuses(testclient.Link{}, ada, "gateway.known-packs")
			return
		}
		client, c := s.join(testclient.Link{}, ada)
		wantConnected(t, client, c)
	})
}

func TestAdmitRefuses(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, func(o *gateway.Options) {
			o.Admit = func(p gateway.Profile) text.Text { return text.Styled("&c" + p.Name + " is banned") }
		})
		s.refuses(testclient.Link{}, ada, "Ada is banned")
	})
}

// This one uses real sockets for both the game and the session server.
func TestOnlineLoginOverTCP(t *testing.T) {
	var hash atomic.Value
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if q := r.URL.Query(); q.Get("username") != "Ada" || q.Get("serverId") != hash.Load() {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		fmt.Fprint(w, sessionAnswer)
	}))
	defer mock.Close()
	s := serve(t, func(o *gateway.Options) { o.Auth, o.Session.URL = auth.Online, mock.URL })
	listener := loopback(t)
	go func() { _ = s.Serve(listener) }()
	for _, number := range testclient.Protocols() {
		socket, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		client, c := s.joinOver(socket, testclient.Options{
			Protocol: number, Name: "Ada",
			Authenticate: func(h string) error { hash.Store(h); return nil },
		})
		wantAuthenticated(t, client, c, "ADA", "127.0.0.1")
		client.Say("hi")
		if got := drainUntil(c, protocol.KindChat, 1); len(got) != 1 || got[0].Text != "hi" {
			t.Errorf("%d: drained %+v", number, got)
		}
		c.Kick(text.Plain("bye"))
		<-client.Done()
		if reason, _ := client.Disconnected(); reason != "bye" {
			t.Errorf("%d: the kick reads %q", number, reason)
		}
	}
}

func TestSessionServerSaysNo(t *testing.T) {
	answer := func(status int, body string) handlerTransport {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		ada.Authenticate = func(string) error { return nil }
		var mock handlerTransport
		s := serve(t, func(o *gateway.Options) {
			o.Auth, o.Session = auth.Online, sessionMock(func(w http.ResponseWriter, r *http.Request) { mock(w, r) })
		})
		mock = answer(204, "")
		s.refuses(testclient.Link{}, ada, "gateway.unverified")
		for _, mock = range []handlerTransport{
			answer(500, sessionAnswer), answer(503, ""), answer(429, ""), answer(302, ""),
			answer(200, ""), answer(200, "<html>"), answer(200, `{"name":"Ada"}`),
			answer(200, strings.Replace(sessionAnswer, "ADA", "Eve", 1)),
			answer(200, strings.Replace(sessionAnswer, "signed", strings.Repeat("s", 1025), 1)),
		} {
			s.refuses(testclient.Link{}, ada, "gateway.session-down")
		}
		start := time.Now()
		mock = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
		s.refuses(testclient.Link{}, ada, "gateway.session-down")
		if waited := time.Since(start); waited != 10*time.Second {
			t.Errorf("waited %v for a silent session server", waited)
		}
		ada.Name = "a&serverId=1"
		s.refuses(testclient.Link{}, ada, "gateway.unverified")
		if log := s.log.take(); s.admitted.Load() != 0 || strings.Count(log, "WARN") != 10 {
			t.Errorf("%d admitted; log:\n%s", s.admitted.Load(), log)
		}
	})
}

func TestBehindVelocity(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, func(o *gateway.Options) { behindVelocity(o); o.Limits.PerAddress = 1 })
		proxy := testclient.Link{From: "192.0.2.1:1"}
		s.refuses(proxy, ada, "gateway.proxy-missing")
		ada.Velocity = &testclient.Forwarding{
			Secret: "guess", Properties: []testclient.Property{{Name: "textures", Value: skin, Signature: "signed"}},
		}
		s.refuses(proxy, ada, "gateway.proxy-secret")

		ada.Name, ada.UUID, ada.Velocity.Secret = ".Ada", uuid.MustParse(vouchedID), proxySecret
		for _, address := range []string{"198.51.100.1", "198.51.100.2", "2001:db8::1"} {
			ada.Velocity.Address = address
			client, c := s.join(proxy, ada)
			wantAuthenticated(t, client, c, ".Ada", address)
		}
		s.refuses(proxy, ada, "gateway.address-limit")
		ada.Name = "Ada; op Eve"
		s.refuses(proxy, ada, "gateway.bad-name")
		if log := s.log.take(); strings.Count(log, "WARN") != 2 || strings.Contains(log, proxySecret) {
			t.Errorf("the log has %s", log)
		}
	})
}

func TestMalformedLogins(t *testing.T) {
	v, _ := protocol.NewVersions().Get(775)
	ada := hello(775, "Ada")
	online := func(o *gateway.Options) {
		o.Auth = auth.Online
		o.Session = sessionMock(func(http.ResponseWriter, *http.Request) { t.Error("asked the session server") })
	}
	acknowledged := slices.Concat(ada, serverbound(v, protocol.Login, "login_acknowledged"))
	for name, c := range map[string]struct {
		mode   func(*gateway.Options)
		stream []byte
		want   string
	}{
		"skips the hello":  {nil, slices.Concat(handshake(775, "", 2), plain(3)), "bad-packet"},
		"says hello twice": {nil, slices.Concat(ada, plain(0, 0, 0)), "bad-packet"},
		"name of length -1": {
			nil, slices.Concat(handshake(775, "", 2), plain(0, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F)), "bad-packet",
		},
		"frame over 8 KiB":  {nil, slices.Concat(handshake(775, "", 2), []byte{0x81, 0x40}), "bad-packet"},
		"frame over 64 KiB": {nil, slices.Concat(acknowledged, []byte{0x81, 0x80, 0x04}), "bad-packet"},
		"finishes early": {
			nil, slices.Concat(acknowledged, serverbound(v, protocol.Configuration, "finish_configuration")),
			"bad-packet",
		},
		"plays early": {
			nil, slices.Concat(acknowledged, serverbound(v, protocol.Play, "swing", 0)), "bad-packet",
		},
		"skips encryption": {online, slices.Concat(ada, plain(3)), "bad-packet"},
		"wrong token":      {online, slices.Concat(ada, plain(1, 1, 0, 1, 0)), "bad-packet"},
		"skips the proxy":  {behindVelocity, slices.Concat(ada, plain(3)), "bad-packet"},
		"no signature":     {behindVelocity, slices.Concat(ada, proxyAnswer(nil)), "proxy-secret"},
		"signed and overlong": {
			behindVelocity, slices.Concat(ada, proxyAnswer(signed(proxySecret, append(forwarding("::1", "Ada"), 0)))),
			"bad-packet",
		},
		"legacy forwarding": {
			behindVelocity, handshake(775, "host\x00::1\x00"+strings.Repeat("0", 32)+"\x00[]", 2), "proxy-legacy",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, c.mode)
			got := s.exchange(testclient.Link{}, c.stream)
			if !strings.Contains(got, "gateway."+c.want) || len(s.joined) > 0 {
				t.Errorf("%s: answered with %q", name, got)
			}
		})
	}
}

func TestNewRefusesToGuessAtAuth(t *testing.T) {
	faults := map[auth.Mode]string{
		"": "use offline, online or velocity", auth.Auto: "use offline", auth.Velocity: "forwarding.secret",
	}
	for mode, want := range faults {
		if _, err := gateway.New(gateway.Options{Auth: mode}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", mode, err)
		}
	}
}
