package show

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Reveal is one step of the finale: a contestant's total, as far as one of its parts.
type Reveal struct {
	Standing contest.Standing
	// At counts from the start of the results.
	At time.Duration
	// Last says that the whole total is now shown.
	Last bool

	parts []part
}

type part struct {
	key    string
	points float64
}

// Finale lists the steps that reveal the totals, last place first, and says when the winner is crowned. It leaves the
// rest of a results phase of this length for the podium.
func Finale(c *contest.Contest, length time.Duration) (steps []Reveal, ends time.Duration) {
	const longestStep, revealShare = 700 * time.Millisecond, 0.6
	standings := Placed(c)
	for _, s := range slices.Backward(standings) {
		parts := []part{{"finale.moves", float64(s.Moves)}}
		if judged(c) {
			parts = append(parts, part{"finale.votes", float64(s.VotePoints)})
		}
		if c.State().Game != "" {
			parts = append(parts, part{"finale.game", s.Bonus})
		}
		for i := range len(parts) + 1 {
			steps = append(steps, Reveal{Standing: s, Last: i == len(parts), parts: parts[:min(i+1, len(parts))]})
		}
	}
	every := min(longestStep, time.Duration(revealShare*float64(length))/time.Duration(max(len(steps), 1)))
	for i := range steps {
		steps[i].At = time.Duration(i) * every
	}
	return steps, time.Duration(len(steps)) * every
}

func judged(c *contest.Contest) bool {
	return slices.ContainsFunc(c.Standings(), func(s contest.Standing) bool { return s.Votes > 0 })
}

// Placed is the standings of those who took part.
func Placed(c *contest.Contest) []contest.Standing {
	return slices.DeleteFunc(c.Standings(), func(s contest.Standing) bool { return s.Place == 0 })
}

// Caption is the words over the stage at this step.
func (r Reveal) Caption(l *lang.Language) text.Text {
	who := messages.Entrant(l, r.Standing.Entrant)
	lines := []text.Text{l.Say("finale.who", lang.Int("place", r.Standing.Place), who)}
	for _, shown := range r.parts {
		lines = append(lines, l.Say(shown.key, messages.Rounded("points", shown.points)))
	}
	if r.Last {
		lines = append(lines, l.Say("finale.total", messages.Rounded("total", r.Standing.Total)))
	}
	return text.Lines(lines...)
}

// Result is a standing's line in chat, with every part of its total.
func Result(l *lang.Language, c *contest.Contest, s contest.Standing) text.Text {
	key, unjudged := "results.line", "results.unjudged"
	switch {
	case c.State().Game == "":
		key, unjudged = "results.line-no-game", "results.unjudged-no-game"
	case s.Skipped:
		key, unjudged = "results.line-skipped", "results.unjudged-skipped"
	}
	if !judged(c) {
		key = unjudged
	}
	line := l.Say(key, lang.Int("place", s.Place), messages.Entrant(l, s.Entrant), messages.Rounded("total", s.Total),
		lang.Int("moves", s.Moves), lang.Int("votes", s.VotePoints), messages.Rounded("bonus", s.Bonus),
		lang.Percent("score", s.Minigame))
	if s.Left {
		return text.Join(line, l.Say("results.left"))
	}
	return line
}

// GamePoints fills a placeholder with what a score in the minigame adds to a total.
func GamePoints(l *lang.Language, c *contest.Contest, name string, score float64) lang.Arg {
	return lang.Rich(name, l.Say("game.points", messages.Rounded("points", c.GamePoints(score))))
}

// Advice tells a contestant the one thing that would have gained them most, or why their win has no ribbon.
func Advice(l *lang.Language, c *contest.Contest, id string) text.Text {
	switch advice, first := c.Advise(id), c.Standings()[0]; {
	case first.ID == id && !first.Ribbon && first.Total > 0:
		return l.Say("results.walkover")
	case advice.Gain == 0:
		return l.Say("advice.none")
	case advice.Round == 0:
		return l.Say("advice.game", messages.GameID(c.State().Game), lang.Int("points", advice.Gain))
	default:
		return l.Say("advice.move",
			messages.Move(advice.Move), lang.Int("round", advice.Round), lang.Int("points", advice.Gain))
	}
}
