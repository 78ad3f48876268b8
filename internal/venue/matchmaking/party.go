package matchmaking

import (
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// enterContest takes the caller's party along, at the highest rank up to the chosen one that all its players have
// opened. A member who does not lead asks their leader instead.
func enterContest(c *command.Caller, choice directory.ContestChoice) {
	p := c.Player
	if !mayChangeRoom(p) {
		return
	}
	if refusal, ok := c.Directory.Admits(p, choice); !ok {
		p.Chat(refusal)
		return
	}
	what := func(leader *room.Player) text.Text {
		return leader.Say("party.a-contest", messages.CategoryID(choice.Category))
	}
	if c.Env.Parties.AskLeader(p, "/contest join "+choice.Hall+" "+choice.Category, what) {
		return
	}
	lowest := choice
	lowest.Rank = contest.Normal
	opened := map[*room.Player]contest.Rank{p: progress.HighestRank(p, choice.Category)}
	admits := func(member *room.Player) (text.Text, bool) {
		opened[member] = progress.HighestRank(member, choice.Category)
		return c.Directory.Admits(member, lowest)
	}
	gather(c, c.Env.Content().Config.Hall(choice.Hall), admits, func(group directory.Group) {
		shared := choice
		for _, member := range group.Players {
			shared.Rank = min(shared.Rank, opened[member])
			group.MixedRanks = group.MixedRanks || opened[member] != opened[p]
		}
		if shared != choice {
			p.Tell("party.rank", messages.Rank(shared.Rank.String()))
		}
		c.Directory.Enter(group, shared)
	})
}

// gather calls then with those of the caller's party who come to a hall, unless the caller has entered another contest
// meanwhile.
func gather(
	c *command.Caller, hall *config.Hall, admits func(*room.Player) (text.Text, bool), then func(directory.Group),
) {
	if hall == nil { // A reload has just removed it.
		c.Tell("contest.hall-gone")
		return
	}
	c.Env.Parties.Gather(c.Player, hall.Rules.MaxContestants, admits, func(group room.Group) {
		if mayChangeRoom(c.Player) {
			then(directory.Group{Group: group})
		}
	})
}

// hasBedrock reports whether the player, or anyone who follows them, is on Bedrock.
func hasBedrock(p *room.Player) bool {
	return p.IsBedrock() || slices.ContainsFunc(p.Env.Parties.Followers(p), (*room.Player).IsBedrock)
}

// suitsParty reports whether a contest that is taking entries is a good quick start for those who follow a player.
func suitsParty(c *command.Caller, l directory.Listing) bool {
	followers := c.Env.Parties.Followers(c.Player)
	unseen := hasBedrock(c.Player) && c.Content.MayNeedBoard(l.Hall, l.Category.Category)
	return len(followers) == 0 || l.Entered+len(followers) < l.Hall.Rules.MaxContestants && !unseen
}
