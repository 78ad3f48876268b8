package screens

import (
	"fmt"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// Results is what the board says after a game.
type Results struct {
	Result minigames.Result
	// Percent is the score as players read it.
	Percent int
	// Notes are up to three lines, such as a new best or the points earned. Ranking replaces them.
	Notes   []minigames.Label
	Ranking []Ranked
	// Best is the player's best before this run, if they had one.
	Best *Best
	// Again offers another run.
	Again bool
	// Other, if set, is the message on a third button, which offers another song or a ghost.
	Other string
}

// OtherSong is the Other of a player's own song. It also offers calibration, if that would help.
const OtherSong = "songs"

// Ranked is one contestant's line, best first.
type Ranked struct {
	Place    int
	Name     string
	Score    minigames.Label
	Own, Bot bool
}

// Label is the place and the name.
func (r Ranked) Label() minigames.Label {
	label := minigames.Say("ranked")
	if r.Bot {
		label = minigames.Say("ranked-bot")
	}
	return label.With("place", r.Place).WithText("name", r.Name)
}

// MostStars is what a score of 90% earns.
const MostStars = 3

// Stars is one for every 30%.
func Stars(percent int) int { return percent / 30 }

// Buttons are where a click asks for another run, for the Other, and to leave. That is empty unless it is offered.
func (r Results) Buttons() (again, other, leave minigames.Box) {
	if r.Other != "" {
		return kit.Box(16, 500, 288, 76), kit.Box(314, 500, 256, 76), kit.Box(580, 500, 204, 76)
	}
	return kit.Box(40, 500, 410, 76), minigames.Box{}, kit.Box(480, 500, 280, 76)
}

// Draw fills scene with the results.
func (r Results) Draw(game *minigames.Definition, scene *minigames.Scene) {
	drawHeader(game, scene)
	notes, step := kit.Box(24, 340, 752, 40), 50.0
	if game.Charted {
		r.drawSong(game, scene)
		notes, step = kit.Box(24, 404, 752, 28), 31
	} else {
		r.drawScore(game, scene)
	}
	if len(r.Ranking) > 0 {
		drawRanking(r.Ranking, 310, scene)
		return
	}
	for i, note := range r.Notes[:min(len(r.Notes), 3)] {
		scene.Text("~note", i, notes, green, note)
		notes.Y += step
	}
	if r.Again {
		r.drawButtons(scene)
	}
}

func (r Results) drawButtons(scene *minigames.Scene) {
	button := func(i int, box minigames.Box, color minigames.Color, name string) {
		scene.Rect("~button", i, box, color).AsTarget()
		scene.Text("~button-name", i, box.Inset(20), black, minigames.Say(name))
	}
	again, other, leave := r.Buttons()
	button(0, again, green, "again")
	button(1, leave, keycap, "leave")
	if r.Other != "" {
		button(2, other, sky, r.Other)
	}
}

func (r Results) drawScore(game *minigames.Definition, scene *minigames.Scene) {
	scene.Text("~verdict", 0, kit.Box(24, 112, 752, 56), white, r.Verdict(game))
	for i := range MostStars {
		item := "gray_dye"
		if i < Stars(r.Percent) {
			item = "nether_star"
		}
		scene.Icon("~star", i, kit.Box(70+float64(i)*90, 176, 80, 80), item)
	}
	scene.Text("~score", 0, kit.Box(370, 176, 390, 80), gold, r.Score())
	for i, detail := range r.details(game) {
		scene.Text("~detail", i, kit.Box(24, 264+float64(i)*34, 752, 28), grey, detail)
	}
}

// details are the lines under the score. There is at most one above a contest's ranking, where no tie is broken.
func (r Results) details(game *minigames.Definition) (lines []minigames.Label) {
	if len(r.Ranking) == 0 && r.Result.Score > 0 {
		ms := r.Result.MeanError()
		if game.TieBreak == minigames.ByTime {
			ms = r.Result.Duration
		}
		lines = append(lines, minigames.Say("tie-"+TieBreakName(game)).WithText("seconds", Seconds(int(ms))))
	}
	early, late := r.Result.TooEarly, r.Result.TooLate
	if r.Percent < 100 && game.TieBreak != minigames.ByReaction && early+late > 0 {
		lines = append(lines, minigames.Say("early-late").With("early", early).With("late", late))
	}
	return lines
}

// TieBreakName is the word for a game's tie-break in message keys and JSON.
func TieBreakName(game *minigames.Definition) string {
	switch game.TieBreak {
	case minigames.ByPrecision:
		return "precision"
	case minigames.ByReaction:
		return "reaction"
	default:
		return "time"
	}
}

// Seconds spells a tie-break with every digit that counts.
func Seconds(ms int) string { return fmt.Sprintf("%d.%03d", ms/1000, ms%1000) }

// Score is the score and the points.
func (r Results) Score() minigames.Label {
	return minigames.Say("score").With("percent", r.Percent).With("points", r.Result.Points)
}

// Verdict is a word of praise or comfort.
func (r Results) Verdict(game *minigames.Definition) minigames.Label {
	return minigames.Say(r.verdict(game))
}

func (r Results) verdict(game *minigames.Definition) string {
	switch {
	case game.Family == minigames.Arcade && r.Result.Won:
		return "verdict-won"
	case r.Percent == 100:
		return "verdict-perfect"
	case r.Percent >= 80:
		return "verdict-great"
	case r.Percent >= 50:
		return "verdict-good"
	}
	return "verdict-try"
}

// Standings fills scene with a game's ranking alone, for spectators; or, with none yet, says that the game is on.
func Standings(game *minigames.Definition, ranking []Ranked, scene *minigames.Scene) {
	drawHeader(game, scene)
	if len(ranking) == 0 {
		scene.Text("~goal", 0, kit.Box(24, 260, 752, 144), white, minigames.Say("secret")).Wrapped(2)
	}
	drawRanking(ranking, 130, scene)
}

func drawRanking(ranking []Ranked, top float64, scene *minigames.Scene) {
	for i, line := range ranking {
		pitch := min(90, (586-top)/float64(len(ranking)))
		y, height, color := top+float64(i)*pitch, pitch-6, white
		if line.Own {
			color = gold
		}
		scene.Rect("~row", i, kit.Box(60, y, 680, height), strip)
		scene.Text("~row-name", i, kit.Box(76, y+height*0.15, 420, height*0.7), color, line.Label()).
			Aligned(minigames.Left)
		scoreBox := kit.Box(510, y+height*0.15, 214, height*0.7)
		scene.Text("~row-score", i, scoreBox, color, line.Score).Aligned(minigames.Right)
	}
}
