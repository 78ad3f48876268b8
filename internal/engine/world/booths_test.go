package world

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func games(stage, catalog, arcade int) []Row {
	return slices.Concat(slices.Repeat([]Row{StageRow}, stage), slices.Repeat([]Row{CatalogRow}, catalog),
		slices.Repeat([]Row{ArcadeRow}, arcade))
}

func fullRows() []Row { return games(stageBooths, catalogBooths, arcadeBooths) }

func withExtra(count int) []Row { return append(fullRows(), games(0, count, 0)...) }

func yardLobby(t *testing.T, games []Row, booths ...Spot) *Lobby {
	t.Helper()
	lobby, err := NewLobby(yard(t), games, LobbySpots{Booths: booths})
	if err != nil {
		t.Fatal(err)
	}
	return lobby
}

func allSpots(l *Lobby) []Spot {
	return append([]Spot{l.Spawn, l.Host, l.GamesHost, l.Keeper, l.Leaderboard, l.Exit, l.Play}, l.Booths...)
}

func fingerprint(l *Lobby) string {
	hash := sha256.New()
	fmt.Fprint(hash, l.origin, l.size, l.palette, l.blocks)
	for _, spot := range allSpots(l) {
		fmt.Fprintf(hash, "%.2f", spot)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// The fingerprints were taken from the released code.
func TestAnOwnersLobbyHasTheReleasedBlocksAndSpots(t *testing.T) {
	for want, lobby := range map[string]*Lobby{
		"abcf816418d32f94": yardLobby(t, fullRows()),
		"bf2ec8514ae89ba5": yardLobby(t, fullRows(), Spot{2.25, 65, 3.75, 12}, Spot{-3.5, 66, 8.5, 90}),
	} {
		if got := fingerprint(lobby); got != want {
			t.Errorf("got the lobby %s, want %s", got, want)
		}
	}
}

func TestAGameTakesItsOwnRowThenAnotherThenAPedestal(t *testing.T) {
	for name, test := range map[string]struct {
		games []Row
		want  []int
	}{
		"mixed":          {[]Row{ArcadeRow, StageRow, CatalogRow, ArcadeRow}, []int{17, 0, 5, 18}},
		"a row too long": {append(games(0, 0, 10), StageRow), []int{17, 18, 19, 20, 21, 22, 23, 24, 1, 2, 0}},
	} {
		if got := assignSlots(test.games); !slices.Equal(got, test.want) {
			t.Errorf("%s: got the slots %v, want %v", name, got, test.want)
		}
	}
	if got := assignSlots(games(6, 12, 8)); got[5] != rowSlots || got[6] != 5 || got[25] != 24 {
		t.Errorf("a sixth stage game gave the slots %v", got)
	}
	if got := assignSlots(games(100, 0, 0)); len(got) != 45 || !slices.IsSorted(got) || got[44] != 44 {
		t.Errorf("a hundred games got the slots %v", got)
	}
}

func TestOnlyThePedestalsInUseAreBuilt(t *testing.T) {
	usual, one := BuiltinLobby(fullRows()), BuiltinLobby(withExtra(1))
	for i, booth := range BuiltinLobby(withExtra(extraSlots)).Booths[rowSlots:] {
		at := blockAt(booth.Moved(0, 0, -1))
		if was := usual.Block(at.X, at.Y, at.Z); was != Air {
			t.Errorf("pedestal %d replaces %s", i, was)
		}
		if built := one.Block(at.X, at.Y, at.Z) != Air; built != (i == 0) {
			t.Errorf("with one extra game, pedestal %d is built: %t", i, built)
		}
	}
}

func TestPedestalsCutOffNoFloor(t *testing.T) {
	usual, full := BuiltinLobby(fullRows()), BuiltinLobby(withExtra(extraSlots))
	reached := walk(t, full.World, full.Spawn)
	for at := range walk(t, usual.World, usual.Spawn) {
		if !reached[at] && !reached[Pos{at.X, at.Y + 1, at.Z}] {
			t.Errorf("%v can no longer be reached", at)
		}
	}
}

func TestExtraBoothsMoveNothingAndKeepTheirDistance(t *testing.T) {
	for name, build := range map[string]func([]Row) *Lobby{
		"built in":  BuiltinLobby,
		"schematic": func(games []Row) *Lobby { return yardLobby(t, games) },
		"given":     func(games []Row) *Lobby { return yardLobby(t, games, Spot{8.5, 66, 0.5, 90}) },
	} {
		usual, full := allSpots(build(fullRows())), allSpots(build(withExtra(extraSlots+1)))
		if len(full) != len(usual)+extraSlots || !slices.Equal(full[:len(usual)], usual) {
			t.Fatalf("%s: the spots were %v, and are now %v", name, usual, full)
		}
		for i := len(usual); i < len(full); i++ {
			for _, other := range full[:i] {
				if math.Hypot(full[i].X-other.X, full[i].Z-other.Z) < 2.8 && math.Abs(full[i].Y-other.Y) < 3 {
					t.Errorf("%s: the booth at %v is too near %v", name, full[i], other)
				}
			}
		}
	}
}

func TestEveryGameMayBeGivenABoothAndNoMore(t *testing.T) {
	given := slices.Repeat([]Spot{{X: 3, Y: 66}}, MaxBooths+2)
	if got := yardLobby(t, games(len(given), 0, 0), given...).Booths; !slices.Equal(got, given) {
		t.Errorf("got %v", got)
	}
	_, err := NewLobby(yard(t), games(0, 0, 2), LobbySpots{Booths: given[:3]})
	if err == nil || !strings.Contains(err.Error(), "give at most 2") {
		t.Errorf("three booths for two games gave %v", err)
	}
}
