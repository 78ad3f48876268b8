package store

import (
	"cmp"
	"context"
	"database/sql"
	"iter"
	"strings"
	"time"

	"github.com/google/uuid"
)

// History is a page of contests and a page of runs, newest first.
type History struct {
	Contests []Contest    `json:"contests"`
	Runs     []RunSummary `json:"runs"`
}

func (t *txn) saveContest(c Contest, at time.Time) (credits []Credit) {
	c.Finished = cmp.Or(c.Finished, at)
	var seq int64
	t.rows(`INSERT INTO contests (id, hall, category, rank, game, weight, finished)
		VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING seq`,
		c.ID, c.Hall, c.Category, c.Rank, c.Game, c.Weight, c.Finished).into(&seq)
	for line, s := range c.Standings {
		if s.Bot {
			s.Player, s.Points, s.Ribbon = uuid.Nil, 0, false
		} else {
			unpaid := t.pastDailyLimit(c, s.Player)
			if unpaid {
				s.Points = 0
			}
			credit := t.awardPrizes(c, s)
			if unpaid {
				credit.Unpaid = DailyLimitReached
			}
			credits = append(credits, credit)
		}
		t.exec(`INSERT INTO standings (contest_seq, line, player, name, place, partner, appeal, votes, minigame,
				game_points, total, skipped, run, points, ribbon, left_early, turns)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)`,
			seq, line, s.Player, s.Name, s.Place, s.Partner, s.Appeal, s.Votes, s.Minigame, s.GamePoints, s.Total,
			s.Skipped, s.RunID, s.Points, s.Ribbon, s.Left, t.encodeTurns(s.Turns))
	}
	t.voidWithRuns(c, credits)
	for _, d := range c.Deliveries {
		if credit := (Outcome{Credits: credits}).For(d.Player); credit.Unpaid != DailyLimitReached {
			t.enqueue(d, credit.Points, c.Finished)
		}
	}
	return credits
}

// pastDailyLimit reports whether a player has already had as many contests on this one's day as are paid.
func (t *txn) pastDailyLimit(c Contest, player uuid.UUID) bool {
	if c.DailyLimit == nil {
		return false
	}
	var today int
	day := t.calendar.DayOf(c.Finished)
	t.rows(`SELECT count(*) FROM standings s JOIN contests c ON c.seq = s.contest_seq
		WHERE s.player = $1 AND s.left_early = 0 AND c.finished >= $2 AND c.finished < $3`,
		player, t.calendar.Start(day), t.calendar.Start(day+1)).into(&today)
	return today >= *c.DailyLimit
}

func (t *txn) awardPrizes(c Contest, s Standing) Credit {
	credit := Credit{Player: Player{s.Player, s.Name}, Points: s.Points}
	t.ensurePlayer(credit.Player, c.Finished)
	t.rows(`UPDATE players SET contests_entered = contests_entered + 1, contests_won = contests_won + $2
		WHERE id = $1 RETURNING balance`,
		s.Player, s.Place == 1).into(&credit.Balance)
	if s.Points > 0 {
		entry := Entry{Type: ContestEntry, Source: c.ID, Points: s.Points, Note: c.Category, At: c.Finished}
		credit.Balance = t.addLedgerEntry(s.Player, entry)
	}
	if s.Ribbon {
		var wins int
		t.rows(`INSERT INTO ribbons (player, category, rank, wins, earned) VALUES ($1, $2, $3, 1, $4)
			ON CONFLICT (player, category, rank) DO UPDATE SET wins = ribbons.wins + 1 RETURNING wins`,
			s.Player, c.Category, c.Rank, c.Finished).into(&wins)
		credit.NewRibbon = wins == 1
	}
	if !s.Left {
		t.grantForContest(c, s.Ribbon, &credit)
	}
	return credit
}

// History reads a player's past, or everyone's for uuid.Nil.
func (s *Store) History(ctx context.Context, player uuid.UUID, page Page) (h History, err error) {
	err = s.read(ctx, func(t *txn) { h = History{t.contestsOf(player, page), t.runs(player, "", page)} })
	return h, err
}

// Contests lists a player's contests, or everyone's for uuid.Nil, newest first.
func (s *Store) Contests(ctx context.Context, player uuid.UUID, page Page) (contests []Contest, err error) {
	err = s.read(ctx, func(t *txn) { contests = t.contestsOf(player, page) })
	return contests, err
}

// AllContests is Contests without pages, in constant memory. It stops after an error.
func (s *Store) AllContests(ctx context.Context, player uuid.UUID) iter.Seq2[Contest, error] {
	return inBatches(ctx, s, func(t *txn, last *Contest) []Contest {
		const lastSeq = `(SELECT seq FROM contests WHERE id = $1)`
		switch page := (Page{Limit: batchSize}); {
		case last == nil:
			return t.contestsOf(player, page)
		case player == uuid.Nil:
			return t.contests(`SELECT seq FROM contests WHERE seq < `+lastSeq+` ORDER BY seq DESC`+page.clause(),
				last.ID)
		default:
			return t.contests(`SELECT contest_seq FROM standings WHERE contest_seq < `+lastSeq+` AND player = $2
				ORDER BY contest_seq DESC`+page.clause(), last.ID, player)
		}
	})
}

// Contest reads one contest, with its turns. The id may be typed in either case.
func (s *Store) Contest(ctx context.Context, id string) (contest Contest, err error) {
	err = s.read(ctx, func(t *txn) {
		found := t.contests(`SELECT seq FROM contests WHERE id IN ($1, $2)`, id, strings.ToLower(id))
		if len(found) > 0 {
			contest = found[0]
			t.loadTurns(&contest)
		} else {
			t.failNotFound("contest", id)
		}
	})
	return contest, err
}

func (t *txn) contestsOf(player uuid.UUID, page Page) []Contest {
	if player == uuid.Nil {
		return t.contests(`SELECT seq FROM contests ORDER BY seq DESC` + page.clause())
	}
	const entered = `SELECT contest_seq FROM standings WHERE player = $1 ORDER BY contest_seq DESC`
	return t.contests(entered+page.clause(), player)
}

// contests reads the contests whose seq the inner query selects.
func (t *txn) contests(inner string, args ...any) []Contest {
	all := []Contest{}
	newer := `s.voided <> '', s.left_early, EXISTS (SELECT 1 FROM runs r WHERE r.id = s.run AND ` + isHeld + `)`
	if t.beforeReviews {
		newer = `FALSE, FALSE, FALSE`
	}
	t.rows(`SELECT c.id, c.hall, c.category, c.rank, c.game, c.weight, c.finished,
			s.player, s.name, s.place, s.partner, s.appeal, s.votes, s.minigame,
			s.game_points, s.total, s.skipped, s.run, s.points, s.ribbon, `+newer+`
		FROM contests c JOIN standings s ON s.contest_seq = c.seq
		WHERE c.seq IN (`+inner+`) ORDER BY c.seq DESC, s.place, s.line`, args...).each(func(r *sql.Rows) error {
		var c Contest
		var s Standing
		err := r.Scan(&c.ID, &c.Hall, &c.Category, &c.Rank, &c.Game, &c.Weight, millis{&c.Finished},
			&s.Player, &s.Name, &s.Place, &s.Partner, &s.Appeal, &s.Votes, &s.Minigame, &s.GamePoints, &s.Total,
			&s.Skipped, &s.RunID, &s.Points, &s.Ribbon, &s.Void, &s.Left, &s.Held)
		s.Bot = s.Player == uuid.Nil
		if len(all) == 0 || all[len(all)-1].ID != c.ID {
			all = append(all, c)
		}
		last := &all[len(all)-1]
		last.Standings = append(last.Standings, s)
		return err
	})
	return all
}
