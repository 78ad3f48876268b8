package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// leapTime is how long a landed fish is in the air.
const leapTime millis = 1200

func pier() vec       { return vec{X: 0.5, Z: 0.5} }
func bobberSpot() vec { return vec{X: 0.5, Y: -0.1, Z: -4.5} }

func fishingArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -7, Y: -3, Z: -12}, Max: cell{X: 7, Y: 7, Z: 4}, Build: buildPond,
		Start: pier(), Focus: bobberSpot().Plus(0, 0.3, 0), DemoView: vec{X: 3.5, Y: 2, Z: 1.5}, DemoLead: 1500,
		Tool: "fishing_rod",
	}
}

func buildPond(b *minigames.Builder) {
	bed := kit.Mottled("sand", "sand", "clay", "gravel")
	for x := -7; x <= 7; x++ {
		for z := -12; z <= 4; z++ {
			switch out := x*x + (z+4)*(z+4); {
			case out <= 28:
				b.Put(x, -2, z, bed(x, 0, z))
				b.Put(x, -1, z, "water")
			case out <= 40:
				b.Put(x, -1, z, "sand")
			case z < 1:
				b.Put(x, 0, z, kit.Mottled("air", "air", "short_grass", "air", "cornflower", "air", "poppy")(x, 0, z))
			}
		}
	}
	b.Fill(-1, -1, 0, 1, -1, 4, "spruce_planks")
	for _, x := range [...]int{-2, 2} {
		b.Put(x, -1, 0, "stripped_spruce_log")
		b.Put(x, 0, 0, "spruce_fence")
		b.Put(x, 1, 0, "lantern")
	}
	for _, pad := range [...]cell{{X: -3, Z: -6}, {X: 3, Z: -7}, {X: 4, Z: -3}, {X: -4, Z: -2}} {
		b.Put(pad.X, 0, pad.Z, "lily_pad")
	}
	reeds := [...]cell{{X: -6, Y: 2, Z: -4}, {X: -6, Y: 1, Z: -5}, {X: 6, Y: 1, Z: -5}, {X: 4, Y: 2, Z: -8}}
	for _, reed := range reeds {
		b.Fill(reed.X, 0, reed.Z, reed.X, reed.Y, reed.Z, "sugar_cane")
	}
	kit.Tree(b, -5, -10, 4, "oak")
	kit.Tree(b, 5, -10, 5, "birch")
	b.Fill(-2, 0, -11, 2, 0, -11, "barrel[facing=up]")
}

func (f *fishing) DrawArena(now millis, scene *minigames.ArenaScene) {
	bite, settled := f.shown(now, castPause)
	scene.Status, scene.Click = kit.RoundStatus(bite, fishingBites), &minigames.Input{Kind: minigames.Press}
	if f.holding {
		scene.Click.Kind = minigames.Release
	}
	f.drawCatches(now, scene)
	switch {
	case now < 0:
	case settled:
		f.drawOutcome(now, scene, bite)
	default:
		f.drawLine(now, scene, bite)
	}
}

func fishKinds() [fishingBites]string {
	return [...]string{"cod", "salmon", "tropical_fish", "pufferfish", "salmon"}
}

// drawCatches puts each landed fish on a barrel across the pond.
func (f *fishing) drawCatches(now millis, scene *minigames.ArenaScene) {
	for i, credit := range f.credits {
		if credit > 0 && (i < f.current()-1 || now >= f.ended+leapTime) {
			scene.ItemDisplay("catch", i, vec{X: float64(i) - 1.5, Y: 1.5, Z: -10.5}, 0.9, fishKinds()[i])
		}
	}
}

// drawLine shows the green zone before the bite, since a distant player sees the needle start late.
func (f *fishing) drawLine(now millis, scene *minigames.ArenaScene, bite int) {
	along := func(held millis) float64 { return float64(held) / float64(tensionScale) }
	scene.Meter = minigames.Meter{From: along(f.reels[bite] - f.slack), To: along(f.reels[bite] + f.slack)}
	cast := f.ended + min(castPause, castPause*millis(bite))
	scene.Animate("cast", bite, minigames.Key{}, minigames.Swing)
	scene.Cue(cast, kit.Sound("entity.fishing_bobber.throw", 0.6))
	if !f.scared() {
		scene.Cue(f.start, kit.Sound("entity.fishing_bobber.splash", 1))
	}
	float, color, words := bobberSpot(), kit.White, "wait"
	if bobber := scene.Bobber("bobber", bite, float); f.biting(now) {
		bobber.In(minigames.Biting)
		color, words = kit.Gold, "hold"
		// Six of each is what the game makes, and what bots wait for.
		scene.Particles("bubbles", bite, float, 0.25, 6, "bubble").AsPrivate()
		scene.Particles("wake", bite, float, 0.25, 6, "fishing").AsPrivate()
		scene.Particles("splash", bite, float, 0.4, 40, "splash").AsPrivate()
	} else if now < f.calmAt {
		color, words = kit.Orange, "scare"
		scene.Particles("scare", int(f.calmAt), float, 0.6, 25, "splash")
	}
	if f.holding {
		color, words, scene.Meter.Needle = kit.Green, "reel", along(now-f.heldAt)
		scene.Particles("thrash", int(now/200), float, 0.4, 15, "splash").AsPrivate()
	}
	drawWordsOverPond(scene, color, words).AsPrivate()
}

func (f *fishing) drawOutcome(now millis, scene *minigames.ArenaScene, bite int) {
	float, color, particle := bobberSpot(), kit.Red, "smoke"
	if f.credits[bite] > 0 {
		color, particle = kit.Green, "splash"
		if now < f.ended+leapTime {
			kit.Flight{From: float, To: pier().Plus(0.6, 0.6, -1), Rise: 2.2, Start: f.ended, End: f.ended + leapTime}.
				Move(scene.Mob("fish", bite, float, fishKinds()[bite]), now)
		}
	}
	scene.Particles("outcome", bite, float, 0.4, 50, particle)
	drawWordsOverPond(scene, color, f.outcome)
}

// drawWordsOverPond keeps them between the bobber and the catches, as the player sees those.
func drawWordsOverPond(scene *minigames.ArenaScene, color minigames.Color, words string) *minigames.Thing {
	return scene.Label("prompt", 0, bobberSpot().Plus(0, 0.75, 0), 1.7, color, minigames.Say(words))
}
