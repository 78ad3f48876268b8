package series

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

// Format says who plays whom, and who wins.
type Format string

// The formats. They are stored, so their words never change.
const (
	BestOf     Format = "best-of"
	Cup        Format = "cup"
	Single     Format = "single"
	Double     Format = "double"
	RoundRobin Format = "round-robin"
	Swiss      Format = "swiss"
)

// TournamentFormats lists those that take up to MaxEntrants.
func TournamentFormats() []Format { return []Format{Single, Double, RoundRobin, Swiss} }

// The limits of a Setup. Every format needs two entrants.
const (
	MaxEntrants    = 64
	MaxCupEntrants = 8
	MaxRounds      = 64
)

// Setup is all that is fixed when a series begins.
type Setup struct {
	Format Format `json:"format"`
	// Entrants are the caller's ids, best seed first.
	Entrants []string `json:"entrants"`
	// Seed decides each Match.Seed.
	Seed uint32 `json:"seed"`
	// Rounds is the N of a best-of, a cup's games, or Swiss's rounds, where 0 is as many as a knockout would have.
	// Other formats ignore it.
	Rounds int `json:"rounds,omitempty"`
}

func (s Setup) check() error {
	most, fewestRounds := MaxEntrants, 0
	switch s.Format {
	case BestOf:
		most, fewestRounds = 2, 1
	case Cup:
		most, fewestRounds = MaxCupEntrants, 1
	case Single, Double, RoundRobin, Swiss:
	default:
		return fmt.Errorf("there is no format %q", s.Format)
	}
	if n := len(s.Entrants); n < 2 || n > most {
		return fmt.Errorf("the %s format takes 2 to %d entrants, not %d", s.Format, most, n)
	}
	if s.Rounds < fewestRounds || s.Rounds > MaxRounds {
		return fmt.Errorf("the %s format takes %d to %d rounds, not %d", s.Format, fewestRounds, MaxRounds, s.Rounds)
	}
	for i, entrant := range s.Entrants {
		if entrant == "" || slices.Index(s.Entrants, entrant) < i {
			return fmt.Errorf("entrant %d needs an id of its own, not %q", i+1, entrant)
		}
	}
	return nil
}

// ByLot returns the entrants in a seed order that is drawn at random.
func ByLot(entrants []string, seed uint32) []string {
	drawn := slices.Clone(entrants)
	minigames.NewRand(seed).Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	return drawn
}

// ByRating returns the entrants with the highest rating first, and equals by lot. One with none has InitialRating.
func ByRating(entrants []string, ratings map[string]int, seed uint32) []string {
	rating := func(entrant string) int {
		if r, ok := ratings[entrant]; ok {
			return r
		}
		return InitialRating
	}
	seeded := ByLot(entrants, seed)
	slices.SortStableFunc(seeded, func(a, b string) int { return cmp.Compare(rating(b), rating(a)) })
	return seeded
}
