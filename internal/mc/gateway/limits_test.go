package gateway_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

func TestBadPlayPacketsEndOnlyTheirSender(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, nil)
		bystander, bystanderConn := s.join(testclient.Link{}, ada)
		for name, send := range map[string]func(*testclient.Client){
			"unknown id":     func(c *testclient.Client) { c.SendID(126, nil) },
			"NaN position":   func(c *testclient.Client) { c.Send("move_player_pos", bytes.Repeat([]byte{0xFF}, 25)) },
			"huge position":  func(c *testclient.Client) { c.Send("move_player_pos", bytes.Repeat([]byte{0x7E}, 25)) },
			"leftover bytes": func(c *testclient.Client) { c.Send("pong", make([]byte, 5)) },
			"long chat":      func(c *testclient.Client) { c.Say(strings.Repeat("a", 257)) },
			"long command":   func(c *testclient.Client) { c.Command(strings.Repeat("a", 1025)) },
			"inflates large": func(c *testclient.Client) { c.Send("custom_payload", make([]byte, 64<<10)) },
		} {
			client, c := s.join(testclient.Link{}, ada)
			tick(c, testclient.Tick, protocol.KindIgnored)
			send(client)
			wantKicked(t, client, "gateway.bad-packet")
			if got := c.Drain(nil); len(got) > 0 {
				t.Errorf("%s reached the hall as %+v", name, got)
			}
		}
		wantConnected(t, bystander, bystanderConn)
	})
}

func TestLagSpikeLosesNothingButAFloodIsKicked(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, nil)
		client, c := s.join(testclient.Link{}, ada)
		const backlog = 30 * 60
		for i := range backlog {
			client.Send("set_carried_item", []byte{0, byte(i % 9)})
		}
		events := tick(c, time.Second, protocol.KindHeldSlot)
		for i, event := range events {
			if int(event.Slot) != i%9 {
				t.Fatalf("event %d has slot %d", i, event.Slot)
			}
		}
		if len(events) != backlog {
			t.Errorf("%d of %d events arrived", len(events), backlog)
		}
		wantConnected(t, client, c)

		for size, count := range map[int]int{4: 4001, 32 << 10: 125} {
			client, _ = s.join(testclient.Link{}, ada)
			for range count {
				client.Send("custom_payload", make([]byte, size))
			}
			wantKicked(t, client, "gateway.flood")
		}
	})
}

func TestAPaddedFrameCountsByItsLengthAsSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, nil)
		v, _ := protocol.NewVersions().Get(777)
		id := serverbound(v, protocol.Play, "custom_payload")[2]
		packet := append([]byte{id, 3, 'a', ':', 'b'}, make([]byte, protocol.CompressionThreshold)...)
		var deflated bytes.Buffer
		z := zlib.NewWriter(&deflated)
		for deflated.Len() < 50<<10 {
			_ = z.Flush() // an empty block
		}
		_, _ = z.Write(packet)
		_ = z.Close()
		var frame wire.Writer
		frame.Count(len(packet))
		frame.Raw(deflated.Bytes())
		frame.Frame(0, nil)
		flood := slices.Concat(hello(777, "Ada"), intoPlay(v), bytes.Repeat(frame.Buf, 80))
		if got := s.exchange(testclient.Link{}, flood); !strings.Contains(got, "gateway.flood") {
			t.Errorf("the log has %q", s.log.take())
		}
	})
}

func TestFastLinesAreDroppedBeforeAnyoneIsKicked(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, nil)
		for _, c := range []struct {
			kind  protocol.Kind
			send  func(*testclient.Client, string)
			burst int
		}{{protocol.KindChat, (*testclient.Client).Say, 15}, {protocol.KindCommand, (*testclient.Client).Command, 30}} {
			client, conn := s.join(testclient.Link{}, ada)
			for i := range 50 {
				c.send(client, "42")
				if got := tick(conn, 200*time.Millisecond, c.kind); len(got) != 1 {
					t.Fatalf("line %d of five a second was dropped", i)
				}
			}
			tick(conn, time.Second, c.kind)
			for range 60 {
				c.send(client, "42")
			}
			got := tick(conn, testclient.Tick, c.kind)
			notices := chatLines(client)
			if len(got) != c.burst || len(notices) != 1 || !strings.Contains(notices[0], "gateway.slow-down") {
				t.Errorf("%d of 60 lines passed, with the notices %q", len(got), notices)
			}
			wantConnected(t, client, conn)
			for range 80 {
				c.send(client, "42")
			}
			wantKicked(t, client, "gateway.spam")
		}
	})
}

func TestFastCompletionsAreOnlyIgnored(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{}, ada)
		for range 500 {
			client.Send("command_suggestion", []byte("\x01\x02/p"))
		}
		if got := tick(c, time.Second, protocol.KindSuggest); len(got) != 120 {
			t.Errorf("%d requests passed", len(got))
		}
		wantConnected(t, client, c)
	})
}

func TestStalledReaderIsDroppedWithoutWaiting(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, nil)
		socket := s.listener.Dial(testclient.Link{Buffer: 1024})
		_, c := s.joinOver(socket, ada)
		socket.Freeze()
		frames := bytes.Repeat(c.Version().Append(nil, chat(strings.Repeat("x", 900))), 100)
		start, sent := time.Now(), 0
		for ; !c.Closed() && sent < 8<<20; sent += len(frames) {
			c.SendFrames(frames)
			c.Flush()
		}
		if over := sent - 4<<20; over < 0 || over > len(frames) || time.Since(start) != 0 ||
			!strings.Contains(s.log.take(), "stopped reading") {
			t.Errorf("dropped after %d bytes and %v", sent, time.Since(start))
		}
	})
}

func TestClientThatTalksButNeverAnswersTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, nil)
		v, _ := protocol.NewVersions().Get(777)
		socket := s.listener.Dial(testclient.Link{})
		defer socket.Close()
		_, _ = socket.Write(append(hello(777, "Ada"), intoPlay(v)...))
		c, start := <-s.joined, time.Now()
		for !c.Closed() && time.Since(start) < time.Minute {
			_, _ = socket.Write(serverbound(v, protocol.Play, "keep_alive", make([]byte, 8)...))
			tick(c, time.Second, protocol.KindIgnored)
		}
		if took := time.Since(start); took != 30*time.Second || !strings.Contains(s.log.take(), "gateway.timed-out") {
			t.Errorf("lasted %v", took)
		}
	})
}

func TestTimeToLogIn(t *testing.T) {
	v, _ := protocol.NewVersions().Get(777)
	keepAlive := v.Append(nil, protocol.ConfigKeepAlive{ID: 55000})
	for name, c := range map[string]struct {
		stream []byte
		limit  time.Duration
		answer string
	}{
		"silence":          {nil, 10 * time.Second, ""},
		"half a handshake": {hello(777, "Ada")[:5], 10 * time.Second, ""},
		"no hello":         {handshake(777, "", 2), time.Minute, "gateway.slow-login"},
		"configuring": {slices.Concat(hello(777, "Ada"), serverbound(v, protocol.Login, "login_acknowledged")),
			time.Minute, string(keepAlive)},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			got := serve(t, nil).exchange(testclient.Link{}, c.stream)
			if time.Since(start) != c.limit || !strings.Contains(got, c.answer) {
				t.Errorf("%s: ended after %v with %q", name, time.Since(start), got)
			}
		})
	}
}

func TestPendingLogins(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, func(o *gateway.Options) { o.Limits.PendingLogins = 2 })
		idle := func() {
			for range 2 {
				socket := s.listener.Dial(testclient.Link{})
				t.Cleanup(func() { _ = socket.Close() })
				synctest.Wait()
			}
		}
		for range 3 {
			s.join(testclient.Link{}, ada)
		}
		idle()
		s.refuses(testclient.Link{}, ada, "gateway.busy")
		synctest.Wait()
		idle()
		if got := s.exchange(testclient.Link{}, hello(int32(ada.Protocol), "Ada")); got != "" {
			t.Errorf("past twice the limit, answered with %q", got)
		}
		time.Sleep(15 * time.Second)
		s.join(testclient.Link{}, ada)
	})
}

func TestConnectionsPerAddress(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, func(o *gateway.Options) { o.Limits.PerAddress = 1 })
		from := func(address string) testclient.Link { return testclient.Link{From: fmt.Sprint(address, ":1")} }
		first, _ := s.join(from("192.0.2.1"), ada)
		for _, address := range []string{"127.0.0.1", "127.0.0.1", "192.0.2.2", "[2001:db8::1]", "[2001:db8:0:1::1]"} {
			s.join(from(address), ada)
		}
		for _, address := range []string{"192.0.2.1", "[::ffff:192.0.2.2]", "[2001:db8::2]"} {
			s.refuses(from(address), ada, "gateway.address-limit [limit 1]")
		}
		_ = first.Close()
		synctest.Wait()
		s.join(from("192.0.2.1"), ada)
	})
}

func TestLoginsAreRateLimited(t *testing.T) {
	for _, headroom := range []float64{1, 0.4} {
		synctest.Test(t, func(t *testing.T) {
			s := serve(t, func(o *gateway.Options) { o.Headroom = func() float64 { return headroom } })
			perSecond := int(100*headroom) * runtime.GOMAXPROCS(0)
			for range 500 {
				socket := s.listener.Dial(testclient.Link{})
				defer socket.Close()
				_, _ = socket.Write(hello(777, "Ada"))
			}
			time.Sleep(time.Second / 4)
			synctest.Wait()
			if got, want := int(s.admitted.Load()), min(perSecond/4+2, 500); got < want-1 || got > want {
				t.Errorf("%d were admitted in a quarter of a second, want %d", got, want)
			}
			time.Sleep(15 * time.Second)
			if got := s.admitted.Load(); got != 500 {
				t.Errorf("%d of 500 were admitted", got)
			}
		})
	}
}
