package kit

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

// Abs is the absolute value of an int or a [minigames.Millis].
func Abs[N ~int](n N) N { return max(n, -n) }

// Shuffled is the numbers from 0 to n-1 in random order. It panics if n is negative.
func Shuffled(n int, rand *minigames.Rand) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	rand.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Sin is the sine of x radians. Unlike math.Sin, it gives the same bits on every processor.
// It is within 1e-12 of the true value for x up to 1,700 either way, and slowly less exact beyond.
func Sin(x float64) float64 {
	// Each conversion stops the compiler from fusing a product, even the caller's, with the sum that follows.
	x = float64(x) - float64(math.Round(x/(2*math.Pi))*(2*math.Pi))
	square := float64(x * x)
	sum := 1.0
	for n := 27.0; n > 1; n -= 2 {
		sum = 1 - float64(float64(sum*square)/float64(n*(n-1)))
	}
	return float64(x * sum)
}

// Cos is the cosine of x radians, as exact and as portable as [Sin].
func Cos(x float64) float64 { return Sin(float64(x) + math.Pi/2) }
