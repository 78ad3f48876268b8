package cli_test

import (
	"math"
	"slices"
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
		"Main Hall: a Beauty contest", "Round 4 of 4", " performs ", " scores ", held.Standings[0].Name+" wins!")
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
