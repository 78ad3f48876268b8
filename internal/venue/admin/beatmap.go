package admin

import (
	"errors"
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// ownTempo is the bpm setting that leaves a song at its own tempo.
const ownTempo = "0"

// songGame is the first game that is played to a song, or nil.
func songGame(c *command.Caller) *minigames.Definition {
	for _, game := range c.Content.Games {
		if game.Charted {
			return game
		}
	}
	return nil
}

func hasSongGame(c *command.Caller) bool {
	if songGame(c) == nil {
		c.Tell("beatmap.no-game")
	}
	return songGame(c) != nil
}

// splitSong splits words into a song's name and a last word that fits, or else fallback. If the whole is the name of
// a song, that wins.
func splitSong(library *music.Library, words []string, fits func(string) bool, fallback string) (song, last string) {
	name := func(words []string) string { return strings.Trim(strings.Join(words, " "), `"`) }
	last, before := words[len(words)-1], name(words[:len(words)-1])
	if len(words) == 1 || !fits(last) && !music.HasSongExtension(before) {
		return name(words), fallback
	}
	if _, err := library.Track(name(words)); !errors.Is(err, music.ErrNotFound) {
		return name(words), fallback
	}
	return before, strings.Replace(last, ",", ".", 1)
}

// chartArg is left as words, since where the song's name ends depends on the music folder. See splitChart.
func chartArg() command.Arg[[]string] {
	chart := command.Words("SONG [DIFFICULTY]")
	chart.Greedy = true
	chart.SuggestSongs = func(_ *command.Caller, before []string) bool { return len(before) == 0 }
	chart.Suggest = func(c *command.Caller, before []string) []string {
		if len(before) != 1 {
			return nil
		}
		return command.Difficulties(c)
	}
	return chart
}

// songSettings are the first hall's for the game that is played to a song.
func songSettings(c *command.Caller) minigames.Settings {
	return c.Content.Config.Halls[0].Settings[songGame(c).ID]
}

func splitChart(c *command.Caller, library *music.Library, words []string) (song, difficulty string) {
	isDifficulty := func(word string) bool {
		_, near := suggest.Nearest(word, command.Difficulties(c))
		return near
	}
	return splitSong(library, words, isDifficulty, songSettings(c)[music.DifficultySetting])
}

// BeatmapTestCommand is /beatmap test.
func BeatmapTestCommand() command.Action { return command.Do1(chartArg(), testChart).If(hasSongGame) }

func testChart(c *command.Caller, words []string) {
	test := newGameTest(c, songGame(c))
	setup := func(snapshot *content.Snapshot, library *music.Library) minigames.Setup {
		setup := test.setup(snapshot, library)
		setup.Settings[music.SongSetting], setup.Settings[music.DifficultySetting] = splitChart(c, library, words)
		setup.Settings[music.BPMSetting] = ownTempo
		return setup
	}
	lobby.Play(c.Player, lobby.GameRequest{Game: test.game, Kind: store.TestRun, Setup: setup})
}

// BeatmapGenerateCommand is /beatmap generate.
func BeatmapGenerateCommand() command.Action {
	return command.Do1(chartArg(), generateChart).If(hasSongGame)
}

func generateChart(c *command.Caller, words []string) {
	c.Env.Background(func(library *music.Library) {
		song, typed := splitChart(c, library, words)
		name, ok := c.Choose("difficulty", typed, command.Difficulties(c))
		if !ok {
			return
		}
		difficulty, err := beatmap.ParseDifficulty(name)
		var saved music.SavedChart
		if err == nil {
			saved, err = library.SaveChart(song, difficulty, songSettings(c).Int(music.LanesSetting))
		}
		if err != nil {
			tellFailed(c, err)
			return
		}
		tellChart(c, "beatmap.saved", saved)
	})
}

// BeatmapListCommand is /beatmap list.
func BeatmapListCommand() command.Action { return command.Do(listCharts) }

func listCharts(c *command.Caller) {
	c.Env.Background(func(library *music.Library) {
		c.Tell("beatmap.songs", lang.String("songs", strings.Join(library.Names(), ", ")))
		charts := library.Charts()
		if len(charts) == 0 {
			c.Tell("beatmap.none")
		}
		for _, chart := range charts {
			switch {
			case chart.Err != nil:
				tellFailed(c, chart.Err)
			case chart.Edited:
				tellChart(c, "beatmap.edited", chart)
			default:
				tellChart(c, "beatmap.generated", chart)
			}
		}
	})
}

func tellChart(c *command.Caller, key string, chart music.SavedChart) {
	line := c.Say(key, lang.String("file", chart.File), lang.Int("notes", chart.Notes), lang.Int("lanes", chart.Lanes))
	c.Reply(append(line, c.Button(fmt.Sprint("/beatmap test ", chart.Song, " ", chart.Difficulty), "button.test")...))
}
