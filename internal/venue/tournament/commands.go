package tournament

import (
	"errors"
	"slices"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/runner"
)

// MayJoin is the permission of /tournament join, which also decides who is invited.
const MayJoin room.Permission = "contesthall.tournament.join"

// maxNumber bounds the number of a page or a match.
const maxNumber = 9999

// nameArg is a tournament's name, which [Manager.with] looks up.
func (m *Manager) nameArg(usage string) command.Arg[string] {
	return command.Word(usage).Suggesting(func(*command.Caller) (all []string) {
		m.locked(func() { all = names(m.active) })
		return all
	})
}

// with runs use under the lock, for the tournament of a name. With no name, that is the caller's own, or the only one.
// If there is none, it tells the caller.
func (m *Manager) with(c *command.Caller, name string, use func(*tournament)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if name == "" {
		if t := m.implied(c); t != nil {
			use(t)
		} else {
			m.list(c)
		}
		return
	}
	all := m.all()
	known := names(all)
	exact, _ := suggest.Exact(name, known)
	i := slices.Index(known, exact)
	if i < 0 || all[i].dropped {
		for _, r := range m.elsewhere {
			if suggest.Fold(r.Name) == suggest.Fold(name) {
				c.Reply(r.where(c.Language))
				return
			}
		}
	}
	switch {
	case i >= 0:
		use(all[i])
	case len(known) == 0:
		m.list(c)
	default:
		c.TellUnknown("tournament", name, known)
	}
}

func (m *Manager) implied(c *command.Caller) *tournament {
	if c.Player != nil {
		if t := m.playing(c.Player.UUID()); t != nil {
			return t
		}
	}
	if all := m.all(); len(m.active) == 1 || len(all) > 0 && len(m.active)+len(m.elsewhere) == 0 {
		return all[0]
	}
	return nil
}

// ListCommand is /tournament list.
func (m *Manager) ListCommand() command.Action {
	return command.Do(func(c *command.Caller) { m.locked(func() { m.list(c) }) })
}

func (m *Manager) list(c *command.Caller) {
	switch {
	case !m.loaded:
		c.Tell("store.away")
	case len(m.active)+len(m.elsewhere) == 0:
		c.Tell("tournament.none")
	}
	for _, t := range m.all() {
		line := t.listing(c)
		switch t.State {
		case store.Registering:
			line = text.Join(line, c.Button(t.line("join"), "button.join"))
		case store.Playing:
			line = text.Join(line, c.Button(t.line("watch"), "button.watch"))
		}
		if t.series != nil {
			line = text.Join(line, c.Button(t.line("bracket"), "button.bracket"))
		}
		c.Reply(line)
	}
	for _, r := range m.elsewhere {
		c.Reply(r.where(c.Language))
	}
}

// JoinCommand is /tournament join.
func (m *Manager) JoinCommand() command.Action {
	return command.Do1(m.nameArg("[TOURNAMENT]"), func(c *command.Caller, name string) {
		m.with(c, name, func(t *tournament) {
			p := c.Player
			if _, entered := t.entrant(p.UUID()); entered && !t.dropped {
				p.Chat(t.next(p))
			} else if refusal, ok := t.admits(p); !ok {
				p.Chat(refusal)
			} else {
				t.add(p)
				p.Chat(t.next(p), p.Button("/tournament leave", "button.leave"))
				p.Signal(room.Yes)
			}
		})
	})
}

// admits reports whether a player may register, or else says why not.
func (t *tournament) admits(p *room.Player) (refusal text.Text, ok bool) {
	wanted, other := t.contest(), t.manager.playing(p.UUID())
	asked, game := room.Permission(wanted.Hall.Permission), wanted.Content.Games.Find(t.rules.Game)
	switch {
	case t.dropped || t.State != store.Registering:
		return text.Join(p.Say("tournament.closed", t.title()), p.Button(t.line("bracket"), "button.bracket")), false
	case !p.Can(MayJoin):
		return p.SayLacks("tournament join", MayJoin), false
	case !p.Can(asked):
		return p.Say("locked.hall", messages.Hall(wanted.Hall), p.Env.OpenTo(asked)), false
	case game != nil && game.Arena == nil && p.IsBedrock():
		return p.Say("bedrock.no-board", messages.Game(game)), false
	case other != nil:
		return p.Say("tournament.in-another", other.title()), false
	case len(t.Entrants) >= t.rules.MaxEntrants:
		return p.Say("tournament.full", t.title()), false
	}
	return nil, true
}

// LeaveCommand is /tournament leave. After the start it cannot be undone, so it asks first.
func (m *Manager) LeaveCommand() command.Action {
	return command.Do1(command.Flag("confirm"), func(c *command.Caller, confirmed bool) {
		m.mu.Lock()
		defer m.mu.Unlock()
		switch t := m.playing(c.Player.UUID()); {
		case t == nil:
			c.Tell("tournament.not-in")
		case t.series != nil && !confirmed:
			c.Reply(text.Join(c.Say("tournament.confirm-leave", t.title()),
				c.Button("/tournament leave confirm", "button.leave")))
		default:
			e, _ := t.entrant(c.Player.UUID())
			t.withdraw(e, reply(c, c.Say("tournament.left", t.title())))
		}
	})
}

// reply tells the caller how a change to a tournament went.
func reply(c *command.Caller, done text.Text) func(error) {
	return func(err error) {
		switch {
		case err == nil:
			c.Reply(done)
		case errors.Is(err, series.ErrStale), errors.Is(err, series.ErrOver):
			c.Tell("tournament.too-late")
		default:
			c.Tell("tournament.refused", lang.String("problem", err.Error()))
		}
	}
}

// NextCommand is /tournament next.
func (m *Manager) NextCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		m.mu.Lock()
		defer m.mu.Unlock()
		told := false
		for _, t := range m.active {
			if line := t.next(c.Player); line != nil {
				told = true
				c.Reply(line)
			}
		}
		if !told {
			c.Tell("tournament.not-in")
			m.list(c)
		}
	})
}

// BracketCommand is /tournament bracket.
func (m *Manager) BracketCommand() command.Action { return m.paged((*tournament).showBracket) }

// TableCommand is /tournament table.
func (m *Manager) TableCommand() command.Action { return m.paged((*tournament).showTable) }

func (m *Manager) paged(show func(*tournament, *command.Caller, int)) command.Action {
	return command.Do2(m.nameArg("[TOURNAMENT]"), command.Whole("[PAGE]", 1, maxNumber),
		func(c *command.Caller, name string, page int64) {
			m.with(c, name, func(t *tournament) { show(t, c, int(page)) })
		})
}

// WatchCommand is /tournament watch. With no match, it goes round those that are on.
func (m *Manager) WatchCommand() command.Action {
	return command.Do2(m.nameArg("[TOURNAMENT]"), command.Whole("[MATCH]", 1, maxNumber),
		func(c *command.Caller, name string, number int64) {
			m.with(c, name, func(t *tournament) {
				if t.runner == nil || t.dropped {
					c.Tell("tournament.no-match")
					return
				}
				playing := t.runner
				playing.Do(func() {
					live := slices.DeleteFunc(playing.Live(), func(l runner.Live) bool {
						return number != 0 && l.Match.ID != int(number)
					})
					c.Player.PostInRoom(func() { watch(c, live) })
				})
			})
		})
}

func watch(c *command.Caller, live []runner.Live) {
	p := c.Player
	own := slices.IndexFunc(live, func(l runner.Live) bool { return l.Room == p.Room() })
	switch {
	case len(live) == 0:
		c.Tell("tournament.no-match")
	case p.Competing():
		p.TellInContest()
	case own >= 0 && len(live) == 1:
		c.Tell("spectate.already")
	default:
		c.Directory.WatchRoom(p, live[(own+1)%len(live)].Room)
	}
}
