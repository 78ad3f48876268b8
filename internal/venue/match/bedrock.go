package match

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// hasBedrockContestant reports whether someone is competing who cannot see boards.
func (m *Match) hasBedrockContestant() bool {
	competes := func(p *room.Player) bool { return p.IsBedrock() && m.IsContestant(p) }
	return slices.ContainsFunc(m.room.Players(), competes)
}

// suitsEveryone reports whether all the contestants can play a game.
func (m *Match) suitsEveryone(game string) bool {
	return m.request.Content.Games.Find(game).Arena != nil || !m.hasBedrockContestant()
}

// warnOfBoard tells an entrant on Bedrock if they may have to sit the minigame out.
func (m *Match) warnOfBoard(p *room.Player) {
	if p.IsBedrock() && m.request.Content.MayNeedBoard(m.request.Hall, m.request.Category.Category) {
		p.Tell("bedrock.entering")
	}
}

// excuse gives a contestant who cannot see the game their expected score, and lets them wait with the spectators.
func (g *minigame) excuse(p *room.Player) {
	m, expected := g.match, g.expectedScore(p)
	g.spectators.add(p)
	if m.contest.Excuse(m.now(), p.ID, expected) == nil {
		p.Tell("bedrock.excused", m.gamePoints(p, "score", expected))
	}
}

// tellRanking gives in chat the results that others read on the stage screen.
func (g *minigame) tellRanking(p *room.Player) {
	for _, result := range slices.SortedStableFunc(slices.Values(g.ranking), func(a, b contest.GameResult) int {
		return a.Place - b.Place
	}) {
		contestant, _ := g.match.contest.Contestant(result.ID)
		p.Tell("bedrock.result", lang.Int("place", result.Place), messages.Entrant(p.Language, contestant.Entrant),
			lang.Percent("score", result.Score))
	}
}
