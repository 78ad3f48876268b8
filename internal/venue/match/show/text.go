package show

import (
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// breakdownLines is the lines that say why a move earns what it does.
func breakdownLines(l *lang.Language, score contest.Breakdown) []text.Text {
	var lines []text.Text
	for _, part := range []struct {
		key    string
		points int
	}{
		{"appeal.base", score.Base}, {"appeal.match", score.Match}, {"appeal.stat", score.Stat},
		{"appeal.variety", score.Variety}, {"appeal.round", score.Round},
	} {
		if part.points != 0 {
			lines = append(lines, l.Say(part.key, lang.Int("points", part.points)))
		}
	}
	if score.Combo > 1 {
		lines = append(lines, l.Say("appeal.combo", messages.Decimal("factor", score.Combo)))
	}
	if score.Repeat > 0 && score.Repeat < 1 {
		lines = append(lines, l.Say("appeal.repeat", messages.Decimal("factor", score.Repeat)))
	}
	if score.Crowd != 0 {
		lines = append(lines, l.Say("appeal.crowd", lang.Int("points", score.Crowd)))
	}
	return lines
}

// Turn tells of a turn in one line, with its breakdown under the pointer.
func Turn(l *lang.Language, c *contest.Contest, turn contest.Performed) text.Text {
	performer, _ := c.Contestant(turn.ID)
	who := messages.Entrant(l, performer.Entrant)
	if turn.TimedOut {
		return l.Say("turn.timed-out", who)
	}
	line := l.Say("turn.performed", who, messages.Partner(performer.Partner), messages.Move(turn.Move),
		lang.Int("points", turn.Score.Total))
	line = text.Join(line, TurnRemark(l, turn))
	if jammed, ok := c.Contestant(turn.Jammed); ok {
		line = text.Join(line, l.Say("turn.jam", messages.Entrant(l, jammed.Entrant), lang.Int("points", turn.Jam)))
	}
	return line.Runs("", text.Lines(breakdownLines(l, turn.Score)...))
}

// TurnRemark is a word for a combo or a repeat, or nothing.
func TurnRemark(l *lang.Language, turn contest.Performed) text.Text {
	switch {
	case turn.TimedOut:
		return nil
	case turn.Score.Combo > 1:
		return l.Say("turn.combo")
	case turn.Score.Repeat < 1:
		return l.Say("turn.repeat")
	}
	return nil
}

// Results is a line for each standing, with every part of its total.
func Results(l *lang.Language, standings []contest.Standing, played bool) []text.Text {
	lines := []text.Text{l.Say("results.heading")}
	for _, s := range standings {
		key := "results.line"
		switch {
		case !played:
			key = "results.line-no-game"
		case s.Skipped:
			key = "results.line-skipped"
		}
		lines = append(lines, l.Say(key,
			lang.Int("place", s.Place), messages.Entrant(l, s.Entrant), messages.Rounded("total", s.Total),
			lang.Int("moves", s.Moves), lang.Int("votes", s.VotePoints), messages.Rounded("bonus", s.Bonus),
			lang.Percent("score", s.Minigame)))
	}
	return lines
}

// Sidebar is the standings and the crowd's excitement, for the contestant or spectator with this id.
func Sidebar(l *lang.Language, c *contest.Contest, own string) []player.Line {
	var lines []player.Line
	state := c.State()
	for _, s := range c.Standings() {
		contestant, _ := c.Contestant(s.ID)
		key := "sidebar.other"
		switch {
		case contestant.Presence == contest.Gone:
			key = "sidebar.left"
		case contestant.Presence == contest.Away:
			key = "sidebar.away"
		case s.ID == own:
			key = "sidebar.own"
		}
		line := player.Line{
			Left:  l.Say(key, lang.Int("place", s.Place), messages.Entrant(l, s.Entrant)),
			Right: l.Say("sidebar.total", messages.Rounded("total", s.Total)),
		}
		if state.Phase == contest.Registration {
			if line.Right = nil; contestant.Ready {
				line.Right = l.Say("sidebar.ready")
			}
		}
		lines = append(lines, line)
	}
	if state.Phase == contest.Registration {
		for range c.Setup().Rules.MaxContestants - len(lines) {
			lines = append(lines, player.Line{Left: l.Say("sidebar.empty")})
		}
		return lines
	}
	crowd, lit := "sidebar.crowd", state.Excitement/10
	if state.Excitement >= contest.Thrilled {
		crowd = "sidebar.crowd-thrilled"
	}
	meter := l.Say("sidebar.meter", lang.String("lit", strings.Repeat("■", lit)),
		lang.String("unlit", strings.Repeat("□", 10-lit)))
	return append(lines, player.Line{}, player.Line{Left: l.Say(crowd), Right: meter})
}
