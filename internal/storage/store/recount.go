package store

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"
)

// runOrder is boardOrder for runs, as r.
const runOrder = ` ORDER BY r.score DESC, r.points DESC, COALESCE(r.tie_break_ms, ` + noTieBreak + `), r.duration_ms,
	r.seq`

// rankedRun is a stored run that counts, without its replay.
type rankedRun struct {
	Run
	seq int64
}

// rankedRuns reads those that meet a condition, best first.
func (t *txn) rankedRuns(condition string, args ...any) []rankedRun {
	runs := collect(t.rows(`SELECT r.seq, r.id, r.player, r.game, r.board, r.kind, r.score, r.points, r.duration_ms,
			r.won, r.tie_break_ms, r.finished
		FROM runs r WHERE `+condition+` AND `+isRanked+runOrder, args...),
		func(r *rankedRun) []any {
			return []any{&r.seq, &r.ID, &r.Player.ID, &r.Game, &r.Board, &r.Kind, &r.Score, &r.Points, &r.Duration,
				&r.Won, &r.TieBreakMS, millis{&r.Finished}}
		})
	for i := range runs {
		runs[i].Duration *= time.Millisecond
	}
	return runs
}

// recountRuns makes a player's bests and statistics again from their runs, on one board or, with none, on all.
func (t *txn) recountRuns(player uuid.UUID, board string, now time.Time) {
	const theirs = `r.player = $1 AND ($2 = '' OR r.board = $2)`
	t.exec(`DELETE FROM bests WHERE run_seq IN (SELECT r.seq FROM runs r WHERE `+theirs+`)`, player, board)
	t.exec(`UPDATE boards SET plays = boards.plays - r.plays FROM tallies r WHERE r.board = boards.board AND `+theirs,
		player, board)
	t.exec(`DELETE FROM tallies AS r WHERE `+theirs, player, board)
	byBoard := map[string][]rankedRun{}
	for _, r := range t.rankedRuns(theirs+` AND r.kind <> $3`, player, board, DailyRun) {
		byBoard[r.Board] = append(byBoard[r.Board], r)
	}
	seasons := t.openSeasons()
	for _, runs := range byBoard {
		// Of the days, weeks and months, only the current ones are ever shown.
		days, inSeason := map[Day]bool{}, map[int]bool{}
		for _, r := range runs {
			day, season := t.calendar.DayOf(r.Finished), seasonAt(seasons, r.Finished).Number
			if !inSeason[season] || !days[day] && now.Sub(r.Finished) < monthKept {
				days[day], inSeason[season] = true, true
				t.updateBests(r.Run, r.seq)
			}
		}
		t.saveTally(runs)
	}
}

// saveTally counts all of one player's runs on one board.
func (t *txn) saveTally(runs []rankedRun) {
	slices.SortFunc(runs, func(a, b rankedRun) int { return int(a.seq - b.seq) })
	wins, scores := 0, make([]float64, len(runs))
	for i, r := range runs {
		if scores[i] = r.Score; r.Won {
			wins++
		}
	}
	recent, err := json.Marshal(scores[max(0, len(scores)-recentScores):])
	t.fail(err)
	t.exec(`INSERT INTO tallies (player, board, plays, wins, recent) VALUES ($1, $2, $3, $4, $5)`,
		runs[0].Player.ID, runs[0].Board, len(runs), wins, string(recent))
	t.exec(`UPDATE boards SET plays = plays + $2 WHERE board = $1`, runs[0].Board, len(runs))
}

// recountContests makes a player's ribbons and their count of wins again from their standings.
func (t *txn) recountContests(player uuid.UUID) {
	t.exec(`UPDATE players SET contests_won =
		(SELECT count(*) FROM standings WHERE player = $1 AND place = 1 AND voided = '') WHERE id = $1`, player)
	t.exec(`DELETE FROM ribbons WHERE player = $1`, player)
	t.exec(`INSERT INTO ribbons (player, category, rank, wins, earned)
		SELECT s.player, c.category, c.rank, count(*), min(c.finished)
		FROM standings s JOIN contests c ON c.seq = s.contest_seq
		WHERE s.player = $1 AND s.ribbon = 1 AND s.voided = '' GROUP BY s.player, c.category, c.rank`, player)
}
