package config

import (
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
)

const maxPoints = 10_000

// Games is free play and points.
type Games struct {
	Enabled       bool
	VIPMultiplier float64
	SkillBand     int
	// Words replaces the built-in word list unless it is nil. They are in lower case.
	Words []string
	// Activities maps an activity, such as field-medicine, to a game's id.
	Activities map[string]string
	// ByID has an entry for every game.
	ByID map[string]*Game

	wordFile string
	view     View
}

// Game is one game in free play.
type Game struct {
	Enabled, VIPOnly bool
	// Permission, unless empty, is needed to play it.
	Permission string
	// View is BoardView for a game that has no arena.
	View View
	// Settings are complete and canonical. An arcade game's target is one of them.
	Settings minigames.Settings

	// The rest are for arcade games.
	Points       int
	DailyWins    int
	ShortestGame time.Duration
	Rewards      []Reward
}

// Find returns the game that a name stands for: an id, a long name or an activity. It is nil for none.
func (c *Config) Find(name string) *minigames.Definition {
	if game := c.games.Find(name); game != nil {
		return game
	}
	name = suggest.Fold(name)
	for activity, id := range c.Games.Activities {
		if suggest.Fold(activity) == name {
			return c.games.Find(id)
		}
	}
	return nil
}

func defaultGames(list minigames.List) Games {
	games := Games{
		Enabled: true, VIPMultiplier: 1.5, SkillBand: minigames.DefaultBand,
		Activities: map[string]string{}, ByID: map[string]*Game{},
	}
	for _, definition := range list {
		game := &Game{Enabled: true, Settings: defaultSettings(definition)}
		if definition.Family == minigames.Arcade {
			game.Points, game.DailyWins = definition.Prize.Points, 5
			game.ShortestGame = time.Duration(definition.Prize.ShortestGame) * time.Millisecond
		}
		games.ByID[definition.ID] = game
		for _, activity := range definition.Activities {
			games.Activities[activity] = definition.ID
		}
	}
	return games
}

func (l *loader) games(g *Games) value {
	keys := []key{
		declare("enabled", boolean(&g.Enabled), "All free play. Contests are not affected."),
		declare("vip-multiplier", decimal(&g.VIPMultiplier, 1, 100),
			"Multiplies a VIP's points, unless a booster is larger."),
		declare("skill-band", skillBand(&g.SkillBand), "Higher is easier."),
		declare("word-list", l.file(&g.wordFile), "Read in place of words.txt."),
		declare("activities", table(g.Activities, "activity: game", l.game),
			"New or changed activities. Each works as a category and after /play."),
	}
	keys = append(keys, l.sharedViewKeys(&g.view, "For all games.")...)
	for _, definition := range l.Games {
		game := g.ByID[definition.ID]
		settings := l.settings(definition, game.Settings, func(string) {}, l.freePlay(definition, game)...)
		keys = append(keys, gameKey(definition, switchable(&game.Enabled, settings)))
	}
	return switchable(&g.Enabled, section(keys...))
}

func (l *loader) freePlay(definition *minigames.Definition, g *Game) []key {
	keys := []key{
		declare("enabled", boolean(&g.Enabled), "Offer it."),
		declare("vip-only", boolean(&g.VIPOnly), "Offer it only to VIPs."),
		declare("permission", l.askedPermission(&g.Permission), "Needed to play it."),
	}
	keys = append(keys, gameViewKeys(definition, &g.View, "Also for /minigame, and halls that set none.")...)
	if definition.Family != minigames.Arcade {
		return keys
	}
	return append(keys,
		declare("points", whole(&g.Points, 0, maxPoints), "What a win pays."),
		declare("daily-wins", whole(&g.DailyWins, 0, 10_000), "A player's paid wins in a day."),
		declare("shortest-game", longDuration(&g.ShortestGame, 30*time.Minute), "A faster win pays nothing."),
		declare("rewards", l.arcadeRewards(&g.Rewards), "Sent for a paid win."),
	)
}

func skillBand(field *int) value { return whole(field, 0, minigames.MaxBand) }

func gameKey(definition *minigames.Definition, v value) key {
	k := declare(definition.ID, v, definition.Name+".")
	k.aliases = slices.Concat([]string{definition.Name}, definition.Aliases)
	return k
}

// game declares a game by its id or any of its long names.
func (l *loader) game(field *string) value {
	ids := l.Games.IDs()
	return single(field, "games", object{{"enum", ids}}, func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		if !ok {
			return "", false
		}
		if game := l.Games.Find(suggest.Fold(word)); game != nil {
			return game.ID, true
		}
		n.Errorf("%s is not a game%s; use one of: %s",
			yamlread.Quote(word), l.nearestGame(word), strings.Join(ids, ", "))
		return "", false
	})
}

// nearestGame also knows the long names and activities, and suggests the id that they stand for.
func (l *loader) nearestGame(word string) string {
	names := l.Games.IDs()
	for _, game := range l.Games {
		names = slices.Concat(names, []string{game.Name}, game.Aliases, game.Activities)
	}
	name, _ := suggest.Nearest(word, names)
	if game := l.config.Find(name); game != nil {
		return yamlread.DidYouMean(game.ID, []string{game.ID})
	}
	return ""
}

// longDuration declares a time on the scale of seconds, and warns of a bare number that was likely meant as such.
func longDuration(field *time.Duration, most time.Duration) value {
	const suspect = 99
	return duration(field, 0, most).then(func(n *yamlread.Node) {
		if *field <= 0 || *field > suspect*time.Millisecond {
			return
		}
		word, _ := n.Word()
		if number, bare := yamlread.ParseNumber(word); bare && int64(number) == field.Milliseconds() {
			n.Warnf("a bare %s means milliseconds; write %[1]ss for seconds, or %[1]sms to keep it", word)
		}
	})
}
