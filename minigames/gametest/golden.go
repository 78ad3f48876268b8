package gametest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// Golden checks that runs stored by earlier builds of a game still give the same result. It keeps one golden replay
// for each version of the game's Rules, in dir/ID-rulesN.json, with its score, points, duration and hash.
//
// If the newest version has no file, Golden records one and fails, so that a missing file cannot pass unseen. Commit
// the file and run the test again. Golden never changes a file that exists.
func Golden(t *testing.T, game *minigames.Definition, dir string) {
	t.Helper()
	newSuite(t, game, nil).checkGolden(dir)
}

// goldenFile is a run as it was stored, and what it gave then.
type goldenFile struct {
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

func (s *suite) checkGolden(dir string) {
	s.must(minigames.List{s.game}.Check())
	for rules := 1; rules <= s.game.Rules; rules++ {
		path := filepath.Join(dir, fmt.Sprintf("%s-rules%d.json", s.game.ID, rules))
		content, err := os.ReadFile(path)
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && rules == s.game.Rules:
			s.must(saveGolden(path, s.eventfulRun()))
			s.t.Errorf("there was no golden replay, so %s has been recorded; commit it, and run the test again", path)
		case missing:
			s.t.Errorf("%s is missing; restore it, or record it with the build whose Rules was %d", path, rules)
		default:
			s.must(err)
			s.checkGoldenFile(path, content, rules)
		}
	}
}

func (s *suite) checkGoldenFile(path string, content []byte, rules int) {
	var stored goldenFile
	var replay minigames.Replay
	err := json.Unmarshal(content, &stored)
	if err == nil {
		replay, err = minigames.DecodeReplay(stored.Replay, stored.Material)
	}
	if err != nil {
		s.t.Fatalf("%s cannot be read: %v; restore it", path, err)
	}
	if replay.Game != s.game.ID || replay.Setup.Rules != rules {
		s.t.Fatalf("%s holds a replay of %s under rules %d; restore the right file",
			path, replay.Game, replay.Setup.Rules)
	}
	if got := outcomeOf(s.replayed(replay)); got != stored.outcome {
		s.t.Errorf("%s gives another result now.\n got: %+v\nwant: %+v\nStored runs would change too. Raise the "+
			"game's Rules, and keep the old behaviour when Env.Rules is %d. If no server has run the game yet, "+
			"delete the file instead.", path, got, stored.outcome, rules)
	}
	if len(replay.Inputs) == 0 {
		s.t.Fatalf("%s has no inputs; make Attempt return some, and delete the file", path)
	}
	replay.Inputs[0].At--
	if s.replayed(replay).Hash() == stored.Hash {
		s.t.Errorf("%s keeps its hash when an input is moved by a millisecond, so the hash proves nothing", path)
	}
}

func saveGolden(path string, run *minigames.Run) error {
	stored := goldenFile{outcome: outcomeOf(run)}
	stored.Replay, stored.Material = run.Replay().Encode()
	content, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, append(content, '\n'), 0o644)
}

// eventfulRun picks, from many imperfect runs with stray inputs, the one that exercises most of the rules.
func (s *suite) eventfulRun() *minigames.Run {
	var best *minigames.Run
	for seed := range uint32(400) {
		run := s.replayed(withStrayInputs(s.sloppyRun(seed).Replay()))
		if best == nil || slices.Compare(interest(run), interest(best)) > 0 {
			best = run
		}
	}
	return best
}

// interest ranks a run: first by having a middling score, then by its kinds of grade, then by its number of events.
func interest(run *minigames.Run) []int {
	result, middling := run.Result(), 0
	if result.Score >= 0.2 && result.Score < 1 {
		middling = 1
	}
	kinds := len(slices.DeleteFunc(result.Grades[:], func(count int) bool { return count == 0 }))
	return []int{middling, kinds, len(run.Events())}
}

// withStrayInputs adds inputs of every kind that no simulated player would give.
func withStrayInputs(replay minigames.Replay) minigames.Replay {
	rand, last := minigames.NewRand(^replay.Setup.Seed), minigames.Millis(0)
	for _, in := range replay.Inputs {
		last = in.At
	}
	for i := range 20 {
		replay.Inputs = append(replay.Inputs, minigames.Input{
			At: rand.Wait(0, last), Kind: minigames.InputKind(i % int(minigames.LagChange+1)), Lane: rand.Below(4),
			X: rand.Below(minigames.Width), Y: rand.Below(minigames.Height), Text: "12", Lag: rand.Wait(-60, 60),
		})
	}
	slices.SortStableFunc(replay.Inputs, func(a, b minigames.Input) int { return cmp.Compare(a.At, b.At) })
	return replay
}
