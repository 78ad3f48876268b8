// Package invite is how one player asks another to do something together, such as joining a party.
package invite

import (
	"slices"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// Lifetime is how long an invitation can be answered. Unless it is accepted, the sender must wait that long before
	// sending the same player another of its kind.
	Lifetime = time.Minute
	// mostSent limits one sender's invitations of the last Lifetime, apart from those that were accepted.
	mostSent = 8
)

// Invitation is one player's question to another.
type Invitation struct {
	// Kind is the command whose accept and decline answer it, such as "party".
	Kind     string
	From, To *room.Player
	// Key is the message that asks. It gets Args, and the sender as {player}.
	Key  string
	Args []lang.Arg
	// Accepted runs on the goroutine of To's room, if neither player has logged out since.
	Accepted func()
}

// sent is an invitation that still counts against its sender.
type sent struct {
	Invitation
	// open is set while To may answer. It never is if they ignore the sender, who cannot tell that from silence.
	open     bool
	declined bool
}

// Invitations holds one server's. A method that takes a player is for the goroutine of their room.
type Invitations struct {
	mu sync.Mutex
	// sent is oldest first.
	sent []*sent
}

// Send delivers an invitation, and tells its sender what comes of it. It is for the goroutine of the sender's room.
func (v *Invitations) Send(invitation Invitation) {
	from, name, s := invitation.From, messages.Player(invitation.To.Name()), &sent{Invitation: invitation}
	if from.Env.Chat.TellIfMuted(from) {
		return
	}
	if refusal := v.add(s); refusal != "" {
		from.Tell(refusal, name)
		return
	}
	if !s.To.Post(func() { v.deliver(s) }) {
		v.undeliverable(s, "admin.not-online")
	}
	time.AfterFunc(Lifetime, func() {
		if v.remove(s) && !s.declined {
			from.PostInRoom(func() { from.Tell("invite.expired", name) })
		}
	})
}

// add records an invitation, or returns the key of the message that refuses it. Senders are compared by id, so that
// logging in again lifts no limit.
func (v *Invitations) add(s *sent) (refusal string) {
	if s.From == s.To {
		return "invite.self"
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	count := 0
	for _, earlier := range v.sent {
		if earlier.From.ID != s.From.ID {
			continue
		}
		if count++; earlier.To.ID == s.To.ID && earlier.Kind == s.Kind {
			return "invite.again"
		}
	}
	if count >= mostSent {
		return "invite.too-many"
	}
	v.sent = append(v.sent, s)
	return ""
}

// remove reports whether the invitation was still there.
func (v *Invitations) remove(s *sent) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	before := len(v.sent)
	v.sent = slices.DeleteFunc(v.sent, func(other *sent) bool { return other == s })
	return len(v.sent) < before
}

func (v *Invitations) deliver(s *sent) {
	to, name := s.To, s.From.Name()
	switch {
	case to.Room() == nil:
		v.undeliverable(s, "admin.not-online")
		return
	case !to.HearsChat():
		v.undeliverable(s, "invite.in-game")
		return
	case !to.Env.Chat.Ignores(to, s.From):
		v.mu.Lock()
		s.open = true
		v.mu.Unlock()
		line := text.Join(to.Say(s.Key, append([]lang.Arg{messages.Player(name)}, s.Args...)...),
			to.Button("/"+s.Kind+" accept "+name, "invite.accept"),
			to.Button("/"+s.Kind+" decline "+name, "invite.decline"))
		to.ChatBuffer.Show(protocol.NewShared(protocol.SystemChat{Text: line}))
		if to.OnFoot() { // In a game, the line waits.
			to.Signal(room.Call)
		}
	}
	s.tellSender("invite.sent")
}

func (v *Invitations) undeliverable(s *sent, key string) {
	v.remove(s)
	s.tellSender(key)
}

func (s *sent) tellSender(key string) {
	s.From.PostInRoom(func() { s.From.Tell(key, messages.Player(s.To.Name())) })
}
