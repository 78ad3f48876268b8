package contests_test

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// quickHall is a config whose hall "main" has one short round and plays timing, with these "key: value" changes.
// All games are on boards, and Root is its admin.
func quickHall(changes ...string) string {
	keys := map[string]string{
		"rounds": "1", "phases.introduction": "1s", "phases.presentation": "1s",
		"phases.move-selection": "2s", "phases.turn": "250ms",
		"phases.game-results": "2s", "phases.judging": "2s", "phases.results": "2s",
		"minigames.category-mapping": "{cool: timing}",
	}
	for _, change := range changes {
		key, value, _ := strings.Cut(change, ": ")
		keys[key] = value
	}
	config := "server: {admins: [Root]}\ngames.view: board\nprogress.guide: false\nhalls:\n  main:\n"
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		config += fmt.Sprintf("    %s: %s\n", key, keys[key])
	}
	return config
}

const (
	noGame = "minigames.selection-mode: disabled"
	noBots = "bots.enabled: false"
	// tapTime is the length of a game of taps.
	tapTime = 4 * time.Second
)

// taps is a game that replaces timing where a test needs a score of its choosing: each press is worth a tenth.
// It panics in the method that fault names.
type taps struct {
	count int
	fault string
}

func gamesWithTaps(fault string) minigames.List {
	games := all.Games()
	games.Find("timing").Start = func(*minigames.Env) minigames.Game {
		game := &taps{fault: fault}
		game.panicIn("Start")
		return game
	}
	return games
}

func (g *taps) panicIn(method string) {
	if g.fault == method {
		panic("a fault in " + method)
	}
}

func (*taps) Controls() minigames.Controls { return minigames.Controls{Press: true} }
func (*taps) Length() (_, _ minigames.Millis) {
	return 0, minigames.Millis(tapTime.Milliseconds())
}
func (g *taps) Advance(minigames.Millis) { g.panicIn("Advance") }

func (g *taps) Input(minigames.Input) {
	g.panicIn("Input")
	g.count = min(g.count+1, 10)
}

func (g *taps) Tally() minigames.Tally {
	if g.count > 0 {
		g.panicIn("Tally")
	}
	return minigames.Tally{Score: float64(g.count) / 10, Points: g.count}
}

func (g *taps) Draw(_ minigames.Millis, scene *minigames.Scene) {
	g.panicIn("Draw")
	box := minigames.Box{X: 200, Y: 250, W: 400, H: 60}
	scene.Text("count", 0, box, 0xffffff, minigames.Literal(fmt.Sprint("taps ", g.count)))
}

func (g *taps) Attempt(step int, grade minigames.Grade, _ *minigames.Rand) minigames.Attempt {
	g.panicIn("Attempt")
	at := minigames.Millis(step+1) * 300
	switch {
	case step >= 10:
		return minigames.Attempt{}
	case grade == minigames.Miss:
		return minigames.Attempt{Until: at}
	}
	return minigames.Attempt{Inputs: []minigames.Input{{At: at, Kind: minigames.Press}}}
}

// onTapServer runs a scenario on a server that has taps for timing. Players who come through joinAll use every version.
func onTapServer(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	withFiles(t, config, scenario)
}

// onEveryTapServer runs a scenario once with everybody on each of some versions.
func onEveryTapServer(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	for _, protocol := range servertest.SomeVersions(t) {
		t.Run(fmt.Sprint(protocol), func(t *testing.T) {
			onTapServer(t, config, func(r *servertest.Rig) {
				r.Protocol = protocol
				scenario(r)
			})
		})
	}
}

// joinAll logs players in, each a few versions after the last.
func joinAll(r *servertest.Rig, names ...string) (players []*servertest.Player) {
	r.T.Helper()
	const stride = 3
	protocols := testclient.Protocols()
	for _, name := range names {
		r.Protocol = protocols[(slices.Index(protocols, r.Protocol)+stride)%len(protocols)]
		players = append(players, r.Join(name))
	}
	return players
}

// enter puts players into one contest, and has them ask to start it.
func enter(what string, players ...*servertest.Player) {
	for _, p := range players {
		p.Command("contest join " + what)
	}
	for _, p := range players {
		p.Hears("You entered")
	}
	for _, p := range players {
		p.Command("contest start")
	}
}

// joinSpeaking logs in a player whose client has a locale.
func joinSpeaking(r *servertest.Rig, name, locale string) *servertest.Player {
	r.T.Helper()
	p, err := r.TryJoin(testclient.Options{Name: name, Locale: locale, Quiet: true}, testclient.Link{})
	r.Must(err)
	return p
}

// deadRCON is the config of a stand-in for an RCON server. It hangs up at once, so rewards stay in the outbox.
// Its password goes in rcon.secret.
func deadRCON(t *testing.T) string {
	t.Helper()
	rcon, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rcon.Close() })
	go func() {
		for conn, err := rcon.Accept(); err == nil; conn, err = rcon.Accept() {
			conn.Close()
		}
	}()
	return fmt.Sprintf("rewards: {rcon: {address: %q, password-file: rcon.secret}}\n", rcon.Addr())
}

// withFiles is onTapServer with more files beside the config, given as a name and then its content.
func withFiles(t *testing.T, config string, scenario func(*servertest.Rig), files ...string) {
	t.Helper()
	t.Parallel()
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		for file := range slices.Chunk(files, 2) {
			r.Write(file[0], file[1])
		}
		r.Options.Games = gamesWithTaps("")
		r.Start()
		scenario(r)
	})
}

// number reads the digits that a pattern has matched, with any sign.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// tap waits for GO in a game of taps, and presses so many times.
func tap(r *servertest.Rig, p *servertest.Player, times int) {
	r.T.Helper()
	p.Reads("taps 0")
	r.Pass(200 * time.Millisecond)
	for range times {
		p.Tap(testclient.Space)
		r.Pass(150 * time.Millisecond)
	}
}

func sidebarWords(p *servertest.Player) string {
	sidebar := p.Sidebar()
	words := sidebar.Title + "\n"
	for _, line := range sidebar.Lines {
		words += line.Text + " | " + line.Value + "\n"
	}
	return words
}

// surroundings lists what a contest could leave behind on a client.
func surroundings(p *servertest.Player) string {
	kinds := map[string]int{}
	for _, entity := range p.Entities() {
		kinds[entity.Type]++
	}
	var items []string
	for _, item := range p.Hotbar() {
		items = append(items, strings.TrimSuffix(strings.TrimSuffix(item.Type, "_11"), "_cat"))
	}
	_, menu := p.Menu()
	return fmt.Sprintf("entities %v, %d known players, items %q, cursor %q, menu %v, bar %q, "+
		"seated %v, sidebar %q of %d lines, %d chunks",
		kinds, len(p.TabList()), items, p.Cursor().Type, menu, p.Bar(),
		p.Seated(), p.Sidebar().Title, len(p.Sidebar().Lines), p.World().Chunks)
}

// inWorkingLobby waits for players to reach the lobby, and checks that they have what a newcomer has and nothing else.
func inWorkingLobby(r *servertest.Rig, players ...*servertest.Player) {
	r.T.Helper()
	for _, p := range players {
		p.Reads("Click me to enter")
	}
	newcomer := r.Join("Newcomer")
	for _, p := range players {
		if got, want := surroundings(p), surroundings(newcomer); got != want {
			r.T.Errorf("%s has  %s\nwant %s", p.Name, got, want)
		}
		p.Look(0, -90) // Away from any booth or character.
		p.Use(0)
		p.Opens("Pick a contest")
		p.CloseMenu()
	}
	newcomer.Quit()
}
