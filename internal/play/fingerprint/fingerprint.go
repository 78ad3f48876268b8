// Package fingerprint sums up what a viewer is shown in eight bytes. With many players, a full copy is no longer in the
// processor's cache a tick later, and fetching it to compare would be most of a tick's cost.
package fingerprint

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/contesthall/contesthall/minigames"
)

// Sum stands for some values, in their order. Only sums that were made with one seed can be compared.
type Sum uint64

// Of begins a sum.
func Of(name string, seed maphash.Seed) Sum { return Sum(maphash.String(seed, name)) }

// With adds a whole number.
func (s Sum) With(value uint64) Sum {
	const goldenRatio = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(uint64(s)^value, goldenRatio)
	return Sum(high ^ low)
}

// WithFloat adds a number.
func (s Sum) WithFloat(value float64) Sum { return s.With(math.Float64bits(value)) }

// WithBox adds a box.
func (s Sum) WithBox(box *minigames.Box) Sum {
	return s.WithFloat(box.X).WithFloat(box.Y).WithFloat(box.W).WithFloat(box.H)
}

// WithVec adds a place or a size.
func (s Sum) WithVec(v *minigames.Vec) Sum { return s.WithFloat(v.X).WithFloat(v.Y).WithFloat(v.Z) }

// WithText adds a string.
func (s Sum) WithText(words string, seed maphash.Seed) Sum {
	if words == "" {
		return s.With(0)
	}
	return s.With(maphash.String(seed, words))
}

// WithLabel adds a label.
func (s Sum) WithLabel(label *minigames.Label, seed maphash.Seed) Sum {
	s = s.WithText(label.Message, seed).WithText(label.Literal, seed)
	for i := range label.Values {
		s = s.WithText(label.Values[i].Name, seed).WithText(label.Values[i].Text, seed)
	}
	return s
}
