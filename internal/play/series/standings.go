package series

import "slices"

// The points for a match of a best-of, a round robin or Swiss.
const (
	winPoints  = 2
	drawPoints = 1
)

// Standing is how one entrant has done so far.
type Standing struct {
	Entrant string `json:"entrant"`
	// Place counts from 1, and may be shared.
	Place int `json:"place"`
	// Points is 0 in a knockout.
	Points int `json:"points"`
	// Wins and Losses count forfeits, but not byes.
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Score is the total of the scores that were reported.
	Score float64 `json:"score"`
	// TieBreaks are head-to-head points in a round robin or Buchholz in Swiss, and then Sonneborn-Berger.
	TieBreaks []int `json:"tie_breaks,omitempty"`
	Withdrawn bool  `json:"withdrawn,omitempty"`
	// Out says that the entrant has withdrawn or been knocked out.
	Out bool `json:"out,omitempty"`
}

// Standings lists every entrant, best first. Those who share a place are in seed order.
func (s *Series) Standings() []Standing {
	standings, table := make([]Standing, len(s.setup.Entrants)), map[string]*Standing{}
	for i, entrant := range s.setup.Entrants {
		standings[i] = Standing{Entrant: entrant, Withdrawn: s.withdrawn[entrant], Out: s.withdrawn[entrant]}
		table[entrant] = &standings[i]
	}
	for _, m := range s.matches {
		for player, place := range m.Places {
			row := table[player]
			switch row.Score += m.Scores[player]; {
			case player == m.Winner:
				row.Wins++
			case place == 1 && m.Winner == "":
				row.Draws++
			default:
				row.Losses++
			}
		}
	}
	keyOf, keys := s.rules.rank(s, table), map[string][]float64{}
	for entrant, row := range table {
		keys[entrant] = keyOf(row)
	}
	order := func(a, b Standing) int { return slices.Compare(keys[b.Entrant], keys[a.Entrant]) }
	slices.SortStableFunc(standings, order)
	for i := range standings {
		row := &standings[i]
		if row.Place = i + 1; i > 0 && order(standings[i-1], *row) == 0 {
			row.Place = standings[i-1].Place
		} else if i == 0 && row.Out {
			row.Place = 2 // neither finalist came
		}
	}
	return standings
}

// pointsOf is what a player earned from a match of two.
func pointsOf(m *Match, player string) int {
	switch {
	case m.Places[player] != 1:
		return 0
	case m.Winner == player:
		return winPoints
	}
	return drawPoints
}

// stayed is the first key of any order by points.
func stayed(row *Standing) float64 {
	if row.Withdrawn {
		return 0
	}
	return 1
}

// rankLeague ranks a round robin or Swiss. firstTieBreak gives what one meeting adds to a player's first tie-break.
func rankLeague(
	s *Series, table map[string]*Standing, byePoints int, firstTieBreak func(earned int, own, opponent *Standing) int,
) func(*Standing) []float64 {
	for _, row := range table {
		row.Points, row.TieBreaks = winPoints*row.Wins+drawPoints*row.Draws, make([]int, 2)
	}
	for _, m := range s.matches {
		if m.State == Bye {
			table[m.Winner].Points += byePoints
		}
	}
	for _, m := range s.matches {
		for player := range m.Places {
			if own, opponent := table[player], table[m.opponent(player)]; opponent != nil {
				own.TieBreaks[0] += firstTieBreak(pointsOf(m, player), own, opponent)
				own.TieBreaks[1] += pointsOf(m, player) * opponent.Points
			}
		}
	}
	return func(row *Standing) []float64 {
		return []float64{
			stayed(row), float64(row.Points), float64(row.TieBreaks[0]), float64(row.TieBreaks[1]), row.Score,
			-float64(slices.Index(s.setup.Entrants, row.Entrant)),
		}
	}
}
