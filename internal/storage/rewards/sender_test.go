package rewards

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	mcnet "github.com/Tnze/go-mc/net"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	secret      = "hunter2"
	rconAddress = "127.0.0.1:25575"
	hangUp      = "hang up"
	staySilent  = "stay silent"
	justLeft    = "just left"
)

func targets() []Target {
	return []Target{
		{Kind: RCON, Name: "main", Address: rconAddress, Secret: secret},
		{Kind: Webhook, Name: "site", Address: "http://127.0.0.1:8080/hook", Secret: secret},
		{Kind: Discord, Name: "news", Address: "http://127.0.0.1:8080/api/webhooks/1/" + secret},
	}
}

type request struct {
	at     time.Duration
	text   string
	header http.Header
}

// mock is an RCON server and a web server on in-memory connections. It gives its replies in turn, and then succeeds.
type mock struct {
	t     *testing.T
	store *store.Store
	start time.Time

	mu          sync.Mutex
	down        bool
	players     []store.Player // on the RCON server
	connections int
	replies     []string
	requests    []request
	log         bytes.Buffer
}

func withMock(t *testing.T, test func(*testing.T, *mock)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, &mock{t: t, store: storetest.Open(t, store.Options{Memory: true}), start: time.Now()})
	})
}

func (m *mock) Write(line []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.log.Write(line)
}

func (m *mock) sender(to []Target) *Sender {
	s := NewSender(m.store, Options{Dial: m.dial, Log: slog.New(slog.NewTextHandler(m, nil))})
	s.SetTargets(inEnglish(to))
	m.t.Cleanup(s.Close)
	return s
}

func (m *mock) dial(_ context.Context, _, address string) (net.Conn, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.down {
		return nil, errors.New("connection refused")
	}
	m.connections++
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		if address == rconAddress {
			m.serveRCON(&mcnet.RCONConn{Conn: far})
		} else {
			m.serveHTTP(far)
		}
	}()
	return near, nil
}

func (m *mock) receive(text string, header http.Header, success string) (reply string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, request{time.Since(m.start), text, header})
	if len(m.replies) == 0 {
		return success
	}
	reply, m.replies = m.replies[0], m.replies[1:]
	return reply
}

func (m *mock) serveRCON(conn *mcnet.RCONConn) {
	if conn.AcceptLogin(secret) != nil {
		return
	}
	for text, err := conn.AcceptCmd(); err == nil; text, err = conn.AcceptCmd() {
		if !m.list(conn, text) && !m.obey(conn, text) {
			return
		}
	}
}

// obey reports whether the connection stays open.
func (m *mock) obey(conn *mcnet.RCONConn, text string) bool {
	if !slices.ContainsFunc(m.undelivered(), func(q store.Queued) bool { return q.State == store.Sending }) {
		m.t.Errorf("%q arrived before it was marked as in flight", text)
	}
	switch reply := m.receive(text, nil, "Gave"); reply {
	case hangUp:
	case staySilent:
		_, _ = io.Copy(io.Discard, conn)
	case justLeft:
		m.seat()
		return conn.RespCmd("No player was found") == nil
	default:
		return conn.RespCmd(reply) == nil
	}
	return false
}

func (m *mock) serveHTTP(conn net.Conn) {
	r, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	payload, _ := io.ReadAll(r.Body)
	if reply := m.receive(string(payload), r.Header, "204 OK\r\n\r\n"); reply != hangUp {
		fmt.Fprint(conn, "HTTP/1.1 "+reply)
	}
}

func (m *mock) finishContest(actions []Action, players ...store.Player) {
	c := storetest.Contest(players...)
	c.Deliveries = ForContest([]Rule{{Actions: actions}}, c)
	storetest.Apply(m.t, m.store, time.Now(), store.Change{Contest: &c})
}

func (m *mock) undelivered() []store.Queued {
	all, err := m.store.Undelivered(m.t.Context(), store.Page{})
	if err != nil {
		m.t.Error(err)
	}
	return all
}

// after lets time pass, checks what is left in the outbox, and returns the requests that came meanwhile.
func (m *mock) after(d time.Duration, count int, left ...store.DeliveryState) []request {
	m.t.Helper()
	time.Sleep(d)
	synctest.Wait()
	open := m.undelivered()
	m.mu.Lock()
	defer m.mu.Unlock()
	requests := m.requests
	m.requests = nil
	inState := func(q store.Queued, s store.DeliveryState) bool { return q.State == s }
	if len(requests) != count || !slices.EqualFunc(open, left, inState) {
		m.t.Fatalf("got requests %v and outbox %+v; want %d and %v", requests, open, count, left)
	}
	if seen := fmt.Sprint(open, m.log.String(), targets()); strings.Contains(seen, secret) {
		m.t.Errorf("the secret shows in %s", seen)
	}
	return requests
}

func TestTwoSendersSendEachCommandOnceInOrder(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		m.replies = []string{strings.Repeat("x", 4096)}
		var want []string
		for i := range 10 {
			m.finishContest(command(fmt.Sprint("pay {player} {points} ", i)), ada())
			want = append(want, fmt.Sprint("pay Ada 50 ", i))
		}
		m.sender(targets())
		m.sender(targets())
		for i, r := range m.after(0, 10) {
			if r.text != want[i] {
				t.Errorf("got %q, want %q", r.text, want[i])
			}
		}
	})
}

func TestPointsAreThoseCredited(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		s := m.sender(targets())
		synctest.Wait()
		run := storetest.Win(ada())
		run.Claim.Multiplier = 1.5
		run.Claim.Deliveries = ForWin([]Rule{{Arcade: true, Actions: command("eco give {player} {points}")}}, run)
		storetest.Apply(t, m.store, time.Now(), store.Change{Run: &run})
		s.Wake()
		if got := m.after(0, 1)[0].text; got != "eco give Ada 30" {
			t.Errorf("got %q", got)
		}
	})
}

func TestCommandIsNeverRepeatedWithoutAnAdmin(t *testing.T) {
	for reply, state := range map[string]store.DeliveryState{
		hangUp: store.Held, staySilent: store.Held, "No player was found": store.Failed,
		"§cError: §4Player not found.": store.Failed, "Error executing: give Ada cake (boom)": store.Held,
	} {
		withMock(t, func(t *testing.T, m *mock) {
			m.replies = []string{reply}
			m.finishContest(command("give {player} cake"), ada(), storetest.Player("Bo"))
			m.sender(targets()[:1])
			m.after(3*store.Lease, 2, state)
			if err := m.store.Resend(t.Context(), m.undelivered()[0].ID); err != nil {
				t.Fatal(err)
			}
			if got := m.after(pollEvery, 1)[0].text; got != "give Ada cake" {
				t.Errorf("resent %q", got)
			}
		})
	}
}

func TestUnsafeNameFailsUnsent(t *testing.T) {
	withMock(t, func(_ *testing.T, m *mock) {
		m.finishContest(command("give {player} cake"), storetest.Player("@a"))
		m.sender(targets())
		m.after(0, 0, store.Failed)
	})
}

func TestReloadFixesAWrongPassword(t *testing.T) {
	withMock(t, func(_ *testing.T, m *mock) {
		m.finishContest(command("say hi"), ada())
		s := m.sender([]Target{{Kind: RCON, Name: "main", Address: rconAddress, Secret: "wrong"}})
		m.after(time.Minute, 0, store.Waiting)
		s.SetTargets(nil)
		m.after(time.Hour, 0, store.Waiting)
		s.SetTargets(targets())
		m.after(0, 1)
	})
}

func TestUnreachableTargetFailsInTheEnd(t *testing.T) {
	withMock(t, func(_ *testing.T, m *mock) {
		m.down = true
		m.finishContest([]Action{{Kind: Discord, Target: "news"}}, ada())
		m.sender(targets()[2:])
		m.after(90*time.Minute, 0, store.Waiting)
		m.after(2*time.Minute, 0, store.Failed)
	})
}

func TestWebhookIsSignedAndRetriedUnderOneID(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		m.replies = []string{"500 Oops\r\n\r\n", hangUp}
		m.finishContest([]Action{{Kind: Webhook, Target: "site"}}, ada())
		id := m.undelivered()[0].ID
		m.sender(targets())
		for i, r := range m.after(time.Minute, 3) {
			var got struct {
				ID, Type, Player string
				Points, Place    int
			}
			timestamp := fmt.Sprint(m.start.Add(r.at).Unix())
			err := json.Unmarshal([]byte(r.text), &got)
			if err != nil || fmt.Sprint(got) != "{"+id+" contest Ada 50 1}" {
				t.Errorf("got %s, %v", r.text, err)
			}
			if r.header.Get("webhook-id") != id || r.header.Get("webhook-timestamp") != timestamp ||
				r.header.Get("webhook-signature") != sign(secret, id, timestamp, []byte(r.text)) {
				t.Errorf("got headers %v", r.header)
			}
			if want := []time.Duration{0, 6 * time.Second, 16 * time.Second}[i]; r.at != want {
				t.Errorf("attempt %d at %v, want %v", i, r.at, want)
			}
		}
	})
}

func TestRefusalsAndRedirectsFailAtOnce(t *testing.T) {
	withMock(t, func(_ *testing.T, m *mock) {
		m.replies = []string{"404 Gone\r\n\r\n", "307 Moved\r\nLocation: /elsewhere\r\n\r\n"}
		m.finishContest([]Action{{Kind: Webhook, Target: "site"}}, ada(), storetest.Player("Bo"))
		m.sender(targets())
		m.after(time.Minute, 2, store.Failed, store.Failed)
	})
}

func TestDiscordWaitsWhenToldAndMentionsNobody(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		m.replies = []string{
			"429 Slow\r\nRetry-After: 1\r\n\r\n" + `{"retry_after": 29.5}`,
			"429 Slow\r\nRetry-After: 20\r\n\r\n",
			"204 OK\r\nX-RateLimit-Remaining: 0\r\nX-RateLimit-Reset-After: 7\r\n\r\n",
		}
		news := []Action{{Kind: Discord, Target: "news"}}
		m.finishContest(news, storetest.Player("@everyone"), storetest.Player("_Bo_"))
		run := storetest.Win(ada())
		run.Claim.Deliveries = ForWin([]Rule{{Arcade: true, Actions: news}}, run)
		storetest.Apply(t, m.store, time.Now(), store.Change{Run: &run})
		m.sender(targets())
		requests := m.after(time.Minute, 4)
		for i, seconds := range []time.Duration{0, 30, 50, 57} {
			if requests[i].at != seconds*time.Second {
				t.Errorf("request %d at %v, want %d s", i, requests[i].at, seconds)
			}
		}
		want := `{"content":"Results of the **Cool** contest (Normal rank) in Grand \\*Hall\\*` +
			`\n1\\. **\\@everyone**: 450\n2\\. **\\_Bo\\_**: 440` +
			`\n3\\. Pebble (bot): 100","allowed_mentions":{"parse":[]},"flags":4}`
		if requests[2].text != want {
			t.Errorf("got  %s\nwant %s", requests[2].text, want)
		}
		if !strings.Contains(requests[3].text, "**Ada** won Merge and earned 20 points.") {
			t.Errorf("got %s", requests[3].text)
		}
	})
}
