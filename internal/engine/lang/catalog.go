// Package lang turns messages into styled text in a player's language.
//
// A message is a line with & colour codes and {named} placeholders. Package messages holds the built-in ones.
package lang

import (
	"maps"
	"strings"
)

// English is the locale that every other falls back to.
const English = "en"

// Sources are messages as written, by locale and then by key.
type Sources map[string]map[string]string

// GameKey is the key of one of a game's texts.
func GameKey(game, name string) string { return "game." + game + "." + name }

// Catalog is every language. It never changes, so goroutines may share it.
type Catalog struct {
	languages map[string]*Language
	fallback  *Language
}

// NewCatalog merges layers of messages, later over earlier. Players whose locale
// has no messages get those of fallbackLocale.
func NewCatalog(fallbackLocale string, layers ...Sources) *Catalog {
	merged := Sources{English: nil}
	for _, layer := range layers {
		for locale, entries := range layer {
			if locale = normalLocale(locale); merged[locale] == nil {
				merged[locale] = maps.Clone(entries)
			} else {
				maps.Copy(merged[locale], entries)
			}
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
