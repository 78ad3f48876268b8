package cli_test

import (
	"encoding/json"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestAPlayerIsExportedAndErasedBesideAServer(t *testing.T) {
	sh, db := withServer(t)
	var data struct {
		Player store.Player
		Tables map[string][]store.Record
	}
	if err := json.Unmarshal([]byte(sh.prints("player export ada")), &data); err != nil {
		t.Fatal(err)
	}
	if data.Player != storetest.Player("Ada") || data.Tables["runs"][0]["id"] != "honest" ||
		data.Tables["ledger"][0]["points"] != 50.0 {
		t.Errorf("exported %+v", data)
	}
	sh.fails(1, "player export Nobody", `no player "Nobody"`)
	sh.fails(1, "player erase Ada --yes --data dta", "no database in dta")
	sh.fails(2, "player erase Ada", "nothing was erased", "--yes", data.Player.ID.String())
	sh.prints("history", "Ada", "honest")

	sh.prints("player erase Ada --yes", "Erased Ada", "Backups")
	sh.prints("history", "(erased)", "Bo", "Pebble (bot)", "No runs yet")
	sh.fails(1, "player export Ada", `no player "Ada"`)
	storetest.Apply(t, db, noon(), store.Change{Run: played("later", 2)})
	sh.prints("replay verify", "1 run verified")
}

func TestReplayJudgeFindsAScriptAmongStoredRuns(t *testing.T) {
	sh, db := withServer(t)
	game, setup := all.Games().Find("merge"), minigames.Setup{Band: minigames.DefaultBand}
	solved := must(minigames.Autoplay(game, setup, 1, func(int) minigames.Grade { return minigames.Perfect }))
	run := must(game.NewRun(setup))
	for i, in := range solved.Replay().Inputs {
		run.Input(kit.LaneAt(in.Lane, minigames.Millis(i)))
	}
	scripted := played("scripted", 1)
	scripted.Game, scripted.Score = game.ID, run.Result().Score
	scripted.Replay, _ = run.Replay().Encode()
	storetest.Apply(t, db, noon(), store.Change{Run: scripted})
	sh.prints("replay judge", "scripted", "solution", "counted", "2 runs judged, 1 flagged")
	sh.prints("replay judge honest", "1 run judged, 0 flagged")
}
