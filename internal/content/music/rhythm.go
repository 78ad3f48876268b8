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
	if !l.lastRead.has(key) {
		song, err := loadSong(songFile)
		if err != nil {
			return nil, err
		}
		if l.lastRead, err = newChartSet(song, chartFile, choice); err != nil {
			return nil, err
		}
		l.lastRead.key = key
	}
	r, chart := l.lastRead.music, l.lastRead.charts[choice.Difficulty]
	r.Chart, r.Rating = chart.Notes, chart.Rating()
	l.rhythms.Put(key, &r, len(r.Track.Notes))
	return &r, nil
}

// chartSet is a Rhythm with one saved chart, or with those of every difficulty, which are generated together.
type chartSet struct {
	key    rhythmKey
	music  Rhythm
	charts [4]beatmap.Chart
}

func (s *chartSet) has(key rhythmKey) bool {
	if s.music.Saved == "" {
		key.choice.Difficulty = s.key.choice.Difficulty
	}
	return key == s.key
}

// newChartSet generates the charts if chartFile is the zero file.
func newChartSet(song loadedSong, chartFile file, choice Choice) (chartSet, error) {
	p, err := song.perform(choice.BPM)
	if err != nil {
		return chartSet{}, err
	}
	var (
		played   cut
		heard    *nbs.Performance
		charts   [4]beatmap.Chart
		warnings []string
	)
	if chartFile.name == "" {
		played = generatedCut(p, choice.Whole)
		heard = played.perform()
		if charts, err = played.generate(heard, choice.Lanes); err != nil {
			return chartSet{}, err
		}
	} else {
		saved, err := readChart(chartFile, p, song.Info().BPM/p.BPM)
		if err != nil {
			return chartSet{}, err
		}
		played = saved.cut(choice.Whole)
		heard = played.perform()
		chart := &charts[choice.Difficulty]
		if *chart, warnings, err = saved.place(played, choice.Lanes); err != nil {
			return chartSet{}, err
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
	return chartSet{charts: charts, music: Rhythm{
		Name: t.Name, Title: t.Title, BPM: p.BPM, Track: t, From: played.from, Length: played.length,
		Saved: chartFile.name, Warnings: slices.Concat(t.Warnings, warnings),
	}}, nil
}
