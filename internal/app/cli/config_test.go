package cli_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	sh := newShell(t)
	sh.prints("check", "built-in example", "weight 0.2: 20% of the total", "weight 1: 50% of the total")
	sh.fails(1, "check halls.yml", "halls.yml")

	sh.write("halls.yml", "halls:\n  small:\n    rounds: 3\ngames:\n  merge: {target: 3}\n")
	stdout, stderr := sh.run(0, "check")
	sh.contains(stdout, "halls.yml has no faults", "small")
	sh.contains(stderr, "warning: halls.yml:5:")
	type effective struct {
		Halls map[string]struct{ Rounds, Copies int }
	}
	if hall := decode[effective](sh, "check").Halls["small"]; hall.Rounds != 3 || hall.Copies != 8 {
		t.Errorf("got %+v", hall)
	}

	sh.write("bad.yml", "halls:\n  main:\n    ronds: 3\n    minigames:\n"+
		"      rhythm: {nbs-file: gone.nbs}\n\"\\e[2J\": 1\n")
	for _, line := range []string{
		"check bad.yml", "check --json --config bad.yml", "simulate contest -c bad.yml",
		"--config bad.yml --listen 127.0.0.1:0",
	} {
		sh.fails(1, line, "3 faults", "\nbad.yml:3:", `did you mean "rounds"`, "\nbad.yml:5:", "gone.nbs")
	}
}

func TestCheckTakesAFolderAndWarnsOfSongsThatNoHallNames(t *testing.T) {
	sh := newShell(t)
	sh.prints("init server")
	sh.write("server/music/page.nbs", "<!DOCTYPE html><html></html>")
	sh.write("server/music/cool.hard.yml", "lanes: 3\nnotes: [{ms: soon, lane: 0}]")
	sh.write("server/music/gone.easy.yml", "lanes: 3\nnotes: [{ms: 0, lane: 0}]")
	stdout, stderr := sh.run(0, "check server")
	sh.contains(stdout, "halls.yml has no faults")
	sh.contains(stderr, "page.nbs: not a Note Block Studio song", "cool.hard.yml:2:",
		`gone.easy.yml: there is no song "gone"`)
}

func TestANumericChoiceIsANumberToEditors(t *testing.T) {
	sh := newShell(t)
	type effective struct {
		Games struct{ Merge struct{ Target int } }
	}
	if got := decode[effective](sh, "check").Games.Merge.Target; got != 256 {
		t.Errorf("the target is %d", got)
	}
	if sh.prints("init"); strings.Contains(read("halls.schema.json"), `"256"`) {
		t.Error("the schema refuses the example's target: 256")
	}
}

func TestAConfigThatNotepadRenamedIsFound(t *testing.T) {
	sh := newShell(t)
	sh.write("halls.yml.txt", "halls: {mine: {rounds: 1}}")
	sh.prints("init", "kept   halls.yml.txt")
	sh.prints("check", "halls.yml.txt has no faults", "mine")
}

func TestInitOverwritesNothing(t *testing.T) {
	sh := newShell(t)
	type report struct{ Written, Kept []string }
	first := decode[report](sh, "init server")
	t.Chdir("server")
	for _, name := range []string{
		"halls.yml", "halls.schema.json", "moves.yml", "messages/en.yml", "music/contest_rhythm.nbs",
	} {
		if read(name) == "" {
			t.Errorf("%s is empty", name)
		}
	}
	sh.write("halls.yml", "# mine")
	os.Remove("moves.yml")
	second := decode[report](sh, "init")
	if !slices.Equal(second.Written, []string{"moves.yml"}) || len(second.Kept) != len(first.Written)-1 ||
		read("halls.yml") != "# mine" {
		t.Errorf("the second time: %+v", second)
	}
	sh.fails(1, "init halls.yml", "halls.yml")
}

func TestInitsExamplesDoNothingUntilUncommentedAndAreThenValid(t *testing.T) {
	sh := newShell(t)
	before := sh.prints("simulate contest")
	sh.prints("init")
	if stdout, stderr := sh.run(0, "simulate contest"); stdout != before || stderr != "" {
		t.Errorf("init changed a contest:\n%s%s", stdout, stderr)
	}
	for _, name := range []string{"moves.yml", "messages/en.yml", "messages/es.yml"} {
		heading, examples, _ := strings.Cut(read(name), "version: 1\n")
		if live := regexp.MustCompile(`(?m)^[^#\n].*`).FindString(heading + examples); live != "" {
			t.Errorf("%s overrides a default: %s", name, live)
		}
		sh.write(name, strings.ReplaceAll(examples, "\n# ", "\n"))
	}
	for range 2 {
		if _, warnings := sh.run(0, "check"); warnings != "" {
			t.Error(warnings)
		}
		sh.write("moves.yml", read("moves.example.yml"))
	}
}

func TestTheStarterConfigsCommentedLinesWork(t *testing.T) {
	sh := newShell(t)
	sh.prints("init", "wrote  halls.yml\n", "wrote  11 tunes in music\n")
	sh.write("halls.yml", regexp.MustCompile(`(?m)^( *)# ( *[a-z]+:( |$))`).ReplaceAllString(read("halls.yml"), "$1$2"))
	sh.write("my_hall.schem", "")
	sh.fails(1, "check", "2 faults", `there is no file myhall.schem (did you mean "my_hall.schem"?)`,
		`there is no song "my_song"`)
}

func TestCheckPointsOutTheFirstReleasesPhases(t *testing.T) {
	sh := newShell(t)
	if report := sh.prints("check"); strings.Contains(report, "first release") {
		t.Error(report)
	}
	sh.write("halls.yml",
		"halls.old.phases: {registration: 30s, introduction: 10s, presentation: 15s, turn: 4s, judging: 20s}")
	sh.prints("check", "The hall old has the first release's long phases")
}
