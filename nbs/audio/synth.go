package audio

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"github.com/contesthall/contesthall/nbs"
)

// timbre describes an instrument as sine partials and noise that die away.
type timbre struct {
	// hertz is the fundamental at a playback rate of 1.
	hertz float64
	// attack and ring are the seconds that the sound takes to rise and to die.
	attack, ring float64
	// partials are pairs: a multiple of the fundamental, and its strength.
	partials []float64
	// damping is how much faster each higher partial dies.
	damping float64
	// noise is the strength of the hiss, and hiss how bright it is, from 0 to 1.
	noise, hiss float64
}

// harpHertz is F#4, which a harp plays at a playback rate of 1.
const harpHertz = 369.9944

func timbreOf(i nbs.Instrument) timbre {
	t := timbre{hertz: harpHertz * math.Exp2(float64(i.Transposition())/12), attack: 0.002, damping: 0.4}
	switch i {
	case nbs.BaseDrum:
		t.hertz, t.ring, t.partials, t.noise = 62, 0.22, []float64{1, 1, 1.6, 0.4, 2.7, 0.2}, 0.08
	case nbs.Snare:
		t.hertz, t.ring, t.partials, t.noise, t.hiss = 190, 0.2, []float64{1, 0.35, 1.7, 0.2}, 0.8, 0.4
	case nbs.Hat:
		t.ring, t.noise, t.hiss = 0.07, 1, 1
	case nbs.Bass:
		t.ring, t.partials = 0.7, []float64{1, 1, 2, 0.6, 3, 0.3, 4, 0.15}
	case nbs.Guitar:
		t.ring, t.partials = 0.8, []float64{1, 1, 2, 0.55, 3, 0.4, 4, 0.2, 5, 0.12}
	case nbs.Flute:
		t.attack, t.ring, t.partials, t.damping = 0.025, 0.9, []float64{1, 1, 2, 0.18, 3, 0.06}, 0
	case nbs.Bell:
		t.ring, t.partials = 1, []float64{1, 1, 2.76, 0.25, 5.4, 0.08}
	case nbs.Chime:
		t.ring, t.partials = 1.5, []float64{1, 1, 2.01, 0.3, 4.07, 0.12}
	case nbs.Xylophone:
		t.ring, t.partials = 0.25, []float64{1, 1, 3, 0.3}
	case nbs.IronXylophone:
		t.ring, t.partials = 0.9, []float64{1, 1, 4, 0.3, 10, 0.05}
	case nbs.CowBell:
		t.ring, t.partials = 0.3, []float64{1, 1, 1.5, 0.45, 2.6, 0.2}
	case nbs.Didgeridoo:
		t.attack, t.ring, t.partials, t.damping = 0.015, 0.7, []float64{1, 1, 3, 0.6, 5, 0.45, 7, 0.3}, 0
	case nbs.Bit:
		t.ring, t.partials, t.damping = 0.5, []float64{1, 1, 3, 0.33, 5, 0.2, 7, 0.14, 9, 0.11}, 0
	case nbs.Banjo:
		t.ring, t.partials, t.damping = 0.5, []float64{1, 1, 2, 0.7, 3, 0.6, 4, 0.45, 5, 0.3, 6, 0.2}, 0.15
	case nbs.Pling:
		t.ring, t.partials, t.damping = 1, []float64{1, 1, 2, 0.45, 3, 0.15, 4, 0.2}, 0.2
	case nbs.Trumpet, nbs.TrumpetExposed, nbs.TrumpetWeathered, nbs.TrumpetOxidized:
		t.attack, t.ring, t.partials, t.damping = 0.015, 0.7, []float64{1, 1, 2, 0.8, 3, 0.65, 4, 0.45, 5, 0.3}, 0.05
	default:
		t.ring, t.partials = 0.9, []float64{1, 1, 2, 0.35, 3, 0.15, 4, 0.06}
	}
	return t
}

func clickTimbre() timbre {
	return timbre{hertz: 2500, attack: 0.0002, ring: 0.04, partials: []float64{1, 1, 1.6, 0.5}}
}

// synthesise gives the sound at a playback rate, with a peak of 1. As with the
// game's samples, a higher note is also a shorter one.
func (t timbre) synthesise(rate float64) []float32 {
	const fall = 6.0 // the sound ends at e^-6 of its strength
	perSecond := float64(sampleRate)
	sample := make([]float32, int(t.ring/rate*perSecond))
	decay := fall / float64(len(sample))
	for p := 0; p < len(t.partials); p += 2 {
		multiple := t.partials[p]
		hertz := t.hertz * rate * multiple
		if hertz >= perSecond/2 {
			continue
		}
		// Rotating and shrinking a complex number gives a decaying sine for one multiplication a frame.
		turn := cmplx.Rect(math.Exp(-decay*(1+t.damping*(multiple-1))), 2*math.Pi*hertz/perSecond)
		wave := complex(t.partials[p+1], 0)
		for i := range sample {
			sample[i] += float32(imag(wave))
			wave *= turn
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	strength, shrink, previous, peak := t.noise, math.Exp(-decay), 0.0, float32(0)
	for i := range sample {
		if t.noise > 0 {
			white := 2*random.Float64() - 1
			sample[i] += float32(strength * (white - t.hiss*previous))
			previous, strength = white, strength*shrink
		}
		sample[i] *= float32(min(float64(i)/(t.attack*perSecond), 1))
		peak = max(peak, sample[i], -sample[i])
	}
	for i := range sample {
		sample[i] /= peak
	}
	return sample
}

// sampleCache holds each pitched sound, since resampling for every note is slow.
type sampleCache map[sampleKey][]float32

type sampleKey struct {
	instrument nbs.Instrument
	cents      int
}

func (c sampleCache) of(i nbs.Instrument, rate float32) []float32 {
	// Past this many sounds, about 200 MB, fine pitch is rounded to semitones.
	const mostExact = 1500
	step := 2.0
	if len(c) >= mostExact {
		step = 100
	}
	key := sampleKey{i, int(step * math.Round(1200*math.Log2(float64(rate))/step))}
	if c[key] == nil {
		c[key] = timbreOf(i).synthesise(math.Exp2(float64(key.cents) / 1200))
	}
	return c[key]
}
