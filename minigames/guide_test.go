package minigames_test

import (
	"os"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestGuideShowsTheExampleAsItIs(t *testing.T) {
	read := func(path string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	if !strings.Contains(read("../docs/dev/adding-a-game.md"), "```go\n"+read("example_test.go")+"```\n") {
		t.Error("docs/dev/adding-a-game.md is out of step: paste example_test.go into its Go block")
	}
}

func TestExampleDrawsTheAppleThatTheSceneClockHasReached(t *testing.T) {
	run, err := orchardGame().NewRun(minigames.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	var scene minigames.Scene
	run.Advance(2000)
	run.Draw(2550, &scene)
	var shown []int
	for _, shape := range scene.Shapes {
		if shape.Target {
			shown = append(shown, shape.Key.Index)
		}
	}
	if len(shown) != 1 || shown[0] != 1 {
		t.Errorf("the scene shows apples %v, want only the second", shown)
	}
}
