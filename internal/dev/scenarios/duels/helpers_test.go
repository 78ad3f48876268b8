package duels_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// taps is a game of 2 s in which each press is worth a tenth.
type taps struct{ count int }

func (*taps) Controls() minigames.Controls    { return minigames.Controls{Press: true} }
func (*taps) Length() (_, _ minigames.Millis) { return 0, 2000 }
func (*taps) Advance(minigames.Millis)        {}
func (g *taps) Input(minigames.Input)         { g.count = min(g.count+1, 10) }
func (g *taps) Tally() minigames.Tally {
	return minigames.Tally{Score: float64(g.count) / 10, Points: g.count}
}

func (g *taps) Draw(_ minigames.Millis, scene *minigames.Scene) {
	box := minigames.Box{X: 200, Y: 250, W: 400, H: 60}
	scene.Text("count", 0, box, 0xffffff, minigames.Literal(fmt.Sprint("taps ", g.count)))
}

// Attempt presses twice at most, so three presses beat any bot.
func (*taps) Attempt(step int, _ minigames.Grade, _ *minigames.Rand) minigames.Attempt {
	if step >= 2 {
		return minigames.Attempt{}
	}
	return minigames.Attempt{Inputs: []minigames.Input{{At: minigames.Millis(step+1) * 300, Kind: minigames.Press}}}
}

// onServer runs a scenario with taps for timing, balance and sequence. Root is the admin.
func onServer(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	t.Parallel()
	servertest.Run(t, servertest.SomeVersions(t)[0], "server: {admins: [Root]}\n"+config, func(r *servertest.Rig) {
		for _, id := range []string{"timing", "balance", "sequence"} {
			r.Options.Games.Find(id).Start = func(*minigames.Env) minigames.Game { return &taps{} }
		}
		r.Start()
		scenario(r)
	})
}

// tap waits for GO, and has the first player press the first number of times, and so on.
func tap(r *servertest.Rig, players []*servertest.Player, times ...int) {
	r.T.Helper()
	for _, p := range players {
		p.Reads("taps 0")
	}
	for press := range slices.Max(times) {
		r.Pass(170 * time.Millisecond)
		for i, p := range players {
			if press < times[i] {
				p.Tap(testclient.Space)
			}
		}
	}
	r.Pass(500 * time.Millisecond)
}

func sidebar(p *servertest.Player) string {
	words := p.Sidebar().Title
	for _, line := range p.Sidebar().Lines {
		words += " | " + line.Text + " " + line.Value
	}
	return words
}

func inLobby(players ...*servertest.Player) {
	for _, p := range players {
		p.Reads("Click me to enter")
	}
}

// stored lists the duels and cups, newest first.
func stored(r *servertest.Rig) []store.Series {
	r.T.Helper()
	r.Pass(time.Second)
	records, err := store.Open(r.T.Context(), store.Options{Dir: r.Options.Data, ReadOnly: true})
	r.Must(err)
	defer records.Close()
	all, err := records.Series(r.T.Context(), uuid.Nil, store.Page{})
	r.Must(err)
	return all
}
