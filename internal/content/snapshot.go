// Package content loads everything that an admin can change: the config, and the words, songs and
// builds that it names. A reload makes a new Snapshot; whatever is running keeps the one it began with.
package content

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/minigames"
)

// Snapshot never changes, so goroutines may share it.
type Snapshot struct {
	Config   *config.Config
	Games    minigames.List
	Messages *lang.Catalog
	Library  *music.Library
	Lobby    Lobby
	// Tracks are the backing tunes that the config names. Silence is nil.
	Tracks map[string]*sound.Track
	// FreeBoards has each game's leaderboard in free play, as it was on loading.
	FreeBoards map[string]string

	builds *builds
	// ownHalls are the schematics, by hall id.
	ownHalls map[string]Hall
}

// Hall is the build for a contest in a hall and category of this programme.
func (p *Snapshot) Hall(hall *config.Hall, category config.Category) (Hall, error) {
	if own, ok := p.ownHalls[hall.ID]; ok {
		return own, nil
	}
	return p.builds.hall(category.Colour)
}

// FreeSetup is a game's setup in free play, with no seed.
func (p *Snapshot) FreeSetup(game *minigames.Definition) minigames.Setup {
	return minigames.Setup{Band: p.Config.Games.SkillBand, Settings: p.Config.Games.ByID[game.ID].Settings, Words: p.Config.Games.Words}
}

// HallSetup is a game's setup in a hall's contests, with no seed.
func (p *Snapshot) HallSetup(hall *config.Hall, game *minigames.Definition) minigames.Setup {
	return minigames.Setup{Band: hall.SkillBand, Settings: hall.Settings[game.ID], Words: p.Config.Games.Words, Contest: true}
}

// Prepared is a game that is ready to start.
type Prepared struct {
	Game  *minigames.Definition
	Setup minigames.Setup
	// Rhythm is nil for a game with no song.
	Rhythm *music.Rhythm
	// Board is its leaderboard, and Label says how that differs from the game's defaults.
	Board, Label string
}

// Song is what plays from GO, or nil.
func (p Prepared) Song() *sound.Track {
	if p.Rhythm == nil {
		return nil
	}
	return p.Rhythm.Track
}

// Prepare completes a setup. It may read the disk, so no hall's goroutine may call it.
func (p *Snapshot) Prepare(game *minigames.Definition, setup minigames.Setup) (Prepared, error) {
	return prepare(p.Library, game, setup)
}

// PrepareDefault is Prepare with the game's default settings and built-in song, for when a file has gone since loading.
func (p *Snapshot) PrepareDefault(game *minigames.Definition, setup minigames.Setup) (Prepared, error) {
	setup.Settings = nil
	return prepare(music.NewLibrary(""), game, setup)
}

func prepare(library *music.Library, game *minigames.Definition, setup minigames.Setup) (Prepared, error) {
	setup, rhythm, err := library.Prepare(game, setup)
	if err != nil {
		return Prepared{}, err
	}
	board, err := game.Board(setup)
	return Prepared{Game: game, Setup: setup, Rhythm: rhythm, Board: board, Label: label(game, setup)}, err
}

func label(game *minigames.Definition, setup minigames.Setup) string {
	var differences []string
	for _, setting := range game.Settings {
		if value := setup.Settings[setting.Key]; value != setting.Default {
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

// PlayNames lists what may follow /play: the games' ids, then the activities.
func (p *Snapshot) PlayNames() []string {
	names := p.Games.IDs()
	for _, activity := range slices.Sorted(maps.Keys(p.Config.Games.Activities)) {
		if !slices.Contains(names, activity) {
			names = append(names, activity)
		}
	}
	return names
}
