package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/dev/scenarios/gamelist"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/arcade"
)

// expectPages requires that the pages that list games and runs answer, as HTML and as JSON.
func (f *fixture) expectPages(more ...string) {
	f.t.Helper()
	for _, page := range append(more,
		"/", "/games", "/top/wins", "/top/points", "/contests",
		"/players/Ann", "/players/Ann/runs", "/players/Ann/contests",
	) {
		f.expect(http.StatusOK, page)
		f.expect(http.StatusOK, dataPath(page))
	}
}

func TestEveryPageFollowsTheGameList(t *testing.T) {
	for name, games := range gamelist.Samples() {
		f, game := fixtureWithGames(t, "", games).withoutTimeLimits(), games[len(games)-1]
		run := f.saved(f.play("Ann", game.ID, bots.Hard, 1))
		f.expectPages(run, "/games/"+game.ID)
		f.expect(http.StatusOK, run+"/still.png")
		f.expect(http.StatusOK, "/assets/icons/"+game.Icon)
		page := f.expect(http.StatusOK, "/games")
		if !strings.Contains(page, game.Name) || strings.Count(page, `<li><a href="games/`) != len(games) {
			t.Errorf("%s: the games page is %s", name, page)
		}
		if hasStage := games[0].Family == minigames.Stage; strings.Contains(page, "On stage") != hasStage {
			t.Errorf("%s: the heading of the stage games should show: %t", name, hasStage)
		}
	}
}

func TestRunsOfAGameThatTheListLacksShowWithNoReplayOrLink(t *testing.T) {
	f := fixtureWithGames(t, "", arcade.Games()).withoutTimeLimits()
	run := f.saved(newFixture(t, "").play("Ann", "timing", bots.Hard, 1))
	held := storetest.Contest(storetest.Player("Ann"))
	f.save(0, store.Change{Contest: &held})
	f.expectPages(run, "/contests/"+held.ID)
	if got := decode[runView](f, "/api"+run).Replay; got != unavailable {
		t.Errorf("the replay is %s", got)
	}
	for _, path := range []string{run, "/contests/" + held.ID} {
		if page := f.expect(http.StatusOK, path); strings.Contains(page, `href="games/`) {
			t.Errorf("%s links to a game that is not there: %s", path, page)
		}
	}
	f.expect(http.StatusGone, run+"/still.png")
	f.expect(http.StatusGone, run+"/replay.gif")
	f.expect(http.StatusNotFound, "/games/timing")
}

func TestAGameThatPanicsIsNotDrawn(t *testing.T) {
	mine := gamelist.Copy("spot", "Mine")
	played := fixtureWithGames(t, "", minigames.List{mine}).play("Ann", mine.ID, bots.Hard, 1)
	for _, broken := range []*minigames.Definition{gamelist.PanicsOnDraw(mine), gamelist.PanicsOnInput(mine)} {
		f := fixtureWithGames(t, "", minigames.List{broken}).withoutTimeLimits()
		run := f.saved(played)
		f.expect(http.StatusInternalServerError, run+"/still.png")
		f.expect(http.StatusInternalServerError, run+"/replay.gif")
		f.expectPages(run)
	}
}
