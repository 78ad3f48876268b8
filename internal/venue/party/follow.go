package party

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// askEvery is how often a member's wish to play reaches their leader.
const askEvery = 15 * time.Second

// led is the party that a player leads, or nil. It needs the lock.
func (s *Parties) led(p *room.Player) *party {
	if g := s.of[p.ID]; g != nil && g.leader().player == p {
		return g
	}
	return nil
}

// Followers lists the other members who are online, if the player leads a party.
func (s *Parties) Followers(p *room.Player) []*room.Player {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.led(p); g != nil {
		return g.online()[1:]
	}
	return nil
}

// Lead runs follow for each of the Followers who is not competing.
func (s *Parties) Lead(p *room.Player, follow func(*room.Player)) {
	for _, follower := range s.Followers(p) {
		follower.PostInRoom(func() {
			if !follower.Competing() {
				follow(follower)
			}
		})
	}
}

// Gather asks each follower on their own goroutine, and the last to answer hands the group to the leader's.
func (s *Parties) Gather(
	p *room.Player, places int, admits func(*room.Player) (text.Text, bool), then func(room.Group),
) {
	followers := s.Followers(p)
	if len(followers) == 0 {
		then(s.share(p, places, nil))
		return
	}
	var mu sync.Mutex
	waiting, admitted := len(followers), map[*room.Player]bool{}
	answered := func() {
		if waiting--; waiting == 0 {
			p.PostInRoom(func() { then(s.share(p, places, admitted)) })
		}
	}
	for _, follower := range followers {
		ask := func() {
			mu.Lock()
			defer mu.Unlock()
			defer answered()
			if follower.Room() != nil && isFree(follower, p) {
				admitted[follower] = admits == nil || mayEnter(follower, p, admits)
			}
		}
		if !follower.Post(ask) {
			mu.Lock()
			answered()
			mu.Unlock()
		}
	}
}

// isFree is false for a member who is competing, and then tells them and their leader.
func isFree(p, leader *room.Player) bool {
	if p.Competing() && !p.Moving() {
		p.Tell("party.went-on", messages.Player(leader.Name()))
		tell(leader, "party.busy", messages.Player(p.Name()))
	}
	return !p.Competing()
}

// mayEnter tells a member who may not, and their leader.
func mayEnter(p, leader *room.Player, admits func(*room.Player) (text.Text, bool)) bool {
	refusal, ok := admits(p)
	if !ok {
		p.Chat(refusal)
		tell(leader, "party.not-admitted", messages.Player(p.Name()))
	}
	return ok
}

// share gives the places to the leader and then to those who have waited longest for one. Admitted has each follower
// who can come, and whether they may play.
func (s *Parties) share(p *room.Player, places int, admitted map[*room.Player]bool) room.Group {
	s.mu.Lock()
	defer s.mu.Unlock()
	group, g := room.Group{Players: []*room.Player{p}}, s.led(p)
	if g == nil {
		return group
	}
	g.outings++
	g.leader().played, group.Private = g.outings, g.private
	byWait := func(a, b *member) int { return cmp.Compare(a.played, b.played) }
	for _, m := range slices.SortedStableFunc(slices.Values(g.members), byWait) {
		switch mayPlay, comes := admitted[m.player]; {
		case mayPlay && len(group.Players) < places:
			m.played, group.Players = g.outings, append(group.Players, m.player)
		case mayPlay:
			g.tell("party.sits-out", messages.Player(m.name), lang.Int("places", places))
			fallthrough
		case comes:
			group.Audience = append(group.Audience, m.player)
		}
	}
	return group
}

// AskLeader passes a member's wish to play on to their leader. A leader who ignores them does not hear it.
func (s *Parties) AskLeader(p *room.Player, line string, what func(*room.Player) text.Text) bool {
	members := s.Members(p)
	if len(members) == 0 || members[0] == p.ID || s.isCompeting(members[0]) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.of[p.ID]
	if g == nil {
		return false
	}
	leader, m := g.leader().player, g.find(p.ID)
	p.Chat(p.Say("party.asked", messages.Player(leader.Name())), p.Button("/party leave", "party.button-leave"))
	if time.Since(m.asked) >= askEvery {
		m.asked = time.Now()
		show(leader, p, func() text.Text {
			wish := leader.Say("party.wish", messages.Player(p.Name()), lang.Rich("what", what(leader)))
			return text.Join(wish, leader.Button(line, "party.button-go"))
		})
	}
	return true
}

// catchUpButton takes a member to the contest that their leader is in without them. It is nil if there is none.
func (s *Parties) catchUpButton(p, leader *room.Player) text.Text {
	if p.Competing() || !s.isCompeting(leader.ID) {
		return nil
	}
	return p.Button("/contest join "+leader.Name(), "button.join")
}

// isCompeting is for a player whom another room may own.
func (s *Parties) isCompeting(id string) bool {
	return slices.ContainsFunc(s.directory.Matches(""), func(l directory.Listing) bool {
		return l.Phase < contest.Results && slices.Contains(l.Competing, id)
	})
}

// show gives a player another's line as chat is given: not if they ignore them, nor during a contest's game. Any
// goroutine may call it, and line runs on the player's.
func show(to, from *room.Player, line func() text.Text) {
	to.PostInRoom(func() {
		if to.HearsChat() && !to.Env.Chat.Ignores(to, from) {
			to.ChatBuffer.Show(protocol.NewShared(protocol.SystemChat{Text: line()}))
		}
	})
}
