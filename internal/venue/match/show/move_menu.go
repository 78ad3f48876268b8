package show

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// largestStack is the most that a client shows on one item.
const largestStack = 99

// MoveMenu offers a contestant's moves, each in a column that can be read without pointing at it: its judge's banner,
// the move with its figure as the stack's count, and what else it does. The bottom row is the order of the turns.
// ColourOf gives a category's dye.
func MoveMenu(
	l *lang.Language, c *contest.Contest, id string, colourOf func(category string) string, pick func(slot int),
) player.Menu {
	options, state := c.Preview(id), c.State()
	var choices []player.Choice
	for i, option := range options {
		add := func(offset int, item protocol.Item) {
			choices = append(choices, player.Choice{
				Slot: spread(i, len(options)) + offset, Item: item, Do: func() { pick(option.Slot) },
			})
		}
		figure, judge := option.Score.Total, judgeLine(l, option)
		move := protocol.Item{
			Name: option.Move.Icon, Count: min(figure, largestStack), Glint: option.Score.Combo > 1,
			Title: l.Say("move-menu.move", messages.Move(option.Move), lang.Int("points", figure)),
			Lore:  slices.Concat(figureLines(l, option.Score), []text.Text{judge}, effectLines(l, c, option)),
		}
		add(0, move)
		if figure > largestStack {
			move.Count = min(figure-largestStack, largestStack)
			add(1, move)
		}
		add(-player.Row, protocol.Item{
			Name:  colourOf(option.Move.Category) + "_banner",
			Title: l.Say("move-menu.category", messages.CategoryID(option.Move.Category)), Lore: []text.Text{judge},
		})
		if item, key := effectOf(option, state.Excitement); item != "" {
			add(player.Row, protocol.Item{Name: item, Title: l.Say(key), Lore: effectLines(l, c, option)})
		}
	}
	title := l.Say("move-menu.title", lang.Int("round", state.Round), lang.Int("rounds", c.Setup().Rules.Rounds))
	return player.Menu{Title: title, Choices: append(choices, orderRow(l, c, id)...)}
}

func judgeLine(l *lang.Language, option contest.Option) text.Text {
	return l.Say("move-menu.judge", messages.CategoryID(option.Move.Category), lang.Int("points", option.Judge))
}

// effectOf is the item and the message for the most telling thing that a move does besides its figure.
func effectOf(option contest.Option, excitement int) (item, key string) {
	switch {
	case option.Jams != "":
		return "tnt", "move-menu.jam"
	case option.Guards != "":
		return "shield", "move-menu.guard"
	case option.Swing > 0 && excitement >= contest.Thrilled-option.Swing:
		return "firework_rocket", "move-menu.crowd"
	}
	return "", ""
}

func effectLines(l *lang.Language, c *contest.Contest, option contest.Option) (lines []text.Text) {
	if option.Swing > 0 {
		lines = append(lines,
			l.Say("move-menu.excites", lang.Int("cells", option.Swing/10), lang.Int("points", option.Crowd)))
	}
	if jammed, ok := c.Contestant(option.Jams); ok {
		share := lang.Percent("share", c.Setup().Rules.JamShare)
		lines = append(lines, l.Say("move-menu.jams", messages.Entrant(l, jammed.Entrant), share))
	}
	if next, ok := c.Contestant(option.Guards); ok {
		lines = append(lines, l.Say("move-menu.guards", messages.Entrant(l, next.Entrant)))
	}
	for _, next := range option.SetsUp {
		lines = append(lines, l.Say("move-menu.sets-up", messages.Move(next)))
	}
	return lines
}

// orderRow has each contestant's partner, first turn first, with the moves that they can pick from. A book ends it.
func orderRow(l *lang.Language, c *contest.Contest, own string) (choices []player.Choice) {
	const row = 3 * player.Row
	position, _ := c.Position()
	for place, index := range position.Order() {
		contestant := c.Contestants()[index]
		species, _ := c.Setup().Roster.Partner(contestant.Partner)
		item := protocol.Item{
			Name: species.Icon, Glint: contestant.ID == own,
			Title: l.Say("move-menu.turn", lang.Int("place", place+1), messages.Entrant(l, contestant.Entrant)),
		}
		for _, option := range c.Preview(contestant.ID) {
			line := l.Say("move-menu.rival-move", messages.Move(option.Move), lang.Int("points", option.Score.Total),
				messages.CategoryID(option.Move.Category))
			if option.Move.Jam {
				line = text.Join(line, text.Plain(" "), l.Say("move-menu.jam"))
			} else if option.Move.Guard {
				line = text.Join(line, text.Plain(" "), l.Say("move-menu.guard"))
			}
			item.Lore = append(item.Lore, line)
		}
		choices = append(choices, player.Choice{Slot: row + place, Item: item})
	}
	return append(choices, player.Choice{Slot: row + player.Row - 1, Item: adviceBook(l, "move-menu.advice")})
}
