package screens

import "github.com/contesthall/contesthall/minigames"

// Results is what the board says after a game.
type Results struct {
	Result minigames.Result
	// Percent is the score as players read it.
	Percent int
	// Notes are up to three lines, such as a new best or the points earned. Ranking replaces them.
	Notes   []minigames.Label
	Ranking []Ranked
	// Again offers another go.
	Again bool
}

// Ranked is one contestant's line, best first.
type Ranked struct {
	Place int
	Name  string
	Score minigames.Label
	Own   bool
}

// AgainButton is where a click asks for another go.
func AgainButton() minigames.Box { return box(40, 500, 410, 76) }

// LeaveButton is where a click leaves the board.
func LeaveButton() minigames.Box { return box(480, 500, 280, 76) }

// Draw fills scene with the results.
func (r Results) Draw(game *minigames.Definition, scene *minigames.Scene) {
	open(game, scene)
	scene.Text("~verdict", 0, box(24, 112, 752, 56), white, minigames.Say(r.verdict(game)))
	for i, least := range [...]int{30, 60, 90} {
		item := "gray_dye"
		if r.Percent >= least {
			item = "nether_star"
		}
		scene.Icon("~star", i, box(70+float64(i)*90, 176, 80, 80), item)
	}
	scene.Text("~score", 0, box(370, 176, 390, 80), gold, minigames.Say("score").With("percent", r.Percent).With("points", r.Result.Points))
	if r.Result.Early+r.Result.Late > 0 {
		scene.Text("~timing", 0, box(24, 266, 752, 30), grey, minigames.Say("early-late").With("early", r.Result.Early).With("late", r.Result.Late))
	}
	if len(r.Ranking) > 0 {
		r.drawRanking(scene)
		return
	}
	for i, note := range r.Notes {
		scene.Text("~note", i, box(24, 320+float64(i)*54, 752, 40), green, note)
	}
	if r.Again {
		scene.Rect("~button", 0, AgainButton(), green).AsTarget()
		scene.Text("~button-name", 0, AgainButton().Inset(20), ink, minigames.Say("again"))
		scene.Rect("~button", 1, LeaveButton(), keycap).AsTarget()
		scene.Text("~button-name", 1, LeaveButton().Inset(20), ink, minigames.Say("leave"))
	}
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

func (r Results) drawRanking(scene *minigames.Scene) {
	pitch := min(66, 276/float64(len(r.Ranking)))
	for i, line := range r.Ranking {
		y, height, color := 310+float64(i)*pitch, pitch-6, white
		if line.Own {
			color = gold
		}
		scene.Rect("~row", i, box(60, y, 680, height), strip)
		scene.Text("~row-name", i, box(76, y+height*0.15, 420, height*0.7), color,
			minigames.Say("ranked").With("place", line.Place).WithText("name", line.Name)).Aligned(minigames.Left)
		scene.Text("~row-score", i, box(510, y+height*0.15, 214, height*0.7), color, line.Score).Aligned(minigames.Right)
	}
}
