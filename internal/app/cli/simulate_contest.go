package cli

import (
	"cmp"
	"slices"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/minigames"
)

type simulateContestCommand struct {
	Category string `placeholder:"C" complete:"categories" help:"By default, the hall's first."`
	Rank     string `default:"normal" placeholder:"R" complete:"ranks" help:"${rankHelp}"`
}

func (simulateContestCommand) Help() string {
	return "Use it to see how a hall's rounds and weight play out. Nothing is stored." +
		examples("simulate contest", "simulate contest --hall party --category cute --seed 7")
}

func rankNames() []string {
	return names([]contest.Rank{contest.Normal, contest.Super, contest.Hyper, contest.Master}, contest.Rank.String)
}

func (c simulateContestCommand) Run(s *streams, games minigames.List, shared *simulateCommand) error {
	rank, ok := contest.ParseRank(c.Rank)
	if !ok {
		return usageError{unknown("rank", c.Rank, rankNames())}
	}
	loaded, library, err := shared.load(s, games)
	if err != nil {
		return err
	}
	hall, err := shared.hall(loaded.Config)
	if err != nil {
		return err
	}
	offered := categoryIDs(hall)
	chosen, err := choose("category", cmp.Or(c.Category, offered[0]), offered)
	if err != nil {
		return err
	}
	category := hall.Categories[slices.Index(offered, chosen)].Category
	setup := contest.Setup{
		Rules: hall.Rules, Roster: loaded.Config.Roster, Category: category, Rank: rank, Seed: shared.Seed,
	}
	held, events, err := bots.Simulate(setup, func(id string) (*minigames.Definition, minigames.Setup, error) {
		game := loaded.Games.Find(id)
		prepared, err := content.Prepare(library, game, loaded.HallSetup(hall, game))
		return game, prepared.Setup, err
	})
	if err != nil {
		return err
	}
	record := queue.Record("simulated", hall.ID, held)
	return s.answer(record, func() {
		s.say("%s: a %s contest at %s rank (seed %d)",
			text.Styled(hall.DisplayName), text.Styled(category.Name), rank, shared.Seed)
		printer := contestPrinter{s, held, loaded.Games}
		for _, event := range events {
			printer.print(event)
		}
		s.say("")
		s.table(standingRows(record))
	})
}
