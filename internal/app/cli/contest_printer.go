package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

// A contestPrinter prints the events of a finished contest.
type contestPrinter struct {
	*streams
	contest *contest.Contest
	games   minigames.List
}

func (p contestPrinter) print(event contest.Event) {
	switch event := event.(type) {
	case contest.PhaseBegan:
		switch event.Phase {
		case contest.Presentation:
			p.heading(event, "The contestants")
		case contest.Performance:
			p.heading(event, fmt.Sprintf("Round %d of %d", event.Round, p.contest.Setup().Rules.Rounds))
		}
	case contest.Spotlight:
		entrant, _ := p.contest.Contestant(event.ID)
		partner, _ := p.contest.Setup().Roster.Partner(entrant.Partner)
		p.say("  %s (%s) brings the %s", p.name(event.ID), cmp.Or(entrant.Bot, "person"), text.Styled(partner.Name))
	case contest.Performed:
		p.say("  %s", p.turn(event))
	case contest.GameChosen:
		p.heading(event, p.games.Find(event.Game).Name)
	case contest.GameEnded:
		for _, result := range event.Results {
			p.say("  %s scores %s", p.name(result.ID), percent(result.Score))
		}
	case contest.Decided:
		p.heading(event, "The results")
		p.results(event.Standings)
	}
}

func (p contestPrinter) heading(event contest.Event, title string) {
	p.say("")
	p.say("%s  %s", messages.Clock(event.When()), title)
}

func (p contestPrinter) name(id string) string {
	contestant, _ := p.contest.Contestant(id)
	if contestant.Bot != "" {
		return messages.BotName(contestant.Name)
	}
	return contestant.Name
}

func (p contestPrinter) turn(turn contest.Performed) string {
	if turn.TimedOut {
		return p.name(turn.ID) + " runs out of time"
	}
	words := fmt.Sprintf("%s performs %s for %d", p.name(turn.ID), text.Styled(turn.Move.Name), turn.Score.Total)
	if turn.Score.Combo > 1 {
		words += ", a combo"
	}
	if turn.Score.Repeat < 1 {
		words += ", but the judges have just seen it"
	}
	if turn.Score.Sharers > 1 {
		words += fmt.Sprintf(", sharing a judge among %d", turn.Score.Sharers)
	}
	if turn.Jam > 0 {
		words += fmt.Sprintf(", and jams %s out of %d", p.name(turn.Jammed), turn.Jam)
	} else if turn.Jam < 0 {
		words += fmt.Sprintf(", and loses %d to the guard of %s", -turn.Jam, p.name(turn.Jammed))
	}
	if turn.Score.Crowd > 0 {
		words += ". The crowd roars!"
	}
	return words
}

func (p contestPrinter) results(standings []contest.Standing) {
	var winners []string
	for _, standing := range standings {
		if standing.Place == 1 {
			winners = append(winners, p.name(standing.ID))
		}
	}
	if len(winners) == 1 {
		p.say("  %s wins!", winners[0])
	} else {
		p.say("  %s share first place!", strings.Join(winners, " and "))
	}
}
