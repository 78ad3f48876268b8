package directory

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// timeToArrive is how much of a registration must be left for a group to be sent to it, so that it is not split.
const timeToArrive = time.Second

func (e *entry) hasPlaces(players int) bool {
	return e.hasSlot() && (players == 1 || time.Now().Before(e.groupsUntil) &&
		e.summary.Entered+e.reserved+players <= e.request.Hall.Rules.MaxContestants)
}

// requestFor asks for the contest that is opened for a group.
func (d *Directory) requestFor(group Group, wanted Contest) MatchRequest {
	// With no bot or stranger to beat, friends of a higher rank could hand a ribbon to the others.
	rules := wanted.Hall.Rules
	full, botsFill := len(group.Players) >= rules.MaxContestants, rules.Bots.Enabled && rules.Bots.FillEmptySlots
	wanted.NoRibbon = group.MixedRanks && (full || group.Private && !botsFill)
	if len(group.Players) > 1 && rules.Times.Registration < timeToArrive {
		rules.Times.Registration = timeToArrive // Or it would begin with only the first to come.
		wanted = wanted.WithRules(rules)
	}
	request := d.options.PublicRequest(wanted)
	if !group.Private {
		return request
	}
	var ids []string
	for _, p := range group.Players {
		ids = append(ids, p.ID)
	}
	admits, plays := request.Admits, func(id string) bool { return slices.Contains(ids, id) }
	request.Public = false
	request.Admits = func(p *room.Player, purpose room.Purpose) (text.Text, bool) {
		if plays(p.ID) || slices.ContainsFunc(d.env.Parties.Members(p), plays) || p.Can(room.WatchPrivate) {
			return admits(p, purpose)
		}
		return p.Say("party.keep-out"), false
	}
	return request
}

// reserveGroup reserves a slot for each of a group's players, returns the first, and sends for everyone else. It needs
// the lock. If the first is refused, ifRefused runs.
func (d *Directory) reserveGroup(e *entry, group Group, ifRefused func(*room.Player)) room.Transfer {
	first := group.Players[0].Name()
	tooLate := func(p *room.Player) {
		if !p.Competing() {
			p.Chat(p.Say("party.too-late"), p.Button("/contest spectate "+first, "button.watch"))
		}
	}
	for _, p := range group.Players[1:] {
		d.sendFor(p, e.reserve(room.Arrival{Purpose: room.Compete, IfRefused: tooLate}), "party.follow")
	}
	listing := Listing{MatchRequest: e.request, Match: e.match}
	for _, p := range group.Audience {
		p.PostInRoom(func() {
			if !p.Competing() && p.Room() != e.room {
				d.Watch(p, listing)
			}
		})
	}
	if e.request.NoRibbon {
		for _, p := range group.Players {
			p.PostInRoom(func() { p.Tell("party.no-ribbon") })
		}
	}
	return e.reserve(room.Arrival{Purpose: room.Compete, IfRefused: ifRefused})
}

// sendFor moves a player whom another room may own, with the message of this key. If they have left or have entered
// another contest meanwhile, it frees their slot. It needs the lock.
func (d *Directory) sendFor(p *room.Player, transfer room.Transfer, key string) {
	posted := p.Post(func() {
		if p.Competing() {
			d.Cancelled(transfer.To)
			return
		}
		p.Tell(key)
		p.MoveTo(transfer)
	})
	if !posted {
		d.rooms[transfer.To].reserved--
	}
}

// partyLobby is the lobby that the first of a player's party was last sent to, if it can take one more. It needs the
// lock.
func (d *Directory) partyLobby(p *room.Player) *entry {
	for _, id := range d.env.Parties.Members(p) {
		e := d.lastLobby[id]
		if e != nil && d.rooms[e.room] == e && e.content == d.env.Content() && e.hasExtraSlot() {
			return e
		}
	}
	return nil
}

// Regroup takes a player who is on foot in a lobby to their party's, if that is another. It is for their room.
func (d *Directory) Regroup(p *room.Player) {
	d.mu.Lock()
	theirs := d.partyLobby(p)
	apart := theirs != nil && theirs.room != p.Room() && d.rooms[p.Room()].content != nil
	d.mu.Unlock()
	if apart && p.OnFoot() && !p.Moving() {
		p.MoveToLobby()
	}
}
