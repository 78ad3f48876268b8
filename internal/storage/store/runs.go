package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/google/uuid"
)

// RunSummary is a stored run without its replay.
type RunSummary struct {
	ID         string    `json:"id"`
	Player     string    `json:"player"`        // their name today
	PlayerID   uuid.UUID `json:"uuid,omitzero"` // zero for a bot
	Game       string    `json:"game"`
	Board      string    `json:"board"`
	Kind       RunKind   `json:"kind"`
	Score      float64   `json:"score"`
	Points     int       `json:"points"`
	DurationMS int64     `json:"duration_ms"`
	Won        bool      `json:"won"`
	Refused    string    `json:"refused,omitempty"`
	Hash       string    `json:"hash"`
	Finished   time.Time `json:"finished"`
	Replayable bool      `json:"replayable"` // false once Prune has dropped the replay
	Status     RunStatus `json:"status,omitempty"`
	// Suspicion is why it was held, if it ever was.
	Suspicion Suspicion `json:"suspicion,omitzero"`
	seq       int64
}

// StoredRun is a run with what is needed to play it again. Both are nil unless it is Replayable.
type StoredRun struct {
	RunSummary
	Replay   []byte `json:"-"`
	Material []byte `json:"-"`
}

// Ranked reports whether a run is of the kind that counts, unless it is held.
func (r Run) Ranked() bool { return r.Kind != TestRun && r.Kind != RaceRun && r.Refused == "" }

// Held reports whether storing a run holds it for review.
func (r Run) Held() bool { return r.Ranked() && r.Suspicion != nil }

func (t *txn) saveRun(r Run, at time.Time) []Credit {
	r.Finished = cmp.Or(r.Finished, at)
	t.checkDailyRun(&r)
	var seq int64
	t.rows(`INSERT INTO runs (id, player, name, game, board, kind, score, points, duration_ms, won, refused, hash,
			finished, tie_break_ms)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) RETURNING seq`,
		r.ID, r.Player.ID, r.Player.Name, r.Game, r.Board, r.Kind, r.Score, r.Points, r.Duration.Milliseconds(),
		r.Won, r.Refused, r.Hash, r.Finished, r.TieBreakMS).into(&seq)
	t.exec(`INSERT INTO replays (run_seq, material, data) VALUES ($1, $2, $3)`,
		seq, t.saveMaterial(r.Material), r.Replay)
	if r.Player.ID == uuid.Nil {
		return nil
	}
	t.ensurePlayer(r.Player, r.Finished)
	credit := Credit{Player: r.Player}
	t.rows(`UPDATE players SET last_run = $2 WHERE id = $1 RETURNING balance`, r.Player.ID, r.ID).into(&credit.Balance)
	credit.Trained = t.train(r, seq)
	if r.Held() {
		t.holdRun(r, seq)
		return []Credit{credit}
	}
	if r.Claim != nil {
		t.payClaim(r, &credit)
	}
	if r.Ranked() && r.Kind != DailyRun {
		t.countPlay(r)
		credit.PersonalBest, credit.Record = t.updateBests(r, seq)
		t.grantForRun(r, &credit)
		t.awardMedals(&credit, 0, Entry{Source: r.ID, At: r.Finished})
	}
	return []Credit{credit}
}

func (t *txn) saveMaterial(data []byte) (hash string) {
	if len(data) == 0 {
		return ""
	}
	sum := sha256.Sum256(data)
	hash = hex.EncodeToString(sum[:])
	if !t.rows(`SELECT 1 FROM materials WHERE hash = $1`, hash).into(new(int)) {
		t.exec(`INSERT INTO materials (hash, data) VALUES ($1, $2)`, hash, data)
	}
	return hash
}

// newestRunTime is when the last run to be stored finished, or zero.
func (t *txn) newestRunTime() (newest time.Time) {
	t.rows(`SELECT finished FROM runs ORDER BY seq DESC LIMIT 1`).into(millis{&newest})
	return newest
}

const runTables = ` FROM runs r LEFT JOIN players p ON p.id = r.player LEFT JOIN replays y ON y.run_seq = r.seq `

func (t *txn) runColumns() string {
	review := `CASE r.voided WHEN '' THEN r.review ELSE '` + string(VoidRun) + `' END, r.sign, r.sign_figure`
	if t.beforeReviews {
		review = `'', '', 0`
	}
	return `SELECT r.seq, r.id, COALESCE(p.name, r.name), r.player, r.game, r.board, r.kind, r.score, r.points,
		r.duration_ms, r.won, r.refused, r.hash, r.finished, y.run_seq IS NOT NULL, ` + review
}

func (t *txn) selectRuns() string { return t.runColumns() + runTables }

func (t *txn) selectStoredRun() string {
	return t.runColumns() + `, y.data, m.data` + runTables + `LEFT JOIN materials m ON m.hash = y.material `
}

func (r *RunSummary) fields() []any {
	return []any{&r.seq, &r.ID, &r.Player, &r.PlayerID, &r.Game, &r.Board, &r.Kind, &r.Score, &r.Points,
		&r.DurationMS, &r.Won, &r.Refused, &r.Hash, millis{&r.Finished}, &r.Replayable,
		&r.Status, &r.Suspicion.Sign, &r.Suspicion.Figure}
}

func (r *StoredRun) fields() []any { return append(r.RunSummary.fields(), &r.Replay, &r.Material) }

// Runs lists a player's runs, or everyone's for uuid.Nil, newest first.
func (s *Store) Runs(ctx context.Context, player uuid.UUID, page Page) (runs []RunSummary, err error) {
	err = s.read(ctx, func(t *txn) { runs = t.runs(player, "", page) })
	return runs, err
}

// AllRuns is Runs without pages, in constant memory. It stops after an error.
func (s *Store) AllRuns(ctx context.Context, player uuid.UUID) iter.Seq2[RunSummary, error] {
	return inBatches(ctx, s, func(t *txn, last *RunSummary) []RunSummary {
		if last == nil {
			return t.runs(player, "", Page{Limit: batchSize})
		}
		return t.runs(player, fmt.Sprintf(` AND r.seq < %d`, last.seq), Page{Limit: batchSize})
	})
}

// PublicRuns is Runs without those that are held or void.
func (s *Store) PublicRuns(ctx context.Context, player uuid.UUID, page Page) (runs []RunSummary, err error) {
	err = s.read(ctx, func(t *txn) { runs = t.runs(player, ` AND `+isShown, page) })
	return runs, err
}

func (t *txn) runs(player uuid.UUID, and string, page Page) []RunSummary {
	where, args := `WHERE TRUE`, []any{}
	if player != uuid.Nil {
		where, args = `WHERE r.player = $1`, []any{player}
	}
	rows := t.rows(t.selectRuns()+where+and+` ORDER BY r.seq DESC`+page.clause(), args...)
	return collect(rows, (*RunSummary).fields)
}

// Run reads one run. The id may be typed in either case.
func (s *Store) Run(ctx context.Context, id string) (run StoredRun, err error) {
	err = s.read(ctx, func(t *txn) {
		const byID = `WHERE r.id IN ($1, $2) LIMIT 1`
		if !t.rows(t.selectStoredRun()+byID, id, strings.ToLower(id)).into(run.fields()...) {
			t.failNotFound("run", id)
		}
	})
	return run, err
}

// LastRun reads a player's latest run, of one game unless game is empty.
func (s *Store) LastRun(ctx context.Context, player uuid.UUID, game string) (run StoredRun, err error) {
	err = s.read(ctx, func(t *txn) {
		const latest = `WHERE r.player = $1 AND ($2 = '' OR r.game = $2) ORDER BY r.seq DESC LIMIT 1`
		if !t.rows(t.selectStoredRun()+latest, player, game).into(run.fields()...) {
			t.failNotFound("last run of", player.String())
		}
	})
	return run, err
}

// Replays yields every replayable run, oldest first, and stops after an error.
// It holds no transaction while the caller works.
func (s *Store) Replays(ctx context.Context) iter.Seq2[StoredRun, error] {
	return inBatches(ctx, s, func(t *txn, last *StoredRun) []StoredRun {
		const next = `WHERE r.seq > $1 AND y.run_seq > $1 ORDER BY r.seq`
		after := cmp.Or(last, &StoredRun{}).seq
		return collect(t.rows(t.selectStoredRun()+next+Page{Limit: batchSize}.clause(), after), (*StoredRun).fields)
	})
}
