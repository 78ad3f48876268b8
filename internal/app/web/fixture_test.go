package web

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/daily"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// fixture is a site on a database in memory.
type fixture struct {
	*Site
	t        testing.TB
	store    *store.Store
	snapshot *content.Snapshot
	meter    tick.Meter
	now      atomic.Pointer[directory.VenueStatus]
	writes   queue.Status
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newFixture(t testing.TB, config string) *fixture {
	return fixtureWithGames(t, config, all.Games())
}

func fixtureWithGames(t testing.TB, config string, games minigames.List) *fixture {
	path := filepath.Join(t.TempDir(), "halls.yml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	loaded, _, err := must(content.NewLoader(path, false, games, protocol.NewVersions())).Load()
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{t: t, store: storetest.Open(t, store.Options{Memory: true}), snapshot: loaded}
	f.now.Store(&directory.VenueStatus{Halls: []directory.HallStatus{directory.NewHallStatus(&loaded.Config.Halls[0])}})
	f.Site = must(New(Options{
		Store: f.store, Writes: func() queue.Status { return f.writes },
		Live: func() directory.VenueStatus { return *f.now.Load() }, Meter: &f.meter,
		Content: func() *content.Snapshot { return loaded }, Log: slog.New(slog.DiscardHandler),
		Library: music.NewLibrary(""),
		DrawDaily: func(ctx context.Context, s *store.Store) error {
			return daily.Draw(ctx, s, loaded, music.NewLibrary(""), func() uint32 { return 3141592653 })
		},
	}))
	return f
}

// withoutTimeLimits lifts the limits of time, for tests on the real clock of a machine that may be busy.
func (f *fixture) withoutTimeLimits() *fixture {
	for _, l := range []*limiter{f.queries, f.drawings, f.scrapes} {
		l.limit, l.burst, l.wait = time.Hour, time.Hour, time.Hour
	}
	return f
}

func (f *fixture) get(path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	f.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

// expect returns the body, if the status is right.
func (f *fixture) expect(status int, path string) string {
	f.t.Helper()
	response := f.get(path)
	if response.Code != status {
		f.t.Fatalf("%s: status %d, want %d: %.300s", path, response.Code, status, response.Body)
	}
	return response.Body.String()
}

func decode[T any](f *fixture, path string) (value T) {
	f.t.Helper()
	if err := json.Unmarshal([]byte(f.expect(http.StatusOK, path)), &value); err != nil {
		f.t.Fatal(err)
	}
	return value
}

// play has a bot play a game under a player's name.
func (f *fixture) play(name, id string, level bots.Level, seed uint32) store.Run {
	game := f.snapshot.Games.Find(id)
	setup := f.snapshot.FreeSetup(game)
	setup.Seed = seed
	prepared := must(content.Prepare(music.NewLibrary(""), game, setup))
	run := must(bots.Play(game, prepared.Setup, level, seed)).Run
	result := run.Result()
	replay, material := run.Replay().Encode()
	var tieBreak *int
	if game.TieBreak != minigames.ByTime {
		tieBreak = new(int(result.MeanError()))
	}
	return store.Run{
		ID: store.NewID(), Player: storetest.Player(name), Game: id, TieBreakMS: tieBreak,
		Board: prepared.Board, BoardLabel: prepared.Label, Kind: store.FreePlay,
		Score: result.Score, Points: result.Points,
		Duration: time.Duration(result.Duration) * time.Millisecond, Won: result.Won,
		Hash: run.Hash(), Replay: replay, Material: material,
	}
}

// win is a won run, with no replay, on a game's board of today.
func (f *fixture) win(name, id string) store.Run {
	run, view := storetest.Win(storetest.Player(name)), f.snapshot.FreeView(f.snapshot.Games.Find(id), "")
	run.Game, run.Board = id, f.snapshot.FreeBoards[id].In(view).Key
	return run
}

func (f *fixture) save(age time.Duration, change store.Change) {
	f.t.Helper()
	storetest.Apply(f.t, f.store, time.Now().Add(-age), change)
}

func samplePeople() []string {
	return []string{
		"PixelPanda", "WWWWWWWWWWWWWWWW", "mossy_fox", "Redstone_Rin", "ender_ella", "Kit", "CobbleKnight77", "lumi",
	}
}

// fillWithSamples fills the site with games and contests, and returns an address of each page.
func (f *fixture) fillWithSamples() map[string]string {
	people := samplePeople()
	partners := []string{"fox", "panda", "llama", "cat"}
	games := []string{"rhythm", "timing", "wave", "sequence", "balance"}
	random := rand.New(rand.NewPCG(1, 2))
	var last store.Contest
	const contests = 30
	for i := range contests {
		age := time.Duration((contests-i)*(contests-i)) * 4 * time.Minute
		last = store.Contest{
			ID: store.NewID(), Hall: "main", Category: contest.Categories()[i%5].ID,
			Rank: contest.Rank(i / 7 % 4).String(), Game: games[i%5], Weight: 0.2,
		}
		for seat, name := range []string{people[0], people[1+i%7], people[1+(i+3)%7]} {
			run := f.play(name, last.Game, []bots.Level{bots.Expert, bots.Hard, bots.Medium}[seat], random.Uint32())
			run.Kind = store.ContestRun
			f.save(age, store.Change{Run: &run})
			line := store.Standing{
				Name: name, Player: run.Player.ID, Partner: partners[seat],
				Appeal: float64(300 + random.IntN(260)), Votes: seat,
				Minigame: run.Score, GamePoints: run.Score * 125, RunID: run.ID,
			}
			line.Total = line.Appeal + line.GamePoints
			last.Standings = append(last.Standings, line)
		}
		last.Standings = append(last.Standings, store.Standing{
			Name: "Bot_Pebble", Bot: true, Partner: "goat", Appeal: 240, Minigame: 0.4, GamePoints: 50, Total: 290,
		})
		slices.SortFunc(last.Standings, func(a, b store.Standing) int { return cmp.Compare(b.Total, a.Total) })
		for place := range last.Standings {
			line := &last.Standings[place]
			line.Place, line.Ribbon, line.Points = place+1, place == 0, []int64{100, 50, 25, 0}[place]
		}
		f.save(age, store.Change{Contest: new(last)})
	}
	var run store.Run
	for i, game := range []string{"stack", "math", "fishing", "whack", "rhythm"} {
		run = f.play(people[0], game, bots.Expert, uint32(i))
		f.save(time.Duration(5-i)*time.Minute, store.Change{Run: new(run)})
	}
	other := f.play(people[2], "rhythm", bots.Hard, 9)
	other.Board, other.BoardLabel = "rhythm-hard", "nbs-file a_song_with_a_very_long_name_indeed.nbs, difficulty hard"
	f.save(0, store.Change{Run: &other})
	f.save(0, store.Change{Preferences: &store.Preferences{Player: run.Player, Partner: &partners[0]}})
	hall := directory.NewHallStatus(&f.snapshot.Config.Halls[0])
	hall.Queue, hall.Contests = 2, []directory.ContestStatus{
		{Category: "cool", Rank: "hyper", Phase: "minigame", Round: 4, Game: "rhythm", Spectators: 12,
			Standings: []directory.Standing{
				{Name: people[0], Total: 486}, {Name: people[2], Total: 431},
				{Name: "Bot_Pebble", Bot: true, Total: 305}, {Name: people[1], Total: 262}}},
		{Category: "cute", Rank: "normal", Phase: "performance", Round: 2, Spectators: 3,
			Standings: []directory.Standing{
				{Name: people[4], Total: 210}, {Name: people[7], Total: 180},
				{Name: people[5], Total: 120}, {Name: "Bot_Clover", Bot: true, Total: 90}}},
		{Category: "clever", Rank: "master", Phase: "registration",
			Standings: []directory.Standing{{Name: people[3]}, {Name: people[6]}}},
	}
	f.now.Store(&directory.VenueStatus{Players: 37, Names: people, Halls: []directory.HallStatus{
		hall, {ID: "garden", Name: "Garden Stage", Categories: []string{"cute"}, Contests: []directory.ContestStatus{}},
	}, Events: []directory.EventStatus{{ID: "final", Name: "Saturday Final", Opens: time.Now().Add(time.Hour)}}})
	return map[string]string{
		"guide": "/guide", "search": "/players?search=e", "board.arena": "/games/fishing",
		"live": "/", "games": "/games", "board": "/games/rhythm", "wins": "/top/wins", "points": "/top/points",
		"contests": "/contests", "contest": "/contests/" + last.ID, "run": "/runs/" + run.ID,
		"player": "/players/PixelPanda", "long-name": "/players/" + people[1],
		"player-contests": "/players/PixelPanda/contests", "player-runs": "/players/PixelPanda/runs",
	}
}
