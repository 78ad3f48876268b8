package picture

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"

	"github.com/contesthall/contesthall/minigames"
)

const (
	frameTime minigames.Millis = 100
	// lastFrameDelay holds the end on screen, in hundredths of a second.
	lastFrameDelay = 200
	paletteSize    = 256
)

// Film is the size and length of a GIF, which bound the work of drawing it.
type Film struct {
	// Width is in pixels.
	Width int
	// MaxFrames speeds up a run that would need more at ten frames a second.
	MaxFrames int
}

// Animate writes a replay as a GIF, giving up when ctx ends.
func (p *Painter) Animate(
	ctx context.Context, out io.Writer, replay minigames.Replay, games minigames.List, film Film,
) error {
	playback, err := replay.Play(games)
	if err != nil {
		return err
	}
	duration := playback.Finish().Result().Duration
	if err := playback.Run().Err(); err != nil {
		return err
	}
	if playback, err = replay.Play(games); err != nil {
		return err
	}
	step := max(frameTime, duration/minigames.Millis(max(film.MaxFrames-2, 1))+1)
	var animation gif.GIF
	var scene minigames.Scene
	var previous, spare *image.RGBA
	for now := minigames.Millis(0); !playback.Run().Over(); now += step {
		if err := ctx.Err(); err != nil {
			return err
		}
		playback.Advance(now)
		playback.Run().Draw(now, &scene)
		frame := p.repaint(spare, &scene, film.Width)
		animation.Image = append(animation.Image, paletted(frame, changedArea(previous, frame)))
		animation.Delay = append(animation.Delay, int(frameTime/10))
		previous, spare = frame, previous
	}
	if err := playback.Run().Err(); err != nil {
		return err
	}
	if len(animation.Image) == 0 {
		return errors.New("the run was over as soon as it began, so there is nothing to draw")
	}
	animation.Delay[len(animation.Delay)-1] = lastFrameDelay
	return gif.EncodeAll(out, &animation)
}

// changedArea is the band of rows that differ between frames; never empty.
func changedArea(previous, frame *image.RGBA) image.Rectangle {
	area := frame.Rect
	if previous == nil {
		return area
	}
	same := func(y int) bool {
		return string(previous.Pix[y*frame.Stride:][:frame.Stride]) == string(frame.Pix[y*frame.Stride:][:frame.Stride])
	}
	for area.Dy() > 1 && same(area.Min.Y) {
		area.Min.Y++
	}
	for area.Dy() > 1 && same(area.Max.Y-1) {
		area.Max.Y--
	}
	return area
}

// paletted keeps a frame's exact colours, of which a scene seldom has more than a GIF can hold.
func paletted(frame *image.RGBA, area image.Rectangle) *image.Paletted {
	out := image.NewPaletted(area, nil)
	indexes := map[color.RGBA]uint8{}
	var last color.RGBA
	var index uint8
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if shade := frame.RGBAAt(x, y); shade != last || len(out.Palette) == 0 {
				known := false
				if index, known = indexes[shade]; !known {
					if len(out.Palette) < paletteSize {
						out.Palette = append(out.Palette, shade)
					}
					index = uint8(out.Palette.Index(shade))
					indexes[shade] = index
				}
				last = shade
			}
			out.SetColorIndex(x, y, index)
		}
	}
	return out
}
