package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/contesthall/contesthall/internal/app/cli"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// A shell is an empty working folder to run commands in.
type shell struct {
	*testing.T
	games minigames.List
}

func newShell(t *testing.T) shell {
	t.Chdir(t.TempDir())
	t.Setenv("CONTESTHALL_STORAGE_URL", "")
	return shell{t, all.Games()}
}

// run requires an exit status, and output without control codes. The line is split at spaces.
func (sh shell) run(status int, line string) (stdout, stderr string) {
	sh.Helper()
	var out, errs bytes.Buffer
	if got := cli.Run(sh.games, strings.Fields(line), strings.NewReader(""), &out, &errs); got != status {
		sh.Fatalf("%s: exit status %d, want %d\n%s%s", line, got, status, &out, &errs)
	}
	isControl := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if strings.ContainsFunc(out.String()+errs.String(), isControl) {
		sh.Errorf("%s printed a control code: %q %q", line, &out, &errs)
	}
	return out.String(), errs.String()
}

func (sh shell) prints(line string, parts ...string) string {
	sh.Helper()
	stdout, _ := sh.run(0, line)
	sh.contains(stdout, parts...)
	return stdout
}

func (sh shell) fails(status int, line string, parts ...string) {
	sh.Helper()
	stdout, stderr := sh.run(status, line)
	if stdout != "" {
		sh.Errorf("%s failed, yet printed %q", line, stdout)
	}
	sh.contains(stderr, parts...)
}

func (sh shell) contains(output string, parts ...string) {
	sh.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			sh.Errorf("%q is not in:\n%s", part, output)
		}
	}
}

// decode requires that the output with --json is exactly one value.
func decode[T any](sh shell, line string) (value T) {
	sh.Helper()
	if err := json.Unmarshal([]byte(sh.prints(line+" --json")), &value); err != nil {
		sh.Fatalf("%s: %v", line, err)
	}
	return value
}

func (sh shell) write(path, content string) {
	sh.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
	if err != nil {
		sh.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func TestUsageErrorsExitWith2(t *testing.T) {
	sh := newShell(t)
	for line, want := range map[string]string{
		"chek":                                `did you mean "check"`,
		"--lisen 127.0.0.1:0":                 `did you mean "--listen"`,
		"song":                                "contesthall song --help",
		"song render a.nbs":                   "--output",
		"song chart a.nbs --difficulty hrad":  `did you mean "hard"`,
		"song chart a.nbs --lanes 6":          "from 1 to 5",
		"song chart a.nbs --bpm NaN":          "from 10 to 2000",
		"song chart a.nbs --bpm 0":            "from 10 to 2000",
		"simulate":                            "contesthall simulate --help",
		"simulate rythm":                      `did you mean "rhythm"`,
		"simulate contets":                    `did you mean "contest"`,
		"simulate rhythm --bot exprt":         `did you mean "expert"`,
		"simulate rhythm --runs 0":            "from 1 to 100000",
		"simulate contest --rank mastr":       `did you mean "master"`,
		"history --csv --json":                "not both",
		"history --limit=-1":                  "0 or more",
		"replay draw x -o x.gif --width 9999": "from 160 to 1600",
		"migrate":                             "storage.url",
		"completion bsah":                     `did you mean "bash"`,
		"games \x1b[2J":                       "unexpected argument",
	} {
		sh.fails(2, line, want)
	}
}

func TestEveryCommandHasHelpWithExamplesAndIsInTheManual(t *testing.T) {
	manual := read("../../../docs/run/cli.md")
	sh := newShell(t)
	sh.prints("--version", "contesthall ", "1.21.1")
	sh.prints("help", "Examples:", "simulate contest")
	for _, command := range []string{
		"serve", "init", "check", "games", "song info", "song chart", "song render", "simulate", "simulate contest",
		"history", "replay verify", "replay draw", "backup", "restore", "migrate", "completion",
	} {
		sh.prints(command+" --help", "Usage: contesthall "+command, "Examples:")
		sh.contains(manual, "`"+command)
		sh.contains(manual, strings.Fields(sh.prints("__complete "+command+" :--"))...)
	}
}

func TestGames(t *testing.T) {
	sh := newShell(t)
	type game struct {
		ID, Name, Family string
		Arena            bool
	}
	games := decode[[]game](sh, "games")
	if !slices.Contains(games, game{"rhythm", "Rhythm Challenge", "stage", false}) ||
		!slices.Contains(games, game{"whack", "Ore Rush", "catalog", true}) {
		t.Errorf("got %v", games)
	}
	sh.prints("games", "FAMILY", "Rhythm Challenge")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsAFailure(t *testing.T) {
	sh := newShell(t)
	for _, line := range []string{"games", "games --json", "history --csv"} {
		var stderr strings.Builder
		if status := cli.Run(all.Games(), strings.Fields(line), nil, fullDisk{}, &stderr); status != 1 {
			t.Errorf("%s: exit status %d", line, status)
		}
		sh.contains(stderr.String(), "no space left")
	}
}

func TestCompletion(t *testing.T) {
	sh := newShell(t)
	for words, want := range map[string]string{
		":s":                           "serve song simulate",
		":--d":                         "--data --demo",
		"song :":                       "info chart render convert",
		"song info :":                  "",
		"song chart a --difficulty :e": "easy expert",
		"simulate :rh":                 "rhythm",
		"simulate --hall contest :rh":  "rhythm",
		"simulate rhythm :":            "",
		"simulate rhythm --bot = :m":   "medium masher",
		"simulate contest :--ra":       "--rank",
		"check -c :":                   "",
	} {
		if got := strings.Join(strings.Fields(sh.prints("__complete "+words)), " "); got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
	for _, name := range []string{"bash", "zsh", "fish", "PowerShell"} {
		sh.prints("completion "+name, " __complete ")
	}
}
