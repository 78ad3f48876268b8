package arcade

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// The layers of rectangles, from the back.
const (
	trimLayer = minigames.RectLayer + 1 + iota
	panelLayer
	edgeLayer
	faceLayer
	markLayer
)

const (
	oak   minigames.Color = 0xc29d62
	paper minigames.Color = 0xf4ecd6
)

func click() minigames.Sound { return kit.Sound("ui.button.click", 1.4) }

func shade(color minigames.Color) minigames.Color { return kit.Mix(color, 0, 35) }

func progress(done, of int) minigames.Label {
	return minigames.Say("progress").With("done", done).With("of", of)
}

// drawWall fills the field with courses of bricks or planks.
func drawWall(scene *minigames.Scene, color minigames.Color) {
	const courses, height = 6, 80
	field, seam := minigames.Field(), kit.Mix(color, 0, 22)
	scene.Rect("wall", 0, field, color)
	for course := range courses {
		top := field.Y + float64(course*height)
		scene.Rect("seam", course, kit.Box(0, top+height-4, field.W, 4), seam).On(trimLayer)
		for joint := range 2 {
			x := float64(90 + course%2*200 + joint*400)
			scene.Rect("joint", course*2+joint, kit.Box(x, top, 4, height), seam).On(trimLayer)
		}
	}
}

// drawButton draws a raised key with a label. Its parts share the name.
func drawButton(
	scene *minigames.Scene, name string, index int, at minigames.Box, color minigames.Color, label minigames.Label,
) {
	const edge, parts = 6, 3
	face := kit.Box(at.X, at.Y, at.W, at.H-edge)
	scene.Rect(name, parts*index, at, shade(color)).On(edgeLayer).AsTarget()
	scene.Rect(name, parts*index+1, face, color).On(faceLayer)
	scene.Text(name, parts*index+2, kit.Middle(face, face.W-16, face.H*0.6), kit.Black, label)
}

// drawMeter draws a bar that fills from the left, with a prize at its end.
func drawMeter(scene *minigames.Scene, at minigames.Box, done, of int, item string) {
	scene.Rect("meter", 0, at, kit.Black).On(panelLayer)
	if fill := at.Inset(4); done > 0 {
		fill.W *= float64(min(done, of)) / float64(of)
		scene.Rect("meter", 1, fill, kit.Green).On(edgeLayer)
	}
	scene.Icon("meter-prize", 0, minigames.Around(at.X+at.W+30, at.Y+at.H/2, 48, 48), item)
}
