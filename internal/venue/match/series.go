package match

import (
	"cmp"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// breakTie orders equal scores as the game's leaderboard does: by points, and then by time or by error.
func (m *Match) breakTie(a, b string) int {
	first, played := m.results[a]
	second, alsoPlayed := m.results[b]
	switch {
	case !played || !alsoPlayed:
		return 0
	case first.Points != second.Points:
		return cmp.Compare(second.Points, first.Points)
	case m.request.Content.Games.Find(m.contest.State().Game).TieBreak == minigames.ByTime:
		return cmp.Compare(first.Duration, second.Duration)
	}
	return cmp.Compare(first.MeanError(), second.MeanError())
}

func (m *Match) greetInSeries(p *room.Player) {
	var progress text.Text
	if m.table.Progress != nil {
		progress = text.Join(text.Plain(": "), m.table.Progress(p.Language))
	}
	var others []string
	for _, entrant := range m.request.Entrants {
		if entrant.ID != p.ID {
			others = append(others, p.Say("series.name", messages.Entrant(p.Language, entrant)).String())
		}
	}
	key := "series.watching"
	if m.IsContestant(p) {
		key = "series.playing"
	}
	p.Tell(key, lang.Rich("title", m.table.Title(p.Language)), lang.Rich("progress", progress),
		lang.String("players", strings.Join(others, ", ")))
}

// followSeries shows a change to the standings of the series and, at its end, the podium.
func (m *Match) followSeries() {
	if m.request.Series == nil || m.request.Series.Table() == m.table {
		return
	}
	m.table, m.changed, m.barSecond = m.request.Series.Table(), true, -1
	if !m.request.GameOnly || !m.table.Final || m.phase() != contest.Results {
		return
	}
	var standings []contest.Standing
	for _, row := range m.table.Rows {
		standings = append(standings, contest.Standing{Entrant: row.Entrant})
	}
	m.stage.Podium(standings)
	m.audience.Cheer(1)
	for _, p := range m.room.Players() {
		if m.IsContestant(p) {
			p.Body.Teleport(m.Spawn(p))
		}
		p.Title(show.Verdict(p.Language, m.table.Rows, p.ID), nil)
		p.Sounds.Play("entity.firework_rocket.large_blast", 1)
		p.Hotbar.Set(m.hotbar(p))
	}
}

// offersAgain reports whether all is over, and the player is offered another go.
func (m *Match) offersAgain(p *room.Player) bool {
	if m.request.Series == nil {
		return m.revealed()
	}
	return m.table.Final && m.table.Again != "" && m.IsContestant(p)
}

// farewellInSeries is for a player whom the match sends to the lobby. The series itself says how it went.
func (m *Match) farewellInSeries(p *room.Player) text.Text {
	if m.IsContestant(p) {
		return nil
	}
	return p.Say("ending.finished")
}
