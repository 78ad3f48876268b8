package cli

import (
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// choose finds the name that word spells. Its error suggests the nearest, and lists them all.
func choose(kind, word string, among []string) (string, error) {
	if name, ok := suggest.Exact(word, among); ok {
		return name, nil
	}
	return "", unknown(kind, word, among)
}

func unknown(kind, word string, among []string) error {
	return fmt.Errorf("there is no %s %s%s; use one of: %s",
		kind, yamlread.Quote(word), yamlread.DidYouMean(word, among), strings.Join(among, ", "))
}

func names[T any](things []T, name func(T) string) []string {
	all := make([]string, len(things))
	for i, thing := range things {
		all[i] = name(thing)
	}
	return all
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func percent(score float64) string { return fmt.Sprintf("%d%%", lang.WholePercent(score)) }

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
