package freelist

import "testing"

func TestTheLastValuesComeBackFirstAndOnlyAFewAreKept(t *testing.T) {
	var list List[int]
	for n := range mostKept + 2 {
		list.Put(new(n + 1))
	}
	for want := mostKept; want >= 0; want-- {
		if got := *list.Get(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
