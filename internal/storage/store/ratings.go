package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// InitialRating is the rating of a player who has had no rated duel.
const InitialRating = 1000

// Ratings has an entry for each of the players.
func (s *Store) Ratings(ctx context.Context, players []uuid.UUID) (map[uuid.UUID]int, error) {
	ratings := map[uuid.UUID]int{}
	return ratings, s.read(ctx, func(t *txn) {
		for _, player := range players {
			var gained int
			t.rows(`SELECT gained FROM ratings WHERE player = $1`, player).into(&gained)
			ratings[player] = InitialRating + gained
		}
	})
}

// RatingTaken is the rating that one player has taken from another in all their duels. It may be negative.
func (s *Store) RatingTaken(ctx context.Context, by, from uuid.UUID) (taken int, err error) {
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT CAST(COALESCE(sum(a.rating_change), 0) AS BIGINT) FROM series_standings a
			JOIN series_standings b ON b.series_seq = a.series_seq
			WHERE a.player = $1 AND b.player = $2`, by, from).into(&taken)
	})
	return taken, err
}

// TopRatings ranks the players who have had a rated duel.
func (s *Store) TopRatings(ctx context.Context, page Page) (totals []Total, err error) {
	err = s.read(ctx, func(t *txn) {
		place := max(page.Offset, 0)
		rows := t.rows(`SELECT p.id, p.name, r.gained + $2 FROM ratings r JOIN players p ON p.id = r.player
			WHERE NOT `+bannedAt("p.id", "$1")+` ORDER BY r.gained DESC, r.player`+page.clause(),
			time.Now(), InitialRating)
		totals = collect(rows, func(l *Total) []any {
			place++
			l.Place = place
			return []any{&l.ID, &l.Name, &l.Value}
		})
	})
	return totals, err
}
