package cli

import (
	"cmp"
	"slices"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/minigames"
)

type simulateContestCommand struct {
	Category string `placeholder:"C" complete:"categories" help:"By default, the hall's first."`
	Rank     string `default:"normal" placeholder:"R" complete:"ranks" longhelp:"rank"`
	Seat     string `placeholder:"PLAYER" complete:"seats" longhelp:"seat"`
	Runs     int    `default:"1" placeholder:"N" help:"How many contests, each with the next seed. By default 1."`
}

func (simulateContestCommand) Help() string {
	return "Use it to see how a hall's rounds and weight play out. Nothing is stored. The story is the first " +
		"contest's, and wins counts the first places of the seat, or with none of the first bot." +
		examples("simulate contest --hall party --category cute --seed 7",
			"simulate contest --seat greedy --rank master --runs 500 --json")
}

// simulatedContests is the first contest's record, and the count of wins in them all.
type simulatedContests struct {
	store.Contest
	Runs int `json:"runs"`
	Wins int `json:"wins"`
}

// hold holds one contest, and reports whether whoever entered first won it.
func (c simulateContestCommand) hold(
	setup contest.Setup, prepare func(string) (*minigames.Definition, minigames.Setup, error),
) (held *contest.Contest, events []contest.Event, won bool, err error) {
	if c.Seat != "" {
		return bots.SimulateSeat(setup, prepare, c.Seat)
	}
	if held, events, err = bots.Simulate(setup, prepare); err != nil {
		return nil, nil, false, err
	}
	first := held.Contestants()[0].ID
	won = slices.ContainsFunc(held.Standings(), func(s contest.Standing) bool { return s.ID == first && s.Place == 1 })
	return held, events, won, nil
}

func (c simulateContestCommand) Run(s *streams, games minigames.List, shared *simulateCommand) error {
	rank, ok := contest.ParseRank(c.Rank)
	if !ok {
		return usageError{unknown("rank", c.Rank, content.RankIDs())}
	}
	if c.Runs < 1 || c.Runs > maxRuns {
		return usagef("--runs must be from 1 to %d, not %d", maxRuns, c.Runs)
	}
	if c.Seat != "" {
		seat, err := choose("seat", c.Seat, bots.Seats())
		if c.Seat = seat; err != nil {
			return usageError{err}
		}
	}
	loaded, library, err := shared.load(s, games)
	if err != nil {
		return err
	}
	hall, err := shared.hall(loaded.Config)
	if err != nil {
		return err
	}
	offered := content.CategoryIDs(hall)
	chosen, err := choose("category", cmp.Or(c.Category, offered[0]), offered)
	if err != nil {
		return err
	}
	category := hall.Categories[slices.Index(offered, chosen)].Category
	setup := contest.Setup{
		Rules: hall.Rules, Roster: loaded.Config.Roster, Category: category, Rank: rank, Seed: shared.Seed,
	}
	prepare := func(id string) (*minigames.Definition, minigames.Setup, error) {
		game := loaded.Games.Find(id)
		prepared, err := content.Prepare(library, game, shared.hallSetup(loaded, hall, game, rank))
		return game, prepared.Setup, err
	}
	held, events, won, err := c.hold(setup, prepare)
	if err != nil {
		return err
	}
	result := simulatedContests{Contest: progress.StoredContest("simulated", hall.ID, held), Runs: c.Runs}
	for run := 1; ; run++ {
		if won {
			result.Wins++
		}
		if setup.Seed++; run == c.Runs {
			break
		}
		if _, _, won, err = c.hold(setup, prepare); err != nil {
			return err
		}
	}
	return s.answer(result, func() {
		s.say("%s: a %s contest at %s rank (seed %d)",
			text.Styled(hall.DisplayName), text.Styled(category.Name), rank, shared.Seed)
		printer := contestPrinter{s, held, loaded.Games}
		for _, event := range events {
			printer.print(event)
		}
		s.say("")
		s.table(standingRows(result.Contest))
		if c.Seat != "" || c.Runs > 1 {
			s.say("")
			s.say("%s won %d of %s.", cmp.Or(c.Seat, "The first bot"), result.Wins, count(c.Runs, "contest"))
		}
	})
}
