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
)

func dropSong(r *servertest.Rig, name, title string, keys ...int) {
	song := songtest.Tune(10, 5, keys...)
	song.Title, song.Author = title, "&cAnn"
	r.Write("music/"+name, string(songtest.Encode(r.T, song)))
}

func onJukeboxServer(t *testing.T, config string, play func(*servertest.Rig)) {
	t.Parallel()
	servertest.Run(t, servertest.SomeVersions(t)[0], config, func(r *servertest.Rig) {
		dropSong(r, "my song.nbs", "Apple Pie", 40, 42, 44, 45, 47, 45, 44, 42)
		r.Start()
		play(r)
	})
}

func (g *gamePlayer) loreOf(title, item string) string {
	g.r.Pass(200 * time.Millisecond)
	menu := g.Opens(title)
	return strings.Join(menu.Items[menu.Slot(item)].Lore, "\n")
}

func TestEachChartOfTheJukeboxHasItsOwnLeaderboard(t *testing.T) {
	const hall = "halls.own.minigames.rhythm: {nbs-file: MY_SONG, difficulty: hard, length: whole}"
	onJukeboxServer(t, hall, func(r *servertest.Rig) {
		ada := join(r, "Ada", testclient.Link{})
		ada.Do("/play")
		ada.Choose("Pick a game", "Rhythm")
		ada.Choose("Pick a song", "Hard")
		ada.Choose("Pick a song", "Whole song")
		r.Want(ada.loreOf("Pick a song", "Apple Pie"),
			"By &cAnn", "0:04", "/20 (8 notes)", "No best", "Hard, Whole song")
		ada.Choose("Pick a song", "Apple Pie")
		ada.awaitGo()
		playRhythm(ada)
		r.Want(ada.Hears("What next?"), "[Play again] [Another song] [Leaderboard]")

		r.Pass(time.Second)
		ada.Tap(keyOf("S"))
		r.Want(ada.loreOf("Pick a song", "Apple Pie"), "Your best: 100%", "Hard, Whole song")
		ada.Choose("Pick a song", "Leaderboards")
		ada.Choose("Pick a leaderboard", "Apple Pie")
		r.Want(ada.Hears("1. "), "Ada 100%")
		for typed, want := range map[string]string{
			"apple pie hard whole week": "1. Ada", "own": "1. Ada", "my song hard": "Nobody yet", "": "[Own]",
			"apple easy whole": "Apple Pie (Easy, Whole song)", "all time": "Spotlight Sprint", "own master": "Nobody",
			"aple pie": "Did you mean Apple Pie?", "o": "Which song?",
		} {
			r.Want(r.Console("top rhythm "+typed)+ada.Do("/top rhythm "+typed), want)
		}
		r.Want(ada.Do("/replay rhythm apple pie easy top"), "no such game")
		r.Want(ada.Do("/replay rhythm apple pie hard whole top"), "Ada", "100%")
		dropSong(r, "my song.nbs", "Apple Pie", 47, 45, 44, 42, 40)
		r.Want(ada.Do("/top rhythm apple pie hard whole"), "Nobody yet")
	})
}

func TestASongIsFoundByPageSearchAndCompletion(t *testing.T) {
	onJukeboxServer(t, "", func(r *servertest.Rig) {
		for i := range 30 {
			dropSong(r, fmt.Sprintf("zoo %02d.nbs", i), "", 40, 41+i%5)
		}
		dropSong(r, "_secret.nbs", "", 40, 42)
		ada := joinQuietly(r, "Ada")
		ada.Do("/jukebox")
		ada.Choose("(1/2)", "Next page")
		ada.Choose("(2/2)", "Find a song")
		r.Want(ada.loreOf("Jump to", "Page 2"), "zoo 24", "zoo 29")
		ada.Do("/play rhythm zoo 2 expert")
		r.Want(ada.loreOf("12 found", "zoo 21"), "Expert, 30 seconds")
		r.Want(ada.Do("/play rhythm _secret")+ada.Do("/songs secret"), `no song "_secret"`, `no song "secret"`)
		for typed, want := range map[string][]string{"MY s": {"song.nbs", "short"}, "_": nil, "cool ex": {"expert"}} {
			if got, err := ada.Complete("/play rhythm " + typed); err != nil || !slices.Equal(got.Matches, want) {
				r.T.Errorf("%q is completed by %q, %v", typed, got.Matches, err)
			}
		}
		ada.start("/play rhythm zoo 07 easy practice")
		ada.Do("/leave")
		run := r.History().Runs[0]
		r.Want(string(run.Kind)+": "+r.BoardLabel(run.Board), "practice: ♪ zoo 07, difficulty easy")
	})
}

func TestTheScrollSpeedIsRemembered(t *testing.T) {
	onJukeboxServer(t, "", func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		for _, c := range [][2]string{
			{"", "x1 "}, {"NaN", "0.5 to 3"}, {"4", "0.5 to 3"}, {"80%", "x0.8 "}, {"x1,5", "x1.5 "},
		} {
			r.Want(ada.Do("/scrollspeed "+c[0]), c[1])
		}
		ada.Do("/songs")
		ada.Choose("Pick a song", "faster")
		ada.Quit()
		r.Want(joinQuietly(r, "Ada").Do("/scrollspeed"), "x1.75 ")
	})
}

func TestTheResultsOfALateRunStartCalibration(t *testing.T) {
	onJukeboxServer(t, "", func(r *servertest.Rig) {
		const notes = 10
		chart := "lanes: 3\nnotes:\n"
		for i := range notes {
			chart += fmt.Sprintf("- {ms: %d, lane: 1}\n", 300*i)
		}
		r.Write("music/my song.medium.yml", chart)
		ada := join(r, "Ada", testclient.Link{})
		goAt := ada.start("/play rhythm apple pie whole")
		for i := range notes {
			r.Pass(time.Until(goAt.Add(time.Duration(2120+300*i) * time.Millisecond)))
			ada.Tap(testclient.S)
		}
		ada.sees("late on average. W: calibrate")
		r.Pass(time.Second)
		ada.Tap(testclient.W)
		ada.sees("Calibrat")
	})
}
