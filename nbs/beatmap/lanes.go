package beatmap

import (
	"cmp"
	"math"
	"slices"
)

// noLane is the lane of a note that is being moved.
const noLane = -1

// layout is the lanes of all four difficulties, being chosen together.
type layout struct {
	notes []onset
	lanes int
	// ideal is each note's lane by height alone, in hundredths.
	ideal []int
	// links gives the note before and the note after each one in each chart, or -1.
	links [][unused][2]int32
	// counts has each chart's notes in each lane, and totals in all.
	counts [unused][MaxLanes]int
	totals [unused]int
	// pressure multiplies the cost of breaking a limit. Raising it by steps lets the cheapest remedies go first.
	pressure int64
}

// assignLanes sets the lane of each note. It leaves out the few hard and expert notes for which no lane remains.
func assignLanes(notes []onset, lanes int) []onset {
	if lanes == 1 {
		return notes
	}
	l := newLayout(notes, lanes)
	l.cheapestPath()
	groups := l.groups()
	for _, g := range groups {
		l.move(g, notes[g[0]].lane)
	}
	for round := 0; round < 3 || round < 7 && l.breaksLimit(); round++ {
		l.pressure = 1 << round
		for _, g := range groups {
			l.improve(g, 0)
		}
	}
	l = l.withoutClashes()
	// Only to keep a limit does one repeat differ from the others.
	for round := 0; round < 6 && l.breaksLimit(); round++ {
		l.pressure = 32 << round
		for i := range l.notes {
			l.improve([]int{i}, costUnlikeTwin)
		}
		l = l.withoutClashes()
	}
	return l.notes
}

func newLayout(notes []onset, lanes int) *layout {
	l := &layout{notes: notes, lanes: lanes, ideal: make([]int, len(notes))}
	l.links = make([][unused][2]int32, len(notes))
	last := [unused]int32{-1, -1, -1, -1}
	for i, n := range notes {
		l.ideal[i] = idealLane(n, around(notes, i, 3500), lanes)
		for level := n.level; level <= Expert; level++ {
			l.links[i][level] = [2]int32{last[level], -1}
			if last[level] >= 0 {
				l.links[last[level]][level][1] = int32(i)
			}
			last[level] = int32(i)
			l.counts[level][n.lane]++
			l.totals[level]++
		}
	}
	return l
}

// idealLane spreads the notes near n evenly over the lanes, by height. Only
// notes of n's level or easier count, so that each chart is spread by itself.
func idealLane(n onset, near []onset, lanes int) int {
	below, all := 0, 0
	for i := range near {
		if o := &near[i]; o.level <= n.level && o.pitched == n.pitched {
			below += cmp.Compare(n.height, o.height) + 1
			all += 2
		}
	}
	return 100*lanes*below/all - 50
}

// groups gives the sets of notes that share a lane: the same note in each repeat of a phrase. Where a chart has only
// one or two notes of a riff, its repeats take turns, so that they can make a pattern of four notes.
func (l *layout) groups() (groups [][]int) {
	const pattern = 4
	turns, index := make([]int, len(l.notes)), map[[2]int]int{}
	for i, n := range l.notes {
		j := l.links[i][n.level][0]
		for back := 1; back <= pattern/2 && j >= 0; back++ {
			if l.notes[j].group == n.group {
				turns[i] = (turns[j] + back) % pattern
				break
			}
			j = l.links[j][n.level][0]
		}
		key := [2]int{n.group, turns[i]}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], i)
	}
	return groups
}

// cheapestPath gives every note the lane that best follows the melody without a clash (the Viterbi algorithm).
func (l *layout) cheapestPath() {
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
					cost += contourCost(a, b, earlier, lane) + l.clashCost(a, b, earlier, lane)
				}
				if cost < best {
					best, from[i][lane] = cost, int8(earlier)
				}
			}
			totals[lane] = best + l.heightCost(i, lane)
		}
	}
	lane := slices.Index(totals[:], slices.Min(totals[:l.lanes]))
	for i := len(l.notes) - 1; i >= 0; i-- {
		l.move([]int{i}, lane)
		lane = int(from[i][lane])
	}
}

func (l *layout) move(group []int, lane int) {
	for _, i := range group {
		n := &l.notes[i]
		for level := n.level; level <= Expert; level++ {
			if n.lane != noLane {
				l.counts[level][n.lane]--
			}
			if lane != noLane {
				l.counts[level][lane]++
			}
		}
		n.lane = lane
	}
}

// improve moves a group to its cheapest lane, if that saves more than the given cost.
func (l *layout) improve(group []int, costOfMoving int64) {
	var costs [MaxLanes]int64
	now := l.notes[group[0]].lane
	for lane := range l.lanes {
		l.move(group, noLane)
		for k, i := range group {
			costs[lane] += l.cost(i, lane)
			l.move(group[k:k+1], lane)
		}
	}
	costs[now] -= costOfMoving
	l.move(group, slices.Index(costs[:], slices.Min(costs[:l.lanes])))
}

// withoutClashes leaves out the harder of every two notes that clash. Easy and medium notes are too far apart to.
func (l *layout) withoutClashes() *layout {
	kept := l.notes[:0]
	for _, n := range l.notes {
		switch k := len(kept) - 1; {
		case k < 0 || !clash(kept[k].lane, n.lane, n.ms-kept[k].ms, l.lanes):
			kept = append(kept, n)
		case n.level < kept[k].level:
			kept[k] = n
		}
	}
	if len(kept) == len(l.notes) {
		return l
	}
	return newLayout(kept, l.lanes)
}
