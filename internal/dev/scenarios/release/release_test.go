package release

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/app/cli"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// gameCounts has a line for each folder in testdata: how many games that release had.
func gameCounts() map[string]int { return map[string]int{"v1": 25} }

// folder is a copy of a release's folder, and the test's working directory.
type folder struct {
	t     *testing.T
	dir   string
	games int
	// answers are the release's, by route or by command line.
	answers map[string]json.RawMessage
	history store.History
}

func forEachRelease(t *testing.T, test func(*testing.T, *folder)) {
	for name, games := range gameCounts() {
		t.Run(name, func(t *testing.T) {
			f := &folder{t: t, dir: t.TempDir(), games: games}
			check(t, os.CopyFS(f.dir, os.DirFS(filepath.Join("testdata", name))))
			t.Chdir(f.dir)
			t.Setenv("CONTESTHALL_STORAGE_URL", "")
			check(t, json.Unmarshal([]byte(f.read("answers.json")), &f.answers))
			check(t, json.Unmarshal(f.answers["history"], &f.history))
			test(t, f)
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	check(f.t, err)
	return string(data)
}

// run returns what a command prints with --json. A warning fails the test.
func (f *folder) run(line string) []byte {
	f.t.Helper()
	var out, errs bytes.Buffer
	status := cli.Run(all.Games(), append(strings.Fields(line), "--json"), strings.NewReader(""), &out, &errs)
	if status != 0 || errs.Len() > 0 {
		f.t.Fatalf("%s ended with status %d: %s%s", line, status, &out, &errs)
	}
	return out.Bytes()
}

// serve runs a scenario on a server that starts on the folder a minute after its last run, with text added to the
// server section of its config.
func (f *folder) serve(serverKeys string, scenario func(r *servertest.Rig, web *http.Client)) {
	config := strings.Replace(f.read("halls.yml"), "server:\n", "server:\n"+serverKeys, 1)
	check(f.t, os.WriteFile("halls.yml", []byte(config), 0o644))
	servertest.Run(f.t, testclient.Protocols()[0], "", func(r *servertest.Rig) {
		web := testclient.NewListener()
		r.Options.Config, r.Options.Data = filepath.Join(f.dir, "halls.yml"), filepath.Join(f.dir, "data")
		r.Options.WebListener = web
		r.Pass(time.Until(f.history.Runs[0].Finished) + time.Minute)
		r.Start()
		dial := func(context.Context, string, string) (net.Conn, error) { return web.Dial(testclient.Link{}), nil }
		scenario(r, &http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}})
	})
}

// sameAnswer compares today's answer with the release's.
func (f *folder) sameAnswer(t *testing.T, question string, answer []byte) {
	t.Helper()
	var got, want any
	check(t, json.Unmarshal(answer, &got))
	check(t, json.Unmarshal(f.answers[question], &want))
	for _, difference := range differences(question+": ", got, want) {
		t.Error(difference)
	}
}

// isNewDefault reports whether a setting that the release's config leaves out has gone from its old default to today's.
func isNewDefault(path string, got, want any) bool {
	for key, change := range map[string][2]float64{
		".phases.registration": {30_000, 15_000}, ".appeal.jam": {0.2, 0.4}, ".appeal.crowd-bonus": {0.1, 0.4},
	} {
		if strings.HasSuffix(path, key) && want == change[0] && got == change[1] {
			return true
		}
	}
	return false
}

// differences compares decoded JSON. An object may have gained keys, and a game's goal may have been reworded.
func differences(path string, got, want any) (found []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for key, value := range want {
				if _, present := got[key]; !present {
					found = append(found, path+"."+key+" is missing")
				} else if key != "goal" {
					found = append(found, differences(path+"."+key, got[key], value)...)
				}
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])...)
			}
			return found
		}
	default:
		if got == want || isNewDefault(path, got, want) {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %v, and was %v", path, got, want)}
}

// refusal returns why a player cannot join.
func refusal(r *servertest.Rig, name string) string {
	_, err := r.TryJoin(testclient.Options{Name: name, Quiet: true}, testclient.Link{})
	return fmt.Sprint(err)
}

func TestCommandsGiveTheSameAnswers(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		for question := range f.answers {
			if !strings.HasPrefix(question, "/") {
				f.sameAnswer(t, question, f.run(question))
			}
		}
	})
}

func TestRoutesGiveTheSameAnswers(t *testing.T) {
	forEachRelease(t, func(_ *testing.T, f *folder) {
		f.serve("", func(r *servertest.Rig, web *http.Client) {
			for question := range f.answers {
				if strings.HasPrefix(question, "/") {
					response, err := web.Get("http://127.0.0.1" + question)
					r.Must(err)
					answer, err := io.ReadAll(response.Body)
					response.Body.Close()
					r.Must(err)
					f.sameAnswer(r.T, question, answer)
					r.Pass(time.Second) // Stay within the page's share of time.
				}
			}
		})
	})
}

func TestARunOfEveryGameVerifies(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		scored := map[string]bool{}
		for _, run := range f.history.Runs {
			var answer struct{ Verified int }
			if check(t, json.Unmarshal(f.run("replay verify "+run.ID), &answer)); answer.Verified != 1 {
				t.Errorf("run %s of %s was not verified", run.ID, run.Game)
			}
			if run.Score > 0 {
				scored[run.Game] = true
			}
		}
		if len(scored) != f.games {
			t.Errorf("%d games have a run that scored, not %d: %v", len(scored), f.games, scored)
		}
	})
}

func TestItSurvivesABackupAndAMoveToPostgres(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		f.run("backup copy.db")
		f.run("restore copy.db --data restored")
		f.sameAnswer(t, "history", f.run("history --data restored"))
		f.sameAnswer(t, "replay verify", f.run("replay verify --data restored"))

		t.Setenv("CONTESTHALL_STORAGE_URL", storetest.PostgresURL(t))
		f.run("migrate")
		check(t, os.RemoveAll("data"))
		f.sameAnswer(t, "history", f.run("history"))
		f.sameAnswer(t, "replay verify", f.run("replay verify"))
	})
}

func TestBansAdminsAndTheAllowListHold(t *testing.T) {
	forEachRelease(t, func(_ *testing.T, f *folder) {
		f.serve("  allow-list: {enabled: true, names: [Mallory, Unseen]}\n", func(r *servertest.Rig, _ *http.Client) {
			r.Want(refusal(r, "Mallory"), "You are banned", "griefing")
			r.Want(refusal(r, "Unseen"), "You are banned", "spam")
			r.Want(refusal(r, "Di"), "for invited players")
			r.Want(r.Join("Cy").Do("/hall list"), "You may not use")
			r.Want(r.Join("Ada").Do("/hall list"), "Grand Hall")
		})
	})
}

func TestPlayersFindWhatTheyLeft(t *testing.T) {
	forEachRelease(t, func(_ *testing.T, f *folder) {
		f.serve("", func(r *servertest.Rig, _ *http.Client) {
			ada, cy := r.Join("Ada"), r.Join("Cy")
			cy.Hears("Your earlier games have won medals! +30 points")
			r.Want(cy.Do("/points"),
				"You have 560 points", "medal in Rhythm Challenge", "from Root for the build")
			r.Want(cy.Do("/stats"), "won: 1", "Cute Normal x1", "First ribbon", "Rhythm Challenge 100%")
			r.Want(cy.Do("/top merge old"), "Ada", "Bo")
			r.Want(cy.Do("/top rhythm old"), "Cy", "Ada", "Di", "Bo")
			r.Want(cy.Do("/replay rhythm top"), "under the old rules", "Replay: Cy in Rhythm Challenge")
			cy.Do("/leave")
			check(r.T, os.Rename("music", "saved")) // A generated chart is not the one that was played.
			r.Want(cy.Do("/top rhythm old"), "Cy", "Ada", "Di", "Bo")
			check(r.T, os.Rename("saved", "music"))
			r.Want(ada.Do("/music"), "Music is on")
			r.Want(ada.Do("/beatmap list"), "contest_rhythm.medium.yml", "edited")

			// Cy's ribbon opened the next rank, and the hall goes on to the second game of its pool.
			r.Want(cy.Do("/contest join duel cute"), "Super rank")
			database := storetest.Open(r.T, store.Options{Dir: r.Options.Data, ReadOnly: true})
			positions, err := database.Positions(r.T.Context())
			if r.Must(err); positions["duel"] != 1 {
				r.T.Errorf("the halls' positions are %v", positions)
			}
			di, err := database.Find(r.T.Context(), "Di")
			r.Must(err)
			profile, err := database.Profile(r.T.Context(), di.ID, time.Now())
			if r.Must(err); profile.OffsetMS == nil || *profile.OffsetMS != 104 {
				r.T.Errorf("Di's calibration is lost: %+v", profile)
			}
		})
	})
}

// The config's fixture has a moves.yml as the first release took it, with a category of its own and no guard.
func TestAContestIsPlayedOnAReleasedConfigAndMoves(t *testing.T) {
	moves, err := os.ReadFile("../../../../config/testdata/v1/moves.yml")
	check(t, err)
	forEachRelease(t, func(t *testing.T, f *folder) {
		check(t, os.WriteFile("moves.yml", moves, 0o644))
		const guild = "  guild: {categories: [magic], custom-categories: {magic: {}}}\n"
		check(t, os.WriteFile("halls.yml", []byte(f.read("halls.yml")+guild), 0o644))
		f.serve("", func(r *servertest.Rig, _ *http.Client) {
			p := r.Join("Newcomer")
			p.Do("/partner conjurer")
			p.Do("/contest join main cool")
			p.Command("contest start")
			p.Reaches("The show begins in 1 s")
			p.Choose("Round 1/2", "Hat Trick")
			p.Choose("Round 2/2", "Moon Howl")
			r.Want(p.Hears("Conjurer: Moon Howl"), "COMBO!")
			p.Hears("Final standings")
			p.Hears("You earned")
		})
	})
}

// A game may have gained an arena or new rules since, and then ranks new runs elsewhere.
func TestLeaderboardsAreStillAmongTheirGames(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		loader, err := content.NewLoader("halls.yml", false, all.Games(), protocol.NewVersions())
		check(t, err)
		loaded, _, err := loader.Load()
		check(t, err)
		for _, run := range f.history.Runs {
			game, boards := loaded.Games.Find(run.Game), loaded.FreeBoards[run.Game]
			at := slices.IndexFunc(boards, func(b content.Leaderboard) bool { return b.Key == run.Board })
			switch {
			case game.Family == minigames.Arcade && run.Kind == store.TestRun: // It had a hall's target.
			case at < 0:
				t.Errorf("/top %s cannot show the leaderboard %s", run.Game, run.Board)
			case !boards[at].Ranks(config.BoardView) || boards[at].Old != (game.Rules > 1):
				t.Errorf("the leaderboard of %s is taken for %+v", run.Game, boards[at])
			}
		}
	})
}

func TestNewWinsAddToTheOldBalances(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		f.serve("", func(r *servertest.Rig, _ *http.Client) {
			// A win pays 20. Ada has 50 and a booster, and Bo has 35 and is a VIP. Their old runs add medals.
			for name, want := range map[string]string{
				"Ada": "You earned 40 points (x2 bonus)! You now have 120.",
				"Bo":  "You earned 30 points (x1.5 bonus)! You now have 65.",
			} {
				p := r.Join(name)
				p.Command("play merge")
				keys, presses := []testclient.Key{testclient.W, testclient.A, testclient.S, testclient.D}, 0
				p.Until("a paid win", func() bool {
					p.Tap(keys[presses%len(keys)])
					presses++
					r.Pass(time.Duration(250+50*(presses*3%7)) * time.Millisecond) // Even taps would be held for staff.
					_, paid := p.FindChat("You earned")
					return paid
				})
				r.Want(p.Transcript(), want)
			}
		})
		var answer struct{ Verified int }
		if check(t, json.Unmarshal(f.run("replay verify"), &answer)); answer.Verified != len(f.history.Runs)+2 {
			t.Errorf("%d runs were verified; want the %d old ones and 2 new", answer.Verified, len(f.history.Runs))
		}
	})
}

func TestABestOnAGeneratedChartIsStillInStats(t *testing.T) {
	forEachRelease(t, func(t *testing.T, f *folder) {
		check(t, os.Remove("music/contest_rhythm.medium.yml"))
		f.serve("", func(r *servertest.Rig, _ *http.Client) {
			r.Want(r.Join("Cy").Do("/stats"), "Rhythm Challenge 100% (old rules)")
		})
	})
}
