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

// fixture is a Cool contest under test, with its clock and all its events so far.
type fixture struct {
	*contest.Contest
	t      *testing.T
	now    time.Duration
	events []contest.Event
}

func newFixture(t *testing.T, adjust func(*contest.Setup), people ...string) *fixture {
	t.Helper()
	setup := contest.Setup{
		Rules: contest.DefaultRules(), Roster: fixtureRoster(t), Category: contest.Categories()[0], Seed: 1,
	}
	if adjust != nil {
		adjust(&setup)
	}
	c, err := contest.New(setup, 0)
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{Contest: c, t: t}
	for _, id := range people {
		f.ok(c.Enter(0, person(id)))
	}
	return f
}

func person(id string) contest.Entrant { return contest.Entrant{ID: id, Name: id, Partner: "cow"} }

func withBots(setup *contest.Setup) {
	setup.Recruit = func(entered []contest.Contestant) contest.Entrant {
		return contest.Entrant{ID: fmt.Sprint("bot", len(entered)), Partner: "cow", Bot: contest.Easy}
	}
}

func (f *fixture) wait(span time.Duration) {
	f.now += span
	f.events = append(f.events, f.Advance(f.now)...)
}

// reach lets the timers run until a phase has begun.
func (f *fixture) reach(phase contest.Phase) {
	f.t.Helper()
	for f.wait(0); f.State().Phase != phase; {
		due, pending := f.Due()
		if !pending {
			f.t.Fatalf("the contest ended (%s) before %v", f.State().Ending, phase)
		}
		f.wait(due - f.now)
	}
}

// playRound gives the picks, in order of entry, and watches the round to its end.
func (f *fixture) playRound(slots ...int) {
	f.t.Helper()
	f.reach(contest.MoveSelection)
	for i, slot := range slots {
		if slot != contest.NoPick {
			f.ok(f.Pick(f.now, f.Contestants()[i].ID, slot))
		}
	}
	f.reach(contest.Performance)
	f.wait(f.State().Deadline - f.now)
}

// reachActively is reach with every person picking the first move in each round, so that none is idle.
func (f *fixture) reachActively(phase contest.Phase) {
	f.t.Helper()
	for f.wait(0); f.State().Phase != phase; {
		due, pending := f.Due()
		if !pending {
			f.t.Fatalf("the contest ended (%s) before %v", f.State().Ending, phase)
		}
		if f.wait(due - f.now); f.State().Phase == contest.MoveSelection {
			for _, c := range f.Contestants() {
				f.ok(f.Pick(f.now, c.ID, dash))
			}
		}
	}
}

func (f *fixture) ok(err error) {
	f.t.Helper()
	f.refused(err, nil)
}

func (f *fixture) refused(err, want error) {
	f.t.Helper()
	if !errors.Is(err, want) {
		f.t.Fatalf("got error %v, want %v", err, want)
	}
}

func all[E contest.Event](f *fixture) (found []E) {
	f.wait(0)
	for _, event := range f.events {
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
