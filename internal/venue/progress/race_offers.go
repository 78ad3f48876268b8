package progress

import (
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// MayRace reports whether to offer ghosts to a player, who may be nil. Any goroutine may call it.
func MayRace(p *room.Player) bool {
	if p == nil {
		return false
	}
	config := p.Env.Content().Config
	return config.Progress.Ghosts && config.Games.Enabled && p.Can(room.RaceGhosts)
}

// RaceButton runs /race with some words. It is nil unless [MayRace].
func RaceButton(p *room.Player, words, key string) text.Text {
	if !MayRace(p) {
		return nil
	}
	return p.Button("/race "+words, key)
}

// OfferRace has a right click on a menu's choice run /race with some words. Bedrock's touch screens have no such click.
func OfferRace(p *room.Player, choice *player.Choice, words string) {
	if MayRace(p) && !p.IsBedrock() {
		choice.Item.Lore = append(choice.Item.Lore, p.Say("race.right-click"))
		choice.RightClick = p.Runs("race " + words)
	}
}
