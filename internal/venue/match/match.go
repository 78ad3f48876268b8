// Package match is one running contest in its own copy of a hall. The rules are in package contest; this package
// gives them the players' choices and the time, and shows what happens.
package match

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/jukebox"
	"github.com/contesthall/contesthall/internal/venue/match/minigame"
	"github.com/contesthall/contesthall/internal/venue/match/rivals"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// Match is the [room.Handler] of a hall. It belongs to its room's goroutine.
type Match struct {
	room      *room.Room
	request   directory.MatchRequest
	directory *directory.Directory
	build     content.Hall
	driver    *bots.Driver
	contest   *contest.Contest
	// opened is when the first player came, which starts the contest's clock.
	opened time.Time

	stage    *show.Stage
	audience *show.Audience
	captions *entity.Props
	rivals   *rivals.Rivals
	songs    *jukebox.Ballot
	// cheered is when each player's last cheer was shown, and notified when they last had a notice.
	cheered, notified map[*room.Player]time.Time
	// track is the background music, which began at trackBegan.
	track      *sound.Track
	trackBegan time.Time
	// barSecond is the countdown that the boss bar last showed.
	barSecond int
	// changed says that the sidebar and the directory are out of date.
	changed bool

	// game is set from when the minigame is loaded until its phase is over.
	game *minigame.Game
	// turns are those performed so far.
	turns []contest.Performed
	// runIDs has each person's stored run.
	runIDs map[string]string
	// results has each contestant's run as it ended, for breaking ties.
	results map[string]minigames.Result
	// networkNames is kept for rewards, since a person who has dropped can still win.
	networkNames map[string]string
	// finale is set once the contest is decided.
	finale *finale
	// gaveUp has the entrants who have asked to leave. called is when the others were last called, and warned has those
	// who were busy then, and have been told.
	gaveUp, warned map[string]bool
	called         time.Time
	// table is the standings of the match's series, as last shown.
	table *directory.Table
	// concluded is set once the request has heard how the match ended.
	concluded bool
	// failed is set after a panic. The contest is not touched again.
	failed bool
}

// New sets a contest up in a room of its own, which the caller must run.
func New(env *room.Env, dir *directory.Directory, request directory.MatchRequest) (*Match, error) {
	build, err := request.Content.Hall(request.Hall, request.Category)
	if err != nil {
		return nil, err
	}
	rules, roster := request.Hall.Rules, request.Content.Config.Roster
	// With no time for registration, not even the first entrant could get in.
	rules.Times.Registration = max(rules.Times.Registration, tick.Interval)
	var m *Match
	driver, err := bots.NewDriver(contest.Setup{
		Rules: rules, Roster: roster, Category: request.Category.Category, Rank: request.Rank, Seed: env.Seeds.Next(),
		TakePosition: func() int { return dir.TakePosition(request.Hall.ID) },
		Suits:        func(game string) bool { return m.suitsEveryone(game) },
		GameOnly:     request.GameOnly, BreakTie: func(a, b string) int { return m.breakTie(a, b) },
		BotsOnly: len(request.Entrants) > 0 && !slices.ContainsFunc(request.Entrants, isPerson),
	}, 0)
	if err != nil {
		return nil, err
	}
	m = &Match{
		request: request, directory: dir, build: build, driver: driver, contest: driver.Contest(),
		runIDs: map[string]string{}, networkNames: map[string]string{},
		results: map[string]minigames.Result{}, gaveUp: map[string]bool{}, warned: map[string]bool{},
		cheered: map[*room.Player]time.Time{}, notified: map[*room.Player]time.Time{},
	}
	m.room = room.NewInTurn(env, m, build.Terrain, rules.MaxContestants)
	m.captions, m.rivals = entity.NewProps(&m.room.IDs), rivals.New(m.room, m.contest)
	m.stage = show.NewStage(m.room.Props, m.captions, build.Hall, roster)
	m.audience = show.NewAudience(m.room.Props, build.Seats[:], env.Seeds.Next())
	m.songs = jukebox.NewBallot(m.room, request)
	m.chooseTrack()
	return m, m.expectEntrants()
}

// Room is the room that the match is played in.
func (m *Match) Room() *room.Room { return m.room }

// Now is the contest's time.
func (m *Match) Now() time.Duration {
	if m.opened.IsZero() {
		return 0
	}
	return time.Since(m.opened)
}

// Failed reports whether a panic has ended the match.
func (m *Match) Failed() bool { return m.failed }

func (m *Match) phase() contest.Phase { return m.contest.State().Phase }

// IsContestant reports whether a player is a contestant, and not a spectator.
func (m *Match) IsContestant(p *room.Player) bool {
	contestant, ok := m.contest.Contestant(p.ID)
	return ok && contestant.Presence != contest.Gone
}

// Competing is true for a contestant until the results, or until the end of a continuous series.
func (m *Match) Competing(p *room.Player) bool {
	goesOn := m.request.Series != nil && m.request.Series.Continuous && !m.table.Final
	return m.IsContestant(p) && (m.phase() < contest.Results || goesOn)
}

// CompetingMessage is what a contestant is told who asks for something else.
func (m *Match) CompetingMessage() string {
	if m.request.Series != nil {
		return "error.in-match"
	}
	return "error.in-contest"
}

// Accept asks the contest to take the player as an entrant, a returning contestant or a spectator.
func (m *Match) Accept(p *room.Player, arrival room.Arrival) (world.Spot, bool) {
	if m.opened.IsZero() {
		m.opened = time.Now()
	}
	_, admitted := m.request.Admits(p, arrival.Purpose)
	if !m.advance() || !admitted {
		return world.Spot{}, false
	}
	var err error
	purpose := arrival.Purpose
	if _, entered := m.contest.Contestant(p.ID); purpose == room.Rejoin && !entered {
		purpose = room.Compete // They have logged in while the match was waiting for them.
	}
	switch purpose {
	case room.Compete:
		entrant := partner.Entrant(p, m.request)
		if err = m.contest.Enter(m.Now(), entrant); err == nil {
			m.stage.Enter(entrant)
			m.stage.Dress(p.ID, p.Outfit())
			m.networkNames[p.ID] = p.NetworkName()
		}
	case room.Rejoin:
		err = m.contest.Rejoin(m.Now(), p.ID)
	default:
		err = m.contest.Spectate(m.Now(), p.ID)
	}
	m.updateDirectory()
	return m.Spawn(p), err == nil
}

// Arrive greets the player, and brings their screen up to the contest's phase.
func (m *Match) Arrive(p *room.Player, arrival room.Arrival) {
	names := m.request.Names()
	if m.IsContestant(p) {
		m.captions.Join(p.Player)
	}
	if m.IsContestant(p) && !m.request.GameOnly {
		m.rivals.Recall(p)
	}
	switch {
	case m.request.Series != nil:
		m.greetInSeries(p)
	case arrival.Purpose == room.Compete:
		p.Tell("contest.entered", names...)
		m.warnOfBoard(p)
		if m.phase() == contest.Registration {
			p.Chat(p.Say("contest.waiting"), p.Button("/contest start", "button.start"))
		}
		p.Title(p.Say("contest.title", names...), p.Say("contest.subtitle", names...))
	case arrival.Purpose == room.Rejoin:
		p.Tell("contest.rejoined", names...)
	default:
		p.Tell("spectate.started", names...)
	}
	if m.IsContestant(p) {
		m.songs.Invite(p)
	}
	if m.finale != nil {
		m.showResults(p)
	}
	m.playTrack(p)
	m.ShowPhase(p)
	m.changed, m.barSecond = true, -1
}

// Handle gives events to the minigame. In the hall, a left click is a cheer.
func (m *Match) Handle(p *room.Player, event protocol.Event) bool {
	if !m.failed && event.Kind == protocol.KindSwing {
		m.cheer(p)
	}
	return !m.failed && m.game != nil && m.game.Handle(p, event)
}

// Refresh renews the player's hotbar.
func (m *Match) Refresh(p *room.Player) {
	if !m.failed && !m.game.IsPlaying(p) {
		p.Hotbar.Refresh(m.hotbar(p))
	}
}

// Spawn is a contestant's place on the stage, or where spectators arrive.
func (m *Match) Spawn(p *room.Player) world.Spot {
	if m.IsContestant(p) {
		return m.stage.Spot(p.ID)
	}
	return m.room.FreeSpot(p, m.build.Spawn)
}

// HearsChat keeps chat from contestants while the game is played, or a friend could type them the solution.
func (m *Match) HearsChat(p *room.Player) bool {
	state := m.contest.State()
	return state.Phase != contest.Minigame || state.GameEnded || m.Now() < state.Go || !m.IsContestant(p)
}

// Tick moves the minigame and the contest on, and shows what has changed.
func (m *Match) Tick(now time.Time) {
	if m.game != nil && !m.failed {
		m.game.Tick(now)
	}
	if !m.advance() {
		return
	}
	m.callEntrants(now)
	m.followSeries()
	m.revealUntil(m.Now())
	m.stage.Tick()
	m.audience.Tick()
	m.showPrompts()
	if m.changed {
		m.changed = false
		if m.request.GameOnly {
			m.stage.ShowTable(m.contest, m.table)
		} else {
			m.stage.Update(m.contest, m.revealed())
		}
		m.updateDirectory()
		for _, p := range m.room.Players() {
			m.showSidebar(p)
		}
	}
}

// advance brings the contest up to now. It reports false if the match has failed, before or meanwhile.
func (m *Match) advance() bool {
	if m.failed {
		return false
	}
	for _, event := range m.driver.Advance(m.Now()) {
		m.changed, m.barSecond = true, -1
		if m.showEvent(event); m.failed {
			return false
		}
	}
	return true
}

// Depart tells the contest that the player has left or, if they have disconnected, that they may come back.
func (m *Match) Depart(p *room.Player) {
	m.captions.Leave(p.Player)
	delete(m.cheered, p)
	delete(m.notified, p)
	if !m.failed {
		m.finishResults(p)
	}
	p.ReleaseEarnings()
	if m.game != nil {
		m.game.Remove(p, !m.failed)
	}
	if m.failed {
		return
	}
	// Either is refused only once the contest is over, when there is nothing left to do.
	if p.Moving() {
		_ = m.contest.Leave(m.Now(), p.ID)
	} else {
		_ = m.contest.Drop(m.Now(), p.ID)
	}
	m.changed = true
	m.updateDirectory()
}

// Cancel ends the contest, with no result unless it already has one.
func (m *Match) Cancel() {
	if !m.failed {
		_ = m.contest.Cancel(m.Now()) // It is refused only when the contest is over already.
	}
}

// Fail ends the whole contest, whoever's game it was that failed, and sends everyone to the lobby.
func (m *Match) Fail(*room.Player) {
	if m.failed {
		return
	}
	m.failed = true
	m.updateDirectory()
	m.concludeUndecided(directory.MatchEnd{})
	for _, p := range m.room.Players() {
		p.Tell("error.contest")
		if !p.Moving() {
			p.MoveToLobby()
		}
	}
}

// Finished also holds when nobody has entered, since the player that the match was opened for may never come.
func (m *Match) Finished() bool {
	if len(m.request.Entrants) > 0 {
		return m.failed || m.concluded && m.phase() >= contest.Results
	}
	return m.failed || m.phase() == contest.Over || len(m.contest.Contestants()) == 0
}

// Summary is how the match stands.
func (m *Match) Summary() directory.MatchSummary {
	if m.failed {
		return m.request.Summarise(nil)
	}
	summary := m.request.Summarise(m.contest)
	for _, entrant := range m.awaited() {
		summary.Away = append(summary.Away, entrant.ID)
	}
	return summary
}

func (m *Match) updateDirectory() { m.directory.Update(m.room, m.Summary()) }
