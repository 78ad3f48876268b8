package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/minigames"
)

type simulateTournamentCommand struct {
	Format   string `default:"single" placeholder:"F" complete:"formats" longhelp:"format"`
	Entrants int    `default:"8" placeholder:"N" help:"How many enter, from 2 to 64. By default 8."`
}

func (simulateTournamentCommand) Help() string {
	return "Use it to see a format's pairings, byes and length. No game is played: each match is drawn by lot, " +
		"with the odds on the better seed. P1 is the best seed." +
		examples("simulate tournament --format double --entrants 6",
			"simulate tournament --format swiss --entrants 33 --seed 7 --json")
}

func formatNames() []string {
	return names(series.TournamentFormats(), func(format series.Format) string { return string(format) })
}

type simulatedTournament struct {
	Matches []simulatedMatch `json:"matches"`
	// Standings names the entrants, best first.
	Standings []string `json:"standings"`
}

// A simulatedMatch with one player is a bye.
type simulatedMatch struct {
	Players []string `json:"players"`
	Winner  string   `json:"winner"`
}

func (c simulateTournamentCommand) Run(s *streams, shared *simulateCommand) error {
	format, err := choose("format", c.Format, formatNames())
	if err != nil {
		return usageError{err}
	}
	if c.Entrants < 2 || c.Entrants > series.MaxEntrants {
		return usagef("--entrants must be from 2 to %d, not %d", series.MaxEntrants, c.Entrants)
	}
	if shared.Hall != "" {
		return usagef("a simulated tournament plays no games, so leave out --hall")
	}
	held, err := c.hold(series.Format(format), shared.Seed)
	if err != nil {
		return err
	}
	standings := held.Standings()
	result := simulatedTournament{Standings: names(standings, func(row series.Standing) string { return row.Entrant })}
	rows := [][]string{{"Round", "Players", "Winner"}}
	for _, m := range held.Matches() {
		if m.State == series.Skipped {
			continue
		}
		result.Matches = append(result.Matches, simulatedMatch{m.Players, m.Winner})
		players := strings.Join(m.Players, " v ")
		if m.State == series.Bye {
			players += " (bye)"
		}
		rows = append(rows, []string{strings.TrimSpace(fmt.Sprintf("%s %d", m.Bracket, m.Round)), players, m.Winner})
	}
	return s.answer(result, func() {
		s.table(rows)
		s.say("")
		rows = [][]string{{"Place", "Entrant", "Won", "Lost"}}
		for _, row := range standings {
			rows = append(rows,
				[]string{strconv.Itoa(row.Place), row.Entrant, strconv.Itoa(row.Wins), strconv.Itoa(row.Losses)})
		}
		s.table(rows)
	})
}

func (c simulateTournamentCommand) hold(format series.Format, seed uint32) (*series.Series, error) {
	setup, strength := series.Setup{Format: format, Seed: seed}, map[string]int{}
	for i := range c.Entrants {
		name := fmt.Sprintf("P%d", i+1)
		setup.Entrants, strength[name] = append(setup.Entrants, name), 2*c.Entrants-i
	}
	held, err := series.New(setup)
	for err == nil && !held.Over() {
		m := held.Ready()[0]
		winner, other := m.Players[0], m.Players[1]
		if minigames.NewRand(m.Seed).Below(strength[winner]+strength[other]) < strength[other] {
			winner = other
		}
		_, err = held.Apply(m.WonBy(winner))
	}
	return held, err
}
