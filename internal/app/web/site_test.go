package web

import (
	"fmt"
	"image/png"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

func TestTheFrontPageSaysHowToJoin(t *testing.T) {
	for config, want := range map[string][]string{
		"":                                       {"ask the server's owner", "!Copy", "!Invited", "Today's challenge"},
		"server.address: Play.Example.org":       {"play.example.org Copy"},
		"server.address: play.example.org:25570": {"play.example.org:25570 Copy"},
		"server.allow-list: {enabled: true}":     {"Invited players only"},
		"{daily.enabled: false, seasons: false}": {"!Coming up"},
		"server.language: es\ngames.view: board": {"Jugando ahora", "El reto de hoy", "!Ends in"},
	} {
		t.Run(config, func(t *testing.T) {
			onFakeClock(t, config, func(_ *testing.T, f *fixture) { f.says("/", want...) })
		})
	}
}

func TestTheFrontPageNamesSomeOfThoseOnline(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		status := directory.VenueStatus{Players: 1000}
		for i := range status.Players {
			status.Names = append(status.Names, fmt.Sprintf("P%03d", i))
		}
		f.now.Store(&status)
		f.says("/", "1,000 online", "P023 and 976 more", "!P024")
	})
}

func TestTheGuideFollowsTheHall(t *testing.T) {
	const config = "halls.main: {rounds: 2, bots: false, minigames.selection-mode: disabled}"
	onFakeClock(t, config, func(_ *testing.T, f *fixture) {
		f.says("/guide", "2 in all", "Moon Howl", "!Bots fill", "!Play the minigame")
	})
}

func TestAGameSaysWhoCanPlayIt(t *testing.T) {
	const config = "games: {merge.vip-only: true, sort.permission: games.sort, sudoku: false, wave: false}"
	onFakeClock(t, config, func(t *testing.T, f *fixture) {
		name := f.names.game
		f.says("/games", name("merge")+" VIP only", name("sort")+" Needs a role", name("wave")+" Contests only",
			"!"+name("sudoku"))
		f.says("/games/sudoku", "Switched off", "!/play")
		f.says("/games/wave", "Contests only", "!/play")
		f.says("/games/merge", "/play merge VIP only")
		f.says("/", "!"+name("wave"))
		if got := decode[boardView](f, "/api/games/sudoku").Game.Access; got != switchedOff {
			t.Errorf("the access is %s", got)
		}
	})
}

func TestAGamesPageShowsItsViewOfToday(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		board := newFixture(t, "games.view: board\nprogress.medals: false")
		f.says("/games/spot", "one cracked block. Can you", "Find the one cracked", "Diamond: 100% in 11 s")
		board.says("/games/spot", "a little brighter", "Aim at the tile", "!Medals")
		var addresses []string
		for f, wantsSky := range map[*fixture]bool{f: true, board: false} {
			address := captures(`src="(games/spot/[^"]*)"`, f.expect(http.StatusOK, "/games/spot"))[0]
			drawn := must(png.Decode(strings.NewReader(f.expect(http.StatusOK, "/"+address))))
			_, _, blue, _ := drawn.At(0, 0).RGBA()
			if blue > 0xe000 != wantsSky || slices.Contains(addresses, address) {
				t.Errorf("%s has the corner %v", address, drawn.At(0, 0))
			}
			addresses = append(addresses, address)
		}
		f.expect(http.StatusNotFound, "/games/chess/picture.png")
	})
}

func TestASongsChartsAreToldApart(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		now := f.play("Ann", "rhythm", bots.Hard, 1)
		earlier := now
		earlier.ID, earlier.Board = store.NewID(), "rhythm-z"
		f.saved(earlier)
		f.says("/games/rhythm", "!version")
		f.saved(now)
		time.Sleep(time.Second)
		first, second := now.BoardLabel+", version 1 of 2", now.BoardLabel+", version 2 of 2"
		f.says("/games/rhythm", first+" 1 play", second+" 1 play Now")
		f.says("/players/Ann", first, second)
	})
}

func TestASongsReplayHasItsTitle(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		run := f.play("Ann", "rhythm", bots.Hard, 1)
		page := f.saved(run)
		f.says(page, run.BoardLabel+" · Ann")
		replay := must(f.replayOf(must(f.store.Run(t.Context(), run.ID))))
		if "♪ "+replay.Setup.Title != run.BoardLabel {
			t.Errorf("the pictures have the title %q", replay.Setup.Title)
		}
	})
}

func TestSearchFindsPartOfAName(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		for _, name := range []string{"Kitty_Cat", "Kit", "MrKit", "Bobby"} {
			f.save(0, store.Change{Visit: new(storetest.Player(name))})
		}
		for query, want := range map[string]string{
			"search=kit": "Kit MrKit Kitty_Cat", "name=IT": "Kit MrKit Kitty_Cat", "search=_": "Kitty_Cat",
			"search=%25": "", "search=%00%ff": "", "": "",
		} {
			found := captures(`<b>([^<]*)</b>`, f.expect(http.StatusOK, "/players?"+query))
			if got := strings.Join(found, " "); got != want {
				t.Errorf("%s finds %q, want %q", query, got, want)
			}
		}
		id := storetest.Player("Bobby").ID.String()
		f.redirects(map[string]string{
			"/players?name=kit": "players/kit", "/players?search=+bobby": "players/bobby",
			"/players?search=" + id: "players/" + id,
		})
	})
}

func (f *fixture) redirects(targets map[string]string) {
	f.t.Helper()
	for path, want := range targets {
		if got := f.get(path); got.Code != http.StatusSeeOther || got.Header().Get("Location") != want {
			f.t.Errorf("%s: %d to %q, want %q", path, got.Code, got.Header().Get("Location"), want)
		}
	}
}

func TestNearlyRightAddressesLeadOn(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		f.redirects(map[string]string{
			"/games/": "../games", "/api/games/": "../games", "/top": "top/wins", "/top/": "../top",
			"/games/merge/?period=day": "../merge?period=day", "/songs/": "../songs",
		})
		for _, list := range []string{"/contests", "/top/wins", "/games/merge", "/players", "/songs", "/tournaments"} {
			if page := f.expect(http.StatusNotFound, list+"?page=9"); !strings.Contains(page, "that many pages") {
				f.t.Errorf("%s: %s", list, page)
			}
		}
	})
}

// A message that is missing would show as its key, on a page that a test may never reach.
func TestEveryMessageThatIsNamedExists(t *testing.T) {
	language, sources := newFixture(t, "").names.language(), os.DirFS(".")
	for _, file := range append(must(filepath.Glob("*.go")), must(fs.Glob(sources, "templates/*"))...) {
		for _, key := range captures(`"(web\.[a-z.-]*[a-z])"`, string(must(fs.ReadFile(sources, file)))) {
			if !language.Has(key) {
				t.Errorf("%s: there is no message %s", file, key)
			}
		}
	}
}
