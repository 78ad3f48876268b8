package web

import (
	"slices"
	"strconv"

	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// IsLeague reports whether the tournament is decided by points, and not by knocking out.
func (v tournamentView) IsLeague() bool {
	return v.Format == string(series.RoundRobin) || v.Format == string(series.Swiss)
}

// bracketRound is a column of the bracket.
type bracketRound struct {
	Number  int
	Title   string
	Matches []matchCard
	// On says that one of its matches is being played. Shown is set for one round of a league.
	On, Shown bool
}

// Brackets has the rounds in one list, or for a double knockout in three: winners, losers and the final.
func (v tournamentView) Brackets() (all [][]bracketRound) {
	for _, bracket := range []series.Bracket{"", series.Winners, series.Losers, series.Final} {
		var rounds []bracketRound
		for _, m := range v.Matches {
			if m.Bracket != bracket {
				continue
			}
			if len(rounds) == 0 || rounds[len(rounds)-1].Number != m.Round {
				rounds = append(rounds, bracketRound{Number: m.Round, Title: v.roundTitle(m)})
			}
			round := &rounds[len(rounds)-1]
			round.Matches, round.On = append(round.Matches, v.card(m)), round.On || v.isOn(m)
		}
		for i := 1; i < len(rounds); i++ {
			join(rounds[i-1].Matches, rounds[i].Matches)
		}
		if len(rounds) > 0 {
			all = append(all, rounds)
		}
	}
	if v.IsLeague() && len(all) > 0 {
		rounds := all[0]
		shown := slices.IndexFunc(rounds, func(r bracketRound) bool { return r.Number == v.askedRound })
		if shown < 0 {
			shown = slices.IndexFunc(rounds, func(r bracketRound) bool { return r.On })
		}
		rounds[(shown+len(rounds))%len(rounds)].Shown = true
	}
	return all
}

// join says how a line leads from each match of a column to the next column, where its winner plays beside it.
func join(column, next []matchCard) {
	for i := range column {
		ways := []string{"level"}
		if len(column) == 2*len(next) {
			ways = []string{"down", "up"}
		} else if len(column) != len(next) {
			return
		}
		if slices.Contains(next[i/len(ways)].from, series.Source{Match: column[i].Number}) {
			column[i].Onward = ways[i%len(ways)]
		}
	}
}

// isOn reports whether a match is being played, or about to be.
func (v tournamentView) isOn(m matchView) bool {
	return m.State == series.Ready && v.State == store.Playing
}

func (v tournamentView) roundTitle(m matchView) string {
	key := "tournament.round"
	switch left := v.Matches[len(v.Matches)-1].Round - m.Round; {
	case m.Bracket == series.Final:
		key += "-final-" + strconv.Itoa(m.Round)
	case m.Bracket != "":
		key += "-" + string(m.Bracket)
	case !v.IsLeague() && left == 0:
		key += "-final-1"
	case !v.IsLeague() && left == 1:
		key = "web.tournament.semi-finals"
	}
	return v.names.t(key, "number", m.Round)
}

// matchCard is what the template of one match needs.
type matchCard struct {
	matchView
	On, InPercent bool
	// Onward is up, down or level, or empty if no line leaves it.
	Onward string
}

func (v tournamentView) card(m matchView) matchCard {
	return matchCard{matchView: m, On: v.isOn(m), InPercent: v.Game != ""}
}

// Figure is a side's total, as the game shows it.
func (c matchCard) Figure(total *float64) string {
	if c.InPercent {
		return percent(*total / 100)
	}
	return strconv.Itoa(rounded(*total))
}

// OnNow are the matches that a phone shows above the bracket.
func (v tournamentView) OnNow() (cards []matchCard) {
	for _, m := range v.Matches {
		if v.isOn(m) {
			cards = append(cards, v.card(m))
		}
	}
	return cards
}

// Summary is for the template, which cannot name an embedded field that is not exported.
func (v tournamentView) Summary() tournamentSummary { return v.tournamentSummary }
