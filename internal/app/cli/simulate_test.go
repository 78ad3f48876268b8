package cli_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestSimulateGame(t *testing.T) {
	sh := newShell(t)
	scores := func(arguments string) []float64 {
		return decode[struct{ Scores []float64 }](sh, "simulate "+arguments).Scores
	}
	if got := scores("Rhythm_Challenge --bot Perfect --runs 3"); !slices.Equal(got, []float64{1, 1, 1}) {
		t.Errorf("perfect scored %v", got)
	}
	if got := scores("--hall party timing --bot idle --runs 2"); !slices.Equal(got, []float64{0, 0}) {
		t.Errorf("idle scored %v", got)
	}
	five, six := scores("rhythm --runs 4 --seed 5"), scores("rhythm --runs 3 --seed 6")
	if !slices.Equal(five[1:], six) || slices.Min(five) == slices.Max(five) {
		t.Errorf("seed 5 gave %v, and seed 6 %v", five, six)
	}
	sh.prints("simulate rhythm --bot perfect --runs 2",
		"2 runs by the perfect bot", "Mean score 1.000", "0.9 to 1.0      2 ####")
}

func TestSimulateContestCountsASeatsWins(t *testing.T) {
	type tally struct {
		store.Contest
		Runs, Wins int
	}
	sh := newShell(t)
	sh.write("quiet.yml", "halls: {quiet: {minigames: {selection-mode: disabled}}}")
	const line = "simulate contest --config quiet.yml --seat Greedy --seed "
	var each []tally
	wins := 0
	for seed := range 20 {
		each = append(each, decode[tally](sh, fmt.Sprint(line, 5+seed)))
		people := slices.DeleteFunc(slices.Clone(each[seed].Standings), func(s store.Standing) bool { return s.Bot })
		if len(people) != 1 || len(each[seed].Standings) != 4 || (people[0].Place == 1) != (each[seed].Wins == 1) {
			t.Fatalf("got %+v", each[seed])
		}
		wins += each[seed].Wins
	}
	whole := decode[tally](sh, line+"5 --runs 20")
	if whole.Runs != 20 || whole.Wins != wins || wins == 0 || wins == 20 ||
		!reflect.DeepEqual(whole.Standings, each[0].Standings) {
		t.Errorf("got %+v, want the first contest and %d wins", whole, wins)
	}
	sh.prints(line+"5 --runs 20", "(person)", fmt.Sprintf("greedy won %d of 20 contests.", wins))

	won := func(more string) int { return decode[tally](sh, "simulate contest --runs 20 --seat "+more).Wins }
	if idle, random, expert := won("idle"), won("random"), won("expert"); idle != 0 || random >= expert ||
		won("expert --rank master") >= expert {
		t.Errorf("at Normal, idle won %d, random %d and expert %d", idle, random, expert)
	}
	sh.prints("simulate contest --seat idle", "idle won 0 of 1 contest.")
	sh.fails(2, "simulate contest --seat gredy", `did you mean "greedy"`)
	sh.fails(2, "simulate contest --runs 0", "--runs must be from 1")
}

func TestSimulateGameAtARank(t *testing.T) {
	sh := newShell(t)
	for arguments, want := range map[string]string{
		"whack": "", "whack --rank Master": "band 0", "stack --rank normal": "60 s",
		"stack --rank super --hall party": "target 18, 60 s",
	} {
		if got := decode[struct{ Settings string }](sh, "simulate "+arguments).Settings; got != want {
			t.Errorf("%s plays %q, want %q", arguments, got, want)
		}
	}
}

func TestSimulateContest(t *testing.T) {
	sh := newShell(t)
	const line = "simulate contest --category Beauty --seed 7"
	held := decode[store.Contest](sh, line)
	if held.Hall != "main" || held.Category != "beauty" || held.Game != "timing" || len(held.Standings) != 4 {
		t.Fatalf("got %+v", held)
	}
	for _, s := range held.Standings {
		if !s.Bot || s.Minigame <= 0 || s.Minigame > 1 || s.Total > held.Standings[0].Total ||
			math.Abs(s.Appeal+s.GamePoints-s.Total) > 1e-9 {
			t.Errorf("got %+v", s)
		}
	}
	story := sh.prints(line,
		"Main Hall: a Beauty contest", "Round 4 of 4", " performs ", " scores ",
		strings.TrimPrefix(held.Standings[0].Name, "Bot_")+" wins!")
	if story != sh.prints(line) || story == sh.prints(line+"1") {
		t.Error("the story does not follow from the seed")
	}
	sh.fails(1, "simulate contest --hall prty", `did you mean "party"`)
	sh.fails(1, "simulate contest --hall guild --category minnig", `did you mean "mining"`)

	sh.write("quiet.yml", "halls: {quiet: {bots: off, minigames: {selection-mode: disabled}}}")
	quiet := decode[store.Contest](sh, "simulate contest --config quiet.yml")
	if quiet.Game != "" || quiet.Standings[0].Total != quiet.Standings[0].Appeal {
		t.Errorf("got %+v", quiet)
	}
}

func TestSimulatePlaysAHallsPlaylist(t *testing.T) {
	sh := newShell(t)
	sh.write("halls.yml", "halls.main.minigames.playlist: [cool, cute]")
	sh.prints("simulate rhythm --runs 1 --hall main", "Neon Mile")
	sh.prints("simulate rhythm --runs 1 --hall main --seed 2", "Button Parade")
	sh.prints("simulate rhythm --runs 1", "Spotlight Sprint")
}

func TestASimulatedContestGivesABotOneName(t *testing.T) {
	if story := newShell(t).prints("simulate contest", "(bot)"); strings.Contains(story, "Bot_") {
		t.Error(story)
	}
}
