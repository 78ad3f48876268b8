package testclient

import (
	"math"
	"strings"
	"testing"
	"time"
)

// withPhysics starts with the player at rest on the floor.
func withPhysics(t *testing.T, test func(*script)) {
	t.Helper()
	onVersions(t, Protocols(), Options{Physics: true}, func(s *script) {
		s.play()
		s.act(func() { s.registries.tags["fluid"] = []string{"water"} })
		wait(5 * Tick)
		s.NextTick()
		s.sent()
		test(s)
	})
}

func (s *script) near(what string, got, want, slack float64) {
	s.Helper()
	if math.Abs(got-want) > slack {
		s.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

func TestGaitsHaveTheRealSpeeds(t *testing.T) {
	withPhysics(t, func(s *script) {
		for keys, speed := range map[Key]float64{
			W: 4.317, W | Sprint: 5.612, W | A: 4.405, W | Sneak: 1.295, S | Sprint: 4.317, W | Sprint | Space: 7.127,
		} {
			s.place(Vec{0.5, 64, -14 + 40*float64(bit(keys&S != 0))})
			s.KeyDown(keys)
			wait(48 * Tick)
			from := s.Player().Position
			wait(12 * Tick) // one jump
			s.near("the speed", s.Player().Position.Sub(from).Len()/0.6, speed, 0.01)
			s.KeyUp(keys)
			wait(time.Second)
		}
	})
}

func TestAJumpAndASprintAreReported(t *testing.T) {
	withPhysics(t, func(s *script) {
		input := since(s, v768, "", "player_input ")
		s.Tap(Space)
		bodies := s.ticks(input + "move_player_pos")
		same(s, bodies[len(bodies)-1], fields{}.vec64(Vec{0.5, 64.42, 0.5}).u8(0))
		wait(5 * Tick)
		s.near("the top", s.Player().Position.Y, 65.2522, 0.0001)
		wait(6 * Tick)
		same(s, s.Player().OnGround, true)
		s.sent()

		s.KeyDown(W | Sprint)
		bodies = s.ticks(input + "player_command move_player_pos")
		same(s, bodies[len(bodies)-2], fields{ownID, since[byte](s, v771, 3, 1), 0})
		s.put("set_health", fields{}.f32(20).u8(6).f32(0))
		same(s, s.ticks("player_command move_player_pos")[0], fields{ownID, since[byte](s, v771, 4, 2), 0})
	})
}

func TestBlocksStopAWalker(t *testing.T) {
	withPhysics(t, func(s *script) {
		for _, test := range []struct {
			block, property string
			keys            Key
			reaches         float64
		}{
			{"barrier", "waterlogged=false", 0, 1.7},
			{"oak_fence", "north=false,south=false,waterlogged=false", Space, 2.075},
			{"stone", "", Space, 5}, {"oak_slab", "type=bottom", 0, 5}, {"wheat", "age=7", 0, 5},
		} {
			s.setBlock(blockPos{0, 64, 2}, test.block, test.property)
			s.place(Vec{0.5, 64, 0.5})
			s.KeyDown(test.keys)
			s.WalkTo(Vec{0.5, 64, 5})
			wait(3 * time.Second)
			s.KeyUp(test.keys)
			same(s, s.Walking(), test.reaches < 5)
			slide := 0.001 + 0.75*float64(bit(!s.Walking()))
			s.near("the way past "+test.block, s.Player().Position.Z, test.reaches, slide)
		}
	})
}

func TestATeleportedPlayerFallsAndSwims(t *testing.T) {
	withPhysics(t, func(s *script) {
		s.setBlock(blockPos{0, 63, 0}, "water", "level=0")
		s.place(Vec{0.5, 66, 0.5})
		names, bodies := s.sent()
		same(s, names, "accept_teleportation"+since(s, v777, " move_player_pos_rot", ""))
		if strings.HasSuffix(names, "rot") {
			same(s, bodies[1], fields{}.vec64(Vec{0.5, 66, 0.5}).f32(0).f32(0).u8(0))
		}
		wait(2 * time.Second)
		s.near("the bed of the pool", s.Player().Position.Y, 63, touching)
		s.KeyDown(W | Space)
		wait(2 * time.Second)
		s.KeyUp(W | Space)
		wait(time.Second)
		s.near("the bank", s.Player().Position.Y, 64, touching)
	})
}

func (s *script) spawnBobber(owner int, at Vec) {
	f := fields{2}.raw(unique(2)).varInt(s.id("entities", "fishing_bobber")).vec64(at)
	s.put("add_entity", f.raw(make(fields, since(s, v773, 3, 4))).varInt(owner).raw(make(fields, since(s, v773, 6, 0))))
}

func (s *script) spawnItem(id int, at Vec) {
	s.put("bundle_delimiter", nil)
	s.spawn(id, "item", at)
	s.setData(id, s.field(5, "boolean").u8(1), s.field(8, "item_stack").raw(s.stack()))
	s.put("bundle_delimiter", nil)
}

func TestEntitiesMoveByThemselves(t *testing.T) {
	withPhysics(t, func(s *script) {
		s.setBlock(blockPos{0, 63, 4}, "water", "level=0")
		s.spawnBobber(ownID, Vec{0.5, 65, 4.5})
		wait(5 * time.Second)
		bobber, _ := s.Entity(2)
		same(s, []bool{bobber.Stance.Floating, bobber.Owner == ownID}, []bool{true, true})
		s.near("the bobber", bobber.Position.Y, 63.89, 0.05)
		s.setData(2, s.field(9, "boolean").u8(1))
		wait(2 * Tick)
		bobber, _ = s.Entity(2)
		same(s, bobber.Stance.Biting && bobber.Position.Y < 63.6, true)

		s.spawnItem(3, Vec{0, 65, 0})
		s.put("set_entity_motion", since(s, v773, fields{3}.i16(4000).i32(0), fields{3}.packedVec(Vec{X: 0.5})))
		s.spawn(4, "wolf", Vec{0, 64, 0})
		s.put("move_entity_pos", since(s, v777, fields{4}.i16(3*4096).i32(0).u8(1), fields{4, 3, 3}.i16(3*4096).i32(0)))
		wait(2 * Tick)
		item, _ := s.Entity(3)
		wolf, _ := s.Entity(4)
		s.near("the item", item.Position.X, 0.99, 0.001)
		s.near("the wolf", wolf.Position.X, 2, touching)

		wait(Tick)
		for range 12 {
			s.put("move_entity_pos", since(s, v777, fields{4}.i16(4096).i32(0).u8(1), fields{4, 3, 1}.i16(4096).i32(0)))
		}
		wait(7 * Tick)
		wolf, _ = s.Entity(4)
		s.near("the wolf after a burst of moves", wolf.Position.X, 15, touching)
	})
}
