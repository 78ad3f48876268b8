package series

import "slices"

const none = -1

// matching keeps every vertex of a graph paired along an edge, by Edmonds' blossom algorithm.
type matching struct {
	forbidden [][]bool
	mate      []int
	// fixed vertices keep their mates.
	fixed []bool
}

// newMatching has an edge between every two vertices, and no pairs yet.
func newMatching(vertices int) *matching {
	m := &matching{mate: slices.Repeat([]int{none}, vertices), fixed: make([]bool, vertices)}
	for v := range vertices {
		m.forbidden = append(m.forbidden, make([]bool, vertices))
		m.forbidden[v][v] = true
	}
	return m
}

func (m *matching) forbid(a, b int) { m.forbidden[a][b], m.forbidden[b][a] = true, true }

// complete pairs every vertex, and reports whether that can be done.
func (m *matching) complete() bool {
	for v := range m.mate {
		if m.mate[v] == none && !m.augment(v) {
			return false
		}
	}
	return true
}

// fix pairs a with b for good, if a complete matching stays complete with that, and reports whether it did.
func (m *matching) fix(a, b int) bool {
	if m.forbidden[a][b] {
		return false
	}
	before := slices.Clone(m.mate)
	m.mate[before[a]], m.mate[before[b]] = none, none
	m.mate[a], m.mate[b] = b, a
	m.fixed[a], m.fixed[b] = true, true
	if !m.complete() {
		m.mate, m.fixed[a], m.fixed[b] = before, false, false
	}
	return m.fixed[a]
}

// augment searches from an unpaired root for an alternating path to another unpaired vertex, and flips it.
func (m *matching) augment(root int) bool {
	t := newTree(m.mate, root)
	for i := 0; i < len(t.outer); i++ {
		v := t.outer[i]
		for w := range m.mate {
			switch {
			case m.forbidden[v][w] || m.fixed[w] || t.base[v] == t.base[w] || m.mate[v] == w:
			case t.isOuter[w]:
				t.contract(v, w)
			case t.parent[w] != none:
			case m.mate[w] != none:
				t.parent[w] = v
				t.addOuter(m.mate[w])
			default:
				for t.parent[w] = v; w != none; {
					parent := t.parent[w]
					next := m.mate[parent]
					m.mate[w], m.mate[parent], w = parent, w, next
				}
				return true
			}
		}
	}
	return false
}

// tree is the alternating tree of one search. Outer vertices are an even number of edges from the root.
type tree struct {
	mate, parent []int
	// base has the vertex that each one's blossom is contracted to.
	base    []int
	outer   []int
	isOuter []bool
}

func newTree(mate []int, root int) *tree {
	n := len(mate)
	t := &tree{mate: mate, parent: slices.Repeat([]int{none}, n), base: make([]int, n), isOuter: make([]bool, n)}
	for v := range n {
		t.base[v] = v
	}
	t.addOuter(root)
	return t
}

func (t *tree) addOuter(v int) {
	if !t.isOuter[v] {
		t.isOuter[v], t.outer = true, append(t.outer, v)
	}
}

// contract makes one outer vertex of the odd cycle that an edge between two outer vertices closes.
func (t *tree) contract(v, w int) {
	base, inCycle := t.commonBase(v, w), make([]bool, len(t.mate))
	climb := func(from, child int) {
		for t.base[from] != base {
			inCycle[t.base[from]], inCycle[t.base[t.mate[from]]] = true, true
			t.parent[from], child = child, t.mate[from]
			from = t.parent[child]
		}
	}
	climb(v, w)
	climb(w, v)
	for u := range t.base {
		if inCycle[t.base[u]] {
			t.base[u] = base
			t.addOuter(u)
		}
	}
}

// commonBase is where the paths to the root from two outer vertices join.
func (t *tree) commonBase(v, w int) int {
	onPath := make([]bool, len(t.mate))
	for v = t.base[v]; t.mate[v] != none; v = t.base[t.parent[t.mate[v]]] {
		onPath[v] = true
	}
	onPath[v] = true
	for w = t.base[w]; !onPath[w]; {
		w = t.base[t.parent[t.mate[w]]]
	}
	return w
}
