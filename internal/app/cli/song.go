package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/audio"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

type songCommand struct {
	Info    songInfoCommand    `cmd:"" help:"Describe a song."`
	Chart   songChartCommand   `cmd:"" help:"Show a whole song's chart, or draw it."`
	Render  songRenderCommand  `cmd:"" help:"Render a song as a WAV file."`
	Convert songConvertCommand `cmd:"" help:"Save a MIDI file as a .nbs song."`
}

type songArgument struct {
	File string `arg:"" help:"A .nbs song, a MIDI file or a Note Block World ZIP: its path, or its name in music/."`
}

// find takes a name as the server does, in any case and with or without its extension: where it points, or else
// in music/.
func (a songArgument) find() (*nbs.Song, error) {
	if file, err := os.Stat(a.File); err == nil && !file.IsDir() {
		return nbs.ReadFile(a.File)
	}
	dir, name := filepath.Split(a.File)
	if there := music.NewLibrary(cmp.Or(dir, ".")); there.Holds(name) {
		return there.Song(name)
	}
	if library := music.NewLibrary("music"); dir == "" || library.Holds(a.File) {
		return library.Song(a.File)
	}
	return nil, fmt.Errorf("there is no song at %s", a.File)
}

func (a songArgument) read(s *streams) (*nbs.Song, error) {
	song, err := a.find()
	if err != nil {
		return nil, err
	}
	for _, warning := range song.Warnings {
		s.warn(a.File + ": " + warning)
	}
	return song, nil
}

type songInfoCommand struct{ songArgument }

func (songInfoCommand) Help() string {
	return "Notes are counted whether or not they can be heard." + examples("song info music/cool.nbs")
}

func (c songInfoCommand) Run(s *streams) error {
	song, err := c.read(s)
	if err != nil {
		return err
	}
	if _, err := song.Perform(0); err != nil {
		s.warn(c.File + ": " + err.Error())
	}
	info := song.Info()
	length := time.Duration(info.LastNoteMS * float64(time.Millisecond))
	format := fmt.Sprintf("version %d", info.Version)
	if info.MIDI {
		format = "MIDI"
	}
	return s.answer(withNulls(info), func() {
		s.table(slices.DeleteFunc([][]string{
			{"Title", info.Title},
			{"Author", info.Author},
			{"Length", fmt.Sprintf("%s, to tick %d", messages.Clock(length), info.LastTick)},
			{"Tempo", fmt.Sprintf("%.5g ticks a second, %.5g BPM", info.Tempo, info.BPM)},
			{"Notes", fmt.Sprintf("%d in %s", info.Notes, count(info.Layers, "layer"))},
			{"Custom instruments", strconv.Itoa(info.CustomInstruments)},
			{"Loops", yesNo(info.Loops)},
			{"Format", format},
		}, func(row []string) bool { return row[1] == "" }))
	})
}

// songInfo has null for the last note of a song that has none.
type songInfo struct {
	nbs.Info
	LastTick   *int     `json:"last_tick"`
	LastNoteMS *float64 `json:"last_note_ms"`
}

func withNulls(info nbs.Info) songInfo {
	if info.Notes == 0 {
		return songInfo{Info: info}
	}
	return songInfo{info, &info.LastTick, &info.LastNoteMS}
}

type chartFlags struct {
	songArgument
	Difficulty string   `default:"medium" placeholder:"D" complete:"difficulties" longhelp:"difficulty"`
	Lanes      int      `default:"4" placeholder:"N" longhelp:"lanes"`
	BPM        *float64 `placeholder:"B" help:"Play at this tempo, not the song's own."`
}

func difficultyNames() []string {
	difficulties := []beatmap.Difficulty{beatmap.Easy, beatmap.Medium, beatmap.Hard, beatmap.Expert}
	return names(difficulties, beatmap.Difficulty.String)
}

// perform checks the flags, then reads and charts the song.
func (f chartFlags) perform(s *streams) (*nbs.Performance, beatmap.Chart, error) {
	var bpm float64
	difficulty, err := beatmap.ParseDifficulty(f.Difficulty)
	switch {
	case err != nil:
		return nil, beatmap.Chart{}, usageError{unknown("difficulty", f.Difficulty, difficultyNames())}
	case f.Lanes < 1 || f.Lanes > beatmap.MaxLanes:
		return nil, beatmap.Chart{}, usagef("--lanes must be from 1 to %d, not %d", beatmap.MaxLanes, f.Lanes)
	case f.BPM != nil:
		if bpm = *f.BPM; !(bpm >= nbs.MinBPM && bpm <= nbs.MaxBPM) {
			return nil, beatmap.Chart{}, usagef("--bpm must be from %d to %d, not %g", nbs.MinBPM, nbs.MaxBPM, bpm)
		}
	}
	song, err := f.read(s)
	if err != nil {
		return nil, beatmap.Chart{}, err
	}
	performance, err := song.Perform(bpm)
	if err != nil {
		return nil, beatmap.Chart{}, fmt.Errorf("%s: %w", f.File, err)
	}
	chart, err := beatmap.Generate(performance, difficulty, f.Lanes)
	return performance, chart, err
}

type songChartCommand struct {
	chartFlags
	Output string `short:"o" aliases:"png" placeholder:"OUT.png" help:"Draw the chart, under the melody, as a PNG."`
}

func (songChartCommand) Help() string {
	return "Times count from tick 0. " +
		"The chart is always the generated one, even if an edited one is saved beside the song." +
		examples("song chart music/cool.nbs --difficulty hard --json", "song chart music/cool.nbs -o cool.png")
}

func (c songChartCommand) Run(s *streams) error {
	performance, chart, err := c.perform(s)
	if err != nil {
		return err
	}
	if c.Output != "" {
		draw := func(file *os.File) error { return beatmap.DrawPNG(file, chart, performance) }
		if err := writeFile(c.Output, ".png", draw); err != nil {
			return err
		}
	}
	return s.answer(chart, func() {
		if c.Output != "" {
			s.say("Wrote %s", c.Output)
		} else {
			for _, note := range chart.Notes {
				before, after := strings.Repeat(" .", note.Lane), strings.Repeat(" .", chart.Lanes-note.Lane-1)
				if note.HoldMS > 0 {
					after += fmt.Sprintf("  hold %.3f s", float64(note.HoldMS)/1000)
				}
				s.say("%8.3f s %s #%s", float64(note.MS)/1000, before, after)
			}
		}
		s.say("%s in %s.", count(len(chart.Notes), "note"), count(chart.Lanes, "lane"))
	})
}

type songRenderCommand struct {
	chartFlags
	Output string `short:"o" required:"" placeholder:"OUT.wav" help:"The file to write."`
	Clicks bool   `aliases:"click" help:"Add a click on each note of the chart."`
}

func (songRenderCommand) Help() string {
	return "The instruments are synthesised, so they are only like Minecraft's." +
		examples("song render music/cool.nbs -o cool.wav",
			"song render music/cool.nbs -o cool.wav --clicks --difficulty easy")
}

func (c songRenderCommand) Run(s *streams) error {
	performance, chart, err := c.perform(s)
	if err != nil {
		return err
	}
	options := audio.Options{Progress: s.progress("Rendering")}
	if c.Clicks {
		for _, note := range chart.Notes {
			options.Clicks = append(options.Clicks, time.Duration(note.MS)*time.Millisecond)
		}
	}
	render := func(file *os.File) error { return audio.Render(file, performance, options) }
	if err := writeFile(c.Output, ".wav", render); err != nil {
		return err
	}
	return s.wrote(c.Output)
}
