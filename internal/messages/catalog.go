// Package messages holds every word that players read, by locale.
//
// A message is a line with & colour codes and {named} placeholders. English comes from the files in
// locales/en, the games' own texts and the roster's names; an admin's files override any of it.
package messages

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"golang.org/x/sync/errgroup"
	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/minigames"
)

// English is the locale that every other falls back to.
const English = "en"

//go:embed locales
var locales embed.FS

// Sources are messages as written, by locale and then by key.
type Sources map[string]map[string]string

// Shipped returns the built-in messages, with the games' English texts under game.ID.NAME.
func Shipped(games minigames.List) (Sources, error) {
	sources := Sources{English: {}}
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
		sources.add(path.Base(path.Dir(file)), parsed[i])
	}
	for _, game := range games {
		sources[English][GameKey(game.ID, "name")] = game.Name
		for name, words := range game.Texts {
			sources[English][GameKey(game.ID, name)] = words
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

// GameKey is the key of one of a game's texts.
func GameKey(game, name string) string { return "game." + game + "." + name }

func (s Sources) add(locale string, entries map[string]string) {
	if s[locale] == nil {
		s[locale] = map[string]string{}
	}
	maps.Copy(s[locale], entries)
}

// Catalog is every language. It never changes, so goroutines may share it.
type Catalog struct {
	languages map[string]*Language
	fallback  *Language
}

// NewCatalog merges layers of messages, later over earlier. Players whose locale
// has no messages get those of fallbackLocale.
func NewCatalog(fallbackLocale string, layers ...Sources) *Catalog {
	merged := Sources{English: {}}
	for _, layer := range layers {
		for locale, entries := range layer {
			merged.add(normalLocale(locale), entries)
		}
	}
	catalog := &Catalog{languages: map[string]*Language{}}
	for locale, entries := range merged {
		catalog.languages[locale] = &Language{sources: entries}
	}
	catalog.fallback = catalog.languages[English]
	for locale, language := range catalog.languages {
		if base, _, regional := strings.Cut(locale, "_"); regional && catalog.languages[base] != nil {
			language.parent = catalog.languages[base]
		} else if locale != English {
			language.parent = catalog.languages[English]
		}
	}
	catalog.fallback = catalog.For(fallbackLocale)
	return catalog
}

// For returns the nearest language to a client's locale, such as es_mx.
func (c *Catalog) For(locale string) *Language {
	locale = normalLocale(locale)
	base, _, _ := strings.Cut(locale, "_")
	for _, candidate := range []string{locale, base} {
		if language := c.languages[candidate]; language != nil {
			return language
		}
	}
	return c.fallback
}

func normalLocale(locale string) string {
	return strings.ReplaceAll(strings.ToLower(locale), "-", "_")
}
