package music

import (
	"fmt"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// Choice says what a rhythm game is to play.
type Choice struct {
	Song       string
	Difficulty beatmap.Difficulty
	Lanes      int
	// BPM is 0 for the song's own tempo.
	BPM float64
	// Whole asks for all of the song, and not the short cut.
	Whole bool
}

// Rhythm is what one rhythm game plays. Its times count from GO. It is shared,
// so nobody may change it.
type Rhythm struct {
	// Name and Title are those of the Track.
	Name, Title string
	BPM         float64
	Track       *sound.Track
	// From is the time in the song that is heard at LeadIn. Length is when the music is over.
	From, Length time.Duration
	// Chart has at least one note. All lie from LeadIn to a second before Length, holds included.
	Chart []beatmap.Note
	// Rating is the chart's, from 1 to 20.
	Rating int
	// Saved is the file that the chart came from, or empty if it was generated.
	Saved string
	// Warnings are the Track's and those about the saved chart, for an admin.
	Warnings []string
}

type rhythmKey struct {
	song, chart fileVersion
	choice      Choice
}

// Rhythm gives the music that a rhythm game plays, and its chart: the saved one for the difficulty if there is one,
// otherwise a generated one.
func (l *Library) Rhythm(choice Choice) (*Rhythm, error) {
	f := openFolder(l.dir)
	defer f.close()
	songFile, err := f.findSong(choice.Song)
	if err != nil {
		return nil, err
	}
	chartFile, _, err := f.findChart(songFile.name, choice.Difficulty)
	if err != nil {
		return nil, err
	}
	choice.Song = songFile.name
	key := rhythmKey{songFile.fileVersion, chartFile.fileVersion, choice}
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.rhythms.Get(key); r != nil {
		return r, nil
	}
	song, err := loadSong(songFile)
	if err != nil {
		return nil, err
	}
	r, err := l.newRhythm(song, songFile.fileVersion, chartFile, choice)
	if err != nil {
		return nil, err
	}
	l.rhythms.Put(key, r, len(r.Track.Notes))
	return r, nil
}

// chartSet is a song's charts of every difficulty, which are generated together.
type chartSet struct {
	// key has no chart and no difficulty.
	key    rhythmKey
	charts [4]beatmap.Chart
}

// newRhythm generates the chart if chartFile is the zero file. It needs mu.
func (l *Library) newRhythm(song loadedSong, version fileVersion, chartFile file, choice Choice) (*Rhythm, error) {
	p, err := song.perform(choice.BPM)
	if err != nil {
		return nil, err
	}
	var (
		played   cut
		heard    *nbs.Performance
		chart    beatmap.Chart
		warnings []string
	)
	if chartFile.name == "" {
		played = generatedCut(p, choice.Whole)
		heard = played.perform()
		key := rhythmKey{song: version, choice: choice}
		if key.choice.Difficulty = 0; key != l.generated.key {
			charts, err := played.generate(heard, choice.Lanes)
			if err != nil {
				return nil, err
			}
			l.generated = chartSet{key, charts}
		}
		chart = l.generated.charts[choice.Difficulty]
	} else {
		saved, err := readChart(chartFile, p, song.Info().BPM/p.BPM)
		if err != nil {
			return nil, err
		}
		played = saved.cut(choice.Whole)
		heard = played.perform()
		if chart, warnings, err = saved.place(played, choice.Lanes); err != nil {
			return nil, err
		}
		if !choice.Whole {
			warnings = append(warnings, saved.quietOpening(len(chart.Notes), choice.Lanes)...)
		}
	}
	if played.length == longestRhythm {
		warnings = append(warnings, fmt.Sprintf("%s fades out after %g minutes, the longest that a game lasts",
			song.name, longestRhythm.Minutes()))
	}
	t := played.track(song, heard)
	return &Rhythm{
		Name: t.Name, Title: t.Title, BPM: p.BPM, Track: t, From: played.from, Length: played.length,
		Chart: chart.Notes, Rating: chart.Rating(), Saved: chartFile.name,
		Warnings: slices.Concat(t.Warnings, warnings),
	}, nil
}
