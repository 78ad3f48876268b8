package contests_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestAContestSeatsTwentySpectators(t *testing.T) {
	onTapServer(t, soloHall(), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/contest join")
		var names []string
		for i := range 22 {
			names = append(names, fmt.Sprint("Fan", i))
		}
		fans := joinAll(r, names...)
		for _, fan := range fans {
			fan.Command("contest spectate") // All in one tick, before the directory knows that it is full.
		}
		r.Pass(time.Second)
		var seated, refused []*servertest.Player
		for _, fan := range fans {
			if strings.Contains(fan.Transcript(), "no seat left") {
				refused = append(refused, fan)
			} else {
				seated = append(seated, fan)
			}
		}
		if watching := r.Live().Halls[0].Contests[0].Spectators; watching != 20 || len(refused) != 2 {
			r.T.Fatalf("%d are watching and %d were refused", watching, len(refused))
		}
		inWorkingLobby(r, refused...)
		r.Want(refused[0].Do("/contest spectate ada"), "no seat left")
		seated[0].Quit()
		r.Want(refused[0].Do("/contest spectate ada"), "You are watching")
	})
}

func TestSpectatorsSwitchBoardsAndAffectOnlyTheVote(t *testing.T) {
	onEveryTapServer(t, quickHall("contestants.max: 3", "phases.judging: 20s"), func(r *servertest.Rig) {
		ada, bob, fan := r.Join("Ada"), r.Join("Bob"), r.Join("Fan")
		enter("cool", ada, bob)
		ada.Reaches("The show begins")
		r.Want(fan.Do("/contest list"), "[Watch]")
		r.Must(fan.ClickChat("[Watch]"))
		fan.Reaches("pick a move")
		servertest.PickMoves(ada)
		r.Want(fan.Do("/contest move 1"), "Only contestants")
		r.Want(fan.Do("/contest spectate"), "at that contest already")
		seat := fan.Player().Position

		ada.Until("a board", ada.Seated)
		r.Want(fan.Do("/skip"), "Only contestants")
		for _, next := range []string{"Watching Bob", "(bot)", "Watching Ada"} {
			fan.Use(0)
			r.Want(fan.ActionBar(), next)
		}
		fan.Do("/contest spectate bob")
		fan.MoveTo(ada.Player().Position)
		r.Pass(300 * time.Millisecond)
		if at := fan.Player().Position; at != seat {
			r.T.Errorf("a spectator stands at %v, in front of a board", at)
		}
		tap(r, bob, 7)
		fan.Reads("taps 7")
		r.WantNo(ada.Signs(), "taps 7")
		fan.Reads(". Bob")

		ada.Choose("Vote for your favourite", "Bob")
		bob.Choose("Vote for your favourite", "Ada")
		fan.CloseMenu()
		r.Pass(6 * time.Second)
		r.Want(fan.ActionBar(), "paper to vote")
		r.Want(fan.Do("/vote bob"), "Final standings")
		r.WantNo(fan.Transcript(), "You earned")
		votes := 0
		for _, s := range r.History().Contests[0].Standings {
			votes += s.Votes
		}
		if votes != 3 {
			r.T.Errorf("two people and a spectator cast %d votes", votes)
		}
		inWorkingLobby(r, ada, bob, fan)
	})
}

func TestSecretGamesShowOnlyBotsAndRelayNoAnswers(t *testing.T) {
	config := quickHall("contestants.max: 3", "minigames.category-mapping: {cool: math}")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Fan")
		ada, bob, fan := players[0], players[1], players[2]
		enter("cool", ada, bob)
		fan.Do("/contest spectate")
		ada.Until("a board", ada.Seated)
		bob.Do("/skip")
		fan.Say("good luck")
		ada.Hears("<Fan> good luck")
		fan.Use(0)
		fan.Do("/contest spectate ada")
		r.Pass(8 * time.Second)

		fan.Say("try 41")
		bob.Say("try 42")
		ada.Say("4343")
		r.Want(fan.Do("/msg Ada try 43"), "minigame", "not sent")
		r.Pass(time.Second)
		r.Want(fan.Transcript(), "<Bob> try 42")
		r.WantNo(ada.Transcript(), "try 41", "try 42", "try 43")
		r.WantNo(bob.Transcript(), "try 41")
		for _, p := range []*servertest.Player{bob, fan} {
			r.WantNo(p.Transcript(), "4343")
			hints := strings.Join(p.ActionBars(), "\n")
			r.Want(hints, "Watching ", "(bot)")
			r.WantNo(hints, "Watching Ada")
		}
		fan.Reads(". Ada")
		fan.Say("well done")
		r.Pass(200 * time.Millisecond)
		r.Want(ada.Transcript(), "<Fan> well done")
	})
}

func TestASecretGameWithNoBotShowsACard(t *testing.T) {
	onTapServer(t, straightToTheGame("minigames.category-mapping: {cool: sequence}"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Fan")
		players[0].Do("/contest join")
		r.Pass(9 * time.Second)
		players[1].Do("/contest spectate")
		players[1].Use(0)
		r.Want(players[1].Signs(), "Shh!")
		players[0].KeyDown(testclient.Sneak)
		players[1].Hears("Every contestant has left")
		players[0].KeyUp(testclient.Sneak)
		inWorkingLobby(r, players...)
	})
}
