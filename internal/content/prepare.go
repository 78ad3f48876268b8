package content

import (
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/minigames"
)

// Prepared is a game that is ready to start.
type Prepared struct {
	Game  *minigames.Definition
	Setup minigames.Setup
	// Rhythm is nil for a game with no song.
	Rhythm *music.Rhythm
	// Board is its leaderboard, and Label names any song and says how the rest differs from the game's defaults.
	Board, Label string
	// Arena is nil for a game that is played at a board.
	Arena *Arena

	// askedSong is the song's name as it was given, under which the leaderboards of the first rules are kept.
	askedSong string
}

// Song is what plays from GO, or nil.
func (p Prepared) Song() *sound.Track {
	if p.Rhythm == nil {
		return nil
	}
	return p.Rhythm.Track
}

// Prepare completes a setup. It may read the disk, so no room's goroutine may call it.
func Prepare(library *music.Library, game *minigames.Definition, setup minigames.Setup) (Prepared, error) {
	setup, rhythm, err := library.Prepare(game, setup)
	if err != nil {
		return Prepared{}, err
	}
	p, title := Prepared{Game: game, Setup: setup, Rhythm: rhythm}, ""
	if rhythm != nil {
		title = rhythm.Title
		// A chart has one leaderboard, however its song's name is spelt.
		p.askedSong, setup.Settings[music.SongSetting] = setup.Settings[music.SongSetting], rhythm.Name
	}
	p.Label = label(game, setup, title)
	p.Board, err = game.Board(setup)
	return p, err
}

// titleMark starts the label of a chart. The first release's labels have no title.
const titleMark = "♪ "

// label names the song by its title, if that is given.
func label(game *minigames.Definition, setup minigames.Setup, title string) string {
	var differences []string
	if title != "" {
		differences = append(differences, titleMark+title)
	}
	for _, setting := range game.Settings {
		isTitled := title != "" && setting.Key == music.SongSetting
		if value := setup.Settings[setting.Key]; value != setting.Default && !isTitled {
			differences = append(differences, setting.Key+" "+value)
		}
	}
	if setup.Band != minigames.DefaultBand {
		differences = append(differences, fmt.Sprintf("band %d", setup.Band))
	}
	if setup.Contest && game.Family == minigames.Arcade {
		differences = append(differences, "60 s")
	}
	return strings.Join(differences, ", ")
}
