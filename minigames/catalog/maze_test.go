package catalog

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// corridor starts a run in a maze that is one path of 40 steps: it winds through the top three rows, and then
// goes down the right side with two swerves.
func corridor(t *testing.T) (*minigames.Run, *maze, []kit.Direction) {
	t.Helper()
	run, m := begin[*maze](t, mazeGame(), 0, 3)
	right := slices.Repeat([]kit.Direction{kit.Right}, 9)
	left := slices.Repeat([]kit.Direction{kit.Left}, 9)
	down := []kit.Direction{kit.Down}
	swerve := []kit.Direction{kit.Down, kit.Left, kit.Down, kit.Right}
	route := slices.Concat(right, down, left, down, right, swerve, swerve, down, down, down)
	m.mazeLayout = mazeLayout{}
	cell := 0
	for i, way := range route {
		next, _ := neighbour(cell, way)
		m.open[cell][way], m.open[next][(way+2)%4], m.toExit[cell] = true, true, len(route)-i
		cell = next
	}
	return run, m, route
}

func TestMazePaysInFullUnderOnePointTwoTimesTheRoute(t *testing.T) {
	for retraced, score := range map[int]float64{0: 1, 3: 1, 4: 0.6} { // 48 steps is 1.2 times 40.
		run, _, route := corridor(t)
		run.Input(kit.Up.Input(0))
		for _, way := range slices.Concat(slices.Repeat([]kit.Direction{kit.Right, kit.Left}, retraced), route) {
			run.Input(way.Input(60_000))
		}
		wantScore(t, run, score)
		wantEvents(t, run, []int{40 + 2*retraced, 1, 60_000})
	}
}

func TestMazePointingWalksAlongACorridor(t *testing.T) {
	run, m, _ := corridor(t)
	for _, c := range []struct{ aimed, reached, steps int }{
		{4, 4, 4}, {15, 4, 4}, {4, 4, 4}, {54, 4, 4}, {2, 2, 6}, {9, 9, 13}, {99, 19, 14},
	} {
		run.Input(kit.PointAt(mazeGrid().Cell(c.aimed), 100))
		if m.cell != c.reached || m.steps != c.steps {
			t.Fatalf("pointing at %d leads to %d in %d steps, want %+v", c.aimed, m.cell, m.steps, c)
		}
	}
	run.Advance(70_000)
	wantScore(t, run, 0)
	wantEvents(t, run, []int{14, 0, 60_000})
}

func TestMazeAsDrawnIsATreeWithARouteOf30To60(t *testing.T) {
	for seed := range uint32(40) {
		run, m := begin[*maze](t, mazeGame(), seed, 3)
		drawn := shapesNamed(run, 0, "hedge")
		distance, gaps := map[int]int{0: 0}, 0
		for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
			for way := range kit.Direction(kit.DirectionCount) {
				next, inside := neighbour(queue[0], way)
				x, y := inCell(queue[0], 0).Toward(inCell(next, 0), 0.5).Centre()
				covers := func(hedge minigames.Shape) bool { return hedge.Box.Contains(int(x), int(y)) }
				if !inside || slices.ContainsFunc(drawn, covers) {
					continue
				}
				gaps++
				if _, seen := distance[next]; !seen {
					distance[next], queue = distance[queue[0]]+1, append(queue, next)
				}
			}
		}
		route := distance[99]
		if len(distance) != 100 || gaps != 2*99 || route < 30 || route > 60 || route != m.toExit[0] {
			t.Fatalf("seed %d: %d cells, %d gaps, a route of %d", seed, len(distance), gaps/2, route)
		}
	}
}
