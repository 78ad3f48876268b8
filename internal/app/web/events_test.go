package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestABracketFollowsItsResultsAndKeepsItsSecrets(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		for format, want := range map[series.Format][]string{
			series.Single: {
				"Semi-finals #1 No opponent ✔ Ann #2 ✔ Bobby 78% ▶ Cy 77% ▶ Final #3 On now Ann Bobby",
			},
			series.Double:     {"Second-chance round 2 #5 Cy Loser of #3", "Final #6 Winner of #3 Winner of #5"},
			series.RoundRobin: {"Round 2 #3 On now Ann Cy", "1 Bobby Won 1, drew 0, lost 0 2"},
			series.Swiss:      {"Round 2", "1 Ann Won 1, drew 0, lost 0 2"},
		} {
			page := "/tournaments/" + f.playTournament(format, 1, "Ann", "Bobby", "Cy").ID
			f.says(page, want...)
			if !strings.Contains(f.expect(http.StatusOK, page), `id="live"`) {
				t.Errorf("%s does not refresh", format)
			}
			for _, path := range []string{page, "/api" + page, "/api/tournaments"} {
				if body := f.expect(http.StatusOK, path); strings.Contains(body, "secret") ||
					strings.Contains(body, "987654321") || strings.Contains(body, `"seed"`) {
					t.Errorf("%s gives too much away: %s", path, body)
				}
			}
			if format == series.RoundRobin {
				f.says(page+"?round=1", "Round 1 #1 No opponent Ann")
			}
		}
		over := f.playTournament(series.Single, 9, "Ann", "Bobby", "Cy")
		f.says("/tournaments/"+over.ID, "#3 Not played ✔ Ann Bobby Absent", "Won by Ann", "Prize: 100")
		f.says("/tournaments", "Ann won")
		lines := captures(`class="onward (\w+)`, f.expect(http.StatusOK, "/tournaments/"+over.ID))
		if got := strings.Join(lines, " "); got != "down up" {
			t.Errorf("the lines to the final go %s", got)
		}
		open := f.playTournament(series.Swiss, -1, "Dee")
		f.says("/tournaments/"+open.ID, "/tournament join weekly-swiss", "Who is in Dee",
			fmt.Sprintf("room for %d more", f.snapshot.Config.DefaultTournament("").MaxEntrants-1))
	})
}

func TestAWinnerWithAVoidRunIsNotNamedUntilItIsRestored(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		page := "/tournaments/" + f.playTournament(series.Single, 1, "Ann", "Bobby").ID
		review := func(verdict store.Verdict, name string) {
			run := must(f.store.Runs(t.Context(), storetest.Player(name).ID, store.Page{}))[0]
			f.save(0, store.Change{Review: &store.Review{Verdict: verdict, RunID: run.ID}})
			time.Sleep(time.Second) // On the fake clock, to outlast a shared page.
		}
		review(store.Void, "Ann")
		f.says(page, "!Won by", "Ann Void Won 1", "!Prize: 100", "Prize: 60")
		f.says("/tournaments", "!Ann", "Finished")
		review(store.Reinstate, "Ann")
		review(store.Void, "Bobby")
		f.says(page, "Won by Ann", "Prize: 100", "Bobby Void Won 0")
		f.says("/tournaments", "Ann won")
	})
}

func TestViewersShareABracketForOneSecond(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		open := f.playTournament(series.Single, -1, "Ann")
		page := "/tournaments/" + open.ID
		f.says(page, "1 player")
		f.store.Close()
		f.says(page, "1 player")
		time.Sleep(time.Second) // On the fake clock.
		f.expect(http.StatusServiceUnavailable, page)
	})
}

func TestResultsLinkToTheirRunsAndBackUnlessTheyAreHidden(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		for _, verdict := range []string{"void", "held", "erased"} {
			name, rival := "Ann_"+verdict, "Bo_"+verdict
			player, played := storetest.Player(name), f.playContest(1, "", name, rival)
			own := &played.Standings[slices.IndexFunc(played.Standings,
				func(line store.Standing) bool { return line.Name == name })]
			own.RunID, own.Minigame = f.runMaker("timing")(name, 0.87), 0.87
			f.save(0, store.Change{Contest: &played})
			pages := []string{
				"/contests/" + played.ID,
				"/duels/" + f.playSeries(store.Duel, "timing", []string{"timing"}, name, rival).ID,
				"/cups/" + f.playSeries(store.Cup, "quick", []string{"timing"}, name, rival).ID,
				"/tournaments/" + f.playTournament(series.Single, 1, name, rival).ID,
			}
			secrets := []string{"87%", "0.87,", "79%", `"total":79,`}
			for i, run := range must(f.store.Runs(t.Context(), player.ID, store.Page{})) {
				page := pages[len(pages)-1-i]
				if name != suspect && (!strings.Contains(f.expect(http.StatusOK, page), `href="runs/`+run.ID) ||
					!strings.Contains(f.expect(http.StatusOK, "/runs/"+run.ID), `href="`+page[1:])) {
					t.Errorf("%s and its run do not link to each other", page)
				}
				secrets = append(secrets, run.ID)
			}
			switch verdict {
			case "void":
				f.save(0, store.Change{Review: &store.Review{Verdict: store.Void, Player: player}})
			case "erased":
				must(f.store.Erase(t.Context(), player, nil, time.Now()))
				secrets = append(secrets[4:], name, player.ID.String())
			}
			time.Sleep(time.Second) // On the fake clock, to outlast a shared page.
			for _, page := range append(pages, "/contests", "/duels", "/cups", "/tournaments", "/players/"+rival) {
				body := f.expect(http.StatusOK, page) + f.expect(http.StatusOK, "/api"+page)
				for _, secret := range secrets {
					if strings.Contains(body, secret) {
						t.Errorf("%s: %s still has %s", verdict, page, secret)
					}
				}
			}
		}
	})
}

func TestAFeatureThatIsOffHasNoPageAndNoLink(t *testing.T) {
	for config, paths := range map[string][]string{
		"{daily: false, seasons: false, cups: {quick: false}}": {"daily", "seasons", "seasons/current", "cups"},
		"games.enabled: false":                                 {"daily", "duels", "top/ratings", "songs"},
		"games.rhythm: false":                                  {"songs", "songs/contest_rhythm.nbs"},
	} {
		t.Run(config, func(t *testing.T) {
			onFakeClock(t, config, func(t *testing.T, f *fixture) {
				var others string
				for _, page := range []string{"/", "/games", "/top/wins", "/tournaments"} {
					others += f.expect(http.StatusOK, page)
				}
				for _, path := range paths {
					if !strings.Contains(f.expect(http.StatusNotFound, "/api/"+path), "switched off") ||
						strings.Contains(others, `href="`+path+`"`) {
						t.Errorf("%s is not hidden", path)
					}
				}
			})
		})
	}
}

func TestABoardOffersTheSeasonOnlyWhileThereAreSeasons(t *testing.T) {
	for config, want := range map[string]string{"seasons: true": "This season", "seasons: false": "!This season"} {
		t.Run(config, func(t *testing.T) {
			onFakeClock(t, config, func(_ *testing.T, f *fixture) {
				for _, page := range []string{"/top/wins", "/games/merge", "/songs/contest_rhythm.nbs"} {
					f.says(page, want, "This month")
				}
			})
		})
	}
}

func TestAPreviewHasTheResultAndAPicture(t *testing.T) {
	for address, want := range map[string]string{
		"none": "[http://example.com/games/rhythm/picture.png]",
		"https://me:secret@example.org/hall/?a=b": "[https://example.org/hall/games/rhythm/picture.png]",
	} {
		t.Run(address, func(t *testing.T) {
			onFakeClock(t, "web.url: "+address, func(t *testing.T, f *fixture) {
				played := storetest.Contest(storetest.Player(`"><Ann`))
				f.save(0, store.Change{Contest: &played})
				page := f.expect(http.StatusOK, "/contests/"+played.ID)
				for tag, want := range map[string]string{
					"title": "[Cool Contest]", "description": `[#1 "><Ann 450 · #2 Pebble (bot) 100]`, "image": want,
				} {
					if got := fmt.Sprint(captures(`"og:`+tag+`" content="([^"]*)`, page)); got != want {
						t.Errorf("og:%s is %s, want %s", tag, got, want)
					}
				}
			})
		})
	}
}

func BenchmarkLargestTournaments(b *testing.B) {
	f, entrants := newFixture(b, "").withoutTimeLimits(), make([]string, 64)
	for i := range entrants {
		entrants[i] = fmt.Sprint("Player", i)
	}
	for _, format := range []series.Format{series.Double, series.RoundRobin} {
		page := "/tournaments/" + f.playTournament(format, 2000, entrants...).ID
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				f.shared.taken = time.Time{}
				f.expect(http.StatusOK, page)
			}
		})
	}
}
