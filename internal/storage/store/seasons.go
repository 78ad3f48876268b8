package store

import (
	"context"
	"slices"
	"strconv"
	"time"
)

const seasonsTable = "seasons"

// SeasonEntry is a season's prize in the ledger. Its note is the season's number.
const SeasonEntry EntryType = "season"

const (
	// heldWait is how long after its end a season waits for staff to review its held runs.
	heldWait = 24 * time.Hour
	// clockError is how far ahead a season must start to be taken for the work of a wrong clock.
	clockError = 24 * time.Hour
)

// Season holds the results that finish from Starts up to Ends.
type Season struct {
	Number int       `json:"number"`
	Starts time.Time `json:"starts"`
	Ends   time.Time `json:"ends"`
	// Closed is when its standings were frozen and its prizes paid.
	Closed time.Time `json:"closed,omitzero"`
}

// ID is the source of the season's ledger entries and deliveries.
func (s Season) ID() string { return "season-" + strconv.Itoa(s.Number) }

// Holds reports whether a result that finishes at a time would count in the season.
func (s Season) Holds(at time.Time) bool {
	return s.Closed.IsZero() && !at.Before(s.Starts) && at.Before(s.Ends)
}

// SeasonRule gives the end of a season that starts at a time, or zero if there is to be none.
type SeasonRule func(starts time.Time) time.Time

// around counts seasons on from a start, and returns the one that holds now. Its end is zero if there is none.
func (rule SeasonRule) around(starts, now time.Time) (_, ends time.Time) {
	for ends = rule(starts); !ends.IsZero() && !ends.After(now); ends = rule(starts) {
		starts = ends
	}
	return starts, ends
}

func (t *txn) seasons(clause string, args ...any) []Season {
	return collect(t.rows(`SELECT number, starts, ends, closed FROM seasons `+clause, args...),
		func(s *Season) []any {
			return []any{&s.Number, millis{&s.Starts}, millis{&s.Ends}, nullMillis{&s.Closed}}
		})
}

// openSeasons are those not yet closed, oldest first.
func (t *txn) openSeasons() []Season { return t.seasons(`WHERE closed IS NULL ORDER BY number`) }

// seasonAt is the one that holds a time, or else a zero Season.
func seasonAt(seasons []Season, at time.Time) Season {
	if i := slices.IndexFunc(seasons, func(s Season) bool { return s.Holds(at) }); i >= 0 {
		return seasons[i]
	}
	return Season{}
}

// SeasonAt is the open season that holds a time, or else a zero Season.
func (s *Store) SeasonAt(ctx context.Context, at time.Time) (season Season, err error) {
	err = s.read(ctx, func(t *txn) { season = seasonAt(t.openSeasons(), at) })
	return season, err
}

// PlanSeasons starts a season if none holds now, and returns those that are open, oldest first. Seasons that passed
// whole since the last are skipped. With replan, the one that holds now gets the rule's first end that is still ahead.
func (s *Store) PlanSeasons(
	ctx context.Context, rule SeasonRule, replan bool, now time.Time,
) (open []Season, err error) {
	var planned Season
	var changed bool
	err = s.read(ctx, func(t *txn) {
		_, changed = t.planSeason(rule, replan, now)
		open = t.openSeasons()
	})
	if err != nil || !changed {
		return open, err
	}
	err = s.write(ctx, func(t *txn) {
		if planned, changed = t.planSeason(rule, replan, now); changed {
			t.exec(`INSERT INTO seasons (number, starts, ends) VALUES ($1, $2, $3)
				ON CONFLICT (number) DO UPDATE SET starts = excluded.starts, ends = excluded.ends`,
				planned.Number, planned.Starts, planned.Ends)
			t.refilePeriod(planned.ID(), planned.Starts, planned.Ends)
		}
		open = t.openSeasons()
	})
	return open, err
}

// planSeason is the latest season as it should be, if that is not as it is stored.
func (t *txn) planSeason(rule SeasonRule, replan bool, now time.Time) (planned Season, changed bool) {
	latest := append(t.seasons(`ORDER BY number DESC LIMIT 2`), Season{}, Season{})
	last, before := latest[0], latest[1]
	number, from := last.Number+1, last.Ends
	switch {
	case last.Holds(now) && replan:
		_, ends := rule.around(last.Starts, now)
		return Season{Number: last.Number, Starts: last.Starts, Ends: ends}, !ends.IsZero() && !ends.Equal(last.Ends)
	case last.Closed.IsZero() && last.Starts.Sub(now) > clockError && !now.Before(before.Starts):
		// A clock that was ahead began it. If the one before is still open, that goes on to its own end.
		if number, from = last.Number, now; before.Holds(now) {
			from = before.Ends
		}
	case now.Before(last.Ends):
		return planned, false
	case last.Number == 0 || from.AddDate(1, 0, 0).Before(now):
		from = t.calendar.Start(t.calendar.DayOf(now))
	}
	planned.Number = number
	planned.Starts, planned.Ends = rule.around(from.Truncate(time.Second), now)
	return planned, !planned.Ends.IsZero() && (number > last.Number || !planned.Starts.Equal(last.Starts))
}

// SeasonPrizes are what the end of a season gives out.
type SeasonPrizes struct {
	// Points are by place, first place first. Players who tie each get their place's.
	Points []int
	// Deliveries, if set, builds the rewards for the frozen standings.
	Deliveries func(Season, []SeasonStanding) []Delivery
}

// CloseSeason freezes the standings of a season that has ended and pays its prizes, in one transaction. It reports
// false if that was done before, or must wait for staff to review a held run.
func (s *Store) CloseSeason(
	ctx context.Context, number int, prizes SeasonPrizes, now time.Time,
) (closed bool, err error) {
	err = s.write(ctx, func(t *txn) {
		t.reuseStatements()
		for _, season := range t.seasons(`WHERE number = $1 AND closed IS NULL AND ends <= $2`, number, now) {
			held := t.rows(`SELECT 1 FROM runs r WHERE `+isHeld+` AND r.finished >= $1 AND r.finished < $2 LIMIT 1`,
				season.Starts, season.Ends).into(new(int))
			if closed = !held || now.Sub(season.Ends) >= heldWait; closed {
				t.closeSeason(season, prizes, now)
			}
		}
	})
	return closed && err == nil, err
}

func (t *txn) closeSeason(season Season, prizes SeasonPrizes, now time.Time) {
	standings, paid := t.liveStandings(season, now), Outcome{}
	for line, s := range standings {
		if s.Place <= len(prizes.Points) && prizes.Points[s.Place-1] > 0 {
			s.Prize = int64(prizes.Points[s.Place-1])
			t.addLedgerEntry(s.ID, Entry{
				Type: SeasonEntry, Source: season.ID(), Points: s.Prize, Note: strconv.Itoa(season.Number), At: now,
			})
			paid.Credits = append(paid.Credits, Credit{Player: s.Player, Points: s.Prize})
		}
		t.exec(`INSERT INTO season_standings (season, line, player, name, place, games, contests, prize)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			season.Number, line, s.ID, s.Name, s.Place, s.Games, s.Contests, s.Prize)
	}
	if prizes.Deliveries != nil {
		for _, d := range prizes.Deliveries(season, standings) {
			t.enqueue(d, paid.For(d.Player).Points, now)
		}
	}
	t.exec(`UPDATE seasons SET closed = $2 WHERE number = $1`, season.Number, now)
	t.exec(`DELETE FROM bests WHERE period = $1 AND board IN (SELECT board FROM boards)`, season.ID())
}
