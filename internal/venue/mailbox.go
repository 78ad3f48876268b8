package venue

import "sync"

// mailbox holds tasks for the goroutine that owns a room or a guest. Each is the answer to
// something that a rate-limited player asked for, so it cannot grow without bound.
type mailbox struct {
	mu     sync.Mutex
	tasks  []func()
	closed bool
}

// post reports whether the task will run.
func (m *mailbox) post(task func()) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.tasks = append(m.tasks, task)
	}
	return !m.closed
}

// take returns the waiting tasks, and takes no more after the last time.
func (m *mailbox) take(last bool) []func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	tasks := m.tasks
	m.tasks, m.closed = nil, m.closed || last
	return tasks
}
