package gametest

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
)

// beforeGo are times at which a plot is seen during the countdown.
func beforeGo() []minigames.Millis { return []minigames.Millis{-9000, -3000, -1500, -500, -50, -1} }

// arenaChecks are the checks of a game that has an Arena.
func arenaChecks() []namedCheck {
	return []namedCheck{
		{"arena-scenery", (*suite).checkScenery},
		{"arena-scenes", (*suite).checkArenaScenes},
		{"arena-drawing", (*suite).checkArenaDrawing},
		{"arena-countdown", (*suite).checkCountdown},
		{"arena-inputs", (*suite).checkArenaInputs},
	}
}

// peek returns a new scene.
func (s *suite) peek(run *minigames.Run, now minigames.Millis) *minigames.ArenaScene {
	scene := new(minigames.ArenaScene)
	run.PeekArena(now, scene)
	s.must(run.Err())
	return scene
}

func (s *suite) checkScenery() {
	arena, in := s.game.Arena, s.newArenaInspector()
	report := func(where string, err error) {
		if err != nil {
			s.t.Errorf("%s: %v", where, err)
		}
	}
	report("Arena.Build", s.buildFault(in.names))
	report("Arena.Tool", in.names.fault(itemName, arena.Tool))
	report("arena-hint", in.labelFault(minigames.Say("hint")))
	for _, target := range arena.Targets {
		if target != withoutProperties(target) {
			s.t.Errorf("Arena.Targets has %q; write it as %q", target, withoutProperties(target))
		}
		report("Arena.Targets", in.names.fault(blockName, target))
	}
	for seed := range uint32(3) {
		run := s.start(s.setup(seed, nil))
		for _, now := range []minigames.Millis{-1, 0} {
			if err := in.standingFault(s.newGround(s.peek(run, now), in.heights)); err != nil {
				s.t.Fatalf("%v\nThat is with the scene at %d ms, and seed %d.", err, now, seed)
			}
		}
	}
}

func (s *suite) buildFault(known names) error {
	scenery, err := s.game.BuildArena()
	s.must(err)
	again, err := s.game.BuildArena()
	if s.must(err); !reflect.DeepEqual(scenery, again) {
		return errors.New("it lays other blocks each time; use kit.Mottled for variety")
	}
	low, high := s.game.Arena.Min, s.game.Arena.Max
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				if err := known.fault(blockName, scenery.At(x, y, z)); err != nil {
					return fmt.Errorf("at %d %d %d, %w", x, y, z, err)
				}
			}
		}
	}
	return nil
}

func (in *arenaInspector) standingFault(g ground) error {
	start, view := g.arena.Start, content.DemoView(g.arena)
	switch {
	case g.obstacle(start) != "":
		return fmt.Errorf("a player at Arena.Start, %v, is inside %s; move one of them", start, g.obstacle(start))
	case !g.hasFloor(start):
		return fmt.Errorf("a player at Arena.Start, %v, has nothing to stand on; put a block under it", start)
	case !in.inPlot(view):
		return fmt.Errorf("the Arena.DemoView, %v, is outside the plot", view)
	case g.obstacle(view) != "":
		return fmt.Errorf("a player who watches the demonstration from %v is inside %s; set another Arena.DemoView",
			view, g.obstacle(view))
	}
	return nil
}

func (s *suite) checkArenaScenes() {
	inspector := s.newArenaInspector()
	s.watchArena(inspector, s.botRun(s.setup(1, nil), bots.Perfect).Replay(), 0, serverTick)
	s.watchArena(inspector, s.botRun(s.setup(2, nil), bots.Idle).Replay(), maxDelay, 110)
	s.watchArena(inspector, s.sloppyRun(3).Replay(), maxDelay, 70)
	s.watchArena(inspector, s.randomRun(4).Replay(), 120, 90)
	for _, settings := range extremeSettings(s.game) {
		if _, err := s.game.Configure(settings); err == nil {
			s.watchArena(inspector, s.botRun(s.setup(4, settings), bots.Perfect).Replay(), 0, 450)
		}
	}
}

// watchArena is watch for an arena. It starts in the countdown, and goes on while the last scene stays up.
func (s *suite) watchArena(inspector *arenaInspector, replay minigames.Replay, delay, step minigames.Millis) {
	const afterEnd = 3000
	if testing.Short() {
		step *= 3
	}
	playback := s.playback(replay)
	var scene minigames.ArenaScene
	var frame minigames.ArenaFrame
	for now, end := -3*step, longestWatch; now < end; now += step {
		playback.Advance(now - delay)
		playback.Run().DrawArena(now, &scene, &frame)
		s.must(playback.Run().Err())
		if err := inspector.sceneFault(&scene, &frame); err != nil {
			s.t.Fatalf("%v\nThat is in the arena at %d ms, with the rules %d ms behind, seed %d and the settings %v.",
				err, now, delay, replay.Setup.Seed, replay.Setup.Settings)
		}
		if playback.Run().Over() {
			end = min(end, now+afterEnd)
		}
	}
}

// checkArenaDrawing plays each replay twice, and draws one of them more often.
func (s *suite) checkArenaDrawing() {
	const advice = "DrawArena must change nothing, draw nothing from Env.Rand, and list things in a fixed order"
	for _, run := range []*minigames.Run{s.sloppyRun(1), s.sloppyRun(2), s.randomRun(3)} {
		replay := run.Replay()
		often, seldom := s.playback(replay), s.playback(replay)
		var ahead minigames.ArenaScene
		for now := minigames.Millis(0); !seldom.Run().Over() && now < longestWatch; now += 370 {
			often.Advance(now)
			seldom.Advance(now)
			often.Run().PeekArena(now+maxDelay, &ahead)
			if !reflect.DeepEqual(s.peek(often.Run(), now), s.peek(seldom.Run(), now)) {
				s.t.Fatalf("seed %d: two runs with the same inputs show different arenas at %d ms; %s",
					replay.Setup.Seed, now, advice)
			}
		}
		s.checkSame(run, s.checked(often.Finish()), "It differs only when its arena is drawn. "+advice)
	}
}

func (s *suite) checkCountdown() {
	setup := s.setup(0, nil)
	first := s.start(setup)
	for setup.Seed = 1; setup.Seed < 20; setup.Seed++ {
		other := s.start(setup)
		for _, now := range beforeGo() {
			if !reflect.DeepEqual(s.peek(first, now), s.peek(other, now)) {
				s.t.Fatalf("at %d ms the arenas of seeds 0 and %d differ, which gives the run away before GO; "+
					"while now is negative, list and cue nothing that comes from Env.Rand", now, setup.Seed)
			}
		}
	}
}
