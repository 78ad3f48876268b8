// Package runner plays a [series.Series]: it opens each match that is ready, and feeds the result back. Duels, cups and
// tournaments all use it.
//
// A runner's callbacks and tasks run one at a time, off the rooms' goroutines. Only they may read the series, or call
// the methods that say "for a task". Any goroutine may call the rest, which never wait.
package runner

import (
	"errors"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Options describe one series. Only the functions that say so may be nil.
type Options struct {
	// Series may hold facts already.
	Series *series.Series
	// Entrants are by their ids in the series. A person needs only a name, and their UUID as the ID.
	Entrants map[string]contest.Entrant
	// Kind, Title and Again are as in [directory.SeriesMatch] and [directory.Table].
	Kind  string
	Title entity.Words
	Again string
	// Request gives a match's contest, whose time for registration is the wait for those who have not come. The runner
	// adds the entrants and sets the most contestants. With no Admits, anyone who may watch contests may watch.
	Request func(series.Match) directory.MatchRequest
	// Gap is a player's rest between two matches.
	Gap time.Duration
	// Save, if set, stores a fact, which takes effect when it calls stored, from any goroutine.
	Save func(fact series.Fact, stored func())
	// GaveUp, if set, hears of an entrant who has asked to leave a match, and so loses it.
	GaveUp func(entrant string)
	// Changed, if set, follows each fact, and Finished the last.
	Changed, Finished func()
	// Failed, if set, hears that a task has panicked, and that the series has been stopped for it.
	Failed func()
}

// Runner is one series in play.
type Runner struct {
	env       *room.Env
	directory *directory.Directory
	options   Options
	shown     *directory.SeriesMatch
	table     atomic.Pointer[directory.Table]

	mu      sync.Mutex
	tasks   []func()
	running bool

	// The rest is for tasks.
	live map[int]*Live
	// last has each entrant's latest match that has ended.
	last map[string]*Live
	// pending are the facts that wait their turn. The first is being saved, if saving is set.
	pending                 []pendingFact
	saving, paused, stopped bool
	games                   []game
	// full says that the last match did not open, since its result could not have been kept.
	full bool
}

type pendingFact struct {
	// fact is made when its turn comes, from the series as it is then. It is false if there is none any more.
	fact func() (series.Fact, bool)
	done func(error)
}

// ErrStopped is for a fact that comes after the series has finished or been stopped.
var ErrStopped = errors.New("the series is no longer running")

// New returns a runner that does nothing until Start.
func New(env *room.Env, dir *directory.Directory, options Options) *Runner {
	r := &Runner{env: env, directory: dir, options: options, live: map[int]*Live{}, last: map[string]*Live{}}
	format := options.Series.Setup().Format
	r.shown = &directory.SeriesMatch{
		Kind: options.Kind, Continuous: format == series.BestOf || format == series.Cup,
		Table: r.table.Load, GaveUp: r.gaveUp,
	}
	r.updateTable()
	return r
}

// Start opens the matches that are ready.
func (r *Runner) Start() { r.Do(r.advance) }

// Do runs a task soon, after those given before it. Once the server is closing it may not.
func (r *Runner) Do(task func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tasks = append(r.tasks, task); !r.running {
		r.running = true
		r.env.Background(func(*music.Library) { r.runTasks() })
	}
}

func (r *Runner) runTasks() {
	for {
		r.mu.Lock()
		tasks := r.tasks
		r.tasks, r.running = nil, len(tasks) > 0
		r.mu.Unlock()
		if len(tasks) == 0 {
			return
		}
		for _, task := range tasks {
			r.run(task)
		}
	}
}

func (r *Runner) run(task func()) {
	defer func() {
		if value := recover(); value != nil {
			r.env.Log.Error("a series failed", "kind", r.options.Kind, "panic", value, "stack", string(debug.Stack()))
			r.Stop(r.options.Failed)
		}
	}()
	task()
}

// Apply adds a fact from outside the matches, and stops those that it makes moot. Done, unless nil, is a task.
func (r *Runner) Apply(fact series.Fact, done func(error)) {
	r.Do(func() { r.add(pendingFact{func() (series.Fact, bool) { return fact, true }, done}) })
}

// Pause opens no more matches until it is called with false. Those that are open play on.
func (r *Runner) Pause(paused bool) {
	r.Do(func() {
		r.paused = paused
		r.advance()
	})
}

// Stop cancels the matches and adds no more facts. Then, unless nil, is a task that runs if the series was running.
func (r *Runner) Stop(then func()) {
	r.Do(func() {
		if r.stopped {
			return
		}
		r.stopped = true
		for _, live := range slices.Concat(slices.Collect(maps.Values(r.live)), slices.Collect(maps.Values(r.last))) {
			live.cancel()
		}
		if clear(r.live); then != nil {
			then()
		}
	})
}

func (r *Runner) add(fact pendingFact) {
	r.pending = append(r.pending, fact)
	r.advance()
}

// advance takes the pending facts in order, and once there are none brings the matches in line with the series.
func (r *Runner) advance() {
	for !r.saving && len(r.pending) > 0 {
		next := r.pending[0]
		r.pending = r.pending[1:]
		if fact, ok := next.fact(); ok {
			r.save(fact, next.done)
		}
	}
	switch {
	case r.saving || r.stopped || r.directory.Closed():
	case r.options.Series.Over():
		if r.stopped = true; r.options.Finished != nil {
			r.options.Finished()
		}
	case !r.paused:
		r.openReady()
	}
}

func (r *Runner) save(fact series.Fact, done func(error)) {
	if done == nil {
		done = func(error) {}
	}
	switch {
	case r.stopped:
		done(ErrStopped)
	case r.options.Save == nil:
		done(r.apply(fact))
	default:
		if err := r.options.Series.Check(fact); err != nil {
			done(err)
			return
		}
		r.saving = true
		r.options.Save(fact, func() {
			r.Do(func() {
				r.saving = false
				done(r.apply(fact))
				r.advance()
			})
		})
	}
}

func (r *Runner) apply(fact series.Fact) error {
	undone, err := r.options.Series.Apply(fact)
	if err != nil {
		return err
	}
	r.updateTable()
	for id, live := range r.live {
		_, ready := r.current(live)
		if !ready || slices.ContainsFunc(undone, func(m series.Match) bool { return m.ID == id }) {
			if delete(r.live, id); !live.ended {
				live.cancel()
			}
		}
	}
	if r.options.Changed != nil {
		r.options.Changed()
	}
	return nil
}

func (r *Runner) gaveUp(id string) {
	r.Do(func() {
		for entrant, known := range r.options.Entrants {
			if known.ID == id && r.options.GaveUp != nil && !r.stopped {
				r.options.GaveUp(entrant)
			}
		}
	})
}

func (r *Runner) updateTable() {
	s := r.options.Series
	table := &directory.Table{Title: r.options.Title, Final: s.Over(), Again: r.options.Again}
	for _, standing := range s.Standings() {
		table.Rows = append(table.Rows, directory.TableRow{
			Entrant: r.options.Entrants[standing.Entrant], Place: standing.Place, Points: r.points(standing),
		})
	}
	if ready := s.Ready(); r.shown.Continuous && len(ready) > 0 && max(s.Setup().Rounds, ready[0].Round) > 1 {
		key, number, count := "series.progress", ready[0].Round, s.Setup().Rounds
		if number > count {
			key = "series.decider"
		}
		table.Progress = func(l *lang.Language) text.Text {
			return l.Say(key, lang.Int("number", number), lang.Int("count", count))
		}
	}
	r.table.Store(table)
}

// points is what the standings show: for a best-of, the games won.
func (r *Runner) points(standing series.Standing) int {
	if r.options.Series.Setup().Format == series.BestOf {
		return standing.Wins
	}
	return standing.Points
}

// Tell runs a task in the room of each entrant who is online and has not withdrawn. It is for a task.
func (r *Runner) Tell(tell func(*room.Player)) {
	for _, standing := range r.options.Series.Standings() {
		if p := r.directory.Find(r.options.Entrants[standing.Entrant].ID); p != nil && !standing.Withdrawn {
			p.PostInRoom(func() { tell(p) })
		}
	}
}
