// Command gallery draws the pictures of the games for the docs. From the repository's root:
//
//	go run ./internal/dev/gen/gallery
//
// With -sheet it draws each game's explainer and five moments of a run on one page, for checking a game's look.
package main

import (
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

const width, height = 480, 360

func main() {
	out := flag.String("out", "docs/pictures", "the folder to write to")
	sheet := flag.Bool("sheet", false, "draw six moments of each game")
	seed := flag.Uint("seed", 1, "the seed of the runs")
	flag.Parse()
	if err := drawAll(*out, flag.Args(), *sheet, uint32(*seed)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func drawAll(out string, names []string, sheet bool, seed uint32) error {
	games := all.Games()
	sources, err := messages.Shipped(games)
	if err != nil {
		return err
	}
	painter, err := picture.NewPainter(lang.NewCatalog(lang.English, sources).For(lang.English))
	if err != nil {
		return err
	}
	if len(names) == 0 {
		names = games.IDs()
	}
	for _, name := range names {
		game := games.Find(name)
		if game == nil {
			return fmt.Errorf("there is no game %q", name)
		}
		moments, err := drawMoments(painter, game, seed)
		if err != nil {
			return err
		}
		var page image.Image = moments[len(moments)/2]
		if sheet {
			page = tile(moments)
		}
		if err := save(filepath.Join(out, game.ID+".png"), page); err != nil {
			return err
		}
	}
	return nil
}

// drawMoments draws the explainer, and then the moments just before and after some of a good bot's inputs.
func drawMoments(painter *picture.Painter, game *minigames.Definition, seed uint32) ([]*image.RGBA, error) {
	wanted := minigames.Setup{Seed: seed, Band: minigames.DefaultBand, Contest: true}
	setup, _, err := music.NewLibrary("").Prepare(game, wanted)
	if err != nil {
		return nil, err
	}
	performance, err := bots.Play(game, setup, bots.Hard, seed)
	if err != nil {
		return nil, err
	}
	replay := performance.Run.Replay()
	playback, err := replay.Play(minigames.List{game})
	if err != nil {
		return nil, err
	}
	var scene minigames.Scene
	screens.Launch(playback.Run(), -screens.CountdownTime-screens.ExplainerTime, &scene)
	moments := []*image.RGBA{painter.Paint(&scene, width)}
	inputAt := func(percent int) minigames.Millis { return replay.Inputs[len(replay.Inputs)*percent/100].At }
	now := minigames.Millis(0)
	times := []minigames.Millis{
		min(900, inputAt(0)-100), inputAt(30) - 100, inputAt(55) - 100, inputAt(75) + 100,
		performance.Run.Result().Duration + 100,
	}
	for _, at := range times {
		for ; now < at; now += 50 {
			playback.Advance(now)
			playback.Run().Draw(now, &scene)
		}
		moments = append(moments, painter.Paint(&scene, width))
	}
	return moments, nil
}

func tile(moments []*image.RGBA) image.Image {
	const columns, gap = 3, 6
	page := image.NewRGBA(image.Rect(0, 0, columns*(width+gap), len(moments)/columns*(height+gap)))
	for i, moment := range moments {
		corner := image.Pt(i%columns*(width+gap), i/columns*(height+gap))
		draw.Draw(page, moment.Rect.Add(corner), moment, image.Point{}, draw.Src)
	}
	return page
}

func save(path string, page image.Image) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, page); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}
