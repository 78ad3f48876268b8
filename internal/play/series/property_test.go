package series_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/play/series"
)

// everySize visits each format at each size that it takes.
func everySize(visit func(setup series.Setup)) {
	for n := 2; n <= series.MaxEntrants; n++ {
		for _, format := range append(series.TournamentFormats(), series.Cup, series.BestOf) {
			setup := series.Setup{Format: format, Entrants: entrants(n), Seed: uint32(n)}
			if format == series.Cup || format == series.BestOf {
				setup.Rounds = 5
			}
			tooMany := format == series.Cup && n > series.MaxCupEntrants || format == series.BestOf && n > 2
			if !tooMany && (!testing.Short() || n <= 9 || n == 33) {
				visit(setup)
			}
		}
	}
}

// randomResult has draws and no-shows.
func randomResult(random *rand.Rand, m series.Match) series.Fact {
	scores := map[string]float64{}
	for _, player := range m.Players {
		if random.IntN(8) > 0 {
			scores[player] = float64(random.IntN(4))
		}
	}
	return m.Scored(scores)
}

// playWithMishaps plays to the end in a random order, with withdrawals and corrections. It calls between before each
// batch of facts.
func playWithMishaps(t *testing.T, setup series.Setup, random *rand.Rand, between func(*series.Series)) *series.Series {
	s := begin(t, setup)
	staying, rarity := slices.Clone(setup.Entrants), 4+random.IntN(30)
	if setup.Format == series.RoundRobin {
		rarity *= 1 + len(staying)/8
	}
	for corrections := 0; !s.Over(); {
		between(s)
		ready := s.Ready()
		if len(ready) == 0 {
			t.Fatalf("%v is stuck", setup)
		}
		busy := map[string]bool{}
		for _, m := range ready {
			for _, player := range m.Players {
				if busy[player] || !slices.Contains(staying, player) || len(m.Players) < 2 {
					t.Fatalf("%v: %s cannot play %+v", setup, player, m)
				}
				busy[player] = true
			}
		}
		random.Shuffle(len(ready), func(i, j int) { ready[i], ready[j] = ready[j], ready[i] })
		for _, m := range ready[:1+random.IntN(len(ready))] {
			mishap := random.IntN(rarity)
			if mishap == 0 {
				i := random.IntN(len(staying))
				apply(t, s, series.Withdrawal(staying[i]))
				staying = slices.Delete(staying, i, i+1)
				break
			}
			if old, _ := s.Match(1 + random.IntN(m.ID)); mishap == 1 && old.Places != nil && corrections < 3 {
				corrections++
				correct(t, s, randomResult(random, old))
				break
			}
			apply(t, s, randomResult(random, m))
		}
	}
	return s
}

// correct requires that exactly the results which are reported as undone are gone.
func correct(t *testing.T, s *series.Series, fact series.Fact) {
	before := s.Matches()
	fact.Correction = true
	undone := apply(t, s, fact)
	for _, was := range before {
		if was.ID == fact.Match || was.State != series.Played {
			continue
		}
		now, _ := s.Match(was.ID)
		reported := slices.ContainsFunc(undone, func(m series.Match) bool { return m.ID == was.ID })
		if kept := now.State == was.State && now.Winner == was.Winner; kept == reported {
			t.Fatalf("%v: correcting %d made %+v into %+v; reported: %v", s.Setup(), fact.Match, was, now, reported)
		}
	}
}

func TestEverySizeEndsWhateverHappensAndIsRestoredFromItsLog(t *testing.T) {
	everySize(func(setup series.Setup) {
		n := len(setup.Entrants)
		for seed := range max(1, 200/(n*n)) {
			random := rand.New(rand.NewPCG(uint64(n), uint64(seed)))
			s := playWithMishaps(t, setup, random, func(s *series.Series) {
				if n <= 16 || random.IntN(n) == 0 {
					checkNext(t, s, setup.Entrants[random.IntN(n)])
				}
			})
			checkEnd(t, s)
			if seed > 5 || setup.Format == series.RoundRobin && n > 12 {
				continue
			}
			restored := begin(t, throughJSON(t, setup), throughJSON(t, s.Log())...)
			if !reflect.DeepEqual(restored.Matches(), s.Matches()) ||
				!reflect.DeepEqual(restored.Standings(), s.Standings()) {
				t.Fatalf("%v differs when it is restored", setup)
			}
		}
	})
}

func throughJSON[T any](t *testing.T, value T) (back T) {
	stored, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(stored, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func checkNext(t *testing.T, s *series.Series, entrant string) {
	next, ok := s.Next(entrant)
	playing := slices.ContainsFunc(s.Ready(), func(m series.Match) bool { return slices.Contains(m.Players, entrant) })
	if playing != (next.Match.State == series.Ready) || ok && playing != (len(next.WaitsFor) == 0) {
		t.Fatalf("%v: %s is playing: %v, but next has %+v", s.Setup(), entrant, playing, next)
	}
	if format := s.Setup().Format; format == series.Single || format == series.Double {
		if out := standingOf(s, entrant).Out; out == ok {
			t.Fatalf("%v: %s is out: %v, but next has %+v", s.Setup(), entrant, out, next)
		}
	}
}

func checkEnd(t *testing.T, s *series.Series) {
	setup, standings := s.Setup(), s.Standings()
	var listed []string
	for i, row := range standings {
		listed = append(listed, row.Entrant)
		lives := map[series.Format]int{series.Single: 1, series.Double: 2}[setup.Format]
		if lives > 0 && (row.Losses > lives || row.Out != (row.Place > 1) || i > 0 && row.Place == 1) ||
			i > 0 && row.Place < standings[i-1].Place {
			t.Fatalf("%v ends with %+v", setup, standings)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(setup.Entrants))) {
		t.Fatalf("%v lists %v", setup, listed)
	}
	if setup.Format == series.RoundRobin || setup.Format == series.Swiss {
		pairs, n := meetings(t, s.Matches()), len(listed)
		if setup.Format == series.RoundRobin && len(pairs) != n*(n-1) {
			t.Fatalf("%v has %d meetings", setup, len(pairs)/2)
		}
	}
}

// meetings has each pair both ways round, and fails at a rematch.
func meetings(t *testing.T, matches []series.Match) map[[2]string]bool {
	met := map[[2]string]bool{}
	for _, m := range matches {
		if len(m.Players) == 2 {
			if met[[2]string(m.Players)] {
				t.Fatalf("%v meet again in round %d", m.Players, m.Round)
			}
			met[[2]string(m.Players)], met[[2]string{m.Players[1], m.Players[0]}] = true, true
		}
	}
	return met
}

func TestKnockoutsOfEverySizeTakeEachLifeAndFavourTheBestSeeds(t *testing.T) {
	everySize(func(setup series.Setup) {
		lives := map[series.Format]int{series.Single: 1, series.Double: 2}[setup.Format]
		if lives == 0 {
			return
		}
		s := begin(t, setup)
		playOut(t, s, func(m series.Match) string { return slices.Min(m.Players) })
		for i, row := range s.Standings() {
			if row.Losses != min(i, 1)*lives || i < 4 && row.Entrant != setup.Entrants[i] {
				t.Fatalf("%v: row %d is %+v", setup, i, row)
			}
		}
		for _, m := range s.Matches() {
			byes := 1<<s.Rounds() - len(setup.Entrants)
			if m.From == nil && (m.State == series.Bye) != (slices.Index(setup.Entrants, m.Players[0]) < byes) {
				t.Fatalf("%v: the byes are not the best seeds': %+v", setup, m)
			}
		}
	})
}

// canPair is the slow and obvious search that Swiss's matching must agree with.
func canPair(field []string, met map[[2]string]bool) bool {
	for i := 1; i < len(field); i++ {
		if !met[[2]string{field[0], field[i]}] && canPair(slices.Concat(field[1:i], field[i+1:]), met) {
			return true
		}
	}
	return len(field) == 0
}

func TestSwissGivesTheFairestByeAndStopsOnlyIfItMustRepeatAPair(t *testing.T) {
	secondByes, stops := 0, 0
	for seed := range 300 {
		setup := series.Setup{Format: series.Swiss, Entrants: entrants(3 + seed%10), Rounds: series.MaxRounds}
		s := playWithMishaps(t, setup, rand.New(rand.NewPCG(1, uint64(seed))), func(*series.Series) {})
		matches := s.Matches()
		// fewestByes is the least that anyone has had who could sit out; or -1 if the field has no pairing.
		fewestByes := func(field []string, earlier []series.Match) int {
			met, fewest := meetings(t, earlier), -1
			if len(field)%2 == 0 && canPair(field, met) {
				return 0
			}
			for i, entrant := range field {
				if had := byesOf(entrant, earlier); len(field)%2 == 1 && (fewest < 0 || had < fewest) &&
					canPair(slices.Concat(field[:i], field[i+1:]), met) {
					fewest = had
				}
			}
			return fewest
		}
		for i, m := range matches {
			if m.State != series.Bye {
				continue
			}
			start := slices.IndexFunc(matches, func(other series.Match) bool { return other.Round == m.Round })
			var field []string
			for _, other := range matches[start : i+1] {
				field = append(field, other.Players...)
			}
			had := byesOf(m.Winner, matches[:start])
			if secondByes += min(had, 1); had != fewestByes(field, matches[:start]) {
				t.Fatalf("seed %d: %s has another bye in round %d", seed, m.Winner, m.Round)
			}
		}
		field := slices.DeleteFunc(setup.Entrants, func(id string) bool { return standingOf(s, id).Withdrawn })
		if matches[len(matches)-1].Round < s.Rounds() && len(field) > 1 {
			if stops++; fewestByes(field, matches) >= 0 {
				t.Fatalf("seed %d stopped while %v could be paired", seed, field)
			}
		}
	}
	if secondByes == 0 || stops == 0 {
		t.Errorf("the hard cases did not come up: %d second byes, %d stops", secondByes, stops)
	}
}

func byesOf(entrant string, matches []series.Match) (byes int) {
	for _, m := range matches {
		if m.State == series.Bye && m.Winner == entrant {
			byes++
		}
	}
	return byes
}

func BenchmarkLargest(b *testing.B) {
	for _, setup := range []series.Setup{
		{Format: series.Double}, {Format: series.RoundRobin},
		{Format: series.Swiss}, {Format: series.Swiss, Rounds: 63},
	} {
		setup.Entrants = entrants(series.MaxEntrants)
		s := begin(b, setup)
		playOut(b, s, func(m series.Match) string { return m.Players[m.Seed%2] })
		log := s.Log()
		b.Run(fmt.Sprint(setup.Format, "-", s.Rounds()), func(b *testing.B) {
			for b.Loop() {
				begin(b, setup, log...)
			}
		})
	}
}
