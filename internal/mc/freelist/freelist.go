// Package freelist keeps a few large values for reuse.
//
// A sync.Pool keeps one for each of Go's processors, and lets garbage collections take them. For values of a megabyte
// that is more memory than is ever in use, made again and again.
package freelist

import "sync"

// mostKept covers the cores that are usually busy with one kind of value.
const mostKept = 8

// List holds spare values. Goroutines may share it, and the zero value is ready.
type List[T any] struct {
	mu    sync.Mutex
	spare []*T
}

// Get returns the value that was last put, or else a zero one.
func (l *List[T]) Get() *T {
	l.mu.Lock()
	defer l.mu.Unlock()
	last := len(l.spare) - 1
	if last < 0 {
		return new(T)
	}
	value := l.spare[last]
	l.spare[last], l.spare = nil, l.spare[:last]
	return value
}

// Put keeps a value that the caller has done with, unless there are enough.
func (l *List[T]) Put(value *T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.spare) < mostKept {
		l.spare = append(l.spare, value)
	}
}
