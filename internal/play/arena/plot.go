package arena

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

// Entrant is whoever's run a plot shows.
type Entrant struct {
	Name string
	Skin Skin
	Bot  bool
}

// Plot is the place of one run.
type Plot struct {
	instance *Instance
	index    int
	entrant  Entrant
	// performance is nil while the plot is empty.
	performance *performance
	// occupant is the person who plays here, if they are in the arena.
	occupant *Visitor
	place    int
	// ghost is the plot whose run the occupant races, if any.
	ghost *Plot
}

// Occupy puts a player on the plot to play a run. They must already have the arena's terrain.
func (p *Plot) Occupy(who *player.Player, run *minigames.Run, lag func() timing.Lag) *Visitor {
	v := p.instance.admit(who)
	p.entrant, p.performance, p.occupant = Entrant{Name: who.Name(), Skin: SkinOf(who)}, &performance{run: run}, v
	v.plot, v.hud = p, &hud{visitor: v}
	v.controller = &controller{
		run: run, clock: timing.NewClock(run.Definition(), p.instance.goAt, lag), display: v.plots[p.index],
		body: &who.Body,
	}
	v.equip()
	v.takePlace()
	return v
}

// PlayBack has a figure act out a bot's run, or a stored one. The only error is the game's panic.
func (p *Plot) PlayBack(entrant Entrant, replay minigames.Replay) (err error) {
	p.entrant = entrant
	p.performance, err = newPlayback(p.instance.arena.Game, replay)
	return err
}

// Mirror has a figure act out a run that is being played at a board.
func (p *Plot) Mirror(entrant Entrant, run *minigames.Run) {
	p.entrant = entrant
	p.performance = &performance{run: run, figure: newFigure(run.Definition().Arena), mirrored: true}
}

// Empty takes the plot's run away.
func (p *Plot) Empty() { p.performance = nil }

// Run is nil while the plot is empty.
func (p *Plot) Run() *minigames.Run {
	if p.performance == nil {
		return nil
	}
	return p.performance.run
}

// Name is the entrant's.
func (p *Plot) Name() string { return p.entrant.Name }

// Finish shows overhead where the entrant came. A figure that is still playing skips to its end.
func (p *Plot) Finish(place int) {
	if p.place = place; p.performance != nil && p.performance.playback != nil {
		p.performance.playback.Finish()
	}
}

func (p *Plot) running() bool { return p.performance != nil && !p.performance.run.Over() }

func (p *Plot) origin() minigames.Cell { return minigames.Cell(p.instance.arena.Plots[p.index]) }

// shown is what the plot holds now, or nil.
func (p *Plot) shown() *performance {
	switch in := p.instance; {
	case p.performance == nil:
		return nil
	case in.phase == demonstrating:
		return in.demo
	case in.phase == countingDown:
		return in.blank
	}
	return p.performance
}

// sheet has the things of what is shown. Before GO all plots share one.
func (p *Plot) sheet(work *workspace) *sheet {
	if p.instance.phase != playing {
		return &work.sheets[0]
	}
	return &work.sheets[p.index]
}

// visibility is how much of a plot someone is shown.
type visibility int

const (
	// progressOnly is the score and the status, over a figure that stands still.
	progressOnly visibility = iota
	// withoutPrivate leaves out what tells of the rest of the run.
	withoutPrivate
	everything
)

// visibleTo keeps a person's plot from those who have the same seed to play. Spectators wait for a secret game too,
// since they could tell a friend.
func (p *Plot) visibleTo(v *Visitor) visibility {
	in := p.instance
	switch rival := v.plot != nil && v.plot.running(); {
	case !in.Contest || in.phase != playing || p.entrant.Bot || v.plot == p:
		return everything
	case in.arena.Game.Secret && (rival || v.plot == nil && in.peoplePlaying()):
		return progressOnly
	case rival:
		return withoutPrivate
	}
	return everything
}

// list is what a visitor is to see on the plot, after the extra things that the workspace has already. The body comes
// first, since other things refer to it.
func (p *Plot) list(v *Visitor, work *workspace) []listed {
	shown, visible, seed := p.shown(), p.visibleTo(v), p.instance.seed
	work.extra = p.appendEntrant(work.extra, v, visible)
	if work.view = appendListed(work.view[:0], work.extra, seed); visible == progressOnly {
		return work.view
	}
	for _, item := range p.sheet(work).list {
		switch {
		case visible == everything || !item.private:
			work.view = append(work.view, item)
		case !item.thing.Private:
			calm := []minigames.Thing{*item.thing}
			calm[0].Stance &^= minigames.Biting
			work.view = appendListed(work.view, calm, seed)
		}
	}
	before := len(work.extra)
	work.extra = shown.appendFlourish(p.appendGhostMark(work.extra))
	work.view = appendListed(work.view, work.extra[before:], seed)
	return work.view
}

// appendEntrant lists the body of whoever plays here, and the words over it.
func (p *Plot) appendEntrant(things []minigames.Thing, v *Visitor, visible visibility) []minigames.Thing {
	shown, arena := p.shown(), p.instance.arena.Game.Arena
	switch {
	case p.instance.phase == demonstrating:
		return shown.figure.appendThings(things, 0, arena.Tool, minigames.Label{})
	case v.plot == p && v.onPlot():
		return things
	case visible == progressOnly:
		still := standing(arena)
		things = still.appendThings(things, 0, arena.Tool, p.caption())
		return append(things, overhead("~status", 0, still.at.Plus(0, 1.4, 0), shown.scene.Status))
	case p.occupant != nil && p.occupant.onPlot():
		return p.occupant.body.appendThings(things, 0, arena.Tool, p.caption())
	case p.performance.figure != nil:
		return p.performance.figure.appendThings(things, 0, arena.Tool, p.caption())
	}
	return append(things, overhead("~caption", 0, arena.Start, p.caption()))
}

func (p *Plot) percent() int { return lang.WholePercent(p.performance.result.Score) }

// caption is the words over the entrant's head.
func (p *Plot) caption() minigames.Label {
	label := minigames.Say("overhead")
	switch {
	case p.place > 0:
		label = minigames.Say("overhead-place").With("place", p.place)
	case p.entrant.Bot:
		label = minigames.Say("overhead-bot")
	}
	return label.WithText("name", p.entrant.Name).With("percent", p.percent())
}

// skinOf leaves the demonstration's figure in a default skin.
func (p *Plot) skinOf(key minigames.Key) (Skin, bool) {
	return p.entrant.Skin, key == bodyKey(0) && p.instance.phase != demonstrating
}

// inWorld is a place on the plot in the world's coordinates.
func inWorld(origin minigames.Cell, at minigames.Vec) protocol.Vec3 {
	return protocol.Vec3(at.Plus(float64(origin.X), float64(origin.Y), float64(origin.Z)))
}

// onPlot undoes inWorld.
func onPlot(origin minigames.Cell, at protocol.Vec3) minigames.Vec {
	return minigames.Vec(at).Plus(float64(-origin.X), float64(-origin.Y), float64(-origin.Z))
}

func spotAt(at protocol.Vec3, yaw float64) world.Spot {
	return world.Spot{X: at.X, Y: at.Y, Z: at.Z, Yaw: float32(yaw)}
}
