package audio

import "slices"

// mostRinging is how many sounds one instrument holds at once. It bounds the work per frame.
const mostRinging = 64

// strike is one sample played from a frame on.
type strike struct {
	frame       int
	sample      []float32
	left, right float64
}

// part is a beep.Streamer of all that one instrument plays, then silence.
type part struct {
	// coming is in order of time, and ringing holds what is left of each sample.
	coming, ringing []strike
	frame, length   int
}

// add appends a strike that is no earlier than the others. Unisons become one.
func (p *part) add(k strike) {
	p.length = max(p.length, k.frame+len(k.sample))
	for i := len(p.coming) - 1; i >= 0 && p.coming[i].frame == k.frame; i-- {
		if other := &p.coming[i]; &other.sample[0] == &k.sample[0] {
			other.left, other.right = other.left+k.left, other.right+k.right
			return
		}
	}
	p.coming = append(p.coming, k)
}

func (p *part) Stream(frames [][2]float64) (int, bool) {
	clear(frames)
	for ; len(p.coming) > 0 && p.coming[0].frame < p.frame+len(frames); p.coming = p.coming[1:] {
		p.ringing = append(p.ringing, p.coming[0])
	}
	// The oldest sounds have died away most.
	p.ringing = slices.Delete(p.ringing, 0, max(len(p.ringing)-mostRinging, 0))
	for i := range p.ringing {
		k := &p.ringing[i]
		out := frames[max(k.frame-p.frame, 0):]
		sample := k.sample[:min(len(out), len(k.sample))]
		out, left, right := out[:len(sample)], k.left, k.right
		for j, v := range sample {
			out[j][0] += float64(v) * left
			out[j][1] += float64(v) * right
		}
		k.sample = k.sample[len(sample):]
	}
	p.ringing = slices.DeleteFunc(p.ringing, func(k strike) bool { return len(k.sample) == 0 })
	p.frame += len(frames)
	return len(frames), true
}

func (*part) Err() error { return nil }
