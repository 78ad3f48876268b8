package invite

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// waitsFor reports whether a player can answer the invitation as one of a kind. It needs the lock.
func (s *sent) waitsFor(p *room.Player, kind string) bool {
	select {
	case <-s.From.Gone():
		return false
	default:
		return s.open && s.To == p && s.Kind == kind && !p.Env.Chat.Ignores(p, s.From)
	}
}

// From names the players whose invitations of a kind wait for this one's answer, oldest first.
func (v *Invitations) From(p *room.Player, kind string) (names []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, s := range v.sent {
		if s.waitsFor(p, kind) {
			names = append(names, s.From.Name())
		}
	}
	return names
}

// AcceptCommand is /KIND accept.
func (v *Invitations) AcceptCommand(kind string) command.Action { return v.answerCommand(kind, true) }

// DeclineCommand is /KIND decline.
func (v *Invitations) DeclineCommand(kind string) command.Action { return v.answerCommand(kind, false) }

func (v *Invitations) answerCommand(kind string, accept bool) command.Action {
	senders := func(c *command.Caller) []string { return v.From(c.Player, kind) }
	return command.Do1(command.Word("[PLAYER]").Suggesting(senders), func(c *command.Caller, name string) {
		switch s := v.answer(c.Player, kind, name, accept); {
		case s == nil && name == "":
			c.Tell("invite.none")
		case s == nil:
			c.Tell("invite.none-from", messages.Player(name))
		case accept:
			s.Accepted()
		default:
			c.Tell("invite.you-declined", messages.Player(s.From.Name()))
			s.tellSender("invite.declined")
		}
	})
}

// answer closes and returns the invitation from the named player or, with no name, the newest; or nil.
func (v *Invitations) answer(p *room.Player, kind, name string, accept bool) *sent {
	v.mu.Lock()
	defer v.mu.Unlock()
	for i, s := range slices.Backward(v.sent) {
		if s.waitsFor(p, kind) && (name == "" || strings.EqualFold(name, s.From.Name())) {
			if s.open, s.declined = false, !accept; accept {
				v.sent = slices.Delete(v.sent, i, i+1)
			}
			return s
		}
	}
	return nil
}
