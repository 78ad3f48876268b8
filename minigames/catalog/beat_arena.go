package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// marchSpeed is blocks a millisecond. It keeps monsters two blocks apart, and one block is about a good hit.
	marchSpeed = 0.004
	// A monster is on the road for marchTime before its beat. If it gets by, it turns onto the bridge after turnTime,
	// and is through the gate after as long again.
	marchTime, turnTime millis = firstBeat, 1250
	// fallTime is how long a struck monster is in the air.
	fallTime    millis = 650
	rampartZ           = -9
	streakLamps        = 8
)

// strikeLine is where a monster's feet are on its beat. The road crosses the view, since a distance along the line of
// sight is hard to judge, and the first monster would hide the rest. They come from the left, clear of the sword.
func strikeLine() vec { return vec{X: 0.5, Z: -2.5} }

func beatArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -12, Y: -2, Z: -12}, Max: cell{X: 9, Y: 10, Z: 4}, Build: buildCastle,
		Start: vec{X: 0.5, Z: 1.3}, Focus: strikeLine().Plus(-0.7, 1.3, 0), DemoView: vec{X: 2.5, Y: 1, Z: 3.5},
		DemoLead: 1500, Tool: "iron_sword",
	}
}

func buildCastle(b *minigames.Builder) {
	b.Paint(-12, 0, -1, 9, 0, 4, kit.Mottled("air", "air", "air", "short_grass", "air", "air", "air", "oxeye_daisy"))
	b.Fill(-6, 0, -1, 3, 0, 3, "air")
	b.Paint(-12, -1, -4, 6, -1, -2, kit.Mottled("cobblestone", "andesite", "cobblestone", "gravel", "stone"))
	b.Fill(-12, -1, rampartZ+1, 9, -1, -6, "water")
	b.Fill(4, -1, rampartZ-2, 6, -1, -5, "spruce_planks")
	b.Fill(-1, -1, 0, 1, -1, 2, "polished_andesite")
	b.Fill(0, -1, -5, 0, -1, -1, "gold_block")
	b.Fill(0, 0, -5, 0, 2, -5, "end_rod[facing=up]")
	buildRampart(b)
	buildCrypt(b)
}

func buildRampart(b *minigames.Builder) {
	const walk, tower = 4, 7
	masonry := kit.Mottled("stone_bricks", "stone_bricks", "stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks")
	b.Paint(-12, 0, rampartZ-3, 9, walk, rampartZ, masonry)
	for x := -12; x <= 8; x += 2 {
		b.Put(x, walk+1, rampartZ, "stone_bricks")
	}
	for _, x := range [...]int{-10, 2, 8} {
		b.Paint(x-1, -1, rampartZ-1, x+1, tower, rampartZ+1, masonry)
		for _, corner := range [...]cell{{X: -1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: -1}, {X: 1, Z: 1}} {
			b.Put(x+corner.X, tower+1, rampartZ+corner.Z, "stone_bricks")
		}
		b.Fill(x, 3, rampartZ+1, x, 6, rampartZ+1, "blue_wool")
		b.Put(x, 5, rampartZ+1, "yellow_wool")
		b.Fill(x, tower+1, rampartZ, x, tower+3, rampartZ, "spruce_fence")
		b.Put(x+1, tower+3, rampartZ, "red_wool")
	}
	b.Fill(4, 0, rampartZ-2, 6, 3, rampartZ, "air")
	b.Fill(4, 0, rampartZ-3, 6, 3, rampartZ-3, "dark_oak_planks")
	b.Fill(4, 3, rampartZ, 6, 3, rampartZ, "iron_bars[east=true,west=true]")
	b.Fill(-streakLamps, walk, rampartZ, -1, walk, rampartZ, "redstone_lamp")
	b.Fill(-4, walk+1, rampartZ, -2, walk+1, rampartZ, "air")
	b.Put(-4, walk+1, rampartZ, "note_block")
}

// buildCrypt makes the dark doorway that the monsters come out of.
func buildCrypt(b *minigames.Builder) {
	b.Paint(-12, 0, -5, -10, 3, -1, kit.Mottled("deepslate_bricks", "cracked_deepslate_bricks", "mossy_cobblestone"))
	b.Fill(-12, 4, -4, -10, 4, -2, "deepslate_tile_slab")
	b.Fill(-11, 0, -4, -10, 2, -2, "air")
	b.Fill(-12, 0, -4, -12, 2, -2, "black_concrete")
	b.Put(-10, 4, -5, "soul_lantern")
	b.Put(-10, 4, -1, "soul_lantern")
}

func (b *beat) DrawArena(now millis, scene *minigames.ArenaScene) {
	scene.Click = &minigames.Input{Kind: minigames.Press}
	drummer := scene.Mob("drummer", 0, vec{X: -2.3, Y: 5, Z: rampartZ + 0.5}, "player").Facing(50).Holding("stick").Key
	if now < 0 {
		return
	}
	scene.Status = progress(b.beaten, len(b.mobs))
	if b.drum(now, scene.Cue); !b.env.Over() {
		scene.Animate("drumbeat", int(now/beatGrid), drummer, minigames.Swing)
	}
	for i := range min(b.streak, streakLamps) {
		scene.Block("lamp", i, cell{X: i - streakLamps, Y: 4, Z: rampartZ}, "redstone_lamp[lit=true]")
	}
	if swung := b.swungUntil - swingTime; b.swungUntil > 0 && now < swung+effectTime {
		scene.Particles("sweep", int(swung), strikeLine().Plus(0, 1.1, 0), 0, 1, "sweep_attack")
	}
	for i, note := range b.notes.Chart() {
		if b.mobs[i].struckAt > 0 {
			b.drawFall(now, scene, i)
		} else if now >= note.At-marchTime && now < note.At+2*turnTime {
			b.drawMarch(now, scene, i)
		}
	}
}

// addMonster picks kinds that can hold a shield, and that show against stone. The last is the biggest.
func (b *beat) addMonster(scene *minigames.ArenaScene, index int) *minigames.Thing {
	kind := [...]string{"zombie", "husk", "drowned"}[index%3]
	if index == len(b.mobs)-1 {
		kind = "wither_skeleton"
	}
	return scene.Mob("monster", index, vec{}, kind).Facing(-90)
}

// onRoad is where a monster is, a while after its beat.
func onRoad(late millis) vec { return strikeLine().Plus(marchSpeed*float64(late), 0, 0) }

func (b *beat) drawMarch(now millis, scene *minigames.ArenaScene, index int) {
	due, turn, monster := b.notes.Chart()[index].At, onRoad(turnTime), b.addMonster(scene, index)
	way := kit.Flight{From: onRoad(-marchTime), To: turn, Start: due - marchTime, End: due + turnTime}
	if now >= way.End {
		way = kit.Flight{From: turn, To: vec{X: turn.X, Z: rampartZ - 0.5}, Start: way.End, End: way.End + turnTime}
		monster.Facing(180)
	}
	if way.Move(monster, now); b.mobs[index].shielded {
		monster.Holding("shield") // Its right side is towards the player.
	}
	if chest := monster.At.Plus(0, 1.2, 0); b.mobs[index].blocked {
		scene.Particles("clang", index, chest, 0.3, 20, "electric_spark")
	} else if b.notes.Judged(index) {
		scene.Animate("wound", index, minigames.Key{}, minigames.Hurt)
	}
}

// drawFall knocks a monster into the moat, higher for a better hit.
func (b *beat) drawFall(now millis, scene *minigames.ArenaScene, index int) {
	struck := b.mobs[index].struckAt
	late := struck - b.notes.Chart()[index].At
	grade := b.notes.Windows().Grade(late)
	fall := kit.Flight{
		From: onRoad(late), To: vec{X: 1.5 + 0.8*float64(index%3), Y: -0.8, Z: -6.5}, Rise: 0.8 * float64(grade),
		Start: struck, End: struck + fallTime,
	}
	if now >= fall.End+minigames.Breather {
		return
	}
	monster := fall.Move(b.addMonster(scene, index), now).Key
	scene.Animate("flash", index, monster, minigames.Hurt)
	scene.Animate("topple", index, monster, minigames.Die)
	scene.Particles("blow", index, fall.From.Plus(0, 1.2, 0), 0.3, 6*int(grade), "crit")
	if now >= fall.End {
		scene.Particles("splash", index, fall.To.Plus(0, 1, 0), 0.4, 40, "splash")
		scene.Particles("puff", index, fall.To.Plus(0, 1, 0), 0.3, 8, "poof")
	}
}
