// Package beatmap turns a song into a rhythm game's chart, stores charts as
// YAML that people can edit, and draws them.
package beatmap

import (
	"fmt"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// MaxLanes is the most lanes that a chart can have. The keys for 1 to 5 lanes
// are: space; A D; A S D; A S W D; A S space W D.
const MaxLanes = 5

const (
	// closestMS is the least time between any two notes.
	closestMS = 100
	// sameFingerMS is the least time between notes on one key or opposite keys.
	sameFingerMS = 200
)

// Note is one key press.
type Note struct {
	MS int `json:"ms"`
	// Lane counts from 0 at the left.
	Lane int `json:"lane"`
	// HoldMS is how long the key stays down, or 0 for a tap.
	HoldMS int `json:"hold,omitempty"`
}

// Chart is the notes of one difficulty, in order of time.
type Chart struct {
	Lanes int    `json:"lanes"`
	Notes []Note `json:"notes"`
	// StartMS is where in the song a saved chart's short cut starts. Generate leaves it 0, for the opening.
	StartMS int `json:"start,omitempty"`
}

// Difficulty says how dense a chart is.
type Difficulty int

// The difficulties. Each one's chart holds all notes of those before it.
const (
	Easy Difficulty = iota
	Medium
	Hard
	Expert
)

// String is the difficulty's name in lower case.
func (d Difficulty) String() string {
	if d < Easy || d > Expert {
		return fmt.Sprint(int(d))
	}
	return [...]string{"easy", "medium", "hard", "expert"}[d]
}

// ParseDifficulty reads a difficulty's name, ignoring letter case, spaces, dashes and underscores.
func ParseDifficulty(name string) (Difficulty, error) {
	for d := Easy; d <= Expert; d++ {
		if suggest.Fold(name) == d.String() {
			return d, nil
		}
	}
	return 0, fmt.Errorf("%q is not a difficulty: use easy, medium, hard or expert", name)
}

func checkLanes(lanes int) error {
	if lanes < 1 || lanes > MaxLanes {
		return fmt.Errorf("a chart cannot have %d lanes: use 1 to %d", lanes, MaxLanes)
	}
	return nil
}

// clash reports whether two notes, gap ms apart, are too close to play. In every
// layout, opposite keys lie in lanes that mirror each other.
func clash(laneA, laneB, gap, lanes int) bool {
	return gap < closestMS || gap < sameFingerMS && (laneA == laneB || laneA+laneB == lanes-1)
}

// Fit spreads the chart over the given number of lanes, keeping left and right.
// Notes that follow the one before too closely to be played are dropped. One key is down
// at a time, so a hold is cut to end 150 ms before the next note, and becomes a tap if under 300 ms.
func (c Chart) Fit(lanes int) (fitted Chart, dropped []Note, err error) {
	if err := checkLanes(lanes); err != nil {
		return Chart{}, nil, err
	}
	fitted.Lanes, fitted.StartMS = lanes, c.StartMS
	for _, n := range c.Notes {
		lane := lanes / 2
		if widest := c.Lanes - 1; widest > 0 {
			lane = (2*n.Lane*(lanes-1) + widest) / (2 * widest)
		}
		if k := len(fitted.Notes) - 1; k >= 0 && clash(fitted.Notes[k].Lane, lane, n.MS-fitted.Notes[k].MS, lanes) {
			dropped = append(dropped, n)
			continue
		}
		fitted.Notes = append(fitted.Notes, Note{MS: n.MS, Lane: lane, HoldMS: n.HoldMS})
	}
	for i := range fitted.Notes {
		n := &fitted.Notes[i]
		if i+1 < len(fitted.Notes) {
			n.HoldMS = min(n.HoldMS, fitted.Notes[i+1].MS-releaseMS-n.MS)
		}
		if n.HoldMS < shortestHoldMS {
			n.HoldMS = 0
		}
	}
	return fitted, dropped, nil
}
