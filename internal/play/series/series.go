// Package series has the rules of duels, cups and tournaments: who plays whom, and how they stand.
//
// A [Series] is a [Setup] and a log of [Fact] values, and everything else follows from those. Play the matches that
// [Series.Ready] lists, give each result to [Series.Apply], and store the facts that it accepts. [New] replays them.
// Stored logs name matches by number, so a change to any pairing needs a new [Format].
//
// Nothing here sees a clock, a socket, a database or global randomness. docs/play/together.md states the rules.
package series

import (
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

// rules are what differs between formats.
type rules interface {
	// advance brings the matches up to date after one has been decided. That is nil at the start, and after a
	// withdrawal.
	advance(s *Series, decided *Match)
	// rounds is how many are planned.
	rounds(s *Series) int
	// rank sets each standing's points and tie-breaks, and returns what to order entrants by, highest first.
	rank(s *Series, table map[string]*Standing) func(*Standing) []float64
}

// Series is a duel, a cup or a tournament as it stands. It is for one goroutine at a time, and what its methods return
// are copies.
type Series struct {
	setup     Setup
	rules     rules
	log       []Fact
	matches   []*Match
	withdrawn map[string]bool
}

// New begins a series, and applies any facts that were logged for it.
func New(setup Setup, log ...Fact) (*Series, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	setup.Entrants = slices.Clone(setup.Entrants)
	s := &Series{setup: setup, withdrawn: map[string]bool{}}
	switch setup.Format {
	case BestOf, Cup:
		s.rules = games{}
	case Single, Double:
		s.rules = newKnockout(s)
	case RoundRobin:
		s.rules = newRoundRobin(s)
	case Swiss:
		s.rules = swiss{}
	}
	s.rules.advance(s, nil)
	for i, fact := range log {
		if _, err := s.Apply(fact); err != nil {
			return nil, fmt.Errorf("fact %d of the log: %w", i+1, err)
		}
	}
	return s, nil
}

// Setup is what the series began with.
func (s *Series) Setup() Setup {
	setup := s.setup
	setup.Entrants = slices.Clone(setup.Entrants)
	return setup
}

// Log lists the facts that have been applied.
func (s *Series) Log() []Fact {
	log := make([]Fact, len(s.log))
	for i, fact := range s.log {
		log[i] = fact.clone()
	}
	return log
}

// Rounds is how many are planned. For a double elimination it counts the winners' bracket.
func (s *Series) Rounds() int { return s.rules.rounds(s) }

// Over reports whether nothing is left to play. A correction can change that.
func (s *Series) Over() bool {
	for _, m := range slices.Backward(s.matches) {
		if m.undecided() {
			return false
		}
	}
	return true
}

// Matches lists them all, by id. A best-of, a cup and Swiss have none yet for later rounds.
func (s *Series) Matches() []Match { return s.list(func(*Match) bool { return true }) }

// Ready lists the matches that can be played now. No entrant is in two.
func (s *Series) Ready() []Match { return s.list(func(m *Match) bool { return m.State == Ready }) }

func (s *Series) list(wanted func(*Match) bool) (matches []Match) {
	for _, m := range s.matches {
		if wanted(m) {
			matches = append(matches, m.clone())
		}
	}
	return matches
}

// Match finds one by its id.
func (s *Series) Match(id int) (Match, bool) {
	if id < 1 || id > len(s.matches) {
		return Match{}, false
	}
	return s.matches[id-1].clone(), true
}

// Next is what an entrant plays next.
type Next struct {
	// Match has no id if it is in a Swiss round that has yet to be paired.
	Match Match `json:"match"`
	// WaitsFor has the ids of the undecided matches that directly hold it up. It is empty if the match is ready.
	WaitsFor []int `json:"waits_for,omitempty"`
}

// Next reports false if the entrant has nothing left to play.
func (s *Series) Next(entrant string) (Next, bool) {
	if s.withdrawn[entrant] || !slices.Contains(s.setup.Entrants, entrant) || s.Over() {
		return Next{}, false
	}
	first := slices.IndexFunc(s.matches, func(m *Match) bool { return m.undecided() && m.has(entrant) })
	round := s.matches[len(s.matches)-1].Round + 1
	next := Next{Match: Match{Round: round, Players: []string{entrant}, State: Waiting}}
	if first >= 0 {
		next.Match = s.matches[first].clone()
	} else if s.setup.Format != Swiss || round > s.Rounds() {
		return Next{}, false
	}
	for _, m := range s.matches {
		feeds := slices.ContainsFunc(next.Match.From, func(from Source) bool { return from.Match == m.ID })
		if m.undecided() && (first < 0 || feeds || m.ID < next.Match.ID && m.has(next.Match.opponent(entrant))) {
			next.WaitsFor = append(next.WaitsFor, m.ID)
		}
	}
	return next, true
}

// add appends a match that is waiting.
func (s *Series) add(round int, players ...string) *Match {
	m := &Match{ID: len(s.matches) + 1, Round: round, Players: players, State: Waiting}
	m.Seed = s.seedOf(m)
	s.matches = append(s.matches, m)
	return m
}

func (s *Series) seedOf(m *Match) uint32 {
	n := uint32(2 * m.ID)
	if m.Replay {
		n++
	}
	return minigames.NewRand(minigames.NewRand(s.setup.Seed).Uint32() + n).Uint32()
}

// staying returns those who have not withdrawn.
func (s *Series) staying(entrants []string) []string {
	return slices.DeleteFunc(slices.Clone(entrants), func(entrant string) bool { return s.withdrawn[entrant] })
}

// walkOver decides a match whose players are all known, if fewer than two can play it, and reports whether it did.
func (s *Series) walkOver(m *Match) bool {
	staying := s.staying(m.Players)
	switch {
	case len(staying) > 1:
		return false
	case len(m.Players) == 0:
		m.State = Skipped
	case len(staying) == 0:
		m.decide(nil, nil)
	case len(m.Players) == 1:
		m.State, m.Winner = Bye, staying[0]
	default:
		m.decide(map[string]int{staying[0]: 1}, nil)
	}
	return true
}
