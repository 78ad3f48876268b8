package contests_test

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestANewcomerFinishesAContestWithoutTyping(t *testing.T) {
	servertest.OnSomeVersions(t, "progress.guide: false", func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Hears("Right-click the star")
		ada.Use(0)
		ada.Choose("Pick a contest", "Quick start")
		ada.Hears("You entered the Cool contest")
		ada.Use(0)
		for range 4 {
			ada.Choose("pick a move", "+")
			ada.Hears("Ada's")
		}
		ada.Hears("Minigame: Rhythm Challenge")
		ada.Hears("Final standings")
		ada.Hears("You earned")
		ada.Hears("Play again")

		r.Stop()
		r.Start()
		if stats := r.Join("Ada").Do("/stats"); !strings.Contains(stats, "Contests: 1,") {
			r.T.Errorf("after a restart, /stats says:\n%s", stats)
		}
	})
}
