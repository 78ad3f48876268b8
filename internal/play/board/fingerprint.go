package board

import (
	"hash/maphash"
	"math"

	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

// fingerprintOf stands for all that a viewer sees of a shape: its look, and its place or the line that it moves along.
// It also gives a tag for its key and kind, which follows a shape through its changes.
func fingerprintOf(shape *minigames.Shape, now minigames.Millis, seed maphash.Seed) (tag, f fingerprint.Sum) {
	tag = fingerprint.Of(shape.Key.Name, seed).With(uint64(shape.Key.Index)).With(uint64(shape.Kind))
	f = tag.With(uint64(shape.Color)).With(uint64(shape.Layer))
	if from, to := &shape.Box, &shape.To; atRest(shape, now) {
		f = f.WithBox(from)
	} else {
		// A speed is cut to steps, so that rounding errors seldom change it. One step is a fiftieth of a unit
		// in half an hour, and the odd number keeps round speeds off the edge of one.
		const steps = 1e8 * math.Pi / 3
		scale := steps / float64(shape.Until-now)
		speed := func(from, to float64) uint64 { return uint64(int64((to - from) * scale)) }
		f = f.WithBox(to).With(uint64(shape.Until)).
			With(speed(from.X, to.X)).With(speed(from.Y, to.Y)).With(speed(from.W, to.W)).With(speed(from.H, to.H))
	}
	return tag, f.With(uint64(lookOf(shape, seed)))
}

// lookOf stands for the fields that only the shape's kind has.
func lookOf(shape *minigames.Shape, seed maphash.Seed) (f fingerprint.Sum) {
	switch shape.Kind {
	case minigames.RingShape:
		return f.WithFloat(shape.Thickness)
	case minigames.IconShape:
		return f.WithText(shape.Item, seed)
	case minigames.TextShape:
		return f.With(uint64(shape.Lines)).With(uint64(shape.Align)).WithLabel(&shape.Label, seed)
	}
	return f
}
