package season

import (
	"context"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// Greet keeps a Bedrock player's name on the network, so that a reward can find them while they are away.
func (m *Manager) Greet(p *room.Player) {
	if p.NetworkName() != p.Name() {
		m.later(func(ctx context.Context) error { return m.store.SaveNetworkName(ctx, p.UUID(), p.NetworkName()) })
	}
}

// News is how a player did in a season that closed while they were away.
func (m *Manager) News(ctx context.Context, s *store.Store, player uuid.UUID) (you.Line, error) {
	result, err := s.UntoldSeasonResult(ctx, player)
	if err != nil || result.Number == 0 {
		return nil, err
	}
	return func(p *room.Player) text.Text { return m.describe(p, result) }, nil
}

// tellOnline gives those who are here their result, and their new balance.
func (m *Manager) tellOnline(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	for _, p := range m.directory.Players() {
		if result, err := m.store.UntoldSeasonResult(ctx, p.UUID()); err == nil && result.Number > 0 {
			p.PostInRoom(func() {
				p.Profile.Balance = result.Balance
				p.ShowProfile()
				p.Chat(m.describe(p, result))
			})
		}
	}
}

// describe also marks the result as told.
func (m *Manager) describe(p *room.Player, result store.SeasonResult) text.Text {
	m.later(func(ctx context.Context) error { return m.store.MarkSeasonTold(ctx, p.UUID(), result.Number) })
	words := p.Say("season.result", number(result.Number), place(result.Place))
	if result.Prize > 0 {
		words = text.Join(words, p.Say("season.your-prize", lang.Int("points", result.Prize), progress.Currency(p.Env)))
	}
	return text.Join(words, p.Button(line(result.Number), "season.button-standings"))
}
