package store

import (
	"context"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// Report is one player's complaint about another.
type Report struct {
	ID       string `json:"id"` // from NewID
	Reporter Player `json:"reporter"`
	About    Player `json:"about"` // with a UUID
	Words    string `json:"words"`

	// The rest is only read back. Number is what staff call the report, and Closed is zero while it is open.
	Number   int64     `json:"-"`
	Filed    time.Time `json:"-"`
	Closed   time.Time `json:"-"`
	ClosedBy string    `json:"-"`
}

// Closure closes an open report.
type Closure struct {
	Number int64  `json:"number"`
	By     string `json:"by"`
	// NotAbout, if set, leaves the report open if it is about this player.
	NotAbout uuid.UUID `json:"not_about,omitzero"`
}

func (t *txn) saveReport(r Report, at time.Time) {
	t.exec(`INSERT INTO reports (id, reporter, reporter_name, subject, name, words, filed)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		r.ID, r.Reporter.ID, r.Reporter.Name, r.About.ID, r.About.Name, r.Words, at)
}

func (t *txn) closeReport(c Closure, at time.Time) {
	if t.exec(`UPDATE reports SET closed = $1, closed_by = $2 WHERE seq = $3 AND closed IS NULL AND subject <> $4`,
		at, c.By, c.Number, c.NotAbout) == 0 {
		t.failNotFound("open report", strconv.FormatInt(c.Number, 10))
	}
}

// OpenReports is a page of the reports that wait for staff, oldest first.
type OpenReports struct {
	Reports []Report
	// Total counts those on every page, and Last is the highest of their numbers.
	Total int
	Last  int64
}

// OpenReports reads the open reports whose numbers are above after.
func (s *Store) OpenReports(ctx context.Context, after int64, page Page) (open OpenReports, err error) {
	const wanted = `WHERE r.closed IS NULL AND r.seq > $1`
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT count(*), COALESCE(max(r.seq), 0) FROM reports r `+wanted, after).into(&open.Total, &open.Last)
		if open.Total > 0 {
			open.Reports = t.reports(wanted+` ORDER BY r.seq`+page.clause(), after)
		}
	})
	return open, err
}

func (t *txn) reports(clause string, args ...any) []Report {
	rows := t.rows(`SELECT r.seq, r.id, r.reporter, COALESCE(a.name, r.reporter_name), r.subject,
		COALESCE(b.name, r.name), r.words, r.filed, r.closed, r.closed_by
		FROM reports r LEFT JOIN players a ON a.id = r.reporter LEFT JOIN players b ON b.id = r.subject `+clause,
		args...)
	return collect(rows, func(r *Report) []any {
		return []any{&r.Number, &r.ID, &r.Reporter.ID, &r.Reporter.Name, &r.About.ID, &r.About.Name, &r.Words,
			millis{&r.Filed}, nullMillis{&r.Closed}, &r.ClosedBy}
	})
}
