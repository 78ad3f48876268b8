package venue

import (
	"slices"

	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/daily"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/shop"
)

// The lobby has four menus, each with a character and a hotbar item: contests, games, friends and the player's own.
// These are the features that the last three lead to, in order.

func gamesEntries() []command.Entry {
	return []command.Entry{
		command.Link("clock", "daily").If(func(c *command.Caller) bool {
			return daily.IsOn(c.Content.Config) && c.Can(daily.Permission)
		}),
		command.Link("skeleton_skull", "race").If(func(c *command.Caller) bool { return progress.MayRace(c.Player) }),
		command.Link("gold_block", "top"),
		command.Link("spyglass", "replay"),
	}
}

func friendsEntries(options Options) []command.Entry {
	return []command.Entry{
		command.Link("gold_ingot", "cup").If(func(c *command.Caller) bool { return c.Content.HasCups() }),
		command.Link("iron_sword", "duel").If(func(c *command.Caller) bool {
			return slices.ContainsFunc(c.Content.Games, c.Player.MayChoose)
		}),
		command.Link("ender_eye", "watch"),
		command.Link("golden_sword", "tournament").If(func(*command.Caller) bool { return options.tournaments.Any() }),
		command.Link("firework_rocket", "event").If(func(c *command.Caller) bool {
			return len(c.Content.Config.Schedules) > 0
		}),
	}
}

func youEntries() [][]command.Entry {
	return [][]command.Entry{
		{command.Link("bone", "partner"), shop.Entry, progress.MedalsEntry},
		{
			command.Link("book", "stats"),
			command.Link("gold_nugget", "points"),
			command.Link("cherry_sapling", "season").If(func(c *command.Caller) bool {
				return c.Content.Config.Seasons.Enabled
			}),
			command.Link("note_block", "calibrate").If(func(c *command.Caller) bool { return !c.Player.IsBedrock() }),
		},
	}
}
