package venue

import (
	"fmt"
	"math"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

func (c *caller) listHalls([]string) {
	for _, hall := range c.venue.Live().Halls {
		line := c.say("hall.listed", lang.String("id", hall.ID), lang.String("hall", hall.Name), lang.String("categories", strings.Join(hall.Categories, ", ")),
			lang.Int("running", len(hall.Contests)), lang.Int("queue", hall.Queue))
		c.reply(text.Join(line, c.button("/hall info "+hall.ID, "button.info")))
	}
}

func (c *caller) describeHall(args []string) {
	i, ok := c.choose("hall", append(args, c.hallNames()[0])[0], c.hallNames())
	if !ok {
		return
	}
	hall := &c.programme.Config.Halls[i]
	rules := hall.Rules
	c.tell("hall.heading", show.Hall(hall), lang.String("id", hall.ID))
	c.tell("hall.size", lang.Int("min", rules.MinContestants), lang.Int("max", rules.MaxContestants), lang.Int("rounds", rules.Rounds), lang.Int("copies", hall.Copies))
	c.tell("hall.minigames", lang.String("mode", string(rules.Selection)), show.Decimal("weight", rules.ScoreWeight), lang.Percent("share", hall.Share()), lang.Int("band", hall.SkillBand))
	games := rules.Pool
	if rules.Selection == contest.CategoryBased {
		games = nil
		for _, category := range hall.Categories {
			games = append(games, category.ID+": "+rules.MappedGame(category.Category))
		}
	}
	c.tell("hall.games", lang.String("games", strings.Join(games, ", ")))
	c.tell("hall.song", lang.String("song", hall.Settings[songGame][songSetting]), lang.String("difficulty", hall.Settings[songGame][difficultySetting]))
	if rules.AllowSkip {
		c.tell("hall.skip", lang.Percent("penalty", rules.SkipPenalty))
	}
	if rules.Bots.Enabled {
		c.tell("hall.bots", lang.Nested("difficulty", "difficulty."+string(rules.Bots.Difficulty), c.say("hall.by-rank").String()))
	}
}

func (c *caller) reload([]string) {
	c.venue.inBackground(func() { c.report(c.venue.options.Reload()) })
}

// TellAdmins shows the admins who are online the outcome of a reload that none of them asked for.
func (v *Venue) TellAdmins(outcome Reloaded) {
	for _, g := range v.desk.everyone() {
		g.post(func() {
			if g.access&command.Admins != 0 {
				g.caller().report(outcome)
			}
		})
	}
}

func (c *caller) report(outcome Reloaded) {
	const mostListed = 20
	list := func(key string, problems []string) {
		for _, problem := range problems[:min(len(problems), mostListed)] {
			c.tell(key, lang.String("problem", problem))
		}
		if len(problems) > mostListed {
			c.tell("list.more", lang.Int("count", len(problems)-mostListed))
		}
	}
	list("admin.warning", outcome.Warnings)
	list("admin.fault", outcome.Faults)
	if len(outcome.Faults) > 0 {
		c.tell("reload.refused", lang.Int("count", len(outcome.Faults)))
		return
	}
	c.tell("reload.done")
	if len(outcome.NeedRestart) > 0 {
		c.tell("reload.restart", lang.String("keys", strings.Join(outcome.NeedRestart, ", ")))
	}
}

func (c *caller) where([]string) {
	at := c.guest.Body.Spot()
	tidy := func(blocks float64) float64 { return math.Round(blocks*100) / 100 }
	c.tell("hall.where", lang.String("position", fmt.Sprintf("[%g, %g, %g, %d]", tidy(at.X), tidy(at.Y), tidy(at.Z), int(math.Round(float64(at.Yaw))))))
}
