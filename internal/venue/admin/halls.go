package admin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

// HallListCommand is /hall list.
func HallListCommand() command.Action { return command.Do(listHalls) }

func listHalls(c *command.Caller) {
	for _, hall := range c.Directory.Live().Halls {
		line := c.Say("hall.listed", lang.String("id", hall.ID), lang.String("hall", hall.Name),
			lang.String("categories", strings.Join(hall.Categories, ", ")),
			lang.Int("running", len(hall.Contests)), lang.Int("queue", hall.Queue))
		if hall.Closed {
			line = text.Join(line, c.Say("hall.is-closed"))
		}
		c.Reply(text.Join(line, c.Button("/hall info "+hall.ID, "button.info")))
	}
}

// HallInfoCommand is /hall info.
func HallInfoCommand() command.Action {
	return command.Do1(command.OneOf("[HALL]", "hall", command.HallIDs), describeHall)
}

func describeHall(c *command.Caller, id string) {
	hall := c.Content.Config.Hall(cmp.Or(id, c.Content.Config.Halls[0].ID))
	rules := hall.Rules
	c.Tell("hall.heading", messages.Hall(hall), lang.String("id", hall.ID))
	if !c.Directory.IsOpen(hall.ID) {
		c.Tell("contest.hall-closed", messages.Hall(hall))
	}
	c.Tell("hall.size", lang.Int("min", rules.MinContestants), lang.Int("max", rules.MaxContestants),
		lang.Int("rounds", rules.Rounds), lang.Int("copies", hall.Copies))
	c.Tell("hall.minigames", lang.String("mode", string(rules.Selection)), lang.Int("band", hall.SkillBand),
		messages.Decimal("weight", rules.ScoreWeight), lang.Percent("share", hall.Share()))
	games := rules.Pool
	if rules.Selection == contest.CategoryBased {
		games = nil
		for _, category := range hall.Categories {
			games = append(games, category.ID+": "+rules.MappedGame(category.Category))
		}
	}
	c.Tell("hall.games", lang.String("games", strings.Join(games, ", ")))
	describeRanks(c, hall)
	if game := songGame(c); game != nil {
		settings := hall.Settings[game.ID]
		c.Tell("hall.song", lang.String("song", cmp.Or(strings.Join(hall.Playlist, ", "), settings[music.SongSetting])),
			lang.String("difficulty", settings[music.DifficultySetting]))
	}
	if rules.AllowSkip {
		c.Tell("hall.skip", lang.Percent("penalty", rules.SkipPenalty))
	}
	if rules.Bots.Enabled {
		byRank := c.Say("hall.by-rank").String()
		c.Tell("hall.bots", lang.Nested("difficulty", "difficulty."+string(rules.Bots.Difficulty), byRank))
	}
}

// describeRanks has a line for each game that the hall plays.
func describeRanks(c *command.Caller, hall *config.Hall) {
	if hall.Rules.Selection == contest.Disabled {
		return
	}
	c.Tell("hall.ranks")
	for _, game := range c.Content.Games {
		plays := slices.Contains(content.HallGames(hall), game.ID)
		switch changes := changesByRank(hall, game); {
		case plays && changes == "":
			c.Tell("hall.rank-fixed", lang.String("game", game.ID))
		case plays:
			c.Tell("hall.rank-settings", lang.String("game", game.ID), lang.String("settings", changes))
		}
	}
}

// changesByRank lists the band and the settings that differ between ranks, each with its four values.
func changesByRank(hall *config.Hall, game *minigames.Definition) string {
	var changes []string
	list := func(name string, valueIn func(minigames.Setup) string) {
		var values []string
		for rank := contest.Normal; rank <= contest.Master; rank++ {
			values = append(values, valueIn(hall.Setup(game, rank)))
		}
		if slices.Min(values) != slices.Max(values) {
			changes = append(changes, name+" "+strings.Join(values, " / "))
		}
	}
	list("band", func(setup minigames.Setup) string { return strconv.Itoa(setup.Band) })
	for _, setting := range game.Settings {
		list(setting.Key, func(setup minigames.Setup) string { return setup.Settings[setting.Key] })
	}
	return strings.Join(changes, ", ")
}
