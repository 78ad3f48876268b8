// Package arena shows games in the world. It turns the things that a game lists into blocks and entities, and a
// player's digs, clicks and steps into the game's inputs.
//
// An [Instance] is one run, or one contest's runs, on a terrain that only its visitors are sent. Nothing in the terrain
// ever changes on the server, so every run starts with a whole plot. All of it belongs to a room's goroutine.
package arena

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

// shortestDemo is the least time before the countdown that is worth a demonstration.
const shortestDemo minigames.Millis = 1000

type phase int

const (
	demonstrating phase = iota
	countingDown
	playing
)

// Instance is an arena in use: its plots, and the players who are there.
type Instance struct {
	// Contest says that people share a seed, so that one's plot could give another an answer.
	Contest bool
	// NoSidebar leaves the sidebar of those who play to the owner.
	NoSidebar bool

	arena    *content.Arena
	ids      *entity.IDs
	goAt     time.Time
	phase    phase
	plots    []*Plot
	visitors []*Visitor
	// demo and blank are drawn on every plot before GO. They have the demonstration's seed, so they tell nothing.
	demo, blank *performance
	// opened is the scene time at which the demonstration began.
	opened minigames.Millis
	ticks  int32
	// standings changes whenever the ranking does.
	standings fingerprint.Sum
	seed      maphash.Seed
	scratch   *Scratch
	yield     func()
	// These packets are reused.
	adding    protocol.AddEntity
	particles protocol.Particles
	meter     protocol.ActionBar
	move      protocol.MoveEntity
	velocity  protocol.SetVelocity
	head      protocol.RotateHead
	metadata  protocol.Metadata
}

// New opens an arena for runs whose GO is at goAt. It calls yield after each visitor's part of a tick, which is long
// when every plot changes at once. The only error is the game's panic.
func New(
	arena *content.Arena, ids *entity.IDs, scratch *Scratch, yield func(), goAt, now time.Time,
) (*Instance, error) {
	in := &Instance{
		arena: arena, ids: ids, goAt: goAt, phase: countingDown, seed: maphash.MakeSeed(), scratch: scratch,
		yield: yield,
	}
	for i := range arena.Plots {
		in.plots = append(in.plots, &Plot{instance: in, index: i})
	}
	var err error
	if in.blank, err = newPlayback(arena.Game, arena.Demo); err != nil {
		return nil, err
	}
	if in.opened = timing.SceneTime(goAt, now); in.opened < -screens.CountdownTime-shortestDemo {
		in.phase = demonstrating
		in.demo, err = newPlayback(arena.Game, arena.Demo)
	}
	return in, err
}

// demoTime turns a scene time into the demonstration's.
func (in *Instance) demoTime(sceneTime minigames.Millis) minigames.Millis {
	const usualLead = 1200
	arena, start := in.arena.Game.Arena, minigames.Millis(0)
	if inputs := in.arena.Demo.Inputs; len(inputs) > 0 {
		start = max(inputs[0].At-cmp.Or(arena.DemoLead, usualLead), 0)
	}
	return start + minigames.Millis(float64(sceneTime-in.opened)*cmp.Or(arena.DemoSpeed, 1))
}

// Arena is what the instance was opened with.
func (in *Instance) Arena() *content.Arena { return in.arena }

// Go is when the runs start.
func (in *Instance) Go() time.Time { return in.goAt }

// Plots are in order from west to east.
func (in *Instance) Plots() []*Plot { return in.plots }

// Watch puts a player in the stalls, behind a plot. They must already have the arena's terrain.
func (in *Instance) Watch(p *player.Player, behind *Plot) *Visitor {
	v := in.admit(p)
	v.Seat(behind)
	return v
}

func (in *Instance) admit(p *player.Player) *Visitor {
	v := &Visitor{Player: p, instance: in}
	for _, plot := range in.plots {
		v.plots = append(v.plots, newDisplay(in, p, plot.origin(), plot.skinOf))
	}
	v.stalls = newDisplay(in, p, in.plots[0].origin(), in.watcherSkin)
	v.stalls.ofStalls = true
	in.visitors = append(in.visitors, v)
	return v
}

// Tick draws every plot and shows it to every visitor. It returns a game's panic, after which the instance is of no
// more use.
func (in *Instance) Tick(now time.Time) error {
	in.ticks++
	in.prefetch()
	sceneTime := timing.SceneTime(in.goAt, now)
	before := in.phase
	in.changePhase(sceneTime)
	work := in.scratch.borrow(len(in.plots))
	defer in.scratch.giveBack(work)
	if err := in.draw(sceneTime, work); err != nil {
		return err
	}
	in.standings = 1
	for _, plot := range in.plots {
		if in.standings = in.standings.With(0); plot.performance != nil {
			in.standings = in.standings.WithText(plot.entrant.Name, in.seed).With(uint64(plot.percent()))
		}
	}
	for _, v := range in.visitors {
		v.body.follow(&v.Body, in.originOf(v))
	}
	for _, v := range in.visitors {
		if in.phase != before {
			v.ticks = 0 // Every plot changes at once.
		}
		v.show(sceneTime, work)
		in.yield()
	}
	return nil
}

// originOf is the place from which a visitor's body is measured.
func (in *Instance) originOf(v *Visitor) minigames.Cell {
	if v.onPlot() {
		return v.plot.origin()
	}
	return in.plots[0].origin()
}

func (in *Instance) changePhase(sceneTime minigames.Millis) {
	switch {
	case in.phase == demonstrating && sceneTime >= -screens.CountdownTime:
		in.phase, in.demo = countingDown, nil
		for _, v := range in.visitors {
			for _, display := range v.plots {
				display.clear()
			}
			if v.onPlot() {
				v.takePlace()
			}
			in.yield()
		}
	case in.phase == countingDown && sceneTime >= 0:
		in.phase = playing
	}
}

func (in *Instance) draw(sceneTime minigames.Millis, work *workspace) error {
	switch in.phase {
	case demonstrating:
		return in.demo.draw(in.demoTime(sceneTime), &work.sheets[0], in.seed)
	case countingDown:
		return in.blank.draw(sceneTime, &work.sheets[0], in.seed)
	}
	for _, plot := range in.plots {
		if plot.performance != nil {
			if err := plot.performance.draw(sceneTime, plot.sheet(work), in.seed); err != nil {
				return err
			}
		}
	}
	return nil
}

// StillPlaying reports whether any run has yet to end.
func (in *Instance) StillPlaying() bool { return slices.ContainsFunc(in.plots, (*Plot).running) }

func (in *Instance) peoplePlaying() bool {
	return slices.ContainsFunc(in.plots, func(p *Plot) bool { return p.running() && !p.entrant.Bot })
}

// nearest is the plot that someone in the stalls is behind, passing over empty ones.
func (in *Instance) nearest(x float64) *Plot {
	distance := func(p *Plot) float64 { return math.Abs(in.arena.Seats[p.index].X - x) }
	nearest := in.plots[0]
	for _, plot := range in.plots {
		if nearest.performance == nil || plot.performance != nil && distance(plot) < distance(nearest) {
			nearest = plot
		}
	}
	return nearest
}

// appendWatchers lists the people in the stalls, apart from the viewer. It stops at a few, to bound the traffic.
func (in *Instance) appendWatchers(things []minigames.Thing, viewer *Visitor) []minigames.Thing {
	const mostShown = 8
	shown := 0
	for _, v := range in.visitors {
		if v != viewer && !v.onPlot() && shown < mostShown {
			shown++
			things = v.body.appendThings(things, int(v.Body.Entity), "", minigames.Literal(v.Name()))
		}
	}
	return things
}

func (in *Instance) watcherSkin(key minigames.Key) (Skin, bool) {
	for _, v := range in.visitors {
		if key == bodyKey(int(v.Body.Entity)) {
			return SkinOf(v.Player), true
		}
	}
	return Skin{}, false
}
