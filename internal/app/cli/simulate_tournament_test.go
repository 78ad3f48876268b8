package cli_test

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestSimulateTournament(t *testing.T) {
	sh := newShell(t)
	for format, want := range map[string]struct{ fewest, most, byes int }{
		"single": {4, 4, 3}, "double": {8, 9, 5}, "round-robin": {10, 10, 5}, "swiss": {6, 6, 3},
	} {
		line := "simulate tournament --format " + format + " --entrants 5 --seed 3 --json"
		var got struct {
			Matches []struct {
				Players []string
				Winner  string
			}
			Standings []string
		}
		printed := sh.prints(line, `"matches"`, `"players"`, `"winner"`, `"standings"`)
		if err := json.Unmarshal([]byte(printed), &got); err != nil {
			t.Fatal(err)
		}
		bySize := map[int]int{}
		for _, m := range got.Matches {
			if bySize[len(m.Players)]++; !slices.Contains(m.Players, m.Winner) {
				t.Errorf("%s: %+v", format, m)
			}
		}
		if bySize[2] < want.fewest || bySize[2] > want.most || bySize[1] != want.byes || len(got.Standings) != 5 {
			t.Errorf("%s: got %+v", format, got)
		}
		if sh.prints(line) != printed || sh.prints(line+" --seed 4") == printed {
			t.Errorf("%s does not follow its seed", format)
		}
	}
	sh.prints("simulate tournament --format Double --entrants 3", "P1 (bye)", "losers 2", "final 1", "Place")
	for flags, want := range map[string]string{
		"--format swis": "swiss", "--entrants 1": "from 2 to 64, not 1",
		"--entrants 65": "not 65", "--hall main": "--hall",
	} {
		_, stderr := sh.run(2, "simulate tournament "+flags)
		sh.contains(stderr, want)
	}
}
