package series

import (
	"maps"
	"slices"
)

// State is how far a match has come.
type State string

// The states. Waiting and Ready are the undecided ones.
const (
	Waiting State = "waiting" // for an earlier match
	Ready   State = "ready"   // can be played now
	Played  State = "played"
	Forfeit State = "forfeit" // fewer than two came
	Bye     State = "bye"     // has one player, who is its winner
	Skipped State = "skipped" // has no players: nobody reached it, or it is a reset that was not needed
)

// Bracket is a part of a double elimination. Other formats' matches have none.
type Bracket string

// The brackets. Round 2 of the Final is the reset.
const (
	Winners Bracket = "winners"
	Losers  Bracket = "losers"
	Final   Bracket = "final"
)

// Source is the earlier match of a knockout that sends on its winner, or its loser.
type Source struct {
	Match int  `json:"match"`
	Loser bool `json:"loser,omitempty"`
}

// Match is one meeting of entrants. In a best-of or a cup it is one game.
type Match struct {
	// ID counts from 1, and Round from 1 within the bracket.
	ID      int     `json:"id"`
	Round   int     `json:"round"`
	Bracket Bracket `json:"bracket,omitempty"`
	// Players are those known so far.
	Players []string `json:"players"`
	From    []Source `json:"from,omitempty"`
	State   State    `json:"state"`
	// Winner is empty after a draw, and if nobody came.
	Winner string `json:"winner,omitempty"`
	// Places is set when the match is Played or Forfeit. It counts from 1, and 0 is a player who did not come.
	Places map[string]int     `json:"places,omitempty"`
	Scores map[string]float64 `json:"scores,omitempty"`
	// Seed is for the game that is played.
	Seed uint32 `json:"seed"`
	// Replay says that this knockout match has been drawn once.
	Replay bool `json:"replay,omitempty"`
}

// Scored is the result in which a higher score is better. A player without one did not come.
func (m Match) Scored(scores map[string]float64) Fact {
	fact := Fact{Match: m.ID, Places: map[string]int{}, Scores: map[string]float64{}}
	for _, player := range m.Players {
		fact.Places[player] = 0
		if score, came := scores[player]; came {
			fact.Scores[player] = score
		}
	}
	for player, score := range fact.Scores {
		fact.Places[player] = 1 + count(fact.Scores, func(other float64) bool { return other > score })
	}
	return fact
}

// WonBy is the result in which an entrant is first and the rest are second. With none it is a draw.
func (m Match) WonBy(entrant string) Fact {
	fact := Fact{Match: m.ID, Places: map[string]int{}}
	for _, player := range m.Players {
		fact.Places[player] = 2
	}
	if entrant != "" {
		fact.Places[entrant] = 1
	}
	return fact
}

func (m *Match) undecided() bool { return m.State == Waiting || m.State == Ready }

func (m *Match) has(entrant string) bool { return slices.Contains(m.Players, entrant) }

// opponent is the other of two players, or empty.
func (m *Match) opponent(entrant string) string {
	if i := slices.Index(m.Players, entrant); i >= 0 && len(m.Players) == 2 {
		return m.Players[1-i]
	}
	return ""
}

func (m *Match) clone() Match {
	c := *m
	c.Players, c.From = append([]string{}, m.Players...), slices.Clone(m.From)
	c.Places, c.Scores = maps.Clone(m.Places), maps.Clone(m.Scores)
	return c
}

// reopen forgets the result.
func (m *Match) reopen(state State) { m.State, m.Winner, m.Places, m.Scores = state, "", nil, nil }

// decide records a result, and closes any gaps between the places.
func (m *Match) decide(places map[string]int, scores map[string]float64) {
	m.reopen(Forfeit)
	m.Places, m.Scores = map[string]int{}, map[string]float64{}
	came := map[string]int{}
	for _, player := range m.Players {
		if m.Places[player] = 0; places[player] > 0 {
			came[player] = places[player]
		}
	}
	if len(came) > 1 {
		m.State = Played
	}
	for player, place := range came {
		m.Places[player] = 1 + count(came, func(other int) bool { return other < place })
		if count(came, func(other int) bool { return other <= place }) == 1 {
			m.Winner = player
		}
		if score, ok := scores[player]; ok {
			m.Scores[player] = score
		}
	}
}

func count[V any](byPlayer map[string]V, counts func(V) bool) (n int) {
	for _, v := range byPlayer {
		if counts(v) {
			n++
		}
	}
	return n
}
