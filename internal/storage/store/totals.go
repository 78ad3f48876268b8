package store

import (
	"context"
	"time"
)

// Total is a player's line in a ranking by one number.
type Total struct {
	Place int `json:"place"`
	Player
	Value int64 `json:"value"`
}

// WinnersIn ranks players by the contests that they won in the period that holds now.
func (s *Store) WinnersIn(ctx context.Context, period Period, now time.Time, page Page) ([]Total, error) {
	if period == AllTime {
		return s.TopWinners(ctx, page)
	}
	return s.topIn(ctx, period, now, page, `SELECT s.player, count(*) AS value
		FROM contests c CROSS JOIN standings s
		WHERE c.finished >= $1 AND c.finished < $2 AND s.contest_seq = c.seq AND s.place = 1 AND `+standingCounts+`
		GROUP BY s.player`)
}

// PointsIn ranks players by what games, medals, contests and tournaments paid them in the period that holds now, or
// for all time as TopBalances does.
func (s *Store) PointsIn(ctx context.Context, period Period, now time.Time, page Page) ([]Total, error) {
	if period == AllTime {
		return s.TopBalances(ctx, page)
	}
	return s.topIn(ctx, period, now, page, `SELECT player, CAST(sum(points) AS BIGINT) AS value FROM (
			SELECT l.player, l.points FROM ledger l
			WHERE l.at >= $1 AND l.at < $2
				AND l.type IN ('`+string(GameEntry)+`', '`+string(DailyEntry)+`', '`+string(TournamentEntry)+`')
				AND l.source NOT IN (SELECT id FROM runs WHERE voided <> '')
			UNION ALL
			SELECT l.player, l.points FROM ledger l CROSS JOIN medals m
			WHERE l.at >= $1 AND l.at < $2 AND l.type = '`+string(MedalEntry)+`'
				AND m.player = l.player AND m.game = l.note AND m.points = l.points AND m.run <> ''
			UNION ALL
			SELECT s.player, s.points FROM contests c CROSS JOIN standings s
			WHERE c.finished >= $1 AND c.finished < $2 AND s.contest_seq = c.seq AND `+standingCounts+`
		) paid GROUP BY player`)
}

// RatingsIn ranks players by the duel rating that they gained in the period that holds now, or for all time by their
// rating.
func (s *Store) RatingsIn(ctx context.Context, period Period, now time.Time, page Page) ([]Total, error) {
	if period == AllTime {
		return s.TopRatings(ctx, page)
	}
	return s.topIn(ctx, period, now, page, `SELECT s.player, CAST(sum(s.rating_change) AS BIGINT) AS value
		FROM series d CROSS JOIN series_standings s
		WHERE d.finished >= $1 AND d.finished < $2 AND s.series_seq = d.seq GROUP BY s.player`)
}

// topIn ranks what a query selects as player and value, between the times $1 and $2. Bots have no row in players.
// The queries say CROSS JOIN so that SQLite starts from the period's contests, and does not read every standing.
func (s *Store) topIn(
	ctx context.Context, period Period, now time.Time, page Page, query string,
) (totals []Total, err error) {
	err = s.readSlowly(ctx, func(t *txn) {
		from, until := t.periodSpan(period, now)
		totals = collect(t.rows(`SELECT RANK() OVER (ORDER BY v.value DESC), p.id, p.name, v.value
			FROM (`+query+`) v JOIN players p ON p.id = v.player
			WHERE v.value > 0 AND NOT `+bannedAt("p.id", "$3")+` ORDER BY v.value DESC, p.id`+page.clause(),
			from, until, now), totalColumns)
	})
	return totals, err
}

func totalColumns(l *Total) []any { return []any{&l.Place, &l.ID, &l.Name, &l.Value} }

// TopWinners ranks the players who have won a contest by their wins.
func (s *Store) TopWinners(ctx context.Context, page Page) ([]Total, error) {
	return s.topBy(ctx, "contests_won", `CASE WHEN s.place = 1 THEN 1 ELSE 0 END`, page)
}

// TopBalances ranks the players who have points by their balance, as it would be had they bought nothing.
func (s *Store) TopBalances(ctx context.Context, page Page) ([]Total, error) {
	return s.topBy(ctx, "balance + spent - owed", "s.points", page)
}

// topBy ranks by a column of players, or a sum of them, less the share that each held contest result, as s, has in it.
// Players with none are read apart, so that the column's index orders them.
func (s *Store) topBy(ctx context.Context, column, share string, page Page) (totals []Total, err error) {
	err = s.read(ctx, func(t *txn) {
		place := max(page.Offset, 0)
		rows := t.rows(`WITH held AS (SELECT s.player, CAST(sum(`+share+`) AS BIGINT) AS share
				FROM `+heldStandings+` GROUP BY s.player),
			unheld AS (SELECT id, name, `+column+` AS value FROM players
				WHERE `+column+` > 0 AND id NOT IN (SELECT player FROM held) AND NOT `+bannedAt("players.id", "$1")+`
				ORDER BY `+column+` DESC, id LIMIT $2)
			SELECT id, name, value FROM unheld
			UNION ALL
			SELECT p.id, p.name, p.`+column+` - h.share FROM held h CROSS JOIN players p
			WHERE p.id = h.player AND p.`+column+` > h.share AND NOT `+bannedAt("p.id", "$1")+`
			ORDER BY value DESC, id`+page.clause(), time.Now(), place+page.limit())
		totals = collect(rows, func(l *Total) []any {
			place++
			l.Place = place
			return []any{&l.ID, &l.Name, &l.Value}
		})
	})
	return totals, err
}
