// Package board puts a game in the world. A [Display] turns scenes into display entities for one
// viewer, a [Controller] turns a client's packets into inputs, and a [Play] judges them by what the player saw.
package board

import (
	"math"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// SeatedEye is how far a seated player's eyes are above the seat.
	SeatedEye = 1.02
	// sneakDrop is how far sneaking lowers them.
	sneakDrop = 0.35
	// usualDistance is from the eyes to a private board, in blocks.
	usualDistance = 3.0
	// A board's height in degrees of the default 70. One that is aimed at is small enough
	// to stay in view while the crosshair is on a corner.
	aimedDegrees   = 35.0
	watchedDegrees = 46.0
	// largeDegrees is as tall as a board can be and stay above the hotbar.
	largeDegrees = 58.0
	// The gaps between layers, in board units. A client pulls text, and on 26.3 rectangles too, towards the eye
	// by one screen pixel's change in depth, so a private board's gap outlasts that in the smallest usual window.
	// A screen's is less, since an audience sees its layers slide apart from the side.
	privateGap, screenGap = 4.0, 1.2
)

// Placement is where a board hangs.
type Placement struct {
	centre protocol.Vec3
	// yaw is the way that a viewer looks to face it.
	yaw float32
	// unit is a board unit in blocks.
	unit float64
	// distance is from the centre to the eyes of a private board's one viewer. It is 0 for a screen.
	distance float64
	// right and up move a private board off the line of sight, in board units.
	right, up float64
}

// SnapYaw rounds a yaw to one that an entity can face exactly.
func SnapYaw(yaw float32) float32 { return float32(math.Round(float64(yaw)/45)) * 45 }

// InFrontOf places a board for a player who sits at seat and faces yaw, which must come from [SnapYaw].
func InFrontOf(seat protocol.Vec3, yaw float32, aimed bool) Placement {
	if aimed {
		return private(seat, yaw, aimedDegrees, usualDistance)
	}
	return private(seat, yaw, watchedDegrees, usualDistance)
}

// LargeInFrontOf is InFrontOf for a board that fills most of the view. It is nearer, so it needs no more room.
func LargeInFrontOf(seat protocol.Vec3, yaw float32) Placement {
	nearer := math.Tan(radians(watchedDegrees/2)) / math.Tan(radians(largeDegrees/2))
	return private(seat, yaw, largeDegrees, usualDistance*nearer)
}

func private(seat protocol.Vec3, yaw float32, degrees, distance float64) Placement {
	sin, cos := math.Sincos(radians(yaw))
	return Placement{
		centre:   protocol.Vec3{X: seat.X - distance*sin, Y: seat.Y + SeatedEye, Z: seat.Z + distance*cos},
		yaw:      yaw,
		unit:     2 * distance * math.Tan(degrees*math.Pi/360) / minigames.Height,
		distance: distance,
	}
}

// beside is a small board to the left of a private one, inside a 16:9 view and above the chat. It is half as far away,
// so it needs no more room.
func (p Placement) beside() Placement {
	// These are sideways distances at one block from the eyes.
	const viewEdge, margin, widest = 1.2, 0.03, 0.5
	inner := p.unit*minigames.Width/2/p.distance + margin
	width, distance := min(widest, viewEdge-inner), p.distance/2
	sin, cos := math.Sincos(radians(p.yaw))
	return Placement{
		centre: protocol.Vec3{X: p.centre.X + distance*sin, Y: p.centre.Y, Z: p.centre.Z - distance*cos},
		yaw:    p.yaw, unit: width * distance / minigames.Width, distance: distance,
		right: -(inner/width + 0.5) * minigames.Width, up: minigames.Height / 2,
	}
}

// Screen places a board this many blocks wide for an audience, facing the given way.
func Screen(centre protocol.Vec3, facing float32, width float64) Placement {
	return Placement{centre: centre, yaw: SnapYaw(facing + 180), unit: width / minigames.Width}
}

func radians(degrees float32) float64 { return float64(degrees) * math.Pi / 180 }

// aimPoint is where a seated player's look meets the board's plane, which may be off the board.
func (p Placement) aimPoint(yaw, pitch float32, sneaking bool) (x, y int, ahead bool) {
	right, forward := math.Sincos(radians(yaw - p.yaw))
	down, level := math.Sincos(radians(pitch))
	if forward*level < 0.05 {
		return 0, 0, false
	}
	reach := p.distance / p.unit / forward
	x = int(math.Floor(minigames.Width/2 + reach*right))
	eye := minigames.Height / 2.0
	if sneaking {
		eye += sneakDrop / p.unit
	}
	y = int(math.Floor(eye + reach*down/level))
	return x, y, true
}

// plane maps board units on one layer to an entity's own axes: right, up and towards the viewer.
// The next layer is gap nearer.
type plane struct{ unit, depth, gap, right, up float64 }

// layer shrinks nearer layers just enough that, to the seated player, they line up with the board.
func (p Placement) layer(layer int) plane {
	if p.distance == 0 {
		return plane{unit: p.unit, depth: float64(layer) * screenGap * p.unit, gap: screenGap * p.unit}
	}
	gap := privateGap * p.unit
	if p.right != 0 {
		gap *= 3 // Its units are smaller on the screen, and it is seen aslant.
	}
	depth := float64(layer) * gap
	return plane{p.unit * (p.distance - depth) / p.distance, depth, gap, p.right, p.up}
}

func (p plane) point(x, y float64) (right, up float64) {
	return (x - minigames.Width/2 + p.right) * p.unit, (minigames.Height/2 - y + p.up) * p.unit
}
