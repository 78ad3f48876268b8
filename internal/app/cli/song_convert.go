package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/contesthall/contesthall/nbs"
)

type songConvertCommand struct {
	songArgument
	Output string `short:"o" required:"" placeholder:"OUT.nbs" help:"The file to write. It must not exist."`
}

func (songConvertCommand) Help() string {
	return "The server plays MIDI files as they are. Convert one to edit it in Note Block Studio." +
		examples("song convert waltz.mid -o waltz.nbs")
}

func (c songConvertCommand) Run(s *streams) error {
	if _, err := os.Lstat(c.Output); err == nil {
		return fmt.Errorf("%s exists; delete it or choose another name for the output", c.Output)
	}
	song, err := c.read(s)
	if err != nil {
		return err
	}
	if _, err := song.Perform(0); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	separateCells(song)
	data, err := song.MarshalBinary()
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if err := writeFile(c.Output, ".nbs", func(file *os.File) error {
		_, err := file.Write(data)
		return err
	}); err != nil {
		return err
	}
	return s.wrote(c.Output)
}

// separateCells moves each note that shares a cell to a new copy of its layer, since the format has one to a cell.
func separateCells(song *nbs.Song) {
	notes, layers := slices.Clone(song.Notes), 0
	for _, n := range notes {
		layers = max(layers, int(n.Layer)+1)
	}
	type copyOf struct{ layer, depth int }
	copies, depth := map[copyOf]uint16{}, 0
	for i, n := range notes {
		if i == 0 || n.Tick != notes[i-1].Tick || n.Layer != notes[i-1].Layer {
			depth = 0
			continue
		}
		for len(song.Layers) < layers {
			song.Layers = append(song.Layers, nbs.Layer{Volume: 100, Panning: 100})
		}
		depth++
		key := copyOf{int(n.Layer), depth}
		if _, ok := copies[key]; !ok {
			copies[key], song.Layers = uint16(len(song.Layers)), append(song.Layers, song.Layers[n.Layer])
		}
		song.Notes[i].Layer = copies[key]
	}
	slices.SortFunc(song.Notes, func(a, b nbs.Note) int {
		return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Layer, b.Layer))
	})
}
