package series

import "slices"

// roundRobin has everyone play everyone. A match waits only for its own players' earlier ones.
type roundRobin struct {
	// fixtures has each entrant's matches in order, from the first that may be undecided.
	fixtures map[string][]*Match
}

func (roundRobin) rounds(s *Series) int { return roundRobinRounds(len(s.setup.Entrants)) }

func roundRobinRounds(entrants int) int { return entrants - 1 + entrants%2 }

// newRoundRobin uses the circle method, turned so that the two best seeds meet last.
func newRoundRobin(s *Series) roundRobin {
	r := roundRobin{fixtures: map[string][]*Match{}}
	circle := make([]string, r.rounds(s)+1) // with an odd number, whoever faces the empty id has a bye
	copy(circle, s.setup.Entrants)
	for round := 1; round < len(circle); round++ {
		for i := range len(circle) / 2 {
			players := slices.DeleteFunc([]string{circle[i], circle[len(circle)-1-i]},
				func(entrant string) bool { return entrant == "" })
			m := s.add(round, players...)
			for _, player := range players {
				r.fixtures[player] = append(r.fixtures[player], m)
			}
		}
		circle = slices.Concat(circle[:1], circle[len(circle)-1:], circle[1:len(circle)-1])
	}
	return r
}

func (r roundRobin) advance(s *Series, decided *Match) {
	freed := s.setup.Entrants
	if decided != nil {
		freed = decided.Players
	} else {
		for _, m := range s.matches {
			if m.undecided() {
				s.walkOver(m)
			}
		}
	}
	for _, entrant := range freed {
		if m := r.next(entrant); m != nil && r.next(m.opponent(entrant)) == m {
			m.State = Ready
		}
	}
}

func (r roundRobin) next(entrant string) *Match {
	i := slices.IndexFunc(r.fixtures[entrant], (*Match).undecided)
	if i < 0 {
		return nil
	}
	r.fixtures[entrant] = r.fixtures[entrant][i:]
	return r.fixtures[entrant][0]
}

func (roundRobin) rank(s *Series, table map[string]*Standing) func(*Standing) []float64 {
	return rankLeague(s, table, 0, func(earned int, own, opponent *Standing) int {
		if own.Points != opponent.Points {
			return 0
		}
		return earned
	})
}
