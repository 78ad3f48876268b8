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

	"golang.org/x/sync/errgroup"
	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/minigames"
)

//go:embed locales
var locales embed.FS

// Shipped returns the built-in messages, with the games' English texts under game.ID.NAME.
func Shipped(games minigames.List) (lang.Sources, error) {
	sources := lang.Sources{lang.English: {}}
	files, err := fs.Glob(locales, "locales/*/*.yml")
	if err != nil {
		return nil, err
	}
	// Parsing these is the largest part of a start, so every core helps.
	parsed := make([]map[string]string, len(files))
	var parsing errgroup.Group
	for i, file := range files {
		parsing.Go(func() (err error) {
			parsed[i], err = readShipped(file)
			return err
		})
	}
	if err := parsing.Wait(); err != nil {
		return nil, err
	}
	for i, file := range files {
		sources.Add(path.Base(path.Dir(file)), parsed[i])
	}
	for _, game := range games {
		sources[lang.English][lang.GameKey(game.ID, "name")] = game.Name
		for name, words := range game.Texts {
			sources[lang.English][lang.GameKey(game.ID, name)] = words
		}
	}
	return sources, nil
}

func readShipped(file string) (entries map[string]string, err error) {
	content, err := locales.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if err := yaml.Unmarshal(content, &entries); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return entries, nil
}
