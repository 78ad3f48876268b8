package queue

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	loginWait     = 3 * time.Second
	downLoginWait = 500 * time.Millisecond
)

// Login creates or renames the player and returns their profile, which includes every earlier write that is not
// pending, and brings the sanctions up to date.
// It waits for up to three seconds, so call it from the connection's goroutine.
// If the profile cannot be read, it returns what LastKnown does.
func (q *Queue) Login(ctx context.Context, p store.Player) store.Profile {
	ctx, cancel := context.WithTimeout(ctx, loginWait)
	defer cancel()
	results := make(chan Result, 2)
	q.submit(store.Change{Visit: &p}, func(r Result) { results <- r })
	var backdated []store.Award
	select {
	case r := <-results:
		backdated = r.For(p.ID).Medals
		if r.Pending { // Reads may still work, as they do when the disk is full.
			ctx, cancel = context.WithTimeout(ctx, downLoginWait)
			defer cancel()
		}
	case <-ctx.Done():
	}
	waiting := *q.waitingMarks.Load()
	profile, err := q.store.Profile(ctx, p.ID, time.Now())
	if err != nil {
		profile = q.LastKnown(p)
	} else if q.store.Shared() {
		q.checkSanctions(ctx)
	}
	profile.Player, profile.Backdated = p, backdated
	profile.ApplyMarks(waiting)
	return profile
}

// LastKnown returns a Fallback profile, with only the player's flags, as last read. It makes no query.
func (q *Queue) LastKnown(p store.Player) store.Profile {
	profile := store.NewProfile(p)
	profile.Fallback = true
	profile.ApplyMarks(*q.marks.Load())
	profile.ApplyMarks(*q.waitingMarks.Load())
	return profile
}

// LastKnownOf is LastKnown for someone of whom only the name or only the UUID is given.
func (q *Queue) LastKnownOf(p store.Player) store.Profile {
	for _, m := range *q.marks.Load() {
		if p.ID == uuid.Nil && strings.EqualFold(m.Player.Name, p.Name) || p.ID != uuid.Nil && m.Player.ID == p.ID {
			return q.LastKnown(m.Player)
		}
	}
	return q.LastKnown(p)
}
