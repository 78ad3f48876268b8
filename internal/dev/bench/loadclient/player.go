//go:build linux

package loadclient

import (
	"bytes"
	"math"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

const (
	// A player on foot walks a circle of this radius, in blocks, at the game's walking speed.
	walkRadius = 1.5
	walkAngle  = 0.216 / walkRadius
	// menuTicks is how long a player looks at a menu. They then try the two slots at its middle.
	menuTicks  = 6
	middleSlot = 12
)

// Press is a key to press, and how long after being seated to press it.
type Press struct {
	After time.Duration
	Key   protocol.Keys
}

// Sound is a sound that the server played at the player's own entity.
type Sound struct {
	Name     []byte
	Category protocol.SoundCategory
	Pitch    float32
	Arrived  time.Time
}

// Player walks about, picks from any menu that opens, and plays their Presses whenever seated.
type Player struct {
	Presses []Press
	// OnSound, if set, gets each sound. The name is valid only during the call.
	OnSound func(Sound)
	// DropReason says why the server ended the connection, if it ever has.
	DropReason string

	pool   *Pool
	number int
	connection
	playState
}

// playState is what a player has learnt from the server. Each new connection resets it.
type playState struct {
	// Placed says that the player has a position. Entered is when the world had come too.
	Placed  bool
	Entered time.Time
	// Seated is when the player sat down at a board, or zero while on foot.
	Seated time.Time
	// Competing is true from EnterContest to the contest's end.
	Competing bool
	// TimeUpdates counts the times that the server has set the clock.
	TimeUpdates int

	origin  protocol.Vec3
	steps   int
	pressed int
	keys    protocol.Keys
	window  int32
	looked  int
}

// Command sends a command, without its slash, on the next tick.
func (p *Player) Command(line string) {
	p.send("chat_command", func(w *wire.Writer) { w.String(line) })
}

// EnterContest asks for a place in any contest.
func (p *Player) EnterContest() {
	p.Competing = true
	p.Command("contest join")
}

// Listen reads this player's socket every millisecond, and gives sounds the kernel's time of arrival.
// A pool has one listener.
func (p *Player) Listen() error {
	p.pool.listener = p
	return p.socket.startStamping()
}

func (p *Player) tick(now time.Time) {
	if p.receive(now); !p.open {
		return
	}
	p.pool.Ticks++
	p.out.Raw(p.pool.filler)
	if p.Placed {
		p.clickMenu()
		if p.Seated.IsZero() {
			p.walk()
		} else {
			p.play(now.Sub(p.Seated))
		}
		if p.pool.packets.since768() {
			p.send("client_tick_end", nil)
		}
	}
	p.flush()
}

func (p *Player) walk() {
	p.steps++
	heading := float64(p.number)
	angle := heading + float64(p.steps)*walkAngle
	p.send("move_player_pos_rot", func(w *wire.Writer) {
		w.Float64(p.origin.X + walkRadius*(math.Cos(angle)-math.Cos(heading)))
		w.Float64(p.origin.Y)
		w.Float64(p.origin.Z + walkRadius*(math.Sin(angle)-math.Sin(heading)))
		w.Float32(float32(math.Remainder(angle*180/math.Pi, 360)))
		w.Float32(0)
		w.Bool(true) // on the ground
	})
}

// play holds each key for one tick. A seated client sends its look in every tick.
func (p *Player) play(seated time.Duration) {
	var keys protocol.Keys
	for ; p.pressed < len(p.Presses) && p.Presses[p.pressed].After <= seated; p.pressed++ {
		if p.keys&p.Presses[p.pressed].Key != 0 {
			break // The key must come up before it can be pressed again.
		}
		keys |= p.Presses[p.pressed].Key
	}
	axis := func(plus, minus protocol.Keys) float32 {
		return float32(min(keys&plus, 1)) - float32(min(keys&minus, 1))
	}
	if !p.pool.packets.since768() {
		p.send("player_input", func(w *wire.Writer) {
			w.Float32(axis(protocol.KeyA, protocol.KeyD))
			w.Float32(axis(protocol.KeyW, protocol.KeyS))
			w.Bool(keys&protocol.KeyJump != 0)
		})
	} else if keys != p.keys {
		p.send("player_input", func(w *wire.Writer) { w.Byte(byte(keys)) })
	}
	p.keys = keys
	p.send("move_player_rot", func(w *wire.Writer) {
		w.Float32(0)
		w.Float32(0)
		w.Bool(false)
	})
}

// clickMenu clicks in the open menu, if there is one, every menuTicks.
func (p *Player) clickMenu() {
	if p.looked++; p.window == 0 || p.looked%menuTicks != 0 {
		return
	}
	p.send("container_click", func(w *wire.Writer) {
		const leftButton, plainClick, noChanges, emptyCursor = 0, 0, 0, 0
		w.VarInt(p.window)
		w.VarInt(0) // state
		w.Int16(int16(middleSlot + (p.looked/menuTicks+1)%2))
		w.Raw([]byte{leftButton, plainClick, noChanges, emptyCursor})
	})
}

func (p *Player) onMenu(r wire.Reader) { p.window, p.looked = r.VarInt(), 0 }

func (p *Player) onMenuClosed(wire.Reader) { p.window = 0 }

func (p *Player) onTime(wire.Reader) { p.TimeUpdates++ }

// onPing takes the first ping after the position to mean that the world has come: a ping ends a tick's output.
func (p *Player) onPing(r wire.Reader) {
	if p.Placed && p.Entered.IsZero() {
		p.Entered = p.arrived
	}
	p.echo("pong", r)
}

func (p *Player) onPosition(r wire.Reader) {
	const velocity, rotation, oldFlags = 3 * 8, 2 * 4, 1
	var teleport int32
	if p.pool.packets.since768() {
		teleport = r.VarInt()
	}
	place := r.Raw(3 * 8)
	at := wire.NewReader(place)
	p.origin, p.steps, p.Placed = protocol.Vec3{X: at.Float64(), Y: at.Float64(), Z: at.Float64()}, 0, true
	if p.pool.packets.since768() {
		r.Raw(velocity)
	} else {
		r.Raw(rotation + oldFlags)
		teleport = r.VarInt()
	}
	p.send("accept_teleportation", func(w *wire.Writer) {
		if w.VarInt(teleport); p.pool.packets.Number >= firstEchoingPosition {
			w.Raw(place)
			w.Raw(r.Raw(rotation))
		}
	})
}

func (p *Player) onPassengers(r wire.Reader) {
	r.VarInt() // the vehicle
	if p.Seated, p.pressed = (time.Time{}), 0; r.VarInt() > 0 {
		p.Seated = p.arrived
	}
}

// onChat detects the end of a contest by its "Play again" button.
func (p *Player) onChat(r wire.Reader) {
	if bytes.Contains(r.Rest(), []byte("/contest join ")) {
		p.Competing = false
	}
}

func (p *Player) onSound(r wire.Reader) {
	if p.OnSound == nil || r.VarInt() != 0 {
		return
	}
	sound := Sound{Name: r.Raw(int(r.VarInt())), Arrived: p.arrived}
	r.Bool() // has a fixed range, which this server never gives
	sound.Category = protocol.SoundCategory(r.VarInt())
	r.VarInt()  // entity
	r.Float32() // volume
	sound.Pitch = r.Float32()
	p.OnSound(sound)
}
