package venue

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// The game that plays songs, and the settings that its commands fill.
const (
	songGame                                          = "rhythm"
	songSetting, bpmSetting, difficultySetting, lanes = "nbs-file", "bpm", "difficulty", "lane-count"
)

// trial is what /minigame was asked for. It plays as the first hall's contests would, unless told otherwise.
type trial struct {
	game     *minigames.Definition
	hall     *config.Hall
	seed     *uint32
	band     *int
	settings minigames.Settings
	// song is the words of a file name, the last of which may be a tempo.
	song []string
}

func optionNames(game *minigames.Definition) []string {
	names := []string{"seed", "band", "hall"}
	for _, setting := range game.Settings {
		names = append(names, setting.Key)
	}
	return names
}

func (c *caller) testWords(args []string) []string {
	if len(args) == 0 {
		return c.gameNames()
	}
	game := c.programme.Config.Find(args[0])
	if game == nil {
		return nil
	}
	var words []string
	if game.Charted && len(args) == 1 {
		words = c.songNames()
	}
	for _, name := range optionNames(game) {
		words = append(words, name+"=")
	}
	return words
}

// test takes NAME=VALUE for any option. The other words are FILE [BPM] for a game with a song, and else SEED [BAND].
func (c *caller) test(args []string) {
	game, args := c.game(args)
	if game == nil {
		return
	}
	t := c.newTrial(game)
	unnamed := slices.DeleteFunc([]string{"seed", "band"}, func(name string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(strings.ToLower(arg), name+"=") })
	})
	for _, arg := range args {
		name, value, named := strings.Cut(arg, "=")
		switch _, known := suggest.Exact(name, optionNames(game)); {
		case game.Charted && (!named || !known && strings.Contains(strings.ToLower(value), ".nbs")):
			t.song = append(t.song, arg)
			continue
		case !named && len(unnamed) > 0:
			name, value, unnamed = unnamed[0], arg, unnamed[1:]
		}
		if !c.setOption(&t, name, value) {
			return
		}
	}
	c.guest.play(t.order())
}

func (c *caller) newTrial(game *minigames.Definition) trial {
	return trial{game: game, hall: &c.programme.Config.Halls[0], settings: minigames.Settings{}}
}

func (c *caller) setOption(t *trial, name, value string) bool {
	options := optionNames(t.game)
	i, ok := c.choose("option", name, options)
	if !ok {
		return false
	}
	switch options[i] {
	case "seed":
		seed, ok := c.whole("seed", value, 0, 1<<32-1)
		t.seed = new(uint32(seed))
		return ok
	case "band":
		band, ok := c.whole("band", value, 0, minigames.MaxBand)
		t.band = new(int(band))
		return ok
	case "hall":
		hall, ok := c.choose("hall", value, c.hallNames())
		t.hall = &c.programme.Config.Halls[hall]
		return ok
	}
	t.settings[options[i]] = value
	return true
}

// whole reads a number in a range, or tells the caller what is allowed.
func (c *caller) whole(what, word string, low, high int64) (int64, bool) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n < low || n > high {
		c.tell("error.number", lang.String("what", what), lang.String("word", word), lang.Int("low", low), lang.Int("high", high))
		return 0, false
	}
	return n, true
}

func (t trial) order() order {
	return order{game: t.game, kind: store.TestRun, seed: t.seed, prepare: func(p *content.Snapshot, library *music.Library) (content.Prepared, error) {
		setup := p.HallSetup(t.hall, t.game)
		setup.Contest, setup.Settings = false, maps.Clone(setup.Settings)
		if t.band != nil {
			setup.Band = *t.band
		}
		if len(t.song) > 0 {
			setup.Settings[songSetting], setup.Settings[bpmSetting] = songAnd(library, t.song, looksNumeric, "0")
		}
		maps.Copy(setup.Settings, t.settings)
		return content.Prepare(library, t.game, setup)
	}}
}

func looksNumeric(word string) bool {
	_, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	return err == nil
}

// songAnd splits words into a song's name and a last word that fits, or else fallback. A song whose own
// name ends in such a word wins. It reads the disk.
func songAnd(library *music.Library, words []string, fits func(string) bool, fallback string) (song, last string) {
	name := func(words []string) string { return strings.Trim(strings.Join(words, " "), `"`) }
	last = words[len(words)-1]
	if len(words) == 1 || !fits(last) && !strings.HasSuffix(strings.ToLower(name(words[:len(words)-1])), ".nbs") {
		return name(words), fallback
	}
	if _, err := library.Track(name(words)); !errors.Is(err, music.ErrNotFound) {
		return name(words), fallback
	}
	return name(words[:len(words)-1]), strings.Replace(last, ",", ".", 1)
}

// chartWanted reads SONG [DIFFICULTY]. It reads the disk.
func (c *caller) chartWanted(args []string) (song, difficulty string, settings minigames.Settings) {
	settings = c.programme.Config.Halls[0].Settings[songGame]
	isDifficulty := func(word string) bool {
		_, near := suggest.Nearest(word, difficultyNames(c))
		return near
	}
	song, difficulty = songAnd(c.venue.options.Library, args, isDifficulty, settings[difficultySetting])
	return song, difficulty, settings
}

func (c *caller) testChart(args []string) {
	t := c.newTrial(c.programme.Games.Find(songGame))
	o := t.order()
	o.prepare = func(p *content.Snapshot, library *music.Library) (content.Prepared, error) {
		t.settings[songSetting], t.settings[difficultySetting], _ = c.chartWanted(args)
		t.settings[bpmSetting] = "0"
		return t.order().prepare(p, library)
	}
	c.guest.play(o)
}

func (c *caller) generateChart(args []string) {
	c.venue.inBackground(func() {
		song, level, settings := c.chartWanted(args)
		i, ok := c.choose("difficulty", level, difficultyNames(c))
		if !ok {
			return
		}
		difficulty, err := beatmap.ParseDifficulty(difficultyNames(c)[i])
		var saved music.SavedChart
		if err == nil {
			saved, err = c.venue.options.Library.SaveChart(song, difficulty, settings.Int(lanes))
		}
		if err != nil {
			c.tell("admin.failed", lang.String("problem", err.Error()))
			return
		}
		c.tellChart("beatmap.saved", saved)
	})
}

func (c *caller) listCharts([]string) {
	c.venue.inBackground(func() {
		c.tell("beatmap.songs", lang.String("songs", strings.Join(c.songNames(), ", ")))
		charts := c.venue.options.Library.Charts()
		if len(charts) == 0 {
			c.tell("beatmap.none")
		}
		for _, chart := range charts {
			switch {
			case chart.Err != nil:
				c.tell("admin.failed", lang.String("problem", chart.Err.Error()))
			case chart.Edited:
				c.tellChart("beatmap.edited", chart)
			default:
				c.tellChart("beatmap.generated", chart)
			}
		}
	})
}

func (c *caller) tellChart(key string, chart music.SavedChart) {
	line := c.say(key, lang.String("file", chart.File), lang.Int("notes", chart.Notes), lang.Int("lanes", chart.Lanes))
	c.reply(append(line, c.button(fmt.Sprint("/beatmap test ", chart.Song, " ", chart.Difficulty), "button.test")...))
}
