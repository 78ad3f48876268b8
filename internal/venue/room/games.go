package room

import "github.com/contesthall/contesthall/minigames"

// CanSee is false on Bedrock for a game that has only a board. Any goroutine may call it.
func (p *Player) CanSee(game *minigames.Definition) bool { return game.Arena != nil || !p.IsBedrock() }

// IsOffered reports whether the player's menus list a game, which may yet be locked for them.
func (p *Player) IsOffered(game *minigames.Definition) bool {
	return p.Env.Content().Config.Games.ByID[game.ID].Enabled && p.CanSee(game)
}

// MayChoose reports whether the config and the player's permissions let them choose a game in free play.
func (p *Player) MayChoose(game *minigames.Definition) bool {
	games := &p.Env.Content().Config.Games
	rules := games.ByID[game.ID]
	return games.Enabled && rules.Enabled && p.Can(PlayGames) && p.Can(Permission(rules.Permission)) &&
		(!rules.VIPOnly || p.Can(PlayVIPGames))
}
