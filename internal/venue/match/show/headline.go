package show

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Update keeps the stage in step with the contest: call it after any change. Revealed says that the finale has
// shown the totals.
func (s *Stage) Update(c *contest.Contest, revealed bool) {
	phase := c.State().Phase
	s.follow(phase)
	switch {
	case phase == contest.Minigame || phase == contest.Over:
		s.showHeadline(nil) // The screen shows a board.
	case s.caption == nil:
		s.showHeadline(func(l *lang.Language) text.Text { return headlineText(l, c, revealed) })
	}
}

// follow sends the partners to their places once registration has closed.
func (s *Stage) follow(phase contest.Phase) {
	if s.registering && phase != contest.Registration {
		s.registering = false
		for _, p := range s.performers {
			if p != s.spotlit {
				s.place(p, p.standing)
			}
		}
	}
}

// showHeadline fills the screen over the stage with words, or with nil clears it.
func (s *Stage) showHeadline(words entity.Words) {
	s.props.Remove(s.poster)
	if words != nil {
		width := s.hall.ScreenWidth
		s.poster = s.props.Add(entity.Poster(s.hall.Screen, width, width*3/4, words))
	}
}

// headlineText is what the screen says between turns: what is going on, and who is ahead.
func headlineText(l *lang.Language, c *contest.Contest, revealed bool) text.Text {
	state, setup, standings := c.State(), c.Setup(), publicStandings(c, revealed)
	lines, row := []text.Text{nil, nil}, "marquee.standing"
	switch state.Phase {
	case contest.MoveSelection, contest.Performance:
		lines[0] = l.Say("marquee.round", lang.Int("round", state.Round), lang.Int("rounds", setup.Rules.Rounds))
	case contest.GameVote, contest.Judging:
		lines[0] = l.Say("marquee." + state.Phase.String())
	case contest.Results:
		lines[0] = l.Say("results.heading")
	default:
		lines = []text.Text{
			l.Say("contest.title", messages.Category(setup.Category)),
			l.Say("contest.subtitle", messages.Rank(setup.Rank.String())), nil,
		}
		row = "marquee.entrant"
	}
	for _, s := range standings {
		if s.Place == 0 {
			continue
		}
		lines = append(lines,
			l.Say(row, lang.Int("place", s.Place), messages.Entrant(l, s.Entrant), messages.Rounded("total", s.Total)))
	}
	return text.Lines(lines...)
}
