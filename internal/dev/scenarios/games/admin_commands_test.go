package games

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// addSong saves a tune of 150 BPM, with a note every so many of its ten ticks a second.
func addSong(r *servertest.Rig, path string, step int) {
	song := songtest.Tune(10, step, slices.Repeat([]int{39, 43, 46, 51}, 20)...)
	song.Title = ""
	r.Write(path, string(songtest.Encode(r.T, song)))
}

// setupOf starts a test run with a command, leaves it, and returns its stored setup.
func (g *gamePlayer) setupOf(command string) minigames.Setup {
	g.r.T.Helper()
	g.start(command)
	g.Do("/leave")
	run, replay := lastRun(g.r)
	equal(g.r, "the kind of run", run.Kind, store.TestRun)
	return replay.Setup
}

func TestMinigameTakesASeedABandAndSettings(t *testing.T) {
	config := adminAda + "games: {enabled: false}\nhalls: {main: {}, kids: {minigames: {skill-band: 6}}}"
	scenario(t, config, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		for command, want := range map[string]string{
			"whack 42":                   "42 3 ",
			"mining 4294967295 0":        "4294967295 0 ",
			"whack band=5 7":             "7 5 ",
			"whack seed=7 1":             "7 1 ",
			"whack 7 hall=kids":          "7 6 ",
			"Appeal Timing 0 1 ROUNDS=2": "0 1 2",
			"rhythm seed=9 band=2":       "9 2 ",
		} {
			setup := ada.setupOf("/minigame " + command)
			got := fmt.Sprint(setup.Seed, setup.Band, " ", setup.Settings["rounds"])
			equal(r, "the seed, band and rounds of "+command, got, want)
		}
		for command, answer := range map[string]string{
			"":                   "/minigame GAME",
			"wak":                `no game "wak"`,
			"whack abc":          `seed cannot be "abc". Use a number from 0 to 4294967295`,
			"whack -1":           `seed cannot be "-1"`,
			"whack 4294967296":   "seed cannot be",
			"whack 1 7":          `band cannot be "7". Use a number from 0 to 6`,
			"whack 1 2 3":        `no option "3"`,
			"timing ronds=2":     "Did you mean rounds?",
			"timing rounds=999":  "rounds",
			"rhythm lane-count=": "lane-count",
			"whack hall=kidz":    "Did you mean kids?",
			"merge target=100":   "target",
		} {
			ada.wantReply("/minigame "+command, answer)
			equal(r, "being seated after "+command, ada.seated(), false)
		}
		joinQuietly(r, "Bob").wantReply("/minigame whack", "You may not use /minigame")
	})
}

func TestMinigameFindsSongsThatWereJustAdded(t *testing.T) {
	scenario(t, adminAda, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		ada.wantReply("/minigame rhythm my_song.nbs", "could not start", "my_song.nbs")
		for _, name := range []string{
			"my_song", "My Best Song", "千本桜", "夜に　駆ける", "two  spaces", "Песня 2", "a=b", "🎵",
		} {
			addSong(r, "music/"+name+".nbs", 4)
			ada.wantReply("/minigame rhythm "+name+".nbs", "Song: "+name+", 150 BPM")
			ada.wantReply("/minigame rhythm "+name+".nbs 120.0", "120 BPM")
		}
		for typed, answer := range map[string]string{
			"":                        "Test of Rhythm Challenge",
			"my_song":                 "my_song, 150 BPM",
			"Песня 2":                 "Песня 2, 150 BPM",
			"Песня 2 200":             "Песня 2, 200 BPM",
			`"my best song.nbs" 99,6`: "My Best Song, 100 BPM",
			"my_song.nbs seed=5":      "seed 5",
		} {
			ada.wantReply("/minigame rhythm "+typed, answer)
		}
		addSong(r, "music/my_song.nbs", 8)
		normal := ada.setupOf("/minigame rhythm my_song.nbs").Chart
		slow := ada.setupOf("/minigame rhythm my_song.nbs 75").Chart
		equal(r, "the gap between notes at 150 BPM", normal[1].At-normal[0].At, 800)
		equal(r, "the gap between notes at 75 BPM", slow[1].At-slow[0].At, 1600)

		addSong(r, "outside.nbs", 4)
		r.Write("music/broken.nbs", "not a song")
		for typed, answer := range map[string]string{
			"../outside.nbs": "inside the music folder", `..\outside.nbs`: "inside the music folder",
			"x/../../outside": "inside the music folder",
			strings.Replace(r.Options.Config, "halls.yml", "outside.nbs", 1): "inside the music folder",
			"my_sogn.nbs": `did you mean "my_song.nbs"`, "broken.nbs": "broken.nbs",
			"my_song.nbs fast": "bpm", "my_song.nbs -5": "bpm", "my_song.nbs NaN": "bpm", "my_song.nbs 1e9": "bpm",
		} {
			ada.wantReply("/minigame rhythm "+typed, "could not start", answer)
			equal(r, "being seated after "+typed, ada.seated(), false)
		}
		offered, err := ada.Complete("/minigame rhythm my_")
		if r.Must(err); !slices.Contains(offered.Matches, "my_song.nbs") {
			r.T.Errorf("completion offers %v", offered.Matches)
		}
	})
}

func TestAnEditedChartIsPlayedInPlaceOfTheGeneratedOne(t *testing.T) {
	scenario(t, adminAda, func(r *servertest.Rig) {
		ada := join(r, "Ada", testclient.Link{})
		addSong(r, "music/my song.nbs", 4)
		ada.wantReply("/beatmap list", "my song.nbs", "contest_rhythm.nbs", "No chart is saved")
		ada.wantReply("/beatmap generate my song", "Saved music/my song.medium.yml")
		contains(r, "the console", r.Console("beatmap generate my song.nbs HARD"), "Saved music/my song.hard.yml")
		ada.wantReply("/beatmap generate my song.nbs hart", "Did you mean hard?")
		ada.wantReply("/beatmap generate ../my song", "inside the music folder")
		ada.wantReply("/beatmap test nothing", "could not start")

		r.Write("music/my song.medium.yml",
			"version: 1\nlanes: 3\nnotes:\n  - {ms: 0, lane: 2}\n  - {ms: 1200, lane: 2}\n")
		ada.wantReply("/beatmap list", "my song.medium.yml: 2 notes in 3 lanes, edited", "my song.hard.yml")
		ada.wantReply("/beatmap generate my song", "so it is kept")
		r.Must(ada.ClickChat("/beatmap test my song medium"))
		ada.Hears("The chart is from my song.medium.yml")
		for _, command := range []string{"/beatmap test my song", "/minigame rhythm my song.nbs"} {
			chart := ada.setupOf(command).Chart
			otherLane := func(n minigames.Note) bool { return n.Lane != 2 }
			if chart[1].At-chart[0].At != 1200 || slices.ContainsFunc(chart, otherLane) {
				r.T.Errorf("%s played %v", command, chart)
			}
		}
		if chart := ada.setupOf("/beatmap test my song hard").Chart; len(chart) < 30 {
			r.T.Errorf("the edit also changed the hard chart, to %v", chart)
		}

		r.Write("music/my song.medium.yml", "version: 1\nlanes: 3\nnotes:\n  - {ms: 0, lane: 9}\n")
		r.Pass(time.Second)
		ada.wantReply("/beatmap list", "my song.medium.yml")
		ada.wantReply("/beatmap test my song", "could not start", "my song.medium.yml")
	})
}
