package tournament

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// pageLines about fill an open chat box, and hold the whole of a double knockout of eight.
const pageLines = 16

// sides names a match's players, and then where the rest will come from. There are at least two.
func (t *tournament) sides(language *lang.Language, match series.Match) (sides []text.Text) {
	for _, seed := range match.Players {
		sides = append(sides, language.Say("tournament.player", messages.Player(t.seeded(seed).Player.Name)))
	}
	for _, source := range match.From {
		if state := t.match(source.Match).State; state == series.Waiting || state == series.Ready {
			key := "tournament.winner-of"
			if source.Loser {
				key = "tournament.loser-of"
			}
			sides = append(sides, language.Say(key, lang.Int("number", source.Match)))
		}
	}
	for len(sides) < 2 {
		sides = append(sides, language.Say("tournament.opponent-unknown"))
	}
	return sides
}

// describe is a match's line in the bracket, with any winner first.
func (t *tournament) describe(language *lang.Language, match series.Match) text.Text {
	sides, key := t.sides(language, match), "tournament.match-versus"
	if slices.Index(match.Players, match.Winner) == 1 {
		sides[0], sides[1] = sides[1], sides[0]
	}
	switch {
	case match.State == series.Bye:
		key = "tournament.match-bye"
	case match.State == series.Forfeit && len(match.Players) == 1:
		key = "tournament.match-withdrew"
	case match.State == series.Forfeit && match.Winner == "":
		key = "tournament.match-nobody"
	case match.State == series.Forfeit:
		key = "tournament.match-forfeit"
	case match.State == series.Played && match.Winner == "":
		key = "tournament.match-draw"
	case match.State == series.Played && match.Places[match.Players[0]] == match.Places[match.Players[1]]:
		key = "tournament.match-by-seed"
	case match.State == series.Played:
		key = "tournament.match-won"
	case match.Replay:
		key = "tournament.match-replay"
	}
	return language.Say(key, lang.Int("number", match.ID), lang.Rich("first", sides[0]), lang.Rich("second", sides[1]))
}

// showBracket lists the matches by round. Page 0 is the one with the first match that is on.
func (t *tournament) showBracket(c *command.Caller, page int) {
	if t.series == nil {
		t.showTable(c, page)
		return
	}
	matches := slices.DeleteFunc(t.series.Matches(), func(m series.Match) bool { return m.State == series.Skipped })
	on := slices.IndexFunc(matches, func(m series.Match) bool { return m.State == series.Ready })
	if on < 0 {
		on = len(matches) - 1
	}
	var heading string
	t.showPage(c, "bracket", len(matches), cmp.Or(page, on/pageLines+1), func(i int) {
		match := matches[i]
		key := "tournament.round"
		if match.Bracket == series.Final {
			key = "tournament.round-final-" + strconv.Itoa(match.Round)
		} else if t.rules.Format == string(series.Double) {
			key = "tournament.round-" + string(match.Bracket)
		}
		if round := c.Say(key, lang.Int("number", match.Round)); round.String() != heading {
			heading = round.String()
			c.Reply(round)
		}
		line := text.Join(text.Plain(" "), t.describe(c.Language, match))
		if match.State == series.Ready && !t.dropped && !t.held() {
			line = text.Join(line, c.Button(t.line("watch")+" "+strconv.Itoa(match.ID), "button.watch"))
		}
		c.Reply(line)
	})
}

// showTable lists the standings or, before the start, the entrants.
func (t *tournament) showTable(c *command.Caller, page int) {
	var standings []series.Standing
	if t.series != nil {
		standings = t.series.Standings()
	}
	t.showPage(c, "table", len(t.Entrants), page, func(i int) {
		if t.series == nil {
			c.Tell("tournament.place", lang.Int("place", i+1), messages.Player(t.Entrants[i].Player.Name))
			return
		}
		s, key := standings[i], "tournament.standing-points"
		switch format := series.Format(t.rules.Format); {
		case s.Withdrawn:
			key = "tournament.standing-withdrawn"
		case format == series.Single || format == series.Double:
			key = "tournament.standing"
		}
		c.Tell(key, lang.Int("place", s.Place), messages.Player(t.seeded(s.Entrant).Player.Name),
			lang.Int("points", s.Points), lang.Int("wins", s.Wins), lang.Int("draws", s.Draws),
			lang.Int("losses", s.Losses))
	})
}

// showPage shows the nearest page that there is of so many lines, and offers the pages beside it.
func (t *tournament) showPage(c *command.Caller, verb string, lines, page int, show func(line int)) {
	pages := max(1, (lines+pageLines-1)/pageLines)
	page = min(max(page, 1), pages)
	c.Reply(t.listing(c))
	for i := (page - 1) * pageLines; i < min(page*pageLines, lines); i++ {
		show(i)
	}
	c.OfferPages(t.line(verb), command.Page(page), page < pages)
}

func (t *tournament) listing(c *command.Caller) text.Text {
	what, state := t.summary(c.Language)
	return c.Say("tournament.listed", append(t.details(), lang.Rich("what", what), lang.Rich("state", state))...)
}
