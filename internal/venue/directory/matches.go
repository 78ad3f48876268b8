package directory

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// MatchRequest asks for a match: a room in which one contest is played. Its players are its Entrants, and those
// who are given a [room.Transfer] to it.
type MatchRequest struct {
	// Contest has the rules.
	Contest
	// Public lets the queue send anyone who asks for such a contest.
	Public bool
	// Entrants are called to the match, from wherever they are, until its registration closes. A person needs only an
	// id and a name.
	Entrants []contest.Entrant
	// GameOnly is as in [contest.Setup]. It needs a Series.
	GameOnly bool
	// Series is set for a match of a duel, a cup or a tournament.
	Series *SeriesMatch
	// Admits reports whether a player may enter, rejoin or watch the match. If not, it gives the message for them,
	// which an admin may have left empty. It runs on the goroutine that owns the player.
	Admits func(*room.Player, room.Purpose) (refusal text.Text, ok bool)
	// Decided takes the result, on the match's goroutine. It is not called for a contest that is cancelled.
	// It may be nil.
	Decided func(MatchResult)
	// Undecided, if set, is called in place of Decided for every other way of ending.
	Undecided func(MatchEnd)
}

// MatchEnd is how a match ended without a result.
type MatchEnd struct {
	// Ending is empty after a failure.
	Ending contest.Ending
	// Absent are the ids of the entrants who did not come in time, or who went.
	Absent []string
}

// MatchResult is a decided contest. It is valid only during the call that it is given to.
type MatchResult struct {
	Contest *contest.Contest
	// Turns are all that were performed, in order.
	Turns []contest.Performed
	// Finishers are the people who competed and are still there.
	Finishers []*room.Player
	// RunIDs has each person's stored minigame run, by their id.
	RunIDs map[string]string
	// NetworkNames has what other servers call each person, by their id.
	NetworkNames map[string]string
}

// Match is what the directory needs of a room that holds a contest.
type Match interface {
	Room() *room.Room
	// Summary and Cancel are for the room's goroutine, or for before it starts.
	Summary() MatchSummary
	// Cancel ends the contest, with no result unless it already has one.
	Cancel()
}

// MatchSummary is how a match stands, as other rooms may see it.
type MatchSummary struct {
	Phase contest.Phase
	// Entered counts the contestants, bots too.
	Entered int
	Status  ContestStatus
	// Competing are the ids of the people who have not left, and Away of those who have dropped and may still rejoin.
	Competing, Away []string
}

// Summarise describes such a contest as it stands. Nil is one that has failed.
func (c Contest) Summarise(running *contest.Contest) MatchSummary {
	status := ContestStatus{
		Category: c.Category.ID, Rank: c.Rank.String(), Phase: contest.Over.String(), Standings: []Standing{},
	}
	if running == nil {
		return MatchSummary{Phase: contest.Over, Status: status}
	}
	state, contestants := running.State(), running.Contestants()
	status.Phase, status.Round, status.Game = state.Phase.String(), state.Round, state.Game
	status.Spectators = len(running.Spectators())
	for _, s := range running.Standings() {
		status.Standings = append(status.Standings,
			Standing{Name: s.Name, Bot: s.IsBot(), Total: s.Total, Left: s.Left})
	}
	summary := MatchSummary{Phase: state.Phase, Entered: len(contestants), Status: status}
	for _, contestant := range contestants {
		if contestant.IsBot() || contestant.Presence == contest.Gone {
			continue
		}
		summary.Competing = append(summary.Competing, contestant.ID)
		if contestant.Presence == contest.Away && state.Phase != contest.Over {
			summary.Away = append(summary.Away, contestant.ID)
		}
	}
	return summary
}

// Listing is a copy of the directory's record of a match that is not over.
type Listing struct {
	MatchRequest
	MatchSummary
	Match Match
	// HasSlot says that the match is taking entries from the public.
	HasSlot bool
}

// People names the contestants who are not bots.
func (l Listing) People() (names []string) {
	for _, standing := range l.Status.Standings {
		if !standing.Bot {
			names = append(names, standing.Name)
		}
	}
	return names
}

// MayWatch reports whether the match lets a player in to watch.
func (l Listing) MayWatch(p *room.Player) bool {
	_, admitted := l.Admits(p, room.Watch)
	return admitted
}

// Details fills the placeholders of the match's names, its {players} and its {phase}.
func (l Listing) Details() []lang.Arg {
	return append(l.Names(), lang.String("players", strings.Join(l.People(), ", ")),
		lang.Nested("phase", "stage."+l.Status.Phase, l.Status.Phase))
}

// WatchItem is for a menu of things to watch.
func (l Listing) WatchItem(p *room.Player) protocol.Item {
	title := "contest-menu.watch"
	if l.GameOnly {
		title = "watch-menu.series"
	}
	return player.Item("ender_eye", p.Say(title, l.Names()...), p.Say("contest-menu.showing", l.Details()...))
}

// Has reports whether the match is in the hall with this id, or has a person of this name as a contestant.
func (l Listing) Has(hallOrPlayer string) bool {
	return suggest.Fold(l.Hall.ID) == suggest.Fold(hallOrPlayer) ||
		slices.ContainsFunc(l.People(), func(name string) bool { return strings.EqualFold(name, hallOrPlayer) })
}

func (e *entry) hasSlot() bool {
	return e.request.Public && e.summary.Phase == contest.Registration &&
		e.summary.Entered+e.reserved < e.request.Hall.Rules.MaxContestants
}

// OpenMatch opens a match that has Entrants. It fails with [ErrClosed] once the server is closing.
func (d *Directory) OpenMatch(request MatchRequest) (Match, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil, ErrClosed
	}
	e, err := d.openMatch(request)
	if err != nil {
		return nil, err
	}
	return e.match, nil
}

// openMatch needs the lock. Unless the match has Entrants, the caller must reserve a slot before releasing it, or the
// empty room closes.
func (d *Directory) openMatch(request MatchRequest) (*entry, error) {
	match, err := d.options.NewMatch(request)
	if err != nil {
		return nil, err
	}
	e := &entry{room: match.Room(), match: match, request: request, summary: match.Summary()}
	d.matches = append(d.matches, e)
	d.start(e)
	return e, nil
}

// Update records how the match in a room stands.
func (d *Directory) Update(r *room.Room, summary MatchSummary) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.rooms[r]
	e.summary = summary
	d.forgetRejoins(r)
	for _, id := range summary.Away {
		d.rejoin[id] = r
	}
	if len(d.queue) > 0 && e.hasSlot() {
		d.serveQueue()
	}
}

// Matches lists those that are not over, oldest first. With a hall's id or a contestant's name, it lists only those
// that have it.
func (d *Directory) Matches(hallOrPlayer string) []Listing {
	listings := d.list(func(e *entry) bool { return e.summary.Phase != contest.Over })
	return slices.DeleteFunc(listings, func(l Listing) bool { return hallOrPlayer != "" && !l.Has(hallOrPlayer) })
}

// WithSlots lists only the matches that have a slot, oldest first.
func (d *Directory) WithSlots() []Listing {
	return slices.DeleteFunc(d.list((*entry).hasSlot), func(l Listing) bool { return !l.HasSlot })
}

func (d *Directory) list(wanted func(*entry) bool) []Listing {
	d.mu.Lock()
	found := slices.DeleteFunc(slices.Clone(d.matches), func(e *entry) bool { return !wanted(e) })
	listings := make([]Listing, len(found))
	for i, e := range found {
		listings[i] = Listing{e.request, e.summary, e.match, e.hasSlot()}
	}
	d.mu.Unlock()
	for i := range listings {
		l := &listings[i]
		l.HasSlot = l.HasSlot && d.Offers(l.Choice())
	}
	return listings
}

// HallOf is the hall of the match in a room, or nil if the room holds none.
func (d *Directory) HallOf(r *room.Room) *config.Hall {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[r].request.Hall
}

// Watch takes a player to a match as a spectator, or tells them why not.
func (d *Directory) Watch(p *room.Player, listing Listing) {
	refuse := func(p *room.Player) { p.Tell("spectate.refused") }
	if refusal, ok := listing.Admits(p, room.Watch); !ok {
		p.Chat(refusal)
	} else if transfer, ok := d.reserveSeat(listing.Match.Room(), refuse); ok {
		p.MoveTo(transfer)
	} else {
		refuse(p)
	}
}

// WatchRoom is Watch for the match in a room.
func (d *Directory) WatchRoom(p *room.Player, r *room.Room) {
	for _, listing := range d.Matches("") {
		if listing.Match.Room() == r {
			d.Watch(p, listing)
			return
		}
	}
	p.Tell("spectate.refused")
}

func (d *Directory) reserveSeat(r *room.Room, ifRefused func(*room.Player)) (room.Transfer, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.rooms[r]; e != nil && e.summary.Status.Spectators < contest.MaxSpectators {
		return e.reserve(room.Arrival{Purpose: room.Watch, IfRefused: ifRefused}), true
	}
	return room.Transfer{}, false
}

// TakePosition returns a hall's counter for sequential selection, and moves it on.
func (d *Directory) TakePosition(hall string) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	position := d.positions[hall]
	d.positions[hall]++
	d.env.Storage.SavePosition(hall, position+1)
	return position
}
