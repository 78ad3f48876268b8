package venue

import (
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/live"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

// theatre is one copy of a hall, for one contest.
type theatre struct {
	*chamber
	programme *content.Snapshot
	bill      bill
	build     content.Hall
	driver    *bots.Driver
	contest   *contest.Contest
	// opened is when the first guest came, which starts the contest's clock.
	opened time.Time

	cast     *show.Cast
	audience *show.Audience
	tune     tune
	// barSecond is the countdown that the boss bar last showed.
	barSecond int
	// changed says that the sidebar and the desk are behind.
	changed bool

	// round is the minigame, from when it is loaded until it is over.
	round *round
	// runIDs has each person's stored run.
	runIDs map[string]string
	// decided is set once the results have been shown.
	decided bool
	// broken is set after a panic. The contest is not touched again.
	broken bool
}

func newTheatre(v *Venue, p *content.Snapshot, b bill) (*theatre, error) {
	build, err := p.Hall(b.hall, b.category)
	if err != nil {
		return nil, err
	}
	rules := b.hall.Rules
	rules.Times.Registration = max(rules.Times.Registration, tick.Interval) // With none, not even its first entrant could get in.
	driver, err := bots.NewDriver(contest.Setup{
		Rules: rules, Roster: p.Config.Roster, Category: b.category.Category, Rank: b.rank, Seed: freshSeed(),
		TakePosition: func() int { return v.desk.takePosition(b.hall.ID) },
	}, 0)
	if err != nil {
		return nil, err
	}
	t := &theatre{chamber: newChamber(v, build.Terrain, b.hall.Rules.MaxContestants), programme: p, bill: b, build: build, driver: driver, contest: driver.Contest(), runIDs: map[string]string{}}
	t.area = t
	t.cast = show.NewCast(&t.props, build.Hall, p.Config.Roster)
	t.audience = show.NewAudience(&t.props, build.Seats[:], freshSeed())
	t.chooseTune()
	return t, nil
}

// now is the contest's time.
func (t *theatre) now() time.Duration {
	if t.opened.IsZero() {
		return 0
	}
	return time.Since(t.opened)
}

// competes reports whether a guest is a contestant, and not a spectator.
func (t *theatre) competes(g *guest) bool {
	contestant, ok := t.contest.Contestant(g.id)
	return ok && contestant.Presence != contest.Gone
}

// engaged reports whether a guest is in a contest that is not yet decided, or on their way to one.
func (g *guest) engaged() bool {
	if g.next != nil {
		return g.next.pass.purpose == competing
	}
	t := g.theatre()
	return t != nil && t.competes(g) && t.contest.State().Phase < contest.Results
}

func (t *theatre) guestWithID(id string) *guest {
	for _, g := range t.guests {
		if g.id == id {
			return g
		}
	}
	return nil
}

func (t *theatre) accept(g *guest, pass ticket) (world.Spot, bool) {
	if t.broken {
		return world.Spot{}, false
	}
	if t.opened.IsZero() {
		t.opened = time.Now()
	}
	t.advance()
	var err error
	switch pass.purpose {
	case competing:
		entrant := contest.Entrant{ID: g.id, Name: g.Name(), Partner: g.partner(t.programme.Config.Roster).ID}
		if err = t.contest.Enter(t.now(), entrant); err == nil {
			t.cast.Enter(entrant)
		}
	case rejoining:
		err = t.contest.Rejoin(t.now(), g.id)
	default:
		err = t.contest.Spectate(t.now(), g.id)
	}
	t.publish()
	return t.home(g), err == nil
}

func (t *theatre) arrive(g *guest, pass ticket) {
	names := t.names()
	switch pass.purpose {
	case competing:
		g.Tell("contest.entered", names...)
		if t.contest.State().Phase == contest.Registration {
			g.Chat(g.Say("contest.waiting"), g.button("/contest start", "button.start"))
		}
		g.Announce(g.Say("contest.title", names...), g.Say("contest.subtitle", names...))
	case rejoining:
		g.Tell("contest.rejoined", names...)
	default:
		g.Tell("spectate.started", names...)
	}
	if t.decided {
		t.showResults(g)
	}
	t.playTune(g)
	t.cue(g)
	t.changed, t.barSecond = true, -1
}

func (t *theatre) handle(g *guest, event protocol.Event) bool {
	return !t.broken && t.round != nil && t.round.handle(g, event)
}

func (t *theatre) home(g *guest) world.Spot {
	if t.competes(g) {
		return t.cast.Spot(g.id)
	}
	return t.build.Spawn
}

// hears keeps chat from contestants while the game is played, or a friend could type them the solution.
func (t *theatre) hears(g *guest) bool {
	state := t.contest.State()
	return state.Phase != contest.Minigame || state.GameEnded || t.now() < state.Go || !t.competes(g)
}

func (t *theatre) tick(now time.Time) {
	if t.broken {
		return
	}
	if t.round != nil {
		t.round.tick(now)
	}
	t.advance()
	t.cast.Tick()
	t.audience.Tick()
	t.showBar()
	if t.changed {
		t.changed = false
		t.cast.Follow(t.contest)
		t.publish()
		for _, g := range t.guests {
			t.showSidebar(g)
		}
	}
}

func (t *theatre) advance() {
	for _, event := range t.driver.Advance(t.now()) {
		t.changed = true
		t.stage(event)
	}
}

func (t *theatre) depart(g *guest) {
	if t.round != nil {
		t.round.dismiss(g, !t.broken)
	}
	if t.broken {
		return
	}
	// Either is refused only once the contest is over, when there is nothing left to do.
	if g.next == nil {
		_ = t.contest.Drop(t.now(), g.id)
	} else {
		_ = t.contest.Leave(t.now(), g.id)
	}
	t.changed = true
	t.publish()
}

// cancel ends the contest, with no result unless it already has one.
func (t *theatre) cancel() {
	if !t.broken {
		_ = t.contest.Cancel(t.now()) // It is refused only when the contest is over already.
	}
}

func (t *theatre) fail(*guest) {
	if t.broken {
		return
	}
	t.broken = true
	t.bill.phase = contest.Over
	t.venue.desk.publish(t.chamber, t.bill, nil)
	for _, g := range t.guests {
		g.Tell("error.contest")
		if g.next == nil {
			g.goToLobby()
		}
	}
}

// finished also holds when nobody has entered: whoever the theatre opened for may never come.
func (t *theatre) finished() bool {
	return t.broken || t.contest.State().Phase == contest.Over || len(t.contest.Contestants()) == 0
}

func (t *theatre) currentBill() bill {
	state, b := t.contest.State(), t.bill
	b.phase, b.entered = state.Phase, len(t.contest.Contestants())
	b.status = live.Contest{
		Category: b.category.ID, Rank: b.rank.String(), Phase: state.Phase.String(), Round: state.Round,
		Game: state.Game, Spectators: len(t.contest.Spectators()), Standings: []live.Standing{},
	}
	for _, s := range t.contest.Standings() {
		b.status.Standings = append(b.status.Standings, live.Standing{Name: s.Name, Bot: s.IsBot(), Total: s.Total})
	}
	return b
}

func (t *theatre) publish() {
	var keeps []string
	for _, contestant := range t.contest.Contestants() {
		if !contestant.IsBot() && contestant.Presence == contest.Away && !t.finished() {
			keeps = append(keeps, contestant.ID)
		}
	}
	t.venue.desk.publish(t.chamber, t.currentBill(), keeps)
}
