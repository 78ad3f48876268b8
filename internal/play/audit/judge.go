package audit

import (
	"cmp"
	"math"

	"github.com/contesthall/contesthall/minigames"
)

// Sign is a way in which a run is beyond a person. Its values are stored.
type Sign string

// The signs.
const (
	// Reaction is a mean answer that is too quick.
	Reaction Sign = "reaction"
	// Solution is a perfect run that took too little time.
	Solution Sign = "solution"
	// Pace is a good run in which most keys or targets followed each other too closely.
	Pace Sign = "pace"
	// Rate is more inputs than hands can make.
	Rate Sign = "rate"
	// Exact and Even are timing that is too close to its marks, and timing that varies too little.
	Exact Sign = "exact"
	Even  Sign = "even"
)

// Finding is why a run looks scripted. The zero Finding means that a person could have played it.
type Finding struct {
	Sign Sign
	// Figure is what was measured: inputs a second for Rate, and otherwise milliseconds.
	Figure int
}

// Times are in milliseconds.
const (
	quickestReaction = 120
	// leastHits is the fewest from which a mean or a spread is judged.
	leastHits = 5
	// shortestPuzzle is the least limit that a solution is judged by. A smaller puzzle can be done at a glance.
	shortestPuzzle = 1200

	// A stalled connection delivers seconds of inputs at once, so a rate is measured over a long span.
	rateSpan      = 5000
	mostPerSecond = 50

	// quickMove is one client tick, with room for jitter.
	quickMove       = 70
	leastQuickMoves = 8
	// samePlace is how far the aim may drift in a double click, in board units.
	samePlace = 30
	// goodScore is more than mashing earns.
	goodScore = 0.75
)

// Judge plays a stored run again and reports the first sign that no person played it. It uses nothing but the replay,
// so it answers alike on any server, at any time.
func Judge(games minigames.List, replay, material []byte) (Finding, error) {
	decoded, err := minigames.DecodeReplay(replay, material)
	if err != nil {
		return Finding{}, err
	}
	run, err := trace(games, decoded)
	if err != nil || run.Score == 0 {
		return Finding{}, err
	}
	return cmp.Or(run.reaction(), run.solution(), run.pace(), run.rate(), run.timing()), nil
}

func (r *tracedRun) reaction() Finding {
	mean := r.MeanError()
	if r.game.TieBreak != minigames.ByReaction || len(r.hits) < leastHits ||
		mean >= cmp.Or(r.game.Quickest, quickestReaction) {
		return Finding{}
	}
	return Finding{Reaction, int(mean)}
}

// solution judges only the whole run's time, which a delayed packet can lengthen but never shorten.
func (r *tracedRun) solution() Finding {
	limit := r.shortest + r.game.Quickest*minigames.Millis(r.events)
	if r.game.TieBreak != minigames.ByTime || r.game.Quickest == 0 || r.Score < 1 ||
		limit < shortestPuzzle || r.Duration >= limit {
		return Finding{}
	}
	return Finding{Solution, int(r.Duration)}
}

// pace leaves out timed games, in which the game sets the pace and may ask for chords.
func (r *tracedRun) pace() Finding {
	if r.game.TieBreak == minigames.ByPrecision || r.Score < goodScore {
		return Finding{}
	}
	var moves, quick int
	var quickTime minigames.Millis
	for i := 1; i < len(r.inputs); i++ {
		from, to := r.inputs[i-1], r.inputs[i]
		if !isMove(from, to) {
			continue
		}
		if moves++; to.At-from.At < quickMove {
			quick, quickTime = quick+1, quickTime+to.At-from.At
		}
	}
	if quick < leastQuickMoves || 2*quick <= moves {
		return Finding{}
	}
	return Finding{Pace, int(quickTime) / quick}
}

// isMove reports whether an input needs another key, place or text than the one before it.
func isMove(from, to minigames.Input) bool {
	return from.Lane != to.Lane || from.Text != to.Text ||
		math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)) > samePlace
}

func (r *tracedRun) rate() Finding {
	most, first := 0, 0
	for last, in := range r.inputs {
		for in.At-r.inputs[first].At >= rateSpan {
			first++
		}
		most = max(most, last-first+1)
	}
	if perSecond := most * 1000 / rateSpan; perSecond > mostPerSecond {
		return Finding{Rate, perSecond}
	}
	return Finding{}
}
