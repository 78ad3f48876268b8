package bots

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// names are more than a contest has places. With "Bot_" before it, each fits a Minecraft name's 16 characters.
const names = "Acorn Biscuit Bolt Button Clover Cobble Comet Dynamo Fizz Gizmo Jingle Maple Mango Noodle Nugget " +
	"Pebble Pickle Piston Pixel Rivet Sprocket Tinker Waffle Widget"

// difficultyFor returns the difficulty that a hall fixes, or else the rank's: easy, medium, hard and expert in order.
func difficultyFor(rules contest.Rules, rank contest.Rank) contest.Difficulty {
	if rules.Bots.Difficulty != "" {
		return rules.Bots.Difficulty
	}
	return contest.Difficulties()[min(max(rank, contest.Normal), contest.Master)]
}

// newBot makes a bot whose name nobody entered has, nor its partner if the roster has enough.
func newBot(
	roster contest.Roster, entered []contest.Contestant, difficulty contest.Difficulty, rand *minigames.Rand,
) contest.Entrant {
	name := "Bot_" + drawFree(strings.Fields(names), entered, rand, func(name string, c contest.Contestant) bool {
		return strings.EqualFold(c.Name, "Bot_"+name)
	})
	partner := drawFree(roster.Partners, entered, rand, func(s contest.Species, c contest.Contestant) bool {
		return c.Partner == s.ID
	})
	return contest.Entrant{ID: "bot:" + name, Name: name, Partner: partner.ID, Bot: difficulty}
}

// drawFree draws an item that no contestant has, or any item if all are taken.
func drawFree[T any](
	all []T, entered []contest.Contestant, rand *minigames.Rand, has func(T, contest.Contestant) bool,
) T {
	free := slices.DeleteFunc(slices.Clone(all), func(one T) bool {
		return slices.ContainsFunc(entered, func(c contest.Contestant) bool { return has(one, c) })
	})
	if len(free) == 0 {
		free = all
	}
	return free[rand.Below(len(free))]
}

// chooseMove returns the slot that a bot picks, knowing only what the menus show.
func chooseMove(c *contest.Contest, bot contest.Entrant, rand *minigames.Rand) int {
	options := c.Preview(bot.ID)
	if len(options) == 0 {
		return contest.NoPick
	}
	skill, _ := Level(bot.Bot).Skill()
	seeksCombo, seeksJam := rand.Float() < skill.Combo, rand.Float() < skill.Jam
	rules := c.Setup().Rules
	best, bestWorth := 0, -1
	for _, option := range options {
		worth := int(float64(option.Score.Total) / option.Score.Combo)
		if seeksCombo {
			worth = option.Score.Total
			if c.State().Round < rules.Rounds {
				worth += bestAfter(option, options, rules.Combo)
			}
		}
		if seeksJam && option.Jams != "" {
			worth += int(float64(bestTotal(c.Preview(option.Jams))) * rules.JamShare)
		}
		if worth > bestWorth {
			best, bestWorth = option.Slot, worth
		}
	}
	if rand.Float() < skill.BestMove {
		return best
	}
	return (best + rand.Between(1, len(options)-1)) % len(options)
}

// bestAfter estimates the most that another move could earn in the round after first.
func bestAfter(first contest.Option, options []contest.Option, combo float64) int {
	best := 0
	for _, next := range options {
		points := next.Score.Base + next.Score.Match + next.Score.Stat + next.Score.Round
		if slices.Contains(first.Move.FollowUps, next.Move.ID) {
			points = int(float64(points) * combo)
		}
		if next.Slot != first.Slot {
			best = max(best, points)
		}
	}
	return best
}

func bestTotal(options []contest.Option) int {
	best := 0
	for _, option := range options {
		best = max(best, option.Score.Total)
	}
	return best
}

// chooseFavourite draws whom a bot votes for, with odds in proportion to their totals so far. It returns "" if alone.
func chooseFavourite(standings []contest.Standing, voter string, rand *minigames.Rand) string {
	favourite, sum := "", 0
	for _, s := range standings {
		if s.ID == voter || s.Left {
			continue
		}
		odds := int(s.Total) + 1
		sum += odds
		if rand.Below(sum) < odds {
			favourite = s.ID
		}
	}
	return favourite
}
