package show

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/minigames"
)

// mostRows is how much of a table fits a sidebar and the screen.
const mostRows = contest.MaxContestants

// ShowTable is Update for a match that is one game of a series.
func (s *Stage) ShowTable(c *contest.Contest, table *directory.Table) {
	phase := c.State().Phase
	s.follow(phase)
	s.captions.Remove(s.caption)
	if s.caption = nil; phase == contest.Minigame || phase == contest.Over {
		s.showHeadline(nil) // The screen shows a board.
		return
	}
	words := func(l *lang.Language) text.Text {
		lines := []text.Text{table.Title(l)}
		if table.Progress != nil && !table.Final {
			lines = append(lines, table.Progress(l))
		}
		for _, row := range table.Rows[:min(len(table.Rows), mostRows)] {
			lines = append(lines, l.Say("marquee.standing",
				lang.Int("place", row.Place), messages.Entrant(l, row.Entrant), lang.Int("total", row.Points)))
		}
		return text.Lines(lines...)
	}
	s.showHeadline(words)
	if !table.Final { // It would hang in front of the podium.
		s.caption = s.captions.Add(entity.Sign(s.hall.Stage.Moved(0, 0, 1.6), 0.9, words))
	}
}

// TableLines is a sidebar for the player with this id. The message with the key has a row's {total}.
func TableLines(l *lang.Language, rows []directory.TableRow, own, key string) (lines []player.Line) {
	for i, row := range rows {
		name := "sidebar.other"
		if row.ID == own {
			name = "sidebar.own"
		} else if i >= mostRows {
			continue
		}
		lines = append(lines, player.Line{
			Left:  l.Say(name, lang.Int("place", row.Place), messages.Entrant(l, row.Entrant)),
			Right: l.Say(key, lang.Int("total", row.Points)),
		})
	}
	return lines
}

// GameResult is one line with the places and scores of a match that is only its game. If equal scores got different
// places, a second line says why.
func GameResult(l *lang.Language, c *contest.Contest, game *minigames.Definition) text.Text {
	line, standings, tieBroken := l.Say("series.result", messages.Game(game)), c.Standings(), false
	for i, s := range standings {
		if above := standings[max(i-1, 0)]; above.Minigame == s.Minigame && above.Place != s.Place && !s.Left {
			tieBroken = true
		}
		line = text.Join(line, l.Say("series.score",
			lang.Int("place", s.Place), messages.Entrant(l, s.Entrant), lang.Percent("score", s.Minigame)))
	}
	if tieBroken {
		return text.Lines(line, l.Say("series.tie-"+screens.TieBreakName(game)))
	}
	return line
}

// Verdict is the title at the end, for the player with this id. There must be a row.
func Verdict(l *lang.Language, rows []directory.TableRow, own string) text.Text {
	i := slices.IndexFunc(rows, func(row directory.TableRow) bool { return row.ID == own })
	tied := len(rows) > 1 && rows[1].Place == 1
	switch {
	case i >= 0 && rows[i].Place > 1 && len(rows) > 2:
		return l.Say("results.own", lang.Int("place", rows[i].Place))
	case tied:
		return l.Say("results.tie")
	case i == 0:
		return l.Say("results.won")
	}
	return l.Say("results.winner", messages.Entrant(l, rows[0].Entrant))
}
