package web

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// playDaily stores a try at today's challenge, and returns its page and the day's seed.
func (f *fixture) playDaily(name string) (page, seed string) {
	f.expect(http.StatusOK, "/api/daily")
	day := f.store.Calendar().DayOf(time.Now())
	today := must(f.store.Dailies(f.t.Context(), day, day))[0]
	var setup minigames.Setup
	if err := json.Unmarshal([]byte(today.Setup), &setup); err != nil {
		f.t.Fatal(err)
	}
	run := f.play(name, today.Game, bots.Expert, setup.Seed)
	run.Kind, run.Board = store.DailyRun, today.Board()
	f.save(0, store.Change{DailyTry: &store.DailyTry{Player: run.Player, Day: day, RunID: run.ID}})
	return f.saved(run), strconv.Itoa(int(setup.Seed))
}

func TestADailyIsServedWithoutItsSeedOrItsReplays(t *testing.T) {
	onFakeClock(t, "daily.pool: [timing]", func(t *testing.T, f *fixture) {
		page, seed := f.playDaily("Ann")
		for _, path := range []string{
			"/daily", "/api/daily", "/api" + page, page, "/players/Ann", "/api/players/Ann", "/players/Ann/runs",
		} {
			if body := f.expect(http.StatusOK, path); !strings.Contains(body, "Ann") || strings.Contains(body, seed) {
				t.Errorf("%s should have Ann, and not the seed %s: %s", path, seed, body)
			}
		}
		time.Sleep(24*time.Hour - time.Second) // On the fake clock.
		f.expect(http.StatusForbidden, page+"/still.png")
		f.expect(http.StatusForbidden, page+"/replay.gif")
		time.Sleep(2 * time.Minute)
		f.expect(http.StatusOK, page+"/still.png")
		for path, want := range map[string]int{"/api/daily": 0, "/api/daily?date=2000-01-01": 1} {
			if v := decode[dailyView](f, path); len(v.Boards) != 1 || len(v.Boards[0].Leaders) != want {
				t.Errorf("%s gives %+v", path, v)
			}
		}
		for _, date := range []string{"2000-01-03", "yesterday", "1969-12-31"} {
			f.expect(http.StatusBadRequest, "/api/daily?date="+date)
		}
	})
}
