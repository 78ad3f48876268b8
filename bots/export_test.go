package bots

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

func (p Performance) Grades() []minigames.Grade { return p.grades }

func SimulateTrainedSeat(
	setup contest.Setup, prepare func(string) (*minigames.Definition, minigames.Setup, error), seat string,
	train func(contest.Species) *contest.Training,
) (won bool, err error) {
	_, _, won, err = simulateSeat(setup, prepare, seat, train)
	return won, err
}
