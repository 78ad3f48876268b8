// Package lru is a small cache, bounded by both its number of entries and their total size.
package lru

import (
	"slices"
	"sync"
)

// Cache keeps the values that were used last. The newest stays whatever its size. Goroutines may share it.
type Cache[K comparable, V any] struct {
	maxEntries, maxSize int

	mu sync.Mutex
	// entries are in order of use, the latest last.
	entries []entry[K, V]
	size    int
}

type entry[K comparable, V any] struct {
	key   K
	value V
	size  int
}

// New returns an empty cache. Sizes are in any unit.
func New[K comparable, V any](maxEntries, maxSize int) *Cache[K, V] {
	return &Cache[K, V]{maxEntries: maxEntries, maxSize: maxSize}
}

// Get returns the zero value if the key is not there.
func (c *Cache[K, V]) Get(key K) (value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, e := range c.entries {
		if e.key == key {
			c.entries = append(slices.Delete(c.entries, i, i+1), e)
			return e.value
		}
	}
	return value
}

// Put adds a value whose key is not there.
func (c *Cache[K, V]) Put(key K, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries, c.size = append(c.entries, entry[K, V]{key, value, size}), c.size+size
	for len(c.entries) > c.maxEntries || len(c.entries) > 1 && c.size > c.maxSize {
		c.size -= c.entries[0].size
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}
