package testclient

import (
	"fmt"
	"math"
	"time"
)

// Tick is how often the client reads its keyboard and mouse.
const Tick = 50 * time.Millisecond

// Key is a key that can be held. Keys combine with |.
type Key int

// The first seven have the values of their bits on the wire.
const (
	W Key = 1 << iota
	S
	A
	D
	Space
	Sneak
	Sprint
	Use    // the right mouse button, which repeats every four ticks while held
	Attack // the left mouse button, which digs while held
)

// Button is a mouse button.
type Button int

// The two buttons that the game uses.
const (
	Left Button = iota
	Right
)

// click waits for the next tick. It hits what the crosshair is on unless it names an entity.
type click struct {
	button Button
	entity *entity
}

type controls struct {
	origin        time.Time // of tick 0
	held, tapped  Key
	clicks        []click
	slots         []int // number keys
	swaps, drops  int
	walking       bool
	destination   Vec
	useDelay      int
	digging       digging
	sincePosition int // ticks

	// What the server was last told.
	reported       placement
	reportedKeys   Key
	reportedSlot   int
	reportedSneak  bool // by player_command, up to 770
	reportedSprint bool
	reportedFlags  int // of a move
}

func (k *controls) tickNumber() int { return int(time.Since(k.origin) / Tick) }

func (k *controls) nextTick() time.Time { return k.origin.Add(time.Duration(k.tickNumber()+1) * Tick) }

// UntilTick is how long it is to the next tick.
func (c *Client) UntilTick() time.Duration { return time.Until(c.controls.nextTick()) }

// NextTick waits until just after the next tick, by when that tick's input has been sent.
func (c *Client) NextTick() { time.Sleep(c.UntilTick() + time.Microsecond) }

// KeyDown holds keys. Keys are sampled, so one that is up again by the next tick is missed.
// They move the player only with Options.Physics. Pressing Use or Attack is also a click.
func (c *Client) KeyDown(keys Key) {
	c.act(func() {
		if keys&^c.controls.held&Use != 0 {
			c.controls.clicks = append(c.controls.clicks, click{button: Right})
		}
		if keys&^c.controls.held&Attack != 0 {
			c.controls.clicks = append(c.controls.clicks, click{button: Left})
		}
		c.controls.held |= keys
	})
}

// KeyUp lets keys go.
func (c *Client) KeyUp(keys Key) { c.act(func() { c.controls.held &^= keys }) }

// Tap holds keys for the next tick only.
func (c *Client) Tap(keys Key) {
	c.act(func() {
		if keys&Attack != 0 {
			c.controls.clicks = append(c.controls.clicks, click{button: Left})
		}
		c.controls.tapped |= keys
	})
}

// LeftClick clicks whatever the crosshair is on at the next tick, by when the button is up again.
func (c *Client) LeftClick() { c.queue(click{button: Left}) }

// RightClick clicks whatever the crosshair is on at the next tick. In the air it needs an item in hand.
func (c *Client) RightClick() { c.queue(click{button: Right}) }

func (c *Client) queue(k click) { c.act(func() { c.controls.clicks = append(c.controls.clicks, k) }) }

// ClickEntity turns to an entity and clicks it, however far or hidden it is.
// To test that it is within reach, use LookAt and an ordinary click.
func (c *Client) ClickEntity(id int, button Button) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entities[id]
	if e == nil || !e.clickable() {
		return c.describeFault(fmt.Errorf("there is no entity %d that can be clicked", id))
	}
	c.face(e.shownPosition().Add(Vec{Y: e.size.Y / 2}))
	c.controls.clicks = append(c.controls.clicks, click{button, e})
	c.wakeWriter()
	return nil
}

// Drop presses Q.
func (c *Client) Drop() { c.act(func() { c.controls.drops++ }) }

// Swap presses F.
func (c *Client) Swap() { c.act(func() { c.controls.swaps++ }) }

// SelectSlot presses the number key of a hotbar slot, from 0. The server hears a tick later.
func (c *Client) SelectSlot(slot int) {
	c.act(func() { c.controls.slots = append(c.controls.slots, min(max(slot, 0), hotbarSlots-1)) })
}

// Look turns the head, in degrees: yaw 0 faces +Z, and pitch 90 the ground.
func (c *Client) Look(yaw, pitch float64) { c.act(func() { c.turn(yaw, pitch) }) }

// LookAt puts the crosshair on a point.
func (c *Client) LookAt(point Vec) { c.act(func() { c.face(point) }) }

func (c *Client) face(point Vec) {
	d := point.Sub(c.eye())
	c.turn(math.Atan2(-d.X, d.Z)/degree, math.Atan2(-d.Y, math.Hypot(d.X, d.Z))/degree)
}

// MoveTo puts the player's feet somewhere in one step, unless they are seated.
func (c *Client) MoveTo(position Vec) {
	c.act(func() {
		if c.player.vehicle == nil {
			c.player.position, c.controls.walking = position, false
		}
	})
}

// WalkTo starts a straight walk at 4.3 blocks a second, through anything. With Options.Physics it instead faces the
// place and holds W until it is within 0.3 blocks, at any height, so blocks stop it and Sprint and Space add to it.
// A teleport ends it.
func (c *Client) WalkTo(position Vec) {
	c.act(func() { c.controls.destination, c.controls.walking = position, true })
}

// Walking reports whether a WalkTo has yet to end.
func (c *Client) Walking() bool { return view(c, func() bool { return c.controls.walking }) }
