package yamlread

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Spells tells whether a file's name is the wanted one as people save it: in any case, with .yaml for .yml,
// or with the second extension that Windows adds while it hides the first.
func Spells(name, wanted string) bool {
	name = strings.ReplaceAll(strings.ToLower(name), ".yaml", ".yml")
	return name == wanted || name == wanted+".txt" || name == wanted+filepath.Ext(wanted)
}

// Find gives the path of the file in dir that [Spells] the wanted name, and those of any others that do.
// The wanted name itself comes first, and is also the answer if there is no such file.
func Find(dir, wanted string) (path string, others []string) {
	entries, _ := os.ReadDir(dir) // Reading the file reports a folder that cannot be read.
	exact := filepath.Join(dir, wanted)
	for _, entry := range entries {
		if Spells(entry.Name(), wanted) {
			others = append(others, filepath.Join(dir, entry.Name()))
		}
	}
	if len(others) == 0 {
		return exact, nil
	}
	first := max(slices.Index(others, exact), 0)
	path = others[first]
	return path, slices.Delete(others, first, first+1)
}
