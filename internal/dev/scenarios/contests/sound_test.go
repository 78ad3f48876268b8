package contests_test

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestABoardStopsTheClientsOwnMusic(t *testing.T) {
	servertest.OnSomeVersions(t, "", func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/play rhythm")
		ada.Until("the seat", ada.Seated)
		if stops := ada.SoundStops(); len(stops) != 1 || stops[0].Category != "music" || stops[0].Name != "" {
			r.T.Errorf("sounds stopped: %+v, want the music category once", stops)
		}
	})
}
