package command

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/minigames"
)

// Single is an argument of one word. If parse reports false, it has told the caller what is wrong.
func Single[T any](usage string, parse func(c *Caller, word string) (T, bool)) Arg[T] {
	return Arg[T]{Usage: usage, Parse: func(c *Caller, words []string) (T, []string, bool) {
		value, ok := parse(c, words[0])
		return value, words[1:], ok
	}}
}

// Word is one word, as it was typed.
func Word(usage string) Arg[string] {
	return Single(usage, func(_ *Caller, word string) (string, bool) { return word, true })
}

// Words is the rest of the line.
func Words(usage string) Arg[[]string] {
	return Arg[[]string]{Usage: usage, Parse: func(_ *Caller, words []string) ([]string, []string, bool) {
		return words, nil, true
	}}
}

// Text is the rest of the line, with single spaces.
func Text(usage string) Arg[string] {
	return Arg[string]{Usage: usage, Parse: func(_ *Caller, words []string) (string, []string, bool) {
		return strings.Join(words, " "), nil, true
	}}
}

// OneOf is one of some names, which are also its suggestions. Kind picks the message unknown.KIND.
func OneOf(usage, kind string, names Names) Arg[string] {
	return Single(usage, func(c *Caller, word string) (string, bool) {
		return c.Choose(kind, word, names(c))
	}).Suggesting(names)
}

// Flag is a word that may be left out.
func Flag(word string) Arg[bool] {
	return Single("["+word+"]", func(c *Caller, typed string) (bool, bool) {
		_, ok := c.Choose("choice", typed, []string{word})
		return ok, ok
	}).Suggesting(Fixed(word))
}

// Whole is a whole number from low to high.
func Whole(usage string, low, high int64) Arg[int64] {
	return Single(usage, func(c *Caller, word string) (int64, bool) { return c.ParseWhole(usage, word, low, high) })
}

// ParseWhole reads a number from low to high, or tells the caller what is allowed.
func (c *Caller) ParseWhole(what, word string, low, high int64) (int64, bool) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n < low || n > high {
		c.TellRange(what, word, low, high)
		return 0, false
	}
	return n, true
}

// TellRange says that a word is not a number from low to high.
func (c *Caller) TellRange(what, word string, low, high int64) {
	c.Tell("error.number",
		lang.String("what", what), lang.String("word", word), lang.Int("low", low), lang.Int("high", high))
}

// Game is a game by its id, by a name of one or more words, or by an activity.
func Game(usage string) Arg[*minigames.Definition] {
	return Arg[*minigames.Definition]{Usage: usage, Parse: ParseGame}.Suggesting(GameIDs)
}

// ParseGame is the Parse of a [Game].
func ParseGame(c *Caller, words []string) (game *minigames.Definition, rest []string, ok bool) {
	const aliasWords = 3 // The most words in which an alias or an activity may be typed.
	names, mostWords := c.Content.PlayNames(), aliasWords
	for _, game := range c.Content.Games {
		names = append(names, game.Name)
		mostWords = max(mostWords, len(strings.Fields(game.Name)))
	}
	mostWords = min(mostWords, len(words))
	for n := mostWords; n > 0; n-- {
		if game := c.Content.Config.Find(strings.Join(words[:n], " ")); game != nil {
			return game, words[n:], true
		}
	}
	meant := words[0]
	for n := 2; n <= mostWords; n++ {
		typed := strings.Join(words[:n], " ")
		if name, ok := suggest.Nearest(typed, names); ok && strings.Count(name, " ") == n-1 {
			meant = typed
		}
	}
	c.TellUnknown("game", meant, names)
	return nil, nil, false
}

// SongAnd is the rest of a line whose first argument is a game. It suggests some words and, if the game is charted,
// the jukebox's songs and what may follow one. See [music.ParseRequest].
func SongAnd(usage string, words ...string) Arg[[]string] {
	arg := Words(usage)
	charted := func(c *Caller, before []string) *minigames.Definition {
		if game := c.Content.Config.Find(before[0]); game != nil && game.Charted {
			return game
		}
		return nil
	}
	arg.Greedy = true
	arg.SuggestSongs = func(c *Caller, before []string) bool { return charted(c, before) != nil }
	arg.Suggest = func(c *Caller, before []string) []string {
		game := charted(c, before)
		if game == nil {
			return words
		}
		return slices.Concat(
			music.Choices(game, music.DifficultySetting), music.Choices(game, music.LengthSetting), words)
	}
	return arg
}

// HallOrPlayer picks running contests, as [directory.Directory.Matches] takes it.
func HallOrPlayer() Arg[string] { return Word("[HALL|PLAYER]").Suggesting(HallIDs, PlayerNames) }

// GameIDs lists the games.
func GameIDs(c *Caller) []string { return c.Content.Games.IDs() }

// HallIDs lists the halls.
func HallIDs(c *Caller) (ids []string) {
	for _, hall := range c.Content.Config.Halls {
		ids = append(ids, hall.ID)
	}
	return ids
}

// PlayerNames lists the players who are online.
func PlayerNames(c *Caller) (names []string) {
	for _, p := range c.Directory.Players() {
		names = append(names, p.Name())
	}
	slices.Sort(names)
	return names
}

// Difficulties lists those of bots and of charts, which are the same.
func Difficulties(*Caller) (names []string) {
	for _, difficulty := range contest.Difficulties() {
		names = append(names, string(difficulty))
	}
	return names
}
