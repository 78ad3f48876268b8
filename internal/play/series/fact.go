package series

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// These are refusals that a caller should expect, since a result can cross with a withdrawal or a correction.
var (
	ErrStale = errors.New("those players are not playing that match")
	ErrOver  = errors.New("the series is over")
)

// Fact is one entry of a series' log: a match's result, or a withdrawal.
type Fact struct {
	Match int `json:"match,omitempty"`
	// Places has every player of the match. Lower is better, equals have drawn, and 0 did not come.
	Places map[string]int `json:"places,omitempty"`
	// Scores are optional. Their totals break ties.
	Scores map[string]float64 `json:"scores,omitempty"`
	// Runs are optional, and no rule reads them. They are the ids of the players' stored runs.
	Runs map[string]string `json:"runs,omitempty"`
	// Correction lets this result replace an earlier one.
	Correction bool `json:"correction,omitempty"`
	// Withdrawn is set alone, to an entrant who forfeits all that they have yet to play.
	Withdrawn string `json:"withdrawn,omitempty"`
}

// Withdrawal is the fact that an entrant has left, or been removed.
func Withdrawal(entrant string) Fact { return Fact{Withdrawn: entrant} }

func (f Fact) clone() Fact {
	f.Places, f.Scores, f.Runs = maps.Clone(f.Places), maps.Clone(f.Scores), maps.Clone(f.Runs)
	return f
}

// Apply adds a fact to the log, or returns an error and changes nothing. For a correction it returns the later matches
// that no longer stand, as they were: those with a result, and those that were ready.
func (s *Series) Apply(f Fact) (undone []Match, err error) {
	if err := s.Check(f); err != nil {
		return nil, err
	}
	s.log = append(s.log, f.clone())
	if f.Withdrawn != "" {
		s.withdrawn[f.Withdrawn] = true
		s.rules.advance(s, nil)
		return nil, nil
	}
	var before []Match
	if f.Correction {
		before = s.Matches()[f.Match:]
	}
	m := s.matches[f.Match-1]
	m.decide(f.Places, f.Scores)
	s.rules.advance(s, m)
	return slices.DeleteFunc(before, s.stands), nil
}

func (s *Series) stands(was Match) bool {
	if was.State != Ready && was.Places == nil {
		return true
	}
	now, ok := s.Match(was.ID)
	return ok && now.State == was.State && slices.Equal(now.Players, was.Players)
}

// Check returns the error that Apply would.
func (s *Series) Check(f Fact) error {
	switch {
	case s.Over() && !f.Correction:
		return ErrOver
	case f.Withdrawn == "":
		return s.checkResult(f)
	case f.Match != 0 || f.Correction:
		return errors.New("a fact is a result or a withdrawal, not both")
	case !slices.Contains(s.setup.Entrants, f.Withdrawn):
		return fmt.Errorf("%q is not an entrant", f.Withdrawn)
	case s.withdrawn[f.Withdrawn]:
		return fmt.Errorf("%q has already withdrawn: %w", f.Withdrawn, ErrStale)
	}
	return nil
}

func (s *Series) checkResult(f Fact) error {
	stale := func() error { return fmt.Errorf("match %d: %w", f.Match, ErrStale) }
	if f.Match < 1 || f.Match > len(s.matches) {
		return stale()
	}
	m := s.matches[f.Match-1]
	if m.State != Ready && (!f.Correction || m.Places == nil) {
		return stale()
	}
	for _, player := range m.Players {
		if _, ok := f.Places[player]; !ok {
			return stale()
		}
	}
	for player, place := range f.Places {
		// A cup's game goes on without someone who withdraws, so its result may still name them.
		if leftCup := s.setup.Format == Cup && s.withdrawn[player]; !m.has(player) && !leftCup {
			return stale()
		}
		if place < 0 {
			return fmt.Errorf("match %d: %d is not a place", f.Match, place)
		}
	}
	for _, score := range f.Scores {
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("match %d: %v is not a score", f.Match, score)
		}
	}
	return nil
}
