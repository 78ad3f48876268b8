package minigames

// Rand is mulberry32, the only source of randomness in the rules. Stored runs depend on
// exactly how each method draws from it.
type Rand struct{ state uint32 }

// NewRand returns the generator for a seed.
func NewRand(seed uint32) *Rand { return &Rand{state: seed} }

// Uint32 is the next output.
func (r *Rand) Uint32() uint32 {
	r.state += 0x6D2B79F5
	t := r.state
	t = (t ^ t>>15) * (t | 1)
	t ^= t + (t^t>>7)*(t|61)
	return t ^ t>>14
}

// Float is in [0, 1).
func (r *Rand) Float() float64 { return float64(r.Uint32()) / (1 << 32) }

// Below is in [0, n), for n above 0.
func (r *Rand) Below(n int) int { return int(uint64(r.Uint32()) * uint64(n) >> 32) }

// Between is in [low, high].
func (r *Rand) Between(low, high int) int { return low + r.Below(high-low+1) }

// Wait is in [low, high].
func (r *Rand) Wait(low, high Millis) Millis { return Millis(r.Between(int(low), int(high))) }

// Shuffle puts n things in random order.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.Below(i+1))
	}
}
