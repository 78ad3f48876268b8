package screens

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// A player is told to calibrate if so many hits were this late or early on average. Less is within a client tick.
	calibrateHits                   = 10
	calibrateAbove minigames.Millis = 25
)

// Best is a run to compare with.
type Best struct {
	Percent, Points int
	// MeanErrorMS is nil if it is not known.
	MeanErrorMS *int
}

// letter grades a score.
func letter(percent int) (string, minigames.Color) {
	switch {
	case percent == 100:
		return "SS", gold
	case percent >= 95:
		return "S", gold
	case percent >= 85:
		return "A", green
	case percent >= 70:
		return "B", sky
	case percent >= 50:
		return "C", kit.Purple
	}
	return "D", kit.Orange
}

// drawSong draws the score of a game with a chart. Its lines of advice give way to a contest's ranking.
func (r Results) drawSong(game *minigames.Definition, scene *minigames.Scene) {
	name, color := letter(r.Percent)
	scene.Rect("~badge", 0, kit.Box(40, 110, 170, 116), color)
	scene.Text("~letter", 0, kit.Box(52, 120, 146, 104), black, minigames.Literal(name))
	scene.Text("~verdict", 0, kit.Box(230, 112, 530, 44), white, r.Verdict(game))
	scene.Text("~score", 0, kit.Box(230, 162, 530, 64), gold, r.Score())
	grades := r.Result.Grades
	for i, column := range [...]struct {
		name  string
		count int
		color minigames.Color
	}{
		{"perfect", grades[minigames.Perfect], gold}, {"good", grades[minigames.Good], green},
		{"ok", grades[minigames.OK], sky}, {"miss", grades[minigames.Miss], kit.Red},
		{"combo", r.Result.LongestStreak, white},
	} {
		x := 40 + 145*float64(i)
		scene.Rect("~cell", i, kit.Box(x, 234, 140, 68), strip)
		scene.Text("~cell-name", i, kit.Box(x+2, 237, 136, 26), column.color, minigames.Say("count-"+column.name))
		scene.Text("~cell-count", i, kit.Box(x+4, 265, 132, 36), white, minigames.Number(column.count))
	}
	if len(r.Ranking) == 0 {
		for i, line := range r.songDetails() {
			box, color := detailBox(i), grey
			if box == r.CalibrateButton() {
				scene.Rect("~calibrate", 0, box, gold).AsTarget()
				box, color = box.Inset(2), black
			}
			scene.Text("~detail", i, box, color, line)
		}
	}
}

func detailBox(line int) minigames.Box { return kit.Box(24, 310+float64(line)*31, 752, 28) }

func (r Results) hits() int {
	grades := r.Result.Grades
	return grades[minigames.OK] + grades[minigames.Good] + grades[minigames.Perfect]
}

// CalibrateButton is where a click asks to calibrate. It is empty unless the player's own run was early or late.
func (r Results) CalibrateButton() minigames.Box {
	if r.Other != OtherSong || r.hits() < calibrateHits || kit.Abs(r.Result.MeanLateness()) < calibrateAbove {
		return minigames.Box{}
	}
	return detailBox(1)
}

func (r Results) songDetails() (lines []minigames.Label) {
	if r.hits() > 0 {
		lines = append(lines, minigames.Say("mean-error").With("ms", int(r.Result.MeanError())))
	}
	switch late := r.Result.MeanLateness(); {
	case r.hits() < calibrateHits || r.Other != OtherSong:
	case late >= calibrateAbove:
		lines = append(lines, minigames.Say("mostly-late").With("ms", int(late)))
	case late <= -calibrateAbove:
		lines = append(lines, minigames.Say("mostly-early").With("ms", int(-late)))
	default:
		lines = append(lines, minigames.Say("centred"))
	}
	if r.Best != nil {
		lines = append(lines, r.changeFromBest().With("percent", r.Best.Percent))
	}
	return lines
}

func (r Results) changeFromBest() minigames.Label {
	switch change := r.Result.Points - r.Best.Points; {
	case change > 0:
		return minigames.Say("above-best").With("points", change)
	case change < 0:
		return minigames.Say("below-best").With("points", -change)
	case r.Best.MeanErrorMS != nil:
		return minigames.Say("tied-best-error").With("ms", *r.Best.MeanErrorMS)
	}
	return minigames.Say("tied-best")
}
