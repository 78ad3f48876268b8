package gateway_test

import (
	"bytes"
	"io"
	"net"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// These tests use real sockets, which Linux reads in sweeps. They wait for events, and time nothing.

func (s *server) dialTCP() net.Conn {
	s.t.Helper()
	listener := loopback(s.t)
	go func() { _ = s.Serve(listener) }()
	socket, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = socket.Close() })
	return socket
}

// drainUntil gives the events of one kind, once there are so many or the connection has ended.
func drainUntil(c *gateway.Conn, kind protocol.Kind, count int) (events []protocol.Event) {
	for ended := false; len(events) < count && !ended; runtime.Gosched() {
		ended = c.Closed()
		otherKind := func(e protocol.Event) bool { return e.Kind != kind }
		events = append(events, slices.DeleteFunc(c.Drain(nil), otherKind)...)
	}
	return events
}

func TestABurstOverTCPComesWholeAndInOrder(t *testing.T) {
	s := serve(t, nil)
	client, c := s.joinOver(s.dialTCP(), testclient.Options{Quiet: true})
	const backlog = 30 * 60
	start := time.Now()
	for i := range backlog {
		client.Send("set_carried_item", []byte{0, byte(i % 9)})
		if i%600 == 0 {
			client.Send("custom_payload", append([]byte("\x03a:b"), make([]byte, 20<<10)...))
		}
	}
	events := drainUntil(c, protocol.KindHeldSlot, backlog)
	if len(events) != backlog || c.Closed() {
		t.Fatalf("%d of %d events arrived; Closed is %v", len(events), backlog, c.Closed())
	}
	for i, event := range events {
		if int(event.Slot) != i%9 || event.At.Before(start) || event.At.After(time.Now()) {
			t.Fatalf("event %d has slot %d, %v after the last", i, event.Slot, event.At.Sub(start))
		}
		start = event.At
	}
}

// Sweeps find only what is still in a socket, and this frame leaves it along with the login.
func TestAFrameSentWithTheLoginIsReadWithNobodyDraining(t *testing.T) {
	v, _ := protocol.NewVersions().Get(777)
	socket := serve(t, nil).dialTCP()
	truncated := serverbound(v, protocol.Play, "set_carried_item")
	_, _ = socket.Write(slices.Concat(hello(777, "Ada"), intoPlay(v), truncated))
	if answer, _ := io.ReadAll(socket); !bytes.Contains(answer, []byte("gateway.bad-packet")) {
		t.Error("a packet that was cut short was not refused")
	}
}

func TestAnEventBehindManyIgnoredPacketsArrives(t *testing.T) {
	s := serve(t, nil)
	v, _ := protocol.NewVersions().Get(777)
	ignored := bytes.Repeat(serverbound(v, protocol.Play, "client_tick_end"), 280)
	heldSlot := serverbound(v, protocol.Play, "set_carried_item", 0, 4)
	_, _ = s.dialTCP().Write(slices.Concat(hello(777, "Ada"), intoPlay(v), ignored, heldSlot))
	if events := drainUntil(<-s.joined, protocol.KindHeldSlot, 1); len(events) != 1 || events[0].Slot != 4 {
		t.Errorf("drained %+v", events)
	}
}

func TestHalfOfALargeFrameCostsNothingUntilTheRestComes(t *testing.T) {
	s := serve(t, nil)
	v, _ := protocol.NewVersions().Get(777)
	large := serverbound(v, protocol.Play, "custom_payload", append([]byte("\x03a:b"), make([]byte, 200)...)...)
	heldSlot := serverbound(v, protocol.Play, "set_carried_item", 0, 4)
	socket := s.dialTCP()
	_, _ = socket.Write(slices.Concat(hello(777, "Ada"), intoPlay(v), heldSlot, large[:100]))
	c := <-s.joined
	drainUntil(c, protocol.KindHeldSlot, 1)
	// A sweep that was under way may wake it again, but not for ever.
	const looks, mostNaps = 20_000, 5
	for asleep, naps := 0, 0; c.IsSwept() && asleep < looks; runtime.Gosched() {
		if !c.IsAsleep() {
			asleep = 0
		} else if asleep++; asleep == 1 {
			if naps++; naps > mostNaps {
				t.Fatal("the connection keeps waking")
			}
		}
	}
	_, _ = socket.Write(slices.Concat(large[100:], heldSlot))
	if events := drainUntil(c, protocol.KindHeldSlot, 1); len(events) != 1 {
		t.Errorf("drained %+v", events)
	}
}

func TestABadPacketOverTCPIsAnsweredWithNobodyDraining(t *testing.T) {
	s := serve(t, func(o *gateway.Options) { o.Limits.Packets = 10 })
	for want, send := range map[string]func(*testclient.Client){
		"gateway.bad-packet": func(c *testclient.Client) { c.SendID(126, nil) },
		"gateway.flood": func(c *testclient.Client) {
			for range 2000 {
				c.Send("custom_payload", make([]byte, 4))
			}
		},
	} {
		client, _ := s.joinOver(s.dialTCP(), testclient.Options{Quiet: true})
		send(client)
		<-client.Done()
		if reason, _ := client.Disconnected(); !strings.Contains(reason, want) {
			t.Errorf("the kick reads %q, want %q", reason, want)
		}
	}
}

func TestLeavingOverTCPKeepsTheLastEvents(t *testing.T) {
	s := serve(t, nil)
	client, c := s.joinOver(s.dialTCP(), testclient.Options{Quiet: true})
	client.Say("bye")
	_ = client.Close()
	if got := drainUntil(c, protocol.KindChat, 2); len(got) != 1 || got[0].Text != "bye" {
		t.Errorf("drained %+v", got)
	}
}

func TestAFrozenClientOverTCPIsDropped(t *testing.T) {
	s := serve(t, func(o *gateway.Options) { o.Limits.Outgoing = 1 << 20 })
	v, _ := protocol.NewVersions().Get(777)
	_, _ = s.dialTCP().Write(append(hello(777, "Ada"), intoPlay(v)...))
	c := <-s.joined
	frames := bytes.Repeat(v.Append(nil, chat(strings.Repeat("x", 900))), 100)
	for sent := 0; !c.Closed() && sent < 256<<20; sent += len(frames) {
		c.SendFrames(frames)
		c.Flush()
	}
	if log := s.log.take(); !strings.Contains(log, "stopped reading") {
		t.Errorf("the log has %q", log)
	}
}
