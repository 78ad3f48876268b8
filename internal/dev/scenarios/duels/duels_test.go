package duels_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/minigames"
)

func challenge(from, to *servertest.Player, terms string) []*servertest.Player {
	from.Command("duel " + to.Name + " " + terms)
	to.Hears(from.Name + " challenges you")
	to.Command("duel accept")
	return []*servertest.Player{from, to}
}

func TestABestOfThreeIsWatchedRatedAndPlayedAgain(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada, bo, sam := r.Join("Ada"), r.Join("Bo"), r.Join("Sam")
		both := challenge(ada, bo, "timing 3")
		r.Want(ada.Hears("against"), "Game 1 of 3", "Bo")
		sam.Command("watch")
		sam.Choose("Who is playing", "Watch: Duel")
		tap(r, both, 3, 1)
		r.Want(sidebar(bo), "1. Ada 30%", "▶ Bo 10%")
		ada.Hears("1. Ada 30% 2. Bo 10%")
		if chat := ada.Transcript(); strings.Contains(chat, "Race") || strings.Contains(chat, "Equal scores") {
			t.Errorf("a race was offered, or a tie explained:\n%s", chat)
		}
		r.Want(ada.Do("/cup"), "You are in a match", "[Leave]")
		ada.Hears("Game 2 of 3")
		r.Want(sam.Hears("Game 2 of 3"), "watching Ada, Bo")
		tap(r, both, 2, 0)
		ada.Hears("Your rating: 1016 (+16)")
		bo.Hears("Your rating: 984 (-16)")
		r.Want(sidebar(sam), "1. Ada 2", "2. Bo 0")
		r.Want(sam.Do("/top duels")+sam.Do("/stats Ada"), "1. Ada 1016", "duels won: 1/1", "Contests: 0")

		duel := stored(r)[0]
		if games := duel.Standings[0].Games; len(games) != 2 || games[1].Score != 0.2 || games[1].RunID == "" {
			t.Errorf("stored %+v", duel)
		}
		bo.Use(0)
		ada.Hears("Bo challenges you to Appeal Timing, best of 3")
		ada.Use(0)
		bo.Hears("Game 1 of 3")
		bo.Command("leave")
		ada.Hears("Bo has left, so you win")
		bo.Hears("Your rating: 969 (-15)")
		inLobby(ada, bo, sam)
		if history := r.History(); len(history.Contests) != 0 {
			t.Errorf("a duel was stored as a contest: %+v", history.Contests)
		}
	})
}

func TestABotIsChosenFromMenusAndIsNotRated(t *testing.T) {
	onServer(t, "games.sudoku.vip-only: true", func(r *servertest.Rig) {
		ada := r.Join("Ada")
		r.Want(ada.Do("/duel bot sudoku")+ada.Do("/duel Nobody")+ada.Do("/duel bot timing 2")+ada.Do("/duel rematch"),
			"not open to you", `Nobody called "Nobody"`, `no choice "2"`, "not had a duel")
		ada.Command("duel")
		ada.Choose("against whom", "hard")
		ada.Choose("which game", "Appeal Timing")
		tap(r, []*servertest.Player{ada}, 3)
		r.Want(sidebar(ada), "Ada 30%", "(bot) 20%")
		ada.Hears("final standings")
		if duel := stored(r)[0]; duel.Rated || duel.Standings[0].Player.Name != "Ada" {
			t.Errorf("stored %+v", duel)
		}
		ada.Use(0)
		ada.Reads("taps 0")
	})
}

func TestADroppedDuellistMayComeBackButLosesByStayingAway(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada, bo := r.Join("Ada"), r.Join("Bo")
		tap(r, challenge(ada, bo, "timing 5"), 0, 2)
		bo.Hears("1. Bo 20%")
		bo.Quit()
		ada.Reaches("Waiting for players")
		bo = r.Join("Bo")
		tap(r, []*servertest.Player{ada, bo}, 0, 2)
		bo.Quit()
		ada.Hears("Bo has left, so you win")
		ada.Hears("Your rating: 1016")
		inLobby(ada)
	})
}

func TestACancelledDuelAndOneCutShortByAStopHaveNoResult(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada, bo := r.Join("Ada"), r.Join("Bo")
		challenge(ada, bo, "timing")
		ada.Hears("Game:")
		r.Console("contest cancel Ada")
		bo.Hears("The duel is off")
		inLobby(ada, bo)
		challenge(ada, bo, "timing")
		ada.Hears("Game:")
		r.Stop()
		if all := stored(r); len(all) != 0 {
			t.Errorf("stored %+v", all)
		}
	})
}

func TestEveryGameCanBeDuelled(t *testing.T) {
	t.Parallel()
	servertest.Run(t, servertest.SomeVersions(t)[0], "", func(r *servertest.Rig) {
		r.Start()
		ada := r.Join("Ada")
		for i, game := range r.Options.Games {
			if !servertest.Thorough() && i%6 != 0 {
				continue
			}
			ada.Command("duel bot " + game.ID + " easy")
			ada.Hears("Game: " + game.Name)
			ada.Until("the live scores", func() bool { return strings.Count(sidebar(ada), "%") == 2 })
			ada.Command("leave")
			inLobby(ada)
			r.Pass(time.Second)
		}
	})
}

func TestOnlyGamesThatAreOpenInFreePlayCanBeChosen(t *testing.T) {
	for name, config := range map[string]string{
		"switched off": "games.enabled: false", "denied": "roles.default.permissions: [-contesthall.play]",
	} {
		t.Run(name, func(t *testing.T) {
			onServer(t, config, func(r *servertest.Rig) {
				ada := r.Join("Ada")
				r.Want(ada.Do("/duel bot timing")+ada.Do("/duel bot"), "not open to you", "No game is open")
			})
		})
	}
}

func TestALevelDuelGoesToADecider(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada, bo := r.Join("Ada"), r.Join("Bo")
		challenge(ada, bo, "timing")
		ada.Hears("Duel against Bo")
		ada.Hears("Duel: Decider against Bo")
		r.Want(ada.Do("/leave"), "You left the game")
	})
}

// evenTaps gives everyone the same score, and pts for each press.
type evenTaps struct{ taps }

func (g *evenTaps) Tally() minigames.Tally { return minigames.Tally{Score: 0.5, Points: g.count} }

func TestADuelSaysWhyEqualScoresDidNotTie(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		r.Stop()
		r.Options.Games.Find("sequence").Start = func(*minigames.Env) minigames.Game { return &evenTaps{} }
		r.Start()
		both := challenge(r.Join("Ada"), r.Join("Bo"), "sequence")
		tap(r, both, 1, 2)
		r.Want(both[0].Hears("1. Bo 50% 2. Ada 50%"), "Equal scores go by pts")
	})
}
