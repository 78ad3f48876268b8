package beatmap

import "cmp"

// The limits that make a chart use the whole hand.
const (
	longestRun    = 6  // notes in a row in one lane
	mostInOneLane = 55 // percent
)

// Costs of a choice of lanes. They are whole numbers, so that the cheapest is
// the same on every processor.
const (
	costPerLaneOff   = 45 // from the lane that suits the note's height
	costFlat         = 50 // the melody moves and the lane does not
	costNeedlessMove = 60 // the lane moves and the melody does not
	costContrary     = 300
	costUneven       = 50  // a lane has well over or under its share
	costClash        = 700 // one of the two notes will be left out
	costOverLimit    = 25  // times the pressure
	costUnlikeTwin   = 1500
)

// cost is what it adds to all the charts to put note i, which has no lane, in one.
func (l *layout) cost(i, lane int) int64 {
	n, cost := &l.notes[i], l.heightCost(i, lane)
	for level := n.level; level <= Expert; level++ {
		for _, j := range l.links[i][level] {
			if j < 0 || l.notes[j].lane == noLane {
				continue
			}
			other := &l.notes[j]
			cost += contourCost(n, other, lane, other.lane)
			if level == Expert {
				cost += l.clashCost(n, other, lane, other.lane)
			}
		}
		// Where the charts cannot all keep the limits, those that most people play come first.
		overLimit := costOverLimit * l.pressure * [...]int64{3, 4, 2, 1}[level]
		before, after := l.run(i, lane, level, 0), l.run(i, lane, level, 1)
		cost += runCost(before+1+after, overLimit) - runCost(before, overLimit) - runCost(after, overLimit)
		cost += l.shareCost(lane, level, overLimit)
	}
	return cost
}

func (l *layout) heightCost(i, lane int) int64 {
	off := 100*lane - l.ideal[i]
	// A note weighs as much as the charts that it is in.
	return int64(costPerLaneOff * max(off, -off) * int(unused-l.notes[i].level) / 100)
}

// contourCost is for two notes in a row.
func contourCost(a, b *onset, laneA, laneB int) int64 {
	melody, lane := cmp.Compare(a.height, b.height), cmp.Compare(laneA, laneB)
	switch {
	case a.pitched != b.pitched || melody == lane:
		return 0
	case lane == 0:
		return costFlat
	case melody == 0:
		return costNeedlessMove
	}
	return costContrary
}

func (l *layout) clashCost(a, b *onset, laneA, laneB int) int64 {
	if clash(laneA, laneB, max(a.ms-b.ms, b.ms-a.ms), l.lanes) {
		return costClash
	}
	return 0
}

// run counts a chart's notes in a lane just before note i (side 0) or just after it (side 1), up to longestRun.
func (l *layout) run(i, lane int, level Difficulty, side int) (length int) {
	for j := l.links[i][level][side]; j >= 0 && l.notes[j].lane == lane && length < longestRun; length++ {
		j = l.links[j][level][side]
	}
	return length
}

// runCost starts well below the limit, so that a run is broken where the music suggests it.
func runCost(length int, overLimit int64) int64 {
	cost := [...]int64{0, 0, 0, 10, 110, 330, 650}[min(length, longestRun)]
	return cost + int64(max(length-longestRun, 0))*(400+4*overLimit)
}

// shareCost is for one more note in a lane.
func (l *layout) shareCost(lane int, level Difficulty, overLimit int64) int64 {
	count, total := l.counts[level][lane]+1, l.totals[level]
	switch {
	case count == 1:
		return -64 * overLimit
	case count > l.mostPerLane(level):
		return costUneven + overLimit
	case 100*count*l.lanes > 135*total:
		return costUneven
	case 100*count*l.lanes < 60*total:
		return -costUneven
	}
	return 0
}

func (l *layout) mostPerLane(level Difficulty) int {
	return max(l.totals[level]*mostInOneLane/100, (l.totals[level]+l.lanes-1)/l.lanes)
}

// breaksLimit reports whether any chart has too long a run, too full a lane, or an empty one that it could fill.
func (l *layout) breaksLimit() bool {
	for level := Easy; level <= Expert; level++ {
		for _, count := range l.counts[level][:l.lanes] {
			if count > l.mostPerLane(level) || count == 0 && l.totals[level] >= l.lanes {
				return true
			}
		}
		for i := range l.notes {
			if n := &l.notes[i]; n.level <= level && l.run(i, n.lane, level, 0) == longestRun {
				return true
			}
		}
	}
	return false
}
