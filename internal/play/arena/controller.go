package arena

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// sameTick is how close together the packets of one action arrive.
	sameTick = 25 * time.Millisecond
	// heldSwing is how soon after a swing another comes from a held button, which swings at every tick.
	heldSwing = 75 * time.Millisecond
	// A held right button repeats every useRepeat, which jitter moves by up to useJitter.
	useRepeat, useJitter = 200 * time.Millisecond, 35 * time.Millisecond
	// noticeTime is how long a player takes to see that a click has worked, beyond their delay.
	noticeTime minigames.Millis = 100
	// reachSlack allows for a position that is a tick old, and for a mob that is drawn behind where it is.
	reachSlack = 1
)

// controller gives a run the inputs that a player's clicks and steps stand for. Each is looked up in the scene as the
// player saw it.
type controller struct {
	run     *minigames.Run
	clock   timing.Clock
	display *display
	body    *player.Body
	// scene has things only while an event is being handled.
	scene minigames.ArenaScene
	guard movementGuard

	// digging is set while the left button is held on a block, which swings the arm at every tick.
	digging bool
	// draggedAt is when a held button last left one block for another, usedAt the last right click, and swungAt the
	// last swing, or action that comes with one.
	draggedAt, usedAt, swungAt time.Time
	// holdingUse says that the last right click was taken for a repeat.
	holdingUse bool
	// dragged is set when a held button has been ignored, for the HUD to explain and clear.
	dragged bool
	last    usedThing
}

// target is what a packet says was clicked: a block or an entity, or neither.
type target struct {
	block  protocol.Vec3
	entity int32
}

// usedThing is a click that made a thing's input.
type usedThing struct {
	target target
	key    minigames.Key
	at     minigames.Millis
}

// click takes any event but a move.
func (c *controller) click(event protocol.Event) {
	switch event.Kind {
	case protocol.KindAction:
		c.act(event)
	case protocol.KindAttack:
		c.swungAt = event.At
		c.useEntity(event)
	case protocol.KindInteract, protocol.KindBareInteract:
		if c.isNewUse(event) {
			c.useEntity(event)
		}
	case protocol.KindUseItemOn:
		if c.isNewUse(event) {
			c.useBlock(event)
		}
	case protocol.KindUseItem:
		if c.isNewUse(event) {
			c.use(event, func(*minigames.Thing) bool { return false })
		}
	case protocol.KindSwing:
		if !c.digging && event.At.Sub(c.swungAt) > heldSwing {
			c.use(event, func(*minigames.Thing) bool { return false })
		}
		c.swungAt = event.At
	}
}

func (c *controller) act(event protocol.Event) {
	switch event.Action {
	case protocol.ActionStartDig:
		if c.digging = true; event.At.Sub(c.draggedAt) > sameTick {
			c.useBlock(event)
		} else {
			c.dragged = true
		}
	case protocol.ActionAbortDig:
		if c.digging, c.swungAt = false, event.At; event.Face != 0 {
			c.draggedAt = event.At
		}
	case protocol.ActionFinishDig:
		c.digging, c.swungAt = false, event.At
		c.display.resendBlock(cellOf(onPlot(c.display.origin, event.Position)))
	case protocol.ActionDrop:
		c.swungAt = event.At
	}
}

// isNewUse is false for the further packets of one right click, and for a held button. Once a button is known to be
// held, more jitter is allowed.
func (c *controller) isNewUse(event protocol.Event) bool {
	gap := event.At.Sub(c.usedAt)
	c.usedAt, c.swungAt = event.At, event.At
	if gap <= sameTick {
		return false
	}
	c.holdingUse = (gap-useRepeat).Abs() <= useJitter || c.holdingUse && (gap-useRepeat).Abs() <= 3*useJitter
	return !c.holdingUse
}

func (c *controller) useBlock(event protocol.Event) {
	low := onPlot(c.display.origin, event.Position)
	if middle := low.Plus(0.5, 0.5, 0.5); c.reaches(low, low.Plus(1, 1, 1)) {
		c.use(event, func(thing *minigames.Thing) bool {
			return thing.Kind == minigames.BlockThing && isOver(thing, middle) &&
				middle.Y > thing.At.Y && middle.Y < thing.At.Y+thing.Size.Y
		})
	}
}

func (c *controller) useEntity(event protocol.Event) {
	key, known := c.display.keys[event.Entity]
	c.use(event, func(thing *minigames.Thing) bool { return known && thing.Key == key && c.reaches(bounds(thing)) })
}

func (c *controller) reaches(low, high minigames.Vec) bool {
	eyes := onPlot(c.display.origin, c.body.At).Plus(0, eyeHeight, 0)
	return distance(eyes, nearestIn(low, high, eyes)) <= content.Reach(c.run.Definition().Arena)+reachSlack
}

// use makes the input of the last thing listed that was clicked, or else that of a click on nothing. It lets off a
// second click on a thing that the first has used up, if the player cannot yet have seen that.
func (c *controller) use(event protocol.Event, clicked func(*minigames.Thing) bool) {
	used := usedThing{target: target{event.Position, event.Entity}, at: c.look(event.At)}
	in := c.scene.Click
	for i := range slices.Backward(c.scene.Things) {
		if thing := &c.scene.Things[i]; clicked(thing) {
			if thing.Usable {
				in, used.key = &thing.Input, thing.Key
			}
			break
		}
	}
	if last := c.last; last.key != (minigames.Key{}) && last.target == used.target && last.key != used.key &&
		used.at-last.at < c.clock.Delay()+noticeTime {
		return
	}
	c.last = used
	c.input(used.at, in)
}

// look draws the scene that a packet answers, and returns the rules time of that.
func (c *controller) look(arrived time.Time) minigames.Millis {
	at := c.clock.RulesTime(arrived)
	c.run.Advance(at)
	c.run.PeekArena(max(at, 0), &c.scene)
	return at
}

func (c *controller) input(at minigames.Millis, in *minigames.Input) {
	if in != nil {
		timed := *in
		timed.At = at
		c.run.Input(timed)
	}
}

func (c *controller) jump(arrived time.Time) {
	at := c.look(arrived)
	c.input(at, c.scene.Jump)
}

// move makes the inputs of the zones along a move. It reports false, and makes none, if the move is not allowed.
// It draws no scene for a run that has been shown, and has had no zone or wall.
func (c *controller) move(arrived time.Time, to minigames.Vec, shown *performance) bool {
	const stride = 0.25
	if shown != nil && shown.drawn && !shown.stepsMatter {
		c.scene.Things = c.scene.Things[:0]
		c.run.Advance(c.clock.RulesTime(arrived))
		return c.guard.allows(arrived, to)
	}
	from, at := c.guard.at, c.look(arrived)
	if !canWalk(c.scene.Things, from, to) || !c.guard.allows(arrived, to) {
		return false
	}
	for i, steps := 1, int(distance(from, to)/stride)+1; i <= steps; i++ {
		here := from.Toward(to, float64(i)/float64(steps))
		if zone := zoneAt(c.scene.Things, here); zone != nil {
			c.input(at, &zone.Input)
			c.look(arrived)
		}
	}
	return true
}
