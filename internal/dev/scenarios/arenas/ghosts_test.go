package arenas

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestAGhostRunsOnTheNextPlot(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Cy")
		ada, cy := players[0], players[1]
		ada.start("maze", "/play maze")
		playMaze(ada)
		took := time.Duration(ada.lastRun().DurationMS) * time.Millisecond

		cy.start("maze", "/race maze Ada")
		ada.Command("/watch Cy")
		start := cy.figure().Position
		r.Pass(took / 2)
		if at := cy.figure().Position; apart(at, start) < 2 || start.X-cy.feet().X < 10 {
			t.Errorf("the ghost went from %v to %v, and the player is at %v", start, at, cy.feet())
		}
		glows := func(e testclient.Entity) bool { return e.Metadata[0].Int&0x40 != 0 }
		marks := slices.DeleteFunc(cy.Entities("item_display"), func(e testclient.Entity) bool { return !glows(e) })
		want := cy.feet().Add(cy.figure().Position.Sub(start))
		if !glows(cy.figure()) || len(marks) != 1 || apart(marks[0].Position.Add(marks[0].Translation), want) > 2 {
			t.Errorf("the ghost's glow is %t, and its marks on the player's plot %+v", glows(cy.figure()), marks)
		}
		r.Want(fmt.Sprint(cy.Sidebar()), "Ada's ghost", "Cy 0%", "Behind by")
		r.Want(fmt.Sprint(ada.Sidebar()), "Ada's ghost", "Cy")
		playMaze(cy)
		r.Pass(3 * time.Second)
		r.Want(fmt.Sprint(cy.Sidebar(), cy.Signs()),
			"Cy 100%", " s ", "You lost by", "no record", "1. Ada's ghost")

		cy.Tap(testclient.Space)
		cy.awaitGo(gameWithID(t, "maze").Arena)
		r.Want(fmt.Sprint(cy.Sidebar()), "Level")
		cy.Do("/leave")
		cy.Do("/view board")
		r.Want(cy.Do("/race maze Ada"), "not quite even")
		cy.Until("a board", cy.Seated)
		cy.Command("/leave")
		inWorkingLobby(r, ada, cy)
	})
}
