package series

import (
	"cmp"
	"slices"
)

// swiss pairs a round when the one before is decided. A correction leaves the pairings that have been made.
type swiss struct{}

func (swiss) rounds(s *Series) int {
	entrants := len(s.setup.Entrants)
	return min(cmp.Or(s.setup.Rounds, knockoutRounds(entrants)), roundRobinRounds(entrants))
}

func (w swiss) advance(s *Series, decided *Match) {
	round := 1
	if len(s.matches) > 0 {
		round += s.matches[len(s.matches)-1].Round
	}
	if decided == nil {
		for _, m := range s.matches {
			if m.undecided() {
				s.walkOver(m)
			}
		}
	}
	if !s.Over() || round > w.rounds(s) {
		return
	}
	for _, players := range w.pair(s) {
		if m := s.add(round, players...); !s.walkOver(m) {
			m.State = Ready
		}
	}
}

// pair returns the next round, with any bye last; or none if it would need a rematch.
func (swiss) pair(s *Series) (round [][]string) {
	points, byes := map[string]int{}, map[string]int{}
	for _, row := range s.Standings() {
		points[row.Entrant] = row.Points
	}
	field := s.staying(s.setup.Entrants)
	slices.SortStableFunc(field, func(a, b string) int { return cmp.Compare(points[b], points[a]) })
	// With an odd number, the bye is one more vertex, which anyone may be paired with.
	pairs := newMatching(len(field) + len(field)%2)
	for _, m := range s.matches {
		if m.State == Bye {
			byes[m.Winner]++
		} else if a, b := slices.Index(field, m.Players[0]), slices.Index(field, m.Players[1]); a >= 0 && b >= 0 {
			pairs.forbid(a, b)
		}
	}
	if len(field) < 2 || !pairs.complete() {
		return nil
	}
	var unpaired []int
	for i := range field {
		unpaired = append(unpaired, i)
	}
	// take pairs a vertex with the first choice that leaves the rest a pairing. Its present mate is always such.
	take := func(vertex int, choices []int) string {
		mate := choices[slices.IndexFunc(choices, func(choice int) bool { return pairs.fix(vertex, choice) })]
		unpaired = slices.DeleteFunc(unpaired, func(i int) bool { return i == vertex || i == mate })
		return field[mate]
	}
	var bye [][]string
	if len(field)%2 == 1 {
		choices := slices.Clone(unpaired)
		slices.SortFunc(choices, func(a, b int) int { return cmp.Or(byes[field[a]]-byes[field[b]], b-a) })
		bye = [][]string{{take(len(field), choices)}}
	}
	for len(unpaired) > 0 {
		// The top half of those on equal points plays the bottom half. Failing that, the nearest on points will do.
		top, level := unpaired[0], 1
		for level < len(unpaired) && points[field[unpaired[level]]] == points[field[top]] {
			level++
		}
		half := max(level/2, 1)
		choices := slices.Concat(unpaired[half:level], unpaired[1:half], unpaired[level:])
		round = append(round, []string{field[top], take(top, choices)})
	}
	return append(round, bye...)
}

func (swiss) rank(s *Series, table map[string]*Standing) func(*Standing) []float64 {
	return rankLeague(s, table, winPoints, func(_ int, _, opponent *Standing) int { return opponent.Points })
}
