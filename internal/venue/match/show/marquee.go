package show

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Follow keeps the stage in step with the contest: call it after any change.
func (c *Cast) Follow(held *contest.Contest) {
	phase := held.State().Phase
	if c.gathering && phase != contest.Registration {
		c.gathering = false
		for _, a := range c.actors {
			if a != c.lit {
				c.place(a, a.standing)
			}
		}
	}
	switch {
	case phase == contest.Minigame || phase == contest.Over:
		c.headline(nil) // The screen shows a board.
	case c.lit == nil:
		c.headline(func(l *lang.Language) text.Text { return marquee(l, held) })
	}
}

// headline fills the screen over the stage with words, or with nil clears it.
func (c *Cast) headline(words entity.Words) {
	c.props.Remove(c.marquee)
	if words != nil {
		width := c.theatre.ScreenWidth
		c.marquee = c.props.Add(entity.Poster(c.theatre.Screen, width, width*3/4, words))
	}
}

// marquee is what the screen says between turns: what is going on, and who is ahead.
func marquee(l *lang.Language, c *contest.Contest) text.Text {
	state, setup, standings := c.State(), c.Setup(), c.Standings()
	lines, row := []text.Text{nil, nil}, "marquee.standing"
	switch state.Phase {
	case contest.MoveSelection, contest.Performance:
		lines[0] = l.Say("marquee.round", lang.Int("round", state.Round), lang.Int("rounds", setup.Rules.Rounds))
	case contest.GameVote, contest.Judging:
		lines[0] = l.Say("marquee." + state.Phase.String())
	case contest.Results:
		lines[0] = l.Say("results.heading")
	default:
		lines = []text.Text{l.Say("contest.title", Category(setup.Category)), l.Say("contest.subtitle", Rank(setup.Rank.String())), nil}
		row = "marquee.entrant"
	}
	for _, s := range standings {
		lines = append(lines, l.Say(row, lang.Int("place", s.Place), Entrant(l, s.Entrant), Whole("total", s.Total)))
	}
	return text.Lines(lines...)
}
