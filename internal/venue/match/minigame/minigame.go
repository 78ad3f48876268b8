// Package minigame is the minigame of a match: a session for each contestant, and a view for everyone else. It belongs
// to the goroutine of the match's room.
package minigame

import (
	"cmp"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// skipConfirm is how soon the skip key must be pressed again. It lies beside the lane keys, so once is not enough.
const skipConfirm = 2 * time.Second

// longestAtResults is how long a contestant sits at their finished board before they get up to watch the rest.
const longestAtResults = 5 * time.Second

// Host is what a game asks of its match.
type Host interface {
	// Now is the contest's time.
	Now() time.Duration
	Failed() bool
	IsContestant(*room.Player) bool
	Spawn(*room.Player) world.Spot
	// ShowPhase is for a player whose session has ended before the game has.
	ShowPhase(*room.Player)
	Notify(p *room.Player, key string, args ...lang.Arg)
	Leave(*room.Player)
}

// Match is the match that a game is played in.
type Match struct {
	Host
	Room     *room.Room
	Request  directory.MatchRequest
	Contest  *contest.Contest
	Driver   *bots.Driver
	Build    content.Hall
	Stage    *show.Stage
	Audience *show.Audience
	// The game adds each person's stored run to RunIDs, and its result to Results.
	RunIDs  map[string]string
	Results map[string]minigames.Result
}

// Game is one minigame, from its explainer to its results.
type Game struct {
	match    *Match
	prepared content.Prepared
	goAt     time.Time
	sessions map[*room.Player]*contestantSession
	// spectators is the stage screen, or the arena.
	spectators spectatorView
	// arena is nil if the game is played on boards alone.
	arena *contestArena
	// ranking is set when the game has ended.
	ranking []contest.GameResult
	scores  liveScores
}

// spectatorView shows the game to those who are not playing it.
type spectatorView interface {
	// add and remove do nothing the second time.
	add(p *room.Player)
	remove(p *room.Player)
	watchNext(p *room.Player)
	// watchNamed reports whether there is such a contestant to watch.
	watchNamed(p *room.Player, name string) bool
	// watched reports whether the boards' scenes are needed.
	watched() bool
	// tick follows the sessions' own.
	tick(now time.Time)
}

type contestantSession struct {
	session.Session
	// board is the Session if that is at a board.
	board *session.Board
	// prepared has the leaderboard of the view.
	prepared content.Prepared
	reported bool
	// skipPressed is when the skip key was last pressed, and ended when the run did.
	skipPressed, ended time.Time
}

// New starts a game that has its GO at a time.
func New(m *Match, prepared content.Prepared, goAt time.Time) (_ *Game, err error) {
	g := &Game{
		match: m, prepared: prepared, goAt: m.Room.TickAt(goAt),
		sessions: map[*room.Player]*contestantSession{},
		scores:   liveScores{bots: map[string]*minigames.Playback{}},
	}
	if prepared.Arena == nil {
		g.spectators = newScreen(g)
		return g, nil
	}
	if g.arena, err = newContestArena(g); err != nil {
		return nil, err
	}
	g.spectators = g.arena
	return g, nil
}

// IsPlaying reports whether a player has a session. The minigame may be nil.
func (g *Game) IsPlaying(p *room.Player) bool { return g != nil && g.sessions[p] != nil }

// OwnsHUD reports whether the game, and not the contest, has a player's boss bar and sidebar. It may be nil.
func (g *Game) OwnsHUD(p *room.Player) bool {
	return g.IsPlaying(p) || g != nil && g.arena != nil && g.arena.stalls[p] != nil
}

// InArena reports whether the game has an arena. It may be nil.
func (g *Game) InArena() bool { return g != nil && g.arena != nil }

// Watch shows a player who is not playing the named contestant or, with no name, the next. It reports false if there is
// no such contestant to watch.
func (g *Game) Watch(p *room.Player, name string) bool {
	if name == "" {
		g.spectators.watchNext(p)
		return true
	}
	return g.spectators.watchNamed(p, name)
}

// Add gives a contestant with no score yet a session, and lets anyone else watch.
func (g *Game) Add(p *room.Player) {
	m := g.match
	if g.IsPlaying(p) {
		return
	}
	own, _ := m.Contest.Contestant(p.ID)
	if !m.IsContestant(p) || own.Scored || g.ranking != nil {
		g.spectators.add(p)
		return
	}
	if p.IsBedrock() && g.arena == nil {
		g.excuse(p)
		return
	}
	setup := g.prepared.Setup
	setup.Seed, setup.ScrollSpeed = own.Seed, progress.ScrollSpeed(p)
	run, err := g.prepared.Game.NewRun(setup)
	if err != nil {
		m.Room.Abort(p, err)
		return
	}
	options := m.Room.SessionOptions(m.Spawn(p), g.goAt, g.prepared.Song())
	s := &contestantSession{prepared: g.preparedFor(p)}
	if g.playsInArena(p) {
		s.Session = g.arena.play(p, options, run)
	} else {
		s.board = session.Play(p.Player, options, run, progress.Offset(p))
		s.Session = s.board
		g.arena.mirror(p, run)
	}
	g.sessions[p] = s
	if m.Request.Hall.Rules.AllowSkip && time.Now().Before(g.goAt) {
		offer := p.Say("skip.offer", g.skipScore(p))
		if p.IsBedrock() {
			offer = p.Say("bedrock.skip", g.skipScore(p)) // It has no key that swaps hands.
		}
		p.Chat(offer, p.Button("/skip", "button.skip"))
	}
}

func (g *Game) playsInArena(p *room.Player) bool {
	view := cmp.Or(progress.OwnView(p), g.match.Request.Hall.Views[g.prepared.Game.ID])
	return g.arena != nil && view == config.ArenaView
}

// preparedFor is the game with the leaderboard of the view that a contestant plays in.
func (g *Game) preparedFor(p *room.Player) content.Prepared {
	if s := g.sessions[p]; s != nil {
		return s.prepared
	}
	if g.playsInArena(p) {
		return g.prepared.InArena()
	}
	return g.prepared
}

func (g *Game) expectedScore(p *room.Player) float64 {
	return progress.ExpectedScore(p, g.preparedFor(p).Board)
}

func (g *Game) skipScore(p *room.Player) lang.Arg {
	m := g.match
	return show.GamePoints(p.Language, m.Contest, "score", m.Request.Hall.Rules.SkipScore(g.expectedScore(p)))
}

// Skip gives a contestant a score in place of playing, or tells them why not.
func (g *Game) Skip(p *room.Player) {
	m := g.match
	if err := m.Contest.Skip(m.Now(), p.ID, g.expectedScore(p)); err != nil {
		p.Tell(show.RefusalKey(err))
		return
	}
	if g.IsPlaying(p) {
		p.Tell("skip.done", g.skipScore(p))
		g.Remove(p, false)
		m.ShowPhase(p)
	}
}

// Handle takes a player's event, and reports whether the room should do nothing more with it.
func (g *Game) Handle(p *room.Player, event protocol.Event) bool {
	s := g.sessions[p]
	if s == nil {
		g.arena.handle(p, event)
		return false
	}
	consumed := s.Handle(event)
	skipKey := event.Kind == protocol.KindAction && event.Action == protocol.ActionSwap
	if skipKey && event.At.Before(g.goAt) && g.match.Request.Hall.Rules.AllowSkip {
		if event.At.Sub(s.skipPressed) < skipConfirm {
			g.Skip(p)
		} else {
			s.skipPressed = event.At
			p.ActionBar("skip.confirm", g.skipScore(p))
		}
	}
	return consumed
}

// Tick moves the sessions and the views on.
func (g *Game) Tick(now time.Time) {
	m := g.match
	for _, p := range m.Room.Players() {
		s := g.sessions[p]
		if s == nil {
			continue
		}
		if s.board != nil {
			s.board.SetWatched(g.spectators.watched())
		}
		switch s.Tick(now) {
		case session.Ended:
			s.ended = now
			g.report(p, s)
		case session.Leave:
			if m.Request.GameOnly && s.reported { // They are done with the game, and not with the series.
				g.Remove(p, false)
				m.ShowPhase(p)
			} else {
				m.Leave(p)
			}
		case session.Failed:
			m.Room.Abort(p, s.Run().Err())
			return
		default:
			if s.board != nil && s.reported && g.ranking == nil && now.Sub(s.ended) >= longestAtResults {
				g.Remove(p, false)
				m.ShowPhase(p)
			}
		}
	}
	g.spectators.tick(now)
	g.showScores(now)
}

// hearGame replaces a spectator's music with the game's song, unless the game has ended.
func (g *Game) hearGame(p *room.Player) {
	if g.ranking == nil {
		p.Sounds.Music.Pause(time.Now())
		p.Sounds.Song.Play(g.prepared.Song(), g.goAt, 1)
	}
}

// hearHall undoes hearGame.
func hearHall(p *room.Player) {
	p.Sounds.EndGame()
	p.Sounds.Music.Resume(time.Now())
}

// boardWave is the scene of a contestant's board that asks the hall's audience to join a wave, or nil.
func (g *Game) boardWave() *minigames.Scene {
	for _, p := range g.match.Room.Players() {
		if s := g.sessions[p]; s != nil && s.board != nil && s.board.Scene().Waving {
			return s.board.Scene()
		}
	}
	return nil
}

// report stores a contestant's run and gives the contest its score.
func (g *Game) report(p *room.Player, s *contestantSession) {
	m := g.match
	s.reported = true
	record := progress.NewRecord(p, s.prepared, s.Run(), store.ContestRun)
	if err := s.Run().Err(); err != nil {
		m.Room.Abort(p, err)
		return
	}
	score := record.Score
	if record.Refused != "" {
		score = 0
	}
	m.Results[p.ID] = s.Run().Result()
	if m.Contest.ReportScore(m.Now(), p.ID, score) == nil {
		m.RunIDs[p.ID] = record.ID
	}
	partner.Train(p, &record, s.prepared.Game, m.Request.Hall)
	progress.SaveRun(p, record, s.Results())
	s.Results().Notes = append(s.Results().Notes, minigames.Say("waiting"))
}

// Remove takes a player out of their session, or away from watching. With keepScore, a run that had begun
// keeps what it has earned.
func (g *Game) Remove(p *room.Player, keepScore bool) {
	g.spectators.remove(p)
	s := g.sessions[p]
	if s == nil {
		return
	}
	delete(g.sessions, p)
	s.Close()
	g.match.Room.Return(p, g.match.Stage.Spot(p.ID))
	if keepScore && !s.reported && time.Now().After(g.goAt) {
		s.Run().Stop()
		g.report(p, s)
	}
	if !s.reported {
		g.arena.vacate(p)
	}
}

// Close removes everyone.
func (g *Game) Close() {
	for _, p := range g.match.Room.Players() {
		g.Remove(p, !g.match.Failed())
	}
}

// ShowRanking ends the song, and puts the game's results on every board and plot.
func (g *Game) ShowRanking(ranking []contest.GameResult) {
	g.ranking = ranking
	g.arena.showPlaces(ranking)
	for _, p := range g.match.Room.Players() {
		if p.IsBedrock() && g.arena == nil {
			g.tellRanking(p)
		}
		p.Sounds.Song.Stop()
		p.Sounds.Music.Resume(time.Now())
	}
	for p, s := range g.sessions {
		s.Results().Ranking = g.rankingFor(p)
	}
}

// rankingFor is the game's results as a board shows them to a player.
func (g *Game) rankingFor(p *room.Player) []screens.Ranked {
	var lines []screens.Ranked
	for _, result := range g.ranking {
		contestant, _ := g.match.Contest.Contestant(result.ID)
		score := minigames.Say("percent")
		if result.Skipped {
			score = minigames.Say("skipped")
		}
		lines = append(lines, screens.Ranked{
			Place: result.Place, Name: messages.ShortName(contestant.Entrant), Bot: contestant.IsBot(),
			Own: result.ID == p.ID, Score: score.With("percent", lang.WholePercent(result.Score)),
		})
	}
	return lines
}
