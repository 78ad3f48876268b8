package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// This test is for contesthall's own guide. Leave it out of a copy of the module.
func TestGuideShowsTheExampleAsItIs(t *testing.T) {
	const guide = "../../docs/dev/adding-a-game.md"
	read := func(path string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	source := "\n"
	for _, name := range []string{"main.go", "orchard.go", "arena.go", "orchard_test.go", "messages/es.yml"} {
		source += read(name)
	}
	excerpts := regexp.MustCompile("(?s)```(?:go|yaml)(\n.*?)```").FindAllStringSubmatch(read(guide), -1)
	if len(excerpts) == 0 {
		t.Fatalf("%s shows no code", guide)
	}
	for _, excerpt := range excerpts {
		if !strings.Contains(source, excerpt[1]) {
			t.Errorf("%s is out of step: these lines are not in the module; paste them again:%s", guide, excerpt[1])
		}
	}
}
