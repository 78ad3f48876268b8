package venue

import (
	"runtime/debug"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

// area is what goes on in a room: a lobby or a theatre. Only the room's goroutine calls it.
type area interface {
	// accept says where a guest appears, or false to turn them away. Nothing has been sent to them yet.
	accept(g *guest, pass ticket) (world.Spot, bool)
	// arrive follows accept, once the guest can see the room.
	arrive(g *guest, pass ticket)
	// handle takes an event, and reports whether it is used up.
	handle(g *guest, event protocol.Event) bool
	// home is where to put a guest who has strayed.
	home(g *guest) world.Spot
	// hears reports whether a guest may be sent chat now.
	hears(g *guest) bool
	tick(now time.Time)
	// depart is the one way out, whether the guest finishes, leaves, drops or is kicked.
	depart(g *guest)
	// fail follows a panic while serving a guest, or, with nil, the whole room.
	fail(g *guest)
	// finished reports whether the room may close once it is empty.
	finished() bool
}

// passage is a place held in a room, and what it is held for.
type passage struct {
	to   *chamber
	pass ticket
}

// chamber is a room's goroutine and its guests.
type chamber struct {
	venue   *Venue
	area    area
	terrain *world.Terrain
	props   entity.Props
	crowd   entity.Crowd
	guests  []*guest
	beat    tick.Schedule
	events  []protocol.Event

	tasks mailbox
	alarm *tick.Alarm
}

func newChamber(v *Venue, terrain *world.Terrain, players int) *chamber {
	return &chamber{venue: v, terrain: terrain, beat: v.rota.Open(time.Now(), players), alarm: v.options.Clock.NewAlarm()}
}

// post runs a task on the room's goroutine soon, unless the room has closed.
func (c *chamber) post(task func()) {
	c.tasks.post(task)
	c.alarm.Ring()
}

// admit hands over a guest who is in no room. The caller must not touch them afterwards.
func (p passage) admit(g *guest) { p.to.post(func() { p.to.receive(g, p.pass) }) }

// onBeat is the first tick at or after t, so that what is timed from it shares the tick's write.
func (c *chamber) onBeat(t time.Time) time.Time {
	return t.Add((c.beat.Next().Sub(t)%tick.Interval + tick.Interval) % tick.Interval)
}

func (c *chamber) run() {
	defer c.venue.rota.Close(&c.beat)
	for {
		for _, task := range c.tasks.take(false) {
			c.do(nil, task)
		}
		now := time.Now()
		if late, due := c.beat.Take(now); due {
			c.venue.options.Meter.Record(late)
			c.tick(now)
			if len(c.guests) == 0 && c.area.finished() && c.venue.desk.retire(c) {
				return
			}
		} else {
			c.playSounds(now)
		}
		next := c.beat.Next()
		for _, g := range c.guests {
			next = g.Ears.Next(next)
		}
		c.alarm.WaitUntil(next)
	}
}

func (c *chamber) playSounds(now time.Time) {
	for _, g := range c.guests {
		if g.Ears.SendDue(now) {
			g.Flush()
		}
	}
}

func (c *chamber) tick(now time.Time) {
	for _, g := range c.guests {
		c.do(g, func() { c.serve(g) })
	}
	c.do(nil, func() { c.area.tick(now) })
	c.crowd.Tick()
	for i := 0; i < len(c.guests); {
		if g := c.guests[i]; g.Closed() || g.next != nil {
			c.release(g)
		} else {
			i++
		}
	}
	for _, g := range c.guests {
		g.Ears.SendDue(now)
		g.Flush()
	}
}

// do keeps a panic from ending more than one game or contest.
func (c *chamber) do(g *guest, work func()) {
	defer func() {
		if fault := recover(); fault != nil {
			c.venue.log.Error("a game or contest failed, and was ended", "panic", fault, "stack", string(debug.Stack()))
			c.area.fail(g)
		}
	}()
	work()
}

func (c *chamber) serve(g *guest) {
	for _, task := range g.tasks.take(false) {
		task()
	}
	c.events = g.Drain(c.events[:0])
	for _, event := range c.events {
		g.Handle(event)
		if c.area.handle(g, event) {
			continue
		}
		switch event.Kind {
		case protocol.KindChat:
			c.relay(g, event.Text)
		case protocol.KindCommand:
			g.caller().run(event.Text)
		case protocol.KindSuggest:
			g.caller().suggest(event)
		case protocol.KindClientInfo:
			g.refresh()
		case protocol.KindAttack, protocol.KindInteract:
			c.props.Handle(g.Player, event)
		}
	}
	if len(c.events) > 0 && !c.terrain.Contains(g.Body.At) {
		g.Body.Teleport(c.area.home(g))
	}
}

func (c *chamber) relay(from *guest, words string) {
	if words == "" {
		return
	}
	c.venue.log.Info("chat", "player", from.Name(), "text", words)
	lines := map[*lang.Language]*protocol.Shared{}
	for _, g := range c.guests {
		if g != from && !c.area.hears(g) {
			continue
		}
		if lines[g.Language] == nil {
			lines[g.Language] = protocol.NewShared(protocol.SystemChat{Text: g.Say("chat.line", show.Player(from.Name()), lang.String("message", words))})
		}
		g.Talk.Hear(lines[g.Language])
	}
}

func (c *chamber) receive(g *guest, pass ticket) {
	var spot world.Spot
	accepted := false
	c.do(nil, func() { spot, accepted = c.area.accept(g, pass) })
	if !accepted {
		c.venue.desk.cancel(c)
		back := c.venue.desk.lobby()
		back.pass.turnedAway = &pass
		back.admit(g)
		return
	}
	c.venue.desk.arrived(c)
	first := g.terrain == nil
	if first {
		g.Send(protocol.SpawnPosition{X: int(spot.X), Y: int(spot.Y), Z: int(spot.Z), Yaw: spot.Yaw})
		g.Body.Teleport(spot)
		g.Send(protocol.AwaitChunks{})
	}
	c.terrain.Replace(g.Player, g.terrain)
	if !first && spot != g.Body.Spot() {
		g.Body.Teleport(spot)
	}
	g.in, g.terrain = c, c.terrain
	c.guests = append(c.guests, g)
	c.props.Join(g.Player)
	c.crowd.Add(g.Player)
	pass.newcomer = first
	c.do(g, func() { c.area.arrive(g, pass) })
	if first {
		g.Send(protocol.FullHealth{}) // Last, because bots take it to mean that the world is ready.
	}
}

func (c *chamber) release(g *guest) {
	c.do(nil, func() { c.area.depart(g) })
	c.guests = slices.DeleteFunc(c.guests, func(other *guest) bool { return other == g })
	c.crowd.Remove(g.Player)
	c.props.Leave(g.Player)
	g.Reset()
	g.in = nil
	c.venue.desk.departed(c)
	if next := g.next; next != nil && !g.Closed() {
		g.next = nil
		next.admit(g)
		return
	}
	c.venue.log.Info("left", "player", g.Name())
	g.checkOut()
}
