package web

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// addFishing stores a run of fishing by each player, and returns its leaderboard.
func (f *fixture) addFishing(setup minigames.Setup, suffix, label string, players ...string) string {
	board := must(f.snapshot.Games.Find("fishing").Board(setup)) + suffix
	for _, name := range players {
		run := storetest.Win(storetest.Player(name))
		run.Game, run.Board, run.BoardLabel, run.Claim = "fishing", board, label, nil
		f.save(0, store.Change{Run: &run})
	}
	return board
}

func TestAGamesPageOpensOnWhatFreePlayIsRankedOn(t *testing.T) {
	const kids = "\nhalls.kids.minigames.skill-band: 6"
	for config, usual := range map[string]string{kids: "Di", "games.view: board" + kids: "Cy"} {
		t.Run(usual, func(t *testing.T) {
			onFakeClock(t, config, func(t *testing.T, f *fixture) {
				leader := func(query string) string {
					return decode[boardView](f, "/api/games/fishing"+query).Leaders[0].Name
				}
				old := f.addFishing(minigames.Setup{Band: 3, Rules: 1}, "", "", "Ann", "A2", "A3", "A4")
				f.says("/games/fishing", "No scores here yet", "today's settings 0 plays Now", "old rules 4 plays")
				if got := leader(""); got != "Ann" {
					t.Errorf("with only old runs, %s leads in the JSON", got)
				}
				f.addFishing(minigames.Setup{Band: 6, Rules: 1}, "", "band 6", "Bo", "Ann", "B3")
				f.addFishing(minigames.Setup{Band: 3}, "", "", "Cy", "Ann")
				f.addFishing(minigames.Setup{Band: 3}, "-arena", "arena", "Di")
				if got := leader("") + " " + leader("?board="+old); got != usual+" Ann" {
					t.Errorf("the usual and the old leaders are %s", got)
				}
				f.expectFishingCaptions()
			})
		})
	}
}

func (f *fixture) expectFishingCaptions() {
	matches := func(pattern, path string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(f.expect(http.StatusOK, path), -1) {
			found = append(found, match[1])
		}
		return found
	}
	var boards []string
	for _, board := range decode[boardView](f, "/api/games/fishing").Boards {
		boards = append(boards, fmt.Sprintf("%q %s %t", board.Label, board.View, board.OldRules))
	}
	arenaRun := "/runs/" + decode[runsView](f, "/api/players/Di/runs").Runs[0].ID
	boardRun := "/runs/" + decode[runsView](f, "/api/players/Cy/runs").Runs[0].ID
	for want, got := range map[string][]string{
		`"" board true|"band 6" board true|"" board false|"arena" arena false`: boards,

		"old rules|band 6, old rules|board|arena": matches(`class="chip"[^>]*>([^<]*) <small>`, "/games/fishing"),
		"band 6, old rules":                       matches(`<small>([^<]*) · 1 play<`, "/players/Bo"),
		"In the arena":                            matches(`(In the arena)`, arenaRun),
		"":                                        matches(`(In the arena)`, boardRun),
	} {
		if strings.Join(got, "|") != want {
			f.t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAGamesPageShowsWhatBreaksATie(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		for game, want := range map[string][]string{
			"timing": {"Off by 0.000 s", "Off by 0.031 s", "closest to the right moment"},
			"whack":  {"Reacted in 0.031 s", "reacted quickest"},
		} {
			for name, tieBreak := range map[string]*int{"Ann": new(31), "Bo": new(0), "Cy": nil} {
				run := f.win(name, game)
				run.TieBreakMS, run.Claim = tieBreak, nil
				f.save(0, store.Change{Run: &run})
			}
			page := f.expect(http.StatusOK, "/games/"+game)
			for _, words := range append(want, "1:00.0") {
				if !strings.Contains(page, words) {
					t.Errorf("the page of %s lacks %q", game, words)
				}
			}
		}
	})
}

func TestEveryChartsBoardCanBeFound(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		const charts = store.MaxPage + 1
		for i := range charts {
			run := storetest.Win(storetest.Player("Ann"))
			run.Game, run.Claim = "rhythm", nil
			run.Board, run.BoardLabel = fmt.Sprintf("rhythm-%03d", i), fmt.Sprintf("Song <%d%%>", i)
			f.save(0, store.Change{Run: &run})
		}
		last := fmt.Sprintf("rhythm-%03d", charts-1)
		for _, query := range []string{"board=" + last, fmt.Sprintf("song=SONG+<%d%%25", charts-1)} {
			v := decode[boardView](f, "/api/games/rhythm?"+query)
			if v.Board != last || len(v.Leaders) != 1 || v.Game.Plays != charts || !v.Boards[0].OldRules {
				t.Errorf("%s gives %+v", query, v)
			}
		}
		if page := f.expect(http.StatusOK, "/games/rhythm?song=%22><b>_"); strings.Contains(page, `"><b>_`) {
			t.Error("the search is not escaped")
		}
		f.expect(http.StatusNotFound, "/games/fishing?board="+last)
	})
}
