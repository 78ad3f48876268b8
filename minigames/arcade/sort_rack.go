package arcade

import "slices"

// tube holds kinds of ball, from 1, bottom first; 0 is an empty place.
type tube [tubeDepth]uint8

func (t tube) count() (n int) {
	for n < tubeDepth && t[n] != 0 {
		n++
	}
	return n
}

func (t tube) uniform() bool {
	return !slices.ContainsFunc(t[:], func(kind uint8) bool { return kind != 0 && kind != t[0] })
}

func (t tube) done() bool { return t[tubeDepth-1] != 0 && t.uniform() }

type (
	rack [tubeCount]tube
	move struct{ from, to int }
)

func (r *rack) allows(m move) bool { return r.fits(m, r[m.from].count(), r[m.to].count()) }

// fits is allows for a caller who knows how many balls the two tubes hold.
func (r *rack) fits(m move, from, to int) bool {
	return m.from != m.to && from > 0 && to < tubeDepth && (to == 0 || r[m.to][to-1] == r[m.from][from-1])
}

func (r *rack) apply(m move) {
	top := &r[m.from][r[m.from].count()-1]
	r[m.to][r[m.to].count()], *top = *top, 0
}

func (r *rack) done() (tubes int) {
	for _, t := range r {
		tubes += oneIf(t.done())
	}
	return tubes
}

func (r *rack) stuck() bool {
	for i := range tubeCount * tubeCount {
		if r.allows(move{i / tubeCount, i % tubeCount}) {
			return false
		}
	}
	return true
}

// priority ranks a move for the search: 0 adds to a sorted tube, 1 starts one, and 2 is any other.
func (r *rack) priority(m move, from, to int) int {
	if r[m.to].uniform() && (!r[m.from].uniform() || from <= to) {
		return oneIf(to == 0)
	}
	return 2
}

// solve searches every position that can be reached, likeliest moves first.
// It returns a solution's moves from the last to the first.
func (r rack) solve(seen map[[tubeCount]uint16]bool) (moves []move, solvable bool) {
	if r.done() == ballKinds {
		return nil, true
	}
	var position [tubeCount]uint16
	var counts [tubeCount]int
	for i, t := range r {
		position[i], counts[i] = uint16(t[0])<<9|uint16(t[1])<<6|uint16(t[2])<<3|uint16(t[3]), t.count()
	}
	if slices.Sort(position[:]); seen[position] { // The order of the tubes makes no difference.
		return nil, false
	}
	seen[position] = true
	for priority := range 3 {
		for i := range tubeCount * tubeCount {
			m := move{i / tubeCount, i % tubeCount}
			if !r.fits(m, counts[m.from], counts[m.to]) || r.priority(m, counts[m.from], counts[m.to]) != priority {
				continue
			}
			next := r
			next.apply(m)
			if moves, solvable = next.solve(seen); solvable {
				return append(moves, m), true
			}
		}
	}
	return nil, false
}
