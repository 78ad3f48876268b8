package contest_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/contest"
)

// The slots of the fixture's cow.
const (
	dash = iota
	brace
	honk
	pose
)

func fixtureRoster(t *testing.T) contest.Roster {
	t.Helper()
	file, err := os.ReadFile("testdata/roster-v1.yml")
	if err != nil {
		t.Fatal(err)
	}
	var roster contest.Roster
	if err := yaml.Unmarshal(file, &roster); err != nil {
		t.Fatal(err)
	}
	return roster
}

// table is a Cool contest under test, with its clock and all its events so far.
type table struct {
	*contest.Contest
	t      *testing.T
	now    time.Duration
	events []contest.Event
}

func newTable(t *testing.T, adjust func(*contest.Setup), people ...string) *table {
	t.Helper()
	setup := contest.Setup{Rules: contest.DefaultRules(), Roster: fixtureRoster(t), Category: contest.Categories()[0], Seed: 1}
	if adjust != nil {
		adjust(&setup)
	}
	c, err := contest.New(setup, 0)
	if err != nil {
		t.Fatal(err)
	}
	tb := &table{Contest: c, t: t}
	for _, id := range people {
		tb.ok(c.Enter(0, person(id)))
	}
	return tb
}

func person(id string) contest.Entrant { return contest.Entrant{ID: id, Name: id, Partner: "cow"} }

func withBots(setup *contest.Setup) {
	setup.Recruit = func(entered []contest.Contestant) contest.Entrant {
		return contest.Entrant{ID: fmt.Sprint("bot", len(entered)), Partner: "cow", Bot: contest.Easy}
	}
}

func (tb *table) wait(span time.Duration) {
	tb.now += span
	tb.events = append(tb.events, tb.Advance(tb.now)...)
}

// reach lets the timers run until a phase has begun.
func (tb *table) reach(phase contest.Phase) {
	tb.t.Helper()
	for tb.wait(0); tb.State().Phase != phase; {
		due, pending := tb.Due()
		if !pending {
			tb.t.Fatalf("the contest ended (%s) before %v", tb.State().Ending, phase)
		}
		tb.wait(due - tb.now)
	}
}

// playRound gives the picks, in order of entry, and watches the round to its end.
func (tb *table) playRound(slots ...int) {
	tb.t.Helper()
	tb.reach(contest.MoveSelection)
	for i, slot := range slots {
		if slot != contest.NoPick {
			tb.ok(tb.Pick(tb.now, tb.Contestants()[i].ID, slot))
		}
	}
	tb.reach(contest.Performance)
	tb.wait(tb.State().Deadline - tb.now)
}

func (tb *table) ok(err error) {
	tb.t.Helper()
	tb.refused(err, nil)
}

func (tb *table) refused(err, want error) {
	tb.t.Helper()
	if !errors.Is(err, want) {
		tb.t.Fatalf("got error %v, want %v", err, want)
	}
}

func all[E contest.Event](tb *table) (found []E) {
	tb.wait(0)
	for _, event := range tb.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}
