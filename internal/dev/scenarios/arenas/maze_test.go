package arenas

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestMaze(t *testing.T) { checkArena(t, "maze", playMaze) }

// playMaze finds the way from their arrow to the red square on the map, and runs it.
func playMaze(p *player) {
	time.Sleep(2 * time.Second)
	route := mazeRoute(p)
	if len(route) == 0 {
		p.r.T.Errorf("%s's map shows no way out", p.Name)
	}
	p.KeyDown(testclient.Sprint)
	defer p.KeyUp(testclient.Sprint)
	for _, place := range route {
		if !p.walk(place) {
			return
		}
	}
}

// mazeRoute is the middles of the cells on the way, for a player who stands in the middle of one.
func mazeRoute(p *player) (route []vec) {
	// The map has four pixels to a block.
	const cellBlocks, cellPixels = 3, 12
	held := p.HeldMap()
	if held == nil || len(held.Icons) != 1 {
		return nil
	}
	start, feet := image.Pt(int(held.Icons[0].X), int(held.Icons[0].Y)), p.feet()
	before := map[image.Point]image.Point{start: start}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if held.Color(at.X, at.Y) == "red" {
			for ; at != start; at = before[at] {
				cells := at.Sub(start).Div(cellPixels)
				route = append(route, feet.Add(vec{X: float64(cells.X), Z: float64(cells.Y)}.Mul(cellBlocks)))
			}
			slices.Reverse(route)
			return route
		}
		for _, way := range [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			gap, next := at.Add(way.Mul(cellPixels/2)), at.Add(way.Mul(cellPixels))
			_, seen := before[next]
			if ground := held.Color(gap.X, gap.Y); !seen && ground != "leaves" && ground != "clear" {
				before[next], queue = at, append(queue, next)
			}
		}
	}
	return nil
}
