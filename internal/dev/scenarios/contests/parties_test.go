package contests_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// formParty has the first player invite the rest.
func formParty(players ...*servertest.Player) {
	for _, guest := range players[1:] {
		players[0].Command("party invite " + guest.Name)
		guest.Hears("invites you")
		guest.Command("party accept")
		guest.Hears("You are in")
	}
}

func allHear(words string, players ...*servertest.Player) {
	for _, p := range players {
		p.Hears(words)
	}
}

func TestAPartyIsRunFromItsMenu(t *testing.T) {
	onTapServer(t, quickHall(), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy")
		ada, bob, cy := players[0], players[1], players[2]
		choose := func(p *servertest.Player, items ...string) {
			p.Use(2)
			for _, item := range items {
				r.Pass(400 * time.Millisecond) // Any sooner is a double click.
				p.Choose("", item)
			}
		}
		choose(ada, "Invite a friend", "Bob")
		choose(bob, "Join Ada's party")
		choose(ada, "Invite a friend", "Cy")
		r.Must(cy.ClickChat("[Accept]"))
		bob.Hears("Cy joined the party")
		choose(bob, "Wait for me!")
		allHear("[Party] <Bob> Wait for me!", ada, bob, cy)
		r.Want(bob.Do("/party kick Cy"), "Only your party's leader")
		choose(ada, "Bob", "Make Bob the leader")
		r.Want(cy.Do("/party list"), "3 of 8", "Bob (leader)", "Ada (member)")
		choose(bob, "Cy", "Remove Cy")
		cy.Hears("Bob removed you")
		choose(bob, "Leave the party")
		ada.Hears("the party is over")
		r.Want(ada.Do("/party chat hello"), "not in a party")
	})
}

func TestInvitationsExpireAndCannotPester(t *testing.T) {
	onTapServer(t, quickHall(), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di")
		ada, bob, cy, di := players[0], players[1], players[2], players[3]
		r.Want(ada.Do("/party invite Ada"), "cannot invite yourself")
		cy.Do("/ignore Ada")
		for _, name := range []string{"Bob", "Cy", "Di"} {
			r.Want(ada.Do("/party invite "+name), "You invited "+name)
		}
		r.Want(cy.Do("/party accept Ada"), "no invitation from Ada")
		di.Do("/party decline")
		ada.Hears("Di said no thanks")
		for _, name := range []string{"Bob", "Cy", "Di"} {
			r.Want(ada.Do("/party invite "+name), "You have just invited "+name)
		}
		r.Pass(time.Minute)
		r.Want(ada.Transcript(), "Bob did not answer", "Cy did not answer")
		r.WantNo(ada.Transcript(), "Di did not answer")
		r.WantNo(cy.Transcript(), "invites you")
		r.Want(bob.Do("/party accept"), "You have no invitation")

		formParty(ada, bob, di)
		di.Do("/ignore Bob")
		bob.Do("/party chat &cpsst")
		ada.Hears("<Bob> &cpsst")
		r.Want(bob.Do("/party chat &cpsst"), "just said")
		r.Console("mute Ada")
		r.Want(ada.Do("/party invite Cy"), "muted")
		ada.Do("/party chat shh")
		r.WantNo(di.Transcript()+cy.Transcript(), "psst", "shh")
	})
}

func TestAPartyQueuesAsOneAndIsNotStarved(t *testing.T) {
	config := quickHall(noGame, noBots, "copies: 1", "contestants: {min: 1, max: 3}", "phases.registration: 1m",
		"phases.move-selection: 1m")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di", "Ed", "Flo")
		party, di, ed, flo := players[:3], players[3], players[4], players[5]
		formParty(party...)
		di.Do("/contest join cool")
		party[0].Command("contest join cool")
		allHear("number 1 in its queue", party...)
		party[0].Command("leave")
		allHear("You left the queue", party...)
		party[0].Command("contest join cool")
		allHear("number 1 in its queue", party...)
		r.Want(ed.Do("/contest join cool"), "You entered") // The party cannot use this place.
		r.Want(flo.Do("/contest join cute"), "number 2")
		r.Want(party[0].Do("/contest join cool"), "number 1")
		r.Console("contest cancel main")
		allHear("You entered", party...)
		r.Want(flo.Do("/contest join cute"), "number 1")
		r.Console("contest cancel main")
		flo.Hears("You entered")

		// With one member fewer, they fit.
		party[0].Command("contest join cute")
		allHear("number 1 in its queue", party...)
		party[2].Quit()
		allHear("You entered the Cute", party[:2]...)
	})
}

func TestAPartyPlaysAtItsLowestRankAndCannotHandOutRibbons(t *testing.T) {
	onTapServer(t, quickHall(noGame, noBots), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy")
		ada, bob, cy := players[0], players[1], players[2]
		playWithWinner(ada, bob, "cool")
		allHear("Thanks for coming", ada, bob)
		formParty(ada, bob)
		ada.Do("/party private")
		r.Want(ada.Do("/contest join cool"), "plays at Normal rank", "no ribbon")
		bob.Hears("You entered the Cool contest, Normal rank")
		r.Want(cy.Do("/contest join Ada"), "no place left")
		r.Want(cy.Do("/contest spectate Ada"), "private contest")
		ada.Command("contest start")
		bob.Command("contest start")
		servertest.PickMoves(ada, bob)
		allHear("Thanks for coming", ada, bob)
		for _, s := range r.History().Contests[0].Standings {
			if s.Ribbon || s.Points == 0 {
				r.T.Errorf("want points and no ribbon, got %+v", s)
			}
		}

		// A member's "Play again" goes to the leader.
		r.Must(bob.ClickChat("Play again"))
		ada.Hears("Bob would like to play a Cool contest")
		r.Must(ada.ClickChat("Let's go"))
		allHear("You entered the Cool contest, Normal rank", ada, bob)
	})
}

func TestMembersWithoutAPlaceWatchAndTakeTurns(t *testing.T) {
	config := quickHall(noGame, "contestants: {min: 1, max: 2}", "permission: halls.main",
		"phases.move-selection: 1m") + "roles: {guest: {players: [Ada, Bob, Cy], permissions: [halls.main]}}\n"
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di")
		ada, bob, cy, di := players[0], players[1], players[2], players[3]
		formParty(players...)
		for _, turn := range [][2]*servertest.Player{{bob, cy}, {cy, bob}} {
			r.Want(ada.Do("/contest join cool"), "Di may not enter", turn[1].Name+" watches")
			turn[0].Hears("You entered")
			allHear("You are watching", turn[1], di)
			if turn[0] == bob {
				r.Console("contest cancel main")
				r.Pass(time.Second)
			}
		}
		ada.Do("/leave")
		r.Want(ada.Do("/contest join cute"), "Cy is still competing")
		bob.Hears("You entered the Cute")
		r.WantNo(cy.Transcript(), "You entered the Cute")
	})
}

func TestAPartyFollowsIntoTheStalls(t *testing.T) {
	onTapServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di")
		ada, bob, cy, di := players[0], players[1], players[2], players[3]
		formParty(ada, bob, cy)
		cy.Do("/play sudoku")
		di.Do("/play whack")
		r.Pass(time.Second)
		ada.Do("/watch Di")
		for _, p := range []*servertest.Player{ada, bob} {
			p.Until("Di's game", func() bool { return strings.Contains(p.ActionBar(), "Watching Di") })
		}
		di.Do("/contest join cool")
		ada.Command("contest spectate Di")
		allHear("You are watching", ada, bob)
		if !cy.Seated() {
			r.T.Error("Cy was taken from a game to watch")
		}
	})
}

func TestPartyChatIsKeptFromContestantsInAGame(t *testing.T) {
	onTapServer(t, quickHall(), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy")
		ada, bob, cy := players[0], players[1], players[2]
		enter("cool", ada)
		formParty(ada, bob)
		servertest.PickMoves(ada)
		tap(r, ada, 1)
		bob.Do("/party chat the answer is 4")
		r.Want(cy.Do("/party invite Ada"), "in the middle of a game")
		ada.Hears("Thanks for coming")
		r.WantNo(ada.Transcript(), "the answer", "Cy invites")
	})
}

func TestAPartyKeepsThePlaceOfOneWhoDrops(t *testing.T) {
	onTapServer(t, quickHall(), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		formParty(ada, bob)
		ada.Quit()
		bob.Hears("Bob leads the party now")
		ada = r.Join("Ada")
		allHear("Ada leads the party now", ada, bob)
		bob.Quit()
		ada.Do("/contest join cute")
		bob = r.Join("Bob")
		bob.Hears("still in your party")
		r.Must(bob.ClickChat("[Join]"))
		bob.Hears("You entered the Cute")
		ada.Quit()
		bob.Quit()
		r.Pass(4 * time.Minute)
		bob = r.Join("Bob")
		r.Want(bob.Do("/party list"), "Ada (offline)", "Bob (leader)")
		bob.Quit()
		r.Pass(time.Minute)
		r.Want(r.Join("Bob").Do("/party list"), "not in a party")
	})
}

func TestAPartyInACrowdHasLimitsAndSharesOneCopyOfTheLobby(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills a lobby")
	}
	onTapServer(t, quickHall(), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		var others []*servertest.Player
		for i := range directory.LobbySize - 1 {
			others = append(others, r.Join(fmt.Sprint("Other", i)))
		}
		bob := r.Join("Bob")
		formParty(ada, bob)
		r.Pass(time.Second)
		ada.Say("here")
		bob.Hears("<Ada> here")
		ada.Do("/contest join cool")
		for _, other := range others[1:9] {
			r.Want(ada.Do("/party invite "+other.Name), "You invited")
		}
		r.Want(ada.Do("/party invite Other9"), "a lot of invitations")
		for _, other := range others[1:7] {
			r.Want(other.Do("/party accept"), "You are in")
		}
		r.Want(others[7].Do("/party accept"), "It is full")
		others[0].Quit()
		r.Join("Last")
		r.Console("contest cancel main") // The first copy has too little room for them.
		r.Pass(time.Second)
		ada.Say("back")
		bob.Hears("<Ada> back")
	})
}

func TestAHallThatWaitsForNobodyTakesAWholePartyAndALateMemberWatches(t *testing.T) {
	onTapServer(t, quickHall(noGame, "phases.registration: 0", "phases.move-selection: 1m"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy")
		formParty(players...)
		players[2].Quit()
		players[0].Command("contest join cool")
		allHear("You entered", players[:2]...)
		r.Pass(time.Second)

		cy := r.Join("Cy")
		cy.Hears("still in your party")
		r.Must(cy.ClickChat("[Join]"))
		cy.Hears("no place left")
		r.Must(cy.ClickChat("[Watch]"))
		cy.Hears("You are watching")
	})
}
