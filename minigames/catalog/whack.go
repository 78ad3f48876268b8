package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	whackOres         = 30
	whackTiles        = 16
	oreKinds          = 5
	whackEvery millis = 650
)

func whackGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "whack", Name: "Ore Rush", Family: minigames.Catalog, Icon: "diamond_pickaxe", Rules: 1,
		Trains:     "tough",
		Activities: []string{"mining", "quarrying", "logging", "salvage"},
		Events:     []string{"tile_index", "hit"},
		TieBreak:   minigames.ByReaction,
		Quickest:   220,
		Texts: map[string]string{
			"goal":     "Ore glints in the rock. Mine it before it is gone!",
			"controls": "Aim at the ore and click.",
			"scoring":  "Every ore counts. Hitting bare rock stuns you for a moment.",
			"hint":     "Click the ore, not the rock",
			"progress": "Ore {count}/{total}",
			"gone":     "It got away!",
			"fumble":   "Clang!",

			"arena-hint": "Click each ore once, before it goes",
		},
		Arena: whackArena(), Start: startWhack,
	}
}

type whack struct{ targets }

type ore struct {
	block, drop string
	glow        minigames.Color
}

func ores() [oreKinds]ore {
	return [...]ore{
		{"diamond_ore", "diamond", kit.Sky}, {"gold_ore", "gold_ingot", kit.Gold},
		{"emerald_ore", "emerald", kit.Green},
		{"redstone_ore", "redstone", kit.Red}, {"lapis_ore", "lapis_lazuli", kit.Blue},
	}
}

func rockFace() kit.Grid { return kit.Grid{Area: kit.Box(180, 88, 440, 440), Columns: 4, Rows: 4} }

func startWhack(env *minigames.Env) minigames.Game {
	w := &whack{targets{
		env: env, all: make([]target, whackOres),
		hitSound: "block.amethyst_cluster.break", wrongClickSound: "block.stone.hit",
	}}
	stay := millis(700 + 75*env.Band)
	tile := env.Rand.Below(whackTiles)
	for i := range w.all {
		from := millis(i) * whackEvery
		w.all[i] = target{
			id: tile, kind: env.Rand.Below(oreKinds), box: rockFace().Cell(tile), from: from, until: from + stay,
		}
		// No tile stays for two intervals, so only this one can be lit when the next is picked.
		tile = (tile + env.Rand.Between(1, whackTiles-1)) % whackTiles
	}
	return w
}

func (w *whack) Length() (shortest, longest millis) {
	last := w.all[whackOres-1]
	return last.from, last.until
}

func (w *whack) Advance(to millis) {
	w.expire(to)
	if w.recorded == whackOres {
		end := w.all[whackOres-1].until
		if w.all[whackOres-1].hit {
			end = max(w.lastAt, w.missedUntil(whackOres-2))
		}
		w.env.End(end)
	}
}

// missedUntil is when an ore that was not hit went, or else 0.
func (w *whack) missedUntil(index int) millis {
	if w.all[index].hit {
		return 0
	}
	return w.all[index].until
}

func (w *whack) Input(in minigames.Input) {
	w.click(in)
	w.Advance(in.At)
}

func (w *whack) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(w.hits, whackOres)
	w.drawMine(now, scene)
	var busy [whackTiles]bool
	for i := whackOres - 1; i >= 0; i-- {
		vein := &w.all[i]
		style, tile := ores()[vein.kind], vein.box.Inset(3)
		switch {
		case vein.open(now):
			scene.Rect("glow", i, tile, style.glow).On(4).AsTarget()
			scene.Icon("ore", i, tile.Inset(8), style.block)
			drawTimeBar(scene, i, kit.Box(tile.X, tile.Y+tile.H-6, tile.W, 6), kit.White, vein.from, vein.until, now)
			scene.Cue(vein.from, kit.Sound("block.amethyst_block.chime", 1.4))
			busy[vein.id] = true
		case vein.hit && now < vein.hitAt+effectTime && !busy[vein.id]:
			drawCracks(scene, i, tile)
			x, y := tile.Centre()
			drawSparks(scene, i, x, y, style.glow, vein.hitAt, now)
			flight := kit.Path{
				From: minigames.Around(x, y, 60, 60), To: minigames.Around(715, 440, 40, 40),
				Start: vein.hitAt + 150, End: vein.hitAt + effectTime,
			}
			flight.Move(scene.Icon("drop", i, flight.From, style.drop).On(13+i%2), now)
			busy[vein.id] = true
		}
	}
}

func drawCracks(scene *minigames.Scene, index int, tile minigames.Box) {
	for i, crack := range [...][4]float64{
		{20, 0, 7, 20}, {26, 16, 16, 8}, {36, 22, 12, 20}, {42, 38, 22, 22}, {58, 58, 10, 20},
		{66, 74, 16, 7}, {78, 80, 6, 24}, {64, 34, 18, 6}, {80, 24, 24, 10},
	} {
		scene.Rect("crack", index*10+i, kit.Box(tile.X+crack[0], tile.Y+crack[1], crack[2], crack[3]), kit.Black).On(5)
	}
}

func (w *whack) drawMine(now millis, scene *minigames.Scene) {
	drawRects(scene, "mine",
		rect{0, 60, 800, 480, 0x24232b, 1}, rect{146, 60, 28, 480, kit.Brown, 2},
		rect{626, 60, 28, 480, kit.Brown, 2}, rect{110, 60, 580, 22, plank, 3},
		rect{654, 520, 146, 6, iron, 2}, rect{668, 452, 118, 50, 0x7b808c, 9}, rect{662, 444, 130, 10, iron, 10},
		rect{682, 502, 22, 18, kit.Slate, 2}, rect{750, 502, 22, 18, kit.Slate, 2})
	scene.Icon("lamp", 0, kit.Box(82, 82, 56, 56), "lantern")
	scene.Icon("lamp", 1, kit.Box(662, 82, 56, 56), "lantern")
	pick := kit.Box(20, 390, 110, 110)
	if now < w.blockedUntil+wrongClickDelay && w.blockedUntil > 0 {
		pick.Y += 30
		scene.Icon("stunned", 0, kit.Box(45, 350, 60, 60), "barrier")
	}
	scene.Icon("pick", 0, pick, "diamond_pickaxe")
	for i := range whackTiles {
		tile := rockFace().Cell(i).Inset(3)
		scene.Rect("rock", i, tile, kit.Mix(0x5c5e66, 0x74767e, i*37%100)).On(2)
		scene.Rect("grain", 2*i, kit.Box(tile.X+float64(10+i*13%40), tile.Y+float64(14+i*7%24), 38, 9), 0x4d4f57).On(3)
		grain := kit.Box(tile.X+float64(12+i*29%54), tile.Y+float64(60+i*11%26), 26, 9)
		scene.Rect("grain", 2*i+1, grain, 0x85878f).On(3)
	}
	for i := range (w.hits + 2) / 3 {
		row := [...]int{0, 0, 0, 0, 1, 1, 1, 2, 2, 3}[i]
		column := i - [...]int{0, 4, 7, 9}[row]
		slot := kit.Box(float64(667+15*row+30*column), float64(416-30*row), 30, 30)
		scene.Icon("haul", i, slot, ores()[i%oreKinds].drop)
	}
}
