package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// initialRating is the rating of a player who has had no rated duel.
const initialRating = 1000

// Ratings has an entry for each of the players.
func (s *Store) Ratings(ctx context.Context, players []uuid.UUID) (map[uuid.UUID]int, error) {
	ratings := map[uuid.UUID]int{}
	return ratings, s.read(ctx, func(t *txn) {
		for _, player := range players {
			var gained int
			t.rows(`SELECT gained FROM ratings WHERE player = $1`, player).into(&gained)
			ratings[player] = initialRating + gained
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

// TopRatings ranks the players who have had a rated duel. Equal ratings share a place.
func (s *Store) TopRatings(ctx context.Context, page Page) (totals []Total, err error) {
	err = s.read(ctx, func(t *txn) {
		// RANK() would sort every rating, where this reads only the top of the index.
		ranked, now := ` FROM ratings r JOIN players p ON p.id = r.player WHERE NOT `+bannedAt("p.id", "$1"), time.Now()
		totals = collect(t.rows(`SELECT 1, p.id, p.name, r.gained + $2`+ranked+
			` ORDER BY r.gained DESC, r.player`+page.clause(), now, initialRating), totalColumns)
		for i := range totals {
			switch line := &totals[i]; {
			case i == 0:
				t.rows(`SELECT count(*) + 1`+ranked+` AND r.gained > $2`, now, line.Value-initialRating).
					into(&line.Place)
			case line.Value == totals[i-1].Value:
				line.Place = totals[i-1].Place
			default:
				line.Place = max(page.Offset, 0) + i + 1
			}
		}
	})
	return totals, err
}
