package minigame

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// excuse gives a contestant who cannot see the game their expected score, and lets them wait with the spectators.
func (g *Game) excuse(p *room.Player) {
	m, expected := g.match, g.expectedScore(p)
	g.spectators.add(p)
	if m.Contest.Excuse(m.Now(), p.ID, expected) == nil {
		p.Tell("bedrock.excused", show.GamePoints(p.Language, g.match.Contest, "score", expected))
	}
}

// tellRanking gives in chat the results that others read on the stage screen.
func (g *Game) tellRanking(p *room.Player) {
	for _, result := range slices.SortedStableFunc(slices.Values(g.ranking), func(a, b contest.GameResult) int {
		return a.Place - b.Place
	}) {
		contestant, _ := g.match.Contest.Contestant(result.ID)
		p.Tell("bedrock.result", lang.Int("place", result.Place), messages.Entrant(p.Language, contestant.Entrant),
			lang.Percent("score", result.Score))
	}
}
