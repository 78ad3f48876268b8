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
	Backups         Backups
}

// Backups says how a server copies its SQLite database without being asked.
type Backups struct {
	Enabled bool
	Every   time.Duration
	Keep    int
	// Folder is empty for the default.
	Folder string
}

func defaultStorage() Storage {
	return Storage{Backups: Backups{Enabled: true, Every: yamlread.Day, Keep: 7}}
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
			"Servers may share it. By default, SQLite in the data folder. "+
				storageEnv+" overrides it.").needsRestart(),
		declare("replay-retention", retention(&s.ReplayRetention), "Scores and points are always kept."),
		declare("backups", switchable(&s.Backups.Enabled, section(
			declare("enabled", boolean(&s.Backups.Enabled), "Back up SQLite automatically."),
			declare("every", duration(&s.Backups.Every, time.Hour, 30*yamlread.Day), "How often."),
			declare("keep", whole(&s.Backups.Keep, 1, 1000), "How many are kept."),
			declare("folder", l.file(&s.Backups.Folder),
				"By default, backups beside the data folder."),
		)), "Automatic copies of a SQLite database."),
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
	listen := declare("listen", address(&w.Listen, 8080, true), "Without it, the web page is off.")
	return section(listen.orEnv("CONTESTHALL_WEB_LISTEN").needsRestart(),
		declare("url", link(&w.URL, "https", "http"),
			"Its public address, for link previews. By default, the one requested."))
}
