package gateway_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

type logBuffer struct {
	mu    sync.Mutex
	lines []byte
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, p...)
	return len(p), nil
}

func (l *logBuffer) take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	lines := string(l.lines)
	l.lines = nil
	return lines
}

// server is a gateway whose Join gives each player an empty world to stand in.
type server struct {
	*gateway.Gateway
	t        testing.TB
	listener *testclient.Listener
	joined   chan *gateway.Conn
	admitted atomic.Int32
	log      logBuffer
}

func serve(t testing.TB, adjust func(*gateway.Options)) *server {
	t.Helper()
	s := &server{t: t, listener: testclient.NewListener(), joined: make(chan *gateway.Conn, 1000)}
	world := emptyWorld()
	options := gateway.Options{
		Auth:     auth.Offline,
		Versions: protocol.NewVersions(),
		Logger:   slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Status: func() gateway.Status {
			return gateway.Status{MOTD: text.Styled("&6Hall 🎵\nline two"), Online: 3, Max: 9}
		},
		Admit: func(gateway.Profile) text.Text { s.admitted.Add(1); return nil },
		Join:  func(c *gateway.Conn) { c.SendShared(world); c.Flush(); s.joined <- c },
		Say:   sayKeys(t),
	}
	if adjust != nil {
		adjust(&options)
	}
	var err error
	if s.Gateway, err = gateway.New(options); err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(s.listener) }()
	t.Cleanup(func() {
		s.Close()
		if err := <-served; err != nil {
			t.Errorf("Serve after Close: %v", err)
		}
	})
	return s
}

func emptyWorld() *protocol.Shared {
	packets := []protocol.Packet{
		protocol.Join{Entity: 1, ViewDistance: 2}, protocol.PlayerPosition{},
		protocol.AwaitChunks{}, protocol.ChunkCenter{},
	}
	for i := range int32(25) {
		packets = append(packets, protocol.Chunk{X: i/5 - 2, Z: i%5 - 2})
	}
	return protocol.NewShared(packets...)
}

// sayKeys shows a message as "key [args] locale", after checking that every language can word it.
func sayKeys(t testing.TB) func(locale, key string, args ...string) text.Text {
	languages := map[string]map[string]string{"en": {}, "es": {}}
	for language, words := range languages {
		file, err := os.ReadFile("../../content/messages/locales/" + language + "/gateway.yml")
		if err := errors.Join(err, yaml.Unmarshal(file, words)); err != nil {
			t.Fatal(err)
		}
	}
	return func(locale, key string, args ...string) text.Text {
		for language, words := range languages {
			line := words[key]
			for i := 0; i < len(args); i += 2 {
				line = strings.ReplaceAll(line, "{"+args[i]+"}", args[i+1])
			}
			if line == "" || strings.Contains(line, "{") {
				panic(fmt.Sprintf("%s in %s reads %q", key, language, line))
			}
		}
		return text.Plain(fmt.Sprintf("%s %v %s", key, args, locale))
	}
}

// everyVersion runs test in a bubble for each protocol.
func everyVersion(t *testing.T, test func(t *testing.T, ada testclient.Options)) {
	for _, number := range testclient.Protocols() {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				fail := func(err error) { t.Error(err) }
				test(t, testclient.Options{Protocol: number, Name: "Ada", Quiet: true, OnFault: fail})
			})
		})
	}
}

func (s *server) join(link testclient.Link, who testclient.Options) (*testclient.Client, *gateway.Conn) {
	s.t.Helper()
	return s.joinOver(s.listener.Dial(link), who)
}

func (s *server) joinOver(socket net.Conn, who testclient.Options) (*testclient.Client, *gateway.Conn) {
	s.t.Helper()
	client, err := testclient.Join(socket, who)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = client.Close() })
	if err := client.AwaitWorld(); err != nil {
		s.t.Fatal(err)
	}
	return client, <-s.joined
}

func (s *server) refuses(link testclient.Link, who testclient.Options, words string) {
	s.t.Helper()
	client, err := testclient.Join(s.listener.Dial(link), who)
	if err == nil {
		_ = client.Close()
	}
	if refusal := new(testclient.Refusal); !errors.As(err, &refusal) || !strings.Contains(refusal.Reason, words) {
		s.t.Errorf("joining gives %v, want a refusal with %q", err, words)
	}
}

func wantKicked(t *testing.T, client *testclient.Client, words string) {
	t.Helper()
	synctest.Wait()
	if reason, ended := client.Disconnected(); !ended || !strings.Contains(reason, words) {
		t.Errorf("ended is %v with %q, want a kick with %q", ended, reason, words)
	}
}

func wantConnected(t *testing.T, client *testclient.Client, c *gateway.Conn) {
	t.Helper()
	synctest.Wait()
	if reason, ended := client.Disconnected(); ended || c.Closed() || client.Err() != nil {
		t.Errorf("ended is %v with %q, Closed is %v, the client's error is %v", ended, reason, c.Closed(), client.Err())
	}
}

// tick plays a hall for a while, and gives the events of one kind that it drained.
func tick(c *gateway.Conn, span time.Duration, kind protocol.Kind) (events []protocol.Event) {
	for range span / testclient.Tick {
		time.Sleep(testclient.Tick)
		synctest.Wait()
		for _, event := range c.Drain(nil) {
			if event.Kind == kind {
				events = append(events, event)
			}
		}
		c.Flush()
	}
	synctest.Wait()
	return events
}

func loopback(t testing.TB) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// handlerTransport answers in memory, so that it works inside a bubble.
type handlerTransport http.HandlerFunc

func (h handlerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	h(recorder, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

func sessionMock(h handlerTransport) auth.SessionServer {
	return auth.SessionServer{URL: "http://127.0.0.1/hasJoined", Transport: h}
}
