package review

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// newsAge is the oldest that a held run may be for staff to be told of it singly.
	newsAge = 5 * time.Minute
	// checkEvery is how often a shared database is asked for other servers' held runs, while staff are online.
	checkEvery = 2 * time.Second
)

// Notices tells the staff on one server of held runs. Its methods may be called from any goroutine, and do not wait.
type Notices struct {
	env       *room.Env
	directory *directory.Directory
	closed    chan struct{}

	mu sync.Mutex
	// told has when each run that staff know of was finished.
	told map[string]time.Time
}

// NewNotices starts watching, until Close.
func NewNotices(env *room.Env, directory *directory.Directory) *Notices {
	n := &Notices{env: env, directory: directory, closed: make(chan struct{}), told: map[string]time.Time{}}
	if env.Storage.Shared() {
		env.Running.Go(n.poll)
	}
	return n
}

// Close may be called once.
func (n *Notices) Close() { close(n.closed) }

func (n *Notices) poll() {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			n.Check()
		case <-n.closed:
			return
		}
	}
}

// Check tells the staff who are online of the runs that have just been held, on any server.
func (n *Notices) Check() {
	staff := n.directory.WithPermission(MayList)
	if len(staff) == 0 {
		return
	}
	n.read(func(_ int, news []store.RunSummary) { announce(staff, news) })
}

// Greet tells a member of staff who has just joined how many runs wait.
func (n *Notices) Greet(p *room.Player) {
	if !p.Can(MayList) {
		return
	}
	staff := n.directory.WithPermission(MayList)
	others := slices.DeleteFunc(staff, func(other *room.Player) bool { return other == p })
	n.read(func(total int, news []store.RunSummary) {
		if announce(others, news); total > 0 {
			p.PostInRoom(func() {
				p.Chat(p.Say("review.waiting", lang.Int("count", total)), p.Button("/review", "button.review"))
			})
		}
	})
}

func announce(staff []*room.Player, news []store.RunSummary) {
	for _, run := range news {
		for _, p := range staff {
			p.PostInRoom(func() {
				p.Chat(p.Say("review.notice"), describe(p.Language, run), buttons(p, p.Language, run))
			})
		}
	}
}

// read gives the number of held runs, and those that no earlier read gave, oldest first. While the database is away it
// gives nothing, and the runs wait for a later read.
func (n *Notices) read(use func(total int, news []store.RunSummary)) {
	_ = queue.Read(n.env.Storage, func(ctx context.Context, s *store.Store) (store.HeldRuns, error) {
		return s.HeldRuns(ctx, store.Page{})
	}, func(held store.HeldRuns, err error) {
		if err == nil {
			use(held.Total, n.takeNews(held.Runs))
		}
	})
}

func (n *Notices) takeNews(held []store.RunSummary) (news []store.RunSummary) {
	n.mu.Lock()
	defer n.mu.Unlock()
	maps.DeleteFunc(n.told, func(_ string, finished time.Time) bool { return time.Since(finished) > newsAge })
	for _, run := range slices.Backward(held) {
		if _, told := n.told[run.ID]; !told && time.Since(run.Finished) <= newsAge {
			news, n.told[run.ID] = append(news, run), run.Finished
		}
	}
	return news
}
