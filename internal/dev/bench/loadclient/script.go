//go:build linux

package loadclient

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// walkStride is how far a player walks in a tick, in blocks.
	walkStride = 0.216
	// shuffleRadius is how far someone on foot strays from where they mean to stand.
	shuffleRadius = 0.15
	eyeHeight     = 1.62
	jumpTicks     = 11
	jumpHeight    = 1.25
	degrees       = 180 / math.Pi
)

// Action is what a step does.
type Action int

// The actions. Those up to Type are for a board, and the rest for an arena.
const (
	KeyDown Action = iota
	KeyUp
	// Click is a left click with the crosshair on Place: X to the right and Y up, on a plane one block from the eyes.
	Click
	Type
	// Walk goes straight to Place. The next step waits for it.
	Walk
	// Dig clicks the block at Place, Attack the hitbox that is nearest to it, and Swing the air.
	Dig
	Attack
	Swing
	Jump
)

// Step is one thing to do in a game.
type Step struct {
	// After is the time from GO.
	After  time.Duration
	Action Action
	Key    protocol.Keys
	Text   string
	// Place is measured from where the player was at GO.
	Place minigames.Vec
}

// script is the steps that a player has yet to make, and how their body stands meanwhile.
type script struct {
	steps []Step
	goAt  time.Time
	// stand is measured like a step's Place.
	stand      minigames.Vec
	yaw, pitch float64
	keys       protocol.Keys
	// digging is the block on which the button went down in the last tick.
	digging *minigames.Vec
	// cooling and airborne are the ticks until the player can click again, and until they land.
	cooling, airborne int
}

// Play starts a game's steps, which it does not change.
func (p *Player) Play(steps []Step, goAt time.Time) { p.script.steps, p.script.goAt = steps, goAt }

// act makes the steps that are due, and sends what a client does in every tick.
func (p *Player) act(now time.Time) {
	s, before := &p.script, p.script.keys
	if s.cooling--; s.digging != nil {
		const abort = 1
		p.sendDig(abort, *s.digging, 0)
		s.digging = nil
	}
	for len(s.steps) > 0 && s.steps[0].After <= now.Sub(s.goAt) && p.try(s.steps[0], before) {
		s.steps = s.steps[1:]
	}
	if len(s.steps) > 0 && s.cooling <= 0 {
		p.turnTowards(s.steps[0], 0.4)
	}
	if p.Seated.IsZero() {
		p.shuffle()
		return
	}
	p.sendKeys(before)
	p.send("move_player_rot", func(w *wire.Writer) {
		w.Float32(float32(s.yaw))
		w.Float32(float32(s.pitch))
		w.Bool(false)
	})
}

// try reports false for a step that must wait for a later tick. Before is the keys that were down in the last one.
func (p *Player) try(step Step, before protocol.Keys) bool {
	s := &p.script
	switch step.Action {
	case KeyDown, KeyUp:
		if (s.keys^before)&step.Key != 0 {
			return false
		}
		if s.keys &^= step.Key; step.Action == KeyDown {
			s.keys |= step.Key
		}
	case Type:
		p.Chat(step.Text)
	case Walk:
		left := math.Hypot(step.Place.X-s.stand.X, step.Place.Z-s.stand.Z)
		s.stand = s.stand.Toward(step.Place, walkStride/max(left, walkStride))
		return left <= walkStride
	case Jump:
		s.airborne = jumpTicks
	default:
		if s.cooling > 0 {
			return false
		}
		p.click(step)
	}
	return true
}

func (p *Player) click(step Step) {
	const start, top = 0, 1
	s, at := &p.script, minigames.Vec(p.origin).Plus(step.Place.X, step.Place.Y, step.Place.Z)
	s.cooling = 2 // The server takes a swing in every tick for a held button.
	switch p.turnTowards(step, 1); step.Action {
	case Dig:
		s.digging = &at
		p.sendDig(start, at, top)
	case Attack:
		p.sendAttack(p.nearestHitbox(at))
	}
	p.sendSwing()
}

// turnTowards makes a share of the turn to a step's place, if it has one.
func (p *Player) turnTowards(step Step, share float64) {
	s, to := &p.script, step.Place
	var yaw, pitch float64
	switch step.Action {
	case Click:
		yaw, pitch = p.facing+math.Atan(to.X)*degrees, math.Atan2(-to.Y, math.Hypot(to.X, 1))*degrees
	case Walk, Dig, Attack:
		x, z := to.X-s.stand.X, to.Z-s.stand.Z
		yaw, pitch = math.Atan2(-x, z)*degrees, math.Atan2(s.stand.Y+eyeHeight-to.Y, math.Hypot(x, z))*degrees
	default:
		return
	}
	s.yaw, s.pitch = s.yaw+math.Remainder(yaw-s.yaw, 360)*share, s.pitch+(pitch-s.pitch)*share
}

// shuffle moves and turns the player a little in every tick, so that none is cheap for keeping still.
func (p *Player) shuffle() {
	const pace, glance = 0.3, 3
	s := &p.script
	p.steps++
	sway, height := math.Sin(float64(p.steps)*pace), 0.0
	if s.airborne > 0 {
		s.airborne--
		left := float64(s.airborne) / jumpTicks
		height = 4 * jumpHeight * left * (1 - left)
	}
	at := minigames.Vec(p.origin).Plus(s.stand.X+shuffleRadius*sway, s.stand.Y+height, s.stand.Z)
	p.sendMove(protocol.Vec3(at), s.yaw+glance*sway, s.pitch, s.airborne == 0)
}
