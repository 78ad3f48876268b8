package contests_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestPlayAgainKeepsFriendsOfDifferentRanksTogether(t *testing.T) {
	onTapServer(t, quickHall(noGame, noBots, "contestants.min: 1", "phases.results: 8s"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		playWithWinner(ada, bob, "cool")
		ada.Hears("The Super rank is now open")
		ada.Use(0)
		bob.Hears("Thanks for coming")
		r.Must(bob.ClickChat("Play again"))
		for _, p := range players {
			p.Hears("You entered the Cool contest, Normal rank")
		}
		r.Want(ada.Hears("joined"), "Bob")
		r.Console("contest cancel main")

		// Alone, she goes on to her highest.
		enter("cool normal", ada)
		servertest.PickMoves(ada)
		ada.Hears("Thanks for coming")
		r.Must(ada.ClickChat("Play again"))
		r.Want(ada.Hears("You entered"), "Super rank")
	})
}

func wantApart(r *servertest.Rig, players ...*servertest.Player) {
	r.T.Helper()
	for i, p := range players {
		for _, other := range players[:i] {
			if a, b := p.Player().Position, other.Player().Position; math.Hypot(a.X-b.X, a.Z-b.Z) < 0.99 {
				r.T.Errorf("two stand at %v and %v", a, b)
			}
		}
	}
}

func TestThoseWhoArriveTogetherStandApartInTheLobbyAndTheHall(t *testing.T) {
	onTapServer(t, soloHall(), func(r *servertest.Rig) {
		r.Join("Ada").Do("/contest join")
		fans := joinAll(r, "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
		wantApart(r, fans...)
		fans = fans[:5] // The hall's aisle is that wide.
		for _, fan := range fans {
			fan.Command("contest spectate")
		}
		for _, fan := range fans {
			fan.Hears("You are watching")
		}
		wantApart(r, fans...)
	})
}

func TestAPlayerComesBackFromAGameBesideWhoeverTookTheirSpot(t *testing.T) {
	onTapServer(t, soloHall(), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		spawn := ada.Player().Position
		ada.Do("/play timing")
		r.Pass(time.Second)
		bob := r.Join("Bob")
		ada.Do("/leave")
		a := ada.Player().Position
		if wantApart(r, ada, bob); bob.Player().Position != spawn || math.Hypot(a.X-spawn.X, a.Z-spawn.Z) > 1.01 {
			r.T.Errorf("Ada is at %v, Bob at %v and the spawn at %v", a, bob.Player().Position, spawn)
		}
	})
}

func TestFriendsReturnApartWithNoHintLeftOver(t *testing.T) {
	onTapServer(t, quickHall(noGame, noBots, "phases.results: 8s"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		playWithWinner(ada, bob, "cool")
		ada.Hears("Thanks for coming")
		bob.Hears("Thanks for coming")
		wantApart(r, ada, bob)
		r.Want(strings.Join(bob.ActionBars(), "\n"), "to play again")
		r.WantNo(bob.ActionBar(), "to play again")
	})
}

func TestJoiningAFriendByName(t *testing.T) {
	config := quickHall(noGame, noBots, "contestants: {min: 1, max: 3}", "phases.move-selection: 1m",
		"phases.results: 1m", "phases.registration: 1m")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di", "Ed")
		ada, bob, cy, di, ed := players[0], players[1], players[2], players[3], players[4]
		r.Want(bob.Do("/contest join ada"), "Ada is not in a contest")
		r.Want(bob.Do("/contest join Zed"), `"Zed"`)
		cy.Do("/contest join cute") // A plain /contest join would go here.
		ada.Do("/contest join tough")
		offered, err := bob.Complete("/contest join A")
		if r.Must(err); !slices.Contains(offered.Matches, "Ada") {
			r.T.Errorf("the suggestions are %+v", offered)
		}
		r.Want(bob.Do("/contest join ADA"), "You entered the Tough contest")
		r.Want(cy.Do("/contest join Ada"), "[Leave]")
		di.Do("/contest join Bob")
		r.Want(sidebarWords(ada), "Bob", "Di")
		r.Want(ed.Do("/contest join Ada"), "Ada's contest has no place left")
		r.Must(ed.ClickChat("[Watch]"))
		ed.Hears("You are watching the Tough contest")

		// Someone who has left a contest is still among its standings, but is no longer found there.
		di.Do("/leave")
		r.Want(ed.Do("/contest join Di"), "Di is not in a contest")
		di.Do("/contest join Cy")
		r.Want(ed.Do("/contest join Di"), "You entered the Cute contest")
	})
}

func TestJoiningAFriendOpensNoLockedRank(t *testing.T) {
	onTapServer(t, quickHall(noGame, noBots), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		playWithWinner(ada, bob, "cool")
		ada.Hears("Thanks for coming")
		r.Want(ada.Do("/contest join cool"), "Super rank")
		r.Want(bob.Do("/contest join Ada"), "Super rank is locked")
		r.WantNo(sidebarWords(ada), "Bob")
	})
}
