package content_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames/all"
)

func shipped(t *testing.T) lang.Sources {
	t.Helper()
	sources, err := content.Shipped(all.Games())
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func TestEveryLanguageHasEveryKeyAndPlaceholder(t *testing.T) {
	sources := shipped(t)
	english := sources[lang.English]
	if len(sources["es"]) == 0 {
		t.Fatal("there is no Spanish")
	}
	for locale, translated := range sources {
		for key, source := range english {
			if got, ok := translated[key]; !ok {
				t.Errorf("%s lacks %s", locale, key)
			} else if !slices.Equal(lang.Placeholders(got), lang.Placeholders(source)) {
				t.Errorf("%s %s has the placeholders %v, want %v",
					locale, key, lang.Placeholders(got), lang.Placeholders(source))
			}
		}
		for key := range translated {
			if _, ok := english[key]; !ok {
				t.Errorf("%s has %s, and English does not", locale, key)
			}
		}
	}
}

// literals are the strings in the code that talks to players.
func literals(t *testing.T) map[string]bool {
	t.Helper()
	found := map[string]bool{}
	for _, pattern := range []string{
		"../venue/*.go", "../venue/*/*.go", "../venue/*/*/*.go", "../play/session/*.go", "../play/arena/*.go",
		"../engine/player/*.go", "../mc/gateway/*.go", "../app/server/listen.go", "messages/*.go",
		"../storage/rewards/discord.go", "../storage/rewards/schedule.go", "../play/ghost/*.go",
		"../app/server/storage_watch.go", "../app/server/backups.go",
	} {
		files, _ := filepath.Glob(pattern)
		isTest := func(name string) bool { return strings.HasSuffix(name, "_test.go") }
		for _, file := range slices.DeleteFunc(files, isTest) {
			parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(parsed) {
				if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					value, _ := strconv.Unquote(literal.Value)
					found[value] = true
				}
			}
		}
	}
	return found
}

func TestTheCodeAndTheMessagesNameTheSameKeys(t *testing.T) {
	english, used := shipped(t)[lang.English], literals(t)
	areas := map[string]bool{}
	for key := range english {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
		builtFromAPrefix := slices.ContainsFunc(slices.Collect(maps.Keys(used)), func(prefix string) bool {
			return strings.HasPrefix(key, prefix) && (strings.HasSuffix(prefix, ".") || strings.HasSuffix(prefix, "-"))
		})
		// The boards' labels are checked with the games.
		if !used[key] && !builtFromAPrefix && area != "board" && area != "game" && area != "web" {
			t.Errorf("nothing says %s", key)
		}
	}
	for key := range used {
		parts := regexp.MustCompile(`^([a-z-]+)\.[a-z_-]*[a-z]$`).FindStringSubmatch(key)
		if parts != nil && areas[parts[1]] && english[key] == "" {
			t.Errorf("there is no message %s", key)
		}
	}
	var built []string
	for phase := contest.Registration; phase < contest.Over; phase++ {
		built = append(built, "phase."+phase.String(), "stage."+phase.String())
	}
	for _, mode := range contest.SelectionModes() {
		built = append(built, "selection."+string(mode))
	}
	for _, achievement := range store.Achievements() {
		built = append(built, "achievement."+string(achievement))
	}
	for _, key := range built {
		if english[key] == "" {
			t.Errorf("there is no message %s", key)
		}
	}
}
