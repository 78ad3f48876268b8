//go:build linux

package loadclient

import (
	"bytes"
	"math"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// A player on foot walks a circle of this radius, in blocks, at the game's walking speed.
	walkRadius = 1.5
	walkAngle  = walkStride / walkRadius
	// menuTicks is how long a player looks at a menu. They then try the two slots at its middle.
	menuTicks  = 6
	middleSlot = 12
)

// Sound is a sound that the server played at the player's own entity.
type Sound struct {
	Name     []byte
	Category protocol.SoundCategory
	Pitch    float32
	Arrived  time.Time
}

// Player walks about, picks from any menu that opens, and plays the steps that they are given.
type Player struct {
	// Stays keeps a player on foot where they were put. Otherwise they walk in circles.
	Stays bool
	// OnChat, if set, gets the plain words of each line in chat.
	OnChat func(string)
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

	// origin and facing are where the server last put the player.
	origin   protocol.Vec3
	facing   float64
	steps    int
	script   script
	sequence int32
	hitboxes map[int32]minigames.Vec
	window   int32
	looked   int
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
	if p.Placed && !p.pool.Waiting {
		p.clickMenu()
		if p.Seated.IsZero() && !p.Stays {
			p.walk()
		} else {
			p.act(now)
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
	p.sendMove(protocol.Vec3{
		X: p.origin.X + walkRadius*(math.Cos(angle)-math.Cos(heading)), Y: p.origin.Y,
		Z: p.origin.Z + walkRadius*(math.Sin(angle)-math.Sin(heading)),
	}, angle*degrees, 0, true)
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
	}
	look := r.Raw(rotation)
	p.facing = float64(wire.NewReader(look).Float32())
	p.script = script{yaw: p.facing} // What is left of a game is of no use in another place.
	if !p.pool.packets.since768() {
		r.Raw(oldFlags)
		teleport = r.VarInt()
	}
	p.send("accept_teleportation", func(w *wire.Writer) {
		if w.VarInt(teleport); p.pool.packets.Number >= firstEchoingPosition {
			w.Raw(place)
			w.Raw(look)
		}
	})
}

func (p *Player) onPassengers(r wire.Reader) {
	r.VarInt() // the vehicle
	if p.Seated = (time.Time{}); r.VarInt() > 0 {
		p.Seated = p.arrived
	}
}

// onChat detects the end of a contest by its "Play again" button.
func (p *Player) onChat(r wire.Reader) {
	component := r.Rest()
	if bytes.Contains(component, []byte("/contest join ")) {
		p.Competing = false
	}
	if p.OnChat != nil {
		p.OnChat(plainWords(component))
	}
}

// plainWords joins the strings named "text" in a component's NBT.
func plainWords(component []byte) string {
	var words []byte
	for {
		_, rest, found := bytes.Cut(component, []byte("\x08\x00\x04text"))
		if !found {
			return string(words)
		}
		r := wire.NewReader(rest)
		words = append(words, r.Raw(int(r.Uint16()))...)
		component = r.Rest()
	}
}

// IsGo reports whether a sound is that of GO.
func (s Sound) IsGo() bool {
	return s.Pitch == 2 && s.Category == protocol.CategoryPlayers && bytes.HasSuffix(s.Name, []byte("note_block.pling"))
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
