package board

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/contesthall/contesthall/minigames"
)

// fingerprint stands for all that a viewer sees of a shape at rest. Most shapes are as they were a
// tick ago, and with many players, fetching each one's figure from memory costs more than working this out.
type fingerprint uint64

// inMotion is the fingerprint of every moving shape, and matches nothing.
const inMotion fingerprint = 0

func fingerprintOf(shape *minigames.Shape, now minigames.Millis, seed maphash.Seed) fingerprint {
	if shape.Until > now {
		return inMotion
	}
	f := fingerprint(maphash.String(seed, shape.Key.Name)).with(uint64(shape.Key.Index)).
		with(uint64(shape.Color)<<32 | uint64(shape.Kind)<<8 | uint64(shape.Align)).with(uint64(shape.Layer)).
		withFloat(shape.Box.X).withFloat(shape.Box.Y).withFloat(shape.Box.W).withFloat(shape.Box.H)
	switch shape.Kind {
	case minigames.RingShape:
		f = f.withFloat(shape.Thickness)
	case minigames.IconShape:
		f = f.withText(shape.Item, seed)
	case minigames.TextShape:
		f = f.with(uint64(shape.Lines)).withText(shape.Label.Message, seed).withText(shape.Label.Literal, seed)
		for i := range shape.Label.Values {
			f = f.withText(shape.Label.Values[i].Name, seed).withText(shape.Label.Values[i].Text, seed)
		}
	}
	return f
}

func (f fingerprint) with(value uint64) fingerprint {
	const goldenRatio = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(uint64(f)^value, goldenRatio)
	return fingerprint(high ^ low)
}

func (f fingerprint) withFloat(value float64) fingerprint { return f.with(math.Float64bits(value)) }

func (f fingerprint) withText(words string, seed maphash.Seed) fingerprint {
	if words == "" {
		return f.with(0)
	}
	return f.with(maphash.String(seed, words))
}
