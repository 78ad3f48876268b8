// Package messages holds every word that players read, by locale.
//
// English comes from the files in locales/en, the games' own texts and the roster's names. An admin's files override
// any of it.
package messages

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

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
		locale := path.Base(path.Dir(file))
		if sources[locale] == nil {
			sources[locale] = make(map[string]string, roomForAll)
		}
		if err := readShipped(file, sources[locale]); err != nil {
			return nil, err
		}
	}
	for _, game := range games {
		sources[lang.English][lang.GameKey(game.ID, "name")] = game.Name
		for name, words := range game.Texts {
			sources[lang.English][lang.GameKey(game.ID, name)] = words
		}
	}
	return sources, nil
}

// readShipped takes only comments, and keys with a message in double quotes. A YAML parser would spend a fifth of the
// server's start on them.
func readShipped(file string, into map[string]string) error {
	content, err := locales.ReadFile(file)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, quoted, _ := strings.Cut(line, ": ")
		if into[key], err = strconv.Unquote(quoted); err != nil {
			return fmt.Errorf(`%s: write %s on one line, as key: "message"`, file, key)
		}
	}
	return nil
}
