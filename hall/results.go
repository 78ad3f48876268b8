package hall

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/keeper"
	"github.com/contesthall/contesthall/internal/messages"
	"github.com/contesthall/contesthall/internal/programme"
	"github.com/contesthall/contesthall/internal/rewards"
	"github.com/contesthall/contesthall/internal/show"
	"github.com/contesthall/contesthall/internal/store"
)

// decide shows the final standings and stores them.
func (t *theatre) decide(standings []contest.Standing) {
	t.cast.Podium(standings)
	t.audience.Cheer(1)
	var listeners []keeper.Done
	for _, g := range t.guests {
		subtitle := g.Say("results.watched")
		if i := slices.IndexFunc(standings, func(s contest.Standing) bool { return s.ID == g.id }); i >= 0 && t.competes(g) {
			g.Body.Teleport(t.home(g))
			subtitle = g.Say("results.own", messages.Int("place", standings[i].Place), show.Whole("total", standings[i].Total))
			listeners = append(listeners, g.onceStored(func(credit store.Credit) { g.award(t.bill, standings[i], credit) }))
		}
		g.Announce(g.Say("results.winner", show.Entrant(g.Language, standings[0].Entrant)), subtitle)
		g.Ears.Play("entity.firework_rocket.large_blast", 1)
		for _, line := range show.Results(g.Language, standings, t.contest.State().Game != "") {
			g.Chat(line)
		}
	}
	record := t.record(standings)
	t.venue.log.Info("contest finished", "contest", record.ID, "hall", record.Hall, "category", record.Category, "winner", standings[0].Name)
	t.venue.keeper.SaveContest(record, func(result keeper.Result) {
		for _, listener := range listeners {
			listener(result)
		}
	})
}

// record is the contest as the store keeps it. Those who left get no prize, or leaving at once would pay.
func (t *theatre) record(standings []contest.Standing) store.Contest {
	hall := t.bill.hall
	record := store.Contest{
		ID: store.NewID(), Hall: hall.ID, Category: t.bill.category.ID, Rank: t.bill.rank.String(),
		Game: t.contest.State().Game, Weight: hall.Rules.ScoreWeight, Finished: time.Now(),
	}
	var leavers []uuid.UUID
	for _, s := range standings {
		stored := store.Standing{
			Name: s.Name, Bot: s.IsBot(), Place: s.Place, Partner: s.Partner, Appeal: float64(s.Appeal), Votes: s.Votes,
			Minigame: s.Minigame, GamePoints: s.Bonus, Total: s.Total, Skipped: s.Skipped, RunID: t.runIDs[s.ID], Ribbon: s.Ribbon,
		}
		if !s.IsBot() {
			stored.Player = uuid.MustParse(s.ID)
			if s.Left {
				leavers = append(leavers, stored.Player)
			} else if s.Place <= len(hall.Points) {
				stored.Points = int64(hall.Points[s.Place-1])
			}
		}
		record.Standings = append(record.Standings, stored)
	}
	record.Deliveries = slices.DeleteFunc(rewards.ForContest(programme.RewardRules(hall.Rewards, false), record),
		func(d store.Delivery) bool { return slices.Contains(leavers, d.Player) })
	return record
}

// award tells a guest of a stored ribbon, and adds it to their profile.
func (g *guest) award(b bill, standing contest.Standing, credit store.Credit) {
	if !standing.Ribbon {
		return
	}
	before := g.highestRank(b.category.ID)
	g.profile.Ribbons = append(g.profile.Ribbons, store.Ribbon{Category: b.category.ID, Rank: b.rank.String(), Count: 1})
	g.Tell("results.ribbon", b.names()...)
	if opened := g.highestRank(b.category.ID); opened > before && credit.NewRibbon {
		g.Tell("results.rank-opened", show.Category(b.category.Category), show.Rank(opened.String()))
	}
}
