package store

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

// SeasonContestsPerDay is how many of a player's contests count on each day of a season.
const SeasonContestsPerDay = 3

// SeasonStanding is a player's line in a season.
type SeasonStanding struct {
	Place int `json:"place"` // from 1; ties share a place
	Player
	// Score is the sum of Games, the percentage of their best run in each game, and Contests.
	Score    int `json:"score"`
	Games    int `json:"games"`
	Contests int `json:"contests"`
	// Prize is the points that were paid when the season closed.
	Prize int64 `json:"prize"`
	// NetworkName is what other servers call the player. It is not read back once the season has closed.
	NetworkName string `json:"-"`
}

// SeasonTable is a season with standings, best first.
type SeasonTable struct {
	Season
	Standings []SeasonStanding `json:"standings"`
}

// contestScore is 4, 3, 2 or 1 by place, times 1 to 4 by rank.
func contestScore(rank string, place int) int {
	return max(5-place, 1) * (2 + slices.Index([]string{"super", "hyper", "master"}, rank))
}

// liveStandings counts an open season. Nothing in it reads the ledger, so no gift, prize or purchase has a part.
func (t *txn) liveStandings(season Season, now time.Time) []SeasonStanding {
	contests := t.seasonContests(season)
	games := t.seasonGames(season)
	standings := []SeasonStanding{}
	t.rows(`SELECT p.id, p.name,
			CASE REPLACE(p.network_name, ' ', '_') WHEN p.name THEN p.network_name ELSE p.name END
		FROM players p WHERE NOT `+bannedAt("p.id", "$1"), now).each(func(r *sql.Rows) error {
		var s SeasonStanding
		err := r.Scan(&s.ID, &s.Name, &s.NetworkName)
		s.Games, s.Contests = games[s.ID], contests[s.ID]
		if s.Score = s.Games + s.Contests; s.Score > 0 {
			standings = append(standings, s)
		}
		return err
	})
	slices.SortFunc(standings, func(a, b SeasonStanding) int {
		return cmp.Or(b.Score-a.Score, strings.Compare(a.Name, b.Name), slices.Compare(a.ID[:], b.ID[:]))
	})
	for i := range standings {
		if standings[i].Place = i + 1; i > 0 && standings[i].Score == standings[i-1].Score {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}

// seasonGames adds up each player's best percentage in each game.
func (t *txn) seasonGames(season Season) map[uuid.UUID]int {
	totals, best, lastGame := map[uuid.UUID]int{}, map[uuid.UUID]int{}, ""
	t.rows(`SELECT o.game, b.player, b.score FROM boards o CROSS JOIN bests b
		WHERE b.board = o.board AND b.period = $1 ORDER BY o.game`, season.ID()).each(func(r *sql.Rows) error {
		var game string
		var player uuid.UUID
		var score float64
		err := r.Scan(&game, &player, &score)
		if game != lastGame {
			lastGame = game
			clear(best)
		}
		if gain := int(math.Round(100*score)) - best[player]; gain > 0 {
			best[player] += gain
			totals[player] += gain
		}
		return err
	})
	return totals
}

// seasonContests adds up each player's best contests of each day.
func (t *txn) seasonContests(season Season) map[uuid.UUID]int {
	type playerDay struct {
		player uuid.UUID
		day    Day
	}
	best, totals := map[playerDay][SeasonContestsPerDay]int{}, map[uuid.UUID]int{}
	t.rows(`SELECT s.player, c.finished, c.rank, s.place FROM contests c CROSS JOIN standings s
		WHERE c.finished >= $1 AND c.finished < $2 AND s.contest_seq = c.seq AND s.player <> $3 AND s.left_early = 0
			AND `+standingCounts, season.Starts, season.Ends, uuid.Nil).each(func(r *sql.Rows) error {
		var player uuid.UUID
		var finished time.Time
		var rank string
		var place int
		err := r.Scan(&player, millis{&finished}, &rank, &place)
		key := playerDay{player, t.calendar.DayOf(finished)}
		if scores, score := best[key], contestScore(rank, place); score > scores[0] {
			totals[player] += score - scores[0]
			scores[0] = score
			slices.Sort(scores[:])
			best[key] = scores
		}
		return err
	})
	return totals
}

// frozenStandings gives players their names of today.
func (t *txn) frozenStandings(condition string, args ...any) []SeasonStanding {
	return collect(t.rows(`SELECT s.place, s.player, COALESCE(p.name, s.name), s.games + s.contests, s.games,
			s.contests, s.prize
		FROM season_standings s LEFT JOIN players p ON p.id = s.player WHERE `+condition+` ORDER BY s.line`, args...),
		func(s *SeasonStanding) []any {
			return []any{&s.Place, &s.ID, &s.Name, &s.Score, &s.Games, &s.Contests, &s.Prize}
		})
}

// Season reads a season with all its standings. Number 0 is the one that holds now, or else the latest.
func (s *Store) Season(ctx context.Context, number int, now time.Time) (table SeasonTable, err error) {
	err = s.readSlowly(ctx, func(t *txn) {
		if number == 0 {
			number = seasonAt(t.openSeasons(), now).Number
		}
		found := t.seasons(`WHERE number = $1 OR $1 = 0 ORDER BY number DESC LIMIT 1`, int64(number))
		switch {
		case len(found) == 0:
			t.failNotFound("season", strconv.Itoa(number))
		case found[0].Closed.IsZero():
			table = SeasonTable{found[0], t.liveStandings(found[0], now)}
		default:
			table = SeasonTable{found[0], t.frozenStandings(`s.season = $1`, found[0].Number)}
		}
	})
	return table, err
}

// Seasons lists them, newest first. Their standings are the hall of fame: the first three places of those that have
// closed.
func (s *Store) Seasons(ctx context.Context, page Page) (all []SeasonTable, err error) {
	all = []SeasonTable{}
	err = s.read(ctx, func(t *txn) {
		for _, season := range t.seasons(`ORDER BY number DESC` + page.clause()) {
			// The bound on line saves reading the rest of the standings.
			podium := t.frozenStandings(`s.season = $1 AND s.line < COALESCE((SELECT line FROM season_standings
				WHERE season = $1 AND place > 3 ORDER BY line LIMIT 1), 2147483647)`, season.Number)
			all = append(all, SeasonTable{season, podium})
		}
	})
	return all, err
}

// SeasonResult is how a player did in a season that has closed.
type SeasonResult struct {
	Number, Place  int
	Prize, Balance int64
}

// UntoldSeasonResult is a player's latest result, unless they have been told it. Its Number is then 0.
func (s *Store) UntoldSeasonResult(ctx context.Context, player uuid.UUID) (r SeasonResult, err error) {
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT s.season, s.place, s.prize, p.balance FROM season_standings s JOIN players p ON p.id = s.player
			WHERE s.player = $1 AND s.told = 0 ORDER BY s.season DESC LIMIT 1`, player).
			into(&r.Number, &r.Place, &r.Prize, &r.Balance)
	})
	return r, err
}

// MarkSeasonTold covers earlier seasons too.
func (s *Store) MarkSeasonTold(ctx context.Context, player uuid.UUID, number int) error {
	return s.write(ctx, func(t *txn) {
		t.exec(`UPDATE season_standings SET told = 1 WHERE player = $1 AND season <= $2`, player, number)
	})
}

// SaveNetworkName keeps what other servers call a player, where that has spaces for the underscores in their name.
func (s *Store) SaveNetworkName(ctx context.Context, player uuid.UUID, name string) error {
	return s.write(ctx, func(t *txn) { t.exec(`UPDATE players SET network_name = $2 WHERE id = $1`, player, name) })
}
