package match

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// skipConfirm is how soon the skip key must be pressed again. It lies beside the lane keys, so once is not enough.
const skipConfirm = 2 * time.Second

// minigame is a contest's minigame: a session for each contestant, and the stage screen for everyone else.
type minigame struct {
	match    *Match
	prepared content.Prepared
	goAt     time.Time
	sessions map[*room.Player]*contestantSession
	screen   *screen
	// ranking is set when the game has ended.
	ranking []contest.GameResult
}

type contestantSession struct {
	session.Session
	reported bool
	// skipPressed is when the skip key was last pressed.
	skipPressed time.Time
}

func newMinigame(m *Match, prepared content.Prepared) *minigame {
	g := &minigame{
		match: m, prepared: prepared, goAt: m.room.TickAt(m.opened.Add(m.contest.State().Go)),
		sessions: map[*room.Player]*contestantSession{},
	}
	g.screen = newScreen(g)
	return g
}

// isPlaying reports whether a player has a session. The minigame may be nil.
func (g *minigame) isPlaying(p *room.Player) bool { return g != nil && g.sessions[p] != nil }

// add gives a contestant with no score yet a session, and shows anyone else the stage screen.
func (g *minigame) add(p *room.Player) {
	m := g.match
	if g.isPlaying(p) {
		return
	}
	own, _ := m.contest.Contestant(p.ID)
	if !m.IsContestant(p) || own.Scored || g.ranking != nil {
		g.screen.add(p)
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
	g.sessions[p] = &contestantSession{Session: session.Play(p.Player, options, run, progress.Offset(p))}
	if m.request.Hall.Rules.AllowSkip && time.Now().Before(g.goAt) {
		p.Chat(p.Say("skip.offer", g.skipScore(p)), p.Button("/skip", "button.skip"))
	}
}

func (g *minigame) skipScore(p *room.Player) lang.Arg {
	return lang.Percent("score", g.match.request.Hall.Rules.SkipScore(progress.ExpectedScore(p, g.prepared.Board)))
}

func (g *minigame) skip(p *room.Player) {
	m := g.match
	if err := m.contest.Skip(m.now(), p.ID, progress.ExpectedScore(p, g.prepared.Board)); err != nil {
		p.Tell(refusalKey(err))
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
	m, watched := g.match, len(g.screen.watchers) > 0
	// wave is a scene that asks the audience to join a wave.
	var wave *minigames.Scene
	for _, p := range m.room.Players() {
		s := g.sessions[p]
		if s == nil {
			g.keepClear(p)
			continue
		}
		s.SetWatched(watched)
		switch s.Tick(now) {
		case session.Ended:
			g.report(p, s)
		case session.Leave:
			Leave(p)
		case session.Failed:
			m.room.Abort(p, s.Run().Err())
			return
		}
		if wave == nil && s.Scene().Waving {
			wave = s.Scene()
		}
	}
	if watched {
		if shown := g.screen.tick(now); wave == nil && shown != nil && shown.Waving {
			wave = shown
		}
	}
	if wave != nil {
		m.audience.Wave(wave.Crest)
	}
}

// keepClear sends someone who is not playing back to the spectators' spawn, if they stand where they could hide a
// contestant's board.
func (g *minigame) keepClear(p *room.Player) {
	if spawn := g.match.build.Spawn; g.hidesBoard(p.Body.Spot()) && !g.hidesBoard(spawn) {
		p.Body.Teleport(spawn)
		p.ActionBar("spectate.keep-clear")
	}
}

func (g *minigame) hidesBoard(at world.Spot) bool {
	const ahead, within = 1.5, 3.0
	for p := range g.sessions {
		if middle := g.match.stage.Spot(p.ID).Moved(ahead, 0, 0); math.Hypot(at.X-middle.X, at.Z-middle.Z) < within {
			return true
		}
	}
	return false
}

// report stores a contestant's run and gives the contest its score.
func (g *minigame) report(p *room.Player, s *contestantSession) {
	m := g.match
	s.reported = true
	record := progress.NewRecord(p, g.prepared, s.Run(), store.ContestRun)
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

// remove takes a player out of their session, or away from the stage screen. With keepScore, a run that had begun
// keeps what it has earned.
func (g *minigame) remove(p *room.Player, keepScore bool) {
	g.screen.remove(p)
	s := g.sessions[p]
	if s == nil {
		return
	}
	delete(g.sessions, p)
	s.Close(g.match.stage.Spot(p.ID))
	if keepScore && !s.reported && time.Now().After(g.goAt) {
		s.Run().Stop()
		g.report(p, s)
	}
}

func (g *minigame) close() {
	for _, p := range g.match.room.Players() {
		g.remove(p, !g.match.failed)
	}
}

// showRanking ends the song, and puts the game's results on every board.
func (g *minigame) showRanking(ranking []contest.GameResult) {
	g.ranking = ranking
	for _, p := range g.match.room.Players() {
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
