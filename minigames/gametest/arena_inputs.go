package gametest

import (
	"slices"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
)

// offer is a way to make an input in an arena.
type offer struct {
	input minigames.Input
	// thing is nil for a click on nothing, or a jump.
	thing *minigames.Thing
}

// offers leaves out a block that a later one covers.
func offers(scene *minigames.ArenaScene) (all []offer) {
	for i := range scene.Things {
		thing := &scene.Things[i]
		covers := func(later minigames.Thing) bool { return coversBlock(&later, thing) }
		if thing.Usable && !slices.ContainsFunc(scene.Things[i+1:], covers) {
			all = append(all, offer{thing.Input, thing})
		}
	}
	for _, in := range []*minigames.Input{scene.Click, scene.Jump} {
		if in != nil {
			all = append(all, offer{input: *in})
		}
	}
	return all
}

func coversBlock(over, under *minigames.Thing) bool {
	spans := func(at, size, inner, innerSize float64) bool { return at <= inner && at+size >= inner+innerSize }
	return over.Kind == minigames.BlockThing && under.Kind == minigames.BlockThing &&
		spans(over.At.X, over.Size.X, under.At.X, under.Size.X) &&
		spans(over.At.Y, over.Size.Y, under.At.Y, under.Size.Y) &&
		spans(over.At.Z, over.Size.Z, under.At.Z, under.Size.Z)
}

// offersOf lists the ways to make an input or, for a point, the nearest point that there is a way to make.
func offersOf(scene *minigames.ArenaScene, in minigames.Input) []offer {
	alike := slices.DeleteFunc(offers(scene), func(o offer) bool {
		return o.input.Kind != in.Kind || o.input.Lane != in.Lane || o.input.Text != in.Text
	})
	if len(alike) == 0 {
		return nil
	}
	gap := func(o offer) int { return (o.input.X-in.X)*(o.input.X-in.X) + (o.input.Y-in.Y)*(o.input.Y-in.Y) }
	least := gap(slices.MinFunc(alike, func(a, b offer) int { return gap(a) - gap(b) }))
	return slices.DeleteFunc(alike, func(o offer) bool { return gap(o) > least })
}

// checkArenaInputs plays perfect runs again, with only the inputs that the arena offers at each moment.
func (s *suite) checkArenaInputs() {
	inspector := s.newArenaInspector()
	for seed := range uint32(14) {
		s.playInArena(inspector, s.setup(seed, nil))
	}
	for _, settings := range extremeSettings(s.game) {
		if _, err := s.game.Configure(settings); err == nil {
			s.playInArena(inspector, s.setup(4, settings))
		}
	}
}

func (s *suite) playInArena(inspector *arenaInspector, setup minigames.Setup) {
	perfect, run := s.botRun(setup, bots.Perfect), s.start(setup)
	fail := func(format string, args ...any) {
		s.t.Fatalf("seed %d, band %d, the settings %v: "+format,
			append([]any{setup.Seed, setup.Band, setup.Settings}, args...)...)
	}
	for _, wanted := range perfect.Replay().Inputs {
		if run.Advance(wanted.At); run.Over() {
			break
		}
		scene := s.peek(run, wanted.At)
		ways := offersOf(scene, wanted)
		if len(ways) == 0 {
			fail("the arena has no way to make the input %+v of a perfect run; at that time, list a thing that Uses "+
				"it, or a Zone, or set Click or Jump", wanted)
		}
		inReach := func(o offer) bool { return o.thing == nil || inspector.reachFault(o.thing, scene) == nil }
		way := slices.IndexFunc(ways, inReach)
		if way < 0 {
			fail("the input %+v of a perfect run needs the thing %s: %v",
				wanted, keyOf(ways[0].thing), inspector.reachFault(ways[0].thing, scene))
		}
		made := ways[way].input
		made.At = wanted.At
		run.Input(made)
	}
	_, longest := run.Length()
	run.Advance(longest + 1)
	if got, want := s.checked(run).Result().Score, perfect.Result().Score; got < want {
		fail("perfect play scores %v, but only %v with the nearest inputs that the arena offers; "+
			"have each thing stand for a point that earns all of its score", want, got)
	}
}
