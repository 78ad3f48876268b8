package gametest

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

type (
	cell = minigames.Cell
	vec  = minigames.Vec
)

// tower is bell in an arena, where a fence keeps the player in the south. Only a point on the right half rings it.
type tower struct {
	*bell
	draws int
}

func towerGame(flaw string) *minigames.Definition {
	game, builds := bellGame(flaw), 0
	start := game.Start
	if flaw != "no DrawArena" {
		game.Start = func(env *minigames.Env) minigames.Game { return &tower{bell: start(env).(*bell)} }
	}
	game.Texts["arena-hint"] = "Hit the bell"
	arena := &minigames.Arena{
		Min: cell{X: -4, Y: -2, Z: -12}, Max: cell{X: 4, Y: 6, Z: 4}, Start: vec{X: 0.5, Z: 0.5},
		Tool: "stick", Targets: []string{"bell"},
	}
	arena.Build = func(b *minigames.Builder) {
		builds++
		b.Fill(-4, 0, -2, 4, 0, -2, "oak_fence")
		buildFlaw(b, flaw, builds)
	}
	game.Arena = arena
	switch flaw {
	case "no arena-hint":
		delete(game.Texts, "arena-hint")
	case "unfilled hint":
		game.Texts["arena-hint"] = "Hit it {n} times"
	case "too wide":
		arena.Max.X = 40
	case "too far":
		arena.Min.X, arena.Max.X = 40_000, 40_010
	case "new tool":
		arena.Tool = "copper_pickaxe"
	case "target with properties":
		arena.Targets = []string{"bell[facing=north]"}
	case "unknown target":
		arena.Targets = []string{"bell", "gong"}
	case "no targets":
		arena.Targets = nil
	case "demo outside":
		arena.DemoView = vec{X: 9, Y: 1}
	case "far, with a long reach":
		arena.Reach = 12
	}
	return game
}

func buildFlaw(b *minigames.Builder, flaw string, builds int) {
	switch flaw {
	case "panic in Build":
		panic("in Build")
	case "new scenery":
		b.Put(3, 0, -5, "pale_oak_log")
	case "bad property":
		b.Put(3, 0, -5, "oak_stairs[facing=up]")
	case "random scenery":
		b.Put(builds, 0, -5, "stone")
	case "low ceiling":
		b.Put(0, 1, 0, "glass")
	case "pit":
		b.Put(0, -1, 0, "water")
	case "buried demo":
		b.Put(2, 2, 2, "stone")
	case "farmland and grass":
		b.Put(0, -1, 0, "farmland")
		b.Put(0, 0, 0, "short_grass")
	case "far, through a gap", "far, behind a wall":
		b.Put(4, 0, -2, "air")
	case "far, over a step":
		b.Put(4, 0, -2, "stone")
	case "far, over a cliff":
		b.Fill(4, 0, -2, 4, 1, -2, "stone")
	}
}

func (*tower) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (g *tower) Input(in minigames.Input) {
	if in.X >= minigames.Width/2 {
		g.bell.Input(in)
	}
}

func ring() minigames.Input { return minigames.Input{Kind: minigames.Point, X: 700, Y: 300} }

func (g *tower) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	attempt := g.bell.Attempt(step, grade, jitter)
	for i := range attempt.Inputs {
		attempt.Inputs[i].Kind, attempt.Inputs[i].X = minigames.Point, 600
	}
	return attempt
}

func (g *tower) DrawArena(now minigames.Millis, scene *minigames.ArenaScene) {
	g.panicIn("DrawArena")
	scene.Status = minigames.Say("count").With("n", g.hits)
	g.offerRing(now, scene)
	g.drawFlaw(now, scene)
}

func (g *tower) offerRing(now minigames.Millis, scene *minigames.ArenaScene) {
	near, far := cell{Y: 1, Z: -3}, cell{Y: 1, Z: -11}
	switch g.flaw {
	case "click":
		scene.Click = new(ring())
	case "jump":
		scene.Jump = new(ring())
	case "zone":
		scene.Zone("ring", 0, cell{X: 3, Z: 3}, cell{X: 4, Z: 4}, ring())
	case "zone past the fence":
		scene.Zone("ring", 0, far, far, ring())
	case "gliding far off":
		scene.Mob("ring", 0, far.Centre(), "zombie").Glide(vec{Z: -10}, now+100).Uses(ring())
	case "usable display":
		scene.ItemDisplay("ring", 0, near.Centre(), 1, "bell").Uses(ring())
	case "wrong kind":
		scene.Block("ring", 0, near, "bell").Uses(kit.PressAt(0))
	case "wrong point":
		scene.Block("ring", 0, near, "bell").Uses(minigames.Input{Kind: minigames.Point, X: 100})
	case "gone too soon":
		if now < g.deadline()-bellWindow {
			scene.Block("ring", 0, near, "bell").Uses(ring())
		}
	default:
		if strings.HasPrefix(g.flaw, "far") && g.flaw != "farmland and grass" {
			near = far
		}
		scene.Block("ring", 0, near, "bell[facing=south]").Uses(ring())
		scene.Hitbox("decoy", 0, vec{X: 2, Z: -2}, 1, 1, minigames.Input{Kind: minigames.Point, X: 100})
	}
}

func (g *tower) drawFlaw(now minigames.Millis, scene *minigames.ArenaScene) {
	free := vec{X: -2, Y: 1, Z: -5}
	switch g.flaw {
	case "far, behind a wall":
		scene.Block("extra", 0, cell{X: 4, Y: -1, Z: -2}, "stone").AsWall()
	case "block on the start":
		scene.Block("extra", 0, cell{}, "stone")
	case "covered":
		scene.Blocks("extra", 0, cell{X: -1, Z: -3}, cell{X: 1, Y: 2, Z: -3}, "stone")
	case "same thing key":
		scene.Item("ring", 0, free, "apple")
	case "server's key":
		scene.Item("~body", 0, free, "apple")
	case "new block":
		scene.Shatter("extra", 0, cell{}, "pale_oak_log")
	case "new dropped item":
		scene.Item("extra", 0, free, "pale_oak_log")
	case "new held item":
		scene.Mob("extra", 0, free, "zombie").Holding("copper_sword")
	case "new mob":
		scene.Mob("extra", 0, free, "creaking")
	case "particle with data":
		scene.Particles("extra", 0, free, 1, 5, "dust")
	case "unknown sound":
		scene.Cue(1000, kit.Sound("block.bell.ring", 1))
	case "removed sound":
		scene.Cue(1000, kit.Sound("entity.wolf.howl", 1))
	case "high pitch":
		scene.Cue(1000, kit.Sound("block.bell.use", 3))
	case "own sound":
		scene.Cue(1000, kit.Sound("mypack:gong", 1))
		scene.Cue(2000, kit.Sound("minecraft:block.bell.use", 1))
	case "unknown label":
		scene.Label("extra", 0, free, 1, kit.Red, minigames.Say("cheer"))
	case "unfilled prompt":
		scene.Prompt = minigames.Say("count")
	case "deep crack":
		scene.Block("extra", 0, cell{Z: -6}, "stone").Cracked(11)
	case "blocks outside":
		scene.Blocks("extra", 0, cell{Z: -6}, cell{X: 5, Z: -6}, "stone")
	case "glides outside":
		scene.Item("extra", 0, free, "apple").Glide(vec{Y: 8}, now+100)
	case "stands outside":
		scene.Stand.X = 20
	case "counts its draws":
		g.draws++
		scene.Item("extra", g.draws, free, "apple")
	case "scores when drawn":
		if g.pressed {
			g.hits = 0
		}
	case "early answer":
		scene.Item("extra", int(g.env.Seed%2), free, "apple")
	case "early cue":
		scene.Cue(minigames.Millis(g.env.Seed), kit.Sound("block.bell.use", 1))
	}
}

func TestSoundArenasPass(t *testing.T) {
	Check(t, towerGame(""))
	for _, variant := range []string{
		"click", "jump", "zone", "own sound", "farmland and grass",
		"far, through a gap", "far, over a step", "far, with a long reach",
	} {
		for _, check := range arenaChecks() {
			if got := failuresOf(towerGame(variant), check.run); got != "" {
				t.Errorf("%s fails %s: %s", variant, check.name, got)
			}
		}
	}
}

func TestEachFlawInAnArenaFailsWithAdvice(t *testing.T) {
	for _, test := range []struct{ flaw, check, want string }{
		{"no arena-hint", "definition", `give it the text "arena-hint"`},
		{"too wide", "definition", "the plot is 45 by 17 blocks"},
		{"too far", "definition", "keep it within 10000 blocks of 0"},
		{"panic in Build", "arena-scenery", "panicked: in Build"},
		{"no DrawArena", "arena-scenery", "has no DrawArena method"},
		{"new scenery", "arena-scenery", `at 3 0 -5, "pale_oak_log" is no block in Minecraft 1.21.1`},
		{"bad property", "arena-scenery", `"oak_stairs[facing=up]" is no block`},
		{"random scenery", "arena-scenery", "it lays other blocks each time"},
		{"new tool", "arena-scenery", `Arena.Tool: "copper_pickaxe" is no item`},
		{"unfilled hint", "arena-scenery", `unfilled placeholder in "Hit it {n} times"`},
		{"target with properties", "arena-scenery", `write it as "bell"`},
		{"unknown target", "arena-scenery", `Arena.Targets: "gong" is no block`},
		{"low ceiling", "arena-scenery", "Arena.Start, {0.5 0 0.5}, is inside glass"},
		{"block on the start", "arena-scenery", "Arena.Start, {0.5 0 0.5}, is inside stone"},
		{"pit", "arena-scenery", "has nothing to stand on"},
		{"buried demo", "arena-scenery", "from {2.5 1 2.5} is inside stone"},
		{"demo outside", "arena-scenery", "DemoView, {9 1 0}, is outside the plot"},
		{"panic in DrawArena", "arena-scenes", "panicked: in DrawArena"},
		{"same thing key", "arena-scenes", `two things have the key "ring" 0`},
		{"server's key", "arena-scenes", "names that start with ~"},
		{"new block", "arena-scenes", `the thing "extra" 0: "pale_oak_log" is no block`},
		{"new dropped item", "arena-scenes", `"pale_oak_log" is no item`},
		{"new held item", "arena-scenes", `"copper_sword" is no item`},
		{"new mob", "arena-scenes", `"creaking" is no entity type in Minecraft 1.21.1`},
		{"particle with data", "arena-scenes", `"dust" is no particle`},
		{"unknown sound", "arena-scenes", `"block.bell.ring" is no sound`},
		{"removed sound", "arena-scenes", `"entity.wolf.howl" is no sound`},
		{"high pitch", "arena-scenes", "at pitch 3"},
		{"unknown label", "arena-scenes", `says the unknown text "cheer"`},
		{"unfilled prompt", "arena-scenes", `unfilled placeholder in "Rung {n}"`},
		{"deep crack", "arena-scenes", "its crack is 11"},
		{"blocks outside", "arena-scenes", "leaves the plot at {6 1 -5}"},
		{"glides outside", "arena-scenes", "leaves the plot at {0 8 0}"},
		{"stands outside", "arena-scenes", "Stand, {20 0 0.5}, is outside the plot"},
		{"no targets", "arena-scenes", `add "bell" to Arena.Targets`},
		{"usable display", "arena-scenes", "its kind cannot be clicked"},
		{"far", "arena-scenes", "over 4.5 blocks from the eyes"},
		{"far, over a cliff", "arena-scenes", "over 4.5 blocks from the eyes"},
		{"far, behind a wall", "arena-scenes", "over 4.5 blocks from the eyes"},
		{"zone past the fence", "arena-scenes", "no player can walk to this zone"},
		{"counts its draws", "arena-drawing", "show different arenas at 0 ms"},
		{"scores when drawn", "arena-drawing", "DrawArena must change nothing"},
		{"early answer", "arena-countdown", "the arenas of seeds 0 and 1 differ"},
		{"early cue", "arena-countdown", "gives the run away before GO"},
		{"wrong kind", "arena-inputs", "has no way to make the input {At:1900 Kind:3"},
		{"gone too soon", "arena-inputs", "has no way to make the input {At:1900 Kind:3"},
		{"wrong point", "arena-inputs", "perfect play scores 1, but only 0"},
		{"covered", "arena-inputs", "perfect play scores 1, but only 0"},
		{"gliding far off", "arena-inputs", `needs the thing "ring" 0: it is usable at`},
	} {
		t.Run(test.flaw, func(t *testing.T) {
			wantFailure(t, failuresOf(towerGame(test.flaw), checkNamed(test.check)), test.want)
		})
	}
}
