package series_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/play/series"
)

// entrants are A, B, C and so on, which sort in seed order.
func entrants(n int) (ids []string) {
	for i := range n {
		ids = append(ids, string(rune('A'+i)))
	}
	return ids
}

func begin(t testing.TB, setup series.Setup, log ...series.Fact) *series.Series {
	s, err := series.New(setup, log...)
	if err != nil {
		t.Fatal(setup, err)
	}
	return s
}

func apply(t testing.TB, s *series.Series, fact series.Fact) []series.Match {
	undone, err := s.Apply(fact)
	if err != nil {
		t.Fatal(s.Setup(), fact, err)
	}
	return undone
}

func playOut(t testing.TB, s *series.Series, winner func(series.Match) string) {
	for !s.Over() {
		for _, m := range s.Ready() {
			apply(t, s, m.WonBy(winner(m)))
		}
	}
}

func standingOf(s *series.Series, entrant string) series.Standing {
	standings := s.Standings()
	return standings[slices.IndexFunc(standings, func(row series.Standing) bool { return row.Entrant == entrant })]
}

// tell applies facts in short. A>B is a win, A=B a draw, A!B a no-show by B, A?B one by both, and -A a withdrawal.
// 3:A>B corrects match 3. It returns what the last fact undid.
func tell(t *testing.T, s *series.Series, story string) (undone []series.Match) {
	for word := range strings.FieldsSeq(story) {
		if word[0] == '-' {
			apply(t, s, series.Withdrawal(word[1:]))
			continue
		}
		var fact series.Fact
		if word[1] == ':' {
			fact.Match, fact.Correction, word = int(word[0]-'0'), true, word[2:]
		} else {
			next, _ := s.Next(word[:1])
			fact.Match = next.Match.ID
		}
		places := map[byte][2]int{'>': {1, 2}, '=': {1, 1}, '!': {1, 0}, '?': {0, 0}}[word[1]]
		fact.Places = map[string]int{word[:1]: places[0], word[2:]: places[1]}
		undone = apply(t, s, fact)
	}
	return undone
}

func pairs(matches []series.Match) string {
	var all []string
	for _, m := range matches {
		all = append(all, strings.Join(m.Players, ""))
	}
	return strings.Join(all, " ")
}

// outlook is the matches that are ready, or at the end the places.
func outlook(s *series.Series) string {
	if !s.Over() {
		return pairs(s.Ready())
	}
	var places []string
	for _, row := range s.Standings() {
		places = append(places, fmt.Sprint(row.Place, row.Entrant))
	}
	return strings.Join(places, " ")
}

func TestStories(t *testing.T) {
	for _, c := range []struct {
		name                string
		format              series.Format
		entrants, rounds    int
		story, want, undone string
	}{
		{"two wins of three", series.BestOf, 2, 3, "B>A B>A", "1B 2A", ""},
		{"a lead within reach", series.BestOf, 2, 3, "A>B A=B", "AB", ""},
		{"a lead and two draws", series.BestOf, 2, 3, "A>B A=B A=B", "1A 2B", ""},
		{"a decider", series.BestOf, 2, 1, "A=B B>A", "1B 2A", ""},
		{"a drawn duel", series.BestOf, 2, 1, "A=B A=B A=B", "1A 1B", ""},
		{"the leader leaves", series.BestOf, 2, 5, "A>B A>B -A", "1B 2A", ""},
		{"nobody comes back", series.BestOf, 2, 5, "B>A A?B", "1B 2A", ""},
		{"a needless game", series.BestOf, 2, 3, "A>B B>A B>A 2:A>B", "1A 2B", "AB"},
		{"a reopened duel", series.BestOf, 2, 3, "A>B A>B 2:B>A", "AB", ""},
		{"a cup goes on", series.Cup, 3, 4, "-B", "AC", ""},
		{"the seeds", series.Single, 8, 0, "", "AH DE BG CF", ""},
		{"byes", series.Single, 5, 0, "", "DE BC", ""},
		{"shared third", series.Single, 4, 0, "D>A B>C D>B", "1D 2B 3A 3C", ""},
		{"a replay", series.Single, 2, 0, "A=B B>A", "1B 2A", ""},
		{"two draws", series.Single, 4, 0, "D>A B>C D=B D=B", "1B 2D 3A 3C", ""},
		{"both absent", series.Single, 4, 0, "A?D C>B", "1C 2A 2B 2D", ""},
		{"no finalist comes", series.Single, 4, 0, "A>D B>C A?B", "2A 2B 3C 3D", ""},
		{"a finalist leaves", series.Single, 4, 0, "A>D -A C>B", "1C 2A 3B 3D", ""},
		{"a corrected semi-final", series.Single, 4, 0, "A>D B>C A>B 1:D>A", "DB", "AB"},
		{"the same winner", series.Single, 4, 0, "A!D B>C A>B 1:A>D", "1A 2B 3C 3D", ""},
		{"no reset", series.Double, 4, 0, "A>D B>C A>B C>D B>C A>B", "1A 2B 3C 4D", ""},
		{"a reset", series.Double, 4, 0, "A>D B>C A>B C>D B>C B>A", "BA", ""},
		{"won in the reset", series.Double, 2, 0, "A>B B>A B>A", "1B 2A", ""},
		{"a needless reset", series.Double, 2, 0, "A>B B>A B>A 2:A>B", "1A 2B", "BA"},
		{"a no-show drops", series.Double, 4, 0, "D!A B>C", "DB AC", ""},
		{"both brackets change", series.Double, 4, 0, "A>D B>C A>B C>D 1:D>A", "DB AC", "AB DC BC"},
		{"no waiting for the round", series.RoundRobin, 6, 0, "A>F B>E", "CD AE", ""},
		{"head to head", series.RoundRobin, 4, 0, "A>D B>C C>A D>B A>B D>C", "1A 2D 3B 4C", ""},
		{"a leaver is last", series.RoundRobin, 3, 0, "B>C A>C -B", "1A 2C 3B", ""},
		{"halves", series.Swiss, 8, 0, "", "AE BF CG DH", ""},
		{"winners meet", series.Swiss, 5, 0, "A>C D>B", "AD EB", ""},
		{"Buchholz", series.Swiss, 4, 0, "C>A B>D C>B A>D", "1C 2A 3B 4D", ""},
		{"pairings stand", series.Swiss, 4, 0, "A>C B>D 1:C>A", "AB CD", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := begin(t, series.Setup{Format: c.format, Entrants: entrants(c.entrants), Rounds: c.rounds})
			if undone := pairs(tell(t, s, c.story)); outlook(s) != c.want || undone != c.undone {
				t.Errorf("got %q and undid %q, want %q and %q", outlook(s), undone, c.want, c.undone)
			}
		})
	}
}

func TestTieBreaks(t *testing.T) {
	s := begin(t, series.Setup{Format: series.Swiss, Entrants: entrants(5), Rounds: 2})
	tell(t, s, "A>C D>B A=D B>E") // E and then C have the bye
	var got []string
	for _, row := range s.Standings() {
		got = append(got, fmt.Sprintf("%s %d %v", row.Entrant, row.Points, row.TieBreaks))
	}
	if want := []string{"A 3 [5 7]", "D 3 [5 7]", "B 2 [5 4]", "C 2 [3 0]", "E 2 [2 0]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACupGivesPointsByPlace(t *testing.T) {
	s := begin(t, series.Setup{Format: series.Cup, Entrants: entrants(5), Rounds: 2})
	apply(t, s, s.Ready()[0].Scored(map[string]float64{"A": 1, "B": 3, "C": 3, "E": 9}))
	last := s.Ready()[0]
	tell(t, s, "-E")
	apply(t, s, last.Scored(map[string]float64{"A": 7, "B": 1, "C": 2, "D": 3, "E": 9}))
	var points []int
	for _, row := range s.Standings() {
		points = append(points, row.Points)
	}
	if outlook(s) != "1A 2C 3B 4D 5E" || !slices.Equal(points, []int{15, 14, 13, 8, 10}) {
		t.Errorf("got %s with %v", outlook(s), points)
	}
}

func TestAScoreOfNothingEarnsNoCupPoints(t *testing.T) {
	s := begin(t, series.Setup{Format: series.Cup, Entrants: entrants(3), Rounds: 1})
	apply(t, s, s.Ready()[0].Scored(map[string]float64{"A": 0, "B": 0.01, "C": 0}))
	if rows := s.Standings(); rows[0].Points != 10 || rows[1].Points != 0 || rows[2].Points != 0 {
		t.Errorf("got %+v", rows)
	}
}

func TestNextSaysWhatItWaitsFor(t *testing.T) {
	for format, want := range map[series.Format]string{
		series.Single: "3 [A] [2]", series.RoundRobin: "3 [A C] [2]", series.Swiss: "0 [A] [2]",
	} {
		s := begin(t, series.Setup{Format: format, Entrants: entrants(4)})
		apply(t, s, s.Ready()[0].WonBy("A"))
		next, _ := s.Next("A")
		if got := fmt.Sprint(next.Match.ID, next.Match.Players, next.WaitsFor); got != want || next.Match.Round != 2 {
			t.Errorf("%s: got %s in round %d, want %s", format, got, next.Match.Round, want)
		}
	}
}

func TestAReplayHasANewSeed(t *testing.T) {
	s := begin(t, series.Setup{Format: series.Single, Entrants: entrants(2)})
	first := s.Ready()[0]
	tell(t, s, "A=B")
	if again := s.Ready()[0]; !again.Replay || again.Seed == first.Seed {
		t.Errorf("%+v follows %+v", again, first)
	}
}

func TestARefusedFactChangesNothing(t *testing.T) {
	s := begin(t, series.Setup{Format: series.Single, Entrants: entrants(5)})
	tell(t, s, "-E")
	bc := map[string]int{"B": 1, "C": 2}
	before, _ := json.Marshal(s.Matches())
	for want, facts := range map[string][]series.Fact{
		"not playing": {
			{}, {Match: 99}, {Match: 6}, {Match: 2, Places: map[string]int{"D": 1, "E": 2}},
			{Match: 6, Places: map[string]int{"A": 1, "B": 2, "C": 2}}, series.Withdrawal("E"),
			{Match: 1, Places: map[string]int{"A": 1}, Correction: true},
		},
		"not a place":    {{Match: 6, Places: map[string]int{"B": -1, "C": 1}}},
		"not a score":    {{Match: 6, Places: bc, Scores: map[string]float64{"B": math.NaN()}}},
		"not an entrant": {series.Withdrawal("Z")},
		"not both":       {{Match: 6, Places: bc, Withdrawn: "B"}},
	} {
		for _, fact := range facts {
			if _, err := s.Apply(fact); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: got %v, want %q", fact, err, want)
			}
		}
	}
	if after, _ := json.Marshal(s.Matches()); string(after) != string(before) || len(s.Log()) != 1 {
		t.Errorf("the series changed to %s", after)
	}
	tell(t, s, "A>D B>C A>B")
	if _, err := s.Apply(series.Withdrawal("A")); !errors.Is(err, series.ErrOver) {
		t.Errorf("after the end: %v", err)
	}
}

func TestBadSetups(t *testing.T) {
	for want, setup := range map[string]series.Setup{
		`no format "ladder"`:      {Format: "ladder", Entrants: entrants(2)},
		"2 to 64 entrants, not 1": {Format: series.Swiss, Entrants: entrants(1)},
		"not 65":                  {Format: series.Single, Entrants: entrants(65)},
		"2 to 8 entrants":         {Format: series.Cup, Entrants: entrants(9), Rounds: 1},
		"1 to 64 rounds, not 0":   {Format: series.BestOf, Entrants: entrants(2)},
		"entrant 2 needs an id":   {Format: series.Single, Entrants: []string{"A", "A"}},
	} {
		if _, err := series.New(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSeeding(t *testing.T) {
	orders := map[string]bool{}
	for seed := range uint32(20) {
		orders[strings.Join(series.ByRating(entrants(4), map[string]int{"A": 900, "D": 1100}, seed), "")] = true
	}
	if len(orders) != 2 || !orders["DBCA"] || !orders["DCBA"] {
		t.Errorf("got the orders %v", orders)
	}
}

// Stored logs depend on these pairings, and on the JSON of a fact. Never change a sum.
func TestStoredLogsStillFit(t *testing.T) {
	for format, want := range map[series.Format]uint32{
		series.Single: 37643507, series.Double: 1835404023, series.RoundRobin: 528805310, series.Swiss: 3218151859,
	} {
		s := begin(t, series.Setup{Format: format, Entrants: entrants(21), Seed: 7})
		playOut(t, s, func(m series.Match) string { return m.Players[m.Seed%2] })
		if stored, _ := json.Marshal(s.Log()); crc32.ChecksumIEEE(stored) != want {
			t.Errorf("the log of %s has the sum %d", format, crc32.ChecksumIEEE(stored))
		}
	}
}
