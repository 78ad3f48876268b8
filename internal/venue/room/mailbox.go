package room

import "sync"

// mailbox holds tasks for the goroutine that owns a room or a player. Each task answers something that a
// rate-limited player asked for, so it cannot grow without bound.
type mailbox struct {
	mu     sync.Mutex
	tasks  []func()
	closed bool
}

// post adds a task, and reports false if the mailbox is closed.
func (m *mailbox) post(task func()) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.tasks = append(m.tasks, task)
	}
	return !m.closed
}

// take removes and returns the waiting tasks.
func (m *mailbox) take() []func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	tasks := m.tasks
	m.tasks = nil
	return tasks
}

// close refuses later tasks, and returns those that were waiting.
func (m *mailbox) close() []func() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	return m.take()
}
