package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	altarZ       = -2
	sigilFuseArm = 3
	// doubleClick is how long a stone that was just touched takes no click. No sign comes twice, so it would be a slip.
	doubleClick millis = 400
)

// standingStone is where a symbol's token is, on top of its stone. From the start the eight are about 10 degrees apart,
// and the outer ones 37 to either side, which fits a 4:3 window.
func standingStone(symbol int) cell {
	east := [sigilSymbols / 2]cell{{X: 1, Y: 3, Z: -8}, {X: 3, Y: 3, Z: -7}, {X: 5, Y: 3, Z: -6}, {X: 6, Y: 2, Z: -4}}
	if symbol >= len(east) {
		return east[symbol-len(east)]
	}
	west := east[len(east)-1-symbol]
	west.X = -west.X
	return west
}

// shaftOf is the part of a standing stone below its cap.
func shaftOf(token cell) (from, to cell) {
	return cell{X: token.X, Z: token.Z}, cell{X: token.X, Y: token.Y - 2, Z: token.Z}
}

func circleStart() vec { return vec{X: 0.5, Z: 4.5} }
func altarTop() vec    { return vec{X: 0.5, Y: 0.8, Z: altarZ + 0.5} }

func sigilArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -9, Y: -1, Z: -13}, Max: cell{X: 9, Y: 10, Z: 7}, Build: buildStoneCircle,
		Start: circleStart(), Focus: vec{X: 0.5, Y: 2.4, Z: -7},
		DemoView: vec{X: 1.5, Y: 2, Z: 7.5}, DemoLead: 5300, DemoSpeed: 1.8,
		Tool: "stick", Reach: 17,
	}
}

func buildStoneCircle(b *minigames.Builder) {
	paving := kit.Mottled("stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks", "mossy_cobblestone")
	plants := kit.Mottled("air", "air", "fern", "air", "short_grass", "air", "allium", "air", "short_grass")
	for x := -9; x <= 9; x++ {
		for z := -13; z <= 7; z++ {
			switch out := x*x + (z-altarZ)*(z-altarZ); {
			case out <= 2:
				b.Put(x, -1, z, "crying_obsidian")
			case out <= 27:
				b.Put(x, -1, z, "moss_block")
			case out <= 52:
				b.Put(x, -1, z, paving(x, 0, z))
			default:
				b.Put(x, 0, z, plants(x, 0, z))
			}
		}
	}
	b.Fill(-sigilFuseArm, -1, altarZ+1, sigilFuseArm, -1, altarZ+1, "polished_deepslate")
	b.Put(0, -1, 4, "chiseled_stone_bricks")
	b.Put(0, 0, altarZ, "enchanting_table")
	for symbol, sign := range sigilSigns() {
		at := standingStone(symbol)
		b.Fill(at.X, -1, at.Z, at.X, at.Y-2, at.Z, "chiseled_deepslate")
		b.Put(at.X, at.Y-1, at.Z, sign.cap)
		b.Put(at.X, at.Y, at.Z, sign.token)
	}
	for _, side := range [...]int{-1, 1} {
		// The rest of the circle has fallen, which leaves it open to the stalls.
		b.Put(6*side, 0, 0, "mossy_cobblestone")
		b.Put(5*side, 0, 2, "mossy_stone_brick_slab")
		b.Put(3*side, 0, 4, "mossy_cobblestone_slab")
	}
	// A crag gives the signs a plain background.
	rock := kit.Mottled("tuff", "tuff", "tuff", "andesite")
	b.Paint(-9, 0, -13, 9, 9, -4, func(x, y, z int) string {
		switch top := 8 - x*x/24 - (x*x+z*z)%2; {
		case x*x+(z-altarZ)*(z-altarZ) <= 64+y || y > top:
			return ""
		case y == top:
			return "moss_block"
		}
		return rock(x, y, z)
	})
}

func (s *sigil) DrawArena(now millis, scene *minigames.ArenaScene) {
	spell := &s.spell
	scene.Status = progress(spell.Right(), sigilSteps)
	for step, symbol := range spell.Steps[:spell.Right()] {
		from, to := shaftOf(standingStone(symbol))
		scene.Blocks("touched", step, from, to, "amethyst_block")
		drawStoneNumber(scene, step, symbol, kit.Gold)
	}
	lit := spell.lit(now)
	for symbol, sign := range sigilSigns() {
		at, size := standingStone(symbol), 1.0
		foot := footOf(cell{X: at.X, Z: at.Z})
		box := scene.Hitbox("stone", symbol, foot, answerBoxWidth, float64(at.Y)+2.4,
			kit.PointAt(sigilStone(symbol), 0))
		if symbol == lit {
			box.Usable = !spell.justEntered(now) || now >= spell.EnteredAt+doubleClick
			size = 1.6
		}
		scene.ItemDisplay("sign", symbol, footOf(at).Plus(0, 1.7, 0), size, sign.item)
		scene.Label("name", symbol, stoneFace(at).Plus(0, -0.6, 0), 1.4, kit.White, minigames.Say(sign.name))
	}
	if lit >= 0 {
		s.drawGlow(now, scene, lit)
	}
	spell.drawArenaPrompt(now, scene, vec{X: 0.5, Y: 4.9, Z: -4})
	spell.drawFuse(now, scene, cell{Y: -1, Z: altarZ + 1}, sigilFuseArm)
	s.drawSpell(now, scene)
}

// stoneFace is just in front of the top of a standing stone, as seen from the start.
func stoneFace(token cell) vec {
	return footOf(token).Toward(circleStart().Plus(0, float64(token.Y), 0), 0.1)
}

func drawStoneNumber(scene *minigames.ArenaScene, step, symbol int, color minigames.Color) {
	scene.Label("order", step, stoneFace(standingStone(symbol)).Plus(0, -1.5, 0), 3, color, minigames.Number(step+1))
}

// drawGlow shows a stone as it flashes or is touched.
func (s *sigil) drawGlow(now millis, scene *minigames.ArenaScene, symbol int) {
	spell, at, sign := &s.spell, standingStone(symbol), sigilSigns()[symbol]
	step, top := spell.Flashes(now)+len(spell.Entered), cell{X: at.X, Y: at.Y - 1, Z: at.Z}
	if spell.lastWasWrong() {
		scene.Block("cap", 0, top, sign.cap).Cracked(8)
		scene.Particles("smoke", step, at.Centre(), 0.4, 30, "large_smoke")
		scene.Animate("jolt", step, minigames.Key{}, minigames.Hurt)
		return
	}
	scene.Blocks("glow", 0, cell{X: at.X, Y: -1, Z: at.Z}, top, "ochre_froglight")
	scene.Blocks("beam", 0, cell{X: at.X, Y: at.Y + 3, Z: at.Z}, cell{X: at.X, Y: 10, Z: at.Z}, "end_rod")
	if spell.justEntered(now) {
		scene.Particles("sparks", step, at.Centre(), 0.5, 10+6*len(spell.Entered), "witch")
		touched := spell.EnteredAt
		kit.Flight{From: stoneFace(at), To: altarTop(), Rise: 1, Start: touched, End: touched + effectTime}.
			Move(scene.Item("offering", step, altarTop(), sign.item), now)
	}
}

// drawSpell lights a candle by the altar for each right sign, and shows how the spell ended.
func (s *sigil) drawSpell(now millis, scene *minigames.ArenaScene) {
	spell := &s.spell
	for step, x := range [sigilSteps]int{-3, -2, -1, 1, 2, 3} {
		candle := "purple_candle[candles=3]"
		if step < spell.Right() {
			candle = "white_candle[candles=4,lit=true]"
		}
		scene.Block("candle", step, cell{X: x, Z: altarZ}, candle)
	}
	switch {
	case spell.failed:
		drawStoneNumber(scene, spell.Right(), spell.Steps[spell.Right()], kit.Red)
		scene.Particles("fizzle", 0, altarTop(), 0.4, 30, "large_smoke")
	case spell.Done():
		const riseEvery millis = 80
		top := min(3+int((now-spell.EnteredAt)/riseEvery), 10)
		scene.Blocks("spell", 0, cell{Y: 2, Z: altarZ}, cell{Y: top, Z: altarZ}, "magenta_stained_glass")
		scene.Particles("cast", 0, altarTop().Plus(0, 2, 0), 1.5, 120, "end_rod")
	}
}
