package config

import (
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const storageEnv = "CONTESTHALL_STORAGE_URL"

// Storage is the storage section.
type Storage struct {
	// URL names a PostgreSQL database. It is empty for SQLite in the data folder.
	URL Secret
	// ReplayRetention is how long replays are kept; 0 is for ever.
	ReplayRetention time.Duration
}

// Web is the web section.
type Web struct {
	// Listen is host:port, or empty when the page is off.
	Listen string
	// URL is the address at which visitors reach the page. It may be empty.
	URL string
}

func storageSchemes() []string { return []string{"postgres", "postgresql"} }

func (l *loader) storage(s *Storage) value {
	return section(
		declare("url", link(&s.URL, storageSchemes()...),
			"A PostgreSQL database that servers share. Without it, SQLite in the data folder. "+
				storageEnv+" overrides it.").needsRestart(),
		declare("replay-retention", retention(&s.ReplayRetention),
			"How long replays are kept. Scores and points are always kept."),
	)
}

func (l *loader) finishStorage() {
	if s := &l.config.Storage; l.fromEnv(&s.URL, storageEnv) {
		if fault := linkFault(string(s.URL), storageSchemes()...); fault != "" {
			l.fail(storageEnv, "", fault)
		}
	}
}

func retention(field *time.Duration) value {
	const forever = "forever"
	limited := duration(field, time.Hour, 3650*yamlread.Day)
	return value{
		read: func(n *yamlread.Node) {
			if word, ok := n.Word(); ok && word != "0" && !strings.EqualFold(word, forever) {
				limited.read(n)
			}
		},
		show: func() any {
			if *field == 0 {
				return forever
			}
			return limited.show()
		},
		schema:  func() object { return object{{"anyOf", []object{limited.schema(), {{"const", forever}}}}} },
		allowed: limited.allowed + ", or " + forever,
	}
}

func webSection(w *Web) value {
	listen := declare("listen", address(&w.Listen, 8080, true),
		"Where the page is served. Without it, the page is off.")
	return section(listen.orEnv("CONTESTHALL_WEB_LISTEN").needsRestart(),
		declare("url", link(&w.URL, "https", "http"),
			"The page's public address, for the picture in link previews. Without it, the address that was asked for."))
}
