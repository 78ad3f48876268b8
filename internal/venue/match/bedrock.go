package match

import (
	"slices"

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
