// Package suggest matches what a person typed against known names: "did you mean".
package suggest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// longestWord bounds the work spent on one word.
const longestWord = 128

// Fold reduces a name to what matters when matching it: lower case, usual width, no spaces, dashes or underscores.
func Fold(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		name = width.Fold.String(name)
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.Is(unicode.Dash, r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Exact returns the name that word spells, apart from what Fold drops.
func Exact(word string, among []string) (string, bool) {
	word = Fold(word)
	for _, name := range among {
		if Fold(name) == word {
			return name, true
		}
	}
	return "", false
}

// Nearest returns the name that word was most likely meant to be, or false when none is close.
// A slip of the fingers beats a part of a longer name, and a tie goes to the name that starts more like word, then to the earlier.
func Nearest(word string, among []string) (string, bool) {
	if len(word) > longestWord {
		return "", false
	}
	word = Fold(word)
	length := utf8.RuneCountInString(word)
	if length == 0 {
		return "", false
	}
	best, least := "", min(length/3, 3)+1
	for _, name := range among {
		edits := distance(word, Fold(name))
		if edits < least || edits == least && best != "" && sharedStart(word, Fold(name)) > sharedStart(word, Fold(best)) {
			best, least = name, edits
		}
	}
	if best != "" || length < 3 {
		return best, best != ""
	}
	for _, name := range among {
		folded := Fold(name)
		if strings.Contains(folded, word) || len(folded) >= 3 && strings.HasPrefix(word, folded) {
			return name, true
		}
	}
	return "", false
}

// distance counts edits, taking one swap of neighbouring letters as a single edit.
func distance(word, name string) int {
	edits := levenshtein.ComputeDistance(word, name)
	if edits != 2 || len(word) != len(name) {
		return edits
	}
	i := sharedStart(word, name)
	if word[i] == name[i+1] && word[i+1] == name[i] && word[i+2:] == name[i+2:] {
		return 1
	}
	return edits
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
