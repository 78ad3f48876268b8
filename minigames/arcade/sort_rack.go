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

// rack has a tube for each kind of ball, then the spare ones. Any further tubes are not in play.
type rack struct {
	tubes [mostTubes]tube
	kinds int
}

type move struct{ from, to int }

func (r *rack) size() int { return r.kinds + spareTubes }

func (r *rack) allows(m move) bool { return r.fits(m, r.tubes[m.from].count(), r.tubes[m.to].count()) }

// fits is allows for a caller who knows how many balls the two tubes hold.
func (r *rack) fits(m move, from, to int) bool {
	return m.from != m.to && from > 0 && to < tubeDepth && (to == 0 || r.tubes[m.to][to-1] == r.tubes[m.from][from-1])
}

func (r *rack) apply(m move) {
	top := &r.tubes[m.from][r.tubes[m.from].count()-1]
	r.tubes[m.to][r.tubes[m.to].count()], *top = *top, 0
}

func (r *rack) done() (tubes int) {
	for _, t := range r.tubes {
		tubes += oneIf(t.done())
	}
	return tubes
}

func (r *rack) stuck() bool {
	for i := range r.size() * r.size() {
		if r.allows(move{i / r.size(), i % r.size()}) {
			return false
		}
	}
	return true
}

// priority ranks a move for the search: 0 adds to a sorted tube, 1 starts one, and 2 is any other.
func (r *rack) priority(m move, from, to int) int {
	if r.tubes[m.to].uniform() && (!r.tubes[m.from].uniform() || from <= to) {
		return oneIf(to == 0)
	}
	return 2
}

// solve searches every position that can be reached, likeliest moves first.
// It returns a solution's moves from the last to the first.
func (r rack) solve(seen map[[mostTubes]uint16]bool) (moves []move, solvable bool) {
	if r.done() == r.kinds {
		return nil, true
	}
	var position [mostTubes]uint16
	var counts [mostTubes]int
	for i, t := range r.tubes {
		position[i], counts[i] = uint16(t[0])<<9|uint16(t[1])<<6|uint16(t[2])<<3|uint16(t[3]), t.count()
	}
	if slices.Sort(position[:]); seen[position] { // The order of the tubes makes no difference.
		return nil, false
	}
	seen[position] = true
	for priority := range 3 {
		for i := range r.size() * r.size() {
			m := move{i / r.size(), i % r.size()}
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
