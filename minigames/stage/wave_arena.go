package stage

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// In the arena the player keeps one place, at X=0, and each wave starts as many seats to their left as the rules say.
// A seat is a block. Nobody sees their own row without turning, so the wave also runs through a stand across the track,
// behind a mascot who crosses the player's lane at the crest.
const (
	westSeat, eastSeat = -lastSeat, seats - 1 - firstSeat
	// homeArm is how far the player's own stand reaches to either side of them, and homeY is their row's height.
	homeArm, homeY = 3, 2
	// The track runs between these, with the mascot along its north edge.
	trackNorth, trackSouth = -7, -4
	stadiumArm             = 9
	scoreboardY, backWallZ = 6, -12
	fanHop                 = 0.9
)

type (
	cell = minigames.Cell
	vec  = minigames.Vec
)

// fanRow is a row of the crowd, whose feet are at y. It has a fan in every so many seats.
type fanRow struct {
	west, east, every, y, z int
	yaw                     float64
}

// fanRows is as large a crowd as lets a player see eight plots in 20 KB a second.
func fanRows() [4]fanRow {
	return [...]fanRow{
		{-homeArm, homeArm, 1, homeY, 0, 180}, {1 - homeArm, homeArm - 1, 1, 0, -2, 180},
		{westSeat, eastSeat, 1, 2, -8, 0}, {-6, eastSeat, 3, 3, -10, 0},
	}
}

func waveArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -stadiumArm, Y: -1, Z: backWallZ}, Max: cell{X: stadiumArm, Y: 11, Z: 3}, Build: buildStadium,
		Start: vec{X: 0.5, Y: homeY, Z: 0.5}, Focus: vec{X: -0.5, Y: 2, Z: trackNorth},
		DemoView: vec{X: 1.5, Y: 5, Z: 3.5}, DemoLead: 3000,
		Tool: "sunflower", StallsHeight: 6,
	}
}

func buildStadium(b *minigames.Builder) {
	const arm = stadiumArm
	b.Fill(-arm, -1, trackSouth+1, arm, -1, 3, "smooth_stone")
	b.Fill(-arm, -1, trackNorth, arm, -1, trackSouth, "red_terracotta")

	stripes := func(x, _, _ int) string { return [...]string{"blue_concrete", "white_concrete"}[(x+arm)%2] }
	b.Fill(-arm, 0, backWallZ, arm, 1, -8, "light_gray_concrete")
	b.Fill(-arm, 0, -8, arm, 1, -8, "blue_concrete")
	b.Fill(-arm, 2, backWallZ, arm, 2, -10, "light_gray_concrete")
	b.Fill(-arm, 2, -9, arm, 2, -9, "warped_stairs[facing=north]")
	b.Fill(-arm, 3, -11, arm, 3, -11, "warped_stairs[facing=north]")
	b.Fill(-arm, 3, backWallZ, arm, scoreboardY+1, backWallZ, "gray_concrete")
	b.Fill(-arm+1, scoreboardY, backWallZ, arm-1, scoreboardY, backWallZ, "black_concrete")
	b.Paint(-arm, scoreboardY+2, backWallZ, arm, scoreboardY+2, -10, stripes)
	for _, x := range [...]int{-arm, arm} {
		b.Fill(x, 3, -10, x, scoreboardY+1, -10, "quartz_pillar")
		b.Fill(x, scoreboardY+3, -10, x, 10, -10, "iron_bars")
		b.Put(x, 11, -10, "sea_lantern")
	}
	for _, x := range [...]int{eastSeat + 1, eastSeat + 2} {
		b.Fill(x, 0, -8, x, 1, -8, "air")
		b.Put(x, 0, -8, "quartz_stairs[facing=north]")
		b.Put(x, 1, -9, "quartz_stairs[facing=north]")
		b.Put(x, 2, -9, "air")
	}

	b.Fill(-homeArm, 0, 0, homeArm, homeY-1, 1, "light_gray_concrete")
	b.Fill(-homeArm, homeY, 1, homeArm, homeY, 1, "warped_stairs[facing=south]")
	b.Fill(-homeArm, 0, -1, homeArm, 0, -1, "warped_stairs[facing=south]")

	// The gold lane runs from under the player's feet, down their stand's steps, and up the other stand.
	b.Put(0, homeY-1, 0, "gold_block")
	b.Put(0, homeY-1, -1, "bamboo_stairs[facing=south]")
	b.Put(0, 0, -1, "bamboo_planks")
	b.Put(0, 0, -2, "bamboo_stairs[facing=south]")
	b.Fill(0, -1, trackNorth, 0, -1, -3, "gold_block")
	b.Fill(0, 0, -8, 0, 1, -8, "gold_block")
	b.Fill(0, 3, backWallZ, 0, scoreboardY-1, backWallZ, "gold_block")
}

func (g *wave) DrawArena(now minigames.Millis, scene *minigames.ArenaScene) {
	round := g.shownRound(now)
	t := &g.played[round]
	scene.Status, scene.Jump = kit.RoundStatus(round, g.rounds), &minigames.Input{Kind: minigames.Press}
	g.drawScoreboard(scene)
	g.drawCrowd(now, scene, round)
	if now < 0 {
		return
	}
	g.drawMascot(now, scene, round)
	scene.Cue(t.opens, kit.Sound("block.note_block.flute", 1.414))
	// The notes rise to the player's seat, and so end alike wherever the wave began.
	pitches := [lastSeat]float64{1.414, 1.26, 1.122, 1.059, 0.944, 0.841, 0.749, 0.707}
	for seat := 1; seat < t.place; seat++ {
		scene.Cue(g.crestAt(t, seat), kit.Sound("block.note_block.xylophone", pitches[t.place-1-seat]))
	}
	if t.grade != minigames.Miss {
		count := 10 * int(t.grade) * min(g.streak(), 4)
		scene.Particles("confetti", round, vec{X: 0.5, Y: 4, Z: trackNorth}, 2, count, "totem_of_undying")
	}
}

// streak is how many waves have been caught since the last miss.
func (g *wave) streak() (waves int) {
	for _, t := range g.played {
		if t.grade != minigames.Miss {
			waves++
		} else if t.settled {
			waves = 0
		}
	}
	return waves
}

// drawMascot runs the mascot along the track with a line of light, and marks where it was when the player jumped.
func (g *wave) drawMascot(now minigames.Millis, scene *minigames.ArenaScene, round int) {
	const facingEast = -90
	t := &g.played[round]
	from := vec{X: 0.5 - float64(t.place), Z: trackNorth + 0.5}
	run := kit.Flight{From: from, To: from.Plus(seats-1, 0, 0), Start: t.opens, End: t.opens + g.crossing}
	run.Move(scene.Mob("mascot", round, from, "creeper").Facing(facingEast).AsPrivate(), now)
	scene.Particles("arrival", round, from.Plus(0, 0.8, 0), 0.3, 10, "poof").AsPrivate()
	const shortestLineStay = 250 // in ms at each seat; any quicker and it only flickers
	if now >= run.Start && now < run.End && g.crossing/(seats-1) >= shortestLineStay {
		x := int(math.Floor(run.At(now).X))
		scene.Blocks("line", 0, cell{X: x, Y: -1, Z: trackNorth}, cell{X: x, Y: -1, Z: trackSouth}, "sea_lantern").
			AsPrivate()
	}
	if t.pressed {
		scene.Label("jumped", round, run.At(t.at).Plus(0, 0.4, 0.6), 3, gradeColor(t.grade), minigames.Literal("▲"))
	}
}

func (g *wave) drawCrowd(now minigames.Millis, scene *minigames.ArenaScene, round int) {
	t, streak, index := &g.played[round], g.streak(), 0
	for _, row := range fanRows() {
		home, span := row.z > trackSouth, g.riseTime()
		if home {
			span /= 2 // They are out of the player's way sooner, and fewer move at once.
		}
		for x := row.west; x <= row.east; x += row.every {
			if x == 0 && home {
				continue // The player's place, and the steps to it.
			}
			index++
			kind := [...]string{"player", "player", "villager", "player", "villager"}[index%5]
			seat := vec{X: float64(x) + 0.5, Y: float64(row.y), Z: float64(row.z) + 0.5}
			fan := scene.Mob("fan", index, seat, kind).Facing(row.yaw)
			if inWave := x + t.place; now >= 0 && inWave >= 0 && inWave < seats {
				fanFlight(now, seat, g.crestAt(t, inWave), span).Move(fan, now)
			}
			// Flags spread out from the player's lane as their streak grows.
			if kind == "player" && kit.Abs(x) < 2*streak {
				fan.Holding("yellow_banner")
			}
			// Only those near the lane cheer or sulk, which saves traffic when every plot does so at once.
			switch {
			case !t.settled || kit.Abs(x) > homeArm:
			case t.grade != minigames.Miss && kind == "player":
				scene.Animate("cheer", round<<8|index, fan.Key, minigames.Swing)
			case t.grade == minigames.Miss && kind == "player":
				fan.In(minigames.Crouching)
			case t.grade == minigames.Miss:
				fan.In(minigames.ShakingHead)
			}
		}
	}
}

// fanFlight is the rise or the fall of a fan who is highest at crest. Each takes span.
func fanFlight(now minigames.Millis, seat vec, crest, span minigames.Millis) kit.Flight {
	top := seat.Plus(0, fanHop, 0)
	if now < crest {
		return kit.Flight{From: seat, To: top, Start: crest - span, End: crest}
	}
	return kit.Flight{From: top, To: seat, Start: crest, End: crest + span}
}

// drawScoreboard has a lamp for each wave, over the far stand.
func (g *wave) drawScoreboard(scene *minigames.ArenaScene) {
	for i := range g.rounds {
		at, lamp := cell{X: i - g.rounds/2, Y: scoreboardY, Z: backWallZ}, "redstone_lamp"
		if i < len(g.played) && g.played[i].settled {
			grade := g.played[i].grade
			scene.ItemDisplay("medal", i, at.Centre().Plus(0, 0, 0.6), 0.9, medal(grade))
			if grade != minigames.Miss {
				lamp = "redstone_lamp[lit=true]"
			}
		}
		scene.Block("lamp", i, at, lamp)
	}
	if g.noMissIn(len(g.played)) {
		at := vec{X: 4.5, Y: scoreboardY - 0.7, Z: backWallZ + 1.8}
		scene.Label("doubling", 0, at, 2.2, kit.Gold, minigames.Say("doubling"))
	}
}
