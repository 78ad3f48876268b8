package show

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// figureLines say how a move's figure is made up.
func figureLines(l *lang.Language, score contest.Breakdown) []text.Text {
	var lines []text.Text
	for _, part := range []struct {
		key    string
		points int
	}{{"appeal.base", score.Base}, {"appeal.match", score.Match}, {"appeal.stat", score.Stat}} {
		if part.points != 0 {
			lines = append(lines, l.Say(part.key, lang.Int("points", part.points)))
		}
	}
	if score.Combo > 1 {
		lines = append(lines, l.Say("appeal.combo", messages.Decimal("factor", score.Combo)))
	}
	if score.Repeat < 1 {
		lines = append(lines, l.Say("appeal.repeat", messages.Decimal("factor", score.Repeat)))
	}
	return lines
}

// reasons are the parts of what a turn earned, each with its cause. They add up to its total.
func reasons(l *lang.Language, c *contest.Contest, turn contest.Performed) []text.Text {
	score := turn.Score
	points := func(n int) lang.Arg { return lang.Int("points", n) }
	figure := l.Say("turn.figure", points(score.Total-score.Judge-score.Crowd-score.Jam))
	if score.Combo > 1 {
		figure = text.Join(figure, l.Say("turn.combo"))
	} else if score.Repeat < 1 {
		figure = text.Join(figure, l.Say("turn.repeat"))
	}
	judge := "turn.judge-alone"
	if score.Sharers > 1 {
		judge = "turn.judge-shared"
	}
	parts := []text.Text{
		figure,
		l.Say(judge, points(score.Judge), messages.CategoryID(turn.Move.Category), lang.Int("count", score.Sharers)),
	}
	if turn.Filled {
		parts = append(parts, l.Say("turn.filled", points(score.Crowd)))
	}
	if other, ok := c.Contestant(turn.Jammed); ok && turn.Jam > 0 {
		parts = append(parts, l.Say("turn.stole", messages.Entrant(l, other.Entrant), points(turn.Jam)))
	} else if ok {
		parts = append(parts, l.Say("turn.guarded", messages.Entrant(l, other.Entrant), points(-turn.Jam)))
	}
	return parts
}

// Turn is a turn's line in the chat of the player with this id. It is nil unless the turn is theirs or jams them: the
// caption explains every turn, and more chat would hide the stage.
func Turn(l *lang.Language, c *contest.Contest, turn contest.Performed, id string) text.Text {
	performer, _ := c.Contestant(turn.ID)
	who := messages.Entrant(l, performer.Entrant)
	switch {
	case id == turn.Jammed && turn.Jam > 0:
		return l.Say("turn.robbed", who, lang.Int("points", turn.Jam)).Runs("", TurnCaption(l, c, turn))
	case id == turn.Jammed:
		return l.Say("turn.blocked", who, lang.Int("points", -turn.Jam)).Runs("", TurnCaption(l, c, turn))
	case id != turn.ID:
		return nil
	case turn.TimedOut:
		return l.Say("turn.timed-out", who)
	}
	line := l.Say("turn.performed", who, messages.PartnerOf(performer.Entrant), messages.Move(turn.Move),
		lang.Int("points", turn.Score.Total))
	for i, reason := range reasons(l, c, turn) {
		separator := "turn.next-reason"
		if i == 0 {
			separator = "turn.first-reason"
		}
		line = text.Join(line, l.Say(separator), reason)
	}
	return line.Runs("", text.Lines(figureLines(l, turn.Score)...))
}

// TurnCaption is the words over the stage during a turn.
func TurnCaption(l *lang.Language, c *contest.Contest, turn contest.Performed) text.Text {
	performer, _ := c.Contestant(turn.ID)
	who := messages.Entrant(l, performer.Entrant)
	if turn.TimedOut {
		return l.Say("turn.caption-timed-out", who)
	}
	caption := l.Say("turn.caption", who, messages.Move(turn.Move), lang.Int("points", turn.Score.Total))
	return text.Lines(append([]text.Text{caption}, reasons(l, c, turn)...)...)
}
