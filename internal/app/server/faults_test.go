package server_test

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames/all"
)

const quickHall = `
halls:
  main:
    rounds: 1
    phases: {registration: 15s, introduction: 1s, presentation: 1s, move-selection: 1s,
      turn: 1s, judging: 1s, results: 1s}
`

func TestFrozenClientsAreDroppedAndSlowNobody(t *testing.T) {
	servertest.OnSomeVersions(t, quickHall+"    contestants: {min: 2, max: 5}\n", func(r *servertest.Rig) {
		var players []*servertest.Player
		for i := range 10 {
			p, err := r.TryJoin(testclient.Options{Name: fmt.Sprint("P", i), Quiet: true},
				testclient.Link{Buffer: 4096})
			r.Must(err)
			players = append(players, p)
		}
		for _, p := range players {
			p.Command("contest join")
		}
		frozen, beside, elsewhere := players[0], players[1], players[9]
		frozen.Reaches("The show begins")
		frozen.Conn.Freeze()
		beside.Opens("pick a move")
		elsewhere.Opens("pick a move")
		for _, p := range players {
			p.Command("contest move 1")
		}
		beside.Hears("P0 lost their connection")
		beside.Hears("Final standings")
		elsewhere.Hears("Final standings")
		with, _ := beside.FindChat("Rhythm Challenge: ")
		without, _ := elsewhere.FindChat("Rhythm Challenge: ")
		if gap := with.At.Sub(without.At).Abs(); gap > 100*time.Millisecond {
			r.T.Errorf("the contest with the frozen client ran %v apart from the other", gap)
		}
		frozen.Close()
	})
}

func TestShutdownMidGameKeepsTheRunAndTellsThePlayer(t *testing.T) {
	servertest.OnSomeVersions(t, quickHall, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/contest join")
		ada.Hears("Minigame:")
		r.Pass(12 * time.Second)
		r.Must(r.Close())
		r.Pass(time.Second)
		contains(r.T, kicked(ada), "The server is stopping")
		r.Stop()
		r.Start()
		contains(r.T, r.Join("Ada").Do("/stats"), "Contests: 0", "games played: 1")
	})
}

func TestCloseReturnsTheErrorThatStoppedTheListener(t *testing.T) {
	listener := testclient.NewListener()
	s, err := server.Start(server.Options{
		Games: all.Games(), Config: filepath.Join(t.TempDir(), "halls.yml"), ConfigOptional: true,
		Demo: true, Listener: listener,
	})
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	<-s.Stopping()
	if err := s.Close(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("got %v", err)
	}
}
