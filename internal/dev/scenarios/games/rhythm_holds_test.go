package games

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestAHoldIsKeptOrDroppedAndComparedWithTheBest(t *testing.T) {
	t.Parallel()
	servertest.Run(t, 767, onBoards, func(r *servertest.Rig) {
		r.Write("music/contest_rhythm.medium.yml", "version: 2\nlanes: 3\nnotes: [{ms: 0, lane: 1, hold: 1500}]\n")
		r.Start()
		ada := join(r, "Ada", testclient.Link{})
		goAt := ada.start("/play rhythm contest_rhythm medium whole")
		r.Pass(time.Until(goAt.Add(2 * time.Second)))
		ada.Tap(testclient.S)
		ada.sees("Keep holding!")
		ada.sees("67% - 100 pts")

		r.Pass(time.Second)
		ada.Tap(testclient.Space)
		ada.awaitGo()
		playRhythm(ada)
		contains(r, "the results", ada.board.String(), "SS", "100% - 150 pts", "+50 pts on your old best of 67%")
	})
}
