package arenas

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

const (
	goodScore = 0.9
	// distantPing may cost no more than mostLoss of the score, in the mean.
	distantPing = 300 * time.Millisecond
	mostLoss    = 0.03
	mostTraffic = 20_000 // bytes a second
)

// gameWithID ends the test unless the game has an arena.
func gameWithID(t *testing.T, id string) *minigames.Definition {
	t.Helper()
	for _, game := range all.Games() {
		if game.ID == id && game.Arena != nil {
			return game
		}
	}
	t.Fatalf("there is no game %s with an arena", id)
	return nil
}

// attempt is one player's run of a game.
type attempt struct {
	name           string
	protocol, seed int
	ping           time.Duration

	// totals are the bytes received, at GO and then at each tick.
	totals   []int64
	putBacks int
	score    float64
}

// checkArena has a function play a game from GO, twice on each of five versions: with no ping, and on the same seed
// with distantPing. They all share a server. With -v it prints the scores and the traffic.
func checkArena(t *testing.T, id string, play func(*player)) {
	t.Parallel()
	game := gameWithID(t, id)
	var attempts []*attempt
	var names []string
	nth := slices.IndexFunc(all.Games(), func(g *minigames.Definition) bool { return g.ID == id })
	for i, protocol := range servertest.Spread(nth, 3) {
		for _, ping := range [...]time.Duration{0, distantPing} {
			a := &attempt{name: fmt.Sprintf("v%d_%dms", protocol, ping.Milliseconds()), protocol: protocol, ping: ping}
			a.seed = 1 + i
			attempts, names = append(attempts, a), append(names, a.name)
		}
	}
	servertest.Run(t, 0, "server: {admins: ["+strings.Join(names, ", ")+"]}\n", func(r *servertest.Rig) {
		r.Start()
		var players []*player
		for _, a := range attempts {
			players = append(players, join(r, a.name, a.protocol, a.ping))
		}
		var playing sync.WaitGroup
		for i, a := range attempts {
			playing.Go(func() { a.run(players[i], game, play) })
		}
		playing.Wait()
		runs, loss := r.History().Runs, 0.0
		for i, a := range attempts {
			if a.check(r.T, runs); a.ping > 0 {
				loss += (attempts[i-1].score - a.score) / float64(len(attempts)/2)
			}
		}
		// One seed is too few for a mean.
		if r.T.Logf("%v of ping costs %.1f%%", distantPing, 100*loss); loss >= mostLoss && !testing.Short() {
			r.T.Errorf("that is not under %.0f%%", 100*mostLoss)
		}
	})
}

func (a *attempt) run(p *player, game *minigames.Definition, play func(*player)) {
	p.hand = rand.New(rand.NewPCG(uint64(a.seed), 1))
	p.Command(fmt.Sprintf("/minigame %s seed=%d", game.ID, a.seed))
	if !p.awaitGo(game.Arena) {
		return
	}
	teleports, over := p.Client.Player().Teleports, make(chan struct{})
	go func() {
		defer close(over)
		for ; !p.gone() && !p.seesResults() && time.Since(p.goAt) < longestWait; time.Sleep(testclient.Tick) {
			a.totals = append(a.totals, p.BytesReceived())
		}
	}()
	play(p)
	<-over
	a.putBacks = p.Client.Player().Teleports - teleports
}

// traffic is the bytes of a second, in the mean and at the most.
func (a *attempt) traffic() (mean, busiest float64) {
	const second = int(time.Second / testclient.Tick)
	for i, total := range a.totals {
		busiest = max(busiest, float64(total-a.totals[max(i-second, 0)]))
		mean = float64(total-a.totals[0]) * float64(second) / float64(i+1)
	}
	return mean, busiest
}

func (a *attempt) check(t *testing.T, runs []store.RunSummary) {
	i := slices.IndexFunc(runs, func(run store.RunSummary) bool { return run.Player == a.name })
	if i < 0 {
		t.Errorf("%s finished no run", a.name)
		return
	}
	a.score = runs[i].Score
	mean, busiest := a.traffic()
	t.Logf("%s, seed %d: score %.3f, %.1f KB/s, busiest second %.1f KB",
		a.name, a.seed, a.score, mean/1000, busiest/1000)
	if a.ping == 0 && a.score <= goodScore || runs[i].Refused != "" {
		t.Errorf("%s's run is %+v", a.name, runs[i])
	}
	if busiest >= mostTraffic {
		t.Errorf("%s got %.0f bytes in one second", a.name, busiest)
	}
	if a.putBacks > 0 {
		t.Errorf("%s was put back %d times", a.name, a.putBacks)
	}
}
