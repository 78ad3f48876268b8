package bots

import (
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// These two seats cheer and play the minigame as well as the contest's bots, so that only their moves differ.
const greedySeat, randomSeat = "greedy", "random"

// Seats lists the ways to play a whole contest in a person's place: "greedy", which takes the highest figure on the
// menu, "random", and each [Level].
func Seats() []string {
	seats := []string{greedySeat, randomSeat}
	for _, level := range Levels() {
		seats = append(seats, string(level))
	}
	return seats
}

// SimulateSeat is [Simulate] with a person in one place, who plays as one of [Seats], with a partner such as a newcomer
// is given. It reports whether they won the ribbon.
func SimulateSeat(
	setup contest.Setup, prepare func(game string) (*minigames.Definition, minigames.Setup, error), seat string,
) (held *contest.Contest, events []contest.Event, won bool, err error) {
	return simulateSeat(setup, prepare, seat, func(contest.Species) *contest.Training { return nil })
}

func simulateSeat(
	setup contest.Setup, prepare func(game string) (*minigames.Definition, minigames.Setup, error), seat string,
	train func(contest.Species) *contest.Training,
) (held *contest.Contest, events []contest.Event, won bool, err error) {
	if !slices.Contains(Seats(), seat) {
		return nil, nil, false, fmt.Errorf("the seat %q is not one of %v", seat, Seats())
	}
	d, err := newSimulation(setup)
	if err != nil {
		return nil, nil, false, err
	}
	d.seat = seat
	partners := setup.Roster.PartnersFor(setup.Category)
	species := partners[d.rand.Below(len(partners))]
	person := contest.Entrant{ID: "seat", Name: seat, Partner: species.ID, Training: train(species)}
	if err = d.contest.Enter(0, person); err == nil {
		events, err = d.runToEnd(prepare)
	}
	won = slices.ContainsFunc(d.contest.Standings(), func(s contest.Standing) bool { return s.Ribbon })
	return d.contest, events, won, err
}

// levelOf is how a contestant that the driver plays for cheers and plays the minigame.
func (d *Driver) levelOf(entrant contest.Entrant) Level {
	switch setup := d.contest.Setup(); {
	case entrant.IsBot():
		return Level(entrant.Bot)
	case d.seat == greedySeat || d.seat == randomSeat:
		return Level(difficultyFor(setup.Rules, setup.Rank))
	}
	return Level(d.seat)
}

// skillOf gives a perfect player an expert's judgement, and a masher none.
func (d *Driver) skillOf(entrant contest.Entrant) Skill {
	level := d.levelOf(entrant)
	if level == Perfect {
		level = Expert
	}
	skill, _ := level.Skill()
	return skill
}

// pickFor returns the option that a contestant chooses.
func (d *Driver) pickFor(entrant contest.Entrant, index int, options []contest.Option) contest.Option {
	position, _ := d.contest.Position()
	switch {
	case entrant.IsBot():
	case d.seat == greedySeat:
		return options[highestFigure(&position, index)]
	case d.seat == randomSeat || d.seat == string(Masher):
		return options[d.rand.Below(len(options))]
	}
	t := thinker{position: position, self: index, habits: &d.habits}
	return options[chooseMove(t, options, d.skillOf(entrant), style(StyleOf(entrant)), d.rand)]
}
