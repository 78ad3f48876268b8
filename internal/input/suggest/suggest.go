// Package suggest matches what a person typed against known names: the one name fold, and "did you mean".
package suggest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// longestWord bounds the work spent on one word.
const longestWord = 128

// Fold reduces a name to what matters when matching it. It ignores letter case, Unicode form (NFC or NFD) and the
// width of letters, and drops spaces, dashes and underscores.
func Fold(name string) string {
	if !isASCII(name) {
		name = norm.NFC.String(width.Fold.String(name))
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.Is(unicode.Dash, r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// SameSpelling reports whether two names differ only in letter case, Unicode form and the length of runs of spaces.
// It tells apart names that [Fold] takes for one, such as those of the files "a b.nbs" and "a_b.nbs".
func SameSpelling(a, b string) bool {
	return slices.Equal(strings.Fields(caseless(a)), strings.Fields(caseless(b)))
}

// caseless is Unicode's canonical caseless form, in which ß is ss. Fold keeps those apart, since two ids may differ so.
func caseless(name string) string {
	if isASCII(name) {
		return strings.ToLower(name) // The same, and quick enough to search a large folder with.
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))
}

// Exact returns the first name that equals word, apart from what [Fold] ignores.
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
func Nearest(word string, among []string) (string, bool) {
	if ranked := Ranked(word, among); len(ranked) > 0 {
		return ranked[0], true
	}
	return "", false
}

// Ranked returns every name that is close to word, the most likely first. Names that are a few typos away come first,
// by the number of typos and then by how much of word's start they share. Names that contain word, or that word starts
// with, follow. Ties keep their order.
func Ranked(word string, among []string) []string {
	if len(word) > longestWord {
		return nil
	}
	word = Fold(word)
	length := utf8.RuneCountInString(word)
	if length == 0 {
		return nil
	}
	type match struct {
		name          string
		edits, shared int
	}
	var matches []match
	mostEdits := min(length/3, 3)
	for _, name := range among {
		folded := Fold(name)
		switch edits := distance(word, folded); {
		case edits <= mostEdits:
			matches = append(matches, match{name, edits, sharedStart(word, folded)})
		case length >= 3 && (strings.Contains(folded, word) || len(folded) >= 3 && strings.HasPrefix(word, folded)):
			matches = append(matches, match{name: name, edits: mostEdits + 1})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(a.edits-b.edits, b.shared-a.shared) })
	var names []string
	for _, m := range matches {
		names = append(names, m.name)
	}
	return names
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
