package show

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// spread is the slot for one of count choices: in the second row if they fit one.
func spread(index, count int) int {
	if count > player.Row {
		return index
	}
	return player.Row + room.Column(index, count)
}

// withAdvice pads a menu of one row of choices to three rows, with a book of advice in the bottom row.
func withAdvice(l *lang.Language, title text.Text, advice string, choices []player.Choice) player.Menu {
	if len(choices) <= player.Row {
		choices = append(choices, player.Choice{Slot: 2*player.Row + 4, Item: adviceBook(l, advice)})
	}
	return player.Menu{Title: title, Choices: choices}
}

func adviceBook(l *lang.Language, key string) protocol.Item {
	return protocol.Item{Name: "knowledge_book", Title: l.Say("menu.advice"), Lore: []text.Text{l.Say(key)}}
}

// GameItem is a game's icon, name and goal.
func GameItem(l *lang.Language, game *minigames.Definition) protocol.Item {
	return protocol.Item{
		Name: game.Icon, Title: l.Say("menu.game", messages.Game(game)),
		Lore: wrapLore(l.Say(lang.GameKey(game.ID, "goal"))),
	}
}

// GameVoteMenu offers the games of a pool.
func GameVoteMenu(l *lang.Language, pool minigames.List, vote func(game string)) player.Menu {
	var choices []player.Choice
	for i, game := range pool {
		choices = append(choices, player.Choice{
			Slot: spread(i, len(pool)), Item: GameItem(l, game), Do: func() { vote(game.ID) },
		})
	}
	return withAdvice(l, l.Say("game-vote.title"), "game-vote.advice", choices)
}

// Candidates are the contestants that a voter may vote for.
func Candidates(c *contest.Contest, voter string) []contest.Contestant {
	var candidates []contest.Contestant
	for _, contestant := range c.Contestants() {
		if contestant.ID != voter && contestant.Presence != contest.Gone {
			candidates = append(candidates, contestant)
		}
	}
	return candidates
}

// JudgeMenu offers the contestants that a voter may vote for.
func JudgeMenu(l *lang.Language, c *contest.Contest, voter string, vote func(id string)) player.Menu {
	candidates := Candidates(c, voter)
	var choices []player.Choice
	for i, candidate := range candidates {
		species, _ := c.Setup().Roster.Partner(candidate.Partner)
		item := protocol.Item{
			Name: species.Icon, Title: l.Say("judging.candidate", messages.Entrant(l, candidate.Entrant)),
			Lore: []text.Text{
				l.Say("judging.details", messages.PartnerOf(candidate.Entrant),
					lang.Int("points", candidate.Appeal)),
			},
		}
		choices = append(choices, player.Choice{
			Slot: spread(i, len(candidates)), Item: item, Do: func() { vote(candidate.ID) },
		})
	}
	return withAdvice(l, l.Say("judging.title"), "judging.advice", choices)
}

// wrapLore breaks plain words into lines short enough for an item's lore.
func wrapLore(words text.Text) []text.Text {
	const loreWidth = 190
	var lines []text.Text
	for _, line := range text.Wrap(words.String(), loreWidth) {
		lines = append(lines, text.Plain(line))
	}
	return lines
}
