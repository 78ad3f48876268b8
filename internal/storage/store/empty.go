package store

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"os"

	"github.com/contesthall/contesthall/internal/input/wholefile"
)

// emptyDatabase is the SQLite file that the migrations make. Running them would take a third of a first start.
//
//go:embed migrations/empty.db.gz
var emptyDatabase []byte

// createFile writes emptyDatabase at a path where nothing is. Anything else is left to SQLite, which discards a log or
// a journal beside an empty file, but would play it into this one.
func createFile(path string) error {
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if _, err := os.Lstat(path + suffix); !os.IsNotExist(err) {
			return nil
		}
	}
	return wholefile.Stream(path, 0o644, func(file *os.File) error {
		pages, err := gzip.NewReader(bytes.NewReader(emptyDatabase))
		if err == nil {
			_, err = io.Copy(file, pages)
		}
		return err
	})
}
