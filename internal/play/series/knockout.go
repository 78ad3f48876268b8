package series

import (
	"math"
	"math/bits"
	"slices"
)

// knockout is single or double elimination. Every match is laid out at the start, after those that feed it.
type knockout struct{}

// knockoutRounds is how many halvings leave one of so many entrants.
func knockoutRounds(entrants int) int { return bits.Len(uint(entrants - 1)) }

func (knockout) rounds(s *Series) int { return knockoutRounds(len(s.setup.Entrants)) }

func newKnockout(s *Series) (k knockout) {
	double, bracket := s.setup.Format == Double, Bracket("")
	if double {
		bracket = Winners
	}
	var winners, losers []Source
	for seeds := range slices.Chunk(seedOrder(k.rounds(s)), 2) {
		m := s.add(1, s.setup.Entrants[seeds[0]])
		if m.Bracket = bracket; seeds[1] < len(s.setup.Entrants) {
			m.Players = append(m.Players, s.setup.Entrants[seeds[1]])
		}
		winners = append(winners, Source{Match: m.ID})
	}
	losers = losersOf(winners)
	for round := 2; len(winners) > 1; round++ {
		winners = s.addRound(bracket, round, winners)
		if !double {
			continue
		}
		losers = s.addRound(Losers, 2*round-3, losers)
		// Those who drop cross to the other side, which puts off meeting the same opponent again.
		dropped := losersOf(winners)
		if half := len(dropped) / 2; round%2 == 0 {
			slices.Reverse(dropped)
		} else {
			dropped = slices.Concat(dropped[half:], dropped[:half])
		}
		var mixed []Source
		for i := range dropped {
			mixed = append(mixed, dropped[i], losers[i])
		}
		losers = s.addRound(Losers, 2*round-2, mixed)
	}
	if double {
		final := s.addRound(Final, 1, slices.Concat(winners, losers))
		s.addRound(Final, 2, slices.Concat(final, losersOf(final)))
	}
	return k
}

// seedOrder lists seeds from 0, top to bottom, so that the best meet last and have any byes.
func seedOrder(rounds int) []int {
	order := []int{0}
	for range rounds {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	return order
}

// addRound adds a match for each two sources, and returns their winners.
func (s *Series) addRound(bracket Bracket, round int, sources []Source) (winners []Source) {
	for from := range slices.Chunk(sources, 2) {
		m := s.add(round)
		m.Bracket, m.From = bracket, from
		winners = append(winners, Source{Match: m.ID})
	}
	return winners
}

func losersOf(winners []Source) []Source {
	losers := slices.Clone(winners)
	for i := range losers {
		losers[i].Loser = true
	}
	return losers
}

func (k knockout) advance(s *Series, decided *Match) {
	if decided != nil && decided.State == Played && decided.Winner == "" {
		k.settleDraw(s, decided)
	}
	for _, m := range s.matches {
		players, known := k.players(s, m)
		if !known || !slices.Equal(players, m.Players) {
			m.reopen(Waiting)
			m.Players, m.Replay = players, false
			m.Seed = s.seedOf(m)
		}
		if known && m.undecided() && !s.walkOver(m) {
			m.State = Ready
		}
	}
}

// settleDraw has a match played again, or after a second draw gives it to the better seed.
func (knockout) settleDraw(s *Series, m *Match) {
	if m.Replay {
		m.Winner = s.setup.Entrants[slices.IndexFunc(s.setup.Entrants, m.has)]
		return
	}
	m.reopen(Ready)
	m.Replay = true
	m.Seed = s.seedOf(m)
}

// players returns those who have reached a match, and whether that is all who will.
func (knockout) players(s *Series, m *Match) (players []string, known bool) {
	if m.From == nil {
		return m.Players, true
	}
	if m.Bracket == Final && m.Round == 2 {
		// There is a reset only if the finalist from the winners' bracket, who is listed first, has lost.
		if final := s.matches[m.ID-2]; !final.undecided() && slices.Index(final.Players, final.Winner) != 1 {
			return nil, true
		}
	}
	known = true
	for _, from := range m.From {
		source := s.matches[from.Match-1]
		player := source.Winner
		if from.Loser {
			player = source.opponent(source.Winner)
		}
		if known = known && !source.undecided(); player != "" {
			players = append(players, player)
		}
	}
	return players, known
}

// rank orders entrants by how late they went out.
func (knockout) rank(s *Series, table map[string]*Standing) func(*Standing) []float64 {
	last := map[string]*Match{}
	for _, m := range s.matches {
		for _, player := range m.Players {
			last[player] = m
		}
	}
	for entrant, m := range last {
		if m.Winner == entrant {
			table[entrant].Out = false
		} else if !m.undecided() {
			table[entrant].Out = true
		}
	}
	return func(row *Standing) []float64 {
		switch m := last[row.Entrant]; {
		case !row.Out:
			return []float64{math.Inf(1)}
		case m.Bracket == Final:
			return []float64{MaxRounds}
		case m.Bracket == Winners: // as if out in the losers' round that they would have dropped to
			return []float64{float64(max(2*m.Round-2, 1))}
		default:
			return []float64{float64(m.Round)}
		}
	}
}
