package gametest

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// maxEntities keeps a board light for the client and the connection.
	maxEntities = 220
	// ringEntities is what a ring costs. Every other shape is one entity.
	ringEntities = 16
	// smallestText is the least readable line height, in board units.
	smallestText = 15
)

// inspector finds what is wrong with a scene.
type inspector struct {
	version   *protocol.Version
	catalog   *lang.Catalog
	locales   []string
	soundName *regexp.Regexp
	extra     []func(*minigames.Scene) error
	// readable holds the texts that have already passed.
	readable map[minigames.Shape]bool
}

func (s *suite) newInspector() *inspector {
	sources, err := messages.Shipped(minigames.List{s.game})
	s.must(err)
	return &inspector{
		version: oldestVersion(), catalog: lang.NewCatalog(lang.English, sources),
		locales: slices.Sorted(maps.Keys(sources)), soundName: regexp.MustCompile(`^([a-z0-9_.-]+:)?[a-z0-9_./-]+$`),
		extra: s.sceneChecks, readable: map[minigames.Shape]bool{},
	}
}

func (in *inspector) sceneFault(scene *minigames.Scene) error {
	entities := 0
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		if entities++; shape.Kind == minigames.RingShape {
			entities += ringEntities - 1
		}
		if err := in.shapeFault(scene.Game, shape); err != nil {
			return fmt.Errorf("the shape %s %w", nameOf(shape), err)
		}
		for j := range i {
			if err := pairFault(shape, &scene.Shapes[j]); err != nil {
				return fmt.Errorf("the shapes %s and %s %w", nameOf(shape), nameOf(&scene.Shapes[j]), err)
			}
		}
	}
	if entities > maxEntities {
		return fmt.Errorf("the scene needs %d entities, and may have %d; draw fewer shapes, counting a ring as %d",
			entities, maxEntities, ringEntities)
	}
	for _, cue := range scene.Cues {
		if err := in.cueFault(cue); err != nil {
			return err
		}
	}
	for _, check := range in.extra {
		if err := check(scene); err != nil {
			return err
		}
	}
	return nil
}

func (in *inspector) cueFault(cue minigames.Cue) error {
	if !in.soundName.MatchString(cue.Name) || !(cue.Pitch >= 0.5 && cue.Pitch <= 2) {
		return fmt.Errorf("a client cannot play the sound %q at pitch %v; use a name such as "+
			"block.note_block.bell, and a pitch from 0.5 to 2", cue.Name, cue.Pitch)
	}
	return nil
}

// nameOf is a shape's key. Those of the shapes that the server adds around a game start with ~.
func nameOf(shape *minigames.Shape) string {
	name := fmt.Sprintf("%q %d", shape.Key.Name, shape.Key.Index)
	if strings.HasPrefix(shape.Key.Name, "~") {
		name += " (which the server draws)"
	}
	return name
}

func (in *inspector) shapeFault(game string, shape *minigames.Shape) error {
	switch {
	case !onBoard(shape.Box):
		return fmt.Errorf("leaves the board at %+v; keep it inside minigames.Field()", shape.Box)
	case !onBoard(shape.To):
		return fmt.Errorf("glides off the board to %+v; keep it inside minigames.Field()", shape.To)
	case shape.Layer < 0 || shape.Layer > minigames.TopLayer:
		return fmt.Errorf("is on layer %d; use 1 to %d", shape.Layer, minigames.TopLayer)
	case shape.Kind == minigames.IconShape && !in.version.HasItem(shape.Item):
		return fmt.Errorf("shows %q, which is not an item in %s; use one that is", shape.Item, releaseName(in.version))
	case shape.Kind == minigames.TextShape && !in.readable[*shape]:
		return in.textFault(game, shape)
	}
	return nil
}

func (in *inspector) textFault(game string, shape *minigames.Shape) error {
	for _, locale := range in.locales {
		words := in.catalog.For(locale).Label(game, shape.Label)
		if err := wordsFault(words, shape.Label); err != nil {
			return err
		}
		_, pixel := board.FitText(words, shape.Box, shape.Lines).Place(shape.Box, shape.Lines, shape.Align)
		if height := pixel * text.LineHeight; height < smallestText {
			return fmt.Errorf("is too small to read in the locale %s: %q is %.1f high, and needs %d; "+
				"shorten the text or enlarge its box", locale, words, height, smallestText)
		}
	}
	in.readable[*shape] = true
	return nil
}

// wordsFault takes a label, and its words in some language.
func wordsFault(words string, label minigames.Label) error {
	if strings.HasPrefix(words, "board.") {
		return fmt.Errorf("says the unknown text %q; add it to Definition.Texts", label.Message)
	}
	if strings.Contains(words, "{") {
		return fmt.Errorf("has an unfilled placeholder in %q; fill it with Label.With or WithText", words)
	}
	return nil
}

func pairFault(a, b *minigames.Shape) error {
	switch {
	case a.Key == b.Key:
		return errors.New("share a key; give each shape of a scene its own name or index")
	case a.Kind == minigames.RingShape || b.Kind == minigames.RingShape || !overlap(a.Box, b.Box):
		return nil
	case a.Kind == minigames.TextShape && b.Kind == minigames.TextShape:
		return errors.New("are texts that overlap; move their boxes apart")
	case a.Layer == b.Layer && (a.Kind != b.Kind || a.Color != b.Color || a.Item != b.Item):
		return fmt.Errorf("overlap on layer %d, and would flicker; move one to another layer with Shape.On", a.Layer)
	}
	return nil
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
