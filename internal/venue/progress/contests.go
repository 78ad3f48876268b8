package progress

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// SaveContest stores a decided contest with its points, ribbons and rewards. Once that is committed it tells the
// finishers what they earned, in whichever room they are by then.
func SaveContest(env *room.Env, played directory.Contest, result directory.MatchResult) {
	standings := result.Contest.Standings()
	var listeners []queue.Done
	for _, p := range result.Finishers {
		ribbon := slices.IndexFunc(standings, func(s contest.Standing) bool { return s.ID == p.ID && s.Ribbon })
		listeners = append(listeners, onceStored(p, func(credit store.Credit) {
			p.Profile.ContestsEntered++
			if ribbon >= 0 && !played.NoRibbon {
				addRibbon(p, played, credit)
				partner.TellRibbon(p, standings[ribbon].Partner)
			}
			if credit.Unpaid == store.DailyLimitReached {
				p.Tell("results.limit", lang.Int("limit", played.Hall.DailyLimit))
			}
		}))
	}
	record := contestRecord(played, result)
	env.Log.Info("contest finished",
		"contest", record.ID, "hall", record.Hall, "category", record.Category, "winner", standings[0].Name)
	env.Storage.SaveContest(record, func(result queue.Result) {
		for _, listener := range listeners {
			listener(result)
		}
	})
}

// contestRecord is the contest as the store keeps it. Those who left get no prize, or leaving at once would pay.
func contestRecord(played directory.Contest, result directory.MatchResult) store.Contest {
	hall := played.Hall
	record := StoredContest(store.NewID(), hall.ID, result.Contest)
	record.Finished, record.DailyLimit = time.Now(), &hall.DailyLimit
	var leavers []uuid.UUID
	for i, s := range result.Contest.Standings()[:len(record.Standings)] {
		stored := &record.Standings[i]
		stored.RunID, stored.Ribbon = result.RunIDs[s.ID], stored.Ribbon && !played.NoRibbon
		stored.Turns = StoredTurns(result.Turns, s.ID)
		if !s.IsBot() {
			stored.Player = uuid.MustParse(s.ID)
			if s.Left {
				leavers = append(leavers, stored.Player)
			} else if s.Place <= len(hall.Points) {
				stored.Points = int64(hall.Points[s.Place-1])
			}
		}
	}
	rewarded := record
	rewarded.Standings = slices.Clone(record.Standings)
	for i, s := range rewarded.Standings {
		rewarded.Standings[i].Name = cmp.Or(result.NetworkNames[s.Player.String()], s.Name)
	}
	record.Deliveries = slices.DeleteFunc(rewards.ForContest(RewardRules(hall.Rewards, false), rewarded),
		func(d store.Delivery) bool { return slices.Contains(leavers, d.Player) })
	return record
}

// addRibbon adds a stored ribbon to the player's profile, and tells them of it and of any rank that it opens.
func addRibbon(p *room.Player, played directory.Contest, credit store.Credit) {
	category := played.Category.Category
	before := HighestRank(p, category.ID)
	ribbon := store.Ribbon{Category: category.ID, Rank: played.Rank.String(), Count: 1}
	p.Profile.Ribbons = append(p.Profile.Ribbons, ribbon)
	p.Tell("results.ribbon", played.Names()...)
	if opened := HighestRank(p, category.ID); opened > before && credit.NewRibbon {
		p.Tell("results.rank-opened", messages.Category(category), messages.Rank(opened.String()))
	}
}
