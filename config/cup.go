package config

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Cup is a run of short games with no appeal rounds.
type Cup struct {
	ID          string // lower case, with dashes
	DisplayName string // with & colour codes
	Enabled     bool
	// Pool has at least one game's id, each once.
	Pool []string
	// Games is how many are played, and Choices how many of the pool each vote is among.
	Games, Choices int
	// FillTo is how many entrants bots make the cup up to.
	FillTo     int
	Difficulty contest.Difficulty
	// Wait is how long others have to join.
	Wait time.Duration
}

// Cup returns the cup with this id, in any case and with _ or -; or nil.
func (c *Config) Cup(id string) *Cup {
	id = suggest.Fold(id)
	if i := slices.IndexFunc(c.Cups, func(cup Cup) bool { return suggest.Fold(cup.ID) == id }); i >= 0 {
		return &c.Cups[i]
	}
	return nil
}

func (l *loader) defaultCup(id string) Cup {
	cup := Cup{
		ID: id, DisplayName: title(id), Enabled: true, Games: 4, Choices: 3, FillTo: 4,
		Difficulty: contest.Difficulties()[1], Wait: 10 * time.Second,
		// These last at most 35 s.
		Pool: []string{
			"timing", "wave", "balance", "beat", "whack", "recipe", "harvest", "steady", "sigil", "patience",
		},
	}
	cup.Pool = slices.DeleteFunc(cup.Pool, func(id string) bool { return l.Games.Find(id) == nil })
	if len(cup.Pool) < cup.Choices {
		cup.Pool = slices.Compact(slices.Sorted(slices.Values(defaultRules(l.Games).Pool)))
	}
	if id == "quick" {
		cup.DisplayName = "Quick Cup"
	}
	return cup
}

func (l *loader) cups(field *[]Cup) value {
	return named(field, "CUP", l.defaultCup, func(c Cup) string { return c.ID }, l.cup)
}

func (l *loader) cup(c *Cup) value {
	const mostGames = 20
	pool := l.ifValid(words(l, &c.Pool, maxEntries, l.game), func(n *yamlread.Node) {
		if len(c.Pool) == 0 {
			n.Errorf("a cup needs at least one game in the pool")
		} else if len(slices.Compact(slices.Sorted(slices.Values(c.Pool)))) < len(c.Pool) {
			n.Errorf("a game is listed twice; list each once")
		}
	})
	return switchable(&c.Enabled, section(
		declare("enabled", boolean(&c.Enabled), "Offer it."),
		declare("display-name", displayName(&c.DisplayName), nameHelp),
		declare("pool", pool, "None repeats until all have been played."),
		declare("games", whole(&c.Games, 1, mostGames), "How many are played."),
		declare("choices", whole(&c.Choices, 1, 5), "Games in each vote. 1 is no vote."),
		declare("fill-to", whole(&c.FillTo, 2, contest.MaxContestants), "Bots fill it to this many."),
		declare("difficulty", choice(&c.Difficulty, contest.Difficulties()...), "Of the bots."),
		declare("wait", longDuration(&c.Wait, 5*time.Minute), "For others to join."),
	)).then(func(n *yamlread.Node) {
		if c.ID == "leave" {
			n.Errorf("/cup leave is a command; give the cup another id")
		}
	})
}
