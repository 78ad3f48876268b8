package contests_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

const cakeForAll = `rewards: [{commands: ["give {player} cake"]}]`

func TestIdlersEarnNothingAndGoBackToTheLobby(t *testing.T) {
	const config = `
halls:
  main:
    bots: off
    rounds: 1
    phases: {registration: 5s, introduction: 1s, presentation: 1s, move-selection: 2s, turn: 1s, game-results: 1s,
      judging: 2s}
    ` + cakeForAll + "\n"
	withFiles(t, config+deadRCON(t), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di")
		for _, p := range players {
			p.Command("contest join")
		}
		for _, p := range players {
			p.Hears("You stopped picking moves, so you are back in the lobby. [Play again]")
		}
		inWorkingLobby(r, players...)
		for _, p := range players {
			r.WantNo(p.Transcript(), "Final standings", "You earned", "ribbon")
			r.Want(p.Do("/stats"), "Contests: 0", "points: 0")
		}
		r.Want(r.Console("rewards"), "Every reward has been delivered")
		wantLoad(r, 0, 0)
	}, "rcon.secret", "secret")
}

func TestAnIdlerLeavesAfterTwoMissedPicksAndTheRestPlayOn(t *testing.T) {
	config := quickHall(noGame, noBots, "rounds: 3", cakeForAll) + deadRCON(t)
	withFiles(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		enter("cool", ada, bob)
		servertest.PickMoves(ada, ada)
		bob.Hears("You stopped picking moves")
		servertest.PickMoves(ada)
		ada.Hears("You earned 30 points")
		inWorkingLobby(r, ada, bob)
		r.WantNo(ada.Transcript(), "2. Bob", "0. Bob")
		r.Want(bob.Do("/stats"), "Contests: 0", "points: 0")
		if standings := r.History().Contests[0].Standings; len(standings) != 1 {
			r.T.Errorf("stored %+v", standings)
		}
		queued := r.Console("rewards")
		r.Want(queued, "give Ada cake")
		r.WantNo(queued, "give Bob")
	}, "rcon.secret", "secret")
}

func TestPointsAndRewardsStopAtTheDailyLimitUntilMidnightUTC(t *testing.T) {
	config := soloHall("daily-limit: 2", cakeForAll) + deadRCON(t)
	withFiles(t, config, func(r *servertest.Rig) {
		plays := func(name string, paid bool, cakes int) {
			r.T.Helper()
			p := r.Join(name)
			p.Do("/contest join cool normal")
			servertest.PickMoves(p)
			p.Hears("Thanks for coming")
			told, untold := "You earned 30 points", "You have played your 2 paid contests for today"
			if !paid {
				told, untold = untold, told
			}
			r.Want(p.Transcript(), told, "You won the Cool Normal ribbon")
			r.WantNo(p.Transcript(), untold)
			if queued := r.Console("rewards"); strings.Count(queued, "give "+name) != cakes {
				r.T.Errorf("want %d cakes for %s in:\n%s", cakes, name, queued)
			}
			p.Quit()
		}
		restartAt := func(at time.Time) {
			r.Stop()
			r.Pass(time.Until(at))
			r.Start()
		}
		midnight := time.Now().UTC().Truncate(24 * time.Hour).Add(24 * time.Hour)
		plays("Ada", true, 1)
		plays("Ada", true, 2)
		plays("Ada", false, 2)
		plays("Bob", true, 1)
		restartAt(midnight.Add(-20 * time.Second))
		plays("Ada", false, 2)
		r.Pass(time.Until(midnight))
		plays("Ada", true, 3)
		r.Want(r.Join("Ada").Do("/stats"), "Contests: 5", "points: 90")
	}, "rcon.secret", "secret")
}
