package command_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/venue/command"
)

type set = command.Set[string]

// examples are commands whose caller is a name.
func examples() set {
	run := func(string, []string) {}
	return set{
		{Name: "points", Access: command.Players, Run: run, Sub: set{
			{Name: "give", Access: command.Admins | command.Console, Usage: "PLAYER AMOUNT [NOTE]", Run: run, Complete: func(caller string, args []string) []string {
				return []string{caller, fmt.Sprint("after", len(args))}
			}},
		}},
		{Name: "play", Access: command.Players, Usage: "[GAME]", Run: run},
		{Name: "hall", Sub: set{{Name: "reload", Access: command.Admins, Run: run}}},
	}
}

func TestALineRunsOnlyWithItsAccessAndItsArguments(t *testing.T) {
	const admin = command.Players | command.Admins
	for _, test := range []struct {
		access     command.Access
		line, path string
		runs       bool
	}{
		{command.Players, "POINTS", "points", true},
		{command.Players, "points give Ada 5", "points", false},
		{command.Players, "hall reload", "", false},
		{command.Players, "play", "play", true},
		{command.Players, "play two words", "play", true},
		{command.Console, "points", "points", false},
		{command.Console, "points Give Ada 5", "points give", true},
		{admin, "points give Ada", "points give", false},
		{admin, "hall", "hall", false},
		{admin, "hall reload now", "hall reload", false},
	} {
		match := examples().For(test.access).Find(strings.Fields(test.line))
		if path := strings.Join(match.Path, " "); path != test.path || match.Runnable() != test.runs {
			t.Errorf("%q with access %b found %q, runnable %v", test.line, test.access, path, match.Runnable())
		}
	}
}

func TestSuggestionsReplaceTheLastWord(t *testing.T) {
	for _, test := range []struct {
		line    string
		from    int
		matches []string
	}{
		{"", 0, []string{"points", "play", "hall"}},
		{"/", 1, []string{"points", "play", "hall"}},
		{"/P", 1, []string{"points", "play"}},
		{"/points ", 8, []string{"give"}},
		{"/points give a", 13, []string{"Ada", "after0"}},
		{"/points  give Bob af", 18, []string{"after1"}},
		{"/nothing ", 9, nil},
	} {
		if from, matches := examples().Suggest("Ada", test.line); from != test.from || !slices.Equal(matches, test.matches) {
			t.Errorf("%q gave %v from %d, want %v from %d", test.line, matches, from, test.matches, test.from)
		}
	}
}
