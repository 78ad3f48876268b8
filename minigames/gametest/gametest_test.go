package gametest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// recorder collects failures in place of reporting them.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

// failuresOf runs one check, and returns its failures as one text.
func failuresOf(game *minigames.Definition, check func(*suite), options ...Option) string {
	var r recorder
	var running sync.WaitGroup
	running.Go(func() { check(newSuite(&r, game, options)) })
	running.Wait()
	return strings.Join(r.failures, "\n")
}

func checkNamed(name string) func(*suite) {
	checks := slices.Concat(playChecks(), arenaChecks(), []namedCheck{{"definition", (*suite).checkDefinition}})
	return checks[slices.IndexFunc(checks, func(check namedCheck) bool { return check.name == name })].run
}

func wantFailure(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("the failures are %q; want one with %q", got, want)
	}
}

func TestASoundGamePasses(t *testing.T) {
	Check(t, bellGame(""))
	Check(t, bellGame("scenic"))
}

func TestEachFlawFailsWithAdvice(t *testing.T) {
	for _, test := range []struct{ flaw, check, want string }{
		{"bad id", "definition", "its ID must be a to z"},
		{"new icon", "definition", `its Icon "pale_oak_log" is no item in Minecraft 1.21`},
		{"no hint", "definition", `Texts has no "hint"`},
		{"charted", "definition", `its Settings need "nbs-file"`},
		{"no controls", "definition", "Controls takes no input"},
		{"unknown button", "definition", "use only the minigames.Button constants"},
		{"too few areas", "definition", "4 Lanes and 1 LaneAreas"},
		{"endless", "definition", "from 0 to 24 hours"},
		{"low score", "scores", "perfect play scores 0.9"},
		{"refused", "scores", "perfect play is refused (too fast)"},
		{"arcade", "scores", "Tally must set Won"},
		{"free score", "scores", "doing nothing gives {Score:0.1"},
		{"free misses", "mashing", "average 1.00"},
		{"no events", "runs", "call Env.Event"},
		{"no feedback", "runs", "call Env.Tell"},
		{"short events", "runs", `the event [0] does not fit the names ["round" "hit"]`},
		{"ends early", "runs", "took 8000 ms, but Length says 9000 to 9000"},
		{"negative score", "runs", "the score is -1"},
		{"shared state", "replays", "keep no state outside the Game"},
		{"one deadline a call", "replays", "a run and its replay differ"},
		{"draw changes the game", "replays", "Draw must change nothing"},
		{"big size", "settings", "with the settings map[size:100], perfect play scores 0"},
		{"off the board", "scenes", `the shape "extra" 0 leaves the board at {X:790`},
		{"glides off", "scenes", "glides off the board to {X:-50"},
		{"high layer", "scenes", "is on layer 16"},
		{"same key", "scenes", `"plate" 0 and "plate" 0 share a key`},
		{"flicker", "scenes", "overlap on layer 1"},
		{"texts overlap", "scenes", "are texts that overlap"},
		{"new item", "scenes", `shows "pale_oak_log", which is not an item in Minecraft 1.21.1`},
		{"unknown text", "scenes", `says the unknown text "cheer"`},
		{"unfilled", "scenes", `unfilled placeholder in "Rung {n}"`},
		{"small in Spanish", "scenes", "too small to read in the locale es"},
		{"many rings", "scenes", "the scene needs 234 entities"},
		{"low pitch", "scenes", "at pitch 0.1"},
		{"sound name", "scenes", `cannot play the sound "BLOCK BELL"`},
		{"long goal", "screens", `on the explainer screen: the shape "~goal" 0 (which the server draws) is too small`},
		{"scenic and late", "scenic", "NextChange must return"},
		{"scenic and moving", "scenic", "DrawScenery may list only"},
	} {
		t.Run(test.flaw, func(t *testing.T) {
			wantFailure(t, failuresOf(bellGame(test.flaw), checkNamed(test.check)), test.want)
		})
	}
}

// A Run catches a game's panic and scores it 0, which is just what idling and mashing are meant to score.
func TestAPanicFailsEveryCheckThatMeetsIt(t *testing.T) {
	for place, checks := range map[string][]string{
		"Start":         {"definition"},
		"Validate":      {"settings"},
		"a time-out":    {"scores", "runs", "replays", "scenes"},
		"an idle Tally": {"scores", "runs", "scenes"},
		"a spare press": {"mashing", "runs", "replays", "scenes"},
		"Draw":          {"replays", "settings", "scenes"},
	} {
		for _, check := range checks {
			t.Run(place+"/"+check, func(t *testing.T) {
				got := failuresOf(bellGame("panic in "+place), checkNamed(check))
				wantFailure(t, got, "the game bell panicked: in "+place)
				wantFailure(t, got, "flawed_test.go")
			})
		}
	}
}

func TestOptions(t *testing.T) {
	if got := failuresOf(bellGame("free misses"), checkNamed("mashing"), AllowMashing()); got != "" {
		t.Errorf("AllowMashing leaves %q", got)
	}
	refuse := EachScene(func(scene *minigames.Scene) error { return errors.New("no " + scene.Game) })
	accept := EachScene(func(*minigames.Scene) error { return nil })
	for _, check := range []string{"settings", "scenes", "screens"} {
		wantFailure(t, failuresOf(bellGame(""), checkNamed(check), refuse, accept), "no bell")
	}
}

// This runs itself in a second process, where Check is given a real *testing.T to fail.
func TestCheckFailsTheTestThatCallsIt(t *testing.T) {
	const variable = "GAMETEST_FLAW"
	if flaw := os.Getenv(variable); flaw != "" {
		Check(t, bellGame(flaw))
		return
	}
	for flaw, subtest := range map[string]string{"bad id": "definition", "free misses": "mashing"} {
		command := exec.CommandContext(t.Context(), os.Args[0], "-test.short", "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), variable+"="+flaw)
		output, err := command.CombinedOutput()
		failed := "--- FAIL: " + t.Name() + "/"
		if err == nil || bytes.Count(output, []byte(failed)) != 1 || !bytes.Contains(output, []byte(failed+subtest)) {
			t.Errorf("%s: want only %s to fail; got %v and:\n%s", flaw, subtest, err, output)
		}
	}
}

func TestGoldenRecordsOnceAndThenGuardsTheRules(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "testdata")
	first, second := filepath.Join(dir, "bell-rules1.json"), filepath.Join(dir, "bell-rules2.json")
	golden := func(flaw string, rules int) string {
		game := bellGame(flaw)
		game.Rules = rules
		return failuresOf(game, func(s *suite) { s.checkGolden(dir) })
	}
	wantFailure(t, golden("", 1), first+" has been recorded")
	Golden(t, bellGame(""), dir)
	recorded, err := os.ReadFile(first)
	if err != nil {
		t.Fatal(err)
	}

	wantFailure(t, golden("low score", 1), "Raise the game's Rules")
	wantFailure(t, golden("short events", 1), "Raise the game's Rules")
	wantFailure(t, golden("panic in Start", 1), "panicked")
	wantFailure(t, golden("", 2), second+" has been recorded")
	if got := golden("", 2); got != "" {
		t.Errorf("with both files: %s", got)
	}
	if after, _ := os.ReadFile(first); !bytes.Equal(after, recorded) {
		t.Error("the first file was changed")
	}

	if err := os.Rename(first, second); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, golden("", 2), first+" is missing")
	wantFailure(t, golden("", 2), second+" holds a replay of bell under rules 1")
	if err := os.WriteFile(first, []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, golden("", 1), first+" cannot be read")
}
