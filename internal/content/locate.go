package content

import (
	"cmp"
	"os"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Locate gives the path of the config that someone names by its file or its folder, or leaves empty for halls.yml in
// the working directory. Only that last is optional: the built-in example is used while it is missing.
func Locate(given string) (path string, optional bool) {
	if folder, err := os.Stat(cmp.Or(given, ".")); err == nil && folder.IsDir() {
		return ConfigIn(given), given == ""
	}
	return given, false
}

// ConfigIn is the path of halls.yml in a folder, or of the file that an editor has saved in its place.
func ConfigIn(dir string) string {
	path, _ := yamlread.Find(cmp.Or(dir, "."), "halls.yml")
	return path
}
