package games

import (
	"database/sql"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// quickWins makes merge a game of a few moves that pays 20, twice a day.
const quickWins = "lobby: {music: none}\ngames:\n  merge: {target: 8, shortest-game: 0, daily-wins: 2}\n"

// win plays a game of merge that is about to start, and returns the chat that followed.
func (g *gamePlayer) win(command string) string {
	g.r.T.Helper()
	before := len(g.Transcript())
	if command != "" {
		g.Command(command)
	}
	g.awaitGo()
	playMerge(g)
	contains(g.r, "the results", g.board.String(), "You won!")
	g.r.Pass(time.Second)
	return g.Transcript()[before:]
}

func untilMidnight() time.Duration {
	return time.Until(time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour))
}

// restartAfter stops the server, steps the clock and starts it again. Time is cheap to pass while it is stopped.
func restartAfter(r *servertest.Rig, span time.Duration) {
	r.Stop()
	r.Pass(span)
	r.Start()
}

func TestDisabledAndVIPOnlyGamesAreRefused(t *testing.T) {
	config := "server: {vips: [Vera]}\ngames: {maze: {enabled: false}, sort: {vip-only: true}}"
	scenario(t, config, func(r *servertest.Rig) {
		ada, vera := joinQuietly(r, "Ada"), joinQuietly(r, "Vera")
		ada.wantReply("/play maze", "Hedge Maze is switched off")
		ada.wantReply("/play navigation practice", "Hedge Maze is switched off")
		ada.wantReply("/play sort", "for VIPs only")
		ada.wantReply("/play sort practice", "for VIPs only")
		contains(r, "the log", r.Log(), "reason=vip_only")
		equal(r, "being seated after refusals", ada.seated(), false)
		equal(r, "the number of booths", len(ada.Entities("interaction")), 24)
		vera.start("/play sort")
		r.Console("vip Ada")
		equal(r, "a new VIP's icon", ada.menuItem("Sort").Type, "slime_ball")

		r.Write("halls.yml", "games: {enabled: false}")
		r.Console("hall reload")
		ada.wantReply("/play", "Free play is off")
		ada.wantReply("/play merge", "Free play is off")
		equal(r, "the number of booths with free play off", len(ada.Entities("interaction")), 0)
		equal(r, "being seated through a reload", vera.seated(), true)
	})
}

func TestPaidWinsRunOutAndComeBackAtMidnight(t *testing.T) {
	scenario(t, quickWins, func(r *servertest.Rig) {
		restartAfter(r, untilMidnight()-3*time.Minute)
		ada := joinQuietly(r, "Ada")
		contains(r, "the first win", ada.win("/play merge"),
			"You earned 20 points! You now have 20.", "Achievement earned: First arcade win")
		contains(r, "the results", ada.look().String(), "You earned 20 points!")
		ada.Tap(testclient.Space)
		second := ada.win("")
		contains(r, "the second win", second, "You now have 40.")
		lacks(r, "the second win", second, "Achievement")

		ada.Tap(testclient.Space)
		ada.Hears("all 2 of today's paid wins in Merge. They reset at midnight UTC, in 0h 3m")
		ada.sees("No more paid wins today")
		ada.Tap(testclient.Space)
		lacks(r, "practice", ada.win(""), "You earned")
		contains(r, "the results of practice", ada.look().String(), "Just for practice")

		ada = joinQuietly(r, "Ada")
		ada.wantReply("/play merge", "all 2 of today's paid wins")
		equal(r, "being seated at the limit", ada.seated(), false)
		contains(r, "the menu", ada.lore("Merge"), "0 more today")
		ada.wantReply("/points", "You have 40 points", "+20 Merge 2000-01-01 23:57 UTC", "Merge 0", "Stack 5")
		contains(r, "the sidebar", fmt.Sprint(ada.Sidebar()), "40")
		r.Must(ada.ClickChat("[Practise]"))
		lacks(r, "practice", ada.win(""), "You earned")

		r.Pass(untilMidnight())
		contains(r, "a win after midnight", ada.win("/play merge"), "You now have 60.")

		// A win counts for the day on which it ends.
		restartAfter(r, untilMidnight()-10*time.Second)
		ada = joinQuietly(r, "Ada")
		r.Pass(untilMidnight() - timeToGo)
		contains(r, "a win across midnight", ada.win("/play merge"), "You now have 80.")
		ada.wantReply("/points", "Merge 2000-01-03 00:00 UTC", "Merge 1")
	})
}

func TestTheLargerOfVIPAndBoosterApplies(t *testing.T) {
	config := strings.Replace(quickWins, "daily-wins: 2", "daily-wins: 9", 1) + "server: {admins: [Ada], vips: [Vera]}"
	scenario(t, config, func(r *servertest.Rig) {
		ada, vera := joinQuietly(r, "Ada"), joinQuietly(r, "Vera")
		contains(r, "a VIP's win", vera.win("/play merge"), "You earned 30 points (x1.5 bonus)")
		ada.wantReply("/points booster 1.2 1h", "x1.2 for 60 min, for everyone")
		contains(r, "a VIP's win under a small booster", vera.win("/play merge"), "You earned 30 points")
		contains(r, "a win under a small booster", ada.win("/play merge"), "You earned 24 points")
		ada.wantReply("/points booster 3 30s vera", "x3 for 1 min")
		vera.wantReply("/points", "x3 for the next 1 min")
		contains(r, "a VIP's win under a large booster", vera.win("/play merge"), "You earned 60 points")
		contains(r, "a win under another's booster", ada.win("/play merge"), "You earned 24 points")
		ada.Do("/points booster 1 1m")
		r.Pass(5 * time.Second)
		contains(r, "a VIP's win after the boosters", vera.win("/play merge"), "You earned 30 points")
		contains(r, "a win after the boosters", ada.win("/play merge"), "You earned 20 points!")

		ada.wantReply("/points give Vera 7 for helping", "They now have 157")
		vera.Hears("Ada changed your points by 7")
		vera.wantReply("/points", "You have 157 points", "+7 from Ada for helping")
		contains(r, "the console", r.Console("points give vera -1000"), "They now have 0")
		for command, answer := range map[string]string{
			"give Nobody 5": "Nobody called Nobody", "give Vera lots": "AMOUNT cannot be",
			"give Vera":      "/points give PLAYER AMOUNT",
			"booster 0.5 1h": "FACTOR cannot be", "booster NaN 1h": "FACTOR cannot be",
			"booster 2 soon": "not a length of time", "booster 2 1h Nobody": "Nobody called",
		} {
			ada.wantReply("/points "+command, answer)
		}
		lacks(r, "a player's try at giving", vera.Do("/points give Vera 5"), "now have")
		vera.wantReply("/points", "You have 0 points")
	})
}

func TestDemoPointsAreLabelledAndTestsPayNothing(t *testing.T) {
	scenario(t, quickWins, func(r *servertest.Rig) {
		r.Options.Demo = true
		restartAfter(r, 0)
		ada := joinQuietly(r, "Ada")
		lacks(r, "a test", ada.win("/minigame merge target=8"), "You earned", "Achievement", "That is a new")
		ada.wantReply("/top merge", "Nobody yet")
		ada.wantReply("/points", "You have 0 demo points", "Merge 2")
		contains(r, "a win", ada.win("/play merge"), "You earned 20 demo points")
		ada.Do("/leave")
		contains(r, "the sidebar", fmt.Sprint(ada.Sidebar()), "demo points")
		ada.wantReply("/top points", "demo points", "Ada 20")
		ada.wantReply("/top points week", "demo points earned (this week)", "Ada 20")
		ada.wantReply("/top contests week", "Most contests won (this week)", "Nobody yet")
		ada.wantReply("/top day", "Most contests won (today)")
		ada.wantReply("/top contests wek", "Did you mean week?")
		restartAfter(r, 0)
		joinQuietly(r, "Ada").wantReply("/points", "You have 0 demo points")
	})
}

func TestWinsThatAreTooQuickAreRefused(t *testing.T) {
	scenario(t, "games: {merge: {target: 8, shortest-game: 1m}}", func(r *servertest.Rig) {
		ada := join(r, "Ada", testclient.Link{})
		for _, command := range []string{"/play merge", "/play merge practice"} {
			chat := ada.win(command)
			contains(r, command, chat, "Please try again")
			lacks(r, command, chat, "You earned", "Achievement", "That is a new")
		}
		contains(r, "the log", r.Log(), "under the shortest game of 1m0s")
		ada.wantReply("/top merge", "Nobody yet")

		ada.start("/play merge")
		r.Pass(time.Minute)
		playMerge(ada)
		ada.Hears("You earned 20 points")

		ada.start("/play reaction")
		react(ada, 0)
		ada.Hears("Please try again")
		contains(r, "the log", r.Log(), "under the limit of 120")
		ada.wantReply("/points", "You have 20 points", "Merge 4", "Reaction 5")
	})
}

// slowLog is a log that blocks for ten seconds on any line with the word "stall".
type slowLog struct{ io.Writer }

func (s slowLog) Write(p []byte) (int, error) {
	if strings.Contains(string(p), "stall") {
		time.Sleep(10 * time.Second)
	}
	return s.Writer.Write(p)
}

func TestMathIsRefusedAfter65SecondsByTheServersClock(t *testing.T) {
	scenario(t, "lobby: {music: none}\ngames: {math: {target: 1}}", func(r *servertest.Rig) {
		r.Options.Log = slowLog{r.Options.Log}
		restartAfter(r, 0)
		ada, bob := joinQuietly(r, "Ada"), joinQuietly(r, "Bob")
		for stallAt, answer := range map[time.Duration]string{
			54 * time.Second: "You earned 15 points", 56 * time.Second: "Please try again",
		} {
			goAt := ada.start("/play math")
			ada.playing(4)
			answerSum(ada)
			r.Pass(time.Until(goAt.Add(stallAt)))
			bob.Say("stall")
			ada.Hears(answer)
		}
		contains(r, "the log", r.Log(), "over the limit of 1m5s")
		ada.wantReply("/points", "You have 15 points")
	})
}

func TestAnUnfinishedRunEndsAfter30Minutes(t *testing.T) {
	scenario(t, quickWins, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		ada.start("/play merge")
		r.Pass(30*time.Minute - time.Second)
		lacks(r, "the chat before the end", ada.Transcript(), "Merge: ")
		r.Pass(3 * time.Second)
		contains(r, "the chat after it", ada.Transcript(), "Merge: 0%")
		contains(r, "the board", ada.look().String(), "SPACE: play again")
		ada.wantReply("/points", "You have 0 points")
	})
}

func TestAWinIsPaidOnceHoweverItEnds(t *testing.T) {
	config := "lobby: {music: none}\ngames: {math: {target: 1, shortest-game: 0, daily-wins: 9}}"
	scenario(t, config, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		// Math is won from its target on, while the run goes on.
		for i, end := range []func(){
			func() { ada.Command("/leave"); ada.Command("/leave") },
			func() { ada.Command("/play math"); ada.Command("/leave") },
			func() { ada.Close() },
			func() {}, // The next login replaces this one.
			func() { r.Console("kick Ada") },
			func() { restartAfter(r, 0) },
			func() { r.Pass(time.Minute); ada.Command("/leave") },
		} {
			ada.start("/play math")
			ada.playing(4)
			answerSum(ada)
			r.Pass(200 * time.Millisecond)
			end()
			ada = joinQuietly(r, "Ada")
			ada.wantReply("/points", fmt.Sprintf("You have %d points", 15*(i+1)), fmt.Sprint("Math ", 8-i))
			contains(r, "the menu", ada.lore("Math"), fmt.Sprint(8-i, " more today"))
		}
	})
}

func TestNothingIsSaidToBeEarnedBeforeTheCommit(t *testing.T) {
	scenario(t, strings.Replace(quickWins, "daily-wins: 2", "daily-wins: 1", 1), func(r *servertest.Rig) {
		r.ExpectErrors = true
		ada := joinQuietly(r, "Ada")
		db, err := sql.Open("sqlite", filepath.Join(r.Options.Data, store.FileName))
		r.Must(err)
		defer db.Close()
		db.SetMaxOpenConns(1)
		_, err = db.Exec("BEGIN IMMEDIATE")
		r.Must(err)

		// While nothing can be written, two games race for the one paid win.
		ada.win("/play merge")
		ada.Hears("Your result is pending")
		ada.win("/play merge")
		ada.Hears("Your result is pending")
		lacks(r, "the chat before the commit", ada.Transcript(), "earned")
		lacks(r, "the board before the commit", ada.look().String(), "earned")

		_, err = db.Exec("ROLLBACK")
		r.Must(err)
		ada.Hears("You earned 20 points")
		ada.Hears("so this one pays nothing")
		ada.wantReply("/points", "You have 20 points")
	})
}

func TestTextsTellTheTimeInTheServersZone(t *testing.T) {
	// The fake clock starts at 22:00 on 31 December there, in summer time.
	scenario(t, "server.time-zone: America/Sao_Paulo\n"+quickWins, func(r *servertest.Rig) {
		restartAfter(r, time.Hour+57*time.Minute)
		ada := joinQuietly(r, "Ada")
		ada.win("/play merge")
		ada.win("/play merge")
		ada.wantReply("/play merge", "They reset at midnight UTC-02, in 0h 3m")
		ada.wantReply("/points", "+20 Merge 1999-12-31 23:57 UTC-02", "Merge 0")
		r.Pass(3 * time.Minute)
		contains(r, "a win after midnight", ada.win("/play merge"), "You now have 60.")
	})
}
