package contests_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func wantMeter(r *servertest.Rig, p *servertest.Player, cells int) {
	r.T.Helper()
	meter := strings.Repeat("■", cells) + strings.Repeat("□", 10-cells)
	r.Want(sidebarWords(p), " | "+meter)
	bar := p.BossBars()[0]
	if r.Want(bar.Title, fmt.Sprintf("Crowd %d/10", cells)); math.Abs(10*bar.Progress-float64(cells)) > 0.01 {
		r.T.Errorf("with %d cells, the boss bar is filled to %v", cells, bar.Progress)
	}
}

// poses reports whether a left click now has a player see notes.
func poses(r *servertest.Rig, p *servertest.Player) bool {
	before := len(p.Particles())
	p.LeftClick()
	r.Pass(600 * time.Millisecond)
	return slices.ContainsFunc(p.Particles()[before:], func(b testclient.Particle) bool { return b.Name == "note" })
}

func TestACheerByItemClickOrCommandRaisesTheMeterOnceInARivalsTurn(t *testing.T) {
	config := quickHall(noGame, noBots, "phases.move-selection: 20s", "phases.turn: 10s")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		players := []*servertest.Player{r.Join("Ada"), r.Join("Bob"), r.Join("Cy"), r.Join("Di")}
		fan := r.Join("Fan")
		r.Want(fan.Do("/contest cheer"), "not in a contest")
		for _, p := range players {
			p.Do("/partner fox")
		}
		enter("cute", players...)
		fan.Do("/contest spectate")
		menu := players[0].Opens("pick a move")
		turnOf := func(p *servertest.Player) int { return menu.Slot(": " + p.Name) }
		slices.SortFunc(players, func(a, b *servertest.Player) int { return turnOf(a) - turnOf(b) })
		first, second, third, last := players[0], players[1], players[2], players[3]
		first.Do("/contest cheer")       // It is too early to count.
		servertest.PickMoves(players...) // A Cool move leaves the meter of a Cute contest alone.
		r.Pass(time.Second)
		wantMeter(r, fan, 4)
		r.Want(first.Bar(), "your turn!")
		r.Want(second.Bar(), "you're next, click to cheer!")
		r.Want(third.Bar(), ": click to cheer!")

		first.Do("/contest cheer")
		fan.Use(0)
		wantMeter(r, fan, 4)
		for i, cheer := range []func(){
			func() { second.Use(0) }, third.LeftClick, func() { last.Command("contest cheer") },
		} {
			for range 2 {
				cheer()
				r.Pass(400 * time.Millisecond)
				wantMeter(r, fan, 5+i)
			}
		}
		r.Want(third.Bar(), "click to pose")

		second.Until("their turn", func() bool { return strings.Contains(second.Bar(), "your turn!") })
		for _, p := range []*servertest.Player{third, last} { // Only a move can fill it.
			p.Do("/contest cheer")
			wantMeter(r, fan, 8)
		}
		r.Want(sidebarWords(fan), "Nearly full!")
		r.Want(first.Bar(), "click to pose")
		if !poses(r, first) || !poses(r, second) {
			r.T.Error("the pose that is offered shows nothing")
		}
	})
}

func TestWhoeverWaitsForOthersIsOfferedAPose(t *testing.T) {
	config := quickHall(noBots, "phases.move-selection: 20s", "phases.judging: 20s",
		"minigames.selection-mode: player_choice", "minigames.pool: [sequence]")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		waits := func(notice string) {
			r.T.Helper()
			r.Pass(time.Second)
			r.Want(ada.ActionBar(), notice)
			r.Pass(2 * time.Second)
			if r.Want(ada.ActionBar(), "Waiting for the others. Left-click to strike a pose"); !poses(r, ada) {
				r.T.Errorf("after %q, the pose shows nothing", notice)
			}
		}
		bob.Do("/contest join cool")
		enter("cool", ada)
		waits("Ready!")
		ada.Choose("pick a move", "+")
		waits("You picked")
		servertest.PickMoves(bob)
		ada.Choose("Vote for the minigame", "Sequence")
		waits("You voted for")

		// Ada answers at once and Bob never, so his game lasts much longer.
		ada.Until("her score", func() bool {
			ada.Tap(testclient.W)
			r.Pass(100 * time.Millisecond)
			return strings.Contains(ada.Transcript(), "Sequence Building: ")
		})
		r.Pass(6 * time.Second)
		if ada.Seated() || !bob.Seated() {
			r.T.Fatal("Ada has not got up, or Bob has")
		}
		waits("pose")
		r.Want(ada.Signs(), "Shh!")
		ada.Reads(". Bob")

		ada.Choose("Vote for your favourite", "Bob")
		waits("You voted for")
	})
}
