package release

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Many of a release's runs have rules and settings that free play no longer has.
func TestEveryGamesStoredRunCanBeRaced(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		f.serve("", func(r *servertest.Rig, _ *http.Client) {
			r.Pass(5 * time.Minute) // Contests' seeds are secret until then.
			racer := r.Join("Racer")
			for _, game := range servertest.Games() {
				var ghost store.RunSummary
				for _, run := range f.history.Runs {
					if run.Game == game.ID && run.Refused == "" && run.Score >= ghost.Score {
						ghost = run
					}
				}
				racer.Command("/race " + ghost.ID)
				racer.Hears("Beat it!")
				r.Pass(8 * time.Second)
				r.Want(fmt.Sprint(racer.Sidebar()), "Ghost race", ghost.Player+"'s ghost", "Racer")
				racer.Do("/leave")
				if run := r.History().Runs[0]; run.Game != game.ID || run.Kind != store.RaceRun {
					t.Errorf("a race in %s is stored as %s in %s", game.ID, run.Kind, run.Game)
				}
			}
			r.Want(racer.Transcript(), "the ghost's own rules and settings")
			r.Want(racer.Do("/stats"), "games played: 0")
			f.run("replay verify")
		})
	})
}
