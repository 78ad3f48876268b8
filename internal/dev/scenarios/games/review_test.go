package games

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// scriptSpot digs each treasure as soon as it shows.
func (g *gamePlayer) scriptSpot() {
	g.start("/play spot")
	for range spotMaps {
		for g.playing(1) && len(g.board.named("chest")) > 0 {
		}
		tiles := g.board.of(rect).sized(88, 84)
		odd := tiles.where(func(f figure) bool { return len(tiles.coloured(f.colour)) == 1 })[0]
		g.waitToReact()
		g.click(odd.x, odd.y)
		g.playing(4)
	}
	g.sees("Being checked by a moderator")
	g.Do("/leave")
}

func TestStaffDealWithAScriptedRecord(t *testing.T) {
	servertest.Run(t, testclient.Protocols()[0], onBoards, func(r *servertest.Rig) {
		r.Start()
		mod, helper, ada := joinQuietly(r, "Mod"), joinQuietly(r, "Helper"), joinQuietly(r, "Ada")
		r.Console("role give Mod moderator")
		r.Console("role give Helper helper")
		ada.playSpotOrMiss(true)
		eve := joinQuietly(r, "Eve")
		eve.scriptSpot()
		run, _ := lastRun(r)
		id := run.ID
		contains(r, "the script's chat", eve.Transcript(), "a moderator will check it first")
		lacks(r, "the script's chat", eve.Transcript(), "record", "Achievement", "solved in")
		contains(r, "the notice", mod.Hears("To review: Eve Treasure Spot 100%"), "solved in", "[Watch]", "[Void]")
		lacks(r, "a helper's notice", helper.Hears("To review: Eve"), "[Approve]", "[Void]")
		lacks(r, "a player's chat", ada.Transcript(), "To review")
		lacks(r, "the board", ada.wantReply("/top spot", "1. Ada"), "Eve")
		eve.wantReply("/review approve "+id, "You may not use")

		restartAfter(r, time.Hour)
		mod, eve = joinQuietly(r, "Mod"), joinQuietly(r, "Eve")
		mod.Hears("Held runs that wait for staff: 1")
		mod.wantReply("/review", "Held runs: 1", id)
		r.Must(mod.ClickChat("/replay " + id))
		mod.sees("Played by Eve")
		mod.press(testclient.Sneak)
		r.Must(mod.ClickChat("/review approve " + id))
		mod.Hears("Approved Eve's run of Treasure Spot")
		eve.Hears("has been checked, and it counts")
		eve.Hears("record")
		mod.wantReply("/top spot", "1. Eve", "2. Ada")
		mod.wantReply("/review approve "+id, "is not held")
		mod.wantReply("/review void 0123456789ab", "There is no run 0123456789ab")

		mod.wantReply("/review void "+id, "Voided Eve's run")
		eve.Hears("does not count")
		mod.wantReply("/review player eve", id+" void", "[Restore]")
		r.Must(mod.ClickChat("/review restore " + id))
		mod.Hears("Restored Eve's run")
		mod.Do("/ban Eve 1h")
		lacks(r, "the board during a ban", mod.wantReply("/top spot", "1. Ada"), "Eve")

		restartAfter(r, time.Hour)
		contains(r, "the board after the ban", r.Console("top spot"), "1. Eve")
		contains(r, "voiding all", r.Console("review voidall Eve"), "Runs: 1")
		restartAfter(r, time.Minute)
		lacks(r, "the board", r.Console("top spot"), "Eve")
		run, _ = lastRun(r)
		equal(r, "the run's status", run.Status, store.VoidRun)
		contains(r, "undoing that", r.Console("review restoreall Eve"), "Runs: 1")
		contains(r, "the board", r.Console("top spot"), "1. Eve")
	})
}

func TestOnlyAnAdminClearsTheirOwnResults(t *testing.T) {
	servertest.Run(t, testclient.Protocols()[0], onBoards, func(r *servertest.Rig) {
		r.Start()
		eve := joinQuietly(r, "Eve")
		r.Console("role give Eve moderator")
		eve.scriptSpot()
		run, _ := lastRun(r)
		const refusal = "your own results"
		eve.wantReply("/review approve "+run.ID, refusal)
		contains(r, "the list", r.Console("review"), "Held runs: 1")
		r.Console("review voidall Eve")
		for _, line := range []string{"restore " + run.ID, "restoreall eVE", "restoreall " + run.PlayerID.String()} {
			eve.wantReply("/review "+line, refusal)
		}
		run, _ = lastRun(r)
		equal(r, "the run's status", run.Status, store.VoidRun)
		r.Console("op Eve")
		eve.wantReply("/review restoreall Eve", "Runs: 1")
		eve.wantReply("/review approve "+run.ID, "Approved")
	})
}

func TestAHeldRunReachesTheStaffOfAnotherServer(t *testing.T) {
	config := onBoards + "server: {admins: [Mod]}\nstorage: {url: '" + storetest.PostgresURL(t) + "'}"
	servertest.Run(t, testclient.Protocols()[0], config, func(here *servertest.Rig) {
		here.Start()
		there := &servertest.Rig{T: here.T, Protocol: here.Protocol, Options: here.Options}
		there.Options.Data += "-2"
		there.Start()
		defer there.Stop()
		mod, eve := joinQuietly(there, "Mod"), joinQuietly(here, "Eve")
		eve.scriptSpot()
		id := strings.Fields(mod.Hears("To review: Eve Treasure Spot 100% "))[6]
		eve.wantReply("/top spot", "Nobody yet")
		mod.wantReply("/review approve "+id, "Approved")
		eve.wantReply("/top spot", "1. Eve")
		here.Pass(10 * time.Second)
		equal(here, "notices", strings.Count(mod.Transcript(), "To review"), 1)
	})
}
