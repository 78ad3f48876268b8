package screens_test

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

func TestSongResults(t *testing.T) {
	game := stage.Games().Find("rhythm")
	sources, err := messages.Shipped(stage.Games())
	if err != nil {
		t.Fatal(err)
	}
	english := lang.NewCatalog(lang.English, sources).For(lang.English)
	var chart []minigames.Note
	for i := range 12 {
		chart = append(chart, minigames.Note{At: minigames.Millis(2000 + 1000*i)})
	}
	for _, test := range []struct {
		late minigames.Millis
		best *screens.Best
		want []string
	}{
		{40, &screens.Best{Percent: 50, Points: 900}, []string{
			"|A|", "|Perfect|11|Good|0|OK|0|Miss|1|Best combo|11|", "Mean error: 40 ms",
			"40 ms late on average. W: calibrate", "+650 pts on your old best of 50%",
		}},
		{-150, &screens.Best{Percent: 57, Points: 1000}, []string{"|C|", "|Good|11|", "150 ms early", "70 pts short"}},
		{5, &screens.Best{Percent: 88, Points: 1550, MeanErrorMS: new(9)}, []string{"no need to", "88%, error 9 ms"}},
	} {
		run, err := game.NewRun(minigames.Setup{Chart: chart})
		if err != nil {
			t.Fatal(err)
		}
		for _, note := range chart[1:] {
			run.Input(minigames.Input{At: note.At + test.late, Kind: minigames.Lane})
		}
		var scene minigames.Scene
		result, said := run.Result(), "|"
		results := screens.Results{Result: result, Percent: lang.WholePercent(result.Score), Best: test.best}
		if results.CalibrateButton() != (minigames.Box{}) {
			t.Error("a replay offers calibration")
		}
		results.Other = screens.OtherSong
		if offered := results.CalibrateButton() != (minigames.Box{}); offered != (test.late != 5) {
			t.Errorf("at %d ms late, the offer to calibrate is %t", test.late, offered)
		}
		results.Draw(game, &scene)
		for _, shape := range scene.Shapes {
			if shape.Kind == minigames.TextShape {
				said += english.Label(game.ID, shape.Label) + "|"
			}
		}
		for _, part := range test.want {
			if !strings.Contains(said, part) {
				t.Errorf("%s lacks %q", said, part)
			}
		}
	}
}
