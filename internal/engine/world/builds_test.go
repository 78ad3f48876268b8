package world

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func redHall(t testing.TB) *Hall {
	t.Helper()
	hall, err := BuiltinHall("red")
	if err != nil {
		t.Fatal(err)
	}
	return hall
}

// flood returns every position that can be reached by steps.
func flood(start Pos, steps func(Pos) []Pos) map[Pos]bool {
	seen := map[Pos]bool{start: true}
	for queue := []Pos{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range steps(queue[0]) {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return seen
}

func beside(p Pos) []Pos {
	return []Pos{{p.X + 1, p.Y, p.Z}, {p.X - 1, p.Y, p.Z}, {p.X, p.Y, p.Z + 1}, {p.X, p.Y, p.Z - 1}}
}

// walk returns the blocks that a player can reach on foot, jumping and falling.
// It fails the test if one of them has no way back.
func walk(t *testing.T, w *World, from Spot) map[Pos]bool {
	t.Helper()
	const jump = 1.25
	g := groundOf(w)
	leadsTo := map[Pos][]Pos{}
	start := blockAt(from.Moved(0, 0, -0.01))
	reached := flood(start, func(p Pos) (steps []Pos) {
		feet := float64(p.Y) + g.height(p.X, p.Y, p.Z)
		for _, next := range beside(p) {
			for next.Y++; next.Y >= floorY && g.height(next.X, next.Y, next.Z) == 0; {
				next.Y--
			}
			if landing, ok := g.standingOn(next.X, next.Y, next.Z); ok && landing <= feet+jump {
				steps = append(steps, next)
				leadsTo[next] = append(leadsTo[next], p)
			}
		}
		return steps
	})
	canReturn := flood(start, func(p Pos) []Pos { return leadsTo[p] })
	for p := range reached {
		if !canReturn[p] {
			t.Errorf("a player is stuck on %v", p)
		}
	}
	return reached
}

// wantSealed floods the air up to a height, and fails if that leaves the world.
func wantSealed(t *testing.T, w *World, from Spot, top int) map[Pos]bool {
	t.Helper()
	g := groundOf(w)
	return flood(blockAt(from), func(p Pos) []Pos {
		if _, inside := w.offset(p.X, p.Y, p.Z); !inside {
			t.Fatalf("there is a way out at %v", p)
		}
		return slices.DeleteFunc(append(beside(p), Pos{p.X, p.Y + 1, p.Z}, Pos{p.X, p.Y - 1, p.Z}), func(p Pos) bool {
			return p.Y > top || g.height(p.X, p.Y, p.Z) == 1
		})
	})
}

func wantStanding(t *testing.T, w *World, spots ...Spot) {
	t.Helper()
	g := groundOf(w)
	for _, spot := range spots {
		under := blockAt(spot.Moved(0, 0, -0.01))
		if feet, ok := g.standingOn(under.X, under.Y, under.Z); !ok || feet != spot.Y {
			t.Errorf("nobody can stand at %v, on %s", spot, w.Block(under.X, under.Y, under.Z))
		}
	}
}

func wantClear(t *testing.T, w *World, spot Spot, ahead, side, up float64) {
	t.Helper()
	for a := 0.0; a <= ahead; a += 0.5 {
		for r := -side; r <= side; r += 0.1 {
			for u := 0.01; u <= up; u += 0.49 {
				if at := blockAt(spot.Moved(a, r, u)); w.Index(at.X, at.Y, at.Z) != 0 {
					t.Fatalf("%s at %v is in the way of %v", w.Block(at.X, at.Y, at.Z), at, spot)
				}
			}
		}
	}
}

func wantFacing(t *testing.T, spot, target Spot, tolerance float64) {
	t.Helper()
	if off := math.Remainder(float64(spot.Yaw-spot.Facing(target).Yaw), 360); math.Abs(off) > tolerance {
		t.Errorf("%v looks %.0f degrees away from %v", spot, off, target)
	}
}

func TestSpotDirections(t *testing.T) {
	for yaw, want := range map[float32]Pos{0: {-1, 3, 2}, 90: {-2, 3, -1}, 180: {1, 3, -2}, -90: {2, 3, 1}} {
		spot := Spot{0.5, 0, 0.5, yaw}
		if got := blockAt(spot.Moved(2, 1, 3)); got != want {
			t.Errorf("yaw %v: moved to %v, want %v", yaw, got, want)
		}
		wantFacing(t, spot, spot.Moved(1, 0, 0), 0.01)
	}
}

func TestContains(t *testing.T) {
	w := newBuilder(Pos{-2, 64, -2}, Pos{1, 65, 1}).world
	for spot, want := range map[Spot]bool{
		{X: -2, Y: 64, Z: 1.9}: true, {Y: 68.9}: true,
		{X: 2, Y: 65}: false, {Y: 63.9}: false, {Y: 69}: false, {Y: 65, Z: math.NaN()}: false,
	} {
		if got := w.Contains(spot.X, spot.Y, spot.Z); got != want {
			t.Errorf("Contains(%v) = %v", spot, got)
		}
	}
}

func TestLobbySpots(t *testing.T) {
	checkLobbySpots(t, BuiltinLobby(fullRows()))
	checkLobbySpots(t, BuiltinLobby(withExtra(extraSlots)))
}

func checkLobbySpots(t *testing.T, l *Lobby) {
	wantStanding(t, l.World, l.Spawn, l.Host, l.GamesHost, *l.FriendsHost, l.Keeper, l.Exit, l.Play)
	wantStanding(t, l.World, l.Booths...)
	for _, character := range []Spot{l.Host, l.GamesHost, *l.FriendsHost, l.Keeper} {
		wantFacing(t, character, l.Spawn, 0.01)
		wantFacing(t, l.Spawn, character, 35)
	}
	wantClear(t, l.World, l.Play, 5, 4, 5)
	wantClear(t, l.World, l.Leaderboard, 3, 3, 4)
	reached := walk(t, l.World, l.Spawn)
	for _, booth := range l.Booths {
		wantClear(t, l.World, booth, 2, 1.4, 2.5)
		if front := blockAt(booth.Moved(2, 0, -2)); !reached[front] {
			t.Errorf("the booth at %v cannot be walked to", booth)
		}
	}
}

func TestNobodyCanLeaveTheLobby(t *testing.T) {
	checkLobbyIsClosed(t, BuiltinLobby(fullRows()))
	checkLobbyIsClosed(t, BuiltinLobby(withExtra(extraSlots)))
}

func checkLobbyIsClosed(t *testing.T, l *Lobby) {
	const highest = floorY + 10
	for block := range walk(t, l.World, l.Spawn) {
		if block.Y+4 > highest {
			t.Errorf("a player can climb to %v, and jump the wall", block)
		}
	}
	if wantSealed(t, l.World, l.Spawn, highest)[blockAt(l.Play)] {
		t.Error("the room for private boards is open to the lobby")
	}
	wantSealed(t, l.World, l.Play, math.MaxInt)
}

func TestHallSpots(t *testing.T) {
	h := redHall(t)
	wantStanding(t, h.World, slices.Concat([]Spot{h.Spawn, h.Stage}, h.Contestants[:], h.Seats[:], h.Podium[:])...)
	wantFacing(t, h.Spawn, h.Stage, 0.01)
	wantClear(t, h.World, h.Screen.Moved(0, 0, -h.ScreenWidth*3/8), 8, h.ScreenWidth/2, h.ScreenWidth*3/4)
	offCentre := 0.0
	for i, contestant := range h.Contestants {
		wantClear(t, h.World, contestant, 4, 1.6, 5)
		wantFacing(t, contestant, h.Spawn, 45)
		if offCentre += contestant.X - h.Stage.X; i%2 == 1 && math.Abs(offCentre) > 1e-9 {
			t.Errorf("the first %d contestants are off centre by %v", i+1, offCentre)
		}
	}
	for i := 1; i < Seats; i++ {
		if h.Seats[i].X >= h.Seats[i-1].X {
			t.Errorf("seat %d is not to the right of seat %d", i, i-1)
		}
	}
	if h.Podium[0].Y <= h.Podium[1].Y || h.Podium[1].Y <= h.Podium[2].Y {
		t.Errorf("the podium does not step down: %v", h.Podium)
	}
}

func TestStageAndSeatsAreClosedAndApart(t *testing.T) {
	h := redHall(t)
	walk(t, h.World, h.Spawn)
	walk(t, h.World, h.Stage)
	wantSealed(t, h.World, h.Stage, math.MaxInt)
	if wantSealed(t, h.World, h.Spawn, math.MaxInt)[blockAt(h.Stage)] {
		t.Error("a spectator can get on the stage")
	}
}

func TestHallColours(t *testing.T) {
	for _, colour := range Colours() {
		h, err := BuiltinHall(colour)
		if err != nil || !slices.Contains(h.Palette(), colour+"_wool") {
			t.Errorf("the %s hall has no banners of its colour (%v)", colour, err)
		}
	}
	if _, err := BuiltinHall("gold"); err == nil || !strings.Contains(err.Error(), "light_blue") {
		t.Errorf("an unknown colour gave %v, want the choices", err)
	}
}

func TestPiecesTurnAndMirror(t *testing.T) {
	b := newBuilder(Pos{-3, floorY, -3}, Pos{3, floorY, 3})
	for _, side := range b.cursor().sides() {
		turned := side.facing(west)
		turned.put(0, 0, 2, turned.stairs("oak", south, "top"))
		turned.fill(0, 0, 1, 1, 0, 1, "oak_fence")
	}
	w := b.finish()
	for at, want := range map[Pos]string{
		{X: -2}:      "oak_stairs[facing=west,half=top]",
		{X: 2}:       "oak_stairs[facing=east,half=top]",
		{X: -1}:      "oak_fence[east=false,north=false,south=true,west=false]",
		{X: 1, Z: 1}: "oak_fence[east=false,north=true,south=false,west=false]",
	} {
		if got := w.Block(at.X, floorY, at.Z); got != want {
			t.Errorf("%v is %s, want %s", at, got, want)
		}
	}
}

func BenchmarkLobby(b *testing.B) {
	for b.Loop() {
		BuiltinLobby(fullRows())
	}
}

func BenchmarkHall(b *testing.B) {
	for b.Loop() {
		redHall(b)
	}
}
