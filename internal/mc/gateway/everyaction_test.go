package gateway_test

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	p "github.com/contesthall/contesthall/internal/mc/protocol"
)

// wantEvents lets the client tick, and compares the server's events, less their times and tick ends.
func (e connPair) wantEvents(want ...p.Event) {
	e.Helper()
	e.NextTick()
	got := e.server.Drain(nil)
	for i := range got {
		got[i].At = time.Time{}
	}
	if !slices.Equal(got, want) {
		e.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestEveryActionOnFoot(t *testing.T) {
	withConnPair(t, func(e connPair) {
		e.Say("hi 🎉")
		e.Command("/play wave")
		e.wantEvents(p.Event{Kind: p.KindChat, Text: "hi 🎉"}, p.Event{Kind: p.KindCommand, Text: "play wave"})
		at := p.Vec3{X: 2.5, Y: 64, Z: -3.5}
		e.MoveTo(testclient.Vec{X: 1, Y: 64})
		e.wantEvents(p.Event{Kind: p.KindMove, HasPosition: true, OnGround: true, Position: p.Vec3{X: 1, Y: 64}})
		e.MoveTo(testclient.Vec(at))
		e.Look(270, 5)
		e.wantEvents(p.Event{
			Kind: p.KindMove, HasPosition: true, HasRotation: true, OnGround: true, Position: at, Yaw: -90, Pitch: 5,
		})
		e.Swap()
		e.Drop()
		e.LeftClick()
		e.RightClick()
		e.wantEvents(p.Event{Kind: p.KindAction, Action: p.ActionSwap},
			p.Event{Kind: p.KindAction, Action: p.ActionDrop}, p.Event{Kind: p.KindSwing})
		e.SelectSlot(4)
		e.wantEvents()
		e.wantEvents(p.Event{Kind: p.KindHeldSlot, Slot: 4})

		e.deliver(p.MenuContent{Items: append(make([]*p.Item, p.FirstHotbarSlot+4), &p.Item{Name: "stick"})})
		e.RightClick()
		e.wantEvents(p.Event{Kind: p.KindUseItem, Sequence: 1, Yaw: -90, Pitch: 5})
		e.Look(0, 90)
		e.RightClick()
		e.wantEvents(p.Event{Kind: p.KindUseItemOn, Sequence: 2, Position: p.Vec3{X: 2, Y: 63, Z: -4}},
			p.Event{Kind: p.KindUseItem, Sequence: 3, Pitch: 90},
			p.Event{Kind: p.KindUseItemOn, Sequence: 4, Position: p.Vec3{X: 2, Y: 63, Z: -4}, OffHand: true},
			p.Event{Kind: p.KindMove, HasRotation: true, OnGround: true, Pitch: 90})
		e.deliver()
		time.Sleep(2 * time.Second) // Err then knows whether the sequences were acknowledged

		kind := p.KindKeys
		if e.Protocol() == 767 {
			kind = p.KindSneak
		}
		e.Tap(testclient.Sneak)
		e.wantEvents(p.Event{Kind: kind, Keys: p.KeySneak})
		e.wantEvents(p.Event{Kind: kind})
	})
}

func TestEveryActionOnEntities(t *testing.T) {
	withConnPair(t, func(e connPair) {
		e.deliver(p.AddEntity{Entity: 200, Type: "interaction", At: p.Vec3{X: 0.5, Y: 65, Z: 2}})
		e.LeftClick()
		e.wantEvents(p.Event{Kind: p.KindAttack, Entity: 200}, p.Event{Kind: p.KindSwing})
		e.RightClick()
		e.wantEvents(p.Event{Kind: p.KindInteract, Entity: 200})
		e.deliver(p.RemoveEntities{Entities: []int32{200}},
			p.AddEntity{Entity: 201, Type: "cow", At: p.Vec3{X: 0.5, Y: 65, Z: 2}})
		e.RightClick()
		e.wantEvents(p.Event{Kind: p.KindInteract, Entity: 201})

		e.deliver(p.AddEntity{Entity: 202, Type: "item_display"},
			p.SetPassengers{Vehicle: 202, Passengers: []int32{ownEntity}})
		for _, keys := range []struct {
			pressed testclient.Key
			heard   p.Keys
		}{
			{testclient.W, p.KeyW}, {testclient.S, p.KeyS}, {testclient.A, p.KeyA}, {testclient.D, p.KeyD},
			{testclient.Space, p.KeyJump},
			{testclient.Sneak | testclient.S | testclient.D, p.KeySneak | p.KeyS | p.KeyD}, {0, 0},
		} {
			e.Tap(keys.pressed)
			want := []p.Event{{Kind: p.KindKeys, Keys: keys.heard}, {Kind: p.KindMove, HasRotation: true}}
			if e.Protocol() == 767 {
				slices.Reverse(want)
			}
			e.wantEvents(want...)
		}
	})
}
