package cli_test

import (
	"encoding/csv"
	"image/gif"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func noon() time.Time { return time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC) }

// played is a real run of Ada's.
func played(id string, seed uint32) *store.Run { return playedAt(all.Games().Find("timing"), id, seed) }

func playedAt(game *minigames.Definition, id string, seed uint32) *store.Run {
	run := must(bots.Play(game, minigames.Setup{Seed: seed, Band: minigames.DefaultBand}, bots.Hard, seed)).Run
	stored := &store.Run{
		ID: id, Player: storetest.Player("Ada"), Game: game.ID, Board: game.ID, Kind: store.FreePlay,
		Score: run.Result().Score, Points: run.Result().Points, Hash: run.Hash(),
	}
	stored.Replay, stored.Material = run.Replay().Encode()
	return stored
}

// withServer has a data folder, open for writing as by a running server, with one contest and the run "honest".
func withServer(t *testing.T) (shell, *store.Store) {
	sh := newShell(t)
	db := storetest.Open(t, store.Options{Dir: "data"})
	held := storetest.Contest(storetest.Player("Ada"), storetest.Player("Bo"))
	storetest.Apply(t, db, noon(), store.Change{Contest: &held})
	storetest.Apply(t, db, noon(), store.Change{Run: played("honest", 1)})
	return sh, db
}

func TestHistory(t *testing.T) {
	sh, _ := withServer(t)
	sh.prints("history", "main: cool, normal rank, rhythm", "Pebble (bot)", "450.0", "honest")
	past := decode[store.History](sh, "history")
	if len(past.Contests) != 1 || past.Contests[0].Standings[0].Total != 450 ||
		len(past.Runs) != 1 || past.Runs[0].Player != "Ada" {
		t.Errorf("got %+v", past)
	}
	sh.prints("history --player bo", "Pebble", "No runs yet")
	sh.fails(1, "history --player Nobody", "Nobody")
	sh.fails(1, "history --data dta", "no database in dta", "--data")

	sh.write("halls.yml", "lobby: {music: gone.nbs}")
	sh.prints("history", "honest")
}

func TestHistoryMarksRunsInArenas(t *testing.T) {
	sh, db := withServer(t)
	run := playedAt(all.Games().Find("whack"), "on-foot", 1)
	run.Board += "-arena"
	storetest.Apply(t, db, noon(), store.Change{Run: run})
	if shown := sh.prints("history", "whack (arena)"); strings.Count(shown, "(arena)") != 1 {
		t.Errorf("got %s", shown)
	}
	sh.prints("replay verify on-foot")
}

func TestHistoryBeforeAnyServerHasRun(t *testing.T) {
	sh := newShell(t)
	sh.prints("history --json", `"contests": []`, `"runs": []`)
	sh.fails(1, "backup", "no database")
	if files := must(os.ReadDir(".")); len(files) > 0 {
		t.Errorf("reading made %v", files)
	}
}

func TestHistoryExportsEverything(t *testing.T) {
	sh, db := withServer(t)
	var changes []store.Change
	for range store.MaxPage {
		win := storetest.Win(storetest.Player("Bo"))
		changes = append(changes, store.Change{ID: store.NewID(), At: noon(), Run: &win})
	}
	must(db.Apply(t.Context(), changes...))
	runs := decode[store.History](sh, "history").Runs
	if len(runs) != store.MaxPage+1 || runs[store.MaxPage].ID != "honest" {
		t.Errorf("got %d runs", len(runs))
	}
	if runs := decode[store.History](sh, "history --limit 3").Runs; len(runs) != 3 {
		t.Errorf("got %d runs with a limit of 3", len(runs))
	}
	if shown := strings.Count(sh.prints("history", "newest 20"), "merge"); shown != 20 {
		t.Errorf("the text shows %d runs", shown)
	}
}

func TestHistoryExportsEachContestOnce(t *testing.T) {
	sh, db := withServer(t)
	var changes []store.Change
	for range 201 { // over one batch
		held := storetest.Contest(storetest.Player("Bo"))
		changes = append(changes, store.Change{ID: store.NewID(), At: noon(), Contest: &held})
	}
	must(db.Apply(t.Context(), changes...))
	for _, line := range []string{"history", "history --player Bo"} {
		if got := decode[store.History](sh, line).Contests; len(got) != 202 || len(got[201].Standings) != 3 {
			t.Errorf("%s: got %d contests", line, len(got))
		}
	}
}

func TestCSVCellsStayText(t *testing.T) {
	sh := newShell(t)
	db := storetest.Open(t, store.Options{Dir: "data"})
	cells := map[string]string{
		"=1+1": "'=1+1", "+A1": "'+A1", "-A1": "'-A1", "@SUM(1)": "'@SUM(1)", "\u00a0 =1": "'\u00a0 =1", "\t=2": "'=2",
		"007": "'007", "1e5": "'1e5",
		"True": "'True", "March1": "'March1", `a,"b"`: `a,"b"`, "Mario64": "Mario64", "x\x1b[2J\ny": "x[2Jy",
	}
	for name, want := range cells {
		held := storetest.Contest(storetest.Player("Ada"))
		held.Standings[1].Name = name
		storetest.Apply(t, db, noon(), store.Change{Contest: &held})
		rows := must(csv.NewReader(strings.NewReader(sh.prints("history --csv --limit 1"))).ReadAll())
		if len(rows) != 3 || rows[0][3] != "player" || rows[2][3] != want || rows[1][12] != "450" {
			t.Errorf("%q: got %q", name, rows)
		}
	}
	sh.prints("history", "x[2Jy")
}

func TestReplayVerifyCatchesChanges(t *testing.T) {
	sh, db := withServer(t)
	sh.prints("replay verify", "1 run verified")
	score, inputs, cut := played("score", 2), played("inputs", 3), played("cut", 4)
	score.Score /= 2
	replay := must(minigames.DecodeReplay(inputs.Replay, inputs.Material))
	replay.Inputs[0].At--
	inputs.Replay, _ = replay.Encode()
	cut.Replay = cut.Replay[:5]
	for _, run := range []*store.Run{score, inputs, cut} {
		storetest.Apply(t, db, noon(), store.Change{Run: run})
		sh.run(1, "replay verify "+run.ID)
	}
	sh.prints("replay verify HONEST", "1 run verified")
	stdout, stderr := sh.run(1, "replay verify --json")
	sh.contains(stdout, `"verified": 1`, `"id": "inputs"`)
	sh.contains(stderr, "run score: the replay scores", "run inputs:", "run cut:", "3 runs failed")
	sh.fails(1, "replay verify nothing", `no run "nothing"`)
}

func TestReplayDraw(t *testing.T) {
	sh, _ := withServer(t)
	sh.prints("replay draw honest -o run.gif --width 160", "Wrote run.gif")
	film := must(gif.DecodeAll(strings.NewReader(read("run.gif"))))
	if len(film.Image) < 10 || film.Config.Width != 160 {
		t.Errorf("the GIF has %d frames, %d wide", len(film.Image), film.Config.Width)
	}
	sh.fails(1, "replay draw honest -o data/contesthall.db", "choose another name")
}

func TestBackupWhileRunningAndRestore(t *testing.T) {
	sh, db := withServer(t)
	want := sh.prints("history --json")
	backup := decode[struct{ File string }](sh, "backup").File
	sh.fails(1, "backup "+backup, "choose another name")
	sh.prints("backup elsewhere/", "contesthall-2")
	sh.fails(1, "restore "+backup, "in use")
	db.Close()
	sh.fails(1, "restore "+backup, "already holds data")
	sh.write("notes.db", "not a database")
	sh.fails(1, "restore notes.db --data fresh", "notes.db")

	sh.prints("restore "+backup+" --data fresh", "Restored")
	sh.prints("history --json --data fresh", want)
	sh.prints("replay verify --data fresh", "1 run verified")
}

func TestMigrateToPostgreSQL(t *testing.T) {
	url := storetest.PostgresURL(t)
	sh, db := withServer(t)
	want := sh.prints("history --json")
	sh.write("halls.yml", "storage:\n  url: "+url+"\n")
	sh.fails(1, "migrate", "in use")
	db.Close()
	sh.prints("migrate", "Copied")
	sh.fails(1, "migrate --to "+url, "already holds data")

	os.RemoveAll("data")
	sh.prints("history --json", want)
	sh.prints("backup from-postgres.db")
	os.Remove("halls.yml")
	sh.prints("restore from-postgres.db")
	sh.prints("history --json", want)
}
