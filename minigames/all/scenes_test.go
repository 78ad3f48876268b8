package all_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

const (
	// maxEntities keeps a board light for the client and the connection.
	maxEntities = 220
	// smallestText is the least readable line height, in board units.
	smallestText = 15
	// longestWatch bounds how much of a long run is drawn.
	longestWatch = 70_000
)

func extremeSettings(game *minigames.Definition) []minigames.Settings {
	var extremes []minigames.Settings
	for _, setting := range game.Settings {
		values := []string{strconv.FormatFloat(setting.Min, 'f', -1, 64), strconv.FormatFloat(setting.Max, 'f', -1, 64)}
		if len(setting.Choices) > 0 {
			values = []string{setting.Choices[0], setting.Choices[len(setting.Choices)-1]}
		}
		for _, value := range values {
			extremes = append(extremes, minigames.Settings{setting.Key: value})
		}
	}
	return extremes
}

type inspector struct {
	languages []*lang.Language
	painter   *picture.Painter
	readable  map[minigames.Shape]bool
}

func newInspector(t *testing.T, game *minigames.Definition) *inspector {
	t.Helper()
	sources, err := messages.Shipped(minigames.List{game})
	if err != nil {
		t.Fatal(err)
	}
	catalog := lang.NewCatalog(lang.English, sources)
	painter, err := picture.NewPainter(catalog.For("en"))
	if err != nil {
		t.Fatal(err)
	}
	return &inspector{[]*lang.Language{catalog.For("en"), catalog.For("es")}, painter, map[minigames.Shape]bool{}}
}

func onBoard(box minigames.Box) bool {
	const slack = 0.01
	return box.W >= 0 && box.H >= 0 && box.X >= -slack && box.Y >= -slack &&
		box.X+box.W <= minigames.Width+slack && box.Y+box.H <= minigames.Height+slack
}

func overlap(a, b minigames.Box) bool {
	const slack = 0.5
	return min(a.X+a.W, b.X+b.W)-max(a.X, b.X) > slack && min(a.Y+a.H, b.Y+b.H)-max(a.Y, b.Y) > slack
}

func (in *inspector) fault(scene *minigames.Scene) error {
	entities := 0
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		if entities++; shape.Kind == minigames.RingShape {
			entities += 15
		}
		if err := in.shapeFault(scene.Game, shape); err != nil {
			return fmt.Errorf("%v %w", shape.Key, err)
		}
		for j := range i {
			if err := pairFault(shape, &scene.Shapes[j]); err != nil {
				return fmt.Errorf("%v and %v %w", shape.Key, scene.Shapes[j].Key, err)
			}
		}
	}
	for _, cue := range scene.Cues {
		if cue.Name == "" || cue.Pitch < 0.5 || cue.Pitch > 2 {
			return fmt.Errorf("the client cannot play %+v", cue)
		}
	}
	if entities > maxEntities {
		return fmt.Errorf("the scene needs %d entities", entities)
	}
	return nil
}

func (in *inspector) shapeFault(game string, shape *minigames.Shape) error {
	switch {
	case !onBoard(shape.Box) || !onBoard(shape.To):
		return fmt.Errorf("leaves the board: %v to %v", shape.Box, shape.To)
	case shape.Layer < 0 || shape.Layer > minigames.TopLayer:
		return fmt.Errorf("is on layer %d", shape.Layer)
	case shape.Kind == minigames.IconShape && !in.painter.HasSprite(shape.Item):
		return fmt.Errorf("shows %s, which has no sprite in internal/play/picture/sprites", shape.Item)
	case shape.Kind != minigames.TextShape || in.readable[*shape]:
		return nil
	}
	for _, language := range in.languages {
		words := language.Label(game, shape.Label)
		if strings.HasPrefix(words, "board.") || strings.Contains(words, "{") {
			return fmt.Errorf("lacks a text or a value: %q", words)
		}
		if _, pixel := board.FitText(words, shape.Box, shape.Lines).Place(shape.Box, shape.Lines, shape.Align); pixel*text.LineHeight < smallestText {
			return fmt.Errorf("is too small to read: %q is %.0f high", words, pixel*text.LineHeight)
		}
	}
	in.readable[*shape] = true
	return nil
}

func pairFault(a, b *minigames.Shape) error {
	switch {
	case a.Key == b.Key:
		return fmt.Errorf("share a key")
	case a.Kind == minigames.TextShape && b.Kind == minigames.TextShape && overlap(a.Box, b.Box):
		return fmt.Errorf("are overlapping texts")
	case a.Layer != b.Layer || a.Kind == minigames.RingShape || b.Kind == minigames.RingShape || !overlap(a.Box, b.Box):
		return nil
	case a.Kind != b.Kind || a.Color != b.Color || a.Item != b.Item:
		return fmt.Errorf("overlap on layer %d, and would flicker", a.Layer)
	}
	return nil
}

// checkScenes draws a replay as a player with this delay would see it.
func (in *inspector) checkScenes(t *testing.T, replay minigames.Replay, delay, step minigames.Millis) {
	t.Helper()
	if testing.Short() {
		step *= 7
	}
	playback := playbackOf(t, replay)
	var scene minigames.Scene
	for now, extra := minigames.Millis(0), 3; extra > 0 && now < longestWatch; now += step {
		playback.Advance(now - delay)
		playback.Run().Draw(now, &scene)
		if err := in.fault(&scene); err != nil {
			t.Fatalf("seed %d, %v, at %d ms with a delay of %d: %v", replay.Setup.Seed, replay.Setup.Settings, now, delay, err)
		}
		if playback.Run().Over() {
			extra--
		}
	}
}

func TestScenesAreTidy(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		in := newInspector(t, game)
		in.checkScenes(t, play(t, game, setupFor(1), bots.Perfect).Replay(), 0, 110)
		in.checkScenes(t, play(t, game, setupFor(2), bots.Idle).Replay(), 550, 310)
		in.checkScenes(t, sloppyRun(t, game, 3).Replay(), 550, 130)
		in.checkScenes(t, wildRun(t, game, 4).Replay(), 120, 170)
	})
}

func TestLaunchAndResultScreensAreTidy(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		in, run := newInspector(t, game), play(t, game, setupFor(1), bots.Perfect)
		var explainer, countdown, results minigames.Scene
		screens.Launch(run, -7000, &explainer)
		screens.Launch(run, -2000, &countdown)
		screens.Results{Result: run.Result(), Percent: 100, Again: true}.Draw(game, &results)
		for _, scene := range []*minigames.Scene{&explainer, &countdown, &results} {
			if err := in.fault(scene); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestEachNameLeadsToOneGame(t *testing.T) {
	games := all.Games()
	for _, game := range games {
		for _, name := range append([]string{game.ID, game.Name}, game.Aliases...) {
			if found := games.Find(strings.ToUpper(name)); found != game {
				t.Errorf("%q does not lead to %s", name, game.ID)
			}
		}
	}
}
