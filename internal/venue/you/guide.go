package you

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/shop"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// bestFirstGame is short, needs only clicks, and has an arena, so that Bedrock players can play it.
	bestFirstGame = "whack"
	// guidedRuns is how many games someone plays before they are left to themselves, whatever they have skipped.
	guidedRuns = 15
)

// step is what a newcomer should do next, as the end of its messages' keys, or "" for anyone else. It follows from
// their profile, so nothing is stored. The game is nil for a step that has none.
func step(p *room.Player) (string, *minigames.Definition) {
	runs := 0
	for _, board := range p.Profile.Boards {
		runs += board.Plays
	}
	if !p.Env.Content().Config.Progress.Guide || p.Profile.Fallback || runs >= guidedRuns {
		return "", nil
	}
	if game := firstGame(p); game != nil {
		if scale, _ := progress.FreeScale(p, game); runs == 0 {
			return "game", game
		} else if len(p.Profile.Medals) == 0 && len(scale.Marks) > 0 {
			return "medal", game
		}
	}
	if p.Profile.ContestsEntered == 0 && p.Can(room.EnterContests) {
		return "contest", nil
	}
	return "", nil
}

// firstGame is the best one to start with or, on a server without it, the first that needs no song to be picked.
// It is nil if the player may play none.
func firstGame(p *room.Player) (first *minigames.Definition) {
	for _, game := range p.Env.Content().Games {
		if (game.ID == bestFirstGame || first == nil && !game.Charted) && p.MayChoose(game) && p.CanSee(game) {
			first = game
		}
	}
	return first
}

// FirstGame is the entry in the games menu that starts a newcomer's first game.
func FirstGame(c *command.Caller) (protocol.Item, string) {
	now, game := step(c.Player)
	if now != "game" {
		return protocol.Item{}, ""
	}
	item := player.Item(game.Icon, c.Say("guide.item", messages.Game(game)), c.Say("guide.item-lore"))
	item.Glint = true
	return item, "play " + game.ID
}

// Welcome is the first words to a player who has logged in to the lobby. A newcomer's give their first step.
func Welcome(p *room.Player) {
	p.Tell("lobby.welcome", messages.Player(p.Name()))
	if now, game := step(p); now == "game" {
		tellStep(p, now, game)
		p.Title(p.Say("lobby.title"), p.Say("guide.subtitle"))
		return
	} else if len(p.Profile.Boards) == 0 && p.Env.Content().Config.Games.Enabled {
		p.Tell("guide.none")
	} else if len(p.Profile.Boards) == 0 {
		p.Tell("guide.no-games")
	}
	p.Title(p.Say("lobby.title"), p.Say("lobby.subtitle"))
}

// Guide returns a newcomer's next step, for the lobby's sidebar. Chat has a step only once, when the last is done.
func Guide(p *room.Player) []player.Line {
	now, game := step(p)
	before := p.GuideStep
	if p.GuideStep = now; before != "" && before != now {
		tellStep(p, now, game)
	}
	if now == "" {
		return nil
	}
	return []player.Line{{Left: p.Say("guide.next-" + now)}}
}

func tellStep(p *room.Player, now string, game *minigames.Definition) {
	var line text.Text
	switch {
	case game != nil:
		line = text.Join(p.Say("guide."+now, messages.Game(game)), p.Button("/play "+game.ID, "guide.button-play"))
	case now != "":
		line = text.Join(p.Say("guide."+now), p.Button("/contest", "guide.button-contest"))
	case p.Profile.ContestsEntered > 0 && p.Env.Content().Config.Shop.Enabled && p.Can(shop.Permission):
		line = text.Join(p.Say("guide.shop", lang.Int("balance", p.Profile.Balance), progress.Currency(p.Env)),
			p.Button("/shop", "guide.button-shop"))
	}
	p.Chat(line)
}
