// Package show stages a contest: the cast and the audience, and the words, sidebar and menus that tell its story.
// It reads the contest and never changes it.
package show

import (
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

// Game fills {game}.
func Game(game *minigames.Definition) lang.Arg {
	return lang.Nested("game", lang.GameKey(game.ID, "name"), game.Name)
}

// GameID fills {game} for a stored game, which this version may not have.
func GameID(id string) lang.Arg { return lang.Nested("game", lang.GameKey(id, "name"), id) }

// Hall fills {hall}.
func Hall(hall *config.Hall) lang.Arg {
	return lang.Rich("hall", text.Styled(hall.DisplayName))
}

// Category fills {category}.
func Category(category contest.Category) lang.Arg {
	return lang.Nested("category", "category."+category.ID, category.Name)
}

// CategoryID fills {category} for one that is known only by its id.
func CategoryID(id string) lang.Arg { return Category(contest.Category{ID: id, Name: id}) }

// Rank fills {rank} from a rank's id.
func Rank(id string) lang.Arg { return lang.Nested("rank", "rank."+id, id) }

// Partner fills {partner} from a species' id.
func Partner(id string) lang.Arg { return lang.Nested("partner", "partner."+id, id) }

// Move fills {move}.
func Move(move contest.Move) lang.Arg { return lang.Nested("move", "move."+move.ID, move.Name) }

// Player fills {player}.
func Player(name string) lang.Arg { return lang.String("player", name) }

// ShortName is for showing beside a mark that says who is a bot, which makes a bot's prefix needless.
func ShortName(entrant contest.Entrant) string {
	if entrant.IsBot() {
		return strings.TrimPrefix(entrant.Name, "Bot_")
	}
	return entrant.Name
}

// Entrant fills {player}, marking a bot as one.
func Entrant(language *lang.Language, entrant contest.Entrant) lang.Arg {
	if entrant.IsBot() {
		return lang.Rich("player", language.Say("contest.bot-name", Player(ShortName(entrant))))
	}
	return Player(entrant.Name)
}
