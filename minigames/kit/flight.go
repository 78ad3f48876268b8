package kit

import "github.com/contesthall/contesthall/minigames"

// Flight is a thing's way through an arena between two times. It waits at From before, and at To after.
type Flight struct {
	From, To minigames.Vec
	// Rise is how far above the straight line it is half way.
	Rise       float64
	Start, End minigames.Millis
}

// At is the place at a time.
func (f Flight) At(now minigames.Millis) minigames.Vec {
	if now >= f.End {
		return f.To
	}
	done := float64(max(now-f.Start, 0)) / float64(max(f.End-f.Start, 1))
	return f.From.Toward(f.To, done).Plus(0, 4*f.Rise*done*(1-done), 0)
}

// Move puts a thing where it is at now, gliding if it is on its way. An arc is followed as straight pieces.
func (f Flight) Move(thing *minigames.Thing, now minigames.Millis) *minigames.Thing {
	const piece = 150
	if thing.At = f.At(now); now < f.Start || now >= f.End {
		return thing
	}
	until := f.End
	if f.Rise != 0 {
		until = min(now+piece-(now-f.Start)%piece, f.End)
	}
	return thing.Glide(f.At(until), until)
}
