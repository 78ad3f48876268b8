package store

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
)

// Board is a set of runs that may be compared.
type Board struct {
	Key   string `json:"board"`
	Game  string `json:"game"`
	Label string `json:"label"`
	Plays int    `json:"plays"`
}

// Leader is a player's best run on a board.
type Leader struct {
	Place int `json:"place"`
	Player
	Best
	Finished time.Time `json:"finished"`
}

const (
	recentScores = 10
	boardOrder   = ` ORDER BY b.score DESC, b.points DESC, b.tie_break_ms, b.duration_ms, b.run_seq`
	// noTieBreak is stored in place of NULL, which the two databases would sort differently.
	noTieBreak = `2147483647`
)

// countPlay counts a run in its board's plays, and in its player's statistics for that board.
func (t *txn) countPlay(r Run) {
	t.exec(`INSERT INTO boards (board, game, label, plays) VALUES ($1, $2, $3, 1)
		ON CONFLICT (board) DO UPDATE SET plays = boards.plays + 1,
			label = COALESCE(NULLIF(excluded.label, ''), boards.label)`,
		r.Board, r.Game, r.BoardLabel)
	var stored string
	var recent []float64
	if t.rows(`SELECT recent FROM tallies WHERE player = $1 AND board = $2`, r.Player.ID, r.Board).into(&stored) {
		t.fail(json.Unmarshal([]byte(stored), &recent))
	}
	recent = append(recent, r.Score)
	encoded, err := json.Marshal(recent[max(0, len(recent)-recentScores):])
	t.fail(err)
	t.exec(`INSERT INTO tallies (player, board, plays, wins, recent) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (player, board) DO UPDATE
			SET plays = tallies.plays + 1, wins = tallies.wins + excluded.wins, recent = excluded.recent`,
		r.Player.ID, r.Board, r.Won, string(encoded))
}

// updateBests makes the run the player's best in each period where it is better. In a tie the earlier run stays.
func (t *txn) updateBests(r Run, seq int64) (personalBest, record bool) {
	if r.Score == 0 || r.Kind == DailyRun {
		return false, false
	}
	improves := func(period string) bool {
		return t.exec(`INSERT INTO bests
				(board, period, player, score, points, duration_ms, run_seq, run, finished, tie_break_ms)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, COALESCE($10, `+noTieBreak+`))
			ON CONFLICT (board, period, player) DO UPDATE SET score = excluded.score, points = excluded.points,
				duration_ms = excluded.duration_ms, run_seq = excluded.run_seq, run = excluded.run,
				finished = excluded.finished, tie_break_ms = excluded.tie_break_ms
			WHERE (excluded.score, excluded.points, bests.tie_break_ms, bests.duration_ms)
				> (bests.score, bests.points, excluded.tie_break_ms, excluded.duration_ms)`,
			r.Board, period, r.Player.ID, r.Score, r.Points,
			r.Duration.Milliseconds(), seq, r.ID, r.Finished, r.TieBreakMS) > 0
	}
	key := func(p Period) string { return t.periodKey(p, r.Finished) }
	if season := seasonAt(t.openSeasons(), r.Finished); season.Number > 0 {
		improves(season.ID())
	}
	if !improves(key(Today)) {
		return false, false
	}
	if improves(key(ThisMonth)); !improves(key(ThisWeek)) || !improves(key(AllTime)) {
		return false, false
	}
	return true, t.recordRun(r.Board, r.Finished) == seq
}

// onBoard selects, as b, the bests of the board $1 and the period $2, without those of players banned at the time $3.
func onBoard() string {
	return ` FROM bests b WHERE b.board = $1 AND b.period = $2 AND NOT ` + bannedAt("b.player", "$3") + boardOrder
}

// recordRun is the seq of the run that leads a board, or 0.
func (t *txn) recordRun(board string, now time.Time) (seq int64) {
	t.rows(`SELECT b.run_seq`+onBoard()+` LIMIT 1`, board, AllTime, now).into(&seq)
	return seq
}

// Top lists each player's best run on a board, in the period that holds now. No ranking has a banned player.
func (s *Store) Top(
	ctx context.Context, board string, period Period, now time.Time, page Page,
) (leaders []Leader, err error) {
	err = s.read(ctx, func(t *txn) {
		rows := t.rows(selectLeader+onBoard()+page.clause(), board, t.periodKey(period, now), now)
		leaders = collectLeaders(page, rows)
	})
	return leaders, err
}

func collectLeaders(page Page, rows query) []Leader {
	place := max(page.Offset, 0)
	return collect(rows, func(l *Leader) []any {
		place++
		l.Place = place
		return l.fields()
	})
}

const selectLeader = `SELECT b.player, (SELECT name FROM players WHERE id = b.player),
	b.run, b.score, b.points, b.duration_ms, NULLIF(b.tie_break_ms, ` + noTieBreak + `), b.finished`

func (l *Leader) fields() []any {
	return []any{&l.ID, &l.Name, &l.RunID, &l.Score, &l.Points, &l.DurationMS, &l.TieBreakMS, millis{&l.Finished}}
}

// BestsOf lists the best runs of all time that some players have on a board, in the order given and with no Place.
// It leaves out the banned.
func (s *Store) BestsOf(
	ctx context.Context, board string, now time.Time, players ...uuid.UUID,
) (bests []Leader, err error) {
	err = s.read(ctx, func(t *txn) {
		bests = nil
		for _, player := range players {
			rows := t.rows(selectLeader+` FROM bests b WHERE b.board = $1 AND b.period = $2 AND b.player = $4
				AND NOT `+bannedAt("b.player", "$3"), board, AllTime, now, player)
			bests = append(bests, collect(rows, (*Leader).fields)...)
		}
	})
	return bests, err
}

// Boards lists the boards of a game, or of all games if it is empty, most played first.
func (s *Store) Boards(ctx context.Context, game string, page Page) ([]Board, error) {
	return s.boards(ctx, `($1 = '' OR game = $1)`, page, game)
}

// BoardsLabelled is Boards for those of a game whose label has some words. The case of A to Z is ignored.
func (s *Store) BoardsLabelled(ctx context.Context, game, words string, page Page) ([]Board, error) {
	return s.boards(ctx, `game = $1 AND REPLACE(LOWER(label), LOWER($2), '') <> LOWER(label)`, page, game, words)
}

// Board is the board with a key. The error is [ErrNotFound] if nobody has played on it.
func (s *Store) Board(ctx context.Context, key string) (Board, error) {
	return firstBoard(s.boards(ctx, `board = $1`, Page{}, key))
}

// BoardWithLabel is the most played of a game's boards that have exactly a label, or else [ErrNotFound].
func (s *Store) BoardWithLabel(ctx context.Context, game, label string) (Board, error) {
	return firstBoard(s.boards(ctx, `game = $1 AND label = $2`, Page{}, game, label))
}

// BoardsSharingLabels lists the boards whose label another of their game has too, such as a song's before and after its
// chart changed. Those on which a best was last set longest ago come first.
func (s *Store) BoardsSharingLabels(ctx context.Context) (boards []Board, err error) {
	err = s.read(ctx, func(t *txn) {
		rows := t.rows(`SELECT board, game, label, plays FROM boards o WHERE plays > 0 AND (game, label) IN
				(SELECT game, label FROM boards WHERE plays > 0 GROUP BY game, label HAVING count(*) > 1)
			ORDER BY (SELECT COALESCE(max(run_seq), 0) FROM bests WHERE board = o.board AND period = $1), board`,
			AllTime)
		boards = collect(rows, (*Board).fields)
	})
	return boards, err
}

func (b *Board) fields() []any { return []any{&b.Key, &b.Game, &b.Label, &b.Plays} }

func firstBoard(boards []Board, err error) (Board, error) {
	if len(boards) == 0 {
		return Board{}, cmp.Or(err, ErrNotFound)
	}
	return boards[0], err
}

// Plays counts each game's runs, on all of its boards.
func (s *Store) Plays(ctx context.Context) (map[string]int, error) {
	plays := map[string]int{}
	return plays, s.read(ctx, func(t *txn) {
		rows := t.rows(`SELECT game, CAST(sum(plays) AS BIGINT) FROM boards GROUP BY game`)
		for _, b := range collect(rows, func(b *Board) []any { return []any{&b.Game, &b.Plays} }) {
			plays[b.Game] = b.Plays
		}
	})
}

func (s *Store) boards(ctx context.Context, where string, page Page, args ...any) (boards []Board, err error) {
	err = s.read(ctx, func(t *txn) {
		rows := t.rows(`SELECT board, game, label, plays FROM boards
			WHERE `+where+` AND plays > 0 ORDER BY plays DESC, board`+page.clause(), args...)
		boards = collect(rows, (*Board).fields)
	})
	return boards, err
}
