package games

import (
	"fmt"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
)

func onOneServer(t *testing.T, config string, play func(*servertest.Rig)) {
	t.Parallel()
	servertest.Run(t, servertest.Mixed(1), onBoards+config, func(r *servertest.Rig) {
		r.Start()
		play(r)
	})
}

func (g *gamePlayer) standings() string { return fmt.Sprint(g.Sidebar()) }

func TestARaceOnAKnownSeedCountsForNothing(t *testing.T) {
	onOneServer(t, "", func(r *servertest.Rig) {
		ada, bob := joinQuietly(r, "Ada"), joinQuietly(r, "Bob")
		ada.wantReply("/race spot", "Nobody has left a ghost", "[Play it]")
		bob.playSpotOrMiss(true)
		ghost, ghostReplay := lastRun(r)
		ada.wantReply("/race spot me", "Ada has no ghost")
		ada.wantReply("/race spot Nobody", "Nobody")
		ada.wantReply("/race 0123456789ab", "no such ghost")
		before := ada.clientState()

		ada.Command("/play")
		r.Must(ada.RightClickSlot(ada.Opens("Pick a game").Slot("Treasure Spot")))
		ada.Choose("Ghosts: Treasure Spot", "The record: Bob")
		ada.awaitGo()
		contains(r, "the ghost's board", ada.Signs(), "Bob's ghost")
		for dig := range spotMaps {
			if ada.digOddTile(false); dig == 0 {
				r.Pass(300 * time.Millisecond)
				contains(r, "the sidebar", ada.standings(), "Ahead by")
			}
		}
		ada.sees("You beat the ghost by 16%!")
		contains(r, "the sidebar", ada.standings(), "Ada 100%", "Bob's ghost 84%", "You won by 16%")
		run, replay := lastRun(r)
		equal(r, "the kind", run.Kind, store.RaceRun)
		equal(r, "the seed", replay.Setup.Seed, ghostReplay.Setup.Seed)
		lacks(r, "the chat", ada.Transcript(), "new server record", "personal best", "Achievement", "You earned",
			"medal in", "grew")
		contains(r, "the same game in free play", bob.Transcript(), "grew")

		r.Pass(time.Second)
		ada.press(testclient.Space)
		asked := time.Now()
		equal(r, "a quick retry", ada.awaitGo().Sub(asked) < 4*time.Second, true)
		ada.Until("the ghost's lead", func() bool { return ada.Sidebar().Lines[0].Text == "Bob's ghost" })
		contains(r, "the sidebar", ada.standings(), "Behind by")
		ada.Do("/leave")
		equal(r, "the player after a race", ada.clientState(), before)

		r.Console("review voidall Ada")
		r.Console("review restoreall Ada") // That counts her runs again.
		lacks(r, "the board", ada.wantReply("/top spot", "1. Bob", "[Race]"), "Ada")
		r.Must(ada.ClickChat("/race " + ghost.ID))
		ada.sees("S: other ghosts")
		r.Console("review void " + ghost.ID)
		r.Pass(time.Second)
		ada.press(testclient.Space)
		ada.Hears("did not count, so it has no ghost")
		r.Console("review restore " + ghost.ID)
		r.Pass(time.Second)
		ada.press(keyOf("S"))
		ada.Opens("Ghosts: Treasure Spot")
	})
}

func TestARaceOnASongCounts(t *testing.T) {
	onOneServer(t, "", func(r *servertest.Rig) {
		addSong(r, "music/tune.nbs", 4)
		r.Console("hall reload")
		ada := join(r, "Ada", testclient.Link{})
		ada.start("/play rhythm tune easy")
		playRhythm(ada)
		ada.Hears("[Race a ghost]")
		run, _ := lastRun(r)
		r.Console("review approve " + run.ID) // These players are too exact for people.
		bob := join(r, "Bob", testclient.Link{})
		bob.wantReply("/race rhythm Ada tune hard", "Ada has no ghost")
		bob.wantReply("/race rhythm top nosuchsong", "nosuchsong")
		bob.Command("/race rhythm tune easy")
		bob.Choose("Ghosts", "Ada's best")
		bob.awaitGo()
		playRhythm(bob)
		run, _ = lastRun(r)
		r.Console("review approve " + run.ID)
		bob.Hears("personal best")
		equal(r, "the kind", run.Kind, store.FreePlay)
		bob.wantReply("/top rhythm tune easy", "Ada 100%", "Bob 100%")

		r.Write("halls.yml", onBoards+"games: {skill-band: 1}")
		r.Console("hall reload")
		bob.start("/race " + run.ID)
		contains(r, "the sidebar", bob.standings(), "Your ghost")
		bob.Do("/leave")
		run, _ = lastRun(r)
		equal(r, "the kind under other settings", run.Kind, store.RaceRun)
	})
}

func TestSomeRunsHaveNoGhost(t *testing.T) {
	onOneServer(t, "", func(r *servertest.Rig) {
		ada, eve := joinQuietly(r, "Ada"), joinQuietly(r, "Eve")
		eve.scriptSpot()
		held, _ := lastRun(r)
		ada.wantReply("/race "+held.ID, "A moderator must check")
		ada.start("/play spot")
		ada.Do("/leave")
		pruned, _ := lastRun(r)
		ada.playSpotOrMiss(true)
		r.Stop()

		ctx := r.T.Context()
		s, err := store.Open(ctx, store.Options{Dir: r.Options.Data})
		r.Must(err)
		_, err = s.Prune(ctx, time.Second, time.Now())
		r.Must(err)
		_, err = s.Erase(ctx, store.Player{ID: held.PlayerID, Name: "Eve"}, venue.CommandSubject(), time.Now())
		r.Must(err)
		daily := addDailyRun(r, s, pruned)
		r.Must(s.Close())
		r.Start()
		ada = joinQuietly(r, "Ada")
		ada.wantReply("/race "+held.ID, "no such ghost")
		ada.wantReply("/race "+pruned.ID, "no longer kept")
		ada.wantReply("/race "+daily, "once its day is over")

		r.Write("halls.yml", onBoards+"progress: {ghosts: false}")
		r.Console("hall reload")
		ada.wantReply("/race spot me", "switched off")
		lacks(r, "the board", ada.wantReply("/top spot", "1. Ada"), "[Race]")
	})
}

// addDailyRun stores a copy of a run as its player's try at today's challenge, and returns its id.
func addDailyRun(r *servertest.Rig, s *store.Store, run store.StoredRun) string {
	ctx, now, id := r.T.Context(), time.Now(), store.NewID()
	who := store.Player{ID: run.PlayerID, Name: run.Player}
	today := store.Daily{Day: s.Calendar().DayOf(now), Game: run.Game, Ends: s.Calendar().NextReset(now), Setup: "{}"}
	r.Must(s.AddDaily(ctx, today))
	for _, change := range []store.Change{
		{DailyTry: &store.DailyTry{Player: who, Day: today.Day, RunID: id}},
		{Run: &store.Run{
			ID: id, Player: who, Game: run.Game, Board: today.Board(), Kind: store.DailyRun, Hash: run.Hash,
			Replay: run.Replay,
		}},
	} {
		change.ID, change.At = store.NewID(), now
		_, err := s.Apply(ctx, change)
		r.Must(err)
	}
	return id
}
