package kit

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

// Abs is a whole number without its sign.
func Abs[N ~int](n N) N { return max(n, -n) }

// Shuffled is the numbers below n in random order.
func Shuffled(n int, chance *minigames.Rand) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	chance.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Sin is within 1e-12 of the sine, and gives the same bits everywhere. The compiler may fuse
// a*b+c into one rounding on arm64, as it does inside math.Sin; an explicit float64(a*b) forbids
// that, and every product that reaches a score or an event needs one.
func Sin(x float64) float64 {
	x -= float64(math.Round(x/(2*math.Pi)) * (2 * math.Pi))
	square := float64(x * x)
	sum := 1.0
	for n := 27.0; n > 1; n -= 2 {
		sum = 1 - float64(float64(sum*square)/float64(n*(n-1)))
	}
	return float64(x * sum)
}

// Cos is the cosine, as exact and as portable as [Sin].
func Cos(x float64) float64 { return Sin(x + math.Pi/2) }
