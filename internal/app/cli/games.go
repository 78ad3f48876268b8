package cli

import (
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

type gamesCommand struct{}

func (gamesCommand) Help() string {
	return "An id works in halls.yml, after /play and after simulate." + examples("games", "games --json")
}

func (gamesCommand) Run(s *streams, games minigames.List) error {
	type entry struct {
		ID     string           `json:"id"`
		Name   string           `json:"name"`
		Family minigames.Family `json:"family"`
		Goal   string           `json:"goal"`
		Arena  bool             `json:"arena"`
	}
	var entries []entry
	rows := [][]string{{"ID", "NAME", "FAMILY", "ARENA", "GOAL"}}
	for _, game := range games {
		goal := text.Styled(game.Texts["goal"]).String()
		entries = append(entries, entry{game.ID, game.Name, game.Family, goal, game.Arena != nil})
		rows = append(rows, []string{game.ID, game.Name, string(game.Family), yesNo(game.Arena != nil), goal})
	}
	return s.answer(entries, func() { s.table(rows) })
}
