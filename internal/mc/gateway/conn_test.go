package gateway_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

func chat(line string) protocol.Packet { return protocol.SystemChat{Text: text.Plain(line)} }

func chatLines(client *testclient.Client) (lines []string) {
	synctest.Wait()
	for _, line := range client.Chat() {
		lines = append(lines, line.Text)
	}
	return lines
}

func TestSendingOnlyBuffers(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{}, ada)
		long := strings.Repeat("deflate me ", 200)
		c.Send(chat("one"))
		c.SendShared(protocol.NewShared(chat(long)))
		c.SendFrames(c.Version().Append(nil, chat("three")))
		if got := chatLines(client); len(got) > 0 {
			t.Errorf("%q arrived before Flush", got)
		}
		c.Flush()
		if got := chatLines(client); !slices.Equal(got, []string{"one", long, "three"}) {
			t.Errorf("got %q", got)
		}
	})
}

func TestMoreThanABufferIsWrittenInOrderAndTheRestWaitsForFlush(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{}, ada)
		var want []string
		var frames []byte
		for i := range 200 {
			want = append(want, fmt.Sprint(i, strings.Repeat("x", 3*i)))
			if i < 100 {
				c.Send(chat(want[i]))
			} else {
				frames = c.Version().Append(frames, chat(want[i]))
			}
		}
		c.SendFrames(frames)
		if got := len(chatLines(client)); got < 180 || got == len(want) {
			t.Errorf("%d lines arrived before Flush", got)
		}
		if c.Flush(); !slices.Equal(chatLines(client), want) {
			t.Errorf("got %q", chatLines(client))
		}
	})
}

func TestEventsAreStampedOnArrivalAndCleaned(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		const delay = 13 * time.Millisecond
		client, c := serve(t, nil).join(testclient.Link{Delay: delay}, ada)
		tick(c, time.Second, protocol.KindIgnored)
		sent := time.Now()
		client.Send("custom_payload", []byte("\x03a:b"))
		client.Say("§chi\x1b\u202e 😀")
		time.Sleep(time.Second)
		if got := c.Drain(nil); len(got) != 1 || got[0].Text != "chi 😀" || got[0].At.Sub(sent) != delay {
			t.Errorf("got %+v", got)
		}
	})
}

func TestTickEndsAreLeftOut(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		ada.Quiet = false
		_, c := serve(t, nil).join(testclient.Link{}, ada)
		if got := len(tick(c, time.Second, protocol.KindTickEnd)); got != 0 || c.Closed() {
			t.Errorf("%d tick ends in a second; Closed is %v", got, c.Closed())
		}
	})
}

func TestSequencesAreAcknowledged(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{}, ada)
		c.Send(protocol.MenuContent{Items: append(make([]*protocol.Item, 36), &protocol.Item{Name: "stick"})})
		tick(c, testclient.Tick, protocol.KindIgnored)
		for range 2 {
			client.RightClick()
			client.NextTick()
		}
		uses := tick(c, 2*time.Second, protocol.KindUseItem)
		if acks := client.Count("block_changed_ack"); len(uses) != 2 || acks != 1 {
			t.Errorf("%d uses and %d acknowledgements", len(uses), acks)
		}
		wantConnected(t, client, c)
	})
}

func TestRoundTrip(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		socket := &delayedConn{}
		s := serve(t, nil)
		socket.Conn = s.listener.Dial(testclient.Link{Delay: 40 * time.Millisecond})
		client, c := s.joinOver(socket, ada)
		want := func(when string, median, least time.Duration) {
			t.Helper()
			if m, l := c.RoundTrip(); m != median*time.Millisecond || l != least*time.Millisecond {
				t.Errorf("%s: median %v and least %v", when, m, l)
			}
		}
		tick(c, time.Second, protocol.KindIgnored)
		if pings := client.Count("ping"); pings != 5 {
			t.Errorf("%d pings in the first second", pings)
		}
		want("at first", 80, 80)
		socket.set(100 * time.Millisecond)
		tick(c, 2*time.Second, protocol.KindIgnored)
		want("after a spike", 80, 80)
		tick(c, 8*time.Second, protocol.KindIgnored)
		want("after lasting lag", 180, 80)

		socket.set(0)
		for id := range int32(200) {
			var w wire.Writer
			w.Int32(id)
			client.Send("pong", w.Buf)
			tick(c, testclient.Tick, protocol.KindIgnored)
		}
		want("with guessed ids", 80, 80)
	})
}

// delayedConn holds up what a client writes.
type delayedConn struct {
	net.Conn
	mu  sync.Mutex
	lag time.Duration
}

func (l *delayedConn) set(lag time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lag = lag
}

func (l *delayedConn) Write(p []byte) (int, error) {
	l.mu.Lock()
	lag := l.lag
	l.mu.Unlock()
	time.Sleep(lag)
	return l.Conn.Write(p)
}

func TestKeptAliveWithOrWithoutFlushing(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{}, ada)
		tick(c, time.Minute, protocol.KindIgnored)
		time.Sleep(time.Minute)
		wantConnected(t, client, c)
		if n := client.Count("keep_alive"); n < 20 || n > 24 {
			t.Errorf("%d keep-alives in two minutes", n)
		}
	})
}

func TestKickComesAfterAllThatWasSent(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{Buffer: 64}, ada)
		for i := range 100 {
			c.Send(chat(fmt.Sprint(i)))
		}
		var kicks sync.WaitGroup
		for range 3 {
			kicks.Go(func() { c.Kick(text.Plain("bye")); c.Send(chat("late")); c.Flush() })
		}
		kicks.Wait()
		wantKicked(t, client, "bye")
		if lines := chatLines(client); len(lines) != 100 || !c.Closed() {
			t.Errorf("%d lines came first; Closed is %v", len(lines), c.Closed())
		}
	})
}

func TestLeavingKeepsTheLastEvents(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		client, c := serve(t, nil).join(testclient.Link{}, ada)
		client.Say("bye")
		_ = client.Close()
		if got := tick(c, testclient.Tick, protocol.KindChat); len(got) != 1 || !c.Closed() {
			t.Errorf("drained %+v; Closed is %v", got, c.Closed())
		}
	})
}

func TestCloseTellsEveryoneAndWaitsForNobodyLong(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, nil)
		ada.Locale = "es_es"
		client, _ := s.join(testclient.Link{}, ada)
		frozen := s.listener.Dial(testclient.Link{Buffer: 64})
		_, stuck := s.joinOver(frozen, ada)
		frozen.Freeze()
		stuck.Send(chat(strings.Repeat("x", 500)))
		defer s.listener.Dial(testclient.Link{}).Close()
		synctest.Wait()
		start := time.Now()
		s.Close()
		if took := time.Since(start); took > 2*time.Second {
			t.Errorf("Close took %v", took)
		}
		wantKicked(t, client, "gateway.closing [] es_es")
	})
}

func TestPanicEndsOneConnection(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		s := serve(t, func(o *gateway.Options) {
			say := o.Say
			o.Admit = func(p gateway.Profile) text.Text {
				if p.Name == "Eve" {
					panic("\x1b[2J")
				}
				return nil
			}
			o.Say = func(locale, key string, args ...string) text.Text {
				if locale == "xx" {
					panic("no words")
				}
				return say(locale, key, args...)
			}
		})
		client, c := s.join(testclient.Link{}, ada)
		eve, mute := ada, ada
		eve.Name, mute.Locale = "Eve", "xx"
		s.refuses(testclient.Link{}, eve, "gateway.error")
		muteClient, _ := s.join(testclient.Link{}, mute)
		muteClient.SendID(126, nil)
		wantKicked(t, muteClient, "")
		wantConnected(t, client, c)
		log := s.log.take()
		if strings.Count(log, "panic in a connection") != 2 || !strings.Contains(log, "panic=[2J") {
			t.Errorf("the log has %s", log)
		}
	})
}

func TestCloseFreesThePort(t *testing.T) {
	s, listener := serve(t, nil), loopback(t)
	go func() { _ = s.Serve(listener) }()
	socket, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	s.joinOver(socket, testclient.Options{})
	s.Close()
	again, err := net.Listen("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	_ = again.Close()
}
