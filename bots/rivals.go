package bots

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// namePrefix marks a bot's name. With it, each rival's fits a Minecraft name's 16 characters.
const namePrefix = "Bot_"

// style is the kind of move that a rival leans to, when it thinks two about as good.
type style string

const (
	showoff   style = "showoff"   // combos
	trickster style = "trickster" // jams
	careful   style = "careful"   // guards
	charmer   style = "charmer"   // moves that excite the crowd
	loner     style = "loner"     // moves outside the contest's category, for a judge of its own
)

type rival struct {
	name, partner string
	style         style
}

// rivals are more than a contest has places, and have one built-in partner each.
func rivals() []rival {
	return []rival{
		{"Bolt", "wolf", showoff}, {"Pixel", "cat", trickster}, {"Comet", "fox", loner}, {"Clover", "rabbit", charmer},
		{"Noodle", "panda", careful}, {"Cobble", "goat", trickster}, {"Maple", "sheep", careful},
		{"Waffle", "pig", charmer}, {"Jingle", "chicken", showoff}, {"Mango", "llama", loner},
	}
}

// StyleOf names the kind of move that a bot leans to, such as "careful". It is empty unless a [Driver] or [Recruit]
// chose the bot.
func StyleOf(entrant contest.Entrant) string {
	for _, r := range rivals() {
		if entrant.IsBot() && entrant.Name == namePrefix+r.name {
			return string(r.style)
		}
	}
	return ""
}

// likes reports whether a move is of the style's kind.
func (s style) likes(option contest.Option) bool {
	switch s {
	case showoff:
		return option.Score.Combo > 1
	case trickster:
		return option.Jams != ""
	case careful:
		return option.Guards != ""
	case charmer:
		return option.Score.Match > 0 && option.Swing > 0
	case loner:
		return option.Score.Match == 0
	}
	return false
}

// difficultyFor returns the difficulty that a hall fixes, or else the rank's: easy, medium, hard and expert in order.
func difficultyFor(rules contest.Rules, rank contest.Rank) contest.Difficulty {
	if rules.Bots.Difficulty != "" {
		return rules.Bots.Difficulty
	}
	return contest.Difficulties()[min(max(rank, contest.Normal), contest.Master)]
}

// Recruit returns a bot for a contest that these have entered, as a [Driver] would. The setup's seed picks it.
func Recruit(setup contest.Setup, entered []contest.Entrant) contest.Entrant {
	contestants := make([]contest.Contestant, len(entered))
	for i, entrant := range entered {
		contestants[i].Entrant = entrant
	}
	return newBot(setup, contestants, botRand(setup.Seed))
}

// newBot recruits a rival whose name nobody entered has. It prefers one whose own partner suits the contest and is not
// on the stage; failing that, the rival borrows a partner.
func newBot(setup contest.Setup, entered []contest.Contestant, rand *minigames.Rand) contest.Entrant {
	partners := prefer(setup.Roster.PartnersFor(setup.Category), func(s contest.Species) bool {
		return !slices.ContainsFunc(entered, func(c contest.Contestant) bool { return c.Partner == s.ID })
	})
	hasPartner := func(r rival) bool {
		return slices.ContainsFunc(partners, func(s contest.Species) bool { return s.ID == r.partner })
	}
	free := prefer(rivals(), func(r rival) bool {
		return !slices.ContainsFunc(entered, func(c contest.Contestant) bool {
			return strings.EqualFold(c.Name, namePrefix+r.name)
		})
	})
	free = prefer(free, hasPartner)
	chosen := free[rand.Below(len(free))]
	if !hasPartner(chosen) {
		chosen.partner = partners[rand.Below(len(partners))].ID
	}
	name := namePrefix + chosen.name
	return contest.Entrant{
		ID: "bot:" + name, Name: name, Partner: chosen.partner, Bot: difficultyFor(setup.Rules, setup.Rank),
	}
}

// prefer keeps the items that pass, or all if none does.
func prefer[T any](all []T, passes func(T) bool) []T {
	if kept := slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !passes(one) }); len(kept) > 0 {
		return kept
	}
	return all
}
