// Package messages holds every word that players read, by locale.
//
// English comes from the files in locales/en, the games' own texts and the roster's names. An admin's files override
// any of it.
package messages

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/minigames"
)

//go:embed locales
var locales embed.FS

// Shipped returns the built-in messages, with the games' English texts under game.ID.NAME.
func Shipped(games minigames.List) (lang.Sources, error) {
	const roomForAll = 2500
	sources := lang.Sources{}
	files, err := fs.Glob(locales, "locales/*/*.yml")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		entries, err := readShipped(file)
		if err != nil {
			return nil, err
		}
		locale := path.Base(path.Dir(file))
		if sources[locale] == nil {
			sources[locale] = make(map[string]string, roomForAll)
		}
		maps.Copy(sources[locale], entries)
	}
	for _, game := range games {
		sources[lang.English][lang.GameKey(game.ID, "name")] = game.Name
		for name, words := range game.Texts {
			sources[lang.English][lang.GameKey(game.ID, name)] = words
		}
	}
	return sources, nil
}

func readShipped(file string) (map[string]string, error) {
	content, err := locales.ReadFile(file)
	if err != nil {
		return nil, err
	}
	entries := readPlain(string(content))
	if entries == nil {
		if err := yaml.Unmarshal(content, &entries); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return entries, nil
}

// readPlain returns nil unless each line is a comment, or a new key with a message in double quotes. A YAML parser
// would spend a fifth of the server's start on those.
func readPlain(content string) map[string]string {
	entries := make(map[string]string, strings.Count(content, "\n"))
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, quoted, _ := strings.Cut(line, ": ")
		message, err := strconv.Unquote(quoted)
		if _, repeated := entries[key]; err != nil || repeated || quoted[0] != '"' {
			return nil
		}
		entries[key] = message
	}
	return entries
}
