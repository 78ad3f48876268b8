package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"strconv"
)

// Source is what a run was played in.
type Source struct {
	// Kind is contest, duel, cup or tournament.
	Kind string `json:"kind"`
	ID   string `json:"id"`
}

// RunSource is zero unless a stored result has the run. A duel or a cup is stored only at its end.
func (s *Store) RunSource(ctx context.Context, run RunSummary) (source Source, err error) {
	if run.Kind != ContestRun {
		return source, nil
	}
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT 'contest', c.id FROM standings s CROSS JOIN contests c
				WHERE s.player = $1 AND s.run = $2 AND c.seq = s.contest_seq
			UNION ALL SELECT c.kind, c.id FROM series_games g CROSS JOIN series c
				WHERE g.player = $1 AND g.run = $2 AND c.seq = g.series_seq
			UNION ALL SELECT 'tournament', c.id FROM entrants e CROSS JOIN tournaments c CROSS JOIN tournament_facts f
				WHERE e.player = $1 AND c.id = e.tournament AND (c.ended IS NULL OR c.ended >= $3)
					AND f.tournament = c.id AND f.fact LIKE $4
			LIMIT 1`, run.PlayerID, run.ID, run.Finished, `%"`+run.ID+`"%`).into(&source.Kind, &source.ID)
	})
	return source, err
}

// EntrantRuns lists the runs that the entrant with a seed played in a tournament.
func (s *Store) EntrantRuns(ctx context.Context, tournament string, seed int) (ids []string, err error) {
	entrant := strconv.Itoa(seed)
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT fact FROM tournament_facts WHERE tournament = $1 AND fact LIKE $2 ORDER BY line`,
			tournament, `%"`+entrant+`":"%`).each(func(r *sql.Rows) error {
			var encoded []byte
			var fact struct{ Runs map[string]string }
			if err := r.Scan(&encoded); err != nil {
				return err
			}
			err := json.Unmarshal(encoded, &fact)
			if id := fact.Runs[entrant]; id != "" {
				ids = append(ids, id)
			}
			return err
		})
	})
	return ids, err
}

// HiddenRuns has the status of those of some runs that are held or void.
func (s *Store) HiddenRuns(ctx context.Context, ids []string) (map[string]RunStatus, error) {
	hidden := map[string]RunStatus{}
	if len(ids) == 0 {
		return hidden, nil
	}
	listed := `SELECT value FROM json_each($1)`
	if s.postgres {
		listed = `SELECT json_array_elements_text(CAST(CAST($1 AS TEXT) AS JSON))`
	}
	encoded, _ := json.Marshal(ids) // Strings always encode.
	return hidden, s.read(ctx, func(t *txn) {
		t.rows(`SELECT r.id, CASE r.voided WHEN '' THEN r.review ELSE '`+string(VoidRun)+`' END FROM runs r
			WHERE r.id IN (`+listed+`) AND NOT (`+isShown+`)`, string(encoded)).each(func(r *sql.Rows) error {
			var id string
			var status RunStatus
			err := r.Scan(&id, &status)
			hidden[id] = status
			return err
		})
	})
}
