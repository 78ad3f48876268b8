package queue

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// The queue holds a copy of the sanctions in force, in memory and on disk. The venue asks only this copy, so a
// sanction applies from the moment that it is queued, whether or not the database answers.
const (
	sanctionsName    = "sanctions.json"
	sanctionsVersion = 1
	// sanctionsEvery is how often the database is asked whether another server, or an erase, has changed any.
	sanctionsEvery = 2 * time.Second
)

type sanctionsFile struct {
	Version   int              `json:"version"`
	Sanctions []store.Sanction `json:"sanctions"`
}

type sanctionsCopy struct {
	// reading is held during a read of the whole list, so that an older answer never replaces a newer.
	reading *semaphore.Weighted

	mu       sync.Mutex
	revision int64 // of stored; -1 before the first read
	stored   []store.Sanction
	// inFile says that the file was read, or has since been marked to be written.
	inFile bool
	// unread are this server's changes that stored may lack, oldest first.
	unread []unreadChange
	// all is stored with unread applied, and bySubject is its index. Both are replaced, never changed.
	all       []store.Sanction
	bySubject map[store.Player][]store.Sanction
	watcher   func()
}

type unreadChange struct {
	store.Change
	finished bool // it is stored, or never will be
}

// Impose stores a sanction, which is in force when Impose returns.
func (q *Queue) Impose(s store.Sanction, done Done) {
	s.ID = store.NewID()
	q.submit(store.Change{Sanction: &s}, done)
}

// Lift ends sanctions, as of its return.
func (q *Queue) Lift(l store.Lift, done Done) { q.submit(store.Change{Lift: &l}, done) }

// Sanctions lists all that are in force, oldest first. It makes no query.
func (q *Queue) Sanctions(kind store.SanctionKind) []store.Sanction {
	q.sanctions.mu.Lock()
	all := q.sanctions.all
	q.sanctions.mu.Unlock()
	return inForce(all, kind)
}

// SanctionsOf lists those in force against a player, by UUID or by a name that has not been seen. It makes no query.
func (q *Queue) SanctionsOf(p store.Player, kind store.SanctionKind) []store.Sanction {
	q.sanctions.mu.Lock()
	index := q.sanctions.bySubject
	q.sanctions.mu.Unlock()
	return inForce(slices.Concat(index[store.Player{ID: p.ID}], index[subject(store.Player{Name: p.Name})]), kind)
}

// Sanction is the one of SanctionsOf that lasts longest, or nil.
func (q *Queue) Sanction(p store.Player, kind store.SanctionKind) (longest *store.Sanction) {
	for _, s := range q.SanctionsOf(p, kind) {
		if longest == nil || s.Until.IsZero() || !longest.Until.IsZero() && s.Until.After(longest.Until) {
			longest = &s
		}
	}
	return longest
}

// WatchSanctions has changed called whenever they may have changed, here or on another server. It must not block.
func (q *Queue) WatchSanctions(changed func()) {
	q.sanctions.mu.Lock()
	defer q.sanctions.mu.Unlock()
	q.sanctions.watcher = changed
}

func inForce(all []store.Sanction, kind store.SanctionKind) (found []store.Sanction) {
	now := time.Now()
	for _, s := range all {
		if s.Kind == kind && s.InForce(now) {
			found = append(found, s)
		}
	}
	return found
}

// subject is a player's key in the index: the UUID if it is known, and otherwise the name.
func subject(p store.Player) store.Player {
	if p.ID != uuid.Nil {
		return store.Player{ID: p.ID}
	}
	return store.Player{Name: strings.ToLower(p.Name)}
}

func changesSanctions(c store.Change) bool { return c.Sanction != nil || c.Lift != nil }

func (c *sanctionsCopy) file() sanctionsFile {
	c.mu.Lock()
	defer c.mu.Unlock()
	return sanctionsFile{sanctionsVersion, c.stored}
}

// update edits the copy under its lock, and then tells the watcher.
func (c *sanctionsCopy) update(edit func()) {
	c.mu.Lock()
	edit()
	c.all = slices.Clone(c.stored)
	for _, change := range c.unread {
		c.all = applySanction(c.all, change.Change)
	}
	c.bySubject = map[store.Player][]store.Sanction{}
	for _, s := range c.all {
		c.bySubject[subject(s.Player)] = append(c.bySubject[subject(s.Player)], s)
	}
	watcher := c.watcher
	c.mu.Unlock()
	if watcher != nil {
		watcher()
	}
}

// applySanction does to a list what the store will do. The list may show the change already.
func applySanction(all []store.Sanction, c store.Change) []store.Sanction {
	lift := func(l store.Lift) {
		all = slices.DeleteFunc(all, func(s store.Sanction) bool {
			return s.Kind == l.Kind && s.Player.Is(l.Player) && (l.Only == "" || l.Only == s.ID)
		})
	}
	if c.Lift != nil {
		lift(*c.Lift)
		return all
	}
	if earlier, ok := c.Sanction.Replaces(); ok {
		lift(earlier)
	}
	all = slices.DeleteFunc(all, func(s store.Sanction) bool { return s.ID == c.Sanction.ID })
	return append(all, *c.Sanction)
}

// expect applies a change that is about to be queued.
func (c *sanctionsCopy) expect(change store.Change) {
	c.update(func() { c.unread = append(c.unread, unreadChange{Change: change}) })
}

// finish notes that the next read will show whatever became of a change.
func (c *sanctionsCopy) finish(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range c.unread {
		c.unread[i].finished = c.unread[i].finished || c.unread[i].ID == id
	}
}

// loadSanctions starts the copy from its file and from the spool. Call it after loadMarks.
func (q *Queue) loadSanctions(recovered []store.Change) {
	var file sanctionsFile
	inFile := q.readCopy(sanctionsName, &file) && file.Version == sanctionsVersion
	if !inFile {
		file.Sanctions = nil
		for _, m := range *q.marks.Load() { // The first release kept bans among the flags.
			if s := (store.Change{ID: store.NewID(), Mark: &m}).Upgraded().Sanction; s != nil {
				file.Sanctions = append(file.Sanctions, *s)
			}
		}
	}
	c := &q.sanctions
	c.update(func() {
		c.reading, c.revision, c.stored, c.inFile = semaphore.NewWeighted(1), -1, file.Sanctions, inFile
		for _, change := range recovered {
			if changesSanctions(change) {
				c.unread = append(c.unread, unreadChange{Change: change})
			}
		}
	})
}

// checkSanctions reads the sanctions again if the database's have changed.
func (q *Queue) checkSanctions(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	revision, err := q.store.SanctionsRevision(ctx)
	q.sanctions.mu.Lock()
	stale := revision != q.sanctions.revision
	q.sanctions.mu.Unlock()
	if err == nil && stale {
		q.refreshSanctions(ctx)
	}
}

func (q *Queue) refreshSanctions(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	c := &q.sanctions
	if c.reading.Acquire(ctx, 1) != nil {
		return
	}
	defer c.reading.Release(1)
	c.mu.Lock()
	shown := 0 // How many of unread the answer is sure to show.
	for shown < len(c.unread) && c.unread[shown].finished {
		shown++
	}
	before, inFile := c.stored, c.inFile
	c.mu.Unlock()
	revision, err := q.store.SanctionsRevision(ctx)
	if err != nil {
		return
	}
	stored, err := q.store.Sanctions(ctx, time.Now())
	if err != nil {
		return
	}
	c.update(func() { c.revision, c.stored, c.unread, c.inFile = revision, stored, c.unread[shown:], true })
	if !inFile || !slices.Equal(stored, before) {
		q.copies.sanctions.outdated.Store(true)
		q.saveCopies()
	}
}
