package content

import (
	"cmp"
	"math"
	"sync"

	"github.com/contesthall/contesthall/internal/content/lru"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// demoSeed is the seed of every demonstration, which therefore tells nothing of the run that follows.
const demoSeed = 1

// Arena is a game's arena, with some number of plots.
type Arena struct {
	*world.Arena
	Terrain *world.Terrain
	Game    *minigames.Definition
	// Demo is a perfect run, for a figure to show newcomers.
	Demo minigames.Replay
}

// keptPlots bounds the arenas that are kept, since each game has one for every number of players. It is enough for the
// built-in games alone, in fours and in eights.
const keptPlots = 200

// arenas makes each arena when it is needed, and keeps those that were used last.
type arenas struct {
	mu    sync.Mutex
	built *lru.Cache[arenaKey, func() (*Arena, error)]
}

type arenaKey struct {
	game  *minigames.Definition
	plots int
}

// WithArena gives a prepared game its arena, with the terrain encoded for some versions. That can take longer than a
// tick, so no room's goroutine may call it.
func (s *Snapshot) WithArena(prepared Prepared, plots int, versions ...*protocol.Version) (Prepared, error) {
	cache, key := &s.builds.arenas, arenaKey{prepared.Game, plots}
	cache.mu.Lock()
	build := cache.built.Get(key)
	if build == nil {
		build = sync.OnceValues(func() (*Arena, error) { return buildArena(key) })
		cache.built.Put(key, build, plots)
	}
	cache.mu.Unlock()

	shared, err := build()
	if err != nil {
		return prepared, err
	}
	setup := prepared.Setup
	setup.Seed = demoSeed
	demo, err := minigames.Autoplay(prepared.Game, setup, 0, func(int) minigames.Grade { return minigames.Perfect })
	if err != nil {
		return prepared, err
	}
	arena := *shared
	arena.Demo = demo.Replay()
	for _, version := range versions {
		arena.Terrain.Encode(version)
	}
	prepared.Arena = &arena
	return prepared, nil
}

func buildArena(key arenaKey) (*Arena, error) {
	scenery, err := key.game.BuildArena()
	if err != nil {
		return nil, err
	}
	built := world.NewArena(key.game.Arena, scenery, key.plots)
	return &Arena{Arena: built, Terrain: world.NewTerrain(built.World), Game: key.game}, nil
}

// Reach is an arena's, or the usual one if it sets none.
func Reach(arena *minigames.Arena) float64 { return cmp.Or(arena.Reach, 4.5) }

// DemoView is an arena's, or a place behind its start and to the right if it sets none.
func DemoView(arena *minigames.Arena) minigames.Vec {
	if arena.DemoView != (minigames.Vec{}) {
		return arena.DemoView
	}
	return minigames.Vec{
		X: min(math.Floor(arena.Start.X+2), float64(arena.Max.X)) + 0.5,
		Y: math.Floor(arena.Start.Y) + 1,
		Z: min(math.Floor(arena.Start.Z+2), float64(arena.Max.Z)) + 0.5,
	}
}
