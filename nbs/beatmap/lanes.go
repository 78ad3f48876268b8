package beatmap

import (
	"cmp"
	"math"
	"slices"
)

// Costs of a choice of lanes. They are whole numbers, so that the cheapest is
// the same on every processor.
const (
	costPerLaneOff   = 45 // from the lane that suits the note's height
	costFlat         = 50 // the melody moves and the lane does not
	costNeedlessMove = 60 // the lane moves and the melody does not
	costContrary     = 220
	costUnlikeTwin   = 10_000
	costClash        = 1_000_000_000
)

// layout is the lanes of all four difficulties, being chosen together.
type layout struct {
	notes []onset
	lanes int
	// ideal is each note's lane by height alone, in hundredths.
	ideal []int
	// links joins each note to those before and after it in each chart.
	links  [][]int
	groups [][]int
}

// assignLanes sets the lane of each note. Rarely, it makes a note unused.
func assignLanes(notes []onset, lanes int) {
	l := newLayout(notes, lanes)
	l.cheapestPath(l.heightCost, contourCost)
	for _, g := range l.groups {
		l.move(g, notes[g[0]].lane)
	}
	l.improve()
	for level := Easy; level <= Expert; level++ {
		for lane := range lanes {
			l.use(lane, level)
		}
	}
}

func newLayout(notes []onset, lanes int) *layout {
	l := &layout{notes: notes, lanes: lanes, ideal: make([]int, len(notes)), links: make([][]int, len(notes))}
	last := [unused]int{-1, -1, -1, -1}
	index := map[int]int{}
	for i, n := range notes {
		l.ideal[i] = idealLane(n, around(notes, i, 3500), lanes)
		for level := n.level; level <= Expert; level++ {
			if before := last[level]; before >= 0 {
				l.links[before], l.links[i] = append(l.links[before], i), append(l.links[i], before)
			}
			last[level] = i
		}
		if _, ok := index[n.group]; !ok {
			index[n.group], l.groups = len(l.groups), append(l.groups, nil)
		}
		l.groups[index[n.group]] = append(l.groups[index[n.group]], i)
	}
	return l
}

// idealLane spreads the notes near n evenly over the lanes, by height. Only
// notes of n's level or easier count, so that each chart is spread by itself.
func idealLane(n onset, near []onset, lanes int) int {
	below, all := 0, 0
	for _, o := range near {
		if o.level <= n.level && o.pitched == n.pitched {
			below += cmp.Compare(n.height, o.height) + 1
			all += 2
		}
	}
	return 100*lanes*below/all - 50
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

// cheapestPath gives every note the lane that makes the whole chart cheapest
// without a clash (the Viterbi algorithm).
func (l *layout) cheapestPath(noteCost func(i, lane int) int64, stepCost func(a, b *onset, laneA, laneB int) int64) {
	from := make([][MaxLanes]int8, len(l.notes))
	var totals [MaxLanes]int64
	for i := range l.notes {
		before := totals
		for lane := range l.lanes {
			best := int64(math.MaxInt64)
			for earlier := range l.lanes {
				cost := before[earlier]
				if i > 0 {
					a, b := &l.notes[i-1], &l.notes[i]
					cost += stepCost(a, b, earlier, lane) + l.clashCost(a, b, earlier, lane)
				}
				if cost < best {
					best, from[i][lane] = cost, int8(earlier)
				}
			}
			totals[lane] = best + noteCost(i, lane)
		}
	}
	lane := slices.Index(totals[:], slices.Min(totals[:l.lanes]))
	for i := len(l.notes) - 1; i >= 0; i-- {
		l.notes[i].lane, lane = lane, int(from[i][lane])
	}
}

func (l *layout) move(group []int, lane int) {
	for _, i := range group {
		l.notes[i].lane = lane
	}
}

// groupCost is the cost of a group's notes in a lane, with all others staying put.
func (l *layout) groupCost(group []int, lane int) (cost int64) {
	for _, i := range group {
		cost += l.heightCost(i, lane)
		n := &l.notes[i]
		for _, j := range l.links[i] {
			if other := &l.notes[j]; other.group != n.group {
				cost += contourCost(n, other, lane, other.lane) + l.clashCost(n, other, lane, other.lane)
			}
		}
	}
	return cost
}

// improve moves whole groups to their cheapest lanes, then moves as few single
// notes as it takes to end any clash that is left.
func (l *layout) improve() {
	const rounds = 4
	for range rounds {
		for _, g := range l.groups {
			l.move(g, l.cheapestLane(g))
		}
	}
	l.cheapestPath(func(i, lane int) int64 {
		if lane == l.notes[i].lane {
			return 0
		}
		return costUnlikeTwin + l.heightCost(i, lane)
	}, contourCost)
}

func (l *layout) cheapestLane(group []int) int {
	var costs [MaxLanes]int64
	for lane := range l.lanes {
		costs[lane] = l.groupCost(group, lane)
	}
	return slices.Index(costs[:], slices.Min(costs[:l.lanes]))
}

// use makes sure that a chart has a note in a lane, if it has notes to spare. It
// moves the group that costs least to move, or failing that one note.
func (l *layout) use(lane int, level Difficulty) {
	counts := l.counts(level, l.groups...)
	if counts[lane] > 0 {
		return
	}
	var chosen []int
	best := int64(math.MaxInt64)
	consider := func(group []int, cost int64) {
		moved := l.counts(level, group)
		for from, n := range moved {
			if n > 0 && n == counts[from] {
				return
			}
		}
		if moved == [MaxLanes]int{} || len(l.clashing(group, lane, level)) > 0 {
			return
		}
		if cost += l.groupCost(group, lane) - l.groupCost(group, l.notes[group[0]].lane); cost < best {
			chosen, best = group, cost
		}
	}
	for _, g := range l.groups {
		consider(g, 0)
		for k := range g {
			consider(g[k:k+1], costUnlikeTwin)
		}
	}
	// Only notes of harder charts can be in the way now, and those are moved or dropped.
	for _, i := range l.clashing(chosen, lane, Expert) {
		l.notes[i].level = unused
	}
	l.move(chosen, lane)
}

// counts gives the number of a chart's notes in each lane, among some groups.
func (l *layout) counts(level Difficulty, groups ...[]int) (counts [MaxLanes]int) {
	for _, g := range groups {
		for _, i := range g {
			if n := l.notes[i]; n.level <= level {
				counts[n.lane]++
			}
		}
	}
	return counts
}

// clashing gives the notes of a chart that would clash with a group in a lane.
func (l *layout) clashing(group []int, lane int, level Difficulty) (notes []int) {
	for _, i := range group {
		for _, j := range l.links[i] {
			if other := &l.notes[j]; other.level <= level && l.clashCost(&l.notes[i], other, lane, other.lane) > 0 {
				notes = append(notes, j)
			}
		}
	}
	return notes
}
