package bots

import (
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// Seat is a way to play a whole contest in a person's place: one of those below, or any [Level].
type Seat string

// These two cheer and play the minigame as well as the contest's bots, so that only their moves differ.
const (
	Greedy Seat = "greedy" // takes the highest figure on the menu
	Random Seat = "random"
)

// SeatID is the id of the contestant that [SimulateSeat] adds.
const SeatID = "seat"

// Seats returns every seat.
func Seats() []Seat {
	seats := []Seat{Greedy, Random}
	for _, level := range Levels() {
		seats = append(seats, Seat(level))
	}
	return seats
}

// SimulateSeat is [Simulate] with a person in one place, who plays as the seat says, with a partner such as a newcomer
// is given. It reports whether they won the ribbon.
func SimulateSeat(
	setup contest.Setup, prepare func(game string) (*minigames.Definition, minigames.Setup, error), seat Seat,
) (held *contest.Contest, events []contest.Event, won bool, err error) {
	return simulateSeat(setup, prepare, seat, func(contest.Species) *contest.Training { return nil })
}

func simulateSeat(
	setup contest.Setup, prepare func(game string) (*minigames.Definition, minigames.Setup, error), seat Seat,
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
	person := contest.Entrant{ID: SeatID, Name: string(seat), Partner: species.ID, Training: train(species)}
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
	case d.seat == Greedy || d.seat == Random:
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
	case d.seat == Greedy:
		return options[highestFigure(&position, index)]
	case d.seat == Random || d.seat == Seat(Masher):
		return options[d.rand.Below(len(options))]
	}
	t := thinker{position: position, self: index, habits: &d.habits}
	return options[chooseMove(t, options, d.skillOf(entrant), StyleOf(entrant), d.rand)]
}
