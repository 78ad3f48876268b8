package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/internal/recall"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	recipeTime millis = 20_000
	beltLap    millis = 6000
	// smokeTime is how long the pot takes nothing after a wrong dish, from rules 2. Before, it paid to pick every dish
	// as it passed.
	smokeTime millis = 1500
	// The first six ingredients go on cards. The rest are decoys.
	recipeKinds, recipeDecoys = 6, 3
	dishSize                  = 76
	// Dishes enter and leave the belt under a hood at each end, as wide as they are.
	beltTravel = minigames.Width - dishSize
)

func recipeGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "recipe", Name: "Cauldron Cook", Family: minigames.Catalog, Icon: "cauldron", Rules: 2,
		Trains:     "clever",
		Activities: []string{"cooking", "preservation", "alchemy", "complex-crafting"},
		Events:     []string{"step", "ingredient_id", "correct"},
		Settings: []minigames.Setting{
			speedSetting("how fast the belt moves", [3]string{"1.25", "1.5", "1.75"}),
		},
		Quickest: 300,
		Texts: map[string]string{
			"goal":     "Follow the recipe! Grab its ingredients from the belt, in order.",
			"controls": "Aim at an ingredient on the belt and click.",
			"scoring":  "Finish in 20 seconds. Wrong ingredients spoil the brew a little.",
			"hint":     "Find the framed ingredient on the belt",
			"progress": "Added {count}/{total}",
			"added":    "In it goes!",
			"complete": "Delicious!",
			"wrong":    "Yuck!",
			"smoking":  "Let the smoke clear...",
			"herb":     "Herb", "salt": "Salt", "oil": "Oil", "water": "Water", "ash": "Ash", "crystal": "Crystal",

			"arena-hint": "On the belt, click what the gold panel shows",
		},
		Arena: recipeArena(), Start: startRecipe,
	}
}

type ingredient struct {
	name, item string
	brew       minigames.Color
}

func ingredients() [recipeKinds + recipeDecoys]ingredient {
	return [...]ingredient{
		{"herb", "fern", kit.Green}, {"salt", "sugar", 0xe8ecf2}, {"oil", "honey_bottle", kit.Gold},
		{"water", "water_bucket", kit.Blue}, {"ash", "gunpowder", kit.Grey}, {"crystal", "amethyst_shard", kit.Purple},
		{item: "rotten_flesh"}, {item: "spider_eye"}, {item: "poisonous_potato"},
	}
}

type dish struct {
	kind    int
	taken   bool
	takenAt millis
}

type recipe struct {
	env          *minigames.Env
	card         []int
	belt         []dish
	steps, wrong int
	// The last dish picked has the index picked, and spoiled the brew if it was wrong.
	lastAt  millis
	picked  int
	spoiled bool
}

// dealCard repeats no ingredient, from rules 2, since each repeat makes a lucky run of picks likelier.
func dealCard(env *minigames.Env) []int {
	steps := env.Rand.Between(4, 6)
	if env.Rules < 2 {
		return recall.Extend(nil, steps, recipeKinds, env.Rand)
	}
	return kit.Shuffled(recipeKinds, env.Rand)[:steps]
}

func startRecipe(env *minigames.Env) minigames.Game {
	r := &recipe{env: env, card: dealCard(env)}
	for _, i := range kit.Shuffled(len(r.card)+recipeDecoys, env.Rand) {
		kind := recipeKinds + i - len(r.card)
		if i < len(r.card) {
			kind = r.card[i]
		}
		r.belt = append(r.belt, dish{kind: kind})
	}
	return r
}

// beltPath is a dish's crossing of the board, from right to left, that is under way at a time.
func (r *recipe) beltPath(index int, at millis) kit.Path {
	lap := atSpeed(r.env, beltLap)
	start := at - (at+lap*millis(index)/millis(len(r.belt)))%lap
	return kit.Path{
		From: kit.Box(beltTravel, 424, dishSize, 84), To: kit.Box(0, 424, dishSize, 84),
		Start: start, End: start + lap,
	}
}

func (r *recipe) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (r *recipe) Length() (shortest, longest millis) { return 0, recipeTime }

func (r *recipe) Tally() minigames.Tally { return tallyOf(max(4*r.steps-r.wrong, 0), 4*len(r.card)) }

func (r *recipe) Advance(millis) {}

func underHood(in minigames.Input) bool { return in.X < dishSize || in.X >= beltTravel }

// smoking reports whether the pot is refusing dishes.
func (r *recipe) smoking(at millis) bool {
	return r.spoiled && r.env.Rules >= 2 && at < r.lastAt+smokeTime
}

// Input takes one dish at most, since dishes do not overlap.
func (r *recipe) Input(in minigames.Input) {
	open := !r.smoking(in.At) && !underHood(in)
	for i := range r.belt {
		if open && !r.belt[i].taken && r.beltPath(i, in.At).At(in.At).Contains(in.X, in.Y) {
			r.add(i, in)
			return
		}
	}
	r.env.Sound(kit.Sound("entity.player.attack.nodamage", 1.4))
}

func (r *recipe) add(index int, in minigames.Input) {
	picked := &r.belt[index]
	r.lastAt, r.picked, r.spoiled = in.At, index, picked.kind != r.card[r.steps]
	if r.spoiled {
		r.env.Event(r.steps, picked.kind, 0)
		r.wrong++
		r.env.Tell(minigames.Feedback{Label: minigames.Say("wrong"), Sound: kit.Sound("block.lava.extinguish", 1)})
		return
	}
	r.env.Event(r.steps, picked.kind, 1)
	picked.taken, picked.takenAt = true, in.At
	if r.steps++; r.steps < len(r.card) {
		r.env.Tell(minigames.Feedback{
			Grade: minigames.Good, Label: minigames.Say("added"),
			Sound: kit.Sound("entity.generic.splash", 1+float64(r.steps)/6),
		})
		return
	}
	r.env.Tell(minigames.Feedback{
		Grade: minigames.Perfect, Label: minigames.Say("complete"), Sound: kit.Sound("block.brewing_stand.brew", 1.2),
	})
	r.env.End(in.At)
}

// Attempt adds the next ingredient, after one wrong one for each grade below Perfect.
func (r *recipe) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	var attempt minigames.Attempt
	at := max(r.lastAt, 500)
	for mistakes := int(minigames.Perfect - grade); mistakes >= 0; mistakes-- {
		pause := jitter.Wait(450, 800)
		if len(attempt.Inputs) > 0 && r.env.Rules >= 2 {
			pause = smokeTime + pause/4
		}
		in := r.nextClick(at+pause, mistakes == 0, jitter.Below(len(r.belt)))
		attempt.Inputs, at = append(attempt.Inputs, in), in.At
	}
	return attempt
}

// nextClick is the first click, from a time on, at a right or a wrong dish in clear view.
// The search starts at the dish with the index first.
func (r *recipe) nextClick(at millis, right bool, first int) minigames.Input {
	for ; ; at += 100 {
		for offset := range r.belt {
			i := (first + offset) % len(r.belt)
			place := r.beltPath(i, at).At(at)
			inView := place.X >= dishSize && place.X+place.W <= beltTravel
			if !r.belt[i].taken && (r.belt[i].kind == r.card[r.steps]) == right && inView {
				return kit.PointAt(place, at)
			}
		}
	}
}

func (r *recipe) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(r.steps, len(r.card))
	r.drawKitchen(now, scene)
	r.drawCard(scene)
	if r.smoking(now) {
		drawBanner(scene, kit.Box(220, 296, 360, 44), kit.Red, minigames.Say("smoking"))
	}
	for i, dish := range r.belt {
		item := ingredients()[dish.kind].item
		switch {
		case !dish.taken:
			path := r.beltPath(i, now)
			path.Move(scene.Rect("tray", i, path.From, 0x6b7390).On(4).AsTarget(), now)
			path.From = minigames.Around(beltTravel+dishSize/2, 466, 64, 64)
			path.To = minigames.Around(dishSize/2, 466, 64, 64)
			path.Move(scene.Icon("dish", i, path.From, item), now)
		case dish.takenAt == r.lastAt && now < dish.takenAt+effectTime:
			from := r.beltPath(i, dish.takenAt).At(dish.takenAt)
			toss := kit.Path{
				From: kit.Box(from.X+6, 434, 64, 64), To: minigames.Around(400, 268, 36, 36),
				Start: dish.takenAt, End: dish.takenAt + effectTime,
			}
			toss.Move(scene.Icon("dish", i, toss.From, item).On(13), now)
		}
	}
}

func (r *recipe) drawCard(scene *minigames.Scene) {
	width := float64(108 * len(r.card))
	card := kit.Grid{Area: kit.Box(400-width/2, 78, width, 116), Columns: len(r.card), Rows: 1, Gap: 10}
	scene.Rect("card", 0, card.Area.Inset(-6), 0xf0e2bd).On(2)
	for step, kind := range r.card {
		cell, wanted := card.Cell(step), ingredients()[kind]
		face := minigames.Color(0xb7a273)
		switch {
		case step < r.steps:
			face = 0x8fcf86
			scene.Text("added", step, kit.Box(cell.X+cell.W-30, cell.Y+2, 28, 28), 0x1c5c22, minigames.Literal("✔"))
		case step == r.steps:
			face = kit.Gold
			scene.Rect("frame", 0, cell.Inset(-6), kit.Red).On(3)
		}
		scene.Rect("step", step, cell, face).On(4)
		scene.Icon("wanted", step, minigames.Around(cell.X+cell.W/2, cell.Y+42, 64, 64), wanted.item)
		scene.Text("name", step, kit.Box(cell.X+2, cell.Y+80, cell.W-4, 22), kit.Black, minigames.Say(wanted.name))
	}
}

func (r *recipe) drawKitchen(now millis, scene *minigames.Scene) {
	const pot = 0x24262e
	brew := kit.Sky
	if r.spoiled {
		brew = 0x5d6b2a
	} else if r.steps > 0 {
		brew = ingredients()[r.card[r.steps-1]].brew
	}
	drawRects(scene, "kitchen",
		rect{0, 60, 800, 350, 0x6a4a34, 1}, rect{0, 410, 800, 130, kit.Navy, 1}, rect{0, 418, 800, 96, kit.Black, 2},
		rect{0, 404, dishSize, 120, 0x8d93a3, 9}, rect{beltTravel, 404, dishSize, 120, 0x8d93a3, 9},
		rect{0, 404, dishSize, 14, iron, 10}, rect{beltTravel, 404, dishSize, 14, iron, 10},
		rect{60, 320, 190, 12, plank, 2}, rect{550, 320, 190, 12, plank, 2},
		rect{306, 268, 188, 18, kit.Slate, 4}, rect{316, 286, 168, 84, pot, 4},
		rect{316, 370, 24, 40, pot, 4}, rect{460, 370, 24, 40, pot, 4},
		rect{320, 258, 160, 18, brew, 5}, rect{346, 392, 108, 18, kit.Orange, 2}, rect{368, 378, 64, 24, kit.Gold, 3})
	for i, item := range [...]string{"bread", "red_mushroom", "carrot", "lantern", "beetroot", "cod"} {
		scene.Icon("larder", i, kit.Box(float64(72+i%3*60+i/3*490), 274, 46, 46), item)
	}
	for i := range 3 {
		life := millis(1100 + 300*i)
		born, x := now-now%life, float64(352+48*i)
		bubble := kit.Path{
			From: minigames.Around(x, 256, 20, 20), To: minigames.Around(x, 210, 2, 2), Start: born, End: born + life,
		}
		bubble.Move(scene.Rect("bubble", i, bubble.From, brew).On(3), now)
	}
}
