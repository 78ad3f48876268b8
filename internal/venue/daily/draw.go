package daily

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// restDays is how long a game is passed over once it has been drawn, if there is another.
	restDays = 7
	// songOdds is one in how many days a song is preferred, since its game is only one of many.
	songOdds = 5
)

var errNoGame = errors.New("no game can be the daily challenge")

// challenge is a stored one that this server can play.
type challenge struct {
	store.Daily
	prepared content.Prepared
}

// draw finds the challenge for one kind of player.
type draw struct {
	content    *content.Snapshot
	library    *music.Library
	seeds      room.Seeds
	needsArena bool
}

// Draw stores today's challenge if nobody has yet asked for it. It waits for the database and the disk.
func Draw(
	ctx context.Context, s *store.Store, snapshot *content.Snapshot, library *music.Library, seeds room.Seeds,
) error {
	if _, err := (draw{content: snapshot, library: library, seeds: seeds}).today(ctx, s); !errors.Is(err, errNoGame) {
		return err
	}
	return nil
}

// today is the first of today's challenges that can be played. If none can, it adds one.
func (d draw) today(ctx context.Context, s *store.Store) (challenge, error) {
	const mostReads = 3 // Another server may take the turn with a game that does not suit this player.
	now := time.Now()
	day := s.Calendar().DayOf(now)
	for range mostReads {
		recent, err := s.Dailies(ctx, day-restDays, day)
		if err != nil {
			return challenge{}, err
		}
		next := store.Daily{Day: day, Ends: s.Calendar().NextReset(now)}
		for _, stored := range recent {
			if stored.Day != day {
				continue
			}
			if prepared, ok := d.prepare(stored); ok {
				return challenge{stored, prepared}, nil
			}
			next.Turn++
		}
		if !d.pick(&next, recent) {
			break
		}
		if err := s.AddDaily(ctx, next); err != nil {
			return challenge{}, err
		}
	}
	return challenge{}, errNoGame
}

// isOpen reports whether a game, which may be nil, is one that every player of this kind can play.
func (d draw) isOpen(game *minigames.Definition) bool {
	if game == nil || d.needsArena && game.Arena == nil {
		return false
	}
	rules := d.content.Config.Games.ByID[game.ID]
	return rules.Enabled && !rules.VIPOnly && rules.Permission == ""
}

// prepare keeps the stored setup whole, so that servers whose configs differ play the same game.
func (d draw) prepare(stored store.Daily) (content.Prepared, bool) {
	var setup minigames.Setup
	game := d.content.Games.Find(stored.Game)
	if !d.isOpen(game) || json.Unmarshal([]byte(stored.Setup), &setup) != nil {
		return content.Prepared{}, false
	}
	prepared, err := content.Prepare(d.library, game, setup)
	prepared.Setup.Chart, prepared.Board, prepared.Label = setup.Chart, stored.Board(), ""
	return prepared, err == nil
}

// pick gives a challenge its game and setup, and reports false if no game will do.
func (d draw) pick(next *store.Daily, recent []store.Daily) bool {
	chance := minigames.NewRand(d.seeds.Next())
	for _, game := range d.candidates(recent, chance) {
		setup := d.content.FreeSetup(game)
		if game.Charted {
			if songs := d.library.Songs(); len(songs) > 0 {
				setup = d.library.Apply(setup, music.Pick{Song: songs[chance.Below(len(songs))].Name})
			}
		}
		prepared, err := content.Prepare(d.library, game, setup)
		if err != nil {
			continue
		}
		setup = prepared.Setup
		setup.Seed = d.seeds.Next() // Not from chance, whose state the game and the song would tell of.
		setup.Chart = shuffleLanes(setup.Chart, minigames.NewRand(setup.Seed))
		encoded, err := json.Marshal(setup)
		next.Game, next.Song, next.Setup = game.ID, setup.Title, string(encoded)
		return err == nil
	}
	return false
}

// candidates are the open games of the pool, in the order in which to try them.
func (d draw) candidates(recent []store.Daily, chance *minigames.Rand) []*minigames.Definition {
	pool := d.content.Config.Daily.Pool
	games := slices.DeleteFunc(slices.Clone(d.content.Games), func(game *minigames.Definition) bool {
		return !d.isOpen(game) || len(pool) > 0 && !slices.Contains(pool, game.ID)
	})
	chance.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	order := map[string]int{}
	for i, earlier := range recent {
		order[earlier.Game] = i + 1
	}
	if song := d.content.SongGame(); song != nil && chance.Below(songOdds) == 0 {
		order[song.ID] = -1
	}
	slices.SortStableFunc(games, func(a, b *minigames.Definition) int { return order[a.ID] - order[b.ID] })
	return games
}
