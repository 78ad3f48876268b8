package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// Colours that several backdrops use.
const (
	daySky    minigames.Color = 0x8fd0f5
	grass     minigames.Color = 0x5aa845
	darkGrass minigames.Color = 0x3f8434
	soil      minigames.Color = 0x5b3d25
	plank     minigames.Color = 0xb88a50
	bark      minigames.Color = 0x4d3520
	skin      minigames.Color = 0xd9a07a
	iron      minigames.Color = 0xc9ced6
)

// effectTime is how long an action's visual effect stays. It is longer than any player's delay, so all see it.
const effectTime millis = 750

// rect is one rectangle of a drawing.
type rect struct {
	x, y, w, h float64
	color      minigames.Color
	layer      int
}

// drawRects draws rectangles given in board units.
func drawRects(scene *minigames.Scene, name string, rects ...rect) {
	drawRectsAt(scene, name, 0, 0, 1, rects...)
}

// drawRectsAt draws rectangles given relative to a point, in pixels of this size.
func drawRectsAt(scene *minigames.Scene, name string, x, y, pixel float64, rects ...rect) {
	for i, p := range rects {
		scene.Rect(name, i, kit.Box(x+p.x*pixel, y+p.y*pixel, p.w*pixel, p.h*pixel), p.color).On(p.layer)
	}
}

// glideBy sets shapes gliding together by the same distance.
func glideBy(shapes []minigames.Shape, dx, dy float64, until millis) {
	for i := range shapes {
		at := shapes[i].Box
		shapes[i].Glide(kit.Box(at.X+dx, at.Y+dy, at.W, at.H), until)
	}
}

// followCurve cuts a curve into straight pieces. It returns the value now, and how much it will change until the
// piece ends.
func followCurve(now, piece millis, curve func(millis) float64) (value, change float64, until millis) {
	start := now - now%piece
	from, to := curve(start), curve(start+piece)
	value = from + (to-from)*float64(now-start)/float64(piece)
	return value, to - value, start + piece
}

// oscillate is [followCurve] for a steady move from 0 to reach and back, taking leg each way.
func oscillate(now, leg millis, reach float64) (value, change float64, until millis) {
	return followCurve(now, leg, func(at millis) float64 { return reach * float64(at/leg%2) })
}

// drawSparks throws sparks out from a point, 45 units at most, after something that happened at a time.
func drawSparks(scene *minigames.Scene, index int, x, y float64, color minigames.Color, at, now millis) {
	if now >= at+effectTime {
		return
	}
	for i, way := range [...][2]float64{{-40, -26}, {-14, -42}, {22, -38}, {42, -10}, {-30, 24}} {
		flight := kit.Path{
			From: minigames.Around(x, y, 16, 16), To: minigames.Around(x+way[0], y+way[1], 3, 3),
			Start: at, End: at + effectTime,
		}
		flight.Move(scene.Rect("spark", index*5+i, flight.From, color).On(11), now)
	}
}

// drawBanner says what to do now, on a dark plate.
func drawBanner(scene *minigames.Scene, plate minigames.Box, color minigames.Color, label minigames.Label) {
	scene.Rect("banner", 0, plate, kit.Black).On(10)
	scene.Text("banner-words", 0, plate.Inset(7), color, label)
}

// drawSlot draws one place in a row of results: an item, a cross for a failure, or nothing yet.
func drawSlot(scene *minigames.Scene, index int, slot minigames.Box, played, won bool, item string) {
	scene.Rect("slot", index, slot, kit.Navy).On(6)
	switch {
	case won:
		scene.Icon("prize", index, slot.Inset(3), item)
	case played:
		scene.Text("failure", index, slot.Inset(7), kit.Red, minigames.Literal("✘"))
	}
}

// drawTimeBar draws a bar that shrinks to nothing between two times.
func drawTimeBar(
	scene *minigames.Scene, index int, full minigames.Box, color minigames.Color, from, until, now millis,
) {
	bar := kit.Path{From: full, To: kit.Box(full.X, full.Y, 0, full.H), Start: from, End: until}
	bar.Move(scene.Rect("fuse", index, full, color).On(9), now)
}

func drawCloud(scene *minigames.Scene, name string, x, y float64) {
	drawRectsAt(scene, name, x, y, 14, rect{0, 1, 8, 1.4, kit.White, 2}, rect{2, 0, 4, 1, kit.White, 2})
}

// drawTree stands an oak, 130 units wide and 170 high, on a point.
func drawTree(scene *minigames.Scene, name string, x, y float64) {
	drawRectsAt(scene, name, x, y, 10,
		rect{-1.2, -7, 2.4, 7, bark, 2}, rect{-6.5, -13, 13, 6, darkGrass, 2}, rect{-4, -17, 8, 4, darkGrass, 2})
}

// progress is the status of a game that counts something up to a total.
func progress(count, total int) minigames.Label {
	return minigames.Say("progress").With("count", count).With("total", total)
}

// drawAwning hangs striped cloth along the top of the field.
func drawAwning(scene *minigames.Scene, stripe minigames.Color) {
	for i := range 10 {
		color, drop := stripe, 58.0
		if i%2 == 1 {
			color, drop = kit.White, 46
		}
		scene.Rect("awning", i, kit.Box(float64(80*i), 60, 80, drop), color).On(6)
	}
}

// drawVillager draws a head of 8 by 10 pixels from its top left corner, with the shoulders under it.
func drawVillager(scene *minigames.Scene, x, y, pixel float64, face minigames.Color, smiling bool) {
	corners := 8.4
	if smiling {
		corners = 7
	}
	shade := kit.Mix(face, bark, 35)
	drawRectsAt(scene, "villager", x, y, pixel,
		rect{0, 0, 8, 10, face, 4}, rect{-1.5, 10, 11, 4, 0x6e4a2f, 4}, rect{1, 3, 6, 1, bark, 5},
		rect{1, 4, 2, 1.2, kit.White, 5}, rect{5, 4, 2, 1.2, kit.White, 5}, rect{2, 4, 1, 1.2, 0x1f8a3a, 6},
		rect{5, 4, 1, 1.2, 0x1f8a3a, 6}, rect{1.8, 7.7, 4.4, 0.7, bark, 5}, rect{1.1, corners, 0.7, 0.7, bark, 5},
		rect{6.2, corners, 0.7, 0.7, bark, 5}, rect{3.1, 5.2, 1.8, 3.8, shade, 6})
}
