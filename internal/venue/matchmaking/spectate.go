package matchmaking

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// SpectateCommand is /contest spectate.
func SpectateCommand() command.Action {
	return command.Do1(command.HallOrPlayer(), spectate)
}

func spectate(c *command.Caller, hallOrPlayer string) {
	if m := match.Of(c.Player); m != nil && m.SwitchBoard(c.Player, hallOrPlayer) {
		return
	}
	listings := c.Directory.Matches(hallOrPlayer)
	if len(listings) == 0 {
		tellNoContests(c)
		return
	}
	// Starting after the caller's own lets them go round the contests.
	own := slices.IndexFunc(listings, func(l directory.Listing) bool { return l.Match.Room() == c.Player.Room() })
	listings = slices.Concat(listings[own+1:], listings[:own+1])
	hasSeat := func(l directory.Listing) bool {
		return l.Status.Spectators < contest.MaxSpectators && l.MayWatch(c.Player)
	}
	watch(c, listings[max(slices.IndexFunc(listings, hasSeat), 0)])
}

func watch(c *command.Caller, listing directory.Listing) {
	switch p := c.Player; {
	case !mayChangeRoom(p):
	case p.Room() == listing.Match.Room():
		p.Tell("spectate.already")
	default:
		if c.Directory.Watch(p, listing); !p.Moving() {
			return
		}
		c.Env.Parties.Lead(p, func(member *room.Player) {
			if member.Room() != listing.Match.Room() && !lobby.IsPlaying(member) {
				c.Directory.Watch(member, listing)
			}
		})
	}
}

func tellNoContests(c *command.Caller) {
	c.Reply(text.Join(c.Say("contest.none"), c.Button("/contest", "button.contests")))
}

// ListCommand is /contest list.
func ListCommand() command.Action { return command.Do(listContests) }

func listContests(c *command.Caller) {
	const mostListed = 15
	listings := c.Directory.Matches("")
	if len(listings) == 0 {
		tellNoContests(c)
	}
	for _, l := range listings[:min(len(listings), mostListed)] {
		line := c.Say("contest.listed", l.Details()...)
		if l.HasSlot && c.Can(room.Permission(l.Hall.Permission)) {
			join := "/contest join " + l.Hall.ID + " " + l.Category.ID + " " + l.Rank.String()
			line = text.Join(line, c.Button(join, "button.join"))
		} else if people := l.People(); len(people) > 0 && c.Player != nil && l.MayWatch(c.Player) {
			line = text.Join(line, c.Button("/contest spectate "+people[0], "button.watch"))
		}
		c.Reply(line)
	}
	if len(listings) > mostListed {
		c.Tell("list.more", lang.Int("count", len(listings)-mostListed))
	}
}
