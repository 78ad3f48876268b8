package venue

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

// decide shows the final standings and stores them.
func (t *theatre) decide(standings []contest.Standing) {
	t.decided = true
	t.cast.Podium(standings)
	t.audience.Cheer(1)
	var listeners []queue.Done
	for _, g := range t.guests {
		if own, stayed := t.standing(g); stayed {
			g.Body.Teleport(t.home(g))
			b := t.bill // The award may come in another room.
			listeners = append(listeners, g.onceStored(func(credit store.Credit) { g.award(b, own, credit) }))
		}
		t.showResults(g)
	}
	record := t.record(standings)
	t.venue.log.Info("contest finished", "contest", record.ID, "hall", record.Hall, "category", record.Category, "winner", standings[0].Name)
	t.venue.keeper.SaveContest(record, func(result queue.Result) {
		for _, listener := range listeners {
			listener(result)
		}
	})
}

// standing is a guest's, if they are a contestant and have stayed.
func (t *theatre) standing(g *guest) (contest.Standing, bool) {
	for _, s := range t.contest.Standings() {
		if s.ID == g.id {
			return s, !s.Left
		}
	}
	return contest.Standing{}, false
}

func (t *theatre) showResults(g *guest) {
	standings := t.contest.Standings()
	title := g.Say("results.winner", show.Entrant(g.Language, standings[0].Entrant))
	if len(standings) > 1 && standings[1].Place == 1 {
		title = g.Say("results.tie")
	}
	if own, stayed := t.standing(g); stayed && own.Place > 1 {
		title = g.Say("results.own", lang.Int("place", own.Place))
	} else if stayed {
		title = g.Say("results.won")
	}
	g.Announce(title, nil) // The standings in chat would cover a subtitle.
	g.Ears.Play("entity.firework_rocket.large_blast", 1)
	for _, line := range show.Results(g.Language, standings, t.contest.State().Game != "") {
		g.Chat(line)
	}
}

// record is the contest as the store keeps it. Those who left get no prize, or leaving at once would pay.
func (t *theatre) record(standings []contest.Standing) store.Contest {
	hall := t.bill.hall
	record := queue.Record(store.NewID(), hall.ID, t.contest)
	record.Finished = time.Now()
	var leavers []uuid.UUID
	for i, s := range standings {
		stored := &record.Standings[i]
		stored.RunID = t.runIDs[s.ID]
		if !s.IsBot() {
			stored.Player = uuid.MustParse(s.ID)
			if s.Left {
				leavers = append(leavers, stored.Player)
			} else if s.Place <= len(hall.Points) {
				stored.Points = int64(hall.Points[s.Place-1])
			}
		}
	}
	record.Deliveries = slices.DeleteFunc(rewards.ForContest(rewardRules(hall.Rewards, false), record),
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
