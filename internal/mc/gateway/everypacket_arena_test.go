package gateway_test

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	p "github.com/contesthall/contesthall/internal/mc/protocol"
)

func setBlock(at p.BlockPos, block string) p.SetBlocks {
	return p.SetBlocks{Changes: []p.BlockChange{{At: at, Block: block}}}
}

func (e connPair) hold(item p.Item) {
	e.deliver(p.MenuContent{Items: append(make([]*p.Item, p.FirstHotbarSlot), &item)})
}

func TestEveryPacketOfBlocks(t *testing.T) {
	withConnPair(t, func(e connPair) {
		at, corner := p.BlockPos{X: -3, Y: 70, Z: 9}, testclient.Vec{X: -3, Y: 70, Z: 9}
		e.deliver(setBlock(at, "bell[attachment=ceiling,facing=east]"), p.SetBlocks{})
		e.deliver(p.SetBlocks{Changes: []p.BlockChange{
			{At: p.BlockPos{X: -17, Y: -1, Z: -30}, Block: "wheat[age=5]"},
			{At: p.BlockPos{X: -32, Y: -16, Z: -17}, Block: "redstone_lamp[lit=true]"},
		}})
		bell := e.BlockAt(-3, 70, 9)
		decodes(e, []string{bell.Properties, e.BlockAt(-17, -1, -30).Properties, e.BlockAt(-32, -16, -17).Properties},
			[]string{"attachment=ceiling,facing=east,powered=false", "age=5", "lit=true"})

		e.deliver(p.RingBell{At: at}, p.ShatterBlock{At: at, Block: "stone"})
		decodes(e, e.BlockEffects(), []testclient.BlockEffect{
			{Kind: "ring", Corner: corner, Block: bell, At: time.Now()},
			{Kind: "shatter", Corner: corner, Block: e.BlockAt(0, 63, 0), At: time.Now()},
		})
		for _, stage := range []int{1, 10, 0} {
			e.deliver(p.CrackBlock{Breaker: 300, At: at, Stage: stage})
			decodes(e, e.CrackAt(-3, 70, 9), stage)
		}
		e.deliver(p.AddEntity{Entity: 20, Type: "block_display"},
			p.Metadata{Entity: 20, Fields: []p.Field{p.DisplayBlock("bell[attachment=ceiling,facing=east]")}})
		decodes(e, e.entity(20).Block, bell)
	})
}

func TestEveryPacketOfMobs(t *testing.T) {
	withConnPair(t, func(e connPair) {
		type stance = testclient.Stance
		for _, test := range []struct {
			state p.MobState
			want  stance
		}{
			{p.MobState{Type: "wolf", Angry: true, Begging: true}, stance{Angry: true, Begging: true}},
			{p.MobState{Type: "wolf", Sitting: true, Tame: true}, stance{Sitting: true, Tame: true}},
			{p.MobState{Type: "villager", ShakingHead: true, Lying: true}, stance{ShakingHead: true, Lying: true}},
			{p.MobState{Type: "zombie", Crouching: true, Sitting: true}, stance{Crouching: true}},
			{p.MobState{Type: "fishing_bobber", Biting: true}, stance{Biting: true}},
		} {
			test.state.Entity = 20
			e.deliver(p.AddEntity{Entity: 20, Type: test.state.Type, Owner: ownEntity}, test.state)
			decodes(e, e.entity(20).Stance, test.want)
			e.deliver(p.MobState{Entity: 20, Type: test.state.Type})
			decodes(e, e.entity(20).Stance, stance{})
			e.deliver(p.RemoveEntities{Entities: []int32{20}})
		}
		e.deliver(p.AddEntity{Entity: 300, Type: "zombie"}, p.HoldItems{Entity: 300, OffHand: "bone"},
			p.Hurt{Entity: 300}, p.Die{Entity: 300}, p.Hurt{Entity: ownEntity})
		decodes(e, e.entity(300).Equipment,
			map[string]testclient.Item{"mainhand": {}, "offhand": {Type: "bone", Count: 1}})
		decodes(e, e.entity(300).Stance, stance{Hurt: true, Dead: true})
		decodes(e, e.entity(ownEntity).Hurts, 1)
	})
}

func TestEveryPacketOfDroppedItems(t *testing.T) {
	withConnPair(t, func(e connPair) {
		e.deliver(p.BundleDelimiter{}, p.AddEntity{Entity: 20, Type: "item"},
			p.Metadata{Entity: 20, Fields: []p.Field{p.DroppedItem("diamond")}}, p.BundleDelimiter{})
		diamond := testclient.Item{Type: "diamond", Count: 1}
		decodes(e, e.entity(20).Item, diamond)
		for _, velocity := range []p.Vec3{{X: 0.1, Y: -0.3}, {X: -3, Y: 1.5, Z: 2.9}, {Z: 1e-9}, {}} {
			e.deliver(p.SetVelocity{Entity: 20, Velocity: velocity})
			if got := e.entity(20).Velocity; got.Sub(testclient.Vec(velocity)).Len() > 0.0002 {
				e.Errorf("a velocity of %v arrived as %v", velocity, got)
			}
		}
		e.deliver(p.CollectItem{Item: 20, Collector: ownEntity})
		decodes(e, e.Pickups(), []testclient.Pickup{{Item: diamond, Collector: ownEntity, At: time.Now()}})
		decodes(e, len(e.Entities()), 0)
		e.deliver(p.RemoveEntities{Entities: []int32{20}})
	})
}

func TestEveryPacketOfHeldItems(t *testing.T) {
	withConnPair(t, func(e connPair) {
		e.hold(p.Item{Name: "iron_hoe", Count: 99, CanBreak: []string{"wheat[age=7]", "minecraft:deepslate"}})
		decodes(e, e.Hotbar()[0],
			testclient.Item{Type: "iron_hoe", Count: 99, CanBreak: []string{"wheat", "deepslate"}})

		e.hold(p.Item{Name: "filled_map", MapID: 300})
		e.deliver(p.MapData{MapID: 300, Pixels: slices.Repeat([]byte{p.MapColor(0x7fb238)}, 128*128), Width: 128},
			p.MapData{
				MapID: 300, Arrow: &p.MapArrow{X: 10.5, Y: 127, Yaw: -90},
				Pixels: []byte{0, 0, p.MapColor(0xff0000), 0}, X: 126, Y: 3, Width: 2,
			})
		held := e.HeldMap()
		decodes(e, held.Icons, []testclient.MapIcon{{X: 10.5, Y: 127, Yaw: 270}})
		decodes(e, []string{held.Color(126, 3), held.Color(126, 4), held.Color(127, 127)},
			[]string{"clear", "red", "grass"})
		e.deliver(p.MapData{MapID: 300})
		decodes(e, e.HeldMap(), &testclient.Map{Pixels: held.Pixels})
	})
}

func TestEveryActionOfDigging(t *testing.T) {
	withConnPair(t, func(e connPair) {
		const down, north = 0, 2
		ore, dirt, swing := p.BlockPos{Y: 65, Z: 3}, p.BlockPos{X: 1, Y: 65, Z: 3}, p.Event{Kind: p.KindSwing}
		dig := func(action p.Action, at p.BlockPos, face byte, sequence int32) p.Event {
			corner := p.Vec3{X: float64(at.X), Y: float64(at.Y), Z: float64(at.Z)}
			return p.Event{Kind: p.KindAction, Action: action, Position: corner, Face: face, Sequence: sequence}
		}
		e.hold(p.Item{Name: "iron_pickaxe", CanBreak: []string{"redstone_ore", "dirt"}})
		e.deliver(setBlock(ore, "redstone_ore"), setBlock(dirt, "dirt"), p.SetReach{Entity: ownEntity, Blocks: 5})
		e.KeyDown(testclient.Attack)
		e.wantEvents(dig(p.ActionStartDig, ore, north, 1), swing, swing)
		decodes(e, e.BlockAt(0, 65, 3).Properties, "lit=true")
		e.deliver(setBlock(ore, "stone"))
		decodes(e, e.BlockAt(0, 65, 3).Name, "stone")

		e.Look(-20, 0)
		e.wantEvents(dig(p.ActionAbortDig, ore, north, 0), dig(p.ActionStartDig, dirt, north, 2), swing,
			p.Event{Kind: p.KindMove, HasRotation: true, OnGround: true, Yaw: -20})
		e.KeyUp(testclient.Attack)
		e.wantEvents(dig(p.ActionAbortDig, dirt, down, 0))
	})
}
