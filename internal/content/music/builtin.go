package music

import (
	"embed"
	"io/fs"
)

//go:generate go run ../../dev/gen/tunes tunes

//go:embed tunes/*.nbs
var tunes embed.FS

// Builtin holds the .nbs files of the built-in tunes, at its root.
func Builtin() fs.FS {
	files, _ := fs.Sub(tunes, "tunes") // fails only for a malformed name
	return files
}
