package config

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// finishWords reads the file that word-list names, or else words.txt if it exists.
func (l *loader) finishWords(given *yamlread.Node) {
	games := &l.config.Games
	if given.IsEmpty() {
		path := l.beside("words.txt")
		if data, ok := l.readOptional(path); ok {
			games.Words = l.parseWords(path, data)
		}
	} else if games.wordFile != "" {
		data, err := yamlread.ReadFile(games.wordFile)
		if err != nil {
			given.Errorf("cannot read %s: %v", games.wordFile, err)
			return
		}
		games.Words = l.parseWords(games.wordFile, data)
	}
}

// parseWords returns each word once, or nil for a file that has none.
func (l *loader) parseWords(path string, data []byte) []string {
	const shortest, longest = 4, 6
	var list []string
	seen := map[string]bool{}
	for i, line := range strings.Split(yamlread.Decode(data), "\n") {
		line, _, _ = strings.Cut(strings.ToLower(line), "#")
		isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) }
		for _, word := range strings.FieldsFunc(line, isSeparator) {
			notLetter := func(r rune) bool { return r < 'a' || r > 'z' }
			if len(word) < shortest || len(word) > longest || strings.ContainsFunc(word, notLetter) {
				message := fmt.Sprintf("%s cannot be used; a word is %d to %d letters from a to z",
					yamlread.Quote(word), shortest, longest)
				l.report.Add(yamlread.Fault{File: path, Line: i + 1, Message: message})
			} else if !seen[word] {
				seen[word] = true
				list = append(list, word)
			}
		}
	}
	return list
}
