package picture_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestAnArenaShowsWhatIsNearestInEachDirection(t *testing.T) {
	// The eye looks level and due north, at a wall.
	game := &minigames.Definition{ID: "yard", Arena: &minigames.Arena{
		Min: minigames.Cell{X: -8, Y: -1, Z: -8}, Max: minigames.Cell{X: 8, Y: 6, Z: 8}, Tool: "stick",
		Start: minigames.Vec{Y: 1}, Focus: minigames.Vec{Y: 2, Z: -4}, DemoView: minigames.Vec{Y: 0.38, Z: 2},
		Build: func(b *minigames.Builder) { b.Fill(-4, 0, -7, 3, 4, -7, "blue_concrete") },
	}}
	scene := minigames.ArenaScene{Stand: minigames.Vec{Z: 7}}
	scene.Blocks("east", 0, minigames.Cell{X: 1, Y: 1, Z: -5}, minigames.Cell{X: 2, Y: 2, Z: -5}, "red_concrete")
	wide := minigames.Vec{X: 2, Y: 2, Z: 0.1}
	scene.BlockDisplay("west", 0, minigames.Vec{X: -2, Y: 2, Z: -4}, wide, "lime_concrete")
	scene.BlockDisplay("behind", 0, minigames.Vec{Y: 2, Z: -7.5}, wide, "red_concrete")
	img, err := newPainter(t).PaintArena(game, &scene, 80)
	if err != nil {
		t.Fatal(err)
	}
	const red, green, blue = 0, 1, 2
	for at, want := range map[image.Point]int{
		{54, 30}: red, {26, 30}: green, {40, 30}: blue, {40, 2}: blue, {40, 58}: green,
	} {
		pixel := img.Pix[img.PixOffset(at.X, at.Y):][:3]
		if pixel[want] != max(pixel[red], pixel[green], pixel[blue]) || pixel[want] < 0x60 {
			t.Errorf("%v is %x, want channel %d to be strongest", at, pixel, want)
		}
	}
}

func TestEveryArenaIsDrawnWholeAndUnlikeItsBoard(t *testing.T) {
	const width = 64
	painter := newPainter(t)
	for _, game := range all.Games() {
		if game.Arena == nil {
			continue
		}
		setup := minigames.Setup{Band: minigames.DefaultBand}
		arena, err := painter.PaintGame(game, setup, true, width)
		board, boardErr := painter.PaintGame(game, setup, false, width)
		if err != nil || boardErr != nil {
			t.Fatal(game.ID, err, boardErr)
		}
		colors := map[minigames.Color]bool{}
		for i := range width * arena.Rect.Dy() {
			colors[colorAt(arena, image.Pt(i%width, i/width))] = true
		}
		if !arena.Opaque() || len(colors) < 100 || bytes.Equal(arena.Pix, board.Pix) {
			t.Errorf("%s has %d colours, and is opaque: %t", game.ID, len(colors), arena.Opaque())
		}
		if !painter.HasSprite(game.Arena.Tool) {
			t.Errorf("%s: the tool %s has no sprite", game.ID, game.Arena.Tool)
		}
	}
}
