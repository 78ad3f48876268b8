// Package stage holds the five games that contests play by default.
package stage

import "github.com/contesthall/contesthall/minigames"

// Games lists the stage games.
func Games() minigames.List {
	return minigames.List{rhythmGame(), timingGame(), waveGame(), balanceGame(), sequenceGame()}
}

// gradePoints are the points for each grade.
type gradePoints [minigames.Perfect + 1]int

// tally scores a run by its share of the most points that it could earn.
func tally(points, most int) minigames.Tally {
	return minigames.Tally{Score: float64(points) / float64(most), Points: points}
}
