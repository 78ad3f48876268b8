package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// The wolf growls below growlingTrust. Sitting, it begs above beggingTrust, so it stops just before it leaves.
	growlingTrust, beggingTrust = 25, 78
	// boltTime is how long a startled wolf takes to reach its den, and later to come out.
	boltTime millis = 300
	// tossTime is how long a bone is in the air.
	tossTime millis = 350
)

// The wolf comes from the side, so that the player can see how near it is.
func wolfDen() vec  { return vec{X: -4, Z: -6} }
func wolfMat() vec  { return vec{X: 0.5, Z: -2.5} }
func campSpot() vec { return vec{X: 0.5, Z: 0.5} }

func patienceArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -9, Y: -1, Z: -13}, Max: cell{X: 8, Y: 11, Z: 4}, Build: buildCamp,
		Start: campSpot(), Focus: wolfMat().Plus(-0.4, 0.6, 0), DemoView: vec{X: 2.5, Y: 1, Z: 2.5},
		Tool: "bone", StallsHeight: 4,
	}
}

func buildCamp(b *minigames.Builder) {
	floor := kit.Mottled("podzol", "grass_block", "grass_block", "podzol", "coarse_dirt", "grass_block")
	undergrowth := kit.Mottled("air", "fern", "air", "air", "short_grass", "air", "fern", "air", "red_mushroom", "air")
	b.Paint(-9, -1, -13, 8, -1, 4, floor)
	b.Paint(-9, 0, -13, 8, 0, 4, undergrowth)
	b.Fill(-5, 0, -7, 5, 0, 3, "air")
	b.Paint(-5, -1, -7, 3, -1, 2, func(x, _, z int) string {
		if onTrail := kit.Abs(x-z-3) <= 1 && x < 0; onTrail || z >= -3 && x >= -1 {
			return "coarse_dirt"
		}
		return ""
	})
	b.Put(0, -1, -3, "lime_wool")
	buildDen(b)
	buildTent(b, 5, -6)
	for _, tree := range [...]cell{{X: -7, Y: 9, Z: -11}, {X: -1, Y: 10, Z: -11}, {X: 6, Y: 8, Z: -11}, {X: 2, Y: 6, Z: -10}} {
		plantSpruce(b, tree)
	}
	b.Put(3, 0, -3, "campfire")
	b.Fill(5, 0, -3, 5, 0, -1, "spruce_log[axis=z]")
	b.Put(5, 1, -1, "lantern")
	b.Fill(-5, 0, 0, -3, 0, 0, "stripped_spruce_log[axis=x]")
	b.Put(-6, 0, -2, "sweet_berry_bush[age=3]")
}

// buildDen heaps rocks around a hollow that opens towards the camp. They are dark, so that the wolf shows.
func buildDen(b *minigames.Builder) {
	rock := kit.Mottled("cobbled_deepslate", "smooth_basalt", "cobbled_deepslate", "mud")
	b.Paint(-8, 0, -10, -2, 3, -6, func(x, y, z int) string {
		switch out := (x+5)*(x+5) + (z+8)*(z+8) + y*y; {
		case out > 11 || y < 2 && x >= -5 && x <= -3 && z >= -8:
			return ""
		case y >= 2 && out > 7:
			return "moss_block"
		}
		return rock(x, y, z)
	})
}

// buildTent puts the middle of its mouth at x and z.
func buildTent(b *minigames.Builder, x, z int) {
	for y := range 2 {
		half := 2 - y
		b.Fill(x-half, y, z-2, x+half, y, z, "air")
		b.Fill(x-half, y, z-3, x+half, y, z-3, "orange_terracotta")
		b.Fill(x-half, y, z-3, x-half, y, z, "acacia_stairs[facing=east]")
		b.Fill(x+half, y, z-3, x+half, y, z, "acacia_stairs[facing=west]")
	}
	b.Fill(x, 2, z-3, x, 2, z, "acacia_slab")
	b.Fill(x, 0, z, x, 1, z, "spruce_fence")
	b.Fill(x+1, 0, z-2, x+1, 0, z, "red_carpet")
}

// plantSpruce grows a spruce from Y=0, with its tip at top.
func plantSpruce(b *minigames.Builder, top cell) {
	b.Paint(top.X-2, 3, top.Z-2, top.X+2, top.Y, top.Z+2, func(x, y, z int) string {
		if down := top.Y - y; kit.Abs(x-top.X)+kit.Abs(z-top.Z) > min(down/2+down%2*2-min(down, 1), 3) {
			return ""
		}
		return "spruce_leaves[persistent=true]"
	})
	b.Fill(top.X, 0, top.Z, top.X, top.Y-2, top.Z, "spruce_log")
}

func (p *patience) DrawArena(now millis, scene *minigames.ArenaScene) {
	scene.Click, scene.Meter = &minigames.Input{Kind: minigames.Press}, minigames.Meter{From: calmTrust / 100.0, To: 1}
	wolf := scene.Mob("wolf", 0, wolfDen(), "wolf").Facing(-40)
	if now < 0 {
		return
	}
	scene.Status, scene.Meter.Needle = progress(p.fed, len(p.peaks)), p.trust(min(now, patienceTime))/100
	near, change, until := followCurve(now, 100, p.nearness)
	wolf.At, wolf.Stance = wolfDen().Toward(wolfMat(), near), p.stance(now)
	wolf.Glide(wolfDen().Toward(wolfMat(), near+change), until)
	if wolf.Stance&minigames.Sitting != 0 {
		wolf.Facing(0)
	}
	if color, words := p.advice(now, scene.Cue); now <= patienceTime {
		scene.Label("advice", 0, wolfMat().Plus(0, 1.3, -0.5), 1, color, minigames.Say(words))
	}
	p.drawBones(now, scene)
}

// nearness is how far the wolf has come from its den to the mat, which it is on whenever it is calm. At the end it
// stays there if it has been tamed.
func (p *patience) nearness(at millis) float64 {
	near, share := min(p.trust(min(at, patienceTime))/calmTrust, 1), func(since millis) float64 {
		return min(max(float64(since)/float64(boltTime), 0), 1)
	}
	if p.scaredUntil > 0 {
		near *= max(1-share(at-p.scaredAt), share(at-p.scaredUntil))
	}
	if p.tamed() {
		near += (1 - near) * share(at-patienceTime)
	}
	return near
}

func (p *patience) stance(now millis) (stance minigames.Stance) {
	trust := p.trust(now)
	switch {
	case now > patienceTime && p.tamed():
		return minigames.Tame | minigames.Sitting | minigames.Begging
	case now > patienceTime:
		return 0
	case p.scaredUntil > 0 && now <= p.scaredUntil:
		return minigames.Angry
	case p.tamed():
		stance = minigames.Tame
	case trust < growlingTrust:
		stance = minigames.Angry
	}
	if visit := p.peakAt(now); visit != nil {
		if stance |= minigames.Sitting; trust > beggingTrust && !visit.fed {
			stance |= minigames.Begging
		}
	}
	return stance
}

// drawBones tosses the last bone to the mat, and lays out those that the wolf took.
func (p *patience) drawBones(now millis, scene *minigames.ArenaScene) {
	for i := range p.fed {
		scene.Item("gnawed", i, vec{X: 1.4 + 0.4*float64(i%4), Y: 0.05, Z: -6.5 + 0.6*float64(i/4)}, "bone")
	}
	if p.presses == 0 || now >= p.pressedAt+effectTime {
		return
	}
	mouth := wolfMat().Plus(0, 0.5, 0.5)
	toss := kit.Flight{
		From: campSpot().Plus(0.3, 1.1, -0.7), To: mouth.Plus(0, -0.45, 0.3), Rise: 0.3,
		Start: p.pressedAt, End: p.pressedAt + tossTime,
	}
	switch {
	case p.fed > 0 && p.fedAt == p.pressedAt:
		toss.To = mouth
		scene.Particles("hearts", p.presses, wolfMat().Plus(0, 1, 0), 0.4, 1+2*p.streak, "heart")
	case p.trust(p.pressedAt) <= calmTrust:
		head := wolfDen().Toward(wolfMat(), p.nearness(now)).Plus(0, 1, 0)
		scene.Particles("fright", p.presses, head, 0.3, 4, "angry_villager")
	}
	toss.Move(scene.Item("bone", p.presses, toss.From, "bone"), now)
}
