package content

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/lru"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// Lobby is a lobby's spots and chunks.
type Lobby struct {
	*world.Lobby
	Terrain *world.Terrain
}

// Hall is a hall's spots and chunks.
type Hall struct {
	*world.Hall
	Terrain *world.Terrain
}

// builds makes each built-in place when it is first needed, and keeps it across reloads.
type builds struct {
	// boothOrder has the games in the order of a lobby's Booths.
	boothOrder minigames.List
	lobby      func() Lobby
	halls      map[string]func() (Hall, error)
	arenas     arenas
}

func newBuilds(games minigames.List) *builds {
	b := &builds{boothOrder: boothOrder(games), halls: map[string]func() (Hall, error){}}
	b.arenas.built = lru.New[arenaKey, func() (*Arena, error)](keptPlots, keptPlots)
	b.lobby = sync.OnceValue(func() Lobby {
		built := world.BuiltinLobby(boothRows(b.boothOrder))
		return Lobby{built, world.NewTerrain(built.World)}
	})
	for _, colour := range world.Colours() {
		b.halls[colour] = sync.OnceValues(func() (Hall, error) { return hallOf(world.BuiltinHall(colour)) })
	}
	return b
}

func (b *builds) hall(colour string) (Hall, error) {
	if build, ok := b.halls[colour]; ok {
		return build()
	}
	return hallOf(world.BuiltinHall(colour))
}

func hallOf(built *world.Hall, err error) (Hall, error) {
	if err != nil {
		return Hall{}, err
	}
	return Hall{built, world.NewTerrain(built.World)}, nil
}

func (b *builds) ownLobby(lobby config.Lobby, versions *protocol.Versions) (Lobby, []string, error) {
	blocks, err := readSchematic(lobby.Schematic)
	if err != nil {
		return Lobby{}, nil, err
	}
	at := lobby.Positions
	built, err := world.NewLobby(blocks, boothRows(b.boothOrder), world.LobbySpots{
		Spawn: spot(at.Spawn), Host: spot(at.Host), GamesHost: spot(at.GamesHost), Keeper: spot(at.Keeper),
		Leaderboard: spot(at.Leaderboard), Exit: spot(at.Exit), Play: spot(at.Play), Booths: spots(at.Booths),
		FriendsHost: spot(at.FriendsHost),
	})
	if err != nil {
		return Lobby{}, nil, err
	}
	warnings := append(tooSmall(built.Unplaced), standIns(blocks, versions)...)
	return Lobby{built, world.NewTerrain(built.World)}, warnings, nil
}

func ownHall(hall config.Hall, versions *protocol.Versions) (Hall, []string, error) {
	blocks, err := readSchematic(hall.Schematic)
	if err != nil {
		return Hall{}, nil, err
	}
	at := hall.Positions
	built, err := hallOf(world.NewHall(blocks, world.HallSpots{
		Spawn: spot(at.Spawn), Stage: spot(at.Stage), Screen: spot(at.Screen),
		Contestants: spots(at.Contestants), Seats: spots(at.Seats), Podium: spots(at.Podium),
	}))
	if err != nil {
		return Hall{}, standIns(blocks, versions), err
	}
	// Places for more contestants than the hall admits are never used.
	unplaced := slices.DeleteFunc(slices.Clone(built.Unplaced), func(s world.Shortage) bool {
		return s.Name == "contestants" && s.Wanted-s.Missing >= hall.Rules.MaxContestants
	})
	warnings := tooSmall(unplaced)
	if warnings == nil && built.Abreast < hall.Rules.MaxContestants {
		warnings = append(warnings, fmt.Sprintf("only %d of the %d contestants fit side by side, and the rest stand "+
			"behind them; widen the stage, lower contestants.max or set positions.contestants",
			built.Abreast, hall.Rules.MaxContestants))
	}
	return built, append(warnings, standIns(blocks, versions)...), nil
}

func readSchematic(path string) (*world.World, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noSchematic(path)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	blocks, err := world.ReadSchematic(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return blocks, nil
}

func noSchematic(path string) error {
	entries, _ := os.ReadDir(filepath.Dir(path)) // A folder that is missing too has nothing to suggest.
	var there []string
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".schem") {
			there = append(there, entry.Name())
		}
	}
	name := strings.TrimSuffix(filepath.Base(path), ".schem") + ".schem"
	return fmt.Errorf("there is no file %s%s; copy the .schem file from WorldEdit's schematics folder to the "+
		"config's folder", path, yamlread.DidYouMean(name, there))
}

func spot(position *config.Position) *world.Spot {
	if position == nil {
		return nil
	}
	return &world.Spot{X: position.X, Y: position.Y, Z: position.Z, Yaw: float32(position.Yaw)}
}

func spots(positions []config.Position) []world.Spot {
	var all []world.Spot
	for _, position := range positions {
		all = append(all, *spot(&position))
	}
	return all
}

// tooSmall warns of the spots that a build has no room for.
func tooSmall(unplaced []world.Shortage) []string {
	if len(unplaced) == 0 {
		return nil
	}
	var names []string
	for _, s := range unplaced {
		switch {
		case s.Wanted == 1:
			names = append(names, "the "+s.Name)
		case s.Name == "podium":
			names = append(names, fmt.Sprintf("%d of the podium's %d places", s.Missing, s.Wanted))
		default:
			names = append(names, fmt.Sprintf("%d of the %d %s", s.Missing, s.Wanted, s.Name))
		}
	}
	return []string{"the build is too small: there is no free floor for " + strings.Join(names, ", ") +
		"; give it more floor, or set those under positions"}
}

// standIns warns of the blocks that versions lack and so show as other blocks, once for all that lack the same.
// A property that a version lacks is dropped, and the block stays itself.
func standIns(blocks *world.World, versions *protocol.Versions) []string {
	const mostNamed = 8
	var lists []string
	releases, names := map[string][]string{}, world.BlockNames(blocks.Palette())
	// Only the oldest version's tables stay loaded. No version drops a block, so the search ends at one that has all.
	for _, version := range append(versions.All()[:1], protocol.NewVersions().All()[1:]...) {
		var lacking []string
		for _, name := range names {
			if _, exists := version.Block(name); !exists {
				lacking = append(lacking, name)
			}
		}
		if len(lacking) == 0 {
			break
		}
		if len(lacking) > mostNamed {
			lacking = append(lacking[:mostNamed], fmt.Sprintf("%d more", len(lacking)-mostNamed))
		}
		list := strings.Join(lacking, ", ")
		if releases[list] == nil {
			lists = append(lists, list)
		}
		releases[list] = append(releases[list], version.Releases[len(version.Releases)-1])
	}
	warnings := make([]string, len(lists))
	for i, list := range lists {
		warnings[i] = fmt.Sprintf("players on Minecraft %s see a stand-in for %s",
			strings.Join(releases[list], ", "), list)
	}
	return warnings
}
