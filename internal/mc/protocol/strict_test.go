package protocol_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// joined connects the strict client through a gateway and gives it a floor to stand on.
func joined(t *testing.T, options testclient.Options) (*testclient.Client, *gateway.Conn) {
	conns := make(chan *gateway.Conn, 1)
	g, err := gateway.New(gateway.Options{
		Auth: auth.Offline, Versions: protocol.NewVersions(), Logger: slog.New(slog.DiscardHandler),
		Status: func() gateway.Status { return gateway.Status{} },
		Say:    func(_, key string, _ ...string) text.Text { return text.Plain(key) },
		Admit:  func(gateway.Profile) text.Text { return nil },
		Join:   func(c *gateway.Conn) { conns <- c },
	})
	if err != nil {
		t.Fatal(err)
	}
	listener := testclient.NewListener()
	go func() { _ = g.Serve(listener) }()
	t.Cleanup(func() { g.Close() })
	options.Name, options.OnFault = "Ada", func(err error) { t.Error(err) }
	client, err := testclient.Join(listener.Dial(testclient.Link{}), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	conn := <-conns
	conn.Send(protocol.Join{Entity: 7, ViewDistance: 6})
	conn.Send(protocol.PlayerPosition{Teleport: 1, At: protocol.Vec3{X: 0.5, Y: 64, Z: 0.5}})
	conn.Send(protocol.AwaitChunks{})
	conn.Send(protocol.ChunkCenter{})
	floor := func(x, _, z int) uint16 { return uint16((x ^ z) & 1) }
	for i := range int32(25) {
		conn.Send(protocol.Chunk{
			X: i%5 - 2, Z: i/5 - 2, Palette: []string{"stone", "chest"}, Index: floor, Low: 63, High: 63,
		})
	}
	conn.Flush()
	if err := client.AwaitWorld(); err != nil {
		t.Fatal(err)
	}
	return client, conn
}

func TestStrictClientAcceptsEveryPacket(t *testing.T) {
	for _, v := range protocol.NewVersions().All() {
		_, hasData := v.Registries(false)
		for _, full := range slices.Compact([]bool{false, hasData}) {
			t.Run(fmt.Sprintf("%d/full=%t", v.Number, full), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					client, conn := joined(t, testclient.Options{Protocol: int(v.Number), FullRegistries: full})
					for _, p := range protocol.EveryPacket() {
						switch p.(type) {
						case protocol.Brand, protocol.OfferPacks, protocol.ConfigKeepAlive, protocol.ConfigDisconnect,
							protocol.Join, protocol.Disconnect:
						default:
							conn.Send(p)
						}
					}
					conn.Flush()
					if err := client.Await(time.Second, func() bool { return client.HeldSlot() == 4 }); err != nil {
						t.Fatal(err)
					}
					if err := client.Err(); err != nil {
						t.Error(err)
					}
				})
			})
		}
	}
}

func TestStrictClientInputsReadAlikeOnEveryVersion(t *testing.T) {
	for _, v := range protocol.NewVersions().All() {
		synctest.Test(t, func(t *testing.T) {
			client, conn := joined(t, testclient.Options{Protocol: int(v.Number)})
			conn.Send(protocol.AddEntity{Entity: 8, Type: "interaction", At: protocol.Vec3{Y: 64, Z: -8}})
			conn.Send(protocol.SetPassengers{Vehicle: 8, Passengers: []int32{7}})
			items := append(make([]*protocol.Item, protocol.FirstHotbarSlot+2), &protocol.Item{Name: "stick"})
			conn.Send(protocol.MenuContent{Items: items})
			type e = protocol.Event
			for _, step := range []struct {
				do    func()
				holds func(e) bool
			}{
				{func() { client.Look(90, -45) },
					func(e e) bool { return e.HasRotation && e.Yaw == 90 && e.Pitch == -45 }},
				{func() { client.KeyDown(testclient.A) },
					func(e e) bool { return e.Kind == protocol.KindKeys && e.Keys == protocol.KeyA }},
				{func() { client.KeyDown(testclient.Space) },
					func(e e) bool { return e.Keys == protocol.KeyA|protocol.KeyJump }},
				{func() { client.SelectSlot(2) },
					func(e e) bool { return e.Kind == protocol.KindHeldSlot && e.Slot == 2 }},
				{client.LeftClick, func(e e) bool { return e.Kind == protocol.KindSwing }},
				{client.RightClick,
					func(e e) bool { return e.Kind == protocol.KindUseItem && !e.OffHand && e.Yaw == 90 }},
				{func() { _ = client.ClickEntity(8, testclient.Right) },
					func(e e) bool { return e.Kind == protocol.KindInteract && e.Entity == 8 }},
				{func() { _ = client.ClickEntity(8, testclient.Left) },
					func(e e) bool { return e.Kind == protocol.KindAttack && e.Entity == 8 }},
				{client.Swap, func(e e) bool { return e.Action == protocol.ActionSwap }},
				{client.Drop, func(e e) bool { return e.Action == protocol.ActionDrop }},
				{func() { client.Say("hi 😀") },
					func(e e) bool { return e.Kind == protocol.KindChat && e.Text == "hi 😀" }},
			} {
				conn.Flush()
				synctest.Wait()
				step.do()
				time.Sleep(150 * time.Millisecond)
				if events := conn.Drain(nil); !slices.ContainsFunc(events, step.holds) {
					t.Errorf("on %d, an input is missing from %+v", v.Number, events)
				}
			}
		})
	}
}
