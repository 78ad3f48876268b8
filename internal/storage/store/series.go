package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// SeriesKind says what a stored series was.
type SeriesKind string

// The kinds of series.
const (
	Duel SeriesKind = "duel"
	Cup  SeriesKind = "cup"
)

// Series is a finished duel or cup, both as it is stored and as it is read back. It pays nothing.
type Series struct {
	ID   string     `json:"id"` // from NewID
	Kind SeriesKind `json:"kind"`
	// Name is the id of a duel's game, or of a cup.
	Name string `json:"name"`
	// Rated asks for the rating changes to be made. They are not if one who gains has a run that is held or void.
	Rated     bool             `json:"rated"`
	Finished  time.Time        `json:"finished,omitzero"`
	Standings []SeriesStanding `json:"standings"`
}

// SeriesStanding is one entrant's result.
type SeriesStanding struct {
	Player       Player       `json:"player"` // a zero ID is a bot
	Place        int          `json:"place"`
	Points       int          `json:"points"`
	Left         bool         `json:"left,omitempty"`
	RatingChange int          `json:"rating_change,omitempty"`
	Games        []SeriesGame `json:"games"`
}

// SeriesGame is how an entrant did in one game.
type SeriesGame struct {
	Number int     `json:"number"` // from 1
	Game   string  `json:"game"`
	Place  int     `json:"place"`
	Score  float64 `json:"score"` // 0 to 1
	RunID  string  `json:"run,omitempty"`
}

func (v *validator) series(s *Series) {
	v.key("the series' id", s.ID)
	v.key("the series' name", s.Name)
	v.times(s.Finished)
	v.require(s.Kind == Duel || s.Kind == Cup, "unknown kind of series %q", s.Kind)
	v.require(len(s.Standings) > 0, "the series has no standings")
	for _, standing := range s.Standings {
		v.key("an entrant's name", standing.Player.Name)
		v.require(!s.Rated || standing.Player.ID != uuid.Nil, "a series with a bot cannot be rated")
		for _, game := range standing.Games {
			v.within("the score", game.Score, 0, 1)
		}
	}
}

func (t *txn) saveSeries(s Series, at time.Time) (rated bool) {
	s.Finished = cmp.Or(s.Finished, at)
	s.Rated = s.Rated && !slices.ContainsFunc(s.Standings, t.gainsByDoubtfulRun)
	var seq int64
	t.rows(`INSERT INTO series (id, kind, name, rated, finished) VALUES ($1, $2, $3, $4, $5) RETURNING seq`,
		s.ID, s.Kind, s.Name, s.Rated, s.Finished).into(&seq)
	for line, standing := range s.Standings {
		if !s.Rated {
			standing.RatingChange = 0
		}
		player := standing.Player
		if player.ID != uuid.Nil {
			t.ensurePlayer(player, s.Finished)
		}
		t.exec(`INSERT INTO series_standings (series_seq, line, player, name, place, points, left_early, rating_change)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			seq, line, player.ID, player.Name, standing.Place, standing.Points, standing.Left, standing.RatingChange)
		for _, game := range standing.Games {
			t.exec(`INSERT INTO series_games (series_seq, line, number, player, game, place, score, run)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
				seq, line, game.Number, player.ID, game.Game, game.Place, game.Score, game.RunID)
		}
		if s.Rated {
			t.exec(`INSERT INTO ratings (player, gained) VALUES ($1, $2) ON CONFLICT (player)
				DO UPDATE SET gained = ratings.gained + excluded.gained`, player.ID, standing.RatingChange)
		}
	}
	return s.Rated
}

func (t *txn) gainsByDoubtfulRun(s SeriesStanding) bool {
	return s.RatingChange > 0 && slices.ContainsFunc(s.Games, func(game SeriesGame) bool {
		const doubtful = `SELECT 1 FROM runs WHERE id = $1 AND (review = 'held' OR voided <> '')`
		return t.rows(doubtful, game.RunID).into(new(int))
	})
}

// Series lists a player's duels and cups, or everyone's for uuid.Nil, newest first.
func (s *Store) Series(ctx context.Context, player uuid.UUID, page Page) (all []Series, err error) {
	listed, args := `SELECT seq FROM series ORDER BY seq DESC`, []any(nil)
	if player != uuid.Nil {
		listed = `SELECT series_seq FROM series_standings WHERE player = $1 ORDER BY series_seq DESC`
		args = append(args, player)
	}
	err = s.read(ctx, func(t *txn) { all = t.series(listed+page.clause(), args...) })
	return all, err
}

// SeriesOfKind lists everyone's duels, or cups, newest first.
func (s *Store) SeriesOfKind(ctx context.Context, kind SeriesKind, page Page) (all []Series, err error) {
	const listed = `SELECT seq FROM series WHERE kind = $1 ORDER BY seq DESC`
	err = s.read(ctx, func(t *txn) { all = t.series(listed+page.clause(), kind) })
	return all, err
}

// SeriesByID reads one duel or cup. The id may be typed in either case.
func (s *Store) SeriesByID(ctx context.Context, kind SeriesKind, id string) (one Series, err error) {
	err = s.read(ctx, func(t *txn) {
		const byID = `SELECT seq FROM series WHERE id IN ($1, $2) AND kind = $3`
		if found := t.series(byID, id, strings.ToLower(id), kind); len(found) > 0 {
			one = found[0]
		} else {
			t.failNotFound(string(kind), id)
		}
	})
	return one, err
}

// series reads those whose seq the inner query selects.
func (t *txn) series(inner string, args ...any) (all []Series) {
	lastLine := 0
	t.rows(`SELECT c.id, c.kind, c.name, c.rated, c.finished,
			s.line, s.player, s.name, s.place, s.points, s.left_early, s.rating_change, COALESCE(g.number, 0),
			COALESCE(g.game, ''), COALESCE(g.place, 0), COALESCE(g.score, 0), COALESCE(g.run, '')
		FROM series c JOIN series_standings s ON s.series_seq = c.seq
		LEFT JOIN series_games g ON g.series_seq = c.seq AND g.line = s.line
		WHERE c.seq IN (`+inner+`) ORDER BY c.seq DESC, s.line, g.number`, args...).
		each(func(r *sql.Rows) error {
			var c Series
			var s SeriesStanding
			var g SeriesGame
			var line int
			err := r.Scan(&c.ID, &c.Kind, &c.Name, &c.Rated, millis{&c.Finished}, &line, &s.Player.ID,
				&s.Player.Name, &s.Place, &s.Points, &s.Left, &s.RatingChange,
				&g.Number, &g.Game, &g.Place, &g.Score, &g.RunID)
			if len(all) == 0 || all[len(all)-1].ID != c.ID {
				all, lastLine = append(all, c), -1
			}
			last := &all[len(all)-1]
			if line != lastLine {
				last.Standings, lastLine = append(last.Standings, s), line
			}
			if own := &last.Standings[len(last.Standings)-1]; g.Number > 0 {
				own.Games = append(own.Games, g)
			}
			return err
		})
	return all
}

// SeriesCount is how many duels or cups a player has been in, and has won.
type SeriesCount struct{ Played, Won int }

// CountSeries counts those of one kind.
func (s *Store) CountSeries(ctx context.Context, player uuid.UUID, kind SeriesKind) (count SeriesCount, err error) {
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT count(*), count(CASE WHEN s.place = 1 AND NOT EXISTS (SELECT 1 FROM series_standings o
				WHERE o.series_seq = s.series_seq AND o.line <> s.line AND o.place = 1) THEN 1 END)
			FROM series_standings s JOIN series c ON c.seq = s.series_seq
			WHERE s.player = $1 AND c.kind = $2`, player, kind).into(&count.Played, &count.Won)
	})
	return count, err
}
