package music

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// The settings from which a [minigames.Definition.Charted] game's chart is made.
const (
	SongSetting       = "nbs-file"
	DifficultySetting = "difficulty"
	LanesSetting      = "lane-count"
	BPMSetting        = "bpm"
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
	rhythm, err := l.Rhythm(settings[SongSetting], difficulty, settings.Int(LanesSetting), settings.Float(BPMSetting))
	if err != nil {
		return setup, nil, err
	}
	setup.Chart = make([]minigames.Note, len(rhythm.Chart))
	for i, note := range rhythm.Chart {
		setup.Chart[i] = minigames.Note{At: minigames.Millis(note.MS), Lane: note.Lane}
	}
	return setup, rhythm, nil
}
