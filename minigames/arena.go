package minigames

import (
	"errors"
	"fmt"
)

// Arena is a game's second view: a plot of the world in which the player stands, holds a tool and acts on blocks and
// creatures. The game must then be an [ArenaGame], and have the text "arena-hint": one line that says what to do.
// In an arena, any text named "arena-NAME" replaces the text NAME.
//
// Places are in blocks. X runs east and Z south, and Y=0 is the top of the ground. The player starts facing north,
// so X is to their right. Rivals' plots lie to either side and the stalls to the south, so keep those sides low.
type Arena struct {
	// Min and Max are the plot's corners, inclusive. It is at most 37 blocks wide and deep, within 10,000 of 0, and Y
	// is -4 to 20. The player can walk anywhere in it, so it must have no trap.
	Min, Max Cell
	// Build lays the scenery, which is the same for every run.
	Build func(*Builder)
	// Start is where the player's feet are at GO, and Focus is what they look at.
	Start, Focus Vec
	// Tool is the item in the player's hand. With "filled_map" they hold the scene's map, in their other hand.
	Tool string
	// Targets names, without their properties, all the blocks that the game ever makes usable.
	Targets []string
	// Reach is how far from the eyes things can be used; 0 means 4.5.
	Reach float64
	// DemoView is where a player stands, or floats, while a figure demonstrates the game. The zero value is behind
	// Start and to its right. DemoLead is how long before the figure's first input that begins; 0 means 1200.
	DemoView Vec
	DemoLead Millis
	// DemoSpeed hurries a demonstration that would not fit in its five seconds; 0 means 1.
	DemoSpeed float64
	// StallsHeight is the Y on which the spectators' front row stands; 0 means 3.
	StallsHeight int
	// SameLeaderboard says that the arena is as hard as the board, so that their runs are ranked together.
	SameLeaderboard bool
}

// ArenaGame is a [Game] whose [Definition] has an [Arena].
type ArenaGame interface {
	// DrawArena lists the things in the plot at the scene time now, as if no more input were to come. It changes
	// nothing, and holds nothing that the player should not yet know. During the countdown now is negative, and it
	// must list only what is alike for every seed.
	DrawArena(now Millis, scene *ArenaScene)
}

// Cell is the place of a block.
type Cell struct{ X, Y, Z int }

// Vec is a place, or a size, in blocks.
type Vec struct{ X, Y, Z float64 }

// Centre is the middle of the block.
func (c Cell) Centre() Vec { return Vec{float64(c.X) + 0.5, float64(c.Y) + 0.5, float64(c.Z) + 0.5} }

// Plus is the place moved by an offset.
func (v Vec) Plus(x, y, z float64) Vec { return Vec{v.X + x, v.Y + y, v.Z + z} }

// Toward is the place a fraction of the way to another.
func (v Vec) Toward(to Vec, fraction float64) Vec {
	return v.Plus((to.X-v.X)*fraction, (to.Y-v.Y)*fraction, (to.Z-v.Z)*fraction)
}

// The limits of a plot. Eight of the widest fit in a client's view.
const (
	widestPlot, farthestCell = 37, 10_000
	plotBottom, plotCeiling  = -4, 20
)

const fastestDemo = 4

func (a *Arena) check() error {
	inside := func(v Vec) bool {
		return v.X >= float64(a.Min.X) && v.X <= float64(a.Max.X+1) && v.Y >= float64(a.Min.Y) &&
			v.Y <= float64(a.Max.Y+1) && v.Z >= float64(a.Min.Z) && v.Z <= float64(a.Max.Z+1)
	}
	switch width, depth := a.Max.X-a.Min.X+1, a.Max.Z-a.Min.Z+1; {
	case width < 1 || width > widestPlot || depth < 1 || depth > widestPlot:
		return fmt.Errorf("the plot is %d by %d blocks; make each side 1 to %d", width, depth, widestPlot)
	case min(a.Min.X, a.Min.Z) < -farthestCell || max(a.Max.X, a.Max.Z) > farthestCell:
		return fmt.Errorf("the plot runs from %v to %v; keep it within %d blocks of 0", a.Min, a.Max, farthestCell)
	case a.Min.Y < plotBottom || a.Min.Y > -1 || a.Max.Y < 1 || a.Max.Y > plotCeiling:
		return fmt.Errorf("the plot's Y runs from %d to %d; start it at %d to -1, and end it at 1 to %d",
			a.Min.Y, a.Max.Y, plotBottom, plotCeiling)
	case !inside(a.Start):
		return fmt.Errorf("the start %v is outside the plot", a.Start)
	case a.StallsHeight < 0 || a.StallsHeight > plotCeiling:
		return fmt.Errorf("the stalls' height is %d; use 0 to %d", a.StallsHeight, plotCeiling)
	case a.Reach < 0 || a.Reach > widestPlot:
		return fmt.Errorf("the reach is %g; use 0 to %d", a.Reach, widestPlot)
	case a.DemoSpeed < 0 || a.DemoSpeed > fastestDemo:
		return fmt.Errorf("the demonstration's speed is %g; use 0 to %d", a.DemoSpeed, fastestDemo)
	case a.Build == nil:
		return errors.New("give it a Build function")
	case a.Tool == "":
		return errors.New("give it a Tool, since a client reports no right click with an empty hand")
	}
	return nil
}

// ArenaFrame is what has happened since the last [Run.DrawArena].
type ArenaFrame struct {
	// Cues are the sounds to schedule. Each comes once, up to a tick early.
	Cues []Cue
	// Feedback has the hits and misses, each with its Label. Their sounds are among the Cues.
	Feedback []Feedback
}

// DrawArena fills scene at the scene time now, which must not go backwards, and frame with what has happened since
// the last call. It takes the place of [Run.Draw]: call one of them, once per tick.
func (r *Run) DrawArena(now Millis, scene *ArenaScene, frame *ArenaFrame) {
	r.PeekArena(now, scene)
	frame.Cues = r.frame.dueCues(now, append(frame.Cues[:0], scene.cues...))
	frame.Feedback = frame.Feedback[:0]
	for _, feedback := range r.env.feedback {
		if feedback.Grade != ungraded {
			feedback = feedback.withDefaults()
			frame.Feedback = append(frame.Feedback, feedback)
		}
		frame.Cues = append(frame.Cues, Cue{now, feedback.Sound})
	}
	r.env.feedback = r.env.feedback[:0]
}

// PeekArena fills scene as it is at any time from the rules clock on, and changes nothing.
func (r *Run) PeekArena(now Millis, scene *ArenaScene) {
	*scene = ArenaScene{Things: scene.Things[:0], cues: scene.cues[:0]}
	if r.err != nil || r.definition.Arena == nil {
		return
	}
	defer r.recoverAndEnd()
	scene.Stand, scene.Look = r.definition.Arena.Start, r.definition.Arena.Focus
	game, ok := r.game.(ArenaGame)
	if !ok {
		panic("its definition has an Arena, but the game has no DrawArena method")
	}
	game.DrawArena(now, scene)
}
