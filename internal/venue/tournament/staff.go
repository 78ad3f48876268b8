package tournament

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// draw stands for the winner of a drawn match. No player's name has a bracket.
const draw = "(draw)"

func formats(*command.Caller) (all []string) {
	for _, format := range series.TournamentFormats() {
		all = append(all, string(format))
	}
	return all
}

func defined(c *command.Caller) (ids []string) {
	for _, t := range c.Content.Config.Tournaments {
		ids = append(ids, t.ID)
	}
	return ids
}

// CreateCommand is /tournament create. A name that the config lacks needs a format.
func (m *Manager) CreateCommand() command.Action {
	return command.Do3(command.Word("NAME").Suggesting(defined), command.OneOf("[FORMAT]", "format", formats),
		command.Game("[GAME]"), m.create)
}

func (m *Manager) create(c *command.Caller, name, format string, game *minigames.Definition) {
	rules := c.Content.Config.DefaultTournament(strings.ToLower(name))
	switch own := c.Content.Config.Tournament(name); {
	case own != nil:
		rules = *own
	case !regexp.MustCompile(`^[\pL\pN][\pL\pN_-]{0,39}$`).MatchString(name):
		c.Tell("tournament.bad-name", lang.String("word", name))
		return
	case format == "":
		if known := defined(c); len(known) > 0 {
			c.TellUnknown("tournament", name, known)
		}
		c.Tell("tournament.needs-format", lang.String("name", name))
		return
	}
	if rules.Format = cmp.Or(format, rules.Format); game != nil {
		rules.Game = game.ID
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch t, err := m.open(store.NewID(), rules, time.Now().Add(rules.Registration)); {
	case errors.Is(err, ErrTooMany):
		c.Tell("tournament.too-many", lang.Int("count", maxAtOnce))
	case err != nil:
		c.Tell("store.away")
	default:
		c.Reply(text.Join(c.Say("tournament.created", t.details()...), c.Button(t.line("start"), "button.start")))
	}
}

// withActive is [Manager.with] for a tournament that has not ended. If its server has stopped, this one takes it up.
func (m *Manager) withActive(c *command.Caller, name string, use func(*tournament)) {
	m.locked(func() {
		for _, r := range m.elsewhere {
			r.wanted = r.wanted || suggest.Fold(r.Name) == suggest.Fold(name)
		}
	})
	m.with(c, name, func(t *tournament) {
		if t.dropped {
			c.Tell("tournament.ended", t.title())
		} else {
			use(t)
		}
	})
}

func (m *Manager) staffAction(usage string, act func(*command.Caller, *tournament)) command.Action {
	return command.Do1(m.nameArg(usage), func(c *command.Caller, name string) {
		m.withActive(c, name, func(t *tournament) { act(c, t) })
	})
}

// StartCommand is /tournament start.
func (m *Manager) StartCommand() command.Action {
	return m.staffAction("[TOURNAMENT]", func(c *command.Caller, t *tournament) {
		switch {
		case t.State != store.Registering:
			c.Tell("tournament.closed", t.title())
		case len(t.Entrants) < t.rules.MinEntrants:
			c.Tell("tournament.needs-more", t.title(), lang.Int("count", t.rules.MinEntrants))
		default:
			t.Starts = time.Now()
			t.setPaused(false)
			c.Tell("tournament.starting", t.title())
		}
	})
}

// PauseCommand is /tournament pause or, with false, resume.
func (m *Manager) PauseCommand(paused bool) command.Action {
	return m.staffAction("[TOURNAMENT]", func(c *command.Caller, t *tournament) {
		key, changes := "tournament.resumed", t.held()
		if paused {
			key, changes = "tournament.paused", !t.Paused
		}
		if !changes {
			c.Reply(t.listing(c))
			return
		}
		c.Tell(key, t.title())
		t.tellEntrants(func(p *room.Player) {
			if p != c.Player {
				p.Tell(key, t.title())
			}
		})
		t.setPaused(paused)
	})
}

// CancelCommand is /tournament cancel. It cannot be undone, so it needs the name.
func (m *Manager) CancelCommand() command.Action {
	return m.staffAction("TOURNAMENT", func(c *command.Caller, t *tournament) {
		t.cancel("tournament.cancelled")
		c.Reply(t.listing(c))
	})
}

// named finds an entrant by their name or UUID.
func (t *tournament) named(word string) (store.Entrant, bool) {
	for _, e := range t.Entrants {
		if strings.EqualFold(e.Player.Name, word) || strings.EqualFold(e.Player.ID.String(), word) {
			return e, true
		}
	}
	return store.Entrant{}, false
}

func (m *Manager) entrantNames(*command.Caller) (all []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, t := range m.active {
		for _, e := range t.Entrants {
			all = append(all, e.Player.Name)
		}
	}
	return all
}

// RemoveCommand is /tournament remove. It also takes the prize from someone who is out already.
func (m *Manager) RemoveCommand() command.Action {
	return command.Do2(m.nameArg("TOURNAMENT"), command.Word("PLAYER").Suggesting(m.entrantNames),
		func(c *command.Caller, name, word string) {
			m.withActive(c, name, func(t *tournament) {
				e, found := t.named(word)
				if !found {
					c.Tell("tournament.not-entrant", t.title(), messages.Player(word))
					return
				}
				tell := reply(c, c.Say("tournament.removed", t.title(), messages.Player(e.Player.Name)))
				t.withdraw(e, func(err error) {
					if tell(err); err == nil {
						m.tell(m.online(e), func(p *room.Player) { p.Tell("tournament.you-are-removed", t.title()) })
					}
				})
			})
		})
}

// CorrectCommand is /tournament correct. It also awards a match that is on.
func (m *Manager) CorrectCommand() command.Action {
	winner := command.Word("PLAYER").Suggesting(m.entrantNames, command.Fixed(draw))
	return command.Do3(m.nameArg("TOURNAMENT"), command.Whole("MATCH", 1, maxNumber), winner,
		func(c *command.Caller, name string, number int64, word string) {
			m.withActive(c, name, func(t *tournament) { t.correct(c, int(number), word) })
		})
}

func (t *tournament) correct(c *command.Caller, number int, word string) {
	if !c.IsAdmin() {
		if _, entered := t.entrant(c.Player.UUID()); entered {
			c.Tell("tournament.own")
			return
		}
	}
	var match series.Match
	if t.series != nil {
		match = t.match(number)
	}
	if len(match.Players) < 2 {
		c.Reply(text.Join(c.Say("tournament.no-such-match", t.title(), lang.Int("number", number)),
			c.Button(t.line("bracket"), "button.bracket")))
		return
	}
	var winner string
	if e, _ := t.named(word); slices.Contains(match.Players, seedOf(e)) {
		winner = seedOf(e)
	} else if word != draw {
		choices := []string{t.seeded(match.Players[0]).Player.Name, t.seeded(match.Players[1]).Player.Name, draw}
		c.TellUnknown("choice", word, choices)
		return
	}
	fact := match.WonBy(winner)
	fact.Correction = match.State != series.Ready
	after, _ := series.New(t.series.Setup(), t.series.Log()...) // This log has been accepted already.
	undone, _ := after.Apply(fact)                              // If it is refused, apply says why.
	corrected, _ := after.Match(number)
	done := c.Say("tournament.corrected", lang.Rich("match", t.describe(c.Language, corrected)))
	if len(undone) > 0 {
		done = text.Join(done, c.Say("tournament.undone", lang.Int("count", len(undone))))
	}
	tell := reply(c, done)
	t.apply(fact, func(err error) {
		if tell(err); err == nil && len(undone) > 0 {
			t.manager.tellEveryone(func(p *room.Player) {
				if next := t.next(p); next != nil {
					p.Chat(text.Lines(p.Say("tournament.redrawn", t.title()), next))
				}
			})
		}
	})
}
