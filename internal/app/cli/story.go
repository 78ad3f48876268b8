package cli

import (
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

// A storyteller puts the events of a finished contest into words.
type storyteller struct {
	*streams
	contest *contest.Contest
	games   minigames.List
}

func (t storyteller) tell(event contest.Event) {
	switch event := event.(type) {
	case contest.PhaseBegan:
		switch event.Phase {
		case contest.Presentation:
			t.chapter(event, "The contestants")
		case contest.Performance:
			t.chapter(event, fmt.Sprintf("Round %d of %d", event.Round, t.contest.Setup().Rules.Rounds))
		}
	case contest.Spotlight:
		entrant, _ := t.contest.Contestant(event.ID)
		partner, _ := t.contest.Setup().Roster.Partner(entrant.Partner)
		t.say("  %s (%s) brings the %s", entrant.Name, entrant.Bot, text.Styled(partner.Name))
	case contest.Performed:
		t.say("  %s", t.turn(event))
	case contest.GameChosen:
		t.chapter(event, t.games.Find(event.Game).Name)
	case contest.GameEnded:
		for _, result := range event.Results {
			t.say("  %s scores %s", t.name(result.ID), percent(result.Score))
		}
	case contest.Decided:
		t.chapter(event, "The judging")
		t.verdict(event.Standings)
	}
}

func (t storyteller) chapter(event contest.Event, title string) {
	t.say("")
	t.say("%s  %s", minutes(event.When()), title)
}

func (t storyteller) name(id string) string {
	contestant, _ := t.contest.Contestant(id)
	return contestant.Name
}

func (t storyteller) turn(turn contest.Performed) string {
	if turn.TimedOut {
		return t.name(turn.ID) + " runs out of time"
	}
	words := fmt.Sprintf("%s performs %s for %d", t.name(turn.ID), text.Styled(turn.Move.Name), turn.Score.Total)
	if turn.Score.Combo > 1 {
		words += ", a combo"
	}
	if turn.Score.Repeat < 1 {
		words += ", but the judges have just seen it"
	}
	if turn.Jammed != "" {
		words += fmt.Sprintf(", and jams %s out of %d", t.name(turn.Jammed), turn.Jam)
	}
	if turn.Score.Crowd > 0 {
		words += ". The crowd roars!"
	}
	return words
}

func (t storyteller) verdict(standings []contest.Standing) {
	var winners []string
	for _, standing := range standings {
		if standing.Votes > 0 {
			t.say("  %s gets %s, worth %d", standing.Name, count(standing.Votes, "vote"), standing.VotePoints)
		}
		if standing.Place == 1 {
			winners = append(winners, standing.Name)
		}
	}
	if len(winners) == 1 {
		t.say("  %s wins!", winners[0])
	} else {
		t.say("  %s share first place!", strings.Join(winners, " and "))
	}
}
