package games

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// playSpotOrMiss plays spot perfectly, or digs beside its first treasure.
func (g *gamePlayer) playSpotOrMiss(beside bool) {
	g.start("/play spot")
	for dig := range spotMaps {
		g.digOddTile(beside && dig == 0)
	}
	g.sees("SPACE: play again")
	g.Do("/leave")
}

func TestLeaderboardsCoverTheDayTheWeekAndAllTime(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		// The fake clock starts on a Saturday.
		joinQuietly(r, "Saturday").playSpotOrMiss(false)
		restartAfter(r, 48*time.Hour)
		joinQuietly(r, "Monday").playSpotOrMiss(true)
		restartAfter(r, 24*time.Hour)
		ada := joinQuietly(r, "Ada")
		ada.wantReply("/top spot day", "Spot: today", "Nobody yet")
		ada.playSpotOrMiss(false)
		lacks(r, "today's board", ada.wantReply("/top spot daily", "1. Ada 100%"), "Monday", "Saturday")
		lacks(r, "the week's board", ada.wantReply("/top scouting week", "1. Ada 100%", "2. Monday 84%"), "Saturday")
		ada.wantReply("/top spot", "all time", "Saturday 100%", "Ada 100%", "3. Monday 84%")
		r.Must(ada.ClickChat("/top spot week"))
		ada.Hears("Spot: this week")
		contains(r, "the console", r.Console("top spot all"), "3. Monday")
		ada.wantReply("/top spot wek", "Did you mean week?")
		ada.wantReply("/top", "Most contests won", "Nobody yet", "Spot")

		r.Write("halls.yml", onBoards+"games: {skill-band: 6}")
		r.Console("hall reload")
		ada.wantReply("/top spot", "Nobody yet")
	})
}

func TestPlayersCanWatchTheirOwnAndOthersReplays(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		ada, bob := joinQuietly(r, "Ada"), joinQuietly(r, "Bob")
		ada.wantReply("/replay", "no such game to watch")
		ada.wantReply("/replay spot top", "no such game to watch")
		ada.playSpotOrMiss(false)
		best, _ := lastRun(r)
		bob.playSpotOrMiss(true)
		before := bob.clientState()
		for command, want := range map[string][2]string{
			"/replay": {"Bob", "84%"}, "/replay spot": {"Bob", "84%"}, "/replay spot top": {"Ada", "100%"},
			"/replay " + strings.ToUpper(best.ID): {"Ada", "100%"},
		} {
			bob.wantReply(command, "Replay: "+want[0]+" in Treasure Spot, "+want[1])
			bob.LeftClick()
			bob.sees("Played by " + want[0])
			contains(r, "the end of "+command, bob.board.String(), want[1])
			bob.press(testclient.Sneak)
			equal(r, "the player after "+command, bob.clientState(), before)
		}
		bob.Do("/top spot")
		r.Must(bob.ClickChat("/replay " + best.ID))
		bob.Until("the replay", bob.seated)
		bob.press(testclient.Sneak)
		equal(r, "being seated after a tap of sneak", bob.seated(), false)
		bob.wantReply("/replay maze", "no such game to watch")
		bob.wantReply("/replay 0123456789ab", "no such game to watch")
		bob.wantReply("/stats", "games played: 1")
	})
}

func TestAReplayOutlivesItsSongAndSettings(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		addSong(r, "music/contest_rhythm.nbs", 4)
		ada := join(r, "Ada", testclient.Link{})
		ada.start("/play rhythm")
		playRhythm(ada)
		verdict := func() string { return ada.board.within(0, 176, 800, 256).String() }
		results := verdict()
		contains(r, "the results", results, "100%")
		replay := func() (notes int) {
			heard := len(ada.Sounds())
			ada.start("/replay")
			r.Pass(30 * time.Second)
			ada.sees("Played by Ada")
			equal(r, "the end of the replay", verdict(), results)
			for _, sound := range ada.Sounds()[heard:] {
				if sound.Category == "record" {
					notes++
				}
			}
			return notes
		}
		if notes := replay(); notes < 60 {
			r.T.Errorf("the replay played %d notes of its song", notes)
		}

		addSong(r, "music/contest_rhythm.nbs", 7)
		r.Write("halls.yml",
			"games: {skill-band: 1}\nhalls: {main: {minigames: {rhythm: {lane-count: 5, perfect-window: 50}}}}")
		contains(r, "the reload", r.Console("hall reload"), "was reloaded")
		equal(r, "the notes played of a song that no longer fits", replay(), 0)
	})
}
