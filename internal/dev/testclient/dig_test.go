package testclient

import (
	"strings"
	"testing"
	"time"
)

// state is the first of a block's states that has a property, such as "age=7".
func (s *script) state(name, property string) int {
	s.facts.blockStates()
	for id := s.facts.blockEnds[s.id("blocks", name)-1]; s.facts.block(id).Name == name; id++ {
		if strings.Contains(s.facts.block(id).Properties, property) {
			return id
		}
	}
	s.Fatalf("%s has no %s", name, property)
	return 0
}

func (s *script) setBlock(p blockPos, name, property string) {
	s.put("block_update", fields{}.blockPos(p).varInt(s.state(name, property)))
}

func (s *script) give(item string, components ...fields) {
	stack := fields{1}.varInt(s.id("items", item)).varInt(len(components)).varInt(0)
	for _, component := range components {
		stack = stack.raw(component)
	}
	s.put("container_set_slot", fields{0, 0}.i16(firstHotbarSlot).raw(stack))
}

func (s *script) giveTool(canBreak ...string) {
	component := s.component("can_break").u8(1).u8(1).varInt(len(canBreak) + 1)
	for _, name := range canBreak {
		component = component.varInt(s.id("blocks", name))
	}
	s.give("iron_pickaxe", component.raw(make(fields, since(s, v770, 3, 4))))
}

func (s *script) setAttribute(prefix, name string, value float64) {
	id := s.id("attributes", since(s, v768, prefix, "")+name)
	s.put("update_attributes", fields{ownID, 1}.varInt(id).f64(value).u8(0))
}

// digs waits a tick, and checks its packets. In want, "*" stands for a swing.
func (s *script) digs(want string, actions ...fields) {
	s.Helper()
	want = strings.NewReplacer("*", s.swingName(), "dig", "player_action", "turn", "move_player_rot").Replace(want)
	s.act(func() { s.controls.sincePosition = 0 }) // no reminder of the position
	bodies := s.ticks(want)
	for i, name := range strings.Fields(want) {
		if name == "player_action" {
			same(s, bodies[i], actions[0])
			actions = actions[1:]
		}
	}
}

func (s *script) action(code int, p blockPos, face, sequence int) fields {
	return fields{}.varInt(code).blockPos(p).u8(face).varInt(sequence)
}

func TestDiggingFollowsTheLeftButton(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		const start, north = 0, 2
		abort := since(s, v777, 1, 2)
		ahead, beside, dirt := blockPos{0, 65, 3}, blockPos{1, 65, 3}, blockPos{-1, 65, 3}
		aim := func(p blockPos) { s.LookAt(p.corner().Add(Vec{0.5, 0.5, 0})) }
		s.play()
		s.setBlock(ahead, "stone", "")
		s.setBlock(beside, "stone", "")
		s.setBlock(dirt, "dirt", "")
		s.setAttribute("player.", "block_break_speed", 0)
		s.LeftClick()
		s.digs("*")

		s.giveTool("stone")
		same(s, s.Hotbar()[0].CanBreak, []string{"stone"})
		s.LeftClick()
		s.digs("dig * dig", s.action(start, ahead, north, 1), s.action(abort, ahead, 0, 0))
		s.KeyDown(Attack)
		s.digs("dig * *", s.action(start, ahead, north, 2))
		s.RightClick()
		s.digs("*")
		aim(beside)
		s.digs("dig dig * turn", s.action(abort, ahead, north, 0), s.action(start, beside, north, 3))
		aim(dirt)
		s.digs("turn")
		s.Look(0, -90)
		s.digs("dig turn", s.action(abort, beside, 0, 0))
		aim(beside)
		s.digs("* turn") // It is the last block dug, so there is no new start.
		aim(ahead)
		s.digs("dig * turn", s.action(start, ahead, north, 4))
		s.KeyUp(Attack)
		s.digs("dig", s.action(abort, ahead, 0, 0))

		s.Look(0, -90)
		s.KeyDown(Attack)
		s.digs("* turn")
		aim(beside)
		s.digs("turn")
		for range 8 {
			s.digs("")
		}
		s.digs("dig *", s.action(start, beside, north, 5))
	})
}

func TestPredictedBlocksWaitForTheAcknowledgement(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		p := blockPos{0, 65, 3}
		is := func(want string) {
			s.Helper()
			block := s.BlockAt(p.x, p.y, p.z)
			same(s, block.Name+block.Property("lit")+block.Property("open"), want)
		}
		s.play()
		s.giveTool("redstone_ore", "wheat", "dirt")
		s.setBlock(p, "redstone_ore", "lit=false")
		s.LeftClick()
		s.NextTick()
		s.setBlock(p, "stone", "")
		s.put("block_changed_ack", fields{0})
		is("redstone_oretrue")
		s.put("block_changed_ack", fields{1})
		is("stone")

		s.setBlock(p, "wheat", "age=7")
		s.LeftClick()
		s.NextTick()
		is("air")
		s.put("block_changed_ack", fields{2})
		is("wheat")

		s.setBlock(p, "oak_fence_gate", "open=false")
		s.RightClick()
		s.NextTick()
		is("oak_fence_gatetrue")
		s.put("block_changed_ack", fields{3})
		is("oak_fence_gatefalse")

		s.setBlock(p, "dirt", "")
		s.KeyDown(Attack)
		wait(time.Second)
		is("air")
		s.KeyUp(Attack)
		s.put("block_changed_ack", fields{5})
		is("dirt")

		s.setAttribute("player.", "block_break_speed", 0)
		s.setBlock(p, "wheat", "age=7")
		s.KeyDown(Attack)
		wait(time.Second)
		is("wheat")
	})
}

func TestTheCrosshairStopsAtOutlines(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.setBlock(blockPos{0, 65, 4}, "barrier", "waterlogged=false")
		for _, test := range []struct{ block, property, seen string }{
			{"wheat", "age=3", "barrier"}, {"wheat", "age=4", "wheat"}, {"carrots", "age=7", "barrier"},
			{"oak_slab", "type=bottom", "barrier"}, {"oak_slab", "type=top", "oak_slab"}, {"water", "", "barrier"},
		} {
			s.setBlock(blockPos{0, 65, 2}, test.block, test.property)
			same(s, s.Target().Block.Name, test.seen)
		}
		s.spawn(2, "villager", Vec{0.5, 64, 3})
		same(s, s.Target(), Target{Entity: 2})
		s.setData(2, s.field(6, "pose").u8(poseSleeping))
		same(s, s.Target().Corner, Vec{0, 65, 4})
	})
}

func TestARodAndABellUseUpARightClick(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.give("fishing_rod")
		s.RightClick()
		s.ticks("use_item" + since(s, v777, " swing", ""))
		s.setBlock(blockPos{0, 65, 2}, "bell", "attachment=floor")
		s.RightClick()
		s.ticks("use_item_on" + since(s, v777, " swing", ""))
	})
}
