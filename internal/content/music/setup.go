package music

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// The settings from which a [minigames.Definition.Charted] game's chart is made.
const (
	SongSetting       = "nbs-file"
	DifficultySetting = "difficulty"
	LanesSetting      = "lane-count"
	BPMSetting        = "bpm"
	LengthSetting     = "length"
)

// Prepare completes a setup's settings. For a [minigames.Definition.Charted] game it also fills in the chart, and
// returns the music to play from GO; for any other the music is nil. It may read the disk. Its errors suit an admin.
func (l *Library) Prepare(game *minigames.Definition, setup minigames.Setup) (minigames.Setup, *Rhythm, error) {
	settings, err := game.Configure(setup.Settings)
	if err != nil {
		return setup, nil, err
	}
	setup.Settings = settings
	if !game.Charted {
		return setup, nil, nil
	}
	difficulty, err := beatmap.ParseDifficulty(settings[DifficultySetting])
	if err != nil {
		return setup, nil, err
	}
	rhythm, err := l.Rhythm(Choice{
		Song: settings[SongSetting], Difficulty: difficulty, Lanes: settings.Int(LanesSetting),
		BPM: settings.Float(BPMSetting), Whole: settings[LengthSetting] == "whole",
	})
	if err != nil {
		return setup, nil, err
	}
	setup.Title, setup.Chart = rhythm.Title, make([]minigames.Note, len(rhythm.Chart))
	for i, note := range rhythm.Chart {
		setup.Chart[i] = minigames.Note{
			At: minigames.Millis(note.MS), Lane: note.Lane, Hold: minigames.Millis(note.HoldMS),
		}
	}
	return setup, rhythm, nil
}

// Title names the song of a replay's setup, which does not store that. A song that is gone is named by its file, and a
// game with no song has no title. It may read the disk.
func (l *Library) Title(setup minigames.Setup) string {
	name := setup.Settings[SongSetting]
	if len(setup.Chart) == 0 {
		return ""
	} else if song, err := l.Describe(name); err == nil {
		return song.Title
	}
	return stem(name)
}

// Accompany gives the music for a replay whose chart the song no longer makes: the song's opening, which is what
// rules version 1 played. It is nil unless every note of the chart is on a sound. It may read the disk.
func (l *Library) Accompany(setup minigames.Setup) *sound.Track {
	if len(setup.Chart) == 0 {
		return nil
	}
	f := openFolder(l.dir)
	defer f.close()
	songFile, err := f.findSong(setup.Settings[SongSetting])
	if err != nil {
		return nil
	}
	song, err := loadSong(songFile)
	if err != nil {
		return nil
	}
	whole, err := song.perform(setup.Settings.Float(BPMSetting))
	if err != nil {
		return nil
	}
	opening := shortCut(whole, 0)
	track := opening.track(song, opening.perform())
	for _, note := range setup.Chart {
		at := time.Duration(note.At) * time.Millisecond
		if !slices.ContainsFunc(track.Notes, func(n sound.Note) bool { return (n.At - at).Abs() <= time.Millisecond }) {
			return nil
		}
	}
	return track
}
