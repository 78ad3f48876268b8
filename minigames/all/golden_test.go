package all_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestMain(m *testing.M) {
	flag.Bool("add-golden", false, "record a golden replay for each game that has none for its rules; never changes one")
	m.Run()
}

// golden is a run as it was stored, and what it gave then.
type golden struct {
	outcome
	Replay   []byte `json:"replay"`
	Material []byte `json:"material,omitempty"`
}

type outcome struct {
	Score    float64          `json:"score"`
	Points   int              `json:"points"`
	Won      bool             `json:"won"`
	Duration minigames.Millis `json:"duration"`
	Hash     string           `json:"hash"`
}

func outcomeOf(run *minigames.Run) outcome {
	result := run.Result()
	return outcome{result.Score, result.Points, result.Won, result.Duration, run.Hash()}
}

func goldenPath(game string, rules int) string {
	return filepath.Join("testdata", fmt.Sprintf("%s-rules%d.json", game, rules))
}

func TestEveryGameHasAGoldenReplay(t *testing.T) {
	for _, game := range all.Games() {
		for rules := 1; rules <= game.Rules; rules++ {
			path := goldenPath(game.ID, rules)
			_, err := os.Stat(path)
			if errors.Is(err, fs.ErrNotExist) && rules == game.Rules && flag.Lookup("add-golden").Value.String() == "true" {
				err = saveGolden(path, eventfulRun(t, game))
			}
			if err != nil {
				t.Errorf("%v; for a new game or new rules, run: go test ./minigames/all -run Golden -add-golden", err)
			}
		}
	}
}

func TestGoldenReplaysGiveTheirStoredResults(t *testing.T) {
	paths, err := filepath.Glob(goldenGlob)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", goldenGlob, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, replay := loadGolden(t, path)
			if own := goldenPath(replay.Game, replay.Setup.Rules); own != path {
				t.Fatalf("this replay belongs in %s", own)
			}
			if got := outcomeOf(playbackOf(t, replay).Finish()); got != want {
				t.Errorf("got %+v, want %+v\nStored runs would change too: raise the game's Rules, and keep the old behaviour for the old number.", got, want)
			}
			replay.Inputs[0].At--
			if playbackOf(t, replay).Finish().Hash() == want.Hash {
				t.Error("an input moved by a millisecond leaves the hash unchanged")
			}
		})
	}
}

const goldenGlob = "testdata/*.json"

func loadGolden(t *testing.T, path string) (outcome, minigames.Replay) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var stored golden
	if err := json.Unmarshal(content, &stored); err != nil {
		t.Fatal(err)
	}
	replay, err := minigames.DecodeReplay(stored.Replay, stored.Material)
	if err != nil {
		t.Fatal(err)
	}
	return stored.outcome, replay
}

func saveGolden(path string, run *minigames.Run) error {
	stored := golden{outcome: outcomeOf(run)}
	stored.Replay, stored.Material = run.Replay().Encode()
	content, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(content, '\n'), 0o644)
}

// eventfulRun is, of many imperfect runs with stray inputs, the one with the most kinds of grade and then the most events.
func eventfulRun(t *testing.T, game *minigames.Definition) *minigames.Run {
	t.Helper()
	var best *minigames.Run
	most := 0
	for seed := range uint32(400) {
		run := playbackOf(t, withStrays(sloppyRun(t, game, seed).Replay())).Finish()
		result := run.Result()
		kinds := len(slices.DeleteFunc(result.Grades[:], func(count int) bool { return count == 0 }))
		if interest := 1000*kinds + len(run.Events()); result.Score >= 0.2 && result.Score < 1 && interest > most {
			best, most = run, interest
		}
	}
	if best == nil {
		t.Fatalf("no run of %s scored from 0.2 to under 1", game.ID)
	}
	return best
}

// withStrays adds inputs of every kind that no simulated player would give.
func withStrays(replay minigames.Replay) minigames.Replay {
	r, last := minigames.NewRand(^replay.Setup.Seed), minigames.Millis(0)
	for _, in := range replay.Inputs {
		last = in.At
	}
	for i := range 20 {
		replay.Inputs = append(replay.Inputs, minigames.Input{
			At: r.Wait(0, last), Kind: minigames.InputKind(i % int(minigames.Typed+1)), Lane: r.Below(4),
			X: r.Below(minigames.Width), Y: r.Below(minigames.Height), Text: "12",
		})
	}
	slices.SortStableFunc(replay.Inputs, func(a, b minigames.Input) int { return int(a.At - b.At) })
	return replay
}
