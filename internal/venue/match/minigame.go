package match

import (
	"cmp"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// skipConfirm is how soon the skip key must be pressed again. It lies beside the lane keys, so once is not enough.
const skipConfirm = 2 * time.Second

// longestAtResults is how long a contestant sits at their finished board before they get up to watch the rest.
const longestAtResults = 5 * time.Second

// minigame is a contest's minigame: a session for each contestant, and a view for everyone else.
type minigame struct {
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

func newMinigame(m *Match, prepared content.Prepared) (_ *minigame, err error) {
	g := &minigame{
		match: m, prepared: prepared, goAt: m.room.TickAt(m.opened.Add(m.contest.State().Go)),
		sessions: map[*room.Player]*contestantSession{},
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

// isPlaying reports whether a player has a session. The minigame may be nil.
func (g *minigame) isPlaying(p *room.Player) bool { return g != nil && g.sessions[p] != nil }

// ownsHUD reports whether the game, and not the contest, has a player's boss bar and sidebar. It may be nil.
func (g *minigame) ownsHUD(p *room.Player) bool {
	return g.isPlaying(p) || g != nil && g.arena != nil && g.arena.stalls[p] != nil
}

// add gives a contestant with no score yet a session, and lets anyone else watch.
func (g *minigame) add(p *room.Player) {
	m := g.match
	if g.isPlaying(p) {
		return
	}
	own, _ := m.contest.Contestant(p.ID)
	if !m.IsContestant(p) || own.Scored || g.ranking != nil {
		g.spectators.add(p)
		return
	}
	if p.IsBedrock() && g.arena == nil {
		g.excuse(p)
		return
	}
	setup := g.prepared.Setup
	setup.Seed = own.Seed
	run, err := g.prepared.Game.NewRun(setup)
	if err != nil {
		m.room.Abort(p, err)
		return
	}
	options := m.room.SessionOptions(m.Spawn(p), g.goAt, g.prepared.Song())
	s := &contestantSession{prepared: g.preparedFor(p)}
	if g.playsInArena(p) {
		s.Session = g.arena.play(p, options, run)
	} else {
		s.board = session.Play(p.Player, options, run, progress.Offset(p))
		s.Session = s.board
		g.arena.mirror(p, run)
	}
	g.sessions[p] = s
	if m.request.Hall.Rules.AllowSkip && time.Now().Before(g.goAt) {
		offer := p.Say("skip.offer", g.skipScore(p))
		if p.IsBedrock() {
			offer = p.Say("bedrock.skip", g.skipScore(p)) // It has no key that swaps hands.
		}
		p.Chat(offer, p.Button("/skip", "button.skip"))
	}
}

func (g *minigame) playsInArena(p *room.Player) bool {
	view := cmp.Or(progress.OwnView(p), g.match.request.Hall.Views[g.prepared.Game.ID])
	return g.arena != nil && view == config.ArenaView
}

// preparedFor is the game with the leaderboard of the view that a contestant plays in.
func (g *minigame) preparedFor(p *room.Player) content.Prepared {
	if s := g.sessions[p]; s != nil {
		return s.prepared
	}
	if g.playsInArena(p) {
		return g.prepared.InArena()
	}
	return g.prepared
}

func (g *minigame) expectedScore(p *room.Player) float64 {
	return progress.ExpectedScore(p, g.preparedFor(p).Board)
}

func (g *minigame) skipScore(p *room.Player) lang.Arg {
	return g.match.gamePoints(p, "score", g.match.request.Hall.Rules.SkipScore(g.expectedScore(p)))
}

func (g *minigame) skip(p *room.Player) {
	m := g.match
	if err := m.contest.Skip(m.now(), p.ID, g.expectedScore(p)); err != nil {
		p.Tell(show.RefusalKey(err))
		return
	}
	if g.isPlaying(p) {
		p.Tell("skip.done", g.skipScore(p))
		g.remove(p, false)
		m.showPhase(p)
	}
}

func (g *minigame) handle(p *room.Player, event protocol.Event) bool {
	s := g.sessions[p]
	if s == nil {
		g.arena.handle(p, event)
		return false
	}
	consumed := s.Handle(event)
	skipKey := event.Kind == protocol.KindAction && event.Action == protocol.ActionSwap
	if skipKey && event.At.Before(g.goAt) && g.match.request.Hall.Rules.AllowSkip {
		if event.At.Sub(s.skipPressed) < skipConfirm {
			g.skip(p)
		} else {
			s.skipPressed = event.At
			p.ActionBar("skip.confirm", g.skipScore(p))
		}
	}
	return consumed
}

func (g *minigame) tick(now time.Time) {
	m := g.match
	for _, p := range m.room.Players() {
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
			Leave(p)
		case session.Failed:
			m.room.Abort(p, s.Run().Err())
			return
		default:
			if s.board != nil && s.reported && g.ranking == nil && now.Sub(s.ended) >= longestAtResults {
				g.remove(p, false)
				m.showPhase(p)
			}
		}
	}
	g.spectators.tick(now)
}

// hearGame replaces a spectator's music with the game's song, unless the game has ended.
func (g *minigame) hearGame(p *room.Player) {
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
func (g *minigame) boardWave() *minigames.Scene {
	for _, p := range g.match.room.Players() {
		if s := g.sessions[p]; s != nil && s.board != nil && s.board.Scene().Waving {
			return s.board.Scene()
		}
	}
	return nil
}

// report stores a contestant's run and gives the contest its score.
func (g *minigame) report(p *room.Player, s *contestantSession) {
	m := g.match
	s.reported = true
	record := progress.NewRecord(p, s.prepared, s.Run(), store.ContestRun)
	if err := s.Run().Err(); err != nil {
		m.room.Abort(p, err)
		return
	}
	score := record.Score
	if record.Refused != "" {
		score = 0
	}
	if m.contest.ReportScore(m.now(), p.ID, score) == nil {
		m.runIDs[p.ID] = record.ID
	}
	progress.SaveRun(p, record, s.Results())
	s.Results().Notes = append(s.Results().Notes, minigames.Say("waiting"))
}

// remove takes a player out of their session, or away from watching. With keepScore, a run that had begun
// keeps what it has earned.
func (g *minigame) remove(p *room.Player, keepScore bool) {
	g.spectators.remove(p)
	s := g.sessions[p]
	if s == nil {
		return
	}
	delete(g.sessions, p)
	s.Close()
	g.match.room.Return(p, g.match.stage.Spot(p.ID))
	if keepScore && !s.reported && time.Now().After(g.goAt) {
		s.Run().Stop()
		g.report(p, s)
	}
	if !s.reported {
		g.arena.vacate(p)
	}
}

func (g *minigame) close() {
	for _, p := range g.match.room.Players() {
		g.remove(p, !g.match.failed)
	}
}

// showRanking ends the song, and puts the game's results on every board and plot.
func (g *minigame) showRanking(ranking []contest.GameResult) {
	g.ranking = ranking
	g.arena.showPlaces(ranking)
	for _, p := range g.match.room.Players() {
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
func (g *minigame) rankingFor(p *room.Player) []screens.Ranked {
	var lines []screens.Ranked
	for _, result := range g.ranking {
		contestant, _ := g.match.contest.Contestant(result.ID)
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
