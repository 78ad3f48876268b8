package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	harvestPlants        = 20
	harvestEvery  millis = 12_000 / harvestPlants
	harvestTime   millis = 15_000
	cropKinds            = 6
	plantSize            = 76
)

func harvestGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "harvest", Name: "Harvest Dash", Family: minigames.Catalog, Icon: "carrot", Rules: 1,
		Trains:     "cute",
		Activities: []string{"herbalism", "gathering", "farming", "quick-gather"},
		Events:     []string{"spawn_index", "hit"},
		Settings: []minigames.Setting{
			speedSetting("how fast a crop wilts", [3]string{"1.2", "1.4", "1.7"}),
		},
		TieBreak: minigames.ByReaction,
		Quickest: 220,
		Texts: map[string]string{
			"goal":     "Crops pop up all over the field. Pick them before they wilt!",
			"controls": "Aim at a crop and click.",
			"scoring":  "Every crop counts. Grabbing dirt slows you for a moment.",
			"hint":     "Click the crops, smallest first",
			"progress": "Picked {count}/{total}",
			"gone":     "Wilted!",
			"fumble":   "Just dirt!",

			"arena-hint": "Click each crop once, before it shrinks away",
		},
		Arena: harvestArena(), Start: startHarvest,
	}
}

type harvest struct{ targets }

func crops() [cropKinds]string {
	return [...]string{"carrot", "wheat", "beetroot", "sweet_berries", "melon_slice", "red_mushroom"}
}

func cropBeds() kit.Grid { return kit.Grid{Area: kit.Box(36, 172, 728, 360), Columns: 7, Rows: 4} }

// startHarvest gives each plant its own bed and its own time slot, so that none overlap and all can be picked.
func startHarvest(env *minigames.Env) minigames.Game {
	h := &harvest{targets{
		env: env, all: make([]target, harvestPlants),
		hitSound: "block.sweet_berry_bush.pick_berries", wrongClickSound: "block.rooted_dirt.hit",
	}}
	beds := kit.Shuffled(cropBeds().Columns*cropBeds().Rows, env.Rand)
	for i := range h.all {
		bed := cropBeds().Cell(beds[i])
		x := bed.X + float64(env.Rand.Between(0, int(bed.W)-plantSize))
		y := bed.Y + float64(env.Rand.Between(0, int(bed.H)-plantSize))
		place := kit.Box(x, y, plantSize, plantSize)
		from := millis(i)*harvestEvery + env.Rand.Wait(0, harvestEvery-1)
		h.all[i] = target{
			id: i, kind: env.Rand.Below(cropKinds), box: place,
			from: from, until: from + atSpeed(env, env.Rand.Wait(1000, 2500)),
		}
	}
	return h
}

func (h *harvest) Length() (shortest, longest millis) { return harvestTime, harvestTime }

func (h *harvest) Advance(to millis) { h.expire(to) }

func (h *harvest) Input(in minigames.Input) { h.click(in) }

func (h *harvest) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(h.hits, harvestPlants)
	drawFarm(scene)
	picked := 0
	for i := range h.all {
		plant := &h.all[i]
		item := crops()[plant.kind]
		switch {
		case plant.open(now):
			scene.Rect("mound", i, plant.box, 0x7d5836).On(3).AsTarget()
			wilt := kit.Path{From: plant.box, To: plant.box.Inset(26), Start: plant.from, End: plant.until}
			wilt.Move(scene.Icon("crop", i, plant.box, item), now)
			scene.Cue(plant.from, kit.Sound("item.crop.plant", 1.2))
		case plant.hit:
			x, y := plant.box.Centre()
			drawSparks(scene, i, x, y, kit.Green, plant.hitAt, now)
			shelf := kit.Box(float64(160+30*i), 118, 30, 30)
			flight := kit.Path{
				From: plant.box.Inset(10), To: shelf, Start: plant.hitAt + 100, End: plant.hitAt + effectTime,
			}
			shape := flight.Move(scene.Icon("crop", i, shelf, item), now)
			if now < flight.End {
				shape.On([...]int{9, 10, 13, 14}[picked%4])
			}
			picked++
		case i < h.recorded:
			scene.Icon("crop", i, plant.box.Inset(20), "dead_bush")
		}
	}
}

func drawFarm(scene *minigames.Scene) {
	drawRects(scene, "farm",
		rect{0, 60, 800, 90, daySky, 1}, rect{0, 150, 800, 22, grass, 1},
		rect{0, 172, 30, 368, grass, 1}, rect{770, 172, 30, 368, grass, 1},
		rect{30, 172, 740, 368, soil, 1}, rect{724, 68, 40, 40, 0xfff2a0, 2}, rect{156, 148, 608, 8, plank, 2},
		rect{30, 98, 104, 62, 0xb5372f, 2}, rect{22, 86, 120, 12, bark, 2}, rect{46, 72, 72, 14, bark, 2},
		rect{64, 120, 36, 40, kit.White, 3}, rect{69, 125, 26, 35, bark, 4})
	drawCloud(scene, "cloud", 330, 70)
	for row := range 8 {
		scene.Rect("furrow", row, kit.Box(30, float64(200+45*row), 740, 9), 0x4a301c).On(2)
	}
}
