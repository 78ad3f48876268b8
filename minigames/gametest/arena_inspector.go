package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
)

const deepestCrack = 10

// arenaInspector finds what is wrong with an arena's scene.
type arenaInspector struct {
	*suite
	boards *inspector
	names  names
	// footholds are as of the last scene that needed them worked out.
	footholds []minigames.Vec
	heights   map[string]float64
	// passed holds the things that have already passed, and keys those of the scene in hand.
	passed map[minigames.Thing]bool
	keys   map[minigames.Key]bool
}

func (s *suite) newArenaInspector() *arenaInspector {
	return &arenaInspector{
		suite: s, boards: s.newInspector(), names: newNames(), heights: map[string]float64{},
		passed: map[minigames.Thing]bool{}, keys: map[minigames.Key]bool{},
	}
}

func (in *arenaInspector) sceneFault(scene *minigames.ArenaScene, frame *minigames.ArenaFrame) error {
	clear(in.keys)
	for i := range scene.Things {
		thing := &scene.Things[i]
		if in.keys[thing.Key] {
			return fmt.Errorf("two things have the key %s; give each thing of a scene its own name or index",
				keyOf(thing))
		}
		if in.keys[thing.Key] = true; in.passed[*thing] {
			continue
		}
		if err := in.thingFault(thing, scene); err != nil {
			return fmt.Errorf("the thing %s: %w", keyOf(thing), err)
		}
		in.passed[*thing] = true
	}
	if !in.inPlot(scene.Stand) {
		return fmt.Errorf("the scene's Stand, %v, is outside the plot", scene.Stand)
	}
	labels := []minigames.Label{scene.Status, scene.Prompt}
	for _, feedback := range frame.Feedback {
		labels = append(labels, feedback.Label)
	}
	for _, label := range labels {
		if err := in.labelFault(label); err != nil {
			return fmt.Errorf("the status, the prompt or the feedback %w", err)
		}
	}
	for _, cue := range frame.Cues {
		if err := cmp.Or(in.boards.cueFault(cue), in.names.soundFault(cue.Sound)); err != nil {
			return err
		}
	}
	return nil
}

func keyOf(thing *minigames.Thing) string {
	return fmt.Sprintf("%q %d", thing.Key.Name, thing.Key.Index)
}

func (in *arenaInspector) thingFault(thing *minigames.Thing, scene *minigames.ArenaScene) error {
	if strings.HasPrefix(thing.Key.Name, "~") {
		return errors.New("names that start with ~ are the server's; choose another")
	}
	if thing.Kind == minigames.BlockThing && (thing.Count < 0 || thing.Count > deepestCrack) {
		return fmt.Errorf("its crack is %d; use 0 to %d", thing.Count, deepestCrack)
	}
	if err := in.labelFault(thing.Label); err != nil {
		return fmt.Errorf("it %w", err)
	}
	if err := cmp.Or(in.names.thingFault(thing), in.placeFault(thing)); err != nil || !thing.Usable {
		return err
	}
	return in.usableFault(thing, scene)
}

func (in *arenaInspector) labelFault(label minigames.Label) error {
	if label.Message == "" {
		return nil
	}
	for _, locale := range in.boards.locales {
		if err := wordsFault(in.boards.catalog.For(locale).ArenaLabel(in.game.ID, label), label); err != nil {
			return err
		}
	}
	return nil
}

func (in *arenaInspector) placeFault(thing *minigames.Thing) error {
	if thing.Kind == minigames.AnimationThing {
		return nil
	}
	places := []minigames.Vec{thing.At}
	if isBox(thing) {
		places = append(places, thing.At.Plus(thing.Size.X, thing.Size.Y, thing.Size.Z))
	} else if thing.Until != 0 {
		places = append(places, thing.To)
	}
	for _, place := range places {
		if thing.Kind == minigames.ZoneThing || thing.Kind == minigames.MapThing {
			place.Y = 0
		}
		if !in.inPlot(place) {
			return fmt.Errorf("it leaves the plot at %v; keep it between Arena.Min and Max", place)
		}
	}
	return nil
}

func (in *arenaInspector) inPlot(at minigames.Vec) bool {
	within := func(at float64, low, high int) bool { return at >= float64(low) && at <= float64(high+1) }
	low, high := in.game.Arena.Min, in.game.Arena.Max
	return within(at.X, low.X, high.X) && within(at.Y, low.Y, high.Y) && within(at.Z, low.Z, high.Z)
}

// usableFault lets a gliding thing be out of reach, since it may be on its way.
func (in *arenaInspector) usableFault(thing *minigames.Thing, scene *minigames.ArenaScene) error {
	switch thing.Kind {
	case minigames.BlockThing:
		if block := withoutProperties(thing.Name); !slices.Contains(in.game.Arena.Targets, block) {
			return fmt.Errorf("it is usable, and a client would report no hit on it; add %q to Arena.Targets", block)
		}
	case minigames.MobThing, minigames.ItemThing, minigames.HitboxThing, minigames.ZoneThing:
	default:
		return errors.New("it is usable, and its kind cannot be clicked; put a Hitbox over it")
	}
	if thing.Until != 0 {
		return nil
	}
	return in.reachFault(thing, scene)
}

func (in *arenaInspector) reachFault(thing *minigames.Thing, scene *minigames.ArenaScene) error {
	reach := content.Reach(in.game.Arena)
	canUse := func(feet minigames.Vec) bool {
		if thing.Kind == minigames.ZoneThing {
			return isOver(thing, feet)
		}
		return distanceTo(thing, feet.Plus(0, eyeHeight, 0)) <= reach
	}
	if slices.ContainsFunc(in.footholds, canUse) {
		return nil
	}
	switch in.footholds = in.newGround(scene, in.heights).footholds(); {
	case slices.ContainsFunc(in.footholds, canUse):
		return nil
	case thing.Kind == minigames.ZoneThing:
		return errors.New("no player can walk to this zone from Arena.Start")
	}
	return fmt.Errorf("it is usable at %v, over %v blocks from the eyes wherever a player can walk; "+
		"move it, or raise Arena.Reach", thing.At, reach)
}
