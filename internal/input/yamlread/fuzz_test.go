package yamlread

import (
	"math"
	"testing"
	"time"
)

func FuzzValues(f *testing.F) {
	for _, word := range []string{"1,5", "-1_000e3", "1d12h", "1.5 minutes", "[::1]:80", "LocalHost", "25570"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if number, ok := ParseNumber(word); ok && (math.IsNaN(number) || math.IsInf(number, 0)) {
			t.Errorf("%q is the number %v", word, number)
		}
		if length, ok := ParseDuration(word); ok && length < time.Millisecond {
			t.Errorf("%q is the time %v", word, length)
		}
		if address, err := ParseAddress(word, 80); err == nil {
			if again, err := ParseAddress(address, 81); again != address {
				t.Errorf("%q is the address %q, which is then %q: %v", word, address, again, err)
			}
		}
	})
}
