package minigame

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// scoresEvery is how often the live scores are renewed.
const scoresEvery = 250 * time.Millisecond

// liveScores is the sidebar of those who are not in an arena, when the game is the whole match. It has only
// percentages, which give no answer away.
type liveScores struct {
	shown time.Time
	bots  map[string]*minigames.Playback
	// rows are the last scores, and readers the language in which each player has been shown them.
	rows    []directory.TableRow
	readers map[*room.Player]*lang.Language
}

// OwnsSidebar reports whether the game, and not the contest, has a player's sidebar. It may be nil.
func (g *Game) OwnsSidebar(p *room.Player) bool {
	return g.OwnsHUD(p) || g != nil && g.match.Request.GameOnly
}

func (g *Game) showScores(now time.Time) {
	m := g.match
	if !m.Request.GameOnly || m.Failed() || now.Sub(g.scores.shown) < scoresEvery {
		return
	}
	g.scores.shown = now
	atBoard := func(p *room.Player) bool { s := g.sessions[p]; return s != nil && s.board != nil || !g.OwnsHUD(p) }
	if !slices.ContainsFunc(m.Room.Players(), atBoard) {
		return
	}
	var rows []directory.TableRow
	for _, c := range m.Contest.Contestants() {
		if c.Presence != contest.Gone {
			rows = append(rows, directory.TableRow{Entrant: c.Entrant, Points: lang.WholePercent(g.scoreOf(c, now))})
		}
	}
	slices.SortStableFunc(rows, func(a, b directory.TableRow) int { return b.Points - a.Points })
	for i := range rows {
		if rows[i].Place = i + 1; i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Place = rows[i-1].Place
		}
	}
	if !slices.Equal(rows, g.scores.rows) || g.scores.readers == nil {
		g.scores.rows, g.scores.readers = rows, map[*room.Player]*lang.Language{}
	}
	for _, p := range m.Room.Players() {
		if !atBoard(p) {
			delete(g.scores.readers, p)
		} else if g.scores.readers[p] != p.Language || !p.Sidebar.Shown() {
			g.scores.readers[p] = p.Language
			p.Sidebar.Show(p.Say("series.live", messages.Game(g.prepared.Game)),
				show.TableLines(p.Language, rows, p.ID, "series.percent"))
		}
	}
}

// scoreOf is what a contestant has earned so far.
func (g *Game) scoreOf(c contest.Contestant, now time.Time) float64 {
	m := g.match
	if s := g.sessions[m.Room.PlayerWithID(c.ID)]; s != nil && !c.Scored {
		return s.Run().Result().Score
	}
	if replay, isBot := m.Driver.Replay(c.ID); isBot && g.scores.bots[c.ID] == nil {
		g.scores.bots[c.ID], _ = replay.Play(m.Request.Content.Games) // Without it, the score comes at the end.
	}
	if playback := g.scores.bots[c.ID]; playback != nil && !c.Scored {
		playback.Advance(timing.SceneTime(g.goAt, now))
		return playback.Run().Result().Score
	}
	return c.Score
}
