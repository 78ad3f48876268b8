package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// The stations stand at stationZ, against the smithy's wall.
	stationZ, smithyWallZ = -4, -5
	forgeFuseArm          = 4
	// forgedTime is how long a finished tool takes to fly to the rack.
	forgedTime millis = 900
)

// forgeStation is a button in the arena: a tool on a plinth, before a panel and under a lamp.
type forgeStation struct {
	x int
	// color names its blocks, glow replaces them while it is lit, and chips fly when it is hit.
	color, tool, glow, chips string
}

func forgeStations() [kit.DirectionCount]forgeStation {
	return [...]forgeStation{
		{-4, "red", "anvil[facing=east]", "shroomlight", "redstone_block"},
		{-2, "blue", "water_cauldron[level=3]", "sea_lantern", "lapis_block"},
		{2, "lime", "grindstone[face=floor,facing=east]", "verdant_froglight", "emerald_block"},
		{4, "yellow", "bell[attachment=floor,facing=south]", "ochre_froglight", "gold_block"},
	}
}

// panel is the wall behind the station. It reaches outwards, to lie behind the tool as the player sees it.
func (f forgeStation) panel() (from, to cell) {
	return cell{X: f.x, Z: smithyWallZ}, cell{X: f.x + f.x/kit.Abs(f.x), Y: 3, Z: smithyWallZ}
}

// workpiece is where the tool that is being made hangs over the fire.
func workpiece() vec { return vec{X: 0.5, Y: 1.7, Z: stationZ + 0.5} }

func simonArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -7, Y: -1, Z: -8}, Max: cell{X: 7, Y: 11, Z: 6}, Build: buildSmithy,
		Start: vec{X: 0.5, Z: 3.5}, Focus: workpiece().Plus(0, 0.4, 0),
		DemoView: vec{X: 1.5, Y: 2, Z: 6.5}, DemoLead: 2900,
		Tool: "mace", Reach: 12,
	}
}

func buildSmithy(b *minigames.Builder) {
	b.Paint(-7, -1, -8, 7, -1, 6, kit.Mottled("cobblestone", "stone_bricks", "andesite", "cracked_stone_bricks"))
	b.Fill(-5, -1, stationZ, 5, -1, stationZ+2, "polished_deepslate")
	b.Fill(-forgeFuseArm, -1, stationZ+2, forgeFuseArm, -1, stationZ+2, "coal_block")
	b.Fill(-1, -1, 2, 1, -1, 4, "spruce_planks")

	wall := kit.Mottled("deepslate_bricks", "deepslate_bricks", "cracked_deepslate_bricks")
	b.Paint(-6, 0, -8, 6, 5, smithyWallZ, wall)
	b.Fill(-5, 4, smithyWallZ, 5, 4, smithyWallZ, "stripped_spruce_log[axis=x]")
	for _, x := range [...]int{-6, 6} {
		b.Fill(x, 0, stationZ, x, 5, stationZ, "spruce_log")
		b.Put(x, 5, stationZ+1, "spruce_planks")
		b.Put(x, 4, stationZ+1, "lantern[hanging=true]")
	}
	for rise := range 3 {
		b.Fill(-7, 6+rise, -8, 7, 6+rise, stationZ-rise, "dark_oak_planks")
		b.Fill(-7, 6+rise, stationZ+1-rise, 7, 6+rise, stationZ+1-rise, "dark_oak_stairs[facing=north]")
	}
	b.Fill(-1, 6, -6, 1, 9, smithyWallZ, "bricks")
	b.Put(0, 10, smithyWallZ, "campfire[signal_fire=true]")

	b.Fill(-1, 0, smithyWallZ, 1, 3, smithyWallZ, "bricks")
	b.Fill(0, 0, smithyWallZ, 0, 1, smithyWallZ, "coal_block")
	b.Put(0, -1, stationZ, "magma_block")
	b.Put(0, 0, stationZ, "campfire")
	for _, station := range forgeStations() {
		b.Put(station.x, 0, stationZ, station.color+"_concrete")
		b.Put(station.x, 1, stationZ, station.tool)
		from, to := station.panel()
		b.Fill(from.X, from.Y, from.Z, to.X, to.Y, to.Z, station.color+"_terracotta")
		b.Put(station.x, 3, stationZ, "redstone_lamp")
	}

	b.Fill(-7, 0, -2, -7, 1, -2, "barrel[facing=east]")
	b.Put(-7, 0, -1, "raw_iron_block")
	b.Put(-7, 0, 0, "smithing_table")
	b.Fill(7, 0, -2, 7, 1, -2, "coal_block")
	b.Put(7, 0, -1, "coal_block")
	b.Fill(7, 0, 0, 7, 0, 1, "oak_log[axis=z]")
}

func (s *simon) DrawArena(now millis, scene *minigames.ArenaScene) {
	shown, round := s.shown(now)
	scene.Status = kit.RoundStatus(round, simonRounds)
	for button, station := range forgeStations() {
		foot := footOf(cell{X: station.x, Z: stationZ})
		scene.Hitbox("station", button, foot, answerBoxWidth, 4, kit.LaneAt(button, 0))
	}
	if lit := shown.lit(now); lit >= 0 {
		forgeStations()[lit].drawLit(now, scene, shown, round)
	}
	shown.drawArenaPrompt(now, scene, workpiece().Plus(0, 0.9, 0.6))
	shown.drawFuse(now, scene, cell{Y: -1, Z: stationZ + 2}, forgeFuseArm)
	s.drawWork(now, scene, shown, round)

	smith := scene.Mob("smith", 0, vec{X: -5.2, Z: stationZ + 2.5}, "villager").Facing(-50)
	if shown.failed {
		smith.In(minigames.ShakingHead)
	} else if shown.Done() {
		scene.Particles("praise", round, smith.At.Plus(0, 2, 0), 0.4, 12, "happy_villager")
	}
}

// drawLit shows a station as it flashes or is hit. Each step has its own effects, so that a repeat shows as one.
func (f forgeStation) drawLit(now millis, scene *minigames.ArenaScene, shown *memoryRound, round int) {
	const mostSteps = simonFirstSteps + simonRounds
	tool, step := cell{X: f.x, Y: 1, Z: stationZ}, 2*mostSteps*round+shown.Flashes(now)+len(shown.Entered)
	front := tool.Centre().Plus(0, 0.4, 0.6)
	if shown.lastWasWrong() {
		scene.Block("plinth", 0, cell{X: f.x, Z: stationZ}, f.color+"_concrete").Cracked(8)
		scene.Particles("smoke", step, front, 0.3, 25, "large_smoke")
		scene.Animate("jolt", step, minigames.Key{}, minigames.Hurt)
		return
	}
	from, to := f.panel()
	scene.Blocks("panel", 0, from, to, f.glow)
	scene.Block("plinth", 0, cell{X: f.x, Z: stationZ}, f.glow)
	scene.Block("lamp", 0, cell{X: f.x, Y: 3, Z: stationZ}, "redstone_lamp[lit=true]")
	if f.color == "yellow" {
		scene.RingBell("ring", step, tool)
	}
	if shown.justEntered(now) {
		scene.Shatter("chips", step, tool, f.chips)
		scene.Particles("sparks", step, front, 0.3, 6+3*len(shown.Entered), "electric_spark")
	}
}

// drawWork shows the tool over the fire, which grows with each right step, and the rack of the rounds so far.
func (s *simon) drawWork(now millis, scene *minigames.ArenaScene, shown *memoryRound, round int) {
	made := 0
	for i, won := range s.won[:s.played] {
		rack := vec{X: 0.5 + 1.2*(float64(i)-(simonRounds-1)/2.0), Y: 4.9, Z: smithyWallZ + 1.1}
		if !won {
			scene.ItemDisplay("spoilt", i, rack, 0.7, "barrier")
			continue
		}
		tool := scene.ItemDisplay("tool", i, rack, 1.1, simonTool(made))
		if made++; i == s.played-1 {
			at := s.last.EnteredAt
			kit.Flight{From: workpiece(), To: rack, Start: at, End: at + forgedTime}.Move(tool, now)
		}
	}
	switch {
	case shown.failed:
		scene.Particles("quenched", round, workpiece(), 0.3, 20, "large_smoke")
	case shown.Done():
		scene.Particles("forged", round, workpiece(), 0.4, 8+4*s.wins, "lava")
	default:
		size := 0.5 + 0.6*float64(shown.Right())/float64(len(shown.Steps))
		scene.ItemDisplay("tool", round, workpiece(), size, simonTool(s.wins))
	}
}
