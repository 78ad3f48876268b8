package schedule

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames/all"
)

// A network is servers on one database, with a wall clock that a test sets.
type network struct {
	*testing.T
	store   *store.Store
	config  *config.Config
	now     time.Time
	servers []*server
	log     bytes.Buffer

	mu   sync.Mutex
	acts []string
}

type server struct {
	timetable
	n      *network
	name   string
	uptime time.Duration
	empty  bool
	// opening, if set, runs in place of a successful opening.
	opening func() error
	// disconnect makes the rest of this advance's queries fail, and away all of them.
	disconnect context.CancelFunc
	away       bool
}

func (s *server) isEmpty() bool                  { return s.empty }
func (s *server) announce(occurrence, time.Time) { s.note("announces") }
func (s *server) giveUp(occurrence)              {}

func (s *server) open(context.Context, occurrence, time.Time) (string, error) {
	if s.opening != nil {
		if err := s.opening(); err != nil {
			return "", err
		}
	}
	s.note("opens")
	return "/contest join", nil
}

func (s *server) note(act string) {
	s.n.mu.Lock()
	defer s.n.mu.Unlock()
	s.n.acts = append(s.n.acts, s.n.now.Format("15:04:05 ")+s.name+" "+act)
}

// onDatabases runs a test on SQLite and, if there is one, on PostgreSQL.
func onDatabases(t *testing.T, keys string, test func(*network)) {
	const discord = "rewards.discord.url: http://127.0.0.1:1/unused\n"
	loaded, _, err := config.Parse(filepath.Join(t.TempDir(), "halls.yml"),
		[]byte(discord+"schedules.show: {contest: main, "+keys+"}"), config.Options{Games: all.Games()})
	if err != nil {
		t.Fatal(err)
	}
	run := func(t *testing.T, o store.Options) {
		saturday := time.Date(2026, 3, 7, 0, 0, 0, 0, time.UTC)
		test(&network{T: t, store: storetest.Open(t, o), config: loaded, now: saturday})
	}
	t.Run("sqlite", func(t *testing.T) { run(t, store.Options{Memory: true}) })
	t.Run("postgres", func(t *testing.T) { run(t, store.Options{URL: storetest.PostgresURL(t)}) })
}

func (n *network) start(name string, shared bool) *server {
	s := &server{n: n, name: name}
	s.timetable = timetable{
		store: n.store, host: s, log: slog.New(slog.NewTextHandler(&n.log, nil)), server: name, shared: shared,
	}
	n.servers = append(n.servers, s)
	return s
}

func (n *network) kill(s *server) {
	n.servers = slices.DeleteFunc(n.servers, func(other *server) bool { return other == s })
}

// set moves the wall clock to a time of the same day.
func (n *network) set(clock string) {
	n.now, _ = time.Parse(time.DateTime, n.now.Format(time.DateOnly)+" "+clock+":00")
}

// pass lets time go by, with all the servers advancing at once each second.
func (n *network) pass(span time.Duration) {
	for end := n.now.Add(span); n.now.Before(end); n.now = n.now.Add(time.Second) {
		var running sync.WaitGroup
		for _, s := range n.servers {
			running.Go(func() {
				ctx, cancel := context.WithCancel(n.Context())
				defer cancel()
				if s.disconnect = cancel; s.away {
					cancel()
				}
				s.advance(ctx, n.config, n.now, s.uptime)
				s.uptime += time.Second
			})
		}
		running.Wait()
	}
}

func (n *network) want(acts string, onDiscord int) {
	n.Helper()
	queued, err := n.store.Undelivered(n.Context(), store.Page{})
	if got := strings.Join(n.acts, ", "); got != acts || len(queued) != onDiscord || err != nil {
		n.Errorf("got %q and %d on Discord (%v), want %q and %d", got, len(queued), err, acts, onDiscord)
	}
}

const atSix = "when: Saturdays at 18:00, announce: [], late-limit: 10m"

func TestRestartsNeitherSkipNorDouble(t *testing.T) {
	onDatabases(t, "when: Saturdays at 18:00, announce: [1m, 5m]", func(n *network) {
		for i, run := range []string{"17:54", "17:56", "17:58", "18:05", "18:07"} {
			n.set(run)
			s := n.start(string(rune('a'+i)), false)
			n.pass(90 * time.Second)
			n.kill(s)
		}
		n.want("17:55:00 a announces, 17:59:00 c announces, 18:05:30 d opens", 3)
	})
}

func TestTooLate(t *testing.T) {
	onDatabases(t, atSix, func(n *network) {
		n.set("18:10")
		n.start("a", false)
		n.pass(time.Minute)
		n.want("", 0)
		n.now = n.now.Add(-61 * time.Second)
		n.start("b", false)
		n.pass(time.Minute)
		n.want("18:10:29 b opens", 1)
	})
}

func TestSettingTheClock(t *testing.T) {
	onDatabases(t, "when: [17:00, 18:00, 22:00], announce: []", func(n *network) {
		n.set("16:00")
		n.start("a", false)
		n.pass(time.Second)
		n.set("21:00") // past two, and past the late limit
		n.pass(time.Second)
		n.set("17:59")
		n.pass(2 * time.Minute)
		n.want("21:00:00 a opens", 1)
		n.now = n.now.AddDate(9, 0, 0)
		n.pass(time.Second)
		n.now = n.now.AddDate(-9, 0, 0)
		n.set("21:59")
		n.pass(2 * time.Minute)
		n.want("21:00:00 a opens, 18:01:00 a opens, 22:00:00 a opens", 3)
	})
}

func TestOneOfSeveralServersRunsIt(t *testing.T) {
	onDatabases(t, "when: 18:00, announce: 1m", func(n *network) {
		n.set("17:58")
		n.start("idle", true).empty = true
		for _, name := range []string{"a", "b", "c"} {
			n.start(name, true)
		}
		n.pass(3 * time.Minute)
		first := strings.Fields(n.acts[0])[1]
		n.want("17:59:00 "+first+" announces, 18:00:00 "+first+" opens", 2)
		if first == "idle" {
			n.Error("the server with nobody on it took the event")
		}
	})
}

func TestAnotherServerTakesOverAfterACrashBetweenClaimAndOpening(t *testing.T) {
	onDatabases(t, atSix, func(n *network) {
		n.set("17:59")
		a := n.start("a", true)
		a.opening = func() error { return errors.New("killed") }
		n.start("b", true).empty = true
		n.pass(61 * time.Second)
		n.kill(a)
		n.pass(time.Minute)
		n.want("18:00:33 b opens", 1)
	})
}

func TestAnOutageNeitherSkipsNorDoubles(t *testing.T) {
	onDatabases(t, atSix, func(n *network) {
		n.set("17:59")
		a := n.start("a", false)
		a.away = true
		n.pass(2 * time.Minute)
		a.away, a.opening = false, func() error {
			a.away = true
			a.disconnect()
			return nil
		}
		n.pass(time.Minute)
		n.want("18:01:00 a opens", 0)
		a.away = false
		n.pass(time.Minute)
		n.want("18:01:00 a opens", 1)
	})
}

func TestWhatWillNotOpenIsTriedUntilTheLateLimit(t *testing.T) {
	onDatabases(t, "when: 18:00, announce: [], late-limit: 1m", func(n *network) {
		n.set("17:59")
		n.start("a", false).opening = func() error { return errors.New("closed") }
		n.pass(4 * time.Minute)
		n.want("", 0)
		if log := n.log.String(); strings.Count(log, "tried again") != 2 || strings.Count(log, "late-limit") != 1 {
			n.Error(log)
		}
	})
}
