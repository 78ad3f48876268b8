package duels_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
)

const weekly = "tournaments.weekly: {game: timing, no-show: 5s, come-back: 20s, registration: 1h"

// register opens weekly, and has these players join the server and it.
func register(r *servertest.Rig, names ...string) (players []*servertest.Player) {
	r.Pass(time.Second)
	r.Want(r.Console("tournament create weekly"), "Opened weekly")
	for _, name := range names {
		players = append(players, r.Join(name))
		r.Want(players[len(players)-1].Do("/tournament join"), "You are in Weekly")
	}
	return players
}

func restart(r *servertest.Rig) {
	r.Stop()
	r.Start()
	r.Pass(time.Second)
}

func TestATournamentIsJoinedByMenuPlayedWatchedAndPaid(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		root, ada, bo, cy := r.Join("Root"), r.Join("Ada"), r.Join("Bo"), r.Join("Cy")
		r.Want(ada.Do("/tournament"), "No tournament is on")
		r.Want(ada.Do("/tournament create friday single"), "contesthall.tournament.create")
		r.Want(root.Do("/tournament create friday"), "needs a format")
		r.Want(root.Do("/tournament create @a single"), "cannot be a tournament's name")
		root.Do("/tournament create Friday single timing")
		r.Want(ada.Hears("Tournament!"), "Friday (Appeal Timing, knockout) starts in 5m. [Join]")
		r.Want(root.Do("/tournament start"), "needs 2 players")
		ada.Do("/tournament")
		ada.Choose("Tournaments", "Join Friday")
		bo.Do("/tournament join friday")
		cy.Do("/tournament join")
		r.Want(root.Do("/tournament join")+root.Do("/tournament leave"), "You are in", "You have left Friday")
		r.Want(root.Do("/tournament join fridya"), "Did you mean friday?")
		for _, p := range []*servertest.Player{ada, bo, cy} {
			p.Do("/play merge")
		}
		root.Do("/tournament start")

		var bye *servertest.Player
		var first []*servertest.Player
		for _, p := range []*servertest.Player{ada, bo, cy} {
			if strings.Contains(p.Hears("next you play"), "the winner of #2, after #2") {
				bye = p
			} else {
				first = append(first, p)
			}
		}
		r.Want(root.Do("/tournament join"), "no longer taking entries")
		winner, loser := first[0], first[1]
		tap(r, first, 3, 1)
		winner.Hears("next you play " + bye.Name)
		r.Want(loser.Hears("You have no more matches"), "[Watch]")
		bye.Hears("against " + winner.Name)
		r.Want(loser.Do("/tournament watch"), "You are watching")
		tap(r, []*servertest.Player{winner, bye}, 3, 1)
		r.Want(root.Hears("Friday is over!"), "1. "+winner.Name, "2. "+bye.Name, "3. "+loser.Name)
		winner.Hears("You earned 100")
		loser.Hears("You earned 30")
		r.Want(root.Do("/tournament bracket"),
			"Round 1\n #1 "+bye.Name+" has a bye\n #2 "+winner.Name+" beat "+loser.Name+"\nRound 2")
		r.Want(bye.Do("/points"), "+60 tournament friday")
		r.Want(root.Do("/tournament cancel friday"), "has ended")
		r.Want(root.Do("/stafflog"), "tournament start", "tournament create Friday single timing")
		if source := r.Source(r.History().Runs[0]); source.Kind != "tournament" {
			r.T.Errorf("a run of the final was played in %+v", source)
		}
	})
}

func TestATournamentOutlastsARestartAndAReload(t *testing.T) {
	onServer(t, weekly+", format: double}", func(r *servertest.Rig) {
		players := register(r, "Ada", "Bo")
		r.Console("tournament start")
		tap(r, players, 1, 3)
		players[0].Hears("#1 Bo beat Ada")
		players[0].Hears("against Bo")
		tap(r, players, 3, 0) // The restart comes before this game ends.
		restart(r)
		r.Write("halls.yml", "halls: {other: }")
		r.Console("hall reload")
		r.Pass(time.Minute)

		ada := r.Join("Ada")
		ada.Hears("next you play Bo, once everyone is back from the restart, or in 20s")
		r.Pass(10 * time.Second)
		bo := r.Join("Bo")
		tap(r, []*servertest.Player{ada, bo}, 1, 3)
		bo.Hears("You earned 100")
		r.Want(r.Console("tournament table"), "1. Bo won 2, lost 0")
		restart(r)
		r.Want(r.Console("tournament"), "No tournament is on")
		r.Want(r.Join("Bo").Do("/points"), "You have 100 ")
	})
}

func TestStaffPauseCorrectAndRemove(t *testing.T) {
	onServer(t, "roles.moderator.players: [Bo]\n"+weekly+", format: double, entrants.max: 2}", func(r *servertest.Rig) {
		players := register(r, "Ada", "Bo")
		ada, bo := players[0], players[1]
		r.Want(r.Join("Cy").Do("/tournament join"), "is full")
		bo.Do("/tournament start")
		ada.Hears("against Bo")
		bo.Do("/tournament pause")
		tap(r, players, 3, 1)
		ada.Hears("once staff end the pause")
		r.Want(bo.Do("/tournament correct weekly 1 Bo"), "that you have entered")
		r.Want(r.Console("tournament correct weekly 1 Cy"), "There is no choice")
		r.Want(r.Console("tournament correct weekly 9 Bo"), "no match #9")
		r.Want(r.Console("tournament correct weekly 2 Ada"), "#2 Ada beat Bo")
		r.Want(r.Console("tournament"), "Paused")
		r.Want(r.Console("tournament correct weekly 1 bo"), "#1 Bo beat Ada", "no longer count: 1")
		bo.Do("/tournament resume")
		ada.Hears("against Bo")
		r.Want(ada.Do("/tournament leave"), "Are you sure?")
		r.Want(r.Console("tournament remove weekly Ada"), "Removed Ada")
		bo.Hears("You earned 100")
		r.Want(ada.Do("/points"), "You have 0 ")
		inLobby(ada, bo)

		r.Console("tournament create weekly")
		ada.Do("/tournament join")
		r.Want(r.Console("tournament create weekly"), "Opened weekly-2")
		r.Want(ada.Do("/tournament join weekly-2"), "one tournament at a time")
		r.Console("tournament cancel weekly")
		ada.Hears("Weekly has been cancelled")
	})
}

func TestWhoeverNeverComesIsWithdrawnAndEarnsNothing(t *testing.T) {
	onServer(t, weekly+", format: round-robin, points: [9, 9, 9, 9]}", func(r *servertest.Rig) {
		players := register(r, "Ada", "Bo", "Cy", "Di")
		for _, p := range players[1:] {
			p.Quit()
		}
		r.Console("tournament start")
		if over := players[0].Hears("Weekly is over!"); strings.Count(over, "\n") != 1 {
			r.T.Errorf("only Ada should be placed: %s", over)
		}
		r.Want(r.Console("tournament table"), "1. Ada 6 won 3", "withdrew")
		r.Want(r.Join("Bo").Do("/points"), "You have 0 ")
	})
}

func TestATournamentOfContestsStartsByItself(t *testing.T) {
	const config = "halls.main: {rounds: 1, minigames.selection-mode: none, phases: {introduction: 1s," +
		" presentation: 1s, move-selection: 2s, turn: 1s, judging: 1s, results: 1s}}\n" +
		"tournaments.weekly.registration: 5s"
	onServer(t, config, func(r *servertest.Rig) {
		players := register(r, "Ada", "Bo")
		servertest.PickMoves(players[1])
		players[1].Hears("Weekly is over!")
		r.Want(players[1].Do("/points"), "You have 100 ")
		r.Console("tournament create weekly")
		players[0].Do("/tournament join")
		players[0].Hears("is called off: it needed 2 players")
	})
}

func TestOneServerOfTwoRunsATournamentAndItOutlastsTheDatabase(t *testing.T) {
	proxy := storetest.NewProxy(t, storetest.PostgresURL(t))
	storage := "storage.url: '" + proxy.URL + "'\n"
	onServer(t, storage+"server.name: east\n"+weekly+", format: double}", func(east *servertest.Rig) {
		east.ExpectErrors = true
		west := &servertest.Rig{T: east.T, Protocol: east.Protocol, Options: east.Options}
		west.Options.Data += "-2"
		east.Write("halls.yml", storage+"server.name: west")
		west.Start()
		defer west.Stop()
		players := register(east, "Ada", "Bo")
		east.Pass(30 * time.Second)
		east.Want(west.Console("tournament start weekly"), "weekly is played on the server east")
		east.Console("tournament start")
		players[0].Hears("against Bo")

		proxy.SetReachable(false)
		tap(east, players, 3, 1)
		players[0].Hears("#1 Ada beat Bo")
		east.Console("tournament pause")
		east.Pass(20 * time.Second)
		proxy.SetReachable(true)
		east.Pass(10 * time.Second)
		east.Want(west.Console("tournament resume weekly"), "on the server east")

		east.Stop()
		east.Pass(30 * time.Second)
		east.Want(west.Console("tournament resume weekly"), "has lost its server")
		east.Pass(5 * time.Second)
		east.Want(west.Console("tournament bracket weekly"), "Paused", "#1 Ada beat Bo")
		west.Console("tournament correct weekly 2 Ada")
		west.Console("tournament resume weekly")
		east.Want(west.Join("Ada").Do("/points"), "You have 100 ")
	})
}

func TestTheBracketExplainsAWithdrawalAndTwoDraws(t *testing.T) {
	onServer(t, weekly+", format: double}", func(r *servertest.Rig) {
		register(r, "Ada", "Bo", "Cy")
		r.Console("tournament start")
		r.Pass(2 * time.Second)
		r.Console("tournament pause")
		gone := regexp.MustCompile(`#2 (\w+) v`).FindStringSubmatch(r.Console("tournament bracket"))[1]
		r.Console("tournament remove weekly " + gone)
		r.Want(r.Console("tournament remove weekly "+gone), "no longer in play")
		r.Want(r.Console("tournament correct weekly 3 (draw)"), "again, after a draw")
		r.Want(r.Console("tournament correct weekly 3 (draw)"), "wins as the better seed")
		r.Want(r.Console("tournament bracket"), "#4 "+gone+" withdrew")
	})
}

func TestATenthTournamentWaitsForOneToEnd(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		r.Pass(time.Second)
		for _, letter := range "abcdefghi" {
			r.Want(r.Console("tournament create cup"+string(letter)+" single timing"), "Opened")
		}
		r.Want(r.Console("tournament create tenth single timing"), "9 tournaments are on already")
		r.Console("tournament cancel cupa")
		r.Want(r.Console("tournament create tenth single timing"), "Opened tenth")
	})
}
