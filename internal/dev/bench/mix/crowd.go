//go:build linux

package mix

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// With churn, a player is online for meanVisit and then away for meanAbsence.
	meanVisit, meanAbsence = 5 * time.Minute, 5 * time.Second
	// quietTime with no news of a result means that all have been announced. It outlasts the server's longest wait
	// between two tries of its database.
	quietTime = 6 * time.Second
	// longestWait is how much longer than it should any wait may take.
	longestWait = time.Minute
)

// Tally counts what a crowd has done.
type Tally struct {
	FreePlayRuns, ContestEntries, CupEntries, ChatLines, Disconnections int
	// Stalls are the times that a player gave up waiting for something, and Pending the results that were called so.
	Stalls, Pending int
	// Of all PlayerTicks, PlayingTicks lay between a game's GO and its end, and WatchingTicks were a spectator's.
	PlayerTicks, PlayingTicks, WatchingTicks int64
	// Notes are those of music.
	Notes int64
	// Scores are as chat announced them, by game.
	Scores map[string]Scores
}

// Scores adds up the scores of some runs, each from 0 to 1.
type Scores struct {
	// Begun counts the runs that reached GO, and Runs those that ended.
	Begun, Runs int
	Sum         float64
}

// Mean is 0 with no runs.
func (s Scores) Mean() float64 { return s.Sum / float64(max(s.Runs, 1)) }

// Crowd gives each player of a pool something to do.
type Crowd struct {
	// Churn has players drop out at any moment, and come back.
	Churn   bool
	Members []*Member
	Tally   Tally

	pool  *loadclient.Pool
	games []*knownGame
	// byName has the games by the names that chat gives them.
	byName  map[string]*knownGame
	readers []chatReader
	random  *rand.Rand
	// lastNews is when anyone last heard of a result.
	lastNews time.Time
}

// NewCrowd learns the [Games] of a server whose config file holds [Config].
func NewCrowd(pool *loadclient.Pool, configFile string) (*Crowd, error) {
	loader, err := content.NewLoader(configFile, false, Games(), protocol.NewVersions())
	if err != nil {
		return nil, err
	}
	snapshot, _, err := loader.Load()
	if err != nil {
		return nil, err
	}
	english := snapshot.Messages.For("en")
	c := &Crowd{
		Tally: Tally{Scores: map[string]Scores{}}, pool: pool, byName: map[string]*knownGame{},
		random: rand.New(rand.NewPCG(1, 0)),
	}
	for _, game := range snapshot.Games {
		known, err := learn(snapshot, loader.Library(), game)
		if err != nil {
			return nil, err
		}
		c.games, c.byName[english.Label(game.ID, minigames.Say("name"))] = append(c.games, known), known
	}
	c.readers, err = chatReaders(english)
	return c, err
}

// Arrive connects players at an even pace over a time. Each takes up a role at once.
func (c *Crowd) Arrive(ctx context.Context, players int, over time.Duration) error {
	roles := [...]role{
		freePlayer, contestant, walker, cupPlayer, contestant, watcher, freePlayer, walker, contestant, cupPlayer,
	}
	began := time.Now()
	for i := range players {
		if wait := over*time.Duration(i)/time.Duration(players) - time.Since(began); wait > 0 {
			if err := c.Run(ctx, wait); err != nil {
				return err
			}
		}
		added, err := c.pool.Add(1)
		if err != nil {
			return err
		}
		m := &Member{Player: added[0], crowd: c, role: roles[i%len(roles)], watchesContests: i/len(roles)%2 == 0}
		m.OnChat, m.OnSound = m.read, m.hear
		c.Members = append(c.Members, m)
	}
	return nil
}

// Run lets the crowd act for a time.
func (c *Crowd) Run(ctx context.Context, length time.Duration) (err error) {
	end := time.Now().Add(length)
	stopped := c.pool.RunUntil(ctx, length+longestWait, func() bool {
		now := time.Now()
		for _, m := range c.Members {
			if c.Churn {
				err = errors.Join(err, c.churn(m))
			}
			if m.Connected() && !m.Entered.IsZero() {
				m.tick(now)
			}
		}
		return err != nil || now.After(end)
	})
	return errors.Join(err, stopped)
}

// happens is true on average once in each mean, if it is called every tick.
func (c *Crowd) happens(mean time.Duration) bool {
	return c.random.Int64N(int64(mean/loadclient.Tick)) == 0
}

func (c *Crowd) churn(m *Member) error {
	switch {
	case !m.Connected() && c.happens(meanAbsence):
		m.rest(pause)
		return m.Connect()
	case m.Connected() && c.happens(meanVisit):
		c.Tally.Disconnections++
		m.Disconnect()
	}
	return nil
}

// Finish has everyone leave what they are doing, and waits until they have been told of all their results.
func (c *Crowd) Finish(ctx context.Context) error {
	c.lastNews = time.Now()
	for _, m := range c.Members {
		m.Command("cup leave") // Outside a cup's sign-up it is /leave.
	}
	return c.pool.RunUntil(ctx, longestWait, func() bool { return time.Since(c.lastNews) > quietTime })
}
