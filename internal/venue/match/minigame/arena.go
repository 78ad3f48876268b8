package minigame

import (
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// contestArena is a plot for each contestant, and the stalls for everyone else. A contestant who prefers a board stays
// in the hall, and a figure plays on their plot. The methods that say so do nothing on a nil one.
type contestArena struct {
	game     *Game
	instance *arena.Instance
	// plots are by contestant's id.
	plots  map[string]*arena.Plot
	stalls map[*room.Player]*arena.Visitor
}

func newContestArena(g *Game) (*contestArena, error) {
	m := g.match
	instance, err := m.Room.OpenArena(g.prepared.Arena, g.goAt)
	if err != nil {
		return nil, err
	}
	instance.Contest = true
	a := &contestArena{
		game: g, instance: instance, plots: map[string]*arena.Plot{}, stalls: map[*room.Player]*arena.Visitor{},
	}
	// Nobody enters a contest once its game is chosen, so there are plots enough.
	for i, contestant := range m.Contest.Contestants() {
		plot := instance.Plots()[i]
		a.plots[contestant.ID] = plot
		if replay, isBot := m.Driver.Replay(contestant.ID); isBot {
			skin := arena.Skin{UUID: entity.HumanUUID(show.BotKey(contestant.Entrant))}
			entrant := arena.Entrant{Name: messages.ShortName(contestant.Entrant), Skin: skin, Bot: true}
			if err := plot.PlayBack(entrant, replay); err != nil {
				return nil, err
			}
		}
	}
	return a, nil
}

func (a *contestArena) play(p *room.Player, options session.Options, run *minigames.Run) session.Session {
	a.game.match.Room.EnterArena(p, a.instance.Arena())
	return session.PlayInArena(p.Player, options, a.instance, a.plots[p.ID], run, progress.Offset(p))
}

// mirror shows on a contestant's plot the run that they play at a board. The arena may be nil.
func (a *contestArena) mirror(p *room.Player, run *minigames.Run) {
	if a != nil {
		a.plots[p.ID].Mirror(arena.Entrant{Name: p.Name(), Skin: arena.SkinOf(p.Player)}, run)
	}
}

// vacate empties the plot of a contestant who has gone without a score. The arena may be nil.
func (a *contestArena) vacate(p *room.Player) {
	if a != nil {
		a.plots[p.ID].Empty()
	}
}

// showPlaces puts each contestant's place over their head. The arena may be nil.
func (a *contestArena) showPlaces(ranking []contest.GameResult) {
	for _, result := range ranking {
		if a != nil && a.plots[result.ID] != nil {
			a.plots[result.ID].Finish(result.Place)
		}
	}
}

// handle takes the event of someone who has no session. The arena may be nil.
func (a *contestArena) handle(p *room.Player, event protocol.Event) {
	if a != nil && a.stalls[p] != nil {
		a.stalls[p].Handle(event)
	}
}

// watchable lists the plots of those who are to play, in order of entry, so people's first. With none it lists all.
func (a *contestArena) watchable() (plots []*arena.Plot) {
	for _, c := range a.game.match.Contest.Contestants() {
		if !c.Skipped && c.Presence != contest.Gone {
			plots = append(plots, a.plots[c.ID])
		}
	}
	if len(plots) == 0 {
		return a.instance.Plots()
	}
	return plots
}

func (a *contestArena) add(p *room.Player) {
	if a.stalls[p] != nil {
		return
	}
	plots := a.watchable()
	a.game.match.Room.EnterArena(p, a.instance.Arena())
	a.stalls[p] = a.instance.Watch(p.Player, plots[len(a.stalls)%len(plots)])
	a.stalls[p].ShowHUD()
	a.game.hearGame(p)
}

func (a *contestArena) remove(p *room.Player) {
	if visitor, m := a.stalls[p], a.game.match; visitor != nil {
		delete(a.stalls, p)
		visitor.Leave()
		hearHall(p)
		m.Room.Return(p, m.Spawn(p))
	}
}

func (a *contestArena) watchNext(p *room.Player) {
	if visitor, plots := a.stalls[p], a.watchable(); visitor != nil {
		visitor.Seat(plots[(slices.Index(plots, visitor.Plot())+1)%len(plots)])
	}
}

func (a *contestArena) watchNamed(p *room.Player, name string) bool {
	for _, contestant := range a.game.match.Contest.Contestants() {
		if visitor := a.stalls[p]; visitor != nil && strings.EqualFold(contestant.Name, name) {
			visitor.Seat(a.plots[contestant.ID])
			return true
		}
	}
	return false
}

func (a *contestArena) watched() bool { return false }

func (a *contestArena) tick(now time.Time) {
	m := a.game.match
	if err := a.instance.Tick(now); err != nil {
		m.Room.Abort(nil, err)
	} else if wave := a.game.boardWave(); wave != nil {
		m.Audience.Wave(wave.Crest)
	}
}
