package beatmap

import (
	"cmp"
	"math"
	"slices"
)

// density is what a difficulty asks of the player.
type density struct {
	// aim and most are in notes a second.
	aim, most float64
	// gapMS is the least time between notes.
	gapMS int
}

func (d Difficulty) density() density {
	return [...]density{{1, 1.5, 420}, {2, 2.5, 200}, {3, 4, 140}, {4.5, 6, closestMS}}[d]
}

// longestRestMS is the longest that a player should wait while the song has notes.
const longestRestMS = 3000

// chooser adds the notes of one difficulty to those of the easier ones.
type chooser struct {
	onsets []onset
	level  Difficulty
	gapMS  int
	// No stretch of windowMS gets more than perWindow notes, nor the song more than budget.
	windowMS, perWindow int
	// perSecond is a limit of the same kind for a second.
	perSecond     int
	count, budget int
	// wanted is the count at which the difficulty has met its aim.
	wanted int
	// longMS is how long a note of the tune lasts if it stands out.
	longMS int
	near   []int
}

// choose sets the level of each onset, and returns those that any chart uses.
func choose(onsets []onset, groups [][]int, m metre, lanes int) []onset {
	groups = byImportance(onsets, groups)
	seconds := float64(onsets[len(onsets)-1].ms-onsets[0].ms) / 1000
	// A window of whole bars lets every bar have the same rhythm.
	window := min(m.barMS*math.Ceil(3400/m.barMS), 2*longestBarMS)
	var sustains []int
	for _, o := range onsets {
		if o.isLead() {
			sustains = append(sustains, o.sustainMS)
		}
	}
	c := chooser{onsets: onsets, windowMS: int(window) - 20, longMS: longAmong(sustains)}
	for c.level = Easy; c.level <= Expert; c.level++ {
		p := c.level.density()
		c.gapMS, c.budget = p.gapMS, max(int(p.most*seconds), 1)
		if lanes <= 2 { // every two notes share a key or have opposite ones
			c.gapMS = max(c.gapMS, sameFingerMS)
		}
		c.wanted = int(p.aim * seconds)
		c.fill(groups, int(math.Round(1.05*p.aim*window/1000)), int(p.most*window/1000))
	}
	return slices.DeleteFunc(onsets, func(o onset) bool { return o.level == unused })
}

// byImportance orders groups by their mean importance, the best first.
func byImportance(onsets []onset, groups [][]int) [][]int {
	groups = slices.DeleteFunc(groups, func(g []int) bool { return len(g) == 0 })
	means := make([]float64, len(onsets))
	for _, g := range groups {
		var sum float64
		for _, i := range g {
			sum += onsets[i].importance
		}
		// Rounding keeps the order the same on processors that add differently.
		means[g[0]] = math.Round(1e4 * sum / float64(len(g)))
	}
	slices.SortStableFunc(groups, func(a, b []int) int { return cmp.Compare(means[b[0]], means[a[0]]) })
	return groups
}

// fill takes whole groups up to the usual notes per window, and loosens that
// limit if repeats that get in each other's way leave the chart too thin.
func (c *chooser) fill(groups [][]int, usual, most int) {
	// The first round spreads its notes, so that a flourish does not use up a bar's notes and leave a hole.
	c.perWindow, c.perSecond = usual, max(int(math.Ceil(c.level.density().aim)), 2)
	for _, g := range groups {
		c.take(g)
	}
	for c.perSecond = 1000 / closestMS; ; c.perWindow++ {
		for _, g := range groups {
			if c.perWindow > usual && c.count >= c.wanted {
				break
			}
			c.take(g)
		}
		if c.perWindow >= most || c.count >= c.wanted*9/10 {
			break
		}
	}
	// Only to end a long rest does one repeat get a note that the others lack.
	for _, g := range groups {
		for k, i := range g {
			if len(c.notesNear(i, longestRestMS/2)) == 0 {
				c.take(g[k : k+1])
			}
		}
	}
}

// take adds all of a group's onsets to the chart, or none.
func (c *chooser) take(group []int) {
	before := c.count
	for _, i := range group {
		if c.onsets[i].level != unused {
			continue
		}
		if c.count == c.budget || !c.fits(i) {
			c.setLevel(group, unused)
			c.count = before
			return
		}
		c.onsets[i].level = tentative
		c.count++
	}
	c.setLevel(group, c.level)
}

// tentative is the level of a note whose group may yet be refused.
const tentative = Easy - 1

func (c *chooser) setLevel(group []int, level Difficulty) {
	for _, i := range group {
		if c.onsets[i].level == tentative {
			c.onsets[i].level = level
		}
	}
}

// fits reports whether a note on onset i keeps the gap and every window's limit.
func (c *chooser) fits(i int) bool {
	gap := c.gapMS
	if c.onsets[i].effect { // it may be silent, so it is a last resort
		gap = longestRestMS / 2
	}
	if len(c.notesNear(i, gap)) > 0 || c.spoilsHold(i) {
		return false
	}
	const secondMS = 900 // a little less, so that a brisk tempo keeps its beats
	ms, near := c.onsets[i].ms, c.notesNear(i, c.windowMS)
	return hasRoom(near, ms, c.perWindow, c.windowMS) && hasRoom(near, ms, c.perSecond, secondMS)
}

// spoilsHold reports whether onset i is accompaniment under a charted note of the tune that could be held. It
// matters on every difficulty, since hard has the notes of the easier ones.
func (c *chooser) spoilsHold(i int) bool {
	const roomMS = 2 * shortestHoldMS
	for j := i - 1; j >= 0 && c.onsets[i].ms-c.onsets[j].ms < roomMS && !c.onsets[j+1].isLead(); j-- {
		if held := &c.onsets[j]; held.level != unused {
			near := c.notesNear(j, roomMS)
			return held.isLead() && held.sustainMS >= max(roomMS, c.longMS) && near[len(near)-1] == held.ms
		}
	}
	return false
}

// hasRoom reports whether a note at ms, among those near it, leaves every window with at most so many.
func hasRoom(near []int, ms, most, windowMS int) bool {
	for first := 0; first+most <= len(near); first++ {
		if max(near[first+most-1], ms)-min(near[first], ms) < windowMS {
			return false
		}
	}
	return true
}

// notesNear gives the times of the notes less than reach ms from onset i, in
// order. The result lasts until the next call.
func (c *chooser) notesNear(i, reach int) []int {
	ms := c.onsets[i].ms
	for i > 0 && ms-c.onsets[i-1].ms < reach {
		i--
	}
	c.near = c.near[:0]
	for ; i < len(c.onsets) && c.onsets[i].ms-ms < reach; i++ {
		if c.onsets[i].level != unused {
			c.near = append(c.near, c.onsets[i].ms)
		}
	}
	return c.near
}
