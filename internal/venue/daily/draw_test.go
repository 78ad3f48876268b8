package daily

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawWith(t *testing.T, config string) draw {
	path := filepath.Join(t.TempDir(), "halls.yml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	snapshot, _, err := must(content.NewLoader(path, false, all.Games(), protocol.NewVersions())).Load()
	if err != nil {
		t.Fatal(err)
	}
	return draw{content: snapshot, library: music.NewLibrary("")}
}

func TestServersWithDifferentConfigsPlayTheSameSong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Open(t, store.Options{Memory: true})
		one := drawWith(t, "daily.pool: [rhythm]")
		first := must(one.today(t.Context(), s)).prepared
		second := must(drawWith(t, "games.rhythm.lane-count: 4").today(t.Context(), s)).prepared
		if !reflect.DeepEqual(first.Setup, second.Setup) || first.Board != second.Board {
			t.Errorf("the setups differ:\n%+v\n%+v", first.Setup, second.Setup)
		}
		usual := must(content.Prepare(one.library, first.Game, first.Setup))
		if reflect.DeepEqual(first.Setup.Chart, usual.Setup.Chart) {
			t.Error("the chart is the jukebox's")
		}
	})
}

func TestOpenGamesTakeTurnsOnNewSeeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Open(t, store.Options{Memory: true})
		d := drawWith(t, "daily.pool: [whack, maze, timing, word, math]\ngames: {word: false, math.vip-only: true}")
		games, seeds := map[string]int{}, map[uint32]bool{}
		for range 6 {
			today := must(d.today(t.Context(), s))
			games[today.Game]++
			seeds[today.prepared.Setup.Seed] = true
			time.Sleep(24 * time.Hour) // On the fake clock.
		}
		if !reflect.DeepEqual(games, map[string]int{"whack": 2, "maze": 2, "timing": 2}) || len(seeds) != 6 {
			t.Errorf("the games were %v, on %d seeds", games, len(seeds))
		}
	})
}

func TestShuffledLanesKeepTheRhythmAndNeverCrowdAKey(t *testing.T) {
	const notes, lanes, seeds = 200, 4, 50
	moved := 0
	for seed := range uint32(seeds) {
		chance := minigames.NewRand(seed)
		var chart []minigames.Note
		var freeAt [lanes]minigames.Millis
		for at := minigames.Millis(0); len(chart) < notes; at += 125 * minigames.Millis(chance.Below(4)) {
			note := minigames.Note{At: at, Lane: chance.Below(lanes), Hold: 600 * minigames.Millis(chance.Below(8)/7)}
			if at >= freeAt[note.Lane] {
				chart, freeAt[note.Lane] = append(chart, note), at+note.Hold+laneRest
			}
		}
		clear(freeAt[:])
		for i, note := range shuffleLanes(chart, chance) {
			if note.At != chart[i].At || note.Hold != chart[i].Hold || note.At < freeAt[note.Lane] {
				t.Fatalf("seed %d: %+v became %+v, in a lane busy until %d", seed, chart[i], note, freeAt[note.Lane])
			}
			if freeAt[note.Lane] = note.At + note.Hold + laneRest; note.Lane != chart[i].Lane {
				moved++
			}
		}
	}
	if share := float64(moved) / notes / seeds; share < 0.7 || share > 0.8 {
		t.Errorf("%.2f of the notes moved, want about three in four", share)
	}
}
