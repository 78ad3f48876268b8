package web

import (
	"sync"
	"time"
)

// cached keeps a value for a second, so that many visitors cost the server no more than one.
type cached[T any] struct {
	mu    sync.Mutex
	value T
	taken time.Time
}

func (r *cached[T]) get(read func() T) T {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.taken) >= time.Second {
		r.value = read()
		r.taken = time.Now()
	}
	return r.value
}
