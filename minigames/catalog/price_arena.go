package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	counterZ, stallBack = -4, -7
	// counterEnd is the X of the counter's last block, either way. The narrowest zone needs it all.
	counterEnd = 4
)

func priceArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -7, Y: -1, Z: -9}, Max: cell{X: 7, Y: 7, Z: 3}, Build: buildMarket,
		Start: vec{X: 0.5, Z: 0.5}, Focus: vec{X: 0.5, Y: 1.4, Z: counterZ + 0.5},
		DemoView: vec{X: 2.5, Y: 1, Z: 2.5}, DemoLead: 2500, Tool: "gold_nugget",
	}
}

func buildMarket(b *minigames.Builder) {
	const post, back = counterEnd + 1, stallBack
	b.Paint(-7, -1, -9, 7, -1, 3, kit.Mottled("stone_bricks", "stone_bricks", "andesite", "cobblestone"))
	b.Fill(-post, -1, back, post, -1, counterZ, "spruce_planks")
	b.Fill(-1, -1, 0, 1, -1, 1, "oak_planks")
	b.Fill(-counterEnd, 0, counterZ, counterEnd, 0, counterZ, "stripped_spruce_log[axis=x]")
	b.Fill(-1, 0, counterZ-2, 1, 0, counterZ-1, "spruce_slab")
	b.Fill(-post, 0, back, post, 4, back, "dark_oak_planks") // The pale allay must stand out.
	for _, x := range [...]int{-post, post} {
		b.Fill(x, 0, back, x, 4, back, "spruce_log")
		b.Put(x, 0, counterZ, "spruce_log")
		b.Fill(x, 1, counterZ, x, 3, counterZ, "spruce_fence")
		b.Put(x, 3, counterZ+1, "lantern[hanging=true]")
	}
	b.Paint(-post-1, 4, back, post+1, 5, counterZ+1, func(x, y, z int) string {
		if (y == 5) != (z < counterZ) {
			return ""
		}
		return [...]string{"lime_wool", "white_wool"}[kit.Abs(x)%2]
	})
	for i, x := range [...]int{-4, -3, 3, 4} {
		b.Put(x, 0, back+1, "barrel[facing=up]")
		b.Put(x, 2, back+1, "spruce_slab[type=top]")
		b.Put(x, 3, back+1, [...]string{"cake", "potted_red_tulip", "potted_bamboo", "lantern"}[i])
	}
	b.Put(-4, 1, back+1, "melon")
	b.Put(4, 1, back+1, "pumpkin")
	b.Fill(-7, 0, -5, -7, 0, -3, "hay_block")
	b.Put(-7, 1, -4, "pumpkin")
	b.Put(-6, 0, -2, "composter[level=8]")
	b.Fill(7, 0, -5, 7, 0, -3, "barrel[facing=up]")
	b.Put(7, 1, -4, "melon")
	b.Put(6, 0, -2, "flowering_azalea")
}

// overCounter is the place of a needle's position. The zone is the middle block, so its scale depends on the band.
func (p *price) overCounter(needle float64) vec {
	return vec{X: 0.5 + (needle-priceMiddle)/float64(p.zone), Y: 1.05, Z: counterZ + 0.5}
}

func (p *price) DrawArena(now millis, scene *minigames.ArenaScene) {
	swing, settled := p.shown(now, dealShown)
	scene.Status, scene.Click = kit.RoundStatus(swing, priceSwings), &minigames.Input{Kind: minigames.Press}
	p.drawCounter(scene)
	p.drawResultBlocks(scene, cell{X: -priceSwings / 2, Y: 3, Z: stallBack})
	switch {
	case now < 0:
		drawTrader(scene)
	case settled:
		p.drawDeal(now, scene, swing)
	default:
		drawTrader(scene)
		p.drawOffer(now, scene, swing)
	}
}

// drawCounter lays out the prices, as far as the needle swings.
func (p *price) drawCounter(scene *minigames.ArenaScene) {
	end := int(math.Round(priceSwing / float64(p.zone)))
	for i, block := range [...]string{"coal_block", "gold_block", "emerald_block"} {
		reach := [...]int{end, 1, 0}[i]
		scene.Blocks("price", i, cell{X: -reach, Z: counterZ}, cell{X: reach, Z: counterZ}, block)
	}
}

func traderSpot() vec { return vec{X: 0.5, Y: 0.5, Z: counterZ - 0.7} }

func drawTrader(scene *minigames.ArenaScene) *minigames.Thing {
	return scene.Mob("trader", 0, traderSpot(), "villager").Holding("emerald")
}

// drawOffer has an allay stand for the needle, since every client draws a mob's moves smoothly.
func (p *price) drawOffer(now millis, scene *minigames.ArenaScene, swing int) {
	const lead = 150 // A client draws a mob late, so the server needs to know this far ahead.
	at := func(then millis) vec { return p.overCounter(p.needle(then - p.moves)) }
	allay := scene.Mob("allay", swing, at(now), "allay").Holding(wares()[swing]).AsPrivate()
	if now >= p.moves {
		allay.Glide(at(now+lead), now+lead)
	}
	scene.Particles("arrival", swing, at(p.moves).Plus(0, 0.3, 0), 0.2, 8, "poof").AsPrivate()
	scene.Cue(p.start, kit.Sound("entity.villager.ambient", 1))
}

// drawDeal stops the allay where the player saw it, and has the trader pay what that is worth.
func (p *price) drawDeal(now millis, scene *minigames.ArenaScene, swing int) {
	const mostEmeralds, nod = 5, 200
	stop, credit, head := p.overCounter(float64(p.stopped)), p.credits[swing], traderSpot().Plus(0, 1.9, 0)
	scene.Mob("allay", swing, stop, "allay")
	trader, mood, color := drawTrader(scene), "angry_villager", kit.Red
	switch since := now - p.ended; {
	case p.won(swing):
		if mood, color = "happy_villager", kit.Green; since < dealShown && since/nod%2 == 0 {
			trader.Pitch = 35
		}
	case credit > 0:
		mood, color = "splash", kit.Gold
	default:
		trader.In(minigames.ShakingHead)
	}
	scene.Particles("mood", swing, head, 0.35, 12, mood)
	earned := minigames.Say("percent").With("percent", 100*credit/p.full)
	scene.Label("earned", swing, stop.Plus(0, -0.65, 0.7), 1.6, color, earned)
	for i := range mostEmeralds * credit / p.full {
		flight := kit.Flight{
			From: traderSpot().Plus(0, 1.1, 0.4), To: vec{X: 0.5 + 0.4*float64(i-mostEmeralds/2), Y: 0.8, Z: -1.2},
			Rise: 0.7, Start: p.ended, End: p.ended + minigames.Breather + 60*millis(i),
		}
		if now < flight.End {
			flight.Move(scene.Item("pay", i, flight.From, "emerald").AsCollected(), now)
		}
		scene.Cue(flight.End, kit.Sound("entity.item.pickup", 1+0.2*float64(i)))
	}
}
