package world

import (
	"math"
	"slices"
	"testing"
)

// drawn makes a build of a plan, north first: a floor everywhere, # for a wall and D for a shut door.
func drawn(rows ...string) *World {
	low := Pos{-len(rows[0]) / 2, floorY, -len(rows) / 2}
	b := newBuilder(low, Pos{low.X + len(rows[0]) - 1, floorY + 6, low.Z + len(rows) - 1})
	for z, row := range rows {
		for x, mark := range row {
			for y := range 7 {
				block := map[rune]string{'.': Air, '#': "stone", 'D': "oak_door[open=false]"}[mark]
				if y == 0 {
					block = "stone"
				}
				at, _ := b.world.offset(low.X+x, floorY+y, low.Z+z)
				b.world.blocks[at] = b.index(block)
			}
		}
	}
	return b.world
}

// cottage has a small room in the middle, and a long one to the south.
func cottage() *World {
	return drawn(
		".................",
		".................",
		".................",
		".................",
		".................",
		"......##D##......",
		"......#...#......",
		"......#...#......",
		"......#...#......",
		"########.########",
		"#...............#",
		"#...............#",
		"#...............#",
		"#...............#",
		"#...............#",
		"#################",
	)
}

// wantNoWall walks the straight line between two spots.
func wantNoWall(t *testing.T, w *World, from, to Spot) {
	t.Helper()
	for gone := 0.0; gone < math.Hypot(to.X-from.X, to.Z-from.Z); gone += 0.1 {
		if at := blockAt(from.Facing(to).Moved(gone, 0, 1)); w.Index(at.X, at.Y, at.Z) != 0 {
			t.Errorf("%s at %v is between %v and %v", w.Block(at.X, at.Y, at.Z), at, from, to)
			return
		}
	}
}

func TestTheDefaultSpawnSeesItsHostsAcrossOpenFloor(t *testing.T) {
	l, err := NewLobby(cottage(), fullRows(), LobbySpots{})
	if err != nil || l.Unplaced != nil {
		t.Fatal(err, l)
	}
	wantClear(t, l.World, l.Spawn, 5, 0.4, 2)
	wantFacing(t, l.Spawn, l.Host, 0.01)
	hosts := []Spot{l.Host, l.GamesHost, l.Keeper}
	for i, host := range hosts {
		wantNoWall(t, l.World, l.Spawn, host)
		if next := hosts[(i+1)%len(hosts)]; math.Hypot(host.X-next.X, host.Z-next.Z) < 2 {
			t.Errorf("%v touches %v", host, next)
		}
	}
}

func TestAGivenSpawnKeepsItsHostOnItsSideOfADoor(t *testing.T) {
	spawn := Spot{0.5, 65, 0.5, 180}
	l, err := NewLobby(cottage(), nil, LobbySpots{Spawn: &spawn})
	if err != nil || l.Spawn != spawn {
		t.Fatal(err, l)
	}
	wantNoWall(t, l.World, spawn, l.Host)
}

func TestContestantsStandSideBySideWhereThereIsRoom(t *testing.T) {
	h, err := NewHall(cottage(), HallSpots{})
	if err != nil || h.Unplaced != nil || h.Abreast != Contestants {
		t.Fatal(err, h)
	}
	for _, seat := range h.Seats {
		if ahead, right := offsets(h.Spawn, seat); ahead > 0.5 && ahead < 3.5 && math.Abs(right) < 1.5 {
			t.Errorf("the seat at %v blocks the view from %v", seat, h.Spawn)
		}
	}
	row, _ := offsets(h.Stage, h.Contestants[0])
	for i, spot := range h.Contestants {
		wantNoWall(t, h.World, h.Spawn, spot)
		if ahead, _ := offsets(h.Stage, spot); math.Abs(ahead-row) > 0.01 || row >= 0 {
			t.Errorf("contestant %d is %.0f ahead of the stage, and the first is %.0f", i+1, ahead, row)
		}
		for _, other := range h.Contestants[:i] {
			if sideways(other, spot) < 1.99 {
				t.Errorf("%v touches %v", spot, other)
			}
		}
	}
}

func TestATinyBuildSaysWhatDidNotFit(t *testing.T) {
	w := drawn("...", "...", "...")
	l, err := NewLobby(w, fullRows(), LobbySpots{})
	if err != nil || len(l.Booths) != 3 || !slices.Equal(l.Unplaced, []Shortage{{"booths", 22, 25}}) {
		t.Errorf("got %+v, %v", l, err)
	}
	h, err := NewHall(w, HallSpots{})
	if want := []Shortage{{"contestants", 1, 8}, {"podium", 3, 3}, {"seats", 20, 20}}; err != nil ||
		!slices.Equal(h.Unplaced, want) {
		t.Errorf("got %+v, %v", h, err)
	}
}

func TestASpotIsTurnedAwayFromAWall(t *testing.T) {
	w := cottage()
	for name, c := range map[string]struct {
		spot   Spot
		yaw    float32
		blocks int
	}{
		"in the open":     {Spot{0.5, floorY + 1, -6.5, 90}, 90, 3},
		"facing a wall":   {Spot{3.5, floorY + 1, 6.5, 0}, 90, 3},
		"in a small room": {Spot{-0.5, floorY + 1, -0.5, 180}, 270, 2},
	} {
		turned, blocks := NewTerrain(w).TurnedToClear(c.spot, 3)
		if turned.Yaw != c.yaw || blocks != c.blocks {
			t.Errorf("%s: %d blocks at %v degrees, want %d at %v", name, blocks, turned.Yaw, c.blocks, c.yaw)
		}
		wantNoWall(t, w, turned, turned.Moved(float64(blocks), 0, 0))
	}
}

func TestSpotsBesideOneEndAtAWall(t *testing.T) {
	for name, c := range map[string]struct {
		spot Spot
		xs   []float64
	}{
		"in the open":        {Spot{0.5, floorY + 1, -6.5, 180}, []float64{1.5, -0.5, 2.5, -1.5, 3.5, -2.5}},
		"in a small room":    {Spot{-0.5, floorY + 1, -0.5, 180}, []float64{0.5, 1.5}},
		"off centre":         {Spot{-0.2, floorY + 1, -0.5, 180}, []float64{0.8}},
		"at the build's end": {Spot{7.5, floorY + 1, -6.5, 180}, []float64{8.5, 6.5, 5.5, 4.5}},
	} {
		var xs []float64
		for _, spot := range NewTerrain(cottage()).Beside(c.spot, 3) {
			xs = append(xs, math.Round(spot.X*10)/10)
		}
		if !slices.Equal(xs, c.xs) {
			t.Errorf("%s: got %v, want %v", name, xs, c.xs)
		}
	}
}

func TestNoSpotBesideOneIsInsideAnotherBlock(t *testing.T) {
	for _, c := range []struct {
		own, beside string
		feet        float64
		spots       int
	}{
		{"dirt_path", "dirt_path", 15.0 / 16, 2},
		{"dirt_path", "grass_block", 15.0 / 16, 0},
		{"red_carpet", Air, 1.0 / 16, 2},
		{"oak_slab[type=bottom]", "oak_stairs[half=bottom]", 0.5, 0},
		{Air, "fire", 0, 0},
		{Air, "cobweb", 0, 0},
	} {
		b := newBuilder(Pos{-2, floorY, -2}, Pos{2, floorY + 5, 2})
		b.cursor().fill(-2, 0, -2, 2, 0, 2, "stone")
		b.cursor().fill(-1, 1, 0, 1, 1, 0, c.beside)
		b.cursor().put(0, 1, 0, c.own)
		if got := NewTerrain(b.world).Beside(Spot{0.5, floorY + 1 + c.feet, 0.5, 0}, 1); len(got) != c.spots {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
