package beatmap

import "time"

const (
	// phraseLength is how many onsets in a row must match to count as a repeat.
	phraseLength = 8
	// nearestRepeatMS keeps a fast figure's repeats in separate groups, so that
	// an easy chart can take some of them.
	nearestRepeatMS = 900
)

// phrase identifies a run of onsets by their heights and the gaps between them.
type phrase struct {
	heights [phraseLength]float32
	gaps    [phraseLength]time.Duration
	// position is the place in the bar, or anywhere.
	position int
}

const anywhere = -1

// grouping merges onsets into groups. Group g starts as onset g alone.
type grouping struct {
	onsets  []onset
	members [][]int
	refused map[[2]int]bool
}

// groupRepeats puts each onset in one group with the matching onsets in the repeats of its
// phrase. All later choices are made for whole groups, so repeats play alike.
func groupRepeats(onsets []onset, m metre) [][]int {
	g := grouping{onsets: onsets, members: make([][]int, len(onsets)), refused: map[[2]int]bool{}}
	var all, pitched, lead []int
	for i := range onsets {
		onsets[i].group, g.members[i] = i, []int{i}
		all = append(all, i)
		if onsets[i].pitched {
			pitched = append(pitched, i)
		}
		if onsets[i].isLead() {
			lead = append(lead, i)
		}
	}
	// A tune is still a repeat when its drums or accompaniment change. Repeats on
	// the same beat of the bar go first, as merging others may rule them out.
	for _, position := range []func(int) int{m.position, func(int) int { return anywhere }} {
		for _, line := range [][]int{all, pitched, lead} {
			g.mergeRepeats(line, position)
		}
	}
	return g.members
}

func (g *grouping) mergeRepeats(line []int, position func(tick int) int) {
	seen := map[phrase]int{}
	for start := 0; start+phraseLength <= len(line); start++ {
		run := line[start : start+phraseLength]
		p := phrase{position: position(g.onsets[run[0]].tick)}
		for k, i := range run {
			p.heights[k] = float32(g.onsets[i].height)
			p.gaps[k] = (g.onsets[i].at - g.onsets[run[0]].at).Round(100 * time.Microsecond)
		}
		// A drone or a trill matches itself at any offset, which is no repeat.
		repeatsItself := [phraseLength - 2]float32(p.heights[2:]) == [phraseLength - 2]float32(p.heights[:])
		if p.position == anywhere && repeatsItself {
			continue
		}
		earlier, ok := seen[p]
		if !ok {
			seen[p] = start
			continue
		}
		for k, i := range run {
			g.merge(g.onsets[line[earlier+k]].group, g.onsets[i].group)
		}
	}
}

func (g *grouping) merge(large, small int) {
	if len(g.members[large]) < len(g.members[small]) {
		large, small = small, large
	}
	if large == small || g.refused[[2]int{large, small}] {
		return
	}
	for _, i := range g.members[small] {
		for _, near := range around(g.onsets, i, nearestRepeatMS) {
			if near.group == large {
				g.refused[[2]int{large, small}] = true
				return
			}
		}
	}
	for _, i := range g.members[small] {
		g.onsets[i].group = large
	}
	g.members[large], g.members[small] = append(g.members[large], g.members[small]...), nil
}
