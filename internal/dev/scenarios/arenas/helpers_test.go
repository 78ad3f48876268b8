package arenas

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// onServer runs a scenario on a started server, whose admins are Ada and Bo.
func onServer(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	t.Parallel()
	servertest.Run(t, 0, "server: {admins: [Ada, Bo]}\n"+config, func(r *servertest.Rig) {
		r.Start()
		scenario(r)
	})
}

// joinAll logs players in, each on another version.
func joinAll(r *servertest.Rig, names ...string) (players []*player) {
	for i, name := range names {
		players = append(players, join(r, name, servertest.Mixed(i), 0))
	}
	return players
}

// start gives a command that starts a game, and waits for its GO.
func (p *player) start(id, command string) {
	p.r.T.Helper()
	p.Command(command)
	if !p.awaitGo(gameWithID(p.r.T, id).Arena) {
		p.r.T.FailNow()
	}
}

// together has each player do something at the same time.
func together(players []*player, do func(*player)) {
	var doing sync.WaitGroup
	for _, p := range players {
		doing.Go(func() { do(p) })
	}
	doing.Wait()
}

// lastRun is a player's latest stored run.
func (p *player) lastRun() store.RunSummary {
	p.r.T.Helper()
	p.r.Pass(time.Second)
	runs := p.r.History().Runs
	i := slices.IndexFunc(runs, func(run store.RunSummary) bool { return run.Player == p.Name })
	if i < 0 {
		p.r.T.Fatalf("%s has no run", p.Name)
	}
	return runs[i]
}

// count is how many blocks within 100 of the world's middle, at a height above the plots' floor, end in a name.
func (p *player) count(suffix string, low, high int) (count int) {
	const floor, reach = 68, 100
	for y := floor + low; y <= floor+high; y++ {
		for x := -reach; x <= reach; x++ {
			for z := -12; z <= 32; z++ {
				if strings.HasSuffix(p.BlockAt(x, y, z).Name, suffix) {
					count++
				}
			}
		}
	}
	return count
}

// plot is every block of the player's plot.
func (p *player) plot(arena *minigames.Arena) string {
	return fmt.Sprint(p.blocks(arena.Min, arena.Max))
}

// surroundings lists what an arena could leave behind on a client.
func (p *player) surroundings() string {
	kinds := map[string]int{}
	for _, entity := range p.Entities() {
		kinds[entity.Type]++
	}
	var items []string
	for _, item := range p.Hotbar() {
		items = append(items, item.Type)
	}
	_, offHand := p.Hands()
	return fmt.Sprintf("entities %v, %d known players, items %q and %q, bar %q, sidebar %q, %d chunks",
		kinds, len(p.TabList()), items, offHand.Type, p.Bar(), p.Sidebar().Title, p.World().Chunks)
}

// inWorkingLobby waits for players to reach the lobby, and checks that they have what a newcomer has and nothing else.
func inWorkingLobby(r *servertest.Rig, players ...*player) {
	r.T.Helper()
	for _, p := range players {
		p.Reads("Click me to enter")
	}
	newcomer := join(r, "Newcomer", testclient.Protocols()[0], 0)
	r.Pass(time.Second)
	for _, p := range players {
		if got, want := p.surroundings(), newcomer.surroundings(); got != want {
			r.T.Errorf("%s has  %s\nwant %s", p.Name, got, want)
		}
	}
	newcomer.Quit()
}
