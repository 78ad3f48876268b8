package world

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func emptyArena(t *testing.T, side, stallsHeight, plots int) *Arena {
	t.Helper()
	plot := &minigames.Arena{
		Min: minigames.Cell{Y: -1}, Max: minigames.Cell{X: side - 1, Y: 3, Z: side - 1},
		Start: minigames.Vec{X: 1, Z: 1}, Build: func(*minigames.Builder) {}, Tool: "stick", StallsHeight: stallsHeight,
	}
	scenery, err := (&minigames.Definition{Arena: plot}).BuildArena()
	if err != nil {
		t.Fatal(err)
	}
	return NewArena(plot, scenery, plots)
}

func TestASeatSeesAllOfItsPlot(t *testing.T) {
	const side, eyeHeight, steps = 15, 1.62, 400
	for _, height := range []int{1, 3, 5, 18} {
		built := emptyArena(t, side, height, 3)
		for i, seat := range built.Seats {
			wantStanding(t, built.World, seat)
			if !built.InStalls(seat.X, seat.Y, seat.Z) {
				t.Errorf("at height %d, seat %d is outside the stalls", height, i)
			}
			// From the highest stalls, a spectator's own floor hides the nearest rows.
			for _, corner := range []Pos{{}, {X: side}, {Z: side - 2}, {X: side, Z: side - 2}} {
				eye, origin := minigames.Vec{X: seat.X, Y: seat.Y + eyeHeight, Z: seat.Z}, built.Plots[i]
				ground := minigames.Vec{X: float64(origin.X), Y: float64(origin.Y), Z: float64(origin.Z)}.
					Plus(float64(corner.X), 0, float64(corner.Z))
				for step := range steps {
					at := eye.Toward(ground, float64(step)/steps)
					block := built.Block(int(math.Floor(at.X)), int(math.Floor(at.Y)), int(math.Floor(at.Z)))
					if block != Air && block != "barrier" {
						t.Fatalf("at height %d, %s at %v hides %v from seat %d", height, block, at, corner, i)
					}
				}
			}
		}
	}
}

func TestEightOfTheWidestPlotsAreInView(t *testing.T) {
	built := emptyArena(t, 37, 0, 8)
	terrain := NewTerrain(built.World)
	if centre := (terrain.west + terrain.east) / 2; max(centre-terrain.west, terrain.east-centre) > ViewDistance {
		t.Errorf("the chunks run from %d to %d, which is beyond a view of %d", terrain.west, terrain.east, ViewDistance)
	}
}
