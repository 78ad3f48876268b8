package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// beltBlocks is how far a dish travels in a lap. It keeps dishes, and their names, a block apart or more.
	beltBlocks        = 9
	beltZ, pantryWall = -3, -8
	// cardY is the lower of the recipe card's two rows of blocks.
	cardY = 4
)

func potCell() cell { return cell{Y: 2, Z: -6} }
func potRim() vec   { return potCell().Centre().Plus(0, 0.5, 0) }

func recipeArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -8, Y: -1, Z: pantryWall - 1}, Max: cell{X: 8, Y: 9, Z: 4}, Build: buildKitchen,
		Start: vec{X: 0.5, Z: 1.5}, Focus: vec{X: 0.5, Y: 1.7, Z: beltZ + 0.5}, DemoView: vec{X: 2.5, Y: 1, Z: 3.5},
		Tool: "wooden_shovel", Reach: 6, StallsHeight: 5,
	}
}

func buildKitchen(b *minigames.Builder) {
	b.Paint(-8, -1, pantryWall, 8, -1, 4, func(x, _, z int) string {
		return [...]string{"smooth_sandstone", "terracotta"}[(x+z)&1]
	})
	b.Fill(-8, 0, pantryWall-1, 8, 7, pantryWall, "white_terracotta")
	b.Fill(-8, 0, pantryWall, 8, 2, pantryWall, "light_blue_terracotta")
	for _, y := range [...]int{cardY - 1, cardY + 2} {
		b.Fill(-7, y, pantryWall, 7, y, pantryWall, "stripped_dark_oak_log[axis=x]")
	}
	b.Fill(-7, cardY, pantryWall, 7, cardY+1, pantryWall, "dark_oak_planks")
	b.Fill(-8, 7, pantryWall+1, 8, 7, pantryWall+1, "brick_stairs[facing=north]")
	b.Fill(-8, 8, pantryWall-1, 8, 8, pantryWall, "brick_slab")
	for _, x := range [...]int{-8, 8} {
		b.Fill(x, 0, pantryWall, x, 6, pantryWall+1, "dark_oak_log")
		b.Fill(x, 0, pantryWall+2, x, 0, -1, "bricks")
		b.Put(x, 1, -1, "lantern")
	}
	buildCounters(b)

	b.Fill(-4, 0, beltZ, 4, 0, beltZ, "polished_deepslate")
	b.Fill(-5, 0, beltZ, -5, 2, beltZ, "waxed_copper_block")
	b.Fill(5, 0, beltZ, 5, 2, beltZ, "waxed_copper_block")
	b.Put(-5, 1, beltZ, "dropper[facing=east]")
	b.Put(5, 1, beltZ, "dropper[facing=west]")

	pot := potCell()
	b.Fill(pot.X-2, 0, pot.Z-1, pot.X+2, 0, pot.Z, "stone_bricks")
	b.Put(pot.X-1, 1, pot.Z, "stone_brick_stairs[facing=east]")
	b.Put(pot.X+1, 1, pot.Z, "stone_brick_stairs[facing=west]")
	b.Put(pot.X, 1, pot.Z, "fire")
	b.Put(pot.X, pot.Y, pot.Z, "water_cauldron[level=3]")
}

// buildCounters lines the sides, since the dishes need a plain wall behind them.
func buildCounters(b *minigames.Builder) {
	for i, counter := range [...][2]string{
		{"barrel[facing=east]", "barrel[facing=east]"}, {"smoker[facing=east,lit=true]", "air"},
		{"crafting_table", "potted_red_mushroom"}, {"stripped_oak_wood", "cake"}, {"barrel[facing=east]", "pumpkin"},
		{"hay_block", "hay_block"}, {"furnace[facing=west,lit=true]", "air"}, {"stripped_oak_wood", "brewing_stand"},
		{"stripped_oak_wood", "potted_fern"}, {"barrel[facing=west]", "melon"},
	} {
		x, z := i/5*14-7, i%5-5
		b.Put(x, 0, z, counter[0])
		b.Put(x, 1, z, counter[1])
	}
}

func (r *recipe) DrawArena(now millis, scene *minigames.ArenaScene) {
	scene.Click = &minigames.Input{Kind: minigames.Point}
	cook := scene.Mob("cook", 0, vec{X: 2.5, Y: 1, Z: -5.5}, "villager").Facing(20)
	if now < 0 {
		return
	}
	if r.smoking(now) {
		cook.In(minigames.ShakingHead)
		scene.Prompt = minigames.Say("smoking")
		scene.Particles("fumes", int(now/250), potRim().Plus(0, 0.3, 0), 0.3, 12, "large_smoke")
	}
	scene.Status = progress(r.steps, len(r.card))
	r.drawWallCard(scene)
	r.drawPot(now, scene)
	for i := range r.belt {
		if r.belt[i].taken {
			r.drawToss(now, scene, i)
		} else if !r.env.Over() {
			r.drawDish(now, scene, i)
		}
	}
}

// onBelt is the place in the kitchen of a box on the board's belt.
func onBelt(dish minigames.Box) vec {
	return vec{X: 0.5 + beltBlocks*(dish.X/beltTravel-0.5), Y: 1.1, Z: beltZ + 0.5}
}

// drawDish names the dish too, since a dropped item is small and turns edge on.
func (r *recipe) drawDish(now millis, scene *minigames.ArenaScene, index int) {
	path, style := r.beltPath(index, now), ingredients()[r.belt[index].kind]
	pick := kit.PointAt(path.At(now), 0)
	if underHood(pick) {
		return
	}
	lap := index + len(r.belt)*int(path.End/beltLap)
	at, end := onBelt(path.At(now)), onBelt(path.To)
	dish := scene.Item("dish", lap, at, style.item).Uses(pick).Glide(end, path.End)
	dish.Size = vec{X: 0.75, Y: 1.1, Z: 0.75}
	color := kit.White
	if r.smoking(now) {
		color = kit.Slate
	}
	scene.Label("name", lap, at.Plus(0, 0.75, 0), 0.8, color, minigames.Say(style.name)).
		Glide(end.Plus(0, 0.75, 0), path.End)
	scene.BlockDisplay("plate", lap, at.Plus(0, -0.06, 0), vec{X: 0.7, Y: 0.08, Z: 0.7}, "smooth_quartz").
		Glide(end.Plus(0, -0.06, 0), path.End)
	if r.spoiled && r.picked == index && now < r.lastAt+effectTime {
		scene.Particles("refused", r.wrong, at.Plus(0, 0.3, 0), 0.2, 3, "angry_villager")
	}
}

func (r *recipe) drawToss(now millis, scene *minigames.ArenaScene, index int) {
	taken := r.belt[index].takenAt
	toss := kit.Flight{
		From: onBelt(r.beltPath(index, taken).At(taken)), To: potRim(), Rise: 1.2, Start: taken, End: taken + effectTime,
	}
	switch {
	case now < toss.End:
		toss.Move(scene.Item("tossed", index, toss.From, ingredients()[r.belt[index].kind].item), now)
		scene.Particles("picked", index, toss.From.Plus(0, 0.3, 0), 0.25, 8, "happy_villager")
	case now < toss.End+minigames.Breather:
		scene.Particles("splash", index, potRim(), 0.3, 20+10*r.steps, "splash")
		scene.Cue(toss.End, kit.Sound("block.bubble_column.upwards_inside", 1.4))
	}
}

// drawPot has the brew rise with each step, and take the colour of what went in last.
func (r *recipe) drawPot(now millis, scene *minigames.ArenaScene) {
	const simmer = 500
	brew, height := "light_blue", 0.1+0.06*float64(r.steps)
	if r.steps > 0 {
		brew = [recipeKinds]string{"lime", "white", "yellow", "blue", "gray", "magenta"}[r.card[r.steps-1]]
	}
	if r.spoiled {
		brew = "green"
	}
	size := vec{X: 0.76, Y: height, Z: 0.76}
	scene.BlockDisplay("brew", 0, potRim().Plus(0, height/2-0.02, 0), size, brew+"_concrete_powder")
	scene.Particles("simmer", int(now/simmer), potRim().Plus(0, height+0.1, 0), 0.2, 2+2*r.steps, "bubble_pop")
	if r.steps == len(r.card) {
		scene.Item("stew", 0, potRim().Plus(0, height+0.2, 0), "rabbit_stew")
		scene.Particles("delight", 0, vec{X: 2.5, Y: 3, Z: -5.5}, 0.4, 6, "heart")
	}
}

// drawWallCard gives each step a panel and a name, which are what Bedrock shows, and a picture.
func (r *recipe) drawWallCard(scene *minigames.ArenaScene) {
	for step, kind := range r.card {
		x, wanted := 2*step-len(r.card)+1, ingredients()[kind]
		panel, color, size := "dark_oak_planks", kit.Grey, 1.0
		switch {
		case step < r.steps:
			panel, color = "green_concrete", kit.Green
		case step == r.steps:
			panel, color, size = "gold_block", kit.White, 1.3
		}
		scene.Blocks("panel", step, cell{X: x, Y: cardY, Z: pantryWall}, cell{X: x, Y: cardY + 1, Z: pantryWall}, panel)
		front := vec{X: float64(x) + 0.5, Y: cardY, Z: pantryWall + 1.1}
		scene.ItemDisplay("wanted", step, front.Plus(0, 1.3, 0), size, wanted.item)
		scene.Label("step", step, front.Plus(0, 0, 0.3), 1.8, color, minigames.Say(wanted.name))
	}
}
