package cli

import (
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/minigames"
)

//go:embed templates/moves.yml
var movesTemplate []byte

const rosterHeading = "# The built-in moves and partners. " +
	"This file is never read: copy an entry into moves.yml to change it.\n"

const messagesHeading = `# To change a text, delete the # and the space before it, then edit what is in the quotes.
# A line that keeps its # changes nothing, so that text stays up to date with later releases.
# &6 and &l are colour codes. Words in {braces} are filled in.
version: 1

`

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The server's folder. By default, this one."`
}

func (initCommand) Help() string {
	return "A file that is already there is left as it is." + examples("init", "init my-server")
}

func (c initCommand) Run(s *streams, games minigames.List) error {
	files, err := starterFiles(games, content.ConfigIn(c.Dir))
	if err != nil {
		return err
	}
	written, kept := []string{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(c.Dir, name)
		created, err := createFile(path, files[name])
		switch {
		case err != nil:
			return err
		case created:
			written = append(written, path)
		default:
			kept = append(kept, path)
		}
	}
	return s.answer(map[string][]string{"written": written, "kept": kept}, func() {
		for _, path := range countTunes(written) {
			s.say("wrote  %s", path)
		}
		for _, path := range countTunes(kept) {
			s.say("kept   %s (already there)", path)
		}
		s.say("")
		s.say("Edit %s. Then, in its folder, run `contesthall check` to test it and `contesthall` to start.",
			content.ConfigIn(c.Dir))
	})
}

// countTunes puts one entry in place of the songs, so that they do not bury the files to edit.
func countTunes(paths []string) []string {
	isTune := func(path string) bool { return filepath.Ext(path) == ".nbs" }
	first := slices.IndexFunc(paths, isTune)
	if first < 0 {
		return paths
	}
	others := slices.DeleteFunc(slices.Clone(paths), isTune)
	return append(others, count(len(paths)-len(others), "tune")+" in "+filepath.Dir(paths[first]))
}

func starterFiles(games minigames.List, configPath string) (map[string][]byte, error) {
	schema, err := config.Schema(games)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{
		filepath.Base(configPath): content.Example(configPath, games),
		"halls.schema.json":       schema,
		"moves.yml":               movesTemplate,
		"moves.example.yml":       append([]byte(rosterHeading), contest.RosterFile()...),
	}
	shipped, err := content.Shipped(games)
	if err != nil {
		return nil, err
	}
	for locale, texts := range shipped {
		file := []byte(messagesHeading)
		for _, key := range slices.Sorted(maps.Keys(texts)) {
			// A translation may be for a built-in game that is not in the list.
			if _, used := shipped[lang.English][key]; used {
				file = fmt.Appendf(file, "# %s: %q\n", key, texts[key])
			}
		}
		files["messages/"+locale+".yml"] = file
	}
	tunes, err := fs.Glob(music.Builtin(), "*.nbs")
	for _, tune := range tunes {
		if files["music/"+tune], err = fs.ReadFile(music.Builtin(), tune); err != nil {
			break
		}
	}
	return files, err
}
