package content

import (
	"bytes"
	"errors"
	"slices"

	"github.com/contesthall/contesthall"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/minigames"
)

// Example is the built-in example config, as it should read at path for these games. The lines that do not fit
// them are left out, so that the defaults apply. For that, each key that names a game has a line to itself.
func Example(path string, games minigames.List) []byte {
	example := contesthall.ExampleConfig()
	_, warnings, err := config.Parse(path, example, config.Options{Games: games})
	faults, _ := errors.AsType[config.Faults](err)
	faults = append(faults, warnings...)
	var fitted []byte
	for i, line := range bytes.SplitAfter(example, []byte("\n")) {
		if !slices.ContainsFunc(faults, func(f config.Fault) bool { return f.File == path && f.Line == i+1 }) {
			fitted = append(fitted, line...)
		}
	}
	return fitted
}
