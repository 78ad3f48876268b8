package hall

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestEventsSayWhatWasStored(t *testing.T) {
	const config = `
halls:
  main:
    rounds: 1
    contestants: {min: 2, max: 2}
    points: [30, 20]
    minigames: {category-mapping: {cool: timing}, timing: {rounds: 1}}
`
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		r.Start()
		heard := make(chan Event, 10)
		(&Server{inner: r.Server}).Subscribe(func(event Event) { heard <- event })
		ada := r.Join("Ada")
		ada.Do("/contest join cool")
		ada.Do("/contest start")
		servertest.PickMoves(ada)
		ada.Hears("Final standings")
		history := r.History()
		if len(heard) != 2 || len(history.Runs) != 1 || len(history.Contests) != 1 {
			t.Fatalf("%d events for %+v", len(heard), history)
		}

		stored, who := history.Runs[0], Player{UUID: history.Runs[0].PlayerID.String(), Name: "Ada"}
		run := (<-heard).(RunFinished)
		if run.ID != stored.ID || run.Player != who || run.Game != "timing" || run.Kind != "contest" ||
			run.Duration.Milliseconds() != stored.DurationMS ||
			run.Finished.Sub(stored.Finished).Abs() > time.Millisecond {
			t.Errorf("got %+v for %+v", run, stored)
		}

		contest, want := (<-heard).(ContestDecided), history.Contests[0]
		if contest.ID != want.ID || contest.Hall != "main" || contest.Category != "cool" || contest.Rank != "normal" ||
			contest.Game != "timing" || len(contest.Standings) != 2 {
			t.Fatalf("got %+v for %+v", contest, want)
		}
		var standings []Standing
		for _, s := range want.Standings {
			standing := Standing{Place: s.Place, Player: Player{Name: s.Name}, Bot: true, Total: s.Total}
			if s.Name == "Ada" {
				standing.Player, standing.Bot, standing.Earned = who, false, int64(40-10*s.Place)
				standing.Ribbon = s.Place == 1
			}
			standings = append(standings, standing)
		}
		if !slices.Equal(contest.Standings, standings) {
			t.Errorf("got %+v, want %+v", contest.Standings, standings)
		}
	})
}

func TestARunsEventHasItsCredit(t *testing.T) {
	got := publicEvent(events.RunFinished{
		Run:    store.Run{Kind: store.FreePlay, Score: 1, Won: true, Refused: "why"},
		Credit: store.Credit{Points: 40, PersonalBest: true, Record: true},
	})
	want := RunFinished{Kind: "free", Score: 1, Won: true, Refused: "why", Earned: 40, PersonalBest: true, Record: true}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestATournamentsEventHasItsStandings(t *testing.T) {
	servertest.Run(t, testclient.Protocols()[0], "", func(r *servertest.Rig) {
		r.Start()
		heard := make(chan Event, 10)
		(&Server{inner: r.Server}).Subscribe(func(event Event) { heard <- event })
		ada, bo := r.Join("Ada"), r.Join("Bo")
		r.Console("tournament create friday single")
		ada.Do("/tournament join")
		bo.Do("/tournament join")
		r.Console("tournament start")
		ada.Hears("has begun")
		ada.Do("/tournament leave confirm")
		bo.Hears("You earned")
		got := (<-heard).(TournamentFinished)
		first, second := got.Standings[0], got.Standings[1]
		if got.Name != "friday" || first.Player.Name != "Bo" || first.Earned != 100 || second.Earned != 0 {
			t.Errorf("got %+v", got)
		}
	})
}
