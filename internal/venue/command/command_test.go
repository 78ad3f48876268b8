package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func examples() Set {
	nothing := Do(func(*Caller) {})
	word := Word("PLAYER")
	word.Suggest = func(c *Caller, before []string) []string {
		return []string{c.Name, fmt.Sprint("after", len(before))}
	}
	amount := word
	amount.Usage = "AMOUNT"
	give := Do3(word, amount, Text("[NOTE]"), func(*Caller, string, string, string) {})
	play := Do1(Word("[GAME]"), func(*Caller, string) {})
	return Set{
		{Name: "points", Permission: "points", Default: room.PlayerRole, Action: nothing, Sub: Set{
			{Name: "give", Permission: "points.give", Default: room.AdminRole, Console: true, Action: give},
		}},
		{Name: "play", Permission: "play", Default: room.PlayerRole, Action: play},
		{Name: "hall", Sub: Set{{Name: "reload", Permission: "hall.reload", Default: room.AdminRole, Action: nothing}}},
	}
}

func TestALineRunsOnlyWithItsPermissionAndItsArguments(t *testing.T) {
	only := func(held ...room.Permission) Set {
		return examples().For(func(p room.Permission) bool { return slices.Contains(held, p) })
	}
	sets := map[string]Set{
		"player": only("points", "play"), "admin": examples(), "helper": only("points.give"),
		"console": examples().forConsole(),
	}
	for _, test := range []struct {
		who, line, path string
		runs            bool
	}{
		{"player", "POINTS", "points", true},
		{"player", "points give Ada 5", "points", false},
		{"player", "hall reload", "", false},
		{"player", "play", "play", true},
		{"player", "play two words", "play", true},
		{"console", "points", "points", false},
		{"console", "points Give Ada 5", "points give", true},
		{"admin", "points give Ada", "points give", false},
		{"helper", "points give Ada 5", "points give", true},
		{"helper", "points", "points", false},
		{"admin", "hall", "hall", false},
		{"admin", "hall reload now", "hall reload", false},
	} {
		line := sets[test.who].Find(strings.Fields(test.line))
		if path := strings.Join(line.Path, " "); path != test.path || line.runnable() != test.runs {
			t.Errorf("%q from the %s found %q, runnable %v", test.line, test.who, path, line.runnable())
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
		{"/points give Bob 5 af", 19, nil},
		{"/nothing ", 9, nil},
	} {
		completion := examples().Complete(&Caller{Name: "Ada"}, test.line)
		from, matches := completion.From, completion.Matches(nil)
		if from != test.from || !slices.Equal(matches, test.matches) {
			t.Errorf("%q gave %v from %d, want %v from %d", test.line, matches, from, test.matches, test.from)
		}
	}
}

func TestAnActionGetsTypedValuesOrDoesNotRun(t *testing.T) {
	var got []string
	english := lang.NewCatalog(lang.English, lang.Sources{lang.English: {
		"error.number": "{what} {word} is not {low} to {high}", "unknown.choice": "no {word}",
		"unknown.did-you-mean": ", try {nearest}",
	}}).For(lang.English)
	allowed := true
	action := Do3(Whole("N", 1, 9), OneOf("[SIDE]", "choice", Fixed("left", "right")).Or("left"), Text("[NOTE]"),
		func(_ *Caller, n int64, side, note string) {
			got = append(got, fmt.Sprintf("ran %d %s %q", n, side, note))
		},
	).If(func(*Caller) bool { return allowed })
	c := &Caller{
		Language: english, Reply: func(line text.Text) { got = append(got, line.String()) },
		commands: Set{{Name: "go", Permission: "go", Default: room.PlayerRole, Action: action}},
	}
	for line, want := range map[string]string{
		"go 3":              `ran 3 left ""`,
		"go 3 RIGHT a  b c": `ran 3 right "a b c"`,
		"go 10 rihgt":       "N 10 is not 1 to 9",
		"go 3 rihgt":        "no rihgt, try right",
	} {
		got = nil
		if c.run(line); !slices.Equal(got, []string{want}) {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
	got, allowed = nil, false
	if c.run("go 10"); got != nil {
		t.Errorf("after a failed check: %q", got)
	}
}
