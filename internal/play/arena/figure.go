package arena

import (
	"math"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// lookAhead is how long before an input a figure turns to what it will use.
	lookAhead minigames.Millis = 600
	jumpTime  minigames.Millis = 550
	jumpRise                   = 1.25
	// walkSpeed is in blocks a second. A figure that is more than catchUp seconds behind goes faster.
	walkSpeed, catchUp = 4.3, 0.5
	// turnShare is how much of a turn is made in each tick.
	turnShare = 0.5
)

// figure acts out a list of inputs. It finds the thing that the next input stands for, then looks at it, walks to it
// and swings.
type figure struct {
	body
	reach float64
	// ground is where its feet are when it is not jumping, and route the places that it has yet to walk to.
	ground, stand minigames.Vec
	route         []minigames.Vec
	// next indexes the first input that it has not made, and gesture is how it will make that one.
	next     int
	gesture  gesture
	now      minigames.Millis
	landsAt  minigames.Millis
	hasActed bool
}

type gesture int

const (
	swing gesture = iota
	jump
	step
)

func newFigure(arena *minigames.Arena) *figure {
	return &figure{body: standing(arena), reach: content.Reach(arena), ground: arena.Start, stand: arena.Start}
}

func (f *figure) act(now minigames.Millis, scene *minigames.ArenaScene, inputs []minigames.Input) {
	if !f.hasActed {
		f.hasActed, f.now, f.ground, f.stand = true, now, scene.Stand, scene.Stand
	}
	for ; f.next < len(inputs) && inputs[f.next].At <= now; f.next++ {
		switch f.gesture {
		case swing:
			f.swings++
		case jump:
			f.landsAt = now + jumpTime
		}
	}
	if scene.Stand != f.stand {
		f.stand, f.route = scene.Stand, append(f.route, scene.Stand)
	}
	look, aiming := scene.Look, false
	if f.gesture = gestureFor(scene); f.next < len(inputs) && inputs[f.next].At <= now+lookAhead {
		if thing := thingFor(scene, inputs[f.next]); thing != nil && thing.Kind != minigames.ZoneThing {
			low, high := bounds(thing)
			look, aiming, f.gesture = low.Toward(high, 0.5), true, swing
			f.approach(look)
		}
	}
	if len(f.route) > 0 && !aiming {
		look = f.ground.Toward(f.route[0], 4/max(distance(f.ground, f.route[0]), 0.01)).Plus(0, eyeHeight, 0)
	}
	f.walk(float64(now-f.now) / 1000)
	f.now, f.at = now, f.ground
	if left := float64(f.landsAt-now) / float64(jumpTime); left > 0 && f.landsAt > 0 {
		f.at.Y += 4 * jumpRise * left * (1 - left)
	}
	f.turnTo(look)
}

// gestureFor is how an input is made if no thing to click stands for it.
func gestureFor(scene *minigames.ArenaScene) gesture {
	if scene.Jump != nil {
		return jump
	}
	for i := range scene.Things {
		if scene.Things[i].Kind == minigames.ZoneThing {
			return step
		}
	}
	return swing
}

// thingFor is the usable thing that comes closest to standing for an input, or nil.
func thingFor(scene *minigames.ArenaScene, in minigames.Input) (found *minigames.Thing) {
	least := math.MaxInt
	for i := range scene.Things {
		thing := &scene.Things[i]
		x, y := thing.Input.X-in.X, thing.Input.Y-in.Y
		if thing.Usable && thing.Input.Kind == in.Kind && thing.Input.Lane == in.Lane && x*x+y*y <= least {
			found, least = thing, x*x+y*y
		}
	}
	return found
}

// approach sets off towards a place that is out of reach.
func (f *figure) approach(target minigames.Vec) {
	level := minigames.Vec{X: target.X, Y: f.ground.Y, Z: target.Z}
	if far, near := distance(f.ground, level), f.reach*0.8; far > near && len(f.route) == 0 &&
		distance(f.ground.Plus(0, eyeHeight, 0), target) > f.reach {
		f.route = append(f.route, f.ground.Toward(level, 1-near/far))
	}
}

func (f *figure) walk(seconds float64) {
	length, from := 0.0, f.ground
	for _, to := range f.route {
		length, from = length+distance(from, to), to
	}
	for stride := seconds * max(walkSpeed, length/catchUp); len(f.route) > 0; f.route = f.route[1:] {
		left := distance(f.ground, f.route[0])
		if left > stride {
			f.ground = f.ground.Toward(f.route[0], stride/left)
			return
		}
		f.ground, stride = f.route[0], stride-left
	}
}

func (f *figure) turnTo(look minigames.Vec) {
	const settled = 2 // degrees
	yaw, pitch := facing(f.ground, look)
	across, down := math.Remainder(yaw-f.yaw, 360), pitch-f.pitch
	if math.Abs(across)+math.Abs(down) > settled {
		f.yaw, f.pitch = math.Remainder(f.yaw+across*turnShare, 360), f.pitch+down*turnShare
	}
}
