package all_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/gametest"
)

func TestGoldenReplaysGiveTheirStoredResults(t *testing.T) {
	for _, game := range all.Games() {
		t.Run(game.ID, func(t *testing.T) { gametest.Golden(t, game, "testdata") })
	}
}

// A file that no game claims would mean that a game or a version of its rules is gone, and its stored runs with it.
func TestEveryGameHasAGoldenReplay(t *testing.T) {
	files, err := filepath.Glob("testdata/*.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range all.Games() {
		for rules := 1; rules <= game.Rules; rules++ {
			path := filepath.Join("testdata", fmt.Sprintf("%s-rules%d.json", game.ID, rules))
			if i := slices.Index(files, path); i >= 0 {
				files = slices.Delete(files, i, i+1)
			} else {
				t.Errorf("%s is missing", path)
			}
		}
	}
	if len(files) > 0 {
		t.Errorf("no game can play %v", files)
	}
}
