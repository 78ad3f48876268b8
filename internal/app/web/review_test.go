package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestHeldAndVoidRunsAreHidden(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		run := f.play("Ann", "timing", bots.Hard, 1)
		run.Suspicion = &store.Suspicion{Sign: "exact"}
		page := f.saved(run)
		for _, step := range []struct {
			verdict store.Verdict
			status  int
		}{{"", http.StatusNotFound}, {store.Approve, http.StatusOK}, {store.Void, http.StatusNotFound}} {
			if step.verdict != "" {
				f.save(0, store.Change{Review: &store.Review{Verdict: step.verdict, RunID: run.ID}})
			}
			time.Sleep(time.Minute) // On the fake clock, to outlast what the site keeps.
			f.expect(step.status, page)
			f.expect(step.status, page+"/still.png")
			for _, list := range []string{"/players/Ann", "/players/Ann/runs", "/games/timing", "/api/players/Ann"} {
				shown := strings.Contains(f.expect(http.StatusOK, list), run.ID)
				if shown != (step.status == http.StatusOK) {
					t.Errorf("after %q, %s shows the run: %v", step.verdict, list, shown)
				}
			}
		}
	})
}

func TestAContestShowsVoidAndErasedLines(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		ann, bo := storetest.Player("Ann"), storetest.Player("Bobby")
		contest := storetest.Contest(ann, bo)
		f.save(0, store.Change{Contest: &contest})
		f.save(0, store.Change{Review: &store.Review{Verdict: store.Void, Player: ann}})
		must(f.store.Erase(t.Context(), bo, nil, time.Now()))
		page := f.expect(http.StatusOK, "/contests/"+contest.ID)
		for part, want := range map[string]bool{
			">Void<": true, "Ribbon": false, store.ErasedName: true, "Bobby": false, store.ErasedID().String(): false,
		} {
			if strings.Contains(page, part) != want {
				t.Errorf("the page has %q: %v", part, !want)
			}
		}
		f.says("/contests", "Void", "!Ann")
	})
}
