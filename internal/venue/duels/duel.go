// Package duels is two players, or a player and a bot, in a best-of series of one game.
package duels

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/invite"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/runner"
)

// noShowWait is how long a game waits for a duellist who has dropped, and gap is the rest between two games.
const noShowWait, gap = 30 * time.Second, 2 * time.Second

// terms are what a challenge offers.
type terms struct {
	game   string
	bestOf int
	// opponent is a person's id, or else empty for a bot of this difficulty.
	opponent   string
	difficulty contest.Difficulty
}

// Manager is one server's duels. Any goroutine may use it.
type Manager struct {
	env         *room.Env
	directory   *directory.Directory
	invitations *invite.Invitations

	mu sync.Mutex
	// latest has the latest duel of each person who is in one or is online, by their id.
	latest map[string]*duel
}

// New returns a manager with no duels.
func New(env *room.Env, dir *directory.Directory, invitations *invite.Invitations) *Manager {
	return &Manager{env: env, directory: dir, invitations: invitations, latest: map[string]*duel{}}
}

type duel struct {
	terms
	manager *Manager
	// entrants are the challenger and the opponent.
	entrants []contest.Entrant
	runner   *runner.Runner
	over     atomic.Bool
	// ratings is for the runner's tasks. It is nil for a duel that is not rated.
	ratings *ratings
}

// ratings are those of the entrants before the duel, with what the challenger has taken from the opponent so far.
type ratings struct {
	of    map[uuid.UUID]int
	taken int
}

// start begins a duel, or returns the key of the message that says why not. For a bot the opponent is nil.
func (m *Manager) start(challenger, opponent *room.Player, t terms) (refusal string) {
	snapshot := m.env.Content()
	hall := m.directory.OpenHall(snapshot)
	if hall == nil {
		return "contest.all-closed"
	}
	if m.env.Storage.Status().Full {
		return "store.full"
	}
	place := directory.GameContest(snapshot, hall, t.game)
	place.Hall.Rules.Times.Registration = noShowWait
	d := &duel{terms: t, manager: m, entrants: []contest.Entrant{{ID: challenger.ID, Name: challenger.Name()}}}
	if opponent == nil {
		d.entrants = append(d.entrants, runner.Bot(place, t.difficulty, d.entrants, m.env.Seeds.Next()))
	} else {
		d.entrants = append(d.entrants, contest.Entrant{ID: opponent.ID, Name: opponent.Name()})
	}
	ids, entrants := runner.Entrants(d.entrants)
	bestOf, err := series.New(series.Setup{Format: series.BestOf, Entrants: ids, Rounds: t.bestOf})
	if err != nil || !m.claim(d) {
		return "duel.busy"
	}
	d.runner = runner.New(m.env, m.directory, runner.Options{
		Series: bestOf, Entrants: entrants, Kind: string(store.Duel), Again: "duel rematch", Gap: gap,
		Title: func(l *lang.Language) text.Text { return l.Say("duel.title") },
		Request: func(series.Match) directory.MatchRequest {
			return directory.MatchRequest{Contest: place, GameOnly: true, Decided: d.decided, Undecided: d.undecided}
		},
		GaveUp: d.withdraw, Finished: d.finish, Failed: d.callOff,
	})
	if opponent != nil && !mayBeOnePerson(challenger, opponent) {
		d.readRatings(challenger.UUID(), opponent.UUID())
	}
	d.runner.Start()
	return ""
}

// mayBeOnePerson is true for two players at one public address, if either has an offline account, which costs nothing
// to make. A household's real accounts are two people, and a private address may be that of a proxy.
func mayBeOnePerson(a, b *room.Player) bool {
	const offline uuid.Version = 3
	address := a.Conn.Profile().Address
	return address == b.Conn.Profile().Address && address.IsGlobalUnicast() && !address.IsPrivate() &&
		(a.UUID().Version() == offline || b.UUID().Version() == offline)
}

// claim makes a duel the latest of its people, unless one of them is still in another.
func (m *Manager) claim(d *duel) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.latest, func(id string, old *duel) bool { return old.over.Load() && m.directory.Find(id) == nil })
	for _, entrant := range d.entrants {
		if old := m.latest[entrant.ID]; old != nil && !old.over.Load() {
			return false
		}
	}
	for _, entrant := range d.entrants {
		if !entrant.IsBot() {
			m.latest[entrant.ID] = d
		}
	}
	return true
}

func (d *duel) readRatings(a, b uuid.UUID) {
	_ = queue.Read(d.manager.env.Storage, func(ctx context.Context, s *store.Store) (found ratings, err error) {
		if found.of, err = s.Ratings(ctx, []uuid.UUID{a, b}); err == nil {
			found.taken, err = s.RatingTaken(ctx, a, b)
		}
		return found, err
	}, func(found ratings, err error) {
		if err == nil {
			d.runner.Do(func() { d.ratings = &found })
		}
	}) // With too many lookups waiting, the duel is not rated.
}

func (d *duel) withdraw(id string) { d.runner.Apply(series.Withdrawal(id), nil) }

// decided ends the duel for someone who stayed away too long.
func (d *duel) decided(result directory.MatchResult) {
	for _, standing := range result.Contest.Standings() {
		if standing.Left {
			d.withdraw(standing.ID)
		}
	}
}

// undecided gives the duel to the one who is there. If neither or both are to blame, there is no result.
func (d *duel) undecided(end directory.MatchEnd) {
	if len(end.Absent) == 1 && end.Ending != contest.Cancelled {
		d.withdraw(end.Absent[0])
		return
	}
	d.runner.Stop(d.callOff)
}

func (d *duel) callOff() {
	d.over.Store(true)
	d.runner.Tell(func(p *room.Player) { p.Tell("duel.off") })
}

func (d *duel) finish() {
	d.over.Store(true)
	record := d.runner.Record(d.game)
	d.rate(record.Standings)
	record.Rated = d.ratings != nil
	for _, standing := range record.Standings {
		if standing.Left {
			d.runner.Tell(func(p *room.Player) { p.Tell("duel.forfeited", messages.Player(standing.Player.Name)) })
		}
	}
	d.runner.TellStandings("button.rematch")
	before := d.ratings
	d.manager.env.Log.Info("duel finished", "duel", record.ID, "game", d.game, "first", record.Standings[0].Player.Name)
	d.manager.env.Storage.SaveSeries(record, func(result queue.Result) {
		for _, standing := range record.Standings {
			p := d.manager.directory.Find(standing.Player.ID.String())
			switch change := standing.RatingChange; {
			case p == nil || d.opponent == "" || result.Pending:
			case result.Err != nil || !result.Rated:
				p.PostInRoom(func() { p.Tell("duel.unrated") })
			default:
				rating := lang.Int("rating", before.of[p.UUID()]+change)
				signed := lang.String("change", fmt.Sprintf("%+d", change))
				p.PostInRoom(func() { p.Tell("duel.rating", rating, signed) })
			}
		}
	})
}

// rate fills in the rating changes, if the duel is rated.
func (d *duel) rate(standings []store.SeriesStanding) {
	if d.ratings == nil {
		return
	}
	a, b := &standings[0], &standings[1]
	if a.Player.ID.String() != d.entrants[0].ID {
		a, b = b, a
	}
	result := float64(1+cmp.Compare(b.Place, a.Place)) / 2
	a.RatingChange = series.RatingChange(d.ratings.of[a.Player.ID], d.ratings.of[b.Player.ID], d.ratings.taken, result)
	b.RatingChange = -a.RatingChange
}
