package testclient

import (
	"strings"
	"testing"
	"time"
)

func (s *script) giveStick() {
	s.put("container_set_slot", fields{0, 0}.i16(firstHotbarSlot).raw(s.stack()))
}

func (s *script) swingName() string { return since(s, v777, "swing", "punch") }

func TestAnIdleClientSendsPositionAndTickEndsUnlessQuiet(t *testing.T) {
	onVersions(t, Protocols(), Options{}, func(s *script) {
		s.play()
		wait(time.Second)
		counts := map[string]int{}
		for s.pending() {
			name, _ := s.next()
			counts[name]++
		}
		want := since(s, v768, map[string]int{"move_player_pos": 1},
			map[string]int{"move_player_pos": 1, "client_tick_end": 20})
		same(s, counts, want)
	})
	onEveryVersion(t, func(s *script) {
		s.play()
		wait(10 * time.Second)
		same(s, s.pending(), false)
	})
}

func TestInputWaitsForTheTickAndTurnsLast(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		wait(10*Tick + 20*time.Millisecond)
		s.Look(10, -20)
		s.LeftClick()
		wait(29 * time.Millisecond)
		names, _ := s.sent()
		same(s, names, "")
		same(s, s.ticks(s.swingName() + " move_player_rot")[1], fields{}.f32(10).f32(-20).u8(1))
	})
}

func TestRightClickInTheAirNeedsAnItemAndRepeats(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.RightClick()
		s.ticks("")
		s.giveStick()
		s.KeyDown(Use)
		for _, want := range []string{"use_item", "", "", "", "use_item", ""} {
			s.ticks(want)
		}
	})
}

func TestRightClickOnABlock(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.giveStick()
		s.put("block_update", fields{}.blockPos(blockPos{0, 65, 5}).varInt(stoneID))
		s.place(Vec{0.5, 64, 0.51})
		s.sent()
		s.RightClick()
		bodies := s.ticks("use_item_on use_item use_item_on")
		const north = 2
		want := fields{mainHand}.blockPos(blockPos{0, 65, 5}).u8(north).vec32(Vec{0.5, 0.62, 0}).
			raw(since(s, v768, fields{0}, fields{0, 0})).u8(1)
		same(s, bodies[0], want)
		s.MoveTo(Vec{0.5, 64, 0.49})
		s.RightClick()
		s.ticks("use_item move_player_pos") // out of reach
	})
}

func TestClicksOnEntities(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.giveStick()
		s.spawn(2, "interaction", Vec{0.5, 65, 4.5})
		s.spawn(3, "text_display", Vec{0.5, 65.62, 1})
		s.LeftClick()
		s.ticks(s.swingName()) // out of reach
		reach := s.id("attributes", since(s, v768, "player.", "")+"entity_interaction_range")
		s.put("update_attributes", fields{ownID, 1}.varInt(reach).f64(10).u8(0))
		s.LeftClick()
		attack := s.ticks(since(s, v775, "interact ", "attack ") + s.swingName())[0]
		same(s, attack, since(s, v775, fields{2, 1, 0}, fields{2}))

		interact, point := since(s, v775, "interact interact", "interact"), Vec{0, 0.62, -0.5}
		s.RightClick()
		same(s, s.ticks(interact), since(s, v775,
			[]fields{fields{2, 2}.vec32(point).u8(0).u8(0), {2, 0, 0, 0}},
			[]fields{fields{2, 0}.packedVec(point).u8(0)}))

		s.spawn(4, "pig", Vec{9, 64, -9})
		same(s, s.ClickEntity(4, Right), nil)
		s.ticks(strings.Join([]string{interact, "use_item", interact, "move_player_rot"}, " "))
		s.faults(s.ClickEntity(3, Left), "no entity 3 that can be clicked")
	})
}

// The bytes are those that minecraft-protocol writes.
func TestPackedVectorsMatchKnownBytes(t *testing.T) {
	same(t, fields{}.packedVec(Vec{}), fields{0})
	same(t, fields{}.packedVec(Vec{0, 0.62, -0.5}), fields{249, 255, 64, 1, 158, 177})
	same(t, fields{}.packedVec(Vec{-9, 1, 2}), fields{5, 0, 156, 113, 28, 108, 2})
}

func TestKeysAreSampledEachTickAndSentAsTheVersionDoes(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.KeyDown(W)
		s.KeyUp(W)
		s.ticks("") // shorter than a tick
		s.Tap(Space | Sneak)
		report := since(s, v771, since(s, v768, "player_command", "player_command player_input"), "player_input")
		same(s, s.ticks(report)[0], since(s, v771, fields{ownID, 0, 0}, fields{48}))
		same(s, s.ticks(report)[0], since(s, v771, fields{ownID, 1, 0}, fields{0}))
	})
	onVersions(t, Protocols(), Options{}, func(s *script) {
		s.play()
		s.spawn(2, "item_display", Vec{})
		s.put("set_passengers", fields{2, 1, ownID})
		s.KeyDown(A | D | S | Space)
		if s.version > v767 {
			same(s, s.ticks("player_input move_player_rot")[0], fields{30})
			s.ticks("move_player_rot")
			return
		}
		for range 2 {
			same(s, s.ticks("move_player_rot player_input")[1], fields{}.f32(0).f32(-0.98).u8(1))
		}
	})
}

func TestSneakingLowersASeatedPlayersEyes(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.spawn(2, "item_display", Vec{})
		s.put("set_passengers", fields{2, 1, ownID})
		same(s, int(100*s.Player().Eye.Y+0.5), 102)
		s.KeyDown(Sneak)
		same(s, int(100*s.Player().Eye.Y+0.5), 67)
	})
}

func TestHotbarDropAndSwap(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.giveStick()
		s.Drop()
		s.Swap()
		bodies := s.ticks("player_action player_action" + since(s, v777, " swing", ""))
		same(s, []byte{bodies[0][0], bodies[1][0]}, since(s, v777, []byte{6, 4}, []byte{7, 5}))
		same(s, s.Hotbar()[0], Item{})
		s.SelectSlot(3)
		s.ticks("")
		same(s, s.ticks("set_carried_item")[0], fields{0, 3})
		s.put(since(s, v768, "set_carried_item", "set_held_slot"), fields{0})
		s.ticks("set_carried_item") // the echo
	})
}

func TestAnOpenMenuTakesTheInput(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.faults(s.ClickSlot(0), "no menu is open")
		s.openMenu()
		s.faults(s.ClickSlot(45), "slot 45")
		s.LeftClick()
		same(s, s.ClickSlot(0), nil)
		carried := since(s, v770, s.stack(), fields{1}.varInt(s.id("items", "stick")).raw(fields{1, 0, 0}))
		same(s, s.ticks("container_click")[0], fields{3, 0, 0, 0, 0, 0, 1, 0, 0, 0}.raw(carried))
		same(s, s.Cursor().Type, "stick")
		s.CloseMenu()
		s.ticks("container_close")
	})
}

func TestWalkToSendsAPositionEachTickUntilItArrives(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.WalkTo(Vec{0.5, 64, 1})
		for _, want := range []string{"move_player_pos", "move_player_pos", "move_player_pos", ""} {
			s.ticks(want)
		}
		same(s, s.Player().Position, Vec{0.5, 64, 1})
	})
}

func TestCloseSendsWhatIsQueued(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.Command("/leave")
		s.Close()
		same(s, s.expect("chat_command").str(99), "leave")
		same(s, s.Err(), nil)
	})
}
