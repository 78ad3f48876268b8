package messages

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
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
	return displayName("hall", hall.DisplayName)
}

// Cup fills {cup}.
func Cup(cup *config.Cup) lang.Arg { return displayName("cup", cup.DisplayName) }

// displayName translates the names that the config gives by default, and styles any other.
func displayName(placeholder, name string) lang.Arg {
	switch name {
	case "Main Hall":
		return lang.Nested(placeholder, "name.main-hall", name)
	case "Quick Cup":
		return lang.Nested(placeholder, "name.quick-cup", name)
	}
	return lang.Rich(placeholder, text.Styled(name))
}

// Category fills {category}. A name that an admin chose, unlike one made from the id, is styled and not translated.
func Category(category contest.Category) lang.Arg {
	if HasOwnName(category) {
		return lang.Rich("category", text.Styled(category.Name))
	}
	return lang.Nested("category", "category."+category.ID, category.Name)
}

// HasOwnName tells whether a category's name is more than its id.
func HasOwnName(category contest.Category) bool {
	return category.Name != "" && suggest.Fold(category.Name) != suggest.Fold(category.ID)
}

// CategoryID fills {category} for one that is known only by its id.
func CategoryID(id string) lang.Arg { return Category(contest.Category{ID: id, Name: id}) }

// Rank fills {rank} from a rank's id.
func Rank(id string) lang.Arg { return lang.Nested("rank", "rank."+id, id) }

// Partner fills {partner} from a species' id.
func Partner(id string) lang.Arg { return lang.Nested("partner", "partner."+id, id) }

// PartnerOf fills {partner} with the name of an entrant's partner, or failing that its species.
func PartnerOf(entrant contest.Entrant) lang.Arg {
	if entrant.PartnerName != "" {
		return lang.String("partner", entrant.PartnerName)
	}
	return Partner(entrant.Partner)
}

// Move fills {move}.
func Move(move contest.Move) lang.Arg { return lang.Nested("move", "move."+move.ID, move.Name) }

// Player fills {player}.
func Player(name string) lang.Arg { return lang.String("player", name) }

// ShortName is a contestant's name without a bot's prefix, for where bots are marked in another way.
func ShortName(entrant contest.Entrant) string {
	if entrant.IsBot() {
		return BotName(entrant.Name)
	}
	return entrant.Name
}

// BotName is a bot's name without its prefix.
func BotName(name string) string { return strings.TrimPrefix(name, "Bot_") }

// Entrant fills {player}, marking a bot as one.
func Entrant(language *lang.Language, entrant contest.Entrant) lang.Arg {
	if entrant.IsBot() {
		return lang.Rich("player", language.Say("contest.bot-name", Player(ShortName(entrant))))
	}
	return Player(entrant.Name)
}

// Rounded fills a placeholder with a total, rounded to a whole number.
func Rounded(name string, points float64) lang.Arg {
	return lang.Int(name, int(math.Round(points)))
}

// Decimal fills a placeholder with a number in its shortest form.
func Decimal(name string, n float64) lang.Arg {
	return lang.String(name, strconv.FormatFloat(n, 'f', -1, 64))
}

// Minutes fills {minutes}. It rounds up, so that some time left is never told as none.
func Minutes(span time.Duration) lang.Arg { return lang.Int("minutes", int(math.Ceil(span.Minutes()))) }

// Zone fills {zone} with the short name of a time's zone, such as CEST or UTC-03.
func Zone(t time.Time) lang.Arg { return lang.String("zone", ZoneName(t)) }

// ZoneName is the text of [Zone].
func ZoneName(t time.Time) string {
	name, _ := t.Zone()
	if strings.ContainsAny(name, "+-") {
		return "UTC" + name
	}
	return name
}
