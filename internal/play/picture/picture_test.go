package picture_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

func newPainter(t *testing.T) *picture.Painter {
	t.Helper()
	sources, err := messages.Shipped(stage.Games())
	if err != nil {
		t.Fatal(err)
	}
	painter, err := picture.NewPainter(lang.NewCatalog(lang.English, sources).For(lang.English))
	if err != nil {
		t.Fatal(err)
	}
	return painter
}

func colorAt(img *image.RGBA, at image.Point) minigames.Color {
	pixel := img.RGBAAt(at.X, at.Y)
	return minigames.Color(pixel.R)<<16 | minigames.Color(pixel.G)<<8 | minigames.Color(pixel.B)
}

func TestShapesAreScaledAndLayered(t *testing.T) {
	const red, green, blue = 0xff0000, 0x00ff00, 0x0000ff
	var scene minigames.Scene
	scene.Rect("front", 0, minigames.Box{X: 40, Y: 40, W: 20, H: 20}, green).On(2)
	scene.Rect("back", 0, minigames.Box{X: 20, Y: 20, W: 80, H: 40}, red)
	scene.Ring("ring", 0, minigames.Around(400, 300, 200, 200), 20, blue)
	scene.Icon("icon", 0, minigames.Box{X: 600, W: 120, H: 120}, "gray_dye")
	scene.Icon("icon", 1, minigames.Box{X: 600, Y: 400, W: 120, H: 120}, "no_such_item")
	img := newPainter(t).Paint(&scene, 400)
	if img.Rect != image.Rect(0, 0, 400, 300) {
		t.Fatalf("the image is %v", img.Rect)
	}
	for at, want := range map[image.Point]minigames.Color{
		{9, 10}: 0, {10, 10}: red, {49, 29}: red, {50, 29}: 0, {49, 30}: 0, {25, 25}: green,
		{200, 150}: 0, {244, 150}: 0, {245, 150}: blue, {254, 150}: blue, {255, 150}: 0, {200, 100}: blue,
		{302, 2}: 0, {330, 30}: 0x6c6c74, {330, 202}: 0xb0b0b0,
	} {
		if got := colorAt(img, at); got != want {
			t.Errorf("%v is %06x, want %06x", at, got, want)
		}
	}
}

func TestAnItemWithoutASpriteShowsItsInitials(t *testing.T) {
	painter := newPainter(t)
	paint := func(item, letters string) []byte {
		var scene minigames.Scene
		scene.Icon("icon", 0, minigames.Box{X: 100, Y: 100, W: 100, H: 100}, item)
		scene.Text("letters", 0, minigames.Around(150, 150, 80, 55), 0xffffff, minigames.Literal(letters))
		return painter.Paint(&scene, minigames.Width).Pix
	}
	for item, letters := range map[string]string{
		"golden_axe": "GA", "egg": "Eg", "minecraft:egg": "Eg", "dark_oak_boat": "DB", "x": "X",
	} {
		// An item with no name is the bare grey block.
		if painter.HasSprite(item) || !bytes.Equal(paint(item, ""), paint("", letters)) {
			t.Errorf("%s is not a grey block that says %s", item, letters)
		}
	}
	if !painter.HasSprite("minecraft:apple") || !bytes.Equal(paint("minecraft:apple", ""), paint("apple", "")) {
		t.Error("minecraft:apple is not drawn as apple is")
	}
}

func TestTextStaysInItsBoxOnItsSide(t *testing.T) {
	painter := newPainter(t)
	for align, area := range map[minigames.Align]image.Rectangle{
		minigames.Left: image.Rect(100, 100, 148, 140), minigames.Centred: image.Rect(276, 100, 324, 140),
		minigames.Right: image.Rect(452, 100, 500, 140),
	} {
		var scene minigames.Scene
		box := minigames.Box{X: 100, Y: 100, W: 400, H: 40}
		scene.Text("word", 0, box, 0xffffff, minigames.Say("ok")).Aligned(align)
		img := painter.Paint(&scene, minigames.Width)
		var drawn image.Rectangle
		for y := range minigames.Height {
			for x := range minigames.Width {
				if colorAt(img, image.Pt(x, y)) != 0 {
					drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		// Two capitals are eleven font pixels by seven.
		if !drawn.In(area) || drawn.Size() != image.Pt(44, 28) {
			t.Errorf("alignment %d draws in %v, want it inside %v", align, drawn, area)
		}
	}
}

func TestAnimationDecodesAndEndsOnTheLastScene(t *testing.T) {
	painter, games := newPainter(t), stage.Games()
	perfect := func(int) minigames.Grade { return minigames.Perfect }
	run, err := minigames.Autoplay(games.Find("timing"), minigames.Setup{}, 1, perfect)
	if err != nil {
		t.Fatal(err)
	}
	film := picture.Film{Width: 200, MaxFrames: 12}
	var file bytes.Buffer
	if err := painter.Animate(t.Context(), &file, run.Replay(), games, film); err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	frames := len(animation.Image)
	if frames < film.MaxFrames-2 || frames > film.MaxFrames ||
		animation.Config.Width != 200 || animation.Config.Height != 150 {
		t.Errorf("%d frames of %d by %d", frames, animation.Config.Width, animation.Config.Height)
	}
	shown := image.NewRGBA(image.Rect(0, 0, 200, 150))
	for _, frame := range animation.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Src)
	}
	var last minigames.Scene
	if run.Draw(run.Result().Duration, &last); !bytes.Equal(shown.Pix, painter.Paint(&last, film.Width).Pix) {
		t.Error("the frames do not add up to the last scene")
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := painter.Animate(cancelled, &file, run.Replay(), games, film); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled drawing gives %v", err)
	}
}

func TestARunThatEndsAsItStartsIsRefused(t *testing.T) {
	game := stage.Games().Find("timing")
	start := game.Start
	game.Start = func(env *minigames.Env) minigames.Game {
		env.End(0)
		return start(env)
	}
	replay, film := minigames.Replay{Game: game.ID}, picture.Film{Width: 200, MaxFrames: 12}
	err := newPainter(t).Animate(t.Context(), io.Discard, replay, minigames.List{game}, film)
	if err == nil || !strings.Contains(err.Error(), "nothing to draw") {
		t.Errorf("got %v", err)
	}
}
