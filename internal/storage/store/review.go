package store

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Suspicion is why a run is held for staff to watch. Package audit defines the signs.
type Suspicion struct {
	Sign   string `json:"sign"`
	Figure int    `json:"figure"`
}

// RunStatus is how a run stands with the staff. It is empty for most.
type RunStatus string

// The statuses. A held or void run counts for nothing.
const (
	HeldRun     RunStatus = "held"
	ApprovedRun RunStatus = "approved"
	VoidRun     RunStatus = "void"
)

// Verdict is what staff decide about results.
type Verdict string

// The verdicts. Only a held run can be approved. Restoring undoes a void, and a run that was held is then held again.
const (
	Approve   Verdict = "approve"
	Void      Verdict = "void"
	Reinstate Verdict = "restore"
)

// Review is a verdict on one run, with its contest result if it has one, or else on all that a player has so far.
// Restoring all spares the runs that were voided singly.
type Review struct {
	Verdict Verdict `json:"verdict"`
	RunID   string  `json:"run,omitempty"`
	Player  Player  `json:"player,omitzero"`
	By      string  `json:"by"`
}

// Reviewed counts the results that a review changed.
type Reviewed struct {
	Runs     int64 `json:"runs"`
	Contests int64 `json:"contests"`
}

// reviewSchema is the first in which results can be held or void.
const reviewSchema = 2

// The conditions on a run, as r. isHeld is spelled as in its index.
const (
	isHeld   = `r.review = 'held' AND r.voided = ''`
	isShown  = `r.review <> 'held' AND r.voided = ''`
	isRanked = isShown + ` AND r.kind NOT IN ('test', 'race') AND r.refused = ''`
)

// heldStandings selects, as s, the contest results whose runs are held. They are left out of every total.
// Given a join instead, SQLite would index every run each time.
const heldStandings = `standings s WHERE s.player IN (SELECT r.player FROM runs r WHERE ` + isHeld + `)
	AND s.run IN (SELECT r.id FROM runs r WHERE ` + isHeld + `) AND s.voided = ''`

// standingCounts is the condition that a contest result, as s, is neither void nor held.
const standingCounts = `s.voided = '' AND s.run NOT IN (SELECT r.id FROM runs r WHERE ` + isHeld + `)`

// The values of the column voided.
const notVoid, voidAlone, voidWithAll = "", "run", "all"

// holdRun keeps what a run would earn for when it is approved. The booster may have been replaced by then.
func (t *txn) holdRun(r Run, seq int64) {
	var encoded []byte
	if r.Claim != nil {
		claim := *r.Claim
		claim.Multiplier = max(claim.Multiplier, t.booster(r.Player.ID, r.Finished).Factor)
		var err error
		encoded, err = json.Marshal(claim)
		t.fail(err)
	}
	t.exec(`UPDATE runs SET review = $2, sign = $3, sign_figure = $4, held_claim = $5 WHERE seq = $1`,
		seq, HeldRun, r.Suspicion.Sign, r.Suspicion.Figure, string(encoded))
	t.exec(`INSERT INTO boards (board, game, label, plays) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING`,
		r.Board, r.Game, r.BoardLabel)
}

// review applies a verdict. Its one credit is for the player, and has negative points if some were taken back.
func (t *txn) review(v Review, id string, at time.Time) Outcome {
	scope := voidScope{player: v.Player, verdict: v.Verdict}
	if v.RunID != "" {
		const find = `SELECT id, player FROM runs WHERE id IN ($1, $2) AND player <> $3 LIMIT 1`
		if !t.rows(find, v.RunID, strings.ToLower(v.RunID), uuid.Nil).into(&scope.run, &scope.player.ID) {
			t.failNotFound("run", v.RunID)
		}
	}
	scope.player = t.mustFind(scope.player)
	credit, changed := Credit{Player: scope.player}, Reviewed{}
	if v.Verdict == Approve {
		changed.Runs = t.approve(scope.run, &credit, at)
	} else {
		changed, credit.Points = t.setVoid(scope, Entry{Source: id, By: v.By, At: at})
	}
	if changed.Runs > 0 {
		// What an approval pays for medals is told with them.
		entry := Entry{Source: id, Note: string(v.Verdict), By: v.By, At: at}
		if change := t.regradeMedals(&credit, entry); v.Verdict != Approve {
			credit.Points, credit.Medals = credit.Points+change, nil
		}
	}
	credit.Balance = t.balance(scope.player.ID)
	return Outcome{Credits: []Credit{credit}, Reviewed: changed}
}

// approve counts a held run as if it had never been held, and returns 0 for any other.
func (t *txn) approve(id string, credit *Credit, at time.Time) int64 {
	var claim string
	if !t.rows(`SELECT held_claim FROM runs r WHERE id = $1 AND `+isHeld, id).into(&claim) {
		return 0
	}
	t.exec(`UPDATE runs SET review = $2, held_claim = '' WHERE id = $1`, id, ApprovedRun)
	for _, r := range t.rankedRuns(`r.id = $1`, id) {
		if claim != "" {
			t.fail(json.Unmarshal([]byte(claim), &r.Claim))
		}
		if r.Claim != nil {
			t.payClaim(r.Run, credit)
		}
		if r.Kind == DailyRun {
			continue
		}
		t.recountRuns(r.Player.ID, r.Board, at)
		t.grantForRun(r.Run, credit)
		var best int64
		t.rows(`SELECT run_seq FROM bests WHERE board = $1 AND period = $2 AND player = $3`,
			r.Board, AllTime, r.Player.ID).into(&best)
		credit.PersonalBest, credit.Record = best == r.seq, t.recordRun(r.Board, at) == r.seq
	}
	return 1
}

// voidScope is a void or a restore, of one of a player's runs or, with none, of all their results.
type voidScope struct {
	verdict Verdict
	player  Player
	run     string
}

// setVoid also brings the player's bests, totals, ribbons and balance into line. It returns the change of balance,
// for which it completes the entry.
func (t *txn) setVoid(scope voidScope, entry Entry) (changed Reviewed, points int64) {
	player, board := scope.player.ID, ""
	to, from := voidWithAll, `voided = ''`
	switch {
	case scope.verdict == Void && scope.run != "":
		to = voidAlone
	case scope.verdict == Reinstate && scope.run != "":
		to, from = notVoid, `voided <> ''`
	case scope.verdict == Reinstate:
		to, from = notVoid, `voided = '`+voidWithAll+`'`
	}
	update := func(table, run string) int64 {
		return t.exec(`UPDATE `+table+` SET voided = $1 WHERE player = $2 AND ($3 = '' OR `+run+` = $3) AND `+from,
			to, player, scope.run)
	}
	before := t.voidPoints(player)
	if changed = (Reviewed{update("runs", "id"), update("standings", "run")}); changed == (Reviewed{}) {
		return changed, 0
	}
	t.rows(`SELECT board FROM runs WHERE id = $1`, scope.run).into(&board)
	t.recountRuns(player, board, entry.At)
	t.recountContests(player)
	entry.Type, entry.Note = ReviewEntry, string(scope.verdict)
	return changed, t.settleVoidPoints(player, before-t.voidPoints(player), entry)
}

// voidPoints is what a player was paid for the results that are now void.
func (t *txn) voidPoints(player uuid.UUID) (points int64) {
	t.rows(`SELECT CAST(
		(SELECT COALESCE(sum(l.points), 0) FROM runs r
			JOIN ledger l ON l.source = r.id AND l.type IN ($2, $3) AND l.player = r.player
			WHERE r.player = $1 AND r.voided <> '') +
		(SELECT COALESCE(sum(points), 0) FROM standings WHERE player = $1 AND voided <> '') AS BIGINT)`,
		player, GameEntry, DailyEntry).into(&points)
	return points
}

// settleVoidPoints changes a balance by what is due, but takes no more than is there, and gives back no more than it
// took. It returns the change.
func (t *txn) settleVoidPoints(player uuid.UUID, due int64, entry Entry) int64 {
	if due < 0 {
		t.returnItems(player, -due, entry.At)
	}
	var balance, shortfall int64
	t.rows(`SELECT balance, void_shortfall FROM players WHERE id = $1`, player).into(&balance, &shortfall)
	if entry.Points = max(due, -balance); due > 0 {
		entry.Points = max(due-shortfall, 0)
	}
	t.exec(`UPDATE players SET void_shortfall = $2 WHERE id = $1`, player, shortfall+entry.Points-due)
	t.oweForRewards(player, shortfall, shortfall+entry.Points-due)
	if entry.Points != 0 {
		t.addLedgerEntry(player, entry)
	}
	return entry.Points
}

// voidWithRuns voids the results of a new contest whose runs staff voided while it was still being played.
func (t *txn) voidWithRuns(c Contest, credits []Credit) {
	for _, s := range c.Standings {
		if s.Bot || !t.rows(`SELECT 1 FROM runs WHERE id = $1 AND voided <> ''`, s.RunID).into(new(int)) {
			continue
		}
		t.setVoid(voidScope{Void, Player{ID: s.Player}, s.RunID}, Entry{Source: c.ID, At: c.Finished})
		t.exec(`UPDATE standings SET voided = (SELECT voided FROM runs WHERE id = $2) WHERE player = $1 AND run = $2`,
			s.Player, s.RunID)
		for i := range credits {
			if credits[i].Player.ID == s.Player {
				credits[i].Points, credits[i].Balance, credits[i].NewRibbon = 0, t.balance(s.Player), false
			}
		}
	}
}

// HeldRuns is a page of the runs that wait for staff, newest first.
type HeldRuns struct {
	Runs []RunSummary
	// Total counts those on every page.
	Total int
}

// HeldRuns reads a page of them.
func (s *Store) HeldRuns(ctx context.Context, page Page) (held HeldRuns, err error) {
	err = s.read(ctx, func(t *txn) {
		if t.rows(`SELECT count(*) FROM runs r WHERE ` + isHeld).into(&held.Total); held.Total > 0 {
			rows := t.rows(t.selectRuns() + `WHERE ` + isHeld + ` ORDER BY r.seq DESC` + page.clause())
			held.Runs = collect(rows, (*RunSummary).fields)
		}
	})
	return held, err
}
