package audio

import "slices"

// maxPolyphony is how many sounds one instrument holds at once. It bounds the work per frame.
const maxPolyphony = 64

// note is one sample played from a frame on.
type note struct {
	frame       int
	sample      []float32
	left, right float64
}

// part is a beep.Streamer of all that one instrument plays, then silence.
type part struct {
	// pending is in order of time, and ringing holds what is left of each sample.
	pending, playing []note
	frame, length    int
}

// add appends a strike that is no earlier than the others. Unisons become one.
func (p *part) add(k note) {
	p.length = max(p.length, k.frame+len(k.sample))
	for i := len(p.pending) - 1; i >= 0 && p.pending[i].frame == k.frame; i-- {
		if other := &p.pending[i]; &other.sample[0] == &k.sample[0] {
			other.left, other.right = other.left+k.left, other.right+k.right
			return
		}
	}
	p.pending = append(p.pending, k)
}

func (p *part) Stream(frames [][2]float64) (int, bool) {
	clear(frames)
	for ; len(p.pending) > 0 && p.pending[0].frame < p.frame+len(frames); p.pending = p.pending[1:] {
		p.playing = append(p.playing, p.pending[0])
	}
	// The oldest sounds have died away most.
	p.playing = slices.Delete(p.playing, 0, max(len(p.playing)-maxPolyphony, 0))
	for i := range p.playing {
		k := &p.playing[i]
		out := frames[max(k.frame-p.frame, 0):]
		sample := k.sample[:min(len(out), len(k.sample))]
		out, left, right := out[:len(sample)], k.left, k.right
		for j, v := range sample {
			out[j][0] += float64(v) * left
			out[j][1] += float64(v) * right
		}
		k.sample = k.sample[len(sample):]
	}
	p.playing = slices.DeleteFunc(p.playing, func(k note) bool { return len(k.sample) == 0 })
	p.frame += len(frames)
	return len(frames), true
}

func (*part) Err() error { return nil }
