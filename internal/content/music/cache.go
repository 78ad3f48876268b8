package music

import "slices"

// Bounds of each cache.
const (
	cacheEntries = 64
	cacheNotes   = 100_000
)

// cache keeps the values that were used last. The newest stays whatever its size.
type cache[K comparable, V any] struct {
	// entries are in order of use, the latest last.
	entries []cacheEntry[K, V]
	notes   int
}

type cacheEntry[K comparable, V any] struct {
	key   K
	value V
	notes int
}

func (c *cache[K, V]) get(key K) (value V, ok bool) {
	for i, e := range c.entries {
		if e.key == key {
			c.entries = append(slices.Delete(c.entries, i, i+1), e)
			return e.value, true
		}
	}
	return value, false
}

func (c *cache[K, V]) put(key K, value V, notes int) {
	c.entries = append(c.entries, cacheEntry[K, V]{key, value, notes})
	c.notes += notes
	for len(c.entries) > cacheEntries || len(c.entries) > 1 && c.notes > cacheNotes {
		c.notes -= c.entries[0].notes
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}
