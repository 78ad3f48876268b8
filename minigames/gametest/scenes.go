package gametest

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// maxDelay is the most that the rules clock trails the scene clock.
	maxDelay minigames.Millis = 550
	// longestWatch bounds how much of a long run is drawn.
	longestWatch minigames.Millis = 70_000
	// serverTick is the time between the scenes that a server draws.
	serverTick minigames.Millis = 50
)

func (s *suite) checkScenes() {
	inspector := s.newInspector()
	s.watch(inspector, s.botRun(s.setup(1, nil), bots.Perfect).Replay(), 0, 110)
	s.watch(inspector, s.botRun(s.setup(2, nil), bots.Idle).Replay(), maxDelay, 310)
	s.watch(inspector, s.sloppyRun(3).Replay(), maxDelay, 130)
	s.watch(inspector, s.randomRun(4).Replay(), 120, 170)
}

// watch inspects a replay's scenes, a step apart, as a player with this delay would see them.
func (s *suite) watch(inspector *inspector, replay minigames.Replay, delay, step minigames.Millis) {
	if testing.Short() {
		step *= 7
	}
	playback := s.playback(replay)
	var scene minigames.Scene
	for now, afterEnd := minigames.Millis(0), 0; afterEnd < 3 && now < longestWatch; now += step {
		playback.Advance(now - delay)
		playback.Run().Draw(now, &scene)
		s.must(playback.Run().Err())
		if err := inspector.sceneFault(&scene); err != nil {
			s.t.Fatalf("%v\nThat is in the scene at %d ms, with the rules %d ms behind, seed %d and the settings %v.",
				err, now, delay, replay.Setup.Seed, replay.Setup.Settings)
		}
		if playback.Run().Over() {
			afterEnd++
		}
	}
}

func (s *suite) checkScreens() {
	inspector, run := s.newInspector(), s.botRun(s.setup(1, nil), bots.Perfect)
	var scene minigames.Scene
	inspect := func(screen string) {
		if err := inspector.sceneFault(&scene); err != nil {
			s.t.Errorf("on the %s screen: %v", screen, err)
		}
	}
	screens.Launch(run, -7000, &scene)
	inspect("explainer")
	screens.Launch(run, -2000, &scene)
	inspect("countdown")
	screens.Results{Result: run.Result(), Percent: 100, Again: true}.Draw(s.game, &scene)
	inspect("results")
}

// checkScenic plays one replay twice: drawn whole at every tick, and with the short cuts that a server takes.
func (s *suite) checkScenic() {
	replay := s.sloppyRun(3).Replay()
	env := &minigames.Env{Setup: replay.Setup, Rand: minigames.NewRand(replay.Setup.Seed)}
	if _, scenic := s.game.Start(env).(minigames.Scenic); !scenic {
		return
	}
	whole, short := s.playback(replay), s.playback(replay)
	var want, got minigames.Scene
	var shown []minigames.Shape
	for now := minigames.Millis(0); !whole.Run().Over() && now < longestWatch; now += serverTick {
		whole.Advance(now - 2*serverTick)
		short.Advance(now - 2*serverTick)
		whole.Run().Draw(now, &want)
		advice := "NextChange must return a time no later than that change"
		if got.Cues = nil; !short.Run().Steady(now) {
			short.Run().Redraw(now, &got)
			shown = append(shown[:got.Kept], got.Shapes...)
			advice = "DrawScenery may list only what changes with an input or an event; move the rest to Draw"
		}
		s.must(whole.Run().Err())
		s.must(short.Run().Err())
		if !slices.EqualFunc(shown, want.Shapes, sameLook(now)) || !slices.Equal(got.Cues, want.Cues) {
			s.t.Fatalf("the scene changes by %d ms, and players would not be shown it; %s", now, advice)
		}
	}
}

// sameLook compares a shape that was sent earlier with one drawn at now. The client follows a glide by itself.
func sameLook(now minigames.Millis) func(sent, drawn minigames.Shape) bool {
	return func(sent, drawn minigames.Shape) bool {
		for _, shape := range []*minigames.Shape{&sent, &drawn} {
			if shape.Until > 0 {
				shape.Box = shape.To
			}
			if shape.Until <= now {
				shape.To, shape.Until = minigames.Box{}, 0
			}
		}
		return sent == drawn
	}
}
