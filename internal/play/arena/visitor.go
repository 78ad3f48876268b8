package arena

import (
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

// Visitor is a player in an arena: on a plot, or in the stalls.
type Visitor struct {
	*player.Player
	instance *Instance
	// plot is where they play or played, and is nil for a spectator.
	plot *Plot
	// controller is set while they are on their plot.
	controller *controller
	hud        *hud
	plots      []*display
	stalls     *display
	body       body
	jumps      jumpDetector
	heldMap    heldMap
	ticks      int
}

func (v *Visitor) onPlot() bool { return v.controller != nil }

// Plot is the visitor's own or, for a spectator, the nearest.
func (v *Visitor) Plot() *Plot {
	if v.plot != nil {
		return v.plot
	}
	return v.instance.nearest(v.Body.At.X)
}

// ShowHUD gives a spectator the boss bar and the words that the player of their Plot has.
func (v *Visitor) ShowHUD() {
	v.Sidebar.Hide()
	v.hud = &hud{visitor: v}
}

// ShowResults replaces the game's HUD. The results may go on changing.
func (v *Visitor) ShowResults(results *screens.Results) { v.hud.results = results }

// Notify covers the action bar with a message, until it is called with an empty key.
func (v *Visitor) Notify(key string) { v.hud.notice = key }

func (v *Visitor) equip() {
	game := v.instance.arena.Game
	tool, offHand := protocol.Item{Name: game.Arena.Tool, CanBreak: game.Arena.Targets}, protocol.Item{}
	if tool.Name == "filled_map" {
		// In the main hand a map is seen only by looking down, or else lies under the sidebar.
		tool.Name, offHand = "torch", protocol.Item{Name: tool.Name, MapID: mapID}
	}
	v.Hotbar.PinBoth(tool, offHand)
	own := v.plots[v.plot.index]
	own.self, own.keys = v.Body.Entity, map[int32]minigames.Key{}
}

// heldAt is where a player waits for GO.
func (v *Visitor) heldAt() minigames.Vec {
	arena := v.instance.arena.Game.Arena
	if v.instance.phase == demonstrating {
		return content.DemoView(arena)
	}
	return arena.Start
}

func (v *Visitor) takePlace() {
	arena, at := v.instance.arena.Game.Arena, v.heldAt()
	yaw, pitch := facing(at, arena.Focus)
	v.Body.Put(spotAt(inWorld(v.plot.origin(), at), yaw), float32(pitch))
	v.Send(protocol.SetReach{Entity: v.Body.Entity, Blocks: content.Reach(arena), Entities: content.Reach(arena)})
	v.controller.guard, v.jumps.last = newMovementGuard(arena, v.instance.goAt), v.Body.Pose
}

// Seat moves the visitor to the stalls, behind a plot. A run that they were playing takes no more input.
func (v *Visitor) Seat(behind *Plot) {
	if v.onPlot() {
		v.controller = nil
		v.plots[v.plot.index].clear()
		v.plots[v.plot.index].self = 0
		v.Hotbar.Set(nil)
	}
	seat := v.freeSeat(behind)
	focus := inWorld(behind.origin(), v.instance.arena.Game.Arena.Focus)
	yaw, pitch := facing(minigames.Vec(player.Position(seat)), minigames.Vec(focus))
	seat.Yaw = float32(yaw)
	v.Body.Put(seat, float32(pitch))
	v.Body.AllowReach()
}

// freeSeat is a place in the front row where nobody else stands, or else the one straight behind the plot.
func (v *Visitor) freeSeat(behind *Plot) world.Spot {
	middle := v.instance.arena.Seats[behind.index]
	// Those to the side come first, since from there the player does not hide the game.
	for _, east := range [...]float64{3, 4, 2, -3, -4, -2, 5, -5, 1, -1} {
		seat := middle
		seat.X += east
		taken := slices.ContainsFunc(v.instance.visitors, func(other *Visitor) bool {
			return other != v && math.Hypot(other.Body.At.X-seat.X, other.Body.At.Z-seat.Z) < 0.5
		})
		if !taken && v.instance.arena.InStalls(seat.X, seat.Y, seat.Z) {
			return seat
		}
	}
	return middle
}

// Handle takes an event that the player's body has already been given, and reports whether it began a jump.
func (v *Visitor) Handle(event protocol.Event) (jumped bool) {
	if c := v.controller; c != nil {
		work := v.instance.scratch.borrow(1)
		c.scene.Things = work.sheets[0].things
		defer func() {
			work.sheets[0].things, c.scene.Things = c.scene.Things, nil
			v.instance.scratch.giveBack(work)
		}()
	}
	if event.Kind != protocol.KindMove {
		if v.onPlot() {
			v.controller.click(event)
		}
		return false
	}
	jumped = v.jumps.jumped(event.At, v.Body.Pose)
	if !v.onPlot() {
		if at := v.Body.At; !v.instance.arena.InStalls(at.X, at.Y, at.Z) {
			v.Seat(v.instance.nearest(at.X))
		}
		return jumped
	}
	if v.checkMove(event.At) && jumped {
		v.controller.jump(event.At)
	}
	return jumped
}

// checkMove puts back a player who has gone where they may not, and then reports false.
func (v *Visitor) checkMove(arrived time.Time) bool {
	const cageSlack = 1.5
	c, origin := v.controller, v.plot.origin()
	to, back := onPlot(origin, v.Body.At), c.guard.at
	switch {
	case v.instance.phase != playing && arrived.Before(v.instance.goAt):
		if back = v.heldAt(); distance(to, back) <= cageSlack {
			c.guard.at = to
			return true
		}
	case to == back || c.move(arrived, to, v.plot.performance):
		return true
	case !canWalk(c.scene.Things, back, back):
		back = v.heldAt() // They crept to where a wall has since risen.
	}
	c.guard.at = back
	v.Body.Put(spotAt(inWorld(origin, back), float64(v.Body.Yaw)), v.Body.Pitch)
	v.jumps.last = v.Body.Pose
	return false
}

// Advance settles the visitor's run as far as it can be. Every event that had arrived by now must have been handled.
func (v *Visitor) Advance(now time.Time) {
	if c, handled := v.controller, now.Add(-gateway.DrainLag); c != nil {
		c.clock.Advance(c.run, handled, handled)
	}
}

func (v *Visitor) show(sceneTime minigames.Millis, work *workspace) {
	in, heard := v.instance, v.Plot()
	if v.plot != nil && !v.onPlot() {
		heard = in.nearest(v.Body.At.X)
	}
	// What is on other plots moves only this often, and so is compared no more often.
	seesAll := v.ticks%distantTicks == 0
	v.ticks++
	for i, plot := range in.plots {
		if plot != heard && !seesAll {
			continue
		}
		prefetch.OfSlice(v.plots[i].entries).Load()
		work.extra = work.extra[:0]
		if plot == v.plot && v.onPlot() && in.phase != playing {
			work.extra = appendCage(work.extra, v.heldAt(), v.plots[i].isAir)
		}
		if shown := plot.shown(); shown != nil {
			v.plots[i].show(plot.list(v, work), shown.now, work)
		} else {
			v.plots[i].clear()
		}
	}
	work.extra = in.appendWatchers(work.extra[:0], v)
	v.stalls.show(appendListed(work.view[:0], work.extra, in.seed), sceneTime, work)

	if shown := heard.shown(); shown != nil && heard.visibleTo(v) == everything {
		// The demonstration has a clock of its own.
		v.Sounds.PlayCues(in.goAt.Add(time.Duration(sceneTime-shown.now)*time.Millisecond), shown.frame.Cues)
	}
	if v.onPlot() && v.plot.shown() != nil {
		v.heldMap.show(v.Player, v.plot.sheet(work).things, v.mapArrow(), in.ticks, work)
	}
	if v.hud != nil {
		v.hud.show(sceneTime)
	}
}

// mapArrow is the body that the map marks.
func (v *Visitor) mapArrow() *body {
	if v.instance.phase == demonstrating {
		return &v.instance.demo.figure.body
	}
	return &v.body
}

// Leave takes away all that the visitor was shown. Their run stays on its plot.
func (v *Visitor) Leave() {
	in := v.instance
	in.visitors = slices.DeleteFunc(in.visitors, func(other *Visitor) bool { return other == v })
	for _, display := range v.plots {
		display.clear()
	}
	v.stalls.clear()
	if v.plot != nil {
		v.plot.occupant = nil
	}
	if v.hud != nil {
		v.hud.clear()
	}
	v.Hotbar.Set(nil)
	v.Body.AllowReach()
}
