package store

import (
	"database/sql"
	"maps"
	"slices"

	"github.com/google/uuid"
)

// Medal is how well a player has ever done at a game. Each includes those below it.
type Medal int

// The medals.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
	Diamond
)

func (m Medal) String() string { return [...]string{"none", "bronze", "silver", "gold", "diamond"}[m] }

// Points is what the medal pays, once.
func (m Medal) Points() int64 { return 5 << m }

// MedalEntry is the ledger's type for that pay. Its note is the game.
const MedalEntry EntryType = "medal"

// MedalRules give the medal that a result on a board deserves.
type MedalRules func(board Board, result Best) Medal

// SetMedalRules says how runs are graded from now on. With nil they are not, until there are rules again.
func (s *Store) SetMedalRules(rules MedalRules) { s.medalRules.Store(&rules) }

// Award is a player's new highest medal in a game, and what it paid with those below it.
type Award struct {
	Game   string `json:"game"`
	Medal  Medal  `json:"medal"`
	Points int64  `json:"points"`
}

// EarnsMedals reports whether runs of the kind may. Practice does, since it is all that is left of an arcade game once
// the day's wins are paid.
func (k RunKind) EarnsMedals() bool { return k == FreePlay || k == Practice || k == ContestRun }

func (t *txn) medalsOf(player uuid.UUID) map[string]Medal {
	medals := map[string]Medal{}
	rows := t.rows(`SELECT game, max(medal) FROM medals WHERE player = $1 AND run <> '' GROUP BY game`, player)
	rows.each(func(r *sql.Rows) error {
		var a Award
		err := r.Scan(&a.Game, &a.Medal)
		medals[a.Game] = a.Medal
		return err
	})
	return medals
}

// regradeMedals follows a verdict on a player's runs. It returns the change of balance.
func (t *txn) regradeMedals(credit *Credit, entry Entry) int64 {
	const stale = `player = $1 AND run <> '' AND NOT EXISTS
		(SELECT 1 FROM runs r WHERE r.id = medals.run AND ` + isRanked + `)`
	player, before := credit.Player.ID, t.medalsOf(credit.Player.ID)
	var lost int64
	t.rows(`SELECT CAST(COALESCE(sum(points), 0) AS BIGINT) FROM medals WHERE `+stale, player).into(&lost)
	t.exec(`UPDATE medals SET run = '' WHERE `+stale, player)
	t.exec(`UPDATE players SET graded_run = 0 WHERE id = $1`, player)
	change := t.awardMedals(credit, -lost, entry)
	credit.Medals = slices.DeleteFunc(credit.Medals, func(a Award) bool { return a.Medal <= before[a.Game] })
	return change
}

// awardMedals grades the player's runs that have not been, and adds their medals to the credit. A medal that a void
// took away gets back what it first paid: that is added to due, and settled under the entry's source. It returns the
// change of balance.
func (t *txn) awardMedals(credit *Credit, due int64, entry Entry) (change int64) {
	player := credit.Player.ID
	earned := t.gradeRuns(player)
	for _, game := range slices.Sorted(maps.Keys(earned)) {
		award := Award{Game: game}
		for i, run := range earned[game] {
			medal, paid, holder := Medal(i+1), int64(0), ""
			const this = ` WHERE player = $1 AND game = $2 AND medal = $3`
			switch known := t.rows(`SELECT points, run FROM medals`+this, player, game, medal).into(&paid, &holder); {
			case !known:
				paid = medal.Points()
				t.exec(`INSERT INTO medals (player, game, medal, run, points) VALUES ($1, $2, $3, $4, $5)`,
					player, game, medal, run, paid)
				t.addLedgerEntry(player, Entry{
					Type: MedalEntry, Source: game + ":" + medal.String(), Points: paid, Note: game, At: entry.At,
				})
				change += paid
			case holder == "":
				t.exec(`UPDATE medals SET run = $4`+this, player, game, medal, run)
				due += paid
			default:
				continue
			}
			award.Medal, award.Points = medal, award.Points+paid
		}
		if award.Medal != NoMedal {
			credit.Medals = append(credit.Medals, award)
		}
	}
	if due != 0 {
		entry.Type, entry.Source = ReviewEntry, entry.Source+":medals"
		change += t.settleVoidPoints(player, due, entry)
	}
	if change != 0 {
		credit.Balance = t.balance(player)
	}
	return change
}

// gradeRuns reads a player's runs since the last that was graded. For each game it returns the first to deserve each
// medal, from bronze up.
func (t *txn) gradeRuns(player uuid.UUID) map[string][]string {
	if t.medalRules == nil || *t.medalRules == nil {
		return nil
	}
	earned := map[string][]string{}
	var graded, last int64
	t.rows(`SELECT graded_run FROM players WHERE id = $1`, player).into(&graded)
	t.rows(`SELECT r.seq, r.kind, r.board, r.game, o.label, r.id, r.score, r.points, r.duration_ms, r.tie_break_ms
		FROM runs r JOIN boards o ON o.board = r.board WHERE r.player = $1 AND r.seq > $2
		AND `+isRanked+` ORDER BY r.seq`, player, graded).each(func(r *sql.Rows) error {
		var kind RunKind
		var b Board
		var run Best
		err := r.Scan(&last, &kind, &b.Key, &b.Game, &b.Label,
			&run.RunID, &run.Score, &run.Points, &run.DurationMS, &run.TieBreakMS)
		if err == nil && kind.EarnsMedals() {
			for medal := (*t.medalRules)(b, run); Medal(len(earned[b.Game])) < medal; {
				earned[b.Game] = append(earned[b.Game], run.RunID)
			}
		}
		return err
	})
	if last > 0 {
		t.exec(`UPDATE players SET graded_run = $2 WHERE id = $1`, player, last)
	}
	return earned
}
