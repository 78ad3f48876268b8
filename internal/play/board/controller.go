package board

import (
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// A held right button repeats every four client ticks. Ticks are counted by the look that a
	// seated client sends in each; for one that sends none, the time between the clicks decides.
	repeatTicks                   = 4
	repeatSoonest, repeatLatest   = 175 * time.Millisecond, 225 * time.Millisecond
	repeatForgotten               = 400 * time.Millisecond
	sameTick                      = 25 * time.Millisecond
	highlightColor, highlightLine = 0xffffff, 4
)

// Action is an input that has arrived, before it is given a game time.
type Action struct {
	minigames.Input
	Arrived time.Time
}

// Controller turns a seated player's packets into actions.
type Controller struct {
	// Controls may be changed between events.
	Controls minigames.Controls

	place      Placement
	yaw, pitch float32
	// highlightStale says that the aim, or a target, has moved since the last Highlight.
	highlightStale bool
	keys           protocol.Keys
	sneakSince     time.Time
	// leftClick is when a left click arrived whose aim has not: the client sends its look after its clicks.
	leftClick time.Time
	// swungBy is when something other than a left click last happened that may swing the arm.
	swungBy       time.Time
	lastUse       time.Time
	ticksSinceUse int
	actions       []Action
}

// NewController is for a player who has just been turned to a private board.
func NewController(place Placement, controls minigames.Controls) *Controller {
	return &Controller{Controls: controls, place: place, yaw: place.yaw}
}

// Move is for a board that now hangs elsewhere before the same seat.
func (c *Controller) Move(place Placement) { c.place, c.highlightStale = place, true }

// Handle returns the actions that an event completes. They are valid until the next call.
func (c *Controller) Handle(event protocol.Event) []Action {
	c.actions = c.actions[:0]
	if event.Kind == protocol.KindMove && event.HasRotation {
		if event.At.Sub(c.leftClick) > 2*sameTick {
			c.finishLeftClick()
		}
		c.look(event.Yaw, event.Pitch)
		c.ticksSinceUse++
	}
	if event.Kind != protocol.KindKeys && event.Kind != protocol.KindUseItem {
		c.finishLeftClick()
	}
	switch event.Kind {
	case protocol.KindKeys:
		c.setKeys(event.Keys, event.At)
	case protocol.KindSwing:
		if event.At.Sub(c.swungBy) > sameTick {
			c.startLeftClick(event.At)
		}
	case protocol.KindAction:
		if event.Action == protocol.ActionDrop {
			c.swungBy = event.At
		}
	case protocol.KindUseItem:
		if !event.OffHand {
			c.rightClick(event)
		}
	case protocol.KindChat:
		if words := strings.TrimSpace(event.Text); c.Controls.Typed && words != "" {
			c.act(minigames.Input{Kind: minigames.Typed, Text: words}, event.At)
		}
	}
	return c.actions
}

// Flush returns a left click that has waited long enough for its aim, and the
// time up to which every action has now been given.
func (c *Controller) Flush(now time.Time) ([]Action, time.Time) {
	c.actions = c.actions[:0]
	if !c.leftClick.IsZero() && now.Sub(c.leftClick) < sameTick {
		return nil, c.leftClick
	}
	c.finishLeftClick()
	return c.actions, now
}

// Sneaking is how long sneak has been held; 0 if it is not.
func (c *Controller) Sneaking(now time.Time) time.Duration {
	if c.keys&protocol.KeySneak == 0 {
		return 0
	}
	return max(now.Sub(c.sneakSince), 1)
}

// LastSneak is when sneak last went down, even if it was up again within a tick.
func (c *Controller) LastSneak() time.Time { return c.sneakSince }

func (c *Controller) look(yaw, pitch float32) {
	c.highlightStale = c.highlightStale || yaw != c.yaw || pitch != c.pitch
	c.yaw, c.pitch = yaw, pitch
}

func (c *Controller) aimPoint() (x, y int, ahead bool) {
	return c.place.aimPoint(c.yaw, c.pitch, c.keys&protocol.KeySneak != 0)
}

func (c *Controller) act(in minigames.Input, at time.Time) {
	c.actions = append(c.actions, Action{in, at})
}

func (c *Controller) setKeys(keys protocol.Keys, at time.Time) {
	down, up := keys&^c.keys, c.keys&^keys
	c.keys = keys
	c.highlightStale = c.highlightStale || (down|up)&protocol.KeySneak != 0
	if down&protocol.KeySneak != 0 {
		c.sneakSince = at
	}
	if down&protocol.KeyJump != 0 && (c.Controls.Press || c.Controls.Hold) {
		c.act(minigames.Input{Kind: minigames.Press}, at)
	}
	if up&protocol.KeyJump != 0 && c.Controls.Hold {
		c.act(minigames.Input{Kind: minigames.Release}, at)
	}
	keyOf := [...]protocol.Keys{
		minigames.ButtonW: protocol.KeyW, minigames.ButtonA: protocol.KeyA, minigames.ButtonS: protocol.KeyS,
		minigames.ButtonD: protocol.KeyD, minigames.ButtonSpace: protocol.KeyJump,
	}
	for lane, button := range c.Controls.Lanes {
		if down&keyOf[button] != 0 {
			c.act(minigames.Input{Kind: minigames.Lane, Lane: lane}, at)
		}
		if up&keyOf[button] != 0 && c.Controls.LaneReleases {
			c.act(minigames.Input{Kind: minigames.LaneRelease, Lane: lane}, at)
		}
	}
}

// Aimed reports whether it matters where the crosshair is at a click.
func Aimed(controls minigames.Controls) bool { return controls.Point || len(controls.LaneAreas) > 0 }

func (c *Controller) startLeftClick(at time.Time) {
	if Aimed(c.Controls) {
		c.leftClick = at
	} else {
		c.click(at)
	}
}

func (c *Controller) finishLeftClick() {
	if !c.leftClick.IsZero() {
		c.click(c.leftClick)
		c.leftClick = time.Time{}
	}
}

func (c *Controller) rightClick(event protocol.Event) {
	since, ticks := event.At.Sub(c.lastUse), c.ticksSinceUse
	c.look(event.Yaw, event.Pitch)
	c.finishLeftClick()
	c.lastUse, c.swungBy, c.ticksSinceUse = event.At, event.At, 0
	held := ticks == repeatTicks && since < repeatForgotten ||
		ticks == 0 && since >= repeatSoonest && since <= repeatLatest
	if !held {
		c.click(event.At)
	}
}

func (c *Controller) click(at time.Time) {
	x, y, ahead := c.aimPoint()
	for lane, area := range c.Controls.LaneAreas {
		if ahead && area.Contains(x, y) {
			c.act(minigames.Input{Kind: minigames.Lane, Lane: lane}, at)
			return
		}
	}
	switch {
	case c.Controls.Point && ahead:
		c.act(minigames.Input{Kind: minigames.Point, X: x, Y: y}, at)
	case c.Controls.Press:
		c.act(minigames.Input{Kind: minigames.Press}, at)
	}
}

// Highlight frames the topmost target under the crosshair.
func (c *Controller) Highlight(scene *minigames.Scene) {
	c.highlightStale = false
	if !Aimed(c.Controls) {
		return
	}
	x, y, ahead := c.aimPoint()
	var target *minigames.Shape
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		if !shape.Target {
			continue
		}
		c.highlightStale = c.highlightStale || shape.To != (minigames.Box{})
		if ahead && shape.Box.Contains(x, y) && (target == nil || shape.Layer >= target.Layer) {
			target = shape
		}
	}
	if target == nil {
		return
	}
	from, to, until := outline(target.Box), outline(target.To), target.Until
	for side := range from {
		bar := scene.Rect("~aim", side, from[side], highlightColor).On(minigames.TopLayer + 1)
		if target.To != (minigames.Box{}) {
			bar.Glide(to[side], until)
		}
	}
}

func outline(box minigames.Box) [4]minigames.Box {
	box = box.Inset(-highlightLine / 2)
	return [4]minigames.Box{
		{X: box.X, Y: box.Y, W: box.W, H: highlightLine},
		{X: box.X, Y: box.Y + box.H - highlightLine, W: box.W, H: highlightLine},
		{X: box.X, Y: box.Y, W: highlightLine, H: box.H},
		{X: box.X + box.W - highlightLine, Y: box.Y, W: highlightLine, H: box.H},
	}
}
