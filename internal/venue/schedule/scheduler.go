// Package schedule opens contests, cups and tournaments at the times that the config sets, and announces them. It has
// /event, with which players see what is coming and sign up.
package schedule

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// cupWait is how long a scheduled cup takes entries.
const cupWait = time.Minute

// Options are what a scheduler acts through. It has a goroutine of its own, so they may wait.
type Options struct {
	Store   *store.Store
	OpenCup func(id string, wait time.Duration) error
	// OpenTournament tells the players itself, and does nothing for an id that it has had before.
	OpenTournament func(id string, rules config.Tournament, starts time.Time) error
}

// Scheduler runs one server's schedules. Its methods may be called from any goroutine, and only Close waits.
type Scheduler struct {
	env       *room.Env
	directory *directory.Directory
	options   Options
	reloaded  chan struct{}
	stop      context.CancelFunc
	running   sync.WaitGroup

	mu sync.Mutex
	// signedUp has the time of each one's occurrence.
	signedUp map[signUp]time.Time
}

// New starts a scheduler, which runs until Close.
func New(env *room.Env, directory *directory.Directory, options Options) *Scheduler {
	ctx, stop := context.WithCancel(context.Background())
	s := &Scheduler{
		env: env, directory: directory, options: options, reloaded: make(chan struct{}, 1), stop: stop,
		signedUp: map[signUp]time.Time{},
	}
	s.running.Go(func() { s.run(ctx) })
	return s
}

// Close returns once nothing more will be opened.
func (s *Scheduler) Close() {
	s.stop()
	s.running.Wait()
}

// FollowConfig follows a reload.
func (s *Scheduler) FollowConfig() {
	select {
	case s.reloaded <- struct{}{}:
	default:
	}
}

// run looks at the wall clock every second, since a timer would not notice its being set.
func (s *Scheduler) run(ctx context.Context) {
	t := timetable{
		store: s.options.Store, host: s, log: s.env.Log, server: store.NewID(), shared: s.options.Store.Shared(),
	}
	for started := time.Now(); ctx.Err() == nil; {
		c := s.env.Content().Config
		t.advance(ctx, c, time.Now(), time.Since(started))
		var nextSecond <-chan time.Time
		if len(c.Schedules) > 0 {
			nextSecond = time.After(time.Second - time.Duration(time.Now().Nanosecond()))
		}
		select {
		case <-nextSecond:
		case <-s.reloaded:
		case <-ctx.Done():
		}
	}
}

// Upcoming lists the next time of each schedule, soonest first.
func (s *Scheduler) Upcoming() (events []directory.EventStatus) {
	for _, o := range upcoming(s.env.Content().Config, time.Now()) {
		events = append(events, directory.EventStatus{ID: o.ID, Name: text.Styled(o.DisplayName).String(), Opens: o.at})
	}
	return events
}

// News is the next event, if that is within a day, and otherwise nil.
func (s *Scheduler) News(p *room.Player) text.Text {
	now := time.Now()
	if all := upcoming(s.env.Content().Config, now); len(all) > 0 && all[0].at.Sub(now) < 24*time.Hour {
		return s.notice(p, all[0], now)
	}
	return nil
}

func (s *Scheduler) isEmpty() bool { return s.directory.Online() == 0 }

func (s *Scheduler) announce(o occurrence, now time.Time) {
	for _, p := range s.directory.Players() {
		p.PostInRoom(func() { p.Chat(s.notice(p, o, now)) })
	}
}

func (s *Scheduler) open(ctx context.Context, o occurrence, now time.Time) (join string, err error) {
	switch rules := s.env.Content().Config.Tournament(o.Tournament); {
	case o.Cup != "":
		join, err = "/cup "+o.Cup, s.options.OpenCup(o.Cup, cupWait)
	case rules != nil:
		join, err = s.openTournament(ctx, fmt.Sprintf("%s-%d", o.ID, o.at.Unix()), *rules, now)
	case s.directory.Offers(directory.ContestChoice{Hall: o.Hall, Category: o.Category}):
		join = fmt.Sprintf("/contest join %s %s %s", o.Hall, o.Category, o.Rank) // The first entrant opens its room.
	default:
		err = errors.New("its hall is closed")
	}
	if err != nil {
		return "", err
	}
	signedUp := s.takeSignUps(o)
	for _, p := range s.directory.Players() {
		p.PostInRoom(func() {
			// Registering for a tournament takes nobody from their game.
			if signedUp[p.UUID()] && (o.Tournament != "" || !p.Competing()) {
				p.Tell("event.taken-in", name(o))
				p.RunCommand(join[1:])
			} else if o.Tournament == "" {
				p.Chat(p.Say("event.open", name(o)), p.Button(join, "event.button-join"))
			}
		})
	}
	return join, nil
}

// openTournament waits until the tournament is stored, so that no crash can lose one whose step is finished.
func (s *Scheduler) openTournament(
	ctx context.Context, id string, rules config.Tournament, now time.Time,
) (join string, err error) {
	const lookEvery = 50 * time.Millisecond
	if err := s.options.OpenTournament(id, rules, now.Add(rules.Registration)); err != nil {
		return "", err
	}
	for {
		// Its name has a number while another by the same rules is on.
		if stored, err := s.options.Store.Tournament(ctx, id); !errors.Is(err, store.ErrNotFound) {
			return "/tournament join " + stored.Name, err
		}
		time.Sleep(lookEvery)
	}
}

func (s *Scheduler) giveUp(o occurrence) {
	for id := range s.takeSignUps(o) {
		if p := s.directory.Find(id.String()); p != nil {
			p.PostInRoom(func() { p.Tell("event.not-here", name(o)) })
		}
	}
}

func name(o occurrence) lang.Arg { return lang.Rich("event", text.Styled(o.DisplayName)) }
