package music

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// The timeline of a rhythm game, from GO.
const (
	// LeadIn is when the song starts, so that the first notes have time to fall.
	LeadIn = 2 * time.Second
	// RhythmLength is when the song has faded out.
	RhythmLength = 30 * time.Second
	rhythmFade   = 2 * time.Second
	// chartEnd leaves the last note audible, and time to hit it late.
	chartEnd = RhythmLength - time.Second
)

// Rhythm is what one rhythm game plays. Its times count from GO. It is shared,
// so nobody may change it.
type Rhythm struct {
	// Name and Title are those of the Track.
	Name, Title string
	BPM         float64
	Track       *sound.Track
	// Chart has at least one note, and all lie from 2 s to 29 s.
	Chart []beatmap.Note
	// Saved is the file that the chart came from, or empty if it was generated.
	Saved string
	// Warnings are the Track's and those about the saved chart, for an admin.
	Warnings []string
}

type rhythmKey struct {
	song, chart fileVersion
	difficulty  beatmap.Difficulty
	lanes       int
	bpm         float64
}

// Rhythm gives the 30 seconds of a song that a rhythm game plays, and their
// chart: the saved one for the difficulty if there is one, otherwise a generated
// one. A bpm of 0 keeps the song's tempo.
func (l *Library) Rhythm(name string, difficulty beatmap.Difficulty, lanes int, bpm float64) (*Rhythm, error) {
	f := openFolder(l.dir)
	defer f.close()
	songFile, err := f.findSong(name)
	if err != nil {
		return nil, err
	}
	chartFile, saved, err := f.findChart(songFile.name, difficulty)
	if err != nil {
		return nil, err
	}
	key := rhythmKey{songFile.fileVersion, chartFile.fileVersion, difficulty, lanes, bpm}
	l.mu.Lock()
	defer l.mu.Unlock()
	if r, ok := l.rhythms.get(key); ok {
		return r, nil
	}
	song, err := loadSong(songFile)
	if err != nil {
		return nil, err
	}
	whole, err := song.perform(bpm)
	if err != nil {
		return nil, err
	}
	played := excerpt(whole)
	t := newTrack(song, played)
	for i, n := range t.Notes {
		t.Notes[i].Volume *= min(float32(RhythmLength-n.At)/float32(rhythmFade), 1)
	}
	r := &Rhythm{Name: t.Name, Title: t.Title, BPM: whole.BPM, Track: t, Warnings: slices.Clone(t.Warnings)}
	if saved {
		err = r.useSaved(chartFile, whole, song.Info().BPM/whole.BPM, lanes)
	} else {
		err = r.generate(played, difficulty, lanes)
	}
	if err != nil {
		return nil, err
	}
	l.rhythms.put(key, r, len(t.Notes))
	return r, nil
}

// passes calls play for each pass through the song until the game is over, with
// the song time at which the pass starts and the shift from song time to game time.
func passes(p *nbs.Performance, play func(from time.Duration, shift nbs.Position)) {
	end := loopEnd(p)
	from, shift := p.Sounds[0].At, nbs.Position{At: LeadIn - p.Sounds[0].At}
	for from+shift.At < RhythmLength {
		play(from, shift)
		from = p.LoopStart.At
		shift.At += end.At - p.LoopStart.At
		shift.Tick += end.Tick - p.LoopStart.Tick
	}
}

// excerpt puts the start of a song on the game's timeline, looped and thinned.
func excerpt(whole *nbs.Performance) *nbs.Performance {
	p := &nbs.Performance{BPM: whole.BPM, BeatsPerBar: whole.BeatsPerBar, End: nbs.Position{At: RhythmLength}}
	passes(whole, func(from time.Duration, shift nbs.Position) {
		for _, s := range whole.Sounds {
			if s.At >= from && s.At+shift.At < RhythmLength {
				s.At += shift.At
				s.Tick += shift.Tick
				p.Sounds = append(p.Sounds, s)
			}
		}
	})
	thin(p)
	return p
}

// generate charts the excerpt itself, so that its density and lanes are right
// whatever the rest of the song does.
func (r *Rhythm) generate(played *nbs.Performance, difficulty beatmap.Difficulty, lanes int) error {
	charted := *played
	charted.Sounds = slices.DeleteFunc(slices.Clone(played.Sounds), func(s nbs.Sound) bool { return s.At > chartEnd })
	chart, err := beatmap.Generate(&charted, difficulty, lanes)
	r.Chart = chart.Notes
	return err
}

// useSaved puts a saved chart on the game's timeline. Its times are multiplied by stretch.
func (r *Rhythm) useSaved(f file, whole *nbs.Performance, stretch float64, lanes int) error {
	data, err := f.read(beatmap.MaxFileBytes)
	if err != nil {
		return err
	}
	saved, err := beatmap.Decode(f.name, data)
	if err != nil {
		return err
	}
	played := beatmap.Chart{Lanes: saved.Lanes}
	savedMS := map[int]int{}
	// A saved time is rounded to a millisecond, so it can lie just before its sound.
	slack := time.Duration(math.Ceil(stretch)) * time.Millisecond
	passes(whole, func(from time.Duration, shift nbs.Position) {
		for _, n := range saved.Notes {
			at := time.Duration(float64(n.MS) * stretch * float64(time.Millisecond))
			if at+slack >= from && at+slack < loopEnd(whole).At && at+shift.At <= chartEnd {
				ms := int(max(at+shift.At, LeadIn).Round(time.Millisecond).Milliseconds())
				played.Notes, savedMS[ms] = append(played.Notes, beatmap.Note{MS: ms, Lane: n.Lane}), n.MS
			}
		}
	})
	fitted, dropped, err := played.Fit(lanes)
	if err != nil {
		return err
	}
	if len(fitted.Notes) == 0 {
		return fmt.Errorf("%s: no note lies in the %v of the song that are played; add some, or delete the file",
			f.name, chartEnd-LeadIn)
	}
	if saved.Lanes != lanes {
		warning := fmt.Sprintf("%s has %d lanes, so it was spread over the %d being played",
			f.name, saved.Lanes, lanes)
		r.Warnings = append(r.Warnings, warning)
	}
	if len(dropped) > 0 {
		warning := fmt.Sprintf("%s: notes too close to the one before were left out: %d, the first at ms %d",
			f.name, len(dropped), savedMS[dropped[0].MS])
		r.Warnings = append(r.Warnings, warning)
	}
	r.Chart, r.Saved = fitted.Notes, f.name
	return nil
}
