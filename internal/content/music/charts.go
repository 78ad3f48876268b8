package music

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/lru"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// ErrEdited is wrapped by the error for a chart that SaveChart will not replace.
var ErrEdited = errors.New("has been edited")

// SavedChart describes a chart file.
type SavedChart struct {
	// File is its name in the music folder, and Song a name that finds its song.
	File, Song   string
	Difficulty   beatmap.Difficulty
	Lanes, Notes int
	Edited       bool
	// Err says why the chart cannot be played, if it cannot.
	Err error
}

func chartName(song string, d beatmap.Difficulty) string {
	return fmt.Sprintf("%s.%v.yml", shortName(song), d)
}

// findChart takes the song's name on disk, and finds only a chart with the same spelling.
func (f folder) findChart(song string, d beatmap.Difficulty) (file, bool, error) {
	if _, taken := f.chartOwner(song); taken {
		return file{}, false, nil
	}
	name := chartName(song, d)
	return f.find(name, strings.TrimSuffix(name, ".yml")+".yaml")
}

// chartOwner finds the song, such as x.mid.nbs, whose charts have the names that a MIDI file's would have.
func (f folder) chartOwner(song string) (string, bool) {
	if !isMIDIName(song) {
		return "", false
	}
	owner, ok, _ := f.find(song+".nbs", song+".zip")
	return owner.name, ok
}

// SaveChart generates the whole song's chart and saves it beside the song, as
// SONG.DIFFICULTY.yml. It replaces an earlier one only if nobody has edited that.
func (l *Library) SaveChart(name string, difficulty beatmap.Difficulty, lanes int) (SavedChart, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f := openFolder(l.dir)
	defer f.close()
	songFile, err := f.findSong(name)
	if err != nil {
		return SavedChart{}, err
	}
	target, err := f.chartTarget(songFile.name, difficulty)
	if err != nil {
		return SavedChart{}, err
	}
	chart, err := generateWhole(songFile, difficulty, lanes)
	if err != nil {
		return SavedChart{}, err
	}
	data := chart.Encode()
	if len(data) > beatmap.MaxFileBytes {
		return SavedChart{}, fmt.Errorf("%s is too long for a saved chart: it has %d notes",
			songFile.name, len(chart.Notes))
	}
	if err := replaceFile(l.dir, target, data); err != nil {
		return SavedChart{}, fmt.Errorf("%s cannot be saved in the music folder: %w", target, err)
	}
	// The new file can have the size and the time of the old one.
	l.rhythms = lru.New[rhythmKey, *Rhythm](cacheEntries, cacheNotes)
	return SavedChart{
		File: target, Song: shortName(songFile.name), Difficulty: difficulty,
		Lanes: lanes, Notes: len(chart.Notes),
	}, nil
}

// chartTarget is the file to save a chart in, unless that would lose an edit.
func (f folder) chartTarget(song string, d beatmap.Difficulty) (string, error) {
	if owner, taken := f.chartOwner(song); taken {
		return "", fmt.Errorf("the charts of %s would have the names of those of %s; rename one song", song, owner)
	}
	old, exists, err := f.findChart(song, d)
	if !exists {
		return chartName(song, d), err
	}
	data, err := old.read(beatmap.MaxFileBytes)
	if err == nil && beatmap.Edited(data) {
		err = fmt.Errorf("%s %w, so it is kept; rename or delete it to generate a new one", old.name, ErrEdited)
	}
	return old.name, err
}

func generateWhole(f file, d beatmap.Difficulty, lanes int) (beatmap.Chart, error) {
	song, err := loadSong(f)
	if err != nil {
		return beatmap.Chart{}, err
	}
	p, err := song.perform(0)
	if err != nil {
		return beatmap.Chart{}, err
	}
	chart, err := beatmap.Generate(p, d, lanes)
	// A chart without holds stays a version 1 file, which has no start.
	if slices.ContainsFunc(chart.Notes, func(n beatmap.Note) bool { return n.HoldMS > 0 }) {
		chart.StartMS = int(liveliest(p).Milliseconds())
	}
	return chart, err
}

// replaceFile writes all of a file or none of it, and makes dir if need be.
func replaceFile(dir, name string, data []byte) error {
	if dir == "" {
		return errors.New("this server has none")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	draft := path.Join(path.Dir(name), fmt.Sprintf(".chart-%d.tmp", os.Getpid()))
	if err = root.WriteFile(draft, data, 0o644); err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft) // the first error is the one to report
	}
	return err
}

// Charts lists the saved charts, also those with faults, in order of name.
func (l *Library) Charts() []SavedChart {
	f := openFolder(l.dir)
	defer f.close()
	var charts []SavedChart
	for _, name := range f.list() {
		ext := path.Ext(name)
		base := strings.TrimSuffix(name, ext)
		isYAML := strings.EqualFold(ext, ".yml") || strings.EqualFold(ext, ".yaml")
		word := strings.TrimPrefix(path.Ext(base), ".")
		if d, err := beatmap.ParseDifficulty(word); err == nil && isYAML && suggest.SameSpelling(word, d.String()) {
			c := SavedChart{File: name, Song: strings.TrimSuffix(base, path.Ext(base)), Difficulty: d}
			c.Err = f.describe(&c)
			charts = append(charts, c)
		}
	}
	return charts
}

func (f folder) describe(c *SavedChart) error {
	chartFile, ok, err := f.find(c.File)
	if !ok {
		return cmp.Or(err, fmt.Errorf("%s is not a regular file", c.File))
	}
	data, err := chartFile.read(beatmap.MaxFileBytes)
	if err != nil {
		return err
	}
	chart, err := beatmap.Decode(c.File, data)
	c.Lanes, c.Notes, c.Edited = chart.Lanes, len(chart.Notes), beatmap.Edited(data)
	if err != nil {
		return err
	}
	song, err := f.findSongAsSpelt(c.Song)
	if err == nil && isMIDIName(song.name) && !isMIDIName(c.Song) {
		err = fmt.Errorf("%s is not played; to use it for %s, rename it %s",
			c.File, song.name, chartName(song.name, c.Difficulty))
	}
	return err
}
