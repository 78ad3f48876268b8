package contests_test

import (
	"sync/atomic"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

// Settings are validated whenever a game is prepared, which for a game with a song means reading the disk. So a
// Validate that hangs stands in for a slow disk.
func TestASlowDiskHoldsUpNoRoomAndNoLookup(t *testing.T) {
	t.Parallel()
	servertest.Run(t, testclient.Protocols()[0], quickHall(), func(r *servertest.Rig) {
		var slow atomic.Bool
		disk := make(chan struct{})
		r.Options.Games = gamesWithTaps("")
		hang := func(minigames.Settings) error {
			if slow.Load() {
				<-disk
			}
			return nil
		}
		r.Options.Games.Find("timing").Validate, r.Options.Games.Find("rhythm").Validate = hang, hang
		r.Start()
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		ada.Do("/play timing")
		tap(r, ada, 3)
		ada.Hears("30%")
		ada.Do("/leave")

		slow.Store(true)
		for _, line := range []string{"/top rhythm", "/replay timing", "/replay rhythm top", "/play timing"} {
			for range 3 { // There are fewer lookup workers than this.
				ada.Do(line)
			}
			r.Want(bob.Do("/stats Ada"), "Ada")
			r.Want(ada.Do("/leave"), "already in the lobby")
		}
		slow.Store(false)
		close(disk)
		ada.Hears("30%")
	})
}
