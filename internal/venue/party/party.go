// Package party keeps friends together. A party follows its leader, and has its own chat and menu. It lives in the
// memory of one server.
package party

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/invite"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// MaxMembers is as many as a cup takes.
	MaxMembers = 8
	// keepPlace is how long someone stays a member after they have disconnected.
	keepPlace = 5 * time.Minute
	// kind is that of the invitations.
	kind = "party"
)

// Parties is one server's [room.Parties]. Under its lock it only looks things up and posts tasks.
type Parties struct {
	directory   *directory.Directory
	invitations *invite.Invitations

	mu sync.Mutex
	// of has each member's party, by their id.
	of map[string]*party
}

// party has two members or more.
type party struct {
	// members are in order of their claim to lead.
	members []*member
	private bool
	// outings counts the times that the party has gone to play.
	outings int
}

type member struct {
	id, name string
	// player is nil while they are offline, and then expiry is set.
	player *room.Player
	expiry *time.Timer
	// played is the last outing in which they had a place, and asked is when they last asked the leader to play.
	played int
	asked  time.Time
}

// New starts with no parties.
func New(dir *directory.Directory, invitations *invite.Invitations) *Parties {
	return &Parties{directory: dir, invitations: invitations, of: map[string]*party{}}
}

// leader is the first member who is online, so one who drops has the lead again when they are back.
func (g *party) leader() *member {
	return g.members[max(slices.IndexFunc(g.members, func(m *member) bool { return m.player != nil }), 0)]
}

func (g *party) find(idOrName string) *member {
	for _, m := range g.members {
		if m.id == idOrName || strings.EqualFold(m.name, idOrName) {
			return m
		}
	}
	return nil
}

// online lists the members who are, leader first.
func (g *party) online() (players []*room.Player) {
	for _, m := range g.members {
		if m.player != nil {
			players = append(players, m.player)
		}
	}
	return players
}

func (g *party) tell(key string, args ...lang.Arg) {
	for _, p := range g.online() {
		tell(p, key, args...)
	}
}

// tell is for any goroutine.
func tell(p *room.Player, key string, args ...lang.Arg) {
	p.PostInRoom(func() { p.Tell(key, args...) })
}

// change makes a change to a party, and then announces any new leader.
func (g *party) change(change func()) {
	before := g.leader()
	if change(); len(g.members) > 1 && g.leader() != before {
		g.tell("party.leader", messages.Player(g.leader().name))
	}
}

// Members lists the ids of a player's party, leader first, or none.
func (s *Parties) Members(p *room.Player) (ids []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.of[p.ID]; g != nil {
		ids = append(ids, g.leader().id)
		for _, m := range g.members {
			if m != g.leader() {
				ids = append(ids, m.id)
			}
		}
	}
	return ids
}

// mayInvite returns the key of the message that says why one player cannot bring in another, if so. It needs the lock.
func (s *Parties) mayInvite(host, guest *room.Player) (refusal string) {
	switch g := s.of[host.ID]; {
	case g == nil:
	case s.of[guest.ID] == g:
		return "party.already"
	case g.leader().id != host.ID:
		return "party.not-leader"
	case len(g.members) >= MaxMembers:
		return "party.full"
	}
	return ""
}

// add takes a guest from any other party into the host's, which it starts if need be. It needs the lock.
func (s *Parties) add(host, guest *room.Player) {
	if earlier := s.of[guest.ID]; earlier != nil {
		s.remove(earlier, earlier.find(guest.ID), "party.left")
	}
	g := cmp.Or(s.of[host.ID], &party{members: []*member{{id: host.ID, name: host.Name(), player: host}}})
	g.tell("party.joined", messages.Player(guest.Name()))
	g.members = append(g.members, &member{id: guest.ID, name: guest.Name(), player: guest})
	s.of[host.ID], s.of[guest.ID] = g, g
}

// remove takes a member out, and tells the rest in the message with this key. It needs the lock.
func (s *Parties) remove(g *party, gone *member, key string) {
	g.change(func() {
		g.members = slices.DeleteFunc(g.members, func(m *member) bool { return m == gone })
		g.tell(key, messages.Player(gone.name))
	})
	delete(s.of, gone.id)
	if p := gone.player; p != nil {
		p.Post(func() { s.directory.LeaveGroup(p) })
	}
	if len(g.members) == 1 {
		delete(s.of, g.members[0].id)
		g.tell("party.ended")
	}
}

// Disconnected keeps a member's place for a while.
func (s *Parties) Disconnected(p *room.Player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.of[p.ID]
	if g == nil {
		return
	}
	m := g.find(p.ID)
	g.change(func() {
		m.player = nil
		g.tell("party.dropped", messages.Player(m.name), lang.Int("minutes", int(keepPlace.Minutes())))
	})
	m.expiry = time.AfterFunc(keepPlace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.of[m.id] == g && g.find(m.id) == m && m.player == nil {
			s.remove(g, m, "party.left")
		}
	})
}

// Welcome returns a player who has just logged in to their party, if it has kept their place.
func (s *Parties) Welcome(p *room.Player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.of[p.ID]
	if g == nil {
		return
	}
	m := g.find(p.ID)
	m.expiry.Stop()
	g.change(func() {
		g.tell("party.back", messages.Player(p.Name()))
		m.player, m.name = p, p.Name()
		leader := g.leader().player
		p.PostInRoom(func() { p.Chat(p.Say("party.still-in"), s.catchUpButton(p, leader)) })
	})
}
