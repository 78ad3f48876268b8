// Package stage holds the five games that contests play by default.
package stage

import "github.com/contesthall/contesthall/minigames"

// Games lists the stage games.
func Games() minigames.List {
	return minigames.List{rhythmGame(), timingGame(), waveGame(), balanceGame(), sequenceGame()}
}

// prizes are the points for each grade.
type prizes [minigames.Perfect + 1]int

// tally is the standing of a run that has so many points out of the most that it could give.
func tally(points, most int) minigames.Tally {
	return minigames.Tally{Score: float64(points) / float64(most), Points: points}
}
