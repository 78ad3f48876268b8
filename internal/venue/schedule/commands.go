package schedule

import (
	"maps"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// signUp is a player who will be taken into an occurrence of a schedule.
type signUp struct {
	schedule string
	player   uuid.UUID
}

// ListCommand is /event.
func (s *Scheduler) ListCommand() command.Action {
	const mostListed = 10
	return command.Do(func(c *command.Caller) {
		now := time.Now()
		all := upcoming(c.Content.Config, now)
		if len(all) == 0 {
			c.Tell("event.none")
		}
		for _, o := range all[:min(len(all), mostListed)] {
			if c.Player == nil {
				c.Reply(describe(c.Language, o, now))
			} else {
				c.Player.Chat(s.notice(c.Player, o, now))
			}
		}
	})
}

// JoinCommand is /event join.
func (s *Scheduler) JoinCommand() command.Action {
	return withOccurrence(func(c *command.Caller, o occurrence) {
		s.mu.Lock()
		s.signedUp[signUp{o.ID, c.Player.UUID()}] = o.at
		s.mu.Unlock()
		c.Reply(text.Join(c.Say("event.signed-up", name(o), timeLeft(time.Until(o.at))),
			c.Button("/event leave "+o.ID, "event.button-leave")))
		c.Player.Signal(room.Yes)
	})
}

// LeaveCommand is /event leave.
func (s *Scheduler) LeaveCommand() command.Action {
	return withOccurrence(func(c *command.Caller, o occurrence) {
		s.mu.Lock()
		delete(s.signedUp, signUp{o.ID, c.Player.UUID()})
		s.mu.Unlock()
		c.Tell("event.left", name(o))
	})
}

// withOccurrence takes the id of a schedule, and by default the soonest.
func withOccurrence(run func(*command.Caller, occurrence)) command.Action {
	ids := func(c *command.Caller) (ids []string) {
		for _, o := range upcoming(c.Content.Config, time.Now()) {
			ids = append(ids, o.ID)
		}
		return ids
	}
	return command.Do1(command.OneOf("[EVENT]", "event", ids), func(c *command.Caller, id string) {
		for _, o := range upcoming(c.Content.Config, time.Now()) {
			if id == "" || id == o.ID {
				run(c, o)
				return
			}
		}
		c.Tell("event.none")
	})
}

// takeSignUps forgets and returns those for an occurrence, and for any before it.
func (s *Scheduler) takeSignUps(o occurrence) map[uuid.UUID]bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	players := map[uuid.UUID]bool{}
	maps.DeleteFunc(s.signedUp, func(u signUp, at time.Time) bool {
		taken := u.schedule == o.ID && !at.After(o.at)
		if taken {
			players[u.player] = true
		}
		return taken
	})
	return players
}

// notice is for the player's goroutine.
func (s *Scheduler) notice(p *room.Player, o occurrence, now time.Time) text.Text {
	s.mu.Lock()
	_, signedUp := s.signedUp[signUp{o.ID, p.UUID()}]
	s.mu.Unlock()
	if signedUp {
		return text.Join(describe(p.Language, o, now), p.Say("event.you-are-in"))
	}
	return text.Join(describe(p.Language, o, now), p.Button("/event join "+o.ID, "event.button-join"))
}

func describe(language *lang.Language, o occurrence, now time.Time) text.Text {
	return language.Say("event.coming", name(o), timeLeft(o.at.Sub(now)),
		lang.String("time", o.at.Format("2006-01-02 15:04")), messages.Zone(o.at))
}

func timeLeft(span time.Duration) lang.Arg {
	if span > 55*time.Second {
		span = span.Round(time.Minute)
	}
	return lang.String("left", messages.Span(span))
}
