package admin

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/minigames"
)

// gameTest is what /minigame is asked for. It plays as the first hall's contests would, unless told otherwise.
type gameTest struct {
	game *minigames.Definition
	hall *config.Hall
	seed *uint32
	band *int
	// rank, if given, also brings a contest's limit on an arcade game.
	rank     *contest.Rank
	settings minigames.Settings
	// song is the words of a file name, the last of which may be a tempo.
	song []string
}

// MinigameCommand is /minigame.
func MinigameCommand() command.Action {
	options := command.Words("[OPTIONS]")
	options.Greedy, options.Suggest = true, suggestOptions
	options.SuggestSongs = func(c *command.Caller, before []string) bool {
		game := c.Content.Config.Find(before[0])
		return game != nil && game.Charted && len(before) == 1
	}
	return command.Do2(command.Game("GAME"), options, testGame)
}

func optionNames(game *minigames.Definition) []string {
	names := []string{"seed", "band", "hall"}
	for _, setting := range game.Settings {
		names = append(names, setting.Key)
	}
	if !hasSetting(game, "rank") {
		names = append(names, "rank")
	}
	return names
}

func hasSetting(game *minigames.Definition, key string) bool {
	return slices.ContainsFunc(game.Settings, func(s minigames.Setting) bool { return s.Key == key })
}

func suggestOptions(c *command.Caller, before []string) (words []string) {
	if game := c.Content.Config.Find(before[0]); game != nil {
		for _, name := range optionNames(game) {
			words = append(words, name+"=")
		}
	}
	return words
}

// testGame takes NAME=VALUE for any option. The other words are FILE [BPM] for a game with a song, and SEED [BAND]
// for any other.
func testGame(c *command.Caller, game *minigames.Definition, words []string) {
	test := newGameTest(c, game)
	unnamed := slices.DeleteFunc([]string{"seed", "band"}, func(name string) bool {
		sets := func(word string) bool { return strings.HasPrefix(strings.ToLower(word), name+"=") }
		return slices.ContainsFunc(words, sets)
	})
	for _, word := range words {
		name, value, named := strings.Cut(word, "=")
		switch _, known := suggest.Exact(name, optionNames(game)); {
		case game.Charted && (!named || !known && music.HasSongExtension(strings.Trim(value, `"`))):
			test.song = append(test.song, word)
			continue
		case !named && len(unnamed) > 0:
			name, value, unnamed = unnamed[0], word, unnamed[1:]
		}
		if !test.setOption(c, name, value) {
			return
		}
	}
	if game.Arena != nil && !c.Content.FreeInArena(game) && !c.Player.IsBedrock() {
		c.Tell("test.board-by-config", messages.Game(game))
	} else if game.Arena != nil && progress.PrefersBoard(c.Player) {
		line := c.Say("test.board-by-choice", messages.Game(game))
		c.Reply(text.Join(line, c.Button("/view arena", "button.use-arenas")))
	}
	lobby.Play(c.Player, lobby.GameRequest{Game: game, Kind: store.TestRun, Seed: test.seed, Setup: test.setup})
}

func newGameTest(c *command.Caller, game *minigames.Definition) *gameTest {
	return &gameTest{game: game, hall: &c.Content.Config.Halls[0], settings: minigames.Settings{}}
}

// setOption reports false if it has told the caller what is wrong.
func (t *gameTest) setOption(c *command.Caller, typed, value string) bool {
	name, ok := c.Choose("option", typed, optionNames(t.game))
	if !ok {
		return false
	}
	switch name {
	case "seed":
		seed, ok := c.ParseWhole("seed", value, 0, math.MaxUint32)
		t.seed = new(uint32(seed))
		return ok
	case "band":
		band, ok := c.ParseWhole("band", value, 0, minigames.MaxBand)
		t.band = new(int(band))
		return ok
	case "hall":
		id, ok := c.Choose("hall", value, command.HallIDs(c))
		t.hall = c.Content.Config.Hall(id)
		return ok
	}
	if !hasSetting(t.game, name) {
		id, ok := c.Choose("rank", value, content.RankIDs())
		rank, _ := contest.ParseRank(id)
		t.rank = &rank
		return ok
	}
	t.settings[name] = value
	return true
}

func (t *gameTest) setup(snapshot *content.Snapshot, library *music.Library) minigames.Setup {
	setup := snapshot.HallSetup(t.hall, t.game, *cmp.Or(t.rank, new(contest.Normal)))
	setup.Contest, setup.Settings = t.rank != nil, maps.Clone(setup.Settings)
	if t.band != nil {
		setup.Band = *t.band
	}
	if len(t.song) > 0 {
		song, bpm := splitSong(library, t.song, isNumber, ownTempo)
		setup.Settings[music.SongSetting], setup.Settings[music.BPMSetting] = song, bpm
	}
	maps.Copy(setup.Settings, t.settings)
	return setup
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	return err == nil
}
