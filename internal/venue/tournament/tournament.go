package tournament

import (
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/runner"
)

// reminder is how long before the start everyone is invited again.
const reminder = time.Minute

// tournament is one that this server runs. Its methods need the manager's lock.
type tournament struct {
	manager *Manager
	// Tournament has no Facts, and Stored counts those that have been queued.
	store.Tournament
	rules config.Tournament
	// series is nil before the start. It knows each entrant by their seed. The runner, which is nil unless matches are
	// being played, has a copy.
	series *series.Series
	runner *runner.Runner
	// places has, by seed, an entrant's place in each result so far, with 0 where they did not come.
	places map[string][]int
	// interrupted is set while it waits for its players after a restart, and resumes once one of them is back.
	interrupted, resumes time.Time
	reminded, dropped    bool
}

// header is a change that leaves the entrants and the facts alone.
func (t *tournament) header() store.Tournament {
	header := t.Tournament
	header.Entrants = nil
	return header
}

func (t *tournament) withEntrants() store.Tournament {
	change := t.Tournament
	change.Entrants = append([]store.Entrant{}, t.Entrants...)
	return change
}

// save queues a change. Then, unless nil, is called without the lock once the change is in the database or the spool.
func (t *tournament) save(change store.Tournament, then func()) {
	m := t.manager
	m.env.Storage.SaveTournament(change, func(result queue.Result) {
		if result.Err != nil {
			m.env.Background(func(*music.Library) { m.locked(t.lose) })
		} else if first := then; first != nil {
			then = nil
			first()
		}
	})
}

func (t *tournament) entrant(id uuid.UUID) (store.Entrant, bool) {
	if i := slices.IndexFunc(t.Entrants, func(e store.Entrant) bool { return e.Player.ID == id }); i >= 0 {
		return t.Entrants[i], true
	}
	return store.Entrant{}, false
}

// seedOf is an entrant's id in the series.
func seedOf(e store.Entrant) string { return strconv.Itoa(e.Seed) }

func (t *tournament) seeded(seed string) *store.Entrant {
	return &t.Entrants[slices.IndexFunc(t.Entrants, func(e store.Entrant) bool { return seedOf(e) == seed })]
}

// stillIn reports whether an entrant may have a match to come.
func (t *tournament) stillIn(e store.Entrant) bool {
	if t.series == nil {
		return true
	}
	_, in := t.series.Next(seedOf(e))
	return in
}

func (t *tournament) tellEntrants(task func(*room.Player)) {
	for _, e := range t.Entrants {
		t.manager.tell(t.manager.online(e), task)
	}
}

func (t *tournament) add(p *room.Player) {
	e := store.Entrant{Player: store.Player{ID: p.UUID(), Name: p.Name()}, NetworkName: p.NetworkName()}
	if len(t.Entrants) > 0 {
		e.Line = t.Entrants[len(t.Entrants)-1].Line + 1
	}
	t.Entrants = append(t.Entrants, e)
	t.save(t.withEntrants(), nil)
}

// withdraw frees an entrant's place, or after the start forfeits the matches that they have left.
func (t *tournament) withdraw(e store.Entrant, done func(error)) {
	if t.series != nil {
		t.apply(series.Withdrawal(seedOf(e)), done)
		return
	}
	t.Entrants = slices.DeleteFunc(t.Entrants, func(other store.Entrant) bool { return other.Line == e.Line })
	t.save(t.withEntrants(), func() { done(nil) })
}

func (t *tournament) held() bool { return t.Paused || !t.interrupted.IsZero() }

func (t *tournament) due() bool {
	return !t.dropped && t.State == store.Registering && !t.held() && !time.Now().Before(t.Starts)
}

func (t *tournament) remind() {
	if left := time.Until(t.Starts); t.State == store.Registering && !t.reminded && !t.held() && left <= reminder {
		if t.reminded = true; left > 0 {
			t.manager.tellEveryone(t.invitation)
		}
	}
}

// start closes registration and seeds the entrants, by lot if there are no ratings.
func (t *tournament) start(ratings map[uuid.UUID]int) {
	if !t.due() {
		return
	}
	if len(t.Entrants) < t.rules.MinEntrants {
		t.cancel("tournament.too-few")
		return
	}
	var lines []string
	byLine := map[string]int{}
	for i, e := range t.Entrants {
		lines = append(lines, strconv.Itoa(i))
		if rating, rated := ratings[e.Player.ID]; rated {
			byLine[lines[i]] = rating
		}
	}
	for i, line := range series.ByRating(lines, byLine, t.Seed) {
		t.Entrants[slices.Index(lines, line)].Seed = i + 1
	}
	if err := t.newSeries(); err != nil {
		t.manager.env.Log.Error("a tournament cannot start", "tournament", t.Name, "error", err)
		t.cancel("tournament.cancelled")
		return
	}
	t.State = store.Playing
	t.save(t.withEntrants(), nil)
	t.manager.env.Log.Info("tournament started", "tournament", t.Name, "entrants", len(t.Entrants))
	t.manager.tellEveryone(t.announceStart)
	t.proceed()
}

// Setup is that of a tournament's series, which knows each entrant by their seed.
func Setup(t store.Tournament, rules config.Tournament) series.Setup {
	setup := series.Setup{Format: series.Format(rules.Format), Seed: t.Seed}
	if setup.Format == series.Swiss {
		setup.Rounds = min(rules.Rounds, len(t.Entrants)-1)
	}
	for i := range t.Entrants {
		setup.Entrants = append(setup.Entrants, strconv.Itoa(i+1))
	}
	return setup
}

func (t *tournament) newSeries() (err error) {
	t.places = map[string][]int{}
	t.series, err = series.New(Setup(t.Tournament, t.rules))
	return err
}

// proceed brings the runner in line with the tournament. One that is paused does not finish, so that staff can still
// correct its last result.
func (t *tournament) proceed() {
	switch {
	case t.dropped || t.State != store.Playing:
	case t.series.Over():
		if t.runner = nil; !t.Paused { // The runner ends by itself, and leaves the last match to its podium.
			t.finish()
		}
	case t.runner != nil:
		t.runner.Pause(t.held())
	case !t.held():
		t.runner = t.newRunner()
		t.runner.Start()
	}
}

func (t *tournament) setPaused(paused bool) {
	if t.Paused = paused; !paused {
		t.interrupted = time.Time{}
	}
	t.save(t.header(), nil)
	t.proceed()
}
