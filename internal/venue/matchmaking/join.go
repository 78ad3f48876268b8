// Package matchmaking is how players choose a contest to enter or to watch, by command or from a menu.
package matchmaking

import (
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// joinRequest is what /contest join is asked for. What is left out is chosen for the player.
type joinRequest struct {
	hall     *config.Hall
	category string
	rank     *contest.Rank
	// friend, if set, is the player whose contest to enter. Another room may own them.
	friend *room.Player
}

// JoinCommand is /contest join.
func JoinCommand() command.Action {
	request := command.Arg[joinRequest]{
		Usage: "[HALL|PLAYER] [CATEGORY] [RANK]", Parse: parseJoin, Suggest: suggestJoin, Greedy: true,
	}
	return command.Do1(request, join)
}

// openHalls lists those that take entries, in the config's order.
func openHalls(c *command.Caller) (halls []*config.Hall) {
	for i, hall := range c.Content.Config.Halls {
		if c.Directory.IsOpen(hall.ID) {
			halls = append(halls, &c.Content.Config.Halls[i])
		}
	}
	return halls
}

// takeHall takes a hall from the front of words, or else finds the first that has the category that they start with:
// an open one, if there is one.
func takeHall(c *command.Caller, words []string) (hall *config.Hall, rest []string) {
	if hall := c.Content.Config.Hall(words[0]); hall != nil {
		return hall, words[1:]
	}
	halls := openHalls(c)
	for i := range c.Content.Config.Halls {
		halls = append(halls, &c.Content.Config.Halls[i])
	}
	for _, hall := range halls {
		if _, offered := suggest.Exact(words[0], content.CategoryIDs(hall)); offered {
			return hall, words
		}
	}
	return nil, words
}

// contestNames lists the open halls, and the categories of the first.
func contestNames(c *command.Caller) (names []string) {
	halls := openHalls(c)
	for _, hall := range halls {
		names = append(names, hall.ID)
	}
	if len(halls) > 0 {
		names = append(names, content.CategoryIDs(halls[0])...)
	}
	return names
}

func suggestJoin(c *command.Caller, before []string) []string {
	if len(before) == 0 {
		names := contestNames(c)
		for _, listing := range c.Directory.Matches("") {
			if listing.HasSlot {
				names = append(names, listing.People()...)
			}
		}
		return names
	}
	switch hall, rest := takeHall(c, before); {
	case hall == nil || len(rest) > 1:
		return nil
	case len(rest) == 0:
		return content.CategoryIDs(hall)
	}
	return content.RankIDs()
}

func parseJoin(c *command.Caller, words []string) (request joinRequest, rest []string, ok bool) {
	if request.hall, words = takeHall(c, words); request.hall == nil {
		if friend := c.Directory.Find(words[0]); friend != nil {
			return joinRequest{friend: friend}, words[1:], true
		}
		c.TellUnknown("hall", words[0], suggestJoin(c, nil))
		return request, nil, false
	}
	if len(words) == 0 {
		return request, nil, true
	}
	request.category, ok = c.Choose("category", words[0], content.CategoryIDs(request.hall))
	if !ok || len(words) == 1 {
		return request, nil, ok
	}
	name, ok := c.Choose("rank", words[1], content.RankIDs())
	rank, _ := contest.ParseRank(name)
	request.rank = &rank
	return request, words[2:], ok
}

func join(c *command.Caller, request joinRequest) {
	if request.friend != nil {
		joinFriend(c, request.friend)
		return
	}
	if choice, ok := choose(c, request); ok {
		enterContest(c, choice)
	} else {
		c.Tell("contest.all-closed")
	}
}

// choose fills in what a request leaves out. It is false if that is the hall, and none is open.
func choose(c *command.Caller, request joinRequest) (directory.ContestChoice, bool) {
	if request.category == "" {
		return quickChoice(c, request.hall)
	}
	choice := highestChoice(c.Player, request.hall, request.category)
	if request.rank != nil {
		choice.Rank = *request.rank
	}
	return choice, true
}

// joinFriend enters the very contest that another player is in, or offers to watch it if it has no place left.
func joinFriend(c *command.Caller, friend *room.Player) {
	name := friend.Name()
	listings := slices.DeleteFunc(c.Directory.Matches(""), func(l directory.Listing) bool {
		return !slices.Contains(l.Competing, friend.ID)
	})
	offerToWatch := func() {
		watch := c.Button("/contest spectate "+name, "button.watch")
		c.Reply(text.Join(c.Say("contest.friend-started", messages.Player(name)), watch))
	}
	switch {
	case !mayChangeRoom(c.Player):
	case len(listings) == 0:
		c.Tell("contest.friend-not-in", messages.Player(name))
	case !c.Directory.IsOpen(listings[0].Hall.ID):
		c.Tell("contest.hall-closed", messages.Hall(listings[0].Hall))
	case !listings[0].HasSlot:
		offerToWatch()
	default:
		admits := func(member *room.Player) (text.Text, bool) { return listings[0].Admits(member, room.Compete) }
		gather(c, listings[0].Hall, admits, func(group directory.Group) {
			if !c.Directory.EnterMatch(group, listings[0]) {
				offerToWatch()
			}
		})
	}
}

// highestChoice is the contest at the highest rank that is open to a player.
func highestChoice(p *room.Player, hall *config.Hall, category string) directory.ContestChoice {
	return directory.ContestChoice{Hall: hall.ID, Category: category, Rank: progress.HighestRank(p, category)}
}

// quickChoice prefers a contest where others are waiting, in the given hall or, with nil, in any.
func quickChoice(c *command.Caller, hall *config.Hall) (directory.ContestChoice, bool) {
	for _, listing := range c.Directory.WithSlots() {
		suits := (hall == nil || hall.ID == listing.Hall.ID) && suitsParty(c, listing)
		if _, admitted := listing.Admits(c.Player, room.Compete); admitted && suits {
			return listing.Choice(), true
		}
	}
	if hall == nil {
		halls := openHalls(c)
		if len(halls) == 0 {
			return directory.ContestChoice{}, false
		}
		mayEnter := func(h *config.Hall) bool { return c.Can(room.Permission(h.Permission)) }
		hall = halls[max(slices.IndexFunc(halls, mayEnter), 0)]
	}
	playable := func(category config.Category) bool {
		return !hasBedrock(c.Player) || !c.Content.MayNeedBoard(hall, category.Category)
	}
	return highestChoice(c.Player, hall, hall.Categories[max(slices.IndexFunc(hall.Categories, playable), 0)].ID), true
}

// mayChangeRoom is false for a contestant, who is told so unless they are only on their way to the contest.
func mayChangeRoom(p *room.Player) bool {
	if p.Competing() && !p.Moving() {
		p.TellInContest()
	}
	return !p.Competing()
}
