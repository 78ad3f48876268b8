// Package moderation keeps order among players: sanctions, the rules of chat, private messages, reports and the staff
// log. The storage queue knows which sanctions are in force; this package gives them, and applies them to those
// who are online.
package moderation

import (
	"maps"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// The permissions that are not a command's.
const (
	HearsReports room.Permission = "contesthall.reports.notify"
	Unlimited    room.Permission = "contesthall.chat.unlimited"
	Unignorable  room.Permission = "contesthall.ignore.exempt"
)

const (
	// forgetAfter is how long a player's limits outlast their visit, so that joining again does not reset them.
	forgetAfter = time.Hour
	sweepEvery  = time.Minute
)

// Moderator is one server's moderation. Unless its comment says otherwise, any goroutine may call a method.
type Moderator struct {
	env       *room.Env
	directory *directory.Directory
	stop      chan struct{}
	polling   sync.WaitGroup

	mu       sync.Mutex
	speakers map[uuid.UUID]*speaker
	swept    time.Time
	// filter is made from the words of the snapshot filterOf.
	filter   wordFilter
	filterOf *content.Snapshot
	// filedHere has the ids of this server's reports that the poll has not met yet.
	filedHere map[string]bool
}

// speaker is what is remembered of one player.
type speaker struct {
	active         time.Time
	lines, reports allowance
	recent         []saidLine
	// replyTo is the other end of their last private message.
	replyTo uuid.UUID
	// toldMute is the id of the mute that they know of.
	toldMute string
}

// New starts moderating the players of a directory. The caller must Close it.
func New(env *room.Env, directory *directory.Directory) *Moderator {
	m := &Moderator{
		env: env, directory: directory, stop: make(chan struct{}),
		speakers: map[uuid.UUID]*speaker{}, filedHere: map[string]bool{},
	}
	env.Storage.WatchSanctions(func() {
		for _, p := range directory.Players() {
			p.PostInRoom(func() { m.enforce(p) })
		}
	})
	if env.Storage.Shared() {
		m.polling.Go(m.pollReports)
	}
	return m
}

// Close ends the moderator's goroutine.
func (m *Moderator) Close() {
	close(m.stop)
	m.polling.Wait()
}

// Welcome tells a player who has just logged in of what waits for them: a mute, warnings or, for staff, reports.
func (m *Moderator) Welcome(p *room.Player) {
	m.forgetIdle()
	m.withSpeaker(p.UUID(), func(s *speaker) { s.toldMute = "" })
	p.PostInRoom(func() {
		m.enforce(p)
		m.tellOpenReports(p)
	})
}

// withSpeaker runs use under the lock.
func (m *Moderator) withSpeaker(id uuid.UUID, use func(*speaker)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.speakers[id] == nil {
		m.speakers[id] = &speaker{}
	}
	m.speakers[id].active = time.Now()
	use(m.speakers[id])
}

func (m *Moderator) forgetIdle() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.swept) < sweepEvery {
		return
	}
	m.swept = time.Now()
	maps.DeleteFunc(m.speakers, func(id uuid.UUID, s *speaker) bool {
		return time.Since(s.active) > forgetAfter && m.directory.Find(id.String()) == nil
	})
}
