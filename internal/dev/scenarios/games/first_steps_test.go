package games

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// With -v it prints how long the steps take.
func TestFirstStepsLeadToAGameAMedalAndAContest(t *testing.T) {
	t.Parallel()
	servertest.Run(t, servertest.Mixed(1), "games.view: board", func(r *servertest.Rig) {
		r.Start()
		began, ada := time.Now(), join(r, "Ada", testclient.Link{})
		wantStep := func(chat, sidebar string) {
			ada.Hears(chat)
			r.Pass(time.Second)
			contains(r, "the sidebar", fmt.Sprint(ada.Sidebar()), sidebar)
		}
		wantStep("Start here: play Ore Rush", "click Games")

		ada.Use(gamesSlot)
		ada.Choose("Pick a game", "Start here: Ore Rush") // She does nothing the first time.
		ada.sees("60% more for Bronze")
		ada.Command("leave")
		wantStep("Next: win a medal", "win a medal")

		ada.start("play whack")
		looks := 0
		ada.looked = func() { // She is as slow and uneven as a person.
			looks++
			r.Pass(time.Duration(3+looks%4) * testclient.Tick)
		}
		playWhack(ada)
		ada.Hears("medal in Ore Rush!")
		ada.Command("leave")
		wantStep("Next: join a contest", "join a contest")

		ada.Use(0)
		ada.Choose("Pick a contest", "Quick start")
		ada.Hears("You entered")
		ada.Use(0)
		for range 4 {
			ada.Choose("pick a move", "+")
			ada.Hears("Ada's")
		}
		ada.Hears("Final standings")
		ada.Hears("You earned")
		ada.Hears("to spend in the shop")
		r.Pass(time.Second)
		t.Logf("the steps took %v", time.Since(began).Round(time.Second))
		lacks(r, "the sidebar", fmt.Sprint(ada.Sidebar()), "Next")
		if steps := strings.Count(ada.Transcript(), "Next: "); steps != 2 {
			t.Errorf("chat gave the next step %d times, want 2:\n%s", steps, ada.Transcript())
		}

		ada.Use(youSlot)
		ada.Choose("You", "My medals")
		contains(r, "the medals", fmt.Sprint(ada.Opens("Medals")), "★ ", "Bronze: 100% in 7 s +10 points")
	})
}
