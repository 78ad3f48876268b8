package moderation_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestRunsForReviewComeEightToAPage(t *testing.T) {
	servertest.Run(t, 0, staff, func(r *servertest.Rig) {
		s := storetest.Open(r.T, store.Options{Dir: r.Options.Data})
		for range 9 {
			run := storetest.Win(storetest.Player("Cy"))
			run.Suspicion = &store.Suspicion{Sign: "pace", Figure: 20}
			storetest.Apply(r.T, s, time.Now(), store.Change{Run: &run})
		}
		r.Must(s.Close())
		r.Start()
		for _, line := range []string{"review held", "review player Cy"} {
			first, second := r.Console(line), r.Console(line+" 2")
			if a, b := strings.Count(first, "100%"), strings.Count(second, "100%"); a != 8 || b != 1 {
				r.T.Errorf("%s has pages of %d and %d runs:\n%s%s", line, a, b, first, second)
			}
			r.Want(first, "Next page: /"+line+" 2")
			r.Want(second, "Previous page: /"+line+" 1")
			r.Want(r.Console(line+" 3"), "nothing on that page")
			r.WantNo(second, "/"+line+" 3")
		}
	})
}
