// Package content loads everything that an admin can change: the config, and the messages, songs and
// builds that it names. A reload makes a new Snapshot; whatever is running keeps the one it began with.
package content

import (
	"maps"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/minigames"
)

// Snapshot never changes, so goroutines may share it. None of its methods reads the disk, so rooms may call them.
type Snapshot struct {
	Config   *config.Config
	Games    minigames.List
	Messages *lang.Catalog
	Lobby    Lobby
	// Tracks are the backing tunes that the config names. Silence is nil.
	Tracks map[string]*sound.Track
	// FreeBoards has each game's leaderboards in free play, as they were on loading.
	FreeBoards map[string]Leaderboards

	// oldBoards are the keys that the setups of free play and the halls had under earlier rules.
	oldBoards map[string]bool
	builds    *builds
	// ownHalls are the schematics, by hall id.
	ownHalls map[string]Hall
}

// Hall is the build for a contest in a hall and category of this snapshot.
func (s *Snapshot) Hall(hall *config.Hall, category config.Category) (Hall, error) {
	if own, ok := s.ownHalls[hall.ID]; ok {
		return own, nil
	}
	return s.builds.hall(category.Colour)
}

// FreeSetup is a game's setup in free play, with no seed.
func (s *Snapshot) FreeSetup(game *minigames.Definition) minigames.Setup {
	free := s.Config.Games
	return minigames.Setup{Band: free.SkillBand, Settings: free.ByID[game.ID].Settings, Words: free.Words}
}

// HallSetup is a game's setup in a hall's contests of one rank, with no seed.
func (s *Snapshot) HallSetup(hall *config.Hall, game *minigames.Definition, rank contest.Rank) minigames.Setup {
	setup := hall.Setup(game, rank)
	setup.Words = s.Config.Games.Words
	return setup
}

// HasCups reports whether any cup is enabled.
func (s *Snapshot) HasCups() bool {
	return slices.ContainsFunc(s.Config.Cups, func(cup config.Cup) bool { return cup.Enabled })
}

// SongGame is the game whose songs /songs lists, or nil: the first charted one, of those that are on if any is.
func (s *Snapshot) SongGame() (found *minigames.Definition) {
	for _, game := range s.Games {
		if game.Charted && s.Config.Games.ByID[game.ID].Enabled {
			return game
		} else if game.Charted && found == nil {
			found = game
		}
	}
	return found
}

// PlayNames lists what may follow /play: the games' ids, then the activities.
func (s *Snapshot) PlayNames() []string {
	names := s.Games.IDs()
	for _, activity := range slices.Sorted(maps.Keys(s.Config.Games.Activities)) {
		if !slices.Contains(names, activity) {
			names = append(names, activity)
		}
	}
	return names
}
