package games

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// whackHall has a hall "main" that goes straight to whack, and a hall "flat" that plays it on boards.
const whackHall = `halls:
  main: &main
    categories: [mining]
    rounds: 1
    phases: {registration: 1s, introduction: 0, presentation: 0, move-selection: 0, turn: 0}
  flat:
    <<: *main
    minigames: {view: board}
`

// withArenas runs on a started server with the default views, on the newest version.
func withArenas(t *testing.T, config string, play func(*servertest.Rig)) {
	t.Parallel()
	versions := servertest.Versions()
	servertest.Run(t, versions[len(versions)-1], config, func(r *servertest.Rig) {
		r.Start()
		play(r)
	})
}

// viewOf gives a command that starts whack, and says where the player is at GO. Then they leave.
func (g *gamePlayer) viewOf(command string) string {
	g.r.T.Helper()
	g.start(command)
	defer g.Do("/leave")
	if g.seated() {
		return "board"
	}
	return "arena"
}

// pastRun is a run to put in the database. Its score need not be its replay's.
type pastRun struct {
	name, game string
	rules      int
	suffix     string
	score      float64
}

// storeRuns restarts the server with these runs by players who have joined before.
func storeRuns(r *servertest.Rig, runs ...pastRun) {
	r.Stop()
	records := storetest.Open(r.T, store.Options{Dir: r.Options.Data})
	for _, past := range runs {
		who, err := records.Find(r.T.Context(), past.name)
		r.Must(err)
		game, setup := all.Games().Find(past.game), minigames.Setup{Band: minigames.DefaultBand, Rules: past.rules}
		board, err := game.Board(setup)
		r.Must(err)
		played, err := bots.Play(game, setup, bots.Perfect, 1)
		r.Must(err)
		replay, _ := played.Run.Replay().Encode()
		storetest.Apply(r.T, records, time.Now(), store.Change{Run: &store.Run{
			ID: store.NewID(), Player: who, Game: game.ID, Board: board + past.suffix, Kind: store.FreePlay,
			Score: past.score, Duration: time.Second, Hash: played.Run.Hash(), Replay: replay,
		}})
	}
	r.Must(records.Close())
	r.Start()
}

func TestTheConfigChoosesTheView(t *testing.T) {
	withArenas(t, adminAda+whackHall, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		views := func() string {
			var seen []string
			for _, line := range []string{
				"/play whack", "/minigame whack", "/contest join main", "/contest join flat",
			} {
				seen = append(seen, ada.viewOf(line))
			}
			return strings.Join(seen, " ")
		}
		equal(r, "the default views", views(), "arena arena arena board")
		lacks(r, "a test in the arena", ada.Transcript(), "has an arena, but")
		r.Write("halls.yml", adminAda+whackHall+"games.whack.view: board")
		contains(r, "the reload", r.Console("hall reload"), "was reloaded")
		equal(r, "the views with whack on boards", views(), "board board board board")
		contains(r, "a test on the board", ada.Transcript(), "the config's view key asks for its board")
		ada.Do("/view arena")
		equal(r, "the view of one who asks for arenas", ada.viewOf("/play whack"), "board")
	})
}

func TestAPlayerChoosesBoardsUntilTheyChooseAgain(t *testing.T) {
	withArenas(t, adminAda+whackHall, func(r *servertest.Rig) {
		ada, bob := joinQuietly(r, "Ada"), joinQuietly(r, "Bob")
		ada.wantReply("/view", "on foot", "[Use boards]")
		ada.wantReply("/view bord", "Did you mean board?")
		equal(r, "Ada's first view", ada.viewOf("/play whack"), "arena")
		ada.wantReply("/view BOARD", "at a flat board", "[Use arenas]")
		equal(r, "Ada's view in a contest", ada.viewOf("/contest join main"), "board")
		equal(r, "Bob's view", bob.viewOf("/play whack"), "arena")

		r.Stop()
		r.Start()
		ada = joinQuietly(r, "Ada")
		equal(r, "Ada's view after a restart", ada.viewOf("/minigame whack"), "board")
		ada.Hears("Ore Rush has an arena, but you chose boards")
		ada.Do("/play")
		ada.Choose("Pick a game", "You play at boards")
		equal(r, "the item's place after a click", ada.Opens("Pick a game").Slot("You play in arenas") >= 0, true)
		ada.CloseMenu()
		ada.Quit()
		equal(r, "Ada's view after the menu", joinQuietly(r, "Ada").viewOf("/play whack"), "arena")
	})
}

func TestTheMenuOffersNoViewWhereAllIsBoards(t *testing.T) {
	withArenas(t, onBoards, func(r *servertest.Rig) {
		equal(r, "the item", joinQuietly(r, "Ada").menuItem("You play").Type, "")
	})
}

func TestARunIsStoredUnderItsView(t *testing.T) {
	withArenas(t, "", func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		board, err := all.Games().Find("whack").Board(minigames.Setup{Band: minigames.DefaultBand})
		r.Must(err)
		for view, want := range map[string]string{"arena": board + "-arena", "board": board} {
			ada.Do("/view " + view)
			ada.Do("/play whack")
			ada.Hears("Ore Rush: 0%")
			ada.Do("/leave")
			run, _ := lastRun(r)
			equal(r, "the leaderboard of the "+view, run.Board, want)
		}
	})
}

func TestEachViewHasItsOwnRecords(t *testing.T) {
	withArenas(t, whackHall, func(r *servertest.Rig) {
		r.Join("Ada")
		r.Join("Bob")
		storeRuns(r, pastRun{"Ada", "whack", 0, "-arena", 0.6}, pastRun{"Bob", "whack", 0, "-arena", 0.5},
			pastRun{"Ada", "whack", 0, "", 0.8}, pastRun{"Bob", "whack", 0, "", 0.9})
		ada := joinQuietly(r, "Ada")
		ada.wantReply("/top whack", "Ore Rush: all time (arena)", "1. Ada 60%", "2. Bob 50%", "[board]")
		r.Must(ada.ClickChat("/top whack all board"))
		ada.Hears("all time (board)")
		ada.Hears("1. Bob 90%")
		r.Must(ada.ClickChat("/top whack week board"))
		ada.Hears("this week (board)")
		ada.wantReply("/top mining board daily", "today (board)", "1. Bob 90%", "[arena]")
		ada.wantReply("/top whack all time", "1. Ada 60%")
		ada.wantReply("/top whack old", "Nobody has played Ore Rush under older rules")
		lacks(r, "a game with one view", ada.wantReply("/top merge arena", "Merge: all time"), "arena", "board")
		contains(r, "the console", r.Console("top whack"), "1. Ada 60%")

		for _, want := range []struct{ view, top, stats, menu, skip string }{
			{"arena", "Ada in Ore Rush, 60%", "Ore Rush 60%, Ore Rush 80% (board)", "Your best: 60%", "for +8"},
			{"board", "Bob in Ore Rush, 90%", "Ore Rush 60% (arena), Ore Rush 80%", "Your best: 80%", "for +10"},
		} {
			ada.Do("/view " + want.view)
			ada.wantReply("/top whack", "all time ("+want.view+")")
			ada.wantReply("/stats", "Best scores: "+want.stats+"\n", "games played: 2")
			contains(r, "the menu", ada.lore("Ore Rush"), want.menu)
			ada.wantReply("/replay whack top", want.top)
			equal(r, "being seated for the record of the "+want.view, ada.seated(), want.view == "board")
			ada.Do("/leave")
			ada.Do("/contest join main")
			contains(r, "the offer to skip", ada.Hears("[Skip]"), want.skip)
			ada.Do("/leave")
		}
	})
}

func TestARecordUnderOldRulesIsKeptApart(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		r.Join("Ada")
		storeRuns(r, pastRun{"Ada", "spot", 1, "", 1})
		ada, bob := joinQuietly(r, "Ada"), joinQuietly(r, "Bob")
		ada.wantReply("/top spot", "Nobody yet", "[old rules]")
		ada.wantReply("/stats", "Treasure Spot 100% (old rules)")
		contains(r, "the menu", ada.lore("Spot"), "No best score yet")
		bob.playSpotOrMiss(true)
		bob.Hears("new server record")
		lacks(r, "today's rules", bob.wantReply("/top spot", "1. Bob"), "Ada")
		r.Must(bob.ClickChat("/top spot all old"))
		bob.Hears("all time (old rules)")
		bob.Hears("1. Ada 100%")
		r.Must(bob.ClickChat("/replay " + r.History().Runs[1].ID))
		bob.sees("Played by Ada")
		contains(r, "the old record's replay", bob.board.String(), "100%")
		lacks(r, "a game with no old runs", ada.Do("/top price"), "old rules")
	})
}
