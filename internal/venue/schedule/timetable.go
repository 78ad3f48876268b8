package schedule

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	// grace is how long a step is left to the server that has claimed its occurrence.
	grace = 30 * time.Second
	// comeBack is how long after a start players have to return, before a missed step is done.
	comeBack = 30 * time.Second
	// emptyWait holds back a server with nobody on it, so that one with players claims first.
	emptyWait = 3 * time.Second
	// askAgain follows a failure of the database, or a step that another server has reserved.
	askAgain = 5 * time.Second
	// openAgain follows a failure to open. It is over grace, so that another server may try.
	openAgain = grace + 2*askAgain
	// longestJump bounds the search for the occurrences that a clock has been set past.
	longestJump  = 32 * 24 * time.Hour
	storeTimeout = 5 * time.Second
)

// occurrence is one of a schedule's times.
type occurrence struct {
	*config.Schedule
	at time.Time
}

// host is the server that a timetable acts on.
type host interface {
	isEmpty() bool
	announce(o occurrence, now time.Time)
	// open returns the command that joins the event. It may be tried again after an error.
	open(ctx context.Context, o occurrence, now time.Time) (join string, err error)
	// giveUp follows an occurrence that this server will not open.
	giveUp(o occurrence)
}

// timetable decides what is due, and does it once among all the servers on a database. It reads no clock.
type timetable struct {
	store  *store.Store
	host   host
	log    *slog.Logger
	server string
	// shared says that other servers may use the database.
	shared bool
	// cursors are by schedule id. They are nil until the first advance.
	cursors map[string]*cursor
}

// cursor is how far one schedule has come. Its durations are uptimes, which setting the clock does not change.
type cursor struct {
	// seen is the wall clock at the last advance.
	seen time.Time
	// unopened is the latest occurrence that has come, until it is dealt with or expires.
	unopened time.Time
	expires  time.Duration
	// notBefore is when the store may next be asked.
	notBefore time.Duration
	// started is the last step that was found to be due, acted the last done here, and finished the last stored.
	started, acted, finished store.ScheduleStep
	// join is the command for what was opened, if acted is an opening.
	join string
}

// advance does what is due. It may wait for the database.
func (t *timetable) advance(ctx context.Context, c *config.Config, now time.Time, uptime time.Duration) {
	now = now.Round(0) // Times would otherwise be compared by the monotonic clock.
	starting := t.cursors == nil
	if starting {
		t.cursors = map[string]*cursor{}
	}
	maps.DeleteFunc(t.cursors, func(id string, _ *cursor) bool { return find(c, id) == nil })
	for i := range c.Schedules {
		s := &c.Schedules[i]
		cur := t.cursors[s.ID]
		if cur == nil {
			cur = &cursor{seen: now}
			if t.cursors[s.ID] = cur; starting {
				cur.seen = now.Add(-s.LateLimit)
			}
		}
		t.follow(s, cur, now, uptime, starting)
		step, due := t.dueStep(s, cur, now)
		if due && step != cur.started {
			switch cur.started, cur.notBefore = step, uptime; {
			case starting:
				cur.notBefore += comeBack
			case t.shared && t.host.isEmpty():
				cur.notBefore += emptyWait
			}
		}
		if due && uptime >= cur.notBefore {
			discord := s.Discord && c.Rewards.DiscordURL != ""
			cur.notBefore = uptime + t.attempt(ctx, occurrence{s, step.At.In(s.TimeZone)}, cur, now, discord)
		}
	}
}

// follow moves a cursor to now, whichever way the clock has gone. Of several occurrences that have come, it keeps
// the latest.
func (t *timetable) follow(s *config.Schedule, cur *cursor, now time.Time, uptime time.Duration, starting bool) {
	from := slices.MaxFunc([]time.Time{cur.seen, now.Add(-longestJump)}, time.Time.Compare)
	for at := s.Next(from); !at.IsZero() && !at.After(now); at = s.Next(at) {
		if cur.unopened, cur.expires = at, uptime+s.LateLimit; starting {
			cur.expires -= now.Sub(at) - comeBack - askAgain
		}
	}
	cur.seen = now
	switch at := cur.unopened; {
	case at.IsZero():
	case at.After(now) || !s.Next(at.Add(-time.Second)).Equal(at): // the clock was set back, or the config changed
		cur.unopened = time.Time{}
	case uptime > cur.expires && !cur.acted.Due.Equal(at):
		t.log.Warn("a scheduled event is past its late-limit, and will not open here", "schedule", s.ID, "time", at)
		t.host.giveUp(occurrence{s, at})
		cur.unopened = time.Time{}
	}
}

// dueStep is an opening, or else the latest announcement of the next occurrence.
func (t *timetable) dueStep(s *config.Schedule, cur *cursor, now time.Time) (step store.ScheduleStep, due bool) {
	step = store.ScheduleStep{Schedule: s.ID, At: cur.unopened.UTC(), Due: cur.unopened.UTC(), Server: t.server}
	if !cur.unopened.IsZero() {
		return step, true
	}
	if step.At = s.Next(now).UTC(); step.At.IsZero() {
		return step, false
	}
	for _, lead := range s.Announce {
		if at := step.At.Add(-lead); !at.After(now) && at.After(step.Due) {
			step.Due = at
		}
	}
	return step, !step.Due.IsZero() && step != cur.finished
}

// attempt claims the cursor's step, does it and records that. It returns how long to wait if it must be tried again.
// A crash before the record leaves the step to be claimed anew, and takes with it any contest or cup that was opened.
func (t *timetable) attempt(
	ctx context.Context, o occurrence, cur *cursor, now time.Time, discord bool,
) (wait time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	step, opening := cur.started, !cur.unopened.IsZero()
	othersGrace := grace
	if !t.shared {
		othersGrace = 0 // Any other claim is of a process that has ended.
	}
	claim, err := store.StepGranted, error(nil)
	if step != cur.acted {
		claim, err = t.store.ClaimStep(ctx, step, now, othersGrace)
	}
	switch {
	case err != nil || claim == store.StepReserved:
		return askAgain // The write queue logs that the database is away.
	case claim == store.StepFinished:
		if opening {
			t.host.giveUp(o)
		}
	default:
		if err := t.act(ctx, o, cur, now); err != nil {
			t.log.Warn("a scheduled event did not open, and will be tried again", "schedule", o.ID, "error", err)
			return openAgain
		}
		if t.store.FinishStep(ctx, step, now, announcements(o, now, cur.join, discord)...) != nil {
			return time.Second
		}
	}
	cur.finished, cur.unopened = step, time.Time{}
	return 0
}

func (t *timetable) act(ctx context.Context, o occurrence, cur *cursor, now time.Time) error {
	switch {
	case cur.acted == cur.started:
	case cur.unopened.IsZero():
		t.host.announce(o, now)
		cur.join = ""
	default:
		join, err := t.host.open(ctx, o, now)
		if err != nil {
			return err
		}
		cur.join = join
		t.log.Info("opened a scheduled event", "schedule", o.ID, "time", o.at)
	}
	cur.acted = cur.started
	return nil
}

func announcements(o occurrence, now time.Time, join string, discord bool) []store.Delivery {
	if !discord {
		return nil
	}
	if join != "" {
		o.at = now
	}
	return []store.Delivery{rewards.ForSchedule(o.ID, text.Styled(o.DisplayName).String(), o.at, join)}
}

// upcoming has the next occurrence of each schedule, soonest first.
func upcoming(c *config.Config, now time.Time) (all []occurrence) {
	for i := range c.Schedules {
		if at := c.Schedules[i].Next(now); !at.IsZero() {
			all = append(all, occurrence{&c.Schedules[i], at})
		}
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Compare(a.at.Unix(), b.at.Unix()) })
	return all
}

func find(c *config.Config, id string) *config.Schedule {
	if i := slices.IndexFunc(c.Schedules, func(s config.Schedule) bool { return s.ID == id }); i >= 0 {
		return &c.Schedules[i]
	}
	return nil
}
