package contests_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestEveryPhaseTellsAContestantWhatToDo(t *testing.T) {
	config := quickHall("phases.introduction: 3s", "phases.presentation: 4s",
		"phases.move-selection: 20s", "phases.turn: 1s", "phases.judging: 20s", "phases.results: 8s")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		ada, fan := r.Join("Ada"), r.Join("Fan")
		wantPrompt := func(bar, item, hint string) {
			r.T.Helper()
			ada.Reaches(bar)
			r.Pass(100 * time.Millisecond)
			r.Want(ada.Hotbar()[0].Name, item)
			r.Want(ada.ActionBar(), hint)
			r.Want(ada.Hotbar()[8].Name, "Leave")
		}
		r.Want(ada.Do("/contest join cool"), "You entered the Cool contest, Normal rank", "[Start now]")
		wantPrompt("Waiting for players: 15 s", "Start now", "emerald")
		r.Want(sidebarWords(ada), "Cool Normal", "▶ Ada", "(free place)")
		r.Must(ada.ClickChat("Start now"))

		wantPrompt("The show begins in 3 s - Left-click to pose", "Cheer", "pose")
		r.Want(ada.Transcript(), "Pick big numbers")
		r.Want(sidebarWords(ada), "▶ Ada", "(bot)")
		if badges := strings.Count(ada.Signs(), "BOT easy"); badges != 3 {
			r.T.Errorf("%d bots wear a badge, want 3", badges)
		}
		wantPrompt("Meet the partners", "Cheer", "pose")
		ada.Reads("Ada\nand their")

		wantPrompt("Round 1/1: pick a move! 20 s", "Choose a move", "star")
		r.Pass(10 * time.Second)
		if bar := ada.BossBars()[0]; math.Abs(bar.Progress-0.5) > 0.01 || !strings.Contains(bar.Title, "10 s") {
			r.T.Errorf("halfway, the bar is %+v", bar)
		}
		ada.Choose("pick a move", "+")
		wantPrompt("Crowd", "Cheer", "You picked")

		ada.Hears("Minigame: Appeal Timing")
		ada.Until("a board", ada.Seated)
		seated := time.Now()
		ada.Reads("taps 0")
		if launch := time.Since(seated); (launch-8*time.Second).Abs() > 150*time.Millisecond || ada.Bar() != "" {
			r.T.Errorf("the launch took %v, under the bar %q", launch, ada.Bar())
		}
		tap(r, ada, 10)
		ada.Reads("1. Ada")
		fan.Do("/contest spectate") // There is no judging without a second person.

		wantPrompt("Vote for your favourite! 20 s", "Vote", "paper")
		if ada.Seated() || ada.Opens("Vote for your favourite").Slot("Ada") >= 0 {
			r.T.Error("Ada is still seated, or may vote for herself")
		}
		r.Want(ada.Do("/vote ada"), "Vote for someone else")
		ada.Choose("Vote for your favourite", "(bot)")
		fan.Do("/leave")

		wantPrompt("Results!", "Cheer", "pose")
		ada.Until("the winner", func() bool { return ada.Title().Title != "" })
		r.Pass(time.Second)
		wantPrompt(" s - Right-click to play again", "Play again", "slime ball")
		stored := r.History().Contests[0].Standings
		own := stored[slices.IndexFunc(stored, func(s store.Standing) bool { return !s.Bot })]
		r.Want(ada.Transcript(), fmt.Sprintf("%d. Ada %.0f = moves", own.Place, math.Round(own.Total)), "(100%)")
		if own.Place == 1 {
			r.Want(ada.Title().Title, "You win!")
		} else {
			r.Want(ada.Title().Title, fmt.Sprint("You came #", own.Place))
		}
		inWorkingLobby(r, ada)
		r.Must(ada.ClickChat("Play again"))
		ada.Reaches("Waiting for players")
	})
}

func TestAMoveEarnsWhatItsMenuSays(t *testing.T) {
	onTapServer(t, quickHall("rounds: 12", "phases.move-selection: 20s", noGame), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		enter("cool", ada)
		figure, lore := regexp.MustCompile(`^(.+) \+(\d+)$`), ""
		for round := range 12 {
			menu := ada.Opens(fmt.Sprintf("Round %d/12", round+1))
			moves := slices.DeleteFunc(menu.Items, func(item testclient.Item) bool {
				return !figure.MatchString(item.Name)
			})
			moves = slices.CompactFunc(moves, func(a, b testclient.Item) bool { return a.Name == b.Name })
			// These twelve hold a repeat, and every move after every other but for two pairs.
			move := moves[[]int{0, 0, 1, 2, 3, 0, 2, 1, 3, 2, 0, 3}[round]]
			lore += strings.Join(move.Lore, "\n")
			ada.Choose("pick a move", move.Name)
			offered := figure.FindStringSubmatch(move.Name)
			r.Want(ada.Hears("Ada's"), ": "+offered[1]+" +", " = "+offered[2]+" for the move")
		}
		r.Want(lore, "COMBO: x2", "Same as last time: x0.5", "Suits this contest: +10", "Partner's talent")
		ada.Hears("Final standings")
		for _, line := range r.Contest(r.History().Contests[0].ID).Standings {
			sum := 0
			for _, turn := range line.Turns {
				sum += turn.Total()
			}
			if len(line.Turns) != 12 || float64(sum) != line.Total {
				r.T.Errorf("the stored turns do not add up: %+v", line)
			}
		}
	})
}

// playWithWinner plays a cool contest of one round and no bots, up to its finale. The two have the same partner, and
// the winner takes its best move.
func playWithWinner(winner, loser *servertest.Player, what string) {
	winner.Do("/partner fox")
	loser.Do("/partner fox")
	enter(what, winner, loser)
	winner.Choose("pick a move", "Ember Dash")
	loser.Choose("pick a move", "Snow Dive")
	winner.Hears("Final standings")
}

func TestARibbonOpensTheNextRankInItsCategory(t *testing.T) {
	onTapServer(t, quickHall(noGame, noBots), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		r.Want(ada.Do("/contest join cool super"), "Super rank is locked", "Cool contest at Normal rank")
		playWithWinner(ada, bob, "cool")
		ada.Hears("You won the Cool Normal ribbon")
		ada.Hears("The Super rank is now open")
		inWorkingLobby(r, ada, bob)
		r.WantNo(bob.Transcript(), "You won")
		r.Want(bob.Do("/contest join cool super"), "locked")

		r.Write("halls.yml", quickHall())
		r.Stop()
		r.Start()
		ada = r.Join("Ada")
		r.Want(ada.Do("/contest join cute super"), "locked")
		ada.Do("/contest")
		ada.Choose("Pick a contest", "Cool contest")
		ada.Choose("pick a rank", "Hyper")
		ada.Hears("Hyper rank is locked")
		enter("cool", ada)
		r.Want(ada.Transcript(), "Cool contest, Super rank")
		ada.Reads("BOT medium")
	})
}

func TestPrizesGoByPlaceAndNotToLeavers(t *testing.T) {
	config := quickHall(noGame, noBots, "rounds: 3", "appeal: {jam: 0, crowd-bonus: 0}", "points: [7, 3, 2, 1]",
		`rewards: [{commands: ["give {player} cake {place}"]}]`) + deadRCON(t)
	withFiles(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di")
		ada, bob, cy, di := players[0], players[1], players[2], players[3]
		for _, p := range players {
			p.Do("/partner fox")
		}
		enter("cool", players...)
		// Ada makes two combos, Bob one, and Di repeats herself. Cy keeps up with Ada, but leaves.
		for round, moves := range []string{"1311", "2421", "4441"} {
			ada.Opens(fmt.Sprintf("Round %d/3", round+1))
			for i, p := range players {
				p.Command("contest move " + moves[i:i+1])
			}
		}
		ada.Reaches("Vote for your favourite")
		cy.Do("/leave")
		ada.Hears("Cy left the contest")
		ada.Hears("You earned 7 points")
		bob.Hears("You earned 3 points")
		di.Hears("You earned 2 points")
		last := r.History().Contests[0].Standings[3]
		if last.Name != "Cy" || last.Points != 0 || last.Appeal == 0 {
			r.T.Errorf("the leaver is stored as %+v", last)
		}
		queued := r.Console("rewards")
		r.Want(queued, "give Ada cake 1", "give Bob cake 2")
		r.WantNo(queued, "give Cy")
	}, "rcon.secret", "secret")
}

func TestTooFewEntrantsCallTheContestOff(t *testing.T) {
	onTapServer(t, quickHall(noBots, "phases.registration: 5s"), func(r *servertest.Rig) {
		root := r.Join("Root")
		enter("cool", root)
		r.Want(root.Do("/contest addbots"), "Bots are off")
		r.Want(strings.Join(root.ActionBars(), "\n"), "Players still needed: 1")
		root.Hears("Too few players")
		inWorkingLobby(r, root)
	})
}

func TestPhasesLastAsLongAsTheAdminSaid(t *testing.T) {
	config := quickHall("minigames.selection-mode: player_choice", "contestants.max: 3", "phases.registration: 31s",
		"phases.introduction: 11s", "phases.presentation: 14s", "phases.move-selection: 23s", "phases.turn: 6s",
		"phases.game-vote: 7s", noBots, "phases.game-results: 9s", "phases.judging: 21s", "phases.results: 25s")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		ada.Command("contest join cool")
		bob.Command("contest join cool")
		lasts := func(what string, seconds time.Duration, on func() bool, meanwhile func()) {
			r.T.Helper()
			ada.Until(what, on)
			began := time.Now()
			meanwhile()
			ada.Until("the end of "+what, func() bool { return !on() })
			if took := time.Since(began); (took - seconds*time.Second).Abs() > 2*testclient.Tick {
				r.T.Errorf("%s lasted %v, want %d s", what, took, seconds)
			}
		}
		barLasts := func(bar string, seconds time.Duration, meanwhile func()) {
			r.T.Helper()
			lasts(bar, seconds, func() bool { return strings.Contains(ada.Bar(), bar) }, meanwhile)
		}
		wait := func() {}
		barLasts("Waiting for players", 31, wait)
		barLasts("The show begins", 11, wait)
		barLasts("Meet the partners", 14, wait)
		barLasts("pick a move", 23, func() { servertest.PickMoves(ada) })
		barLasts("Crowd", 2*6, wait)
		barLasts("Vote for the minigame", 7, wait)
		tap(r, bob, 3)
		lasts("the game's results", 9, func() bool {
			return ada.Seated() && strings.Contains(ada.Transcript(), "Appeal Timing: 0%")
		}, wait)
		barLasts("Vote for your favourite", 21, wait)
		barLasts("Results!", 25, wait)
	})
}

func TestAHallWhosePhasesTakeNoTimeStillPlays(t *testing.T) {
	var changes []string
	for _, phase := range []string{
		"registration", "introduction", "presentation", "move-selection", "turn",
		"game-vote", "game-results", "judging", "results",
	} {
		changes = append(changes, "phases."+phase+": 0")
	}
	config := quickHall(append(changes, "rounds: 3", "minigames.selection-mode: player_choice")...)
	onTapServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/contest join cool")
		tap(r, ada, 3)
		ada.Hears("Final standings")
		inWorkingLobby(r, ada)
	})
}

func TestAdminsAddBotsAndCancel(t *testing.T) {
	onTapServer(t, quickHall("bots.fill-empty-slots: false"), func(r *servertest.Rig) {
		players := joinAll(r, "Root", "Ada")
		root, ada := players[0], players[1]
		r.Want(r.Console("contest list"), "No such contest")
		r.Want(root.Do("/contest addbots"), "not in a contest")
		root.Do("/contest join beauty")
		root.Do("/contest addbots 1 expert")
		r.Want(root.Signs(), "BOT expert")
		r.Want(ada.Do("/contest list"), "Beauty Normal (taking entries) Root", "[Join]")
		r.Must(ada.ClickChat("[Join]"))
		root.Hears("Ada joined")
		ada.Do("/contest cancel")
		root.Do("/contest addbots")
		ada.Reaches("The show begins")
		r.Want(root.Do("/contest addbots"), "cannot do that at this point")
		ada.Until("a board", ada.Seated)
		r.Want(root.Do("/contest cancel"), "The contest was cancelled")
		inWorkingLobby(r, root, ada)

		ada.Do("/contest join")
		r.Want(r.Console("contest cancel"), "Say which")
		r.Want(r.Console("contest cancel ada"), "Contests cancelled: 1")
		inWorkingLobby(r, ada)
		if history := r.History(); len(history.Contests)+len(history.Runs) != 0 {
			r.T.Errorf("cancelled contests stored %+v", history)
		}
	})
}

func TestADoubleClickCountsOnceAndEscapeLosesNothing(t *testing.T) {
	config := quickHall(noGame, noBots, "contestants: {min: 1, max: 1}", "rounds: 3",
		"phases.turn: 0", "phases.move-selection: 20s")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/contest join")
		// The next round's menu is up before the second click.
		slot := ada.Opens("Round 1/3").Slot("+")
		r.Must(ada.ClickSlot(slot))
		ada.Opens("Round 2/3")
		r.Must(ada.ClickSlot(slot))
		r.Pass(time.Second)
		ada.Opens("Round 2/3")

		ada.CloseMenu()
		r.Pass(time.Second)
		ada.Use(0)
		ada.Choose("Round 2/3", "+")
		ada.Opens("Round 3/3")
		ada.CloseMenu()
		r.Want(ada.Do("/contest move 5"), "from 1 to 4")
		ada.Do("/contest move 2")
		ada.Hears("You won the Cool Normal ribbon")
		if turns := strings.Count(ada.Transcript(), "Ada's"); turns != 3 {
			r.T.Errorf("Ada performed %d moves in 3 rounds", turns)
		}
	})
}
