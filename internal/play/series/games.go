package series

// extraGames is how many more a best-of may have while it is level.
const extraGames = 2

// games is a best-of or a cup: everyone plays each game, one after another.
type games struct{}

func (games) rounds(s *Series) int { return s.setup.Rounds }

func (g games) advance(s *Series, _ *Match) {
	lead := 0 // of the first entrant over the second
	for i, m := range s.matches {
		if m.undecided() {
			if !s.walkOver(m) {
				m.Players = s.staying(m.Players)
			}
			return
		}
		lead += (pointsOf(m, s.setup.Entrants[0]) - pointsOf(m, s.setup.Entrants[1])) / winPoints
		if g.isLast(s.setup, m, max(lead, -lead)) {
			s.matches = s.matches[:i+1] // a correction can make later games needless
			return
		}
	}
	if players := s.staying(s.setup.Entrants); len(players) > 1 {
		s.add(len(s.matches)+1, players...).State = Ready
	}
}

func (games) isLast(setup Setup, m *Match, lead int) bool {
	left := setup.Rounds - m.Round
	switch {
	case m.State == Forfeit && m.Winner == "":
		return true
	case setup.Format == Cup:
		return left == 0
	}
	return lead > max(left, 0) || left == -extraGames
}

func (games) rank(s *Series, table map[string]*Standing) func(*Standing) []float64 {
	cupPoints := [MaxCupEntrants + 1]int{0, 10, 8, 6, 5, 4, 3, 2, 1} // by place
	for _, m := range s.matches {
		for player, place := range m.Places {
			if score, scored := m.Scores[player]; s.setup.Format != Cup {
				table[player].Points += pointsOf(m, player)
			} else if !scored || score > 0 {
				table[player].Points += cupPoints[place]
			}
		}
	}
	return func(row *Standing) []float64 {
		if s.setup.Format == BestOf {
			return []float64{stayed(row), float64(row.Wins)}
		}
		return []float64{stayed(row), float64(row.Points), float64(row.Wins), row.Score}
	}
}
