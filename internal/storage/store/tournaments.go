package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// TournamentState is how far a tournament has come.
type TournamentState string

// The states. A tournament that is Finished or Cancelled never changes again.
const (
	Registering TournamentState = "registering"
	Playing     TournamentState = "playing"
	Finished    TournamentState = "finished"
	Cancelled   TournamentState = "cancelled"
)

// Ended reports whether the state is a last one.
func (s TournamentState) Ended() bool { return s == Finished || s == Cancelled }

// Tournament is both a change to one and one that is read back.
type Tournament struct {
	ID string `json:"id"`
	// Name is what commands call it, and Rules are a config.Tournament. Neither changes after the first write.
	Name   string          `json:"name"`
	Rules  json.RawMessage `json:"rules"`
	Seed   uint32          `json:"seed"`
	State  TournamentState `json:"state"`
	Paused bool            `json:"paused,omitempty"`
	Starts time.Time       `json:"starts"`
	Ended  time.Time       `json:"ended,omitzero"`
	Host   Host            `json:"host"`
	// Beat goes up for as long as the host is alive. It is only read back.
	Beat int64 `json:"-"`
	// Entrants are in order of registration. In a change, nil leaves them as they are.
	Entrants []Entrant `json:"entrants"`
	// Facts are series.Fact, in which an entrant is their Seed as text. A change adds them after the first Stored.
	Facts  []json.RawMessage `json:"facts,omitempty"`
	Stored int               `json:"stored,omitempty"`
	// Deliveries are queued, and the entrants' Points paid, by the change that makes it Finished.
	Deliveries []Delivery `json:"deliveries,omitempty"`
}

// Host is the server that runs a tournament. No other can change it.
type Host struct {
	// Process is new at each start.
	Process string `json:"process"`
	// Name is server.name.
	Name string `json:"name,omitempty"`
}

// Entrant is a person in a tournament.
type Entrant struct {
	// Line tells entrants apart even when they have been erased.
	Line   int    `json:"line"`
	Player Player `json:"player"`
	// NetworkName is what other servers call them.
	NetworkName string `json:"network_name"`
	// Seed counts from 1, and is 0 before the start. Place is 0 before the end.
	Seed   int   `json:"seed,omitempty"`
	Place  int   `json:"place,omitempty"`
	Points int64 `json:"points,omitempty"`
}

func (v *validator) tournament(c *Tournament) {
	v.key("the tournament's id", c.ID)
	v.key("the tournament's name", c.Name)
	v.times(c.Starts, c.Ended)
	for _, e := range c.Entrants {
		v.person(e.Player)
		v.within("points", float64(e.Points), 0, MaxPoints)
	}
	v.deliveries(c.Deliveries)
}

func (t *txn) saveTournament(c Tournament) (credits []Credit) {
	if t.exec(`INSERT INTO tournaments (id, name, rules, seed, state, paused, starts, ended, process, server)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (id) DO UPDATE
		SET state = excluded.state, paused = excluded.paused, starts = excluded.starts, ended = excluded.ended
		WHERE tournaments.ended IS NULL AND tournaments.process = excluded.process`,
		c.ID, c.Name, string(c.Rules), int64(c.Seed), c.State, c.Paused, c.Starts, nullMillis{&c.Ended},
		c.Host.Process, c.Host.Name) == 0 {
		t.fail(fmt.Errorf("%w: tournament %s has ended, or another server has taken it over", ErrInvalid, c.Name))
	}
	for i, fact := range c.Facts {
		t.exec(`INSERT INTO tournament_facts (tournament, line, fact) VALUES ($1, $2, $3)`,
			c.ID, c.Stored+i, string(fact))
	}
	if c.Entrants != nil {
		t.saveEntrants(c)
	}
	if c.State == Finished {
		return t.payTournament(c)
	}
	return nil
}

// saveEntrants never writes a player twice, so that one who has been erased meanwhile stays so.
func (t *txn) saveEntrants(c Tournament) {
	for _, was := range t.entrants(c.ID) {
		if !slices.ContainsFunc(c.Entrants, func(e Entrant) bool { return e.Line == was.Line }) {
			t.exec(`DELETE FROM entrants WHERE tournament = $1 AND line = $2`, c.ID, was.Line)
		}
	}
	for _, e := range c.Entrants {
		t.exec(`INSERT INTO entrants (tournament, line, player, name, network_name, seed, place, points)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (tournament, line) DO UPDATE
			SET seed = excluded.seed, place = excluded.place, points = excluded.points`,
			c.ID, e.Line, e.Player.ID, e.Player.Name, e.NetworkName, e.Seed, e.Place, e.Points)
	}
}

func (t *txn) payTournament(c Tournament) (credits []Credit) {
	var erased []string
	for _, e := range t.entrants(c.ID) {
		if e.Player.ID != ErasedID() {
			t.ensurePlayer(e.Player, c.Ended)
			credit := Credit{Player: e.Player, Points: e.Points, Balance: t.balance(e.Player.ID)}
			if e.Points > 0 {
				credit.Balance = t.addLedgerEntry(e.Player.ID,
					Entry{Type: TournamentEntry, Source: c.ID, Points: e.Points, Note: c.Name, At: c.Ended})
			}
			credits = append(credits, credit)
		} else if i := slices.IndexFunc(c.Entrants, func(was Entrant) bool { return was.Line == e.Line }); i >= 0 {
			erased = append(erased, nameField(c.Entrants[i].Player.Name), nameField(ErasedName))
		}
	}
	for _, d := range c.Deliveries {
		if credit := (Outcome{Credits: credits}).For(d.Player); credit.Player.ID == d.Player {
			d.Body = strings.NewReplacer(erased...).Replace(d.Body)
			t.enqueue(d, credit.Points, c.Ended)
		}
	}
	return credits
}

func (t *txn) entrants(tournament string) []Entrant {
	return collect(t.rows(`SELECT line, player, name, network_name, seed, place, points FROM entrants
		WHERE tournament = $1 ORDER BY line`, tournament), func(e *Entrant) []any {
		return []any{&e.Line, &e.Player.ID, &e.Player.Name, &e.NetworkName, &e.Seed, &e.Place, &e.Points}
	})
}

// tournaments reads those that a clause selects, with their entrants and without their facts.
func (t *txn) tournaments(clause string, args ...any) []Tournament {
	all := collect(t.rows(`SELECT id, name, rules, seed, state, paused, starts, ended, process, server, beat
		FROM tournaments `+clause, args...), func(c *Tournament) []any {
		return []any{&c.ID, &c.Name, (*[]byte)(&c.Rules), &c.Seed, &c.State, &c.Paused, millis{&c.Starts},
			nullMillis{&c.Ended}, &c.Host.Process, &c.Host.Name, &c.Beat}
	})
	for i := range all {
		all[i].Entrants = t.entrants(all[i].ID)
	}
	return all
}

func (t *txn) wholeTournament(id string) (whole Tournament) {
	found := t.tournaments(`WHERE id = $1`, id)
	if len(found) == 0 {
		t.failNotFound("tournament", id)
		return whole
	}
	whole = found[0]
	whole.Facts = collect(t.rows(`SELECT fact FROM tournament_facts WHERE tournament = $1 ORDER BY line`, id),
		func(fact *json.RawMessage) []any { return []any{(*[]byte)(fact)} })
	return whole
}

// Tournament reads one whole, as it is at one moment.
func (s *Store) Tournament(ctx context.Context, id string) (whole Tournament, err error) {
	err = s.read(ctx, func(t *txn) { whole = t.wholeTournament(id) })
	return whole, err
}

// Tournaments lists those that have ended, or else those that have not, latest start first and without their facts.
func (s *Store) Tournaments(ctx context.Context, ended bool, page Page) (all []Tournament, err error) {
	where := `WHERE ended IS NULL`
	if ended {
		where = `WHERE ended IS NOT NULL`
	}
	err = s.read(ctx, func(t *txn) { all = t.tournaments(where + ` ORDER BY starts DESC, id` + page.clause()) })
	return all, err
}

// BeatTournaments shows other servers that a host is alive.
func (s *Store) BeatTournaments(ctx context.Context, host Host) error {
	return s.write(ctx, func(t *txn) {
		t.exec(`UPDATE tournaments SET beat = beat + 1, server = $2 WHERE ended IS NULL AND process = $1`,
			host.Process, host.Name)
	})
}

// ClaimTournament makes a server the host of a tournament, and reads it whole. It fails with ErrNotFound if that has
// ended, or if its Beat is no longer the one that was seen.
func (s *Store) ClaimTournament(ctx context.Context, seen Tournament, host Host) (whole Tournament, err error) {
	err = s.write(ctx, func(t *txn) {
		if t.exec(`UPDATE tournaments SET process = $3, server = $4, beat = beat + 1
			WHERE id = $1 AND beat = $2 AND ended IS NULL`, seen.ID, seen.Beat, host.Process, host.Name) == 0 {
			t.failNotFound("abandoned tournament", seen.ID)
		}
		whole = t.wholeTournament(seen.ID)
	})
	return whole, err
}
