package show

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// publicStandings count only the moves until the finale has revealed the rest.
func publicStandings(c *contest.Contest, revealed bool) []contest.Standing {
	standings := c.Standings()
	if revealed {
		return standings
	}
	entered := c.Contestants()
	order := func(s contest.Standing) int {
		return slices.IndexFunc(entered, func(other contest.Contestant) bool { return other.ID == s.ID })
	}
	slices.SortFunc(standings, func(a, b contest.Standing) int { return order(a) - order(b) })
	slices.SortStableFunc(standings, func(a, b contest.Standing) int { return b.Moves - a.Moves })
	for i := range standings {
		s := &standings[i]
		if s.Total, s.Place = float64(s.Moves), i+1; i > 0 && s.Moves == standings[i-1].Moves {
			s.Place = standings[i-1].Place
		}
	}
	return standings
}

// meter is the crowd's excitement, in ten cells.
func meter(l *lang.Language, excitement int) text.Text {
	lit := excitement / 10
	return l.Say("sidebar.meter", lang.String("lit", strings.Repeat("■", lit)),
		lang.String("unlit", strings.Repeat("□", 10-lit)))
}

// Sidebar is the standings and the crowd's excitement, for the contestant or spectator with this id.
func Sidebar(l *lang.Language, c *contest.Contest, own string, revealed bool) []player.Line {
	var lines []player.Line
	state := c.State()
	for _, s := range publicStandings(c, revealed) {
		contestant, _ := c.Contestant(s.ID)
		key := "sidebar.other"
		switch {
		case s.Place == 0:
			continue
		case contestant.Presence == contest.Gone:
			key = "sidebar.left"
		case contestant.Presence == contest.Away:
			key = "sidebar.away"
		case s.ID == own:
			key = "sidebar.own"
		case state.Phase == contest.Registration:
			key = "sidebar.waiting"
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
	}
	if state.Phase == contest.Registration || state.Phase > contest.Performance {
		return lines
	}
	crowd := "sidebar.crowd"
	if state.Excitement >= contest.Thrilled {
		crowd = "sidebar.crowd-thrilled"
	}
	return append(lines, player.Line{}, player.Line{Left: l.Say(crowd), Right: meter(l, state.Excitement)})
}
