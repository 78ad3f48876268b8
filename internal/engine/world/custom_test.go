package world

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

func yard(t *testing.T) *World { return mustRead(t, fixture(t, "yard-v2")) }

func wantApart(t *testing.T, spots []Spot) {
	t.Helper()
	seen := map[Pos]bool{}
	for _, spot := range spots {
		if seen[blockAt(spot)] {
			t.Errorf("two spots share %v", spot)
		}
		seen[blockAt(spot)] = true
	}
}

func TestDerivedLobby(t *testing.T) {
	w := yard(t)
	l, err := NewLobby(w, fullRows(), LobbySpots{})
	if err != nil {
		t.Fatal(err)
	}
	spots := []Spot{l.Spawn, l.Host, l.GamesHost, l.Keeper, l.Leaderboard, l.Exit, l.Play}
	for _, booth := range l.Booths {
		spots = append(spots, booth.Moved(0, 0, -1))
		wantFacing(t, booth, l.Spawn, 60)
	}
	wantStanding(t, l.World, spots...)
	wantApart(t, spots)
	wantFacing(t, l.Spawn, l.Host, 0.01)
	wantClear(t, l.World, l.Play, 5, 4, 5)
	wantSealed(t, l.World, l.Play, math.MaxInt)
	if got := l.Block(-14, 65, -12); got != "gold_block" {
		t.Errorf("adding the room left %s where the gold was", got)
	}
	if !l.Contains(l.Play.X, l.Play.Y, l.Play.Z) || l.Contains(12, 60, 12) || w.Index(0, 63, 0) != 0 {
		t.Error("only the lobby should have the room, and only the room should be playable below the build")
	}
}

func TestDerivedHall(t *testing.T) {
	for _, given := range []HallSpots{{}, {Stage: &Spot{-5.5, 65, 0.5, -90}}, {Spawn: &Spot{3.5, 65, -6.5, 0}}} {
		h, err := NewHall(yard(t), given)
		if err != nil {
			t.Fatal(err)
		}
		spots := slices.Concat([]Spot{h.Spawn, h.Stage}, h.Contestants[:], h.Seats[:], h.Podium[:])
		wantStanding(t, h.World, spots...)
		wantApart(t, spots)
		wantFacing(t, h.Spawn, h.Stage, 0.01)
		wantFacing(t, h.Stage, h.Spawn, 0.01)
		wantClear(t, h.World, h.Screen.Moved(0, 0, -3), 0, 4, 6)
	}
}

func TestGivenSpotsAreKept(t *testing.T) {
	first, play := Spot{2.25, 65, 3.75, 12}, Spot{8, 65, 8, 180}
	h, err := NewHall(yard(t), HallSpots{Contestants: []Spot{first}, Screen: &Spot{Y: 80}})
	if err != nil || h.Contestants[0] != first || h.Screen.Y != 80 {
		t.Fatalf("got %+v, %v", h, err)
	}
	wantStanding(t, h.World, h.Contestants[:]...)
	w := yard(t)
	l, err := NewLobby(w, fullRows(), LobbySpots{Play: &play, Booths: []Spot{first}})
	if err != nil || l.World != w || l.Play != play || l.Booths[0] != first {
		t.Errorf("got %+v, %v", l, err)
	}
}

func TestWhereAPlayerMayBePut(t *testing.T) {
	w := yard(t)
	w.blocks[w.size.X+1] = 0 // a hole in the floor, at -14 -13
	for spot, want := range map[Spot]string{
		{X: -11.5, Y: 65.5, Z: -11.5}: "", // on a stair
		{X: -9.5, Y: 65.5, Z: -11.5}:  "", // on a slab
		{X: -7.5, Y: 65.06, Z: -11.5}: "", // on a carpet
		{X: -11.5, Y: 65, Z: -11.5}:   "inside a block (oak_stairs",
		{X: -9.5, Y: 65, Z: -11.5}:    "inside a block (oak_slab",
		{X: -13.5, Y: 65, Z: -11.5}:   "inside a block (gold_block)",
		{X: -5.5, Y: 65, Z: -11.5}:    "inside a block (stone)", // the head is
		{X: -13.5, Y: 65, Z: -12.5}:   "no floor",
		{X: 100, Y: 65}: "spawn: 100 65 0 is outside the build, which spans x -15 to 16, " +
			"y 64 to 70 and z -14 to 14",
		{X: 3, Y: math.NaN()}:             "outside the build",
		{3, 65, 3, float32(math.Inf(-1))}: "yaw",
	} {
		_, err := NewHall(w, HallSpots{Spawn: &spot})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", spot, err, want)
		}
	}
}

func TestEveryBadSpotIsReported(t *testing.T) {
	good := Spot{X: 3, Y: 65}
	_, err := NewHall(yard(t), HallSpots{Seats: []Spot{good, {}}, Podium: []Spot{good, good, good, good}})
	var first *SpotError
	if !errors.As(err, &first) || first.Name != "seats" || first.Index != 1 ||
		!strings.Contains(err.Error(), "podium: 3 65 0 is one too many") {
		t.Errorf("got %v", err)
	}
}

func TestTinyAndEmptyBuilds(t *testing.T) {
	h, err := NewHall(mustRead(t, oneBlock(t, "Width", int16(1))), HallSpots{})
	if err != nil {
		t.Fatal(err)
	}
	wantStanding(t, h.World, h.Spawn, h.Contestants[7], h.Seats[19])
	_, err = NewLobby(mustRead(t, oneBlock(t, "Palette", compound{"air": int32(0)})), fullRows(), LobbySpots{})
	if err == nil || !strings.Contains(err.Error(), "no floor") {
		t.Errorf("a build of air gave %v", err)
	}
}
