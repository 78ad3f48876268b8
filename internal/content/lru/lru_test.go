package lru

import "testing"

func TestWhatWasUsedLongestAgoGoesFirst(t *testing.T) {
	c := New[rune, bool](3, 10)
	put := func(key rune, size int, want string) {
		t.Helper()
		c.Put(key, true, size)
		got := ""
		for _, e := range c.entries {
			got += string(e.key)
		}
		if got != want {
			t.Errorf("after putting %c it has %s, want %s", key, got, want)
		}
	}
	put('a', 5, "a")
	put('b', 5, "ab")
	if !c.Get('a') || c.Get('z') {
		t.Error("Get should find a, and not z")
	}
	put('c', 1, "ac")
	put('d', 1, "acd")
	put('e', 1, "cde")
	put('f', 99, "f")
	put('g', 10, "g")
}
