package venue

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// guest is a player at the venue. Apart from its connection, post and gone, it belongs to its room's goroutine.
type guest struct {
	*player.Player
	// next is the room that the guest goes to at the end of this tick, where a place is held.
	next  *passage
	tasks mailbox

	venue   *Venue
	in      *chamber
	terrain *world.Terrain
	// gone closes when the guest has left for good.
	gone chan struct{}

	// id names the guest in a contest.
	id      string
	profile store.Profile
	access  command.Access
}

func newGuest(v *Venue, p *player.Player) *guest {
	return &guest{Player: p, venue: v, id: p.Profile().UUID.String(), gone: make(chan struct{})}
}

// post runs a task on the goroutine of the guest's room at its next tick, and reports
// whether it will. If the guest leaves first, the task runs with no room.
func (g *guest) post(task func()) bool { return g.tasks.post(task) }

// goTo sends the guest on at the end of the tick.
func (g *guest) goTo(p passage) {
	if g.next != nil {
		g.venue.desk.cancel(g.next.to)
	}
	g.next = &p
}

func (g *guest) goToLobby() { g.goTo(g.venue.desk.lobby()) }

// checkOut ends a guest who is in no room.
func (g *guest) checkOut() {
	for _, task := range g.tasks.take(true) {
		task()
	}
	if g.next != nil {
		g.venue.desk.cancel(g.next.to)
	}
	g.venue.desk.checkOut(g)
	close(g.gone)
}

// refresh follows a change to the programme, the guest's flags or their client's settings.
func (g *guest) refresh() {
	g.Language = g.venue.programme.Load().Messages.For(g.Locale())
	access := command.Players
	if g.venue.isAdmin(&g.profile) {
		access |= command.Admins
	}
	if access != g.access {
		g.access = access
		g.Send(protocol.Commands{Roots: g.venue.commands[access].Tree()})
	}
	g.Send(protocol.Metadata{Entity: g.Body.Entity, Fields: []protocol.Field{protocol.SkinParts(g.SkinParts())}})
	g.Send(protocol.TabList{Header: g.Say("tab.header"), Footer: g.Say("tab.footer")})
	g.redress()
}

// redress shows a change to the profile, if the guest is strolling in a lobby.
func (g *guest) redress() {
	if l := g.lobby(); l != nil && l.sessions[g] == nil {
		l.dress(g)
	}
}

// lobby is the guest's, or nil.
func (g *guest) lobby() *lobby { return areaOf[*lobby](g) }

// theatre is the guest's, or nil.
func (g *guest) theatre() *theatre { return areaOf[*theatre](g) }

func areaOf[A area](g *guest) (found A) {
	if g.in != nil {
		found, _ = g.in.area.(A)
	}
	return found
}

func (g *guest) isVIP() bool {
	return g.profile.VIP || g.venue.isListed(g.venue.programme.Load().Config.Server.VIPs.Has, &g.profile)
}

func (g *guest) offset() time.Duration {
	if g.profile.OffsetMS == nil {
		return board.DefaultOffset
	}
	return time.Duration(*g.profile.OffsetMS) * time.Millisecond
}

// partner is the guest's choice, or the one that a newcomer is given, which is the same every time.
func (g *guest) partner(roster contest.Roster) contest.Species {
	if species, ok := roster.Partner(g.profile.Partner); ok {
		return species
	}
	return roster.Partners[int(g.profile.ID[15])%len(roster.Partners)]
}

// highestRank is the highest open to the guest in a category.
func (g *guest) highestRank(category string) contest.Rank {
	var ribbons []contest.Rank
	for _, ribbon := range g.profile.Ribbons {
		if rank, ok := contest.ParseRank(ribbon.Rank); ok && ribbon.Category == category {
			ribbons = append(ribbons, rank)
		}
	}
	return contest.HighestOpen(ribbons)
}

// expectedScore is the guest's on a leaderboard, for the offer to skip.
func (g *guest) expectedScore(board string) float64 {
	newestFirst := slices.Clone(g.profile.Boards[board].Recent)
	slices.Reverse(newestFirst)
	return contest.ExpectedScore(newestFirst)
}

func ribbonCount(profile *store.Profile) (count int) {
	for _, ribbon := range profile.Ribbons {
		count += ribbon.Count
	}
	return count
}
