package board

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/contesthall/contesthall/minigames"
)

// fingerprint stands for all that a viewer sees of a shape: its look, and its place or the line that it moves along.
type fingerprint uint64

// fingerprintOf also gives a tag, which follows a shape through its changes, and which few other shapes have.
func fingerprintOf(shape *minigames.Shape, now minigames.Millis, seed maphash.Seed) (tag uint32, f fingerprint) {
	f = fingerprint(maphash.String(seed, shape.Key.Name)).with(uint64(shape.Key.Index))
	tag = uint32(f)
	f = f.with(uint64(shape.Color)<<32 | uint64(shape.Kind)<<8 | uint64(shape.Align)).with(uint64(shape.Layer))
	if from, to := &shape.Box, &shape.To; atRest(shape, now) {
		f = f.withBox(from)
	} else {
		// A speed is cut to steps, so that rounding errors seldom change it. One step is a fiftieth of a unit
		// in half an hour, and the odd number keeps round speeds off the edge of one.
		const steps = 1e8 * math.Pi / 3
		scale := steps / float64(shape.Until-now)
		speed := func(from, to float64) uint64 { return uint64(int64((to - from) * scale)) }
		f = f.withBox(to).with(uint64(shape.Until)).
			with(speed(from.X, to.X)).with(speed(from.Y, to.Y)).with(speed(from.W, to.W)).with(speed(from.H, to.H))
	}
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
	return tag, f
}

func (f fingerprint) with(value uint64) fingerprint {
	const goldenRatio = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(uint64(f)^value, goldenRatio)
	return fingerprint(high ^ low)
}

func (f fingerprint) withFloat(value float64) fingerprint { return f.with(math.Float64bits(value)) }

func (f fingerprint) withBox(box *minigames.Box) fingerprint {
	return f.withFloat(box.X).withFloat(box.Y).withFloat(box.W).withFloat(box.H)
}

func (f fingerprint) withText(words string, seed maphash.Seed) fingerprint {
	if words == "" {
		return f.with(0)
	}
	return f.with(maphash.String(seed, words))
}
