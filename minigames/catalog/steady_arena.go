package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// ringBlocks is the radius of the widest ring.
	ringBlocks = 1.8
	ringSides  = 16
	hutBack    = -5
)

// wound is the middle of the rings, which lie flat just above the patient.
func wound() vec { return vec{Y: 1.2, Z: -1.5} }

func steadyArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -6, Y: -1, Z: -7}, Max: cell{X: 5, Y: 8, Z: 3}, Build: buildHut,
		Start: vec{Y: 1, Z: 1}, Focus: wound().Plus(0, 0.3, 0), DemoView: vec{X: 2.5, Y: 1, Z: 1.5}, DemoLead: 2200,
		Tool: "paper",
	}
}

// buildHut leaves out the front of the hut and of its roof, so that the stalls can see in.
func buildHut(b *minigames.Builder) {
	const west, east = -5, 4
	b.Fill(west, -1, hutBack, east, -1, 2, "dark_oak_planks")
	b.Fill(-1, 0, 0, 0, 0, 1, "spruce_planks")
	b.Fill(-1, 0, 2, 0, 0, 2, "spruce_stairs[facing=north]")
	b.Put(-1, 0, -2, "red_bed[facing=west,part=head]")
	b.Put(0, 0, -2, "red_bed[facing=west,part=foot]")
	for x := west - 1; x <= east+1; x++ {
		roof, slope := 3+min(x-west+1, east+1-x), "east"
		if x >= 0 {
			slope = "west"
		}
		if x >= west && x <= east {
			b.Fill(x, 0, hutBack, x, roof-1, hutBack, "calcite")
		}
		b.Fill(x, roof, hutBack-1, x, roof, hutBack+2, "spruce_stairs[facing="+slope+"]")
	}
	b.Fill(west, 0, hutBack, east, 1, hutBack, "spruce_planks") // The white ring is seen against this.
	b.Fill(west, 4, hutBack, east, 4, hutBack, "stripped_spruce_log[axis=x]")
	for _, x := range [...]int{west, east} {
		b.Fill(x, 0, hutBack, x, 3, hutBack, "spruce_log")
		b.Fill(x, 0, hutBack+2, x, 3, hutBack+2, "spruce_log")
		b.Fill(x, 0, hutBack+1, x, 3, hutBack+1, "calcite")
		b.Fill(x, 0, hutBack+3, x, 0, 1, "spruce_fence")
		b.Put(x, 1, 1, "lantern")
	}
	for i, shelf := range [...][2]string{
		{"bookshelf", "potted_fern"}, {"barrel[facing=south]", "brewing_stand"}, {"water_cauldron[level=3]", "air"},
		{"air", "air"}, {"air", "air"},
		{"crafting_table", "lantern"}, {"barrel[facing=south]", "potted_red_mushroom"}, {"bookshelf", "potted_allium"},
	} {
		b.Put(west+1+i, 0, hutBack+1, shelf[0])
		b.Put(west+1+i, 1, hutBack+1, shelf[1])
	}
	b.Fill(-1, 5, hutBack, 0, 6, hutBack, "red_wool")
	flowers := kit.Mottled("air", "poppy", "short_grass", "oxeye_daisy", "fern")
	b.Paint(west-1, 0, hutBack-2, west-1, 0, 3, flowers)
	b.Paint(east+1, 0, hutBack-2, east+1, 0, 3, flowers)
}

// DrawArena shows the ring on the meter too, which is all that Bedrock sees of it.
func (s *steady) DrawArena(now millis, scene *minigames.ArenaScene) {
	ring, settled := s.shown(now, ringShown)
	scene.Status, scene.Click = kit.RoundStatus(ring, steadyRings), &minigames.Input{Kind: minigames.Press}
	patient := scene.Mob("patient", 0, vec{X: 0.95, Y: 0.7, Z: wound().Z}, "villager").In(minigames.Lying).Key
	s.drawResultBlocks(scene, cell{X: -steadyRings / 2, Y: 2, Z: hutBack})
	if now < 0 {
		return
	}
	const goodError = 7
	mark, radius := float64(s.marks[ring]), float64(max(s.stopped, 0))
	drawFlatRing(scene, "mark", ring, mark, 0.11, "lime_concrete")
	if settled {
		drawFlatRing(scene, "stopped", ring, radius, 0.05, "white_concrete")
		s.drawTreatment(now, scene, ring, patient)
	} else {
		radius = s.drawClosingRing(now, scene, ring)
		scene.Cue(s.start, kit.Sound("block.note_block.basedrum", 0.7))
	}
	closed := func(radius float64) float64 { return 1 - radius/widestRing }
	scene.Meter = minigames.Meter{Needle: closed(radius), From: closed(mark + goodError), To: closed(mark - goodError)}
}

// drawClosingRing returns the ring's radius.
func (s *steady) drawClosingRing(now millis, scene *minigames.ArenaScene, ring int) float64 {
	left := min(max(float64(s.deadline-now)/float64(s.deadline-s.moves), 0), 1)
	sides := drawFlatRing(scene, "ring", ring, widestRing*left, 0.05, "white_concrete")
	for i := range sides {
		if side := &sides[i]; now >= s.moves && now < s.deadline {
			side.Glide(wound(), s.deadline).Grow(vec{X: sideLength(0, side.Size.Z), Y: side.Size.Y, Z: side.Size.Z})
		}
	}
	return widestRing * left
}

// drawFlatRing draws a ring around the wound, and returns its sides. A thinner one is taller, so that it shows where
// two meet.
func drawFlatRing(
	scene *minigames.ArenaScene, name string, ring int, radius, width float64, block string,
) []minigames.Thing {
	radius *= ringBlocks / widestRing
	size := vec{X: sideLength(radius, width), Y: 0.08 - width/2, Z: width}
	for side := range ringSides {
		yaw := 360 * float64(side) / ringSides
		sin, cos := kit.Sin(yaw*math.Pi/180), kit.Cos(yaw*math.Pi/180)
		at := wound().Plus(-radius*sin, 0, radius*cos)
		scene.BlockDisplay(name, ring*ringSides+side, at, size, block).Facing(yaw).AsPrivate()
	}
	return scene.Things[len(scene.Things)-ringSides:]
}

// sideLength makes a ring's sides meet at their outer corners.
func sideLength(radius, width float64) float64 {
	const angle = math.Pi / ringSides
	return (2*radius + width) * kit.Sin(angle) / kit.Cos(angle)
}

func (s *steady) drawTreatment(now millis, scene *minigames.ArenaScene, ring int, patient minigames.Key) {
	credit, color := s.credits[ring], kit.Red
	if s.won(ring) {
		color = kit.Green
		scene.Particles("hearts", ring, wound().Plus(0, 0.2, 0), 0.5, 1+8*credit/s.full, "heart")
	} else {
		scene.Animate("wince", ring, patient, minigames.Hurt)
		scene.Particles("pain", ring, wound(), 0.3, 6, "damage_indicator")
	}
	if s.stopped >= 0 && now < s.ended+effectTime {
		kit.Flight{From: wound().Plus(0.3, 0.5, 1), To: wound().Plus(0, -0.2, 0), Start: s.ended, End: s.ended + 300}.
			Move(scene.Item("bandage", ring, wound(), "paper"), now)
	}
	healed := minigames.Say("percent").With("percent", 100*credit/s.full)
	scene.Label("healed", ring, wound().Plus(0, 0.5, -0.8), 1.6, color, healed)
}
