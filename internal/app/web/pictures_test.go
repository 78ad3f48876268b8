package web

import (
	"image/gif"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// saved stores a run, and returns its page.
func (f *fixture) saved(run store.Run) string {
	f.save(0, store.Change{Run: &run})
	return "/runs/" + run.ID
}

func TestAReplayIsDrawnOnceAsAStillAndAGIF(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		page := f.saved(f.play("Ann", "timing", bots.Hard, 1))
		still := f.expect(http.StatusOK, page+"/still.png")
		if size := must(png.Decode(strings.NewReader(still))).Bounds().Size(); size.X != 800 || size.Y != 600 {
			t.Errorf("the still is %v", size)
		}
		film := must(gif.DecodeAll(strings.NewReader(f.expect(http.StatusOK, page+"/replay.gif"))))
		if film.Config.Width != gifWidth || len(film.Image) < 20 || len(film.Image) > gifFrames {
			t.Errorf("the film has %d frames, %d wide", len(film.Image), film.Config.Width)
		}
		f.store.Close()
		if f.expect(http.StatusOK, page+"/still.png") != still {
			t.Error("the kept still differs")
		}
	})
}

func TestEveryGameHasAStillEvenWithNoInput(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		for i, id := range f.snapshot.Games.IDs() {
			f.expect(http.StatusOK, f.saved(f.play("Ann", id, []bots.Level{bots.Idle, bots.Hard}[i%2], 1))+"/still.png")
		}
	})
}

func TestAContestRunIsWithheldWhileOthersMayBePlaying(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		expect := func(page string, state replayState, status int) {
			t.Helper()
			if got := decode[runView](f, "/api"+page).Replay; got != state {
				t.Errorf("the replay is %s, want %s", got, state)
			}
			f.expect(status, page+"/still.png")
		}
		run := f.play("Ann", "sequence", bots.Hard, 1)
		run.Kind = store.ContestRun
		cancelled := run
		cancelled.ID = store.NewID()
		page, cancelledPage := f.saved(run), f.saved(cancelled)
		time.Sleep(contest.DefaultRules().Times.GameLimit + time.Minute)
		expect(page, withheld, http.StatusForbidden)
		f.expect(http.StatusForbidden, page+"/replay.gif")

		result := storetest.Contest(run.Player)
		result.Standings[0].RunID = run.ID
		f.save(0, store.Change{Contest: &result})
		expect(page, ready, http.StatusOK)
		expect(cancelledPage, withheld, http.StatusForbidden)
		time.Sleep(withholdTime)
		expect(cancelledPage, ready, http.StatusOK)
	})
}

func TestARunShowsNeitherItsHashNorWhyItWasRefused(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		run := f.play("Ann", "timing", bots.Hard, 3_141_592_653)
		run.Refused = "inputs too regular"
		page := f.saved(run)
		paths := []string{page, "/api" + page, "/players/Ann", "/api/players/Ann", "/api/players/Ann/runs"}
		for _, path := range paths {
			body := f.expect(http.StatusOK, path)
			for _, secret := range []string{run.Hash, run.Refused, "3141592653"} {
				if strings.Contains(body, secret) {
					t.Errorf("%s shows %s", path, secret)
				}
			}
		}
	})
}

func TestPicturesThatCannotBeDrawnSayWhy(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		f.expect(http.StatusNotFound, "/runs/nothing/still.png")
		f.expect(http.StatusInternalServerError, f.saved(storetest.Win(storetest.Player("Ann")))+"/replay.gif")
		page := f.saved(f.play("Ann", "timing", bots.Hard, 1))

		f.drawings.limit = 0
		f.expect(http.StatusServiceUnavailable, page+"/replay.gif")
		f.drawings.limit = time.Second

		for range time.Minute / tick.Interval {
			time.Sleep(tick.Interval)
			f.meter.Record(tick.Interval)
		}
		response := f.get(page + "/still.png")
		if response.Code != http.StatusServiceUnavailable || response.Header().Get("Retry-After") != "30" {
			t.Errorf("a strained server answers %d %v", response.Code, response.Header())
		}
	})
}

func BenchmarkAnswers(b *testing.B) {
	f := newFixture(b, "").withoutTimeLimits()
	pages := f.fillWithSamples()
	for name, path := range map[string]string{
		"live": pages["live"], "player": pages["player"], "metrics": "/metrics",
		"still": pages["run"] + "/still.png", "film": pages["run"] + "/replay.gif",
		"arena": "/games/fishing/picture.png",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f.pictures, f.gamePictures = newPictureCache(), newPictureCache()
				b.ReportMetric(float64(len(f.expect(http.StatusOK, path))), "bytes")
			}
		})
	}
}
