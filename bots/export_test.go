package bots

import "github.com/contesthall/contesthall/minigames"

func (p Performance) Grades() []minigames.Grade { return p.grades }

var SimulateTrainedSeat = simulateSeat
