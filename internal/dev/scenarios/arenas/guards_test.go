package arenas

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

// ores are the middles of the fronts of the ores in whack's rock face.
func (p *player) ores() (ores []vec) {
	for _, block := range p.blocks(minigames.Cell{X: -2, Z: -4}, minigames.Cell{X: 1, Y: 3, Z: -4}) {
		if strings.HasSuffix(block.Name, "_ore") {
			ores = append(ores, block.middle.Add(vec{Z: 0.5}))
		}
	}
	return ores
}

func apart(a, b vec) float64 { return math.Hypot(a.X-b.X, a.Z-b.Z) }

func TestAHeldButtonDraggedOverTheOreMinesOnlyTheFirst(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo", "Cy", "Di", "Ed")
		together(players, func(p *player) {
			p.Command("/play whack")
			p.awaitGo(gameWithID(t, "whack").Arena)
			for p.react(); p.playing(); {
				if ores := p.ores(); len(ores) > 0 {
					p.LookAt(ores[len(ores)-1])
					p.KeyDown(testclient.Attack)
				}
			}
		})
		for _, p := range players {
			if run := p.lastRun(); run.Points != 33 {
				t.Errorf("%s, on %d, got %d points", p.Name, p.Protocol(), run.Points)
			}
			r.Want(fmt.Sprint(p.Titles()), "Let go, then click")
		}
	})
}

func TestAHeldButtonLandsNoFish(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Left", "Right")
		together(players, func(p *player) {
			p.Command("/play fishing")
			p.awaitGo(gameWithID(t, "fishing").Arena)
			p.KeyDown(map[string]testclient.Key{"Left": testclient.Attack, "Right": testclient.Use}[p.Name])
			p.until(func() bool { return false })
		})
		for _, p := range players {
			if run := p.lastRun(); run.Score != 0 {
				t.Errorf("%s scored %v", p.Name, run.Score)
			}
		}
	})
}

func TestDroppingOrSwappingTheToolChangesNothing(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo")
		together(players, func(p *player) {
			p.Command("/play whack")
			p.awaitGo(gameWithID(t, "whack").Arena)
			p.Drop()
			p.tick()
			p.Swap()
			p.SelectSlot(5)
			playWhack(p)
		})
		for _, p := range players {
			if tool, _ := p.Hands(); p.lastRun().Score != 1 || tool.Type != "diamond_pickaxe" {
				t.Errorf("%s scored %v, and holds %q", p.Name, p.lastRun().Score, tool.Type)
			}
			p.Tap(testclient.Sneak)
		}
		inWorkingLobby(r, players...)
	})
}

func TestAClickFromTooFarDoesNothing(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("whack", "/play whack")
		dig := func() {
			ore := ada.ores()[0].Add(vec{Z: -0.5})
			const start, south, sequence = 0, 3, 0
			x, y, z := int64(math.Floor(ore.X)), int64(math.Floor(ore.Y)), int64(math.Floor(ore.Z))
			body := binary.BigEndian.AppendUint64([]byte{start}, uint64(x<<38|z&(1<<26-1)<<12|y))
			ada.Send("player_action", append(body, south, sequence))
			r.Pass(200 * time.Millisecond)
		}
		ada.walk(ada.onPlot(0, 0, 5.6))
		dig()
		r.Want(ada.Bar(), "Ore 0/30")
		ada.walk(ada.onPlot(0, 0, 1))
		ada.until(func() bool { return len(ada.ores()) == 1 })
		dig()
		r.Want(ada.Bar(), "Ore 1/30")
	})
}

func TestNobodyPassesThroughOrOverAHedge(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("maze", "/minigame maze seed=1")
		r.Pass(5 * time.Second)
		start := ada.feet()
		open := mazeRoute(ada)[0].Sub(start).Mul(1.0 / 3)
		closed := vec{X: open.Z, Z: open.X}
		if !strings.Contains(ada.blocks(minigames.Cell{X: 2 + int(closed.X), Z: 2 + int(closed.Z)},
			minigames.Cell{X: 2 + int(closed.X), Z: 2 + int(closed.Z)})[0].Name, "moss") {
			r.T.Fatal("this seed has no hedge beside the start")
		}
		for name, way := range map[string]vec{"through": closed, "over": closed.Add(vec{Y: 8}), "out": open.Mul(-1)} {
			for y := 0.5; y <= way.Y; y += 0.5 {
				ada.MoveTo(start.Add(vec{Y: y}))
				ada.tick()
			}
			for step := 1.0; step <= 10; step++ {
				ada.MoveTo(start.Add(vec{X: way.X * step * 0.3, Y: way.Y, Z: way.Z * step * 0.3}))
				ada.tick()
			}
			if r.Pass(2 * time.Second); apart(ada.feet(), start) > 0.75 {
				t.Errorf("going %s, they got from %v to %v", name, start, ada.feet())
			}
			ada.walk(start)
		}
		r.Want(ada.Bar(), "Steps 0/")
		ada.walk(start.Add(open.Mul(3)))
		r.Pass(200 * time.Millisecond)
		r.Want(ada.Bar(), "Steps 1/")
	})
}

func TestNobodyOutrunsASprintingJump(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("maze", "/minigame maze seed=1")
		ada.tick()
		route := mazeRoute(ada)
		for _, place := range route {
			for apart(ada.feet(), place) > 0.1 && ada.playing() {
				ada.MoveTo(ada.feet().Add(place.Sub(ada.feet()).Mul(min(1.2/apart(ada.feet(), place), 1))))
				ada.tick()
			}
		}
		ada.until(func() bool { return false })
		run, blocks := ada.lastRun(), float64(3*len(route))
		if run.Score > 0 && blocks/(float64(run.DurationMS)/1000) > 8 {
			t.Errorf("they covered %v blocks in %d ms", blocks, run.DurationMS)
		}
	})
}

func TestAStalledConnectionIsNotPutBack(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("maze", "/play maze")
		teleports := ada.Client.Player().Teleports
		time.AfterFunc(4*time.Second, ada.Conn.Freeze)
		time.AfterFunc(7*time.Second, ada.Conn.Thaw)
		playMaze(ada)
		if putBack := ada.Client.Player().Teleports - teleports; putBack > 0 || ada.lastRun().Score != 1 {
			t.Errorf("they were put back %d times, and scored %v", putBack, ada.lastRun().Score)
		}
	})
}

func TestNobodyGetsAwayBeforeGo(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.Command("/play maze")
		r.Pass(5500 * time.Millisecond)
		start := ada.feet()
		ada.KeyDown(testclient.W | testclient.Space)
		r.Pass(time.Second)
		ada.KeyUp(testclient.W | testclient.Space)
		walked := apart(ada.feet(), start)
		ada.MoveTo(start.Add(vec{X: 20, Z: 20}))
		if r.Pass(time.Second); walked > 1 || apart(ada.feet(), start) > 1 {
			t.Errorf("they walked %v blocks, and leapt %v", walked, apart(ada.feet(), start))
		}
	})
}

func TestAFallIntoThePondOrThroughTheFloorEndsNothing(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("fishing", "/play fishing")
		ada.MoveTo(ada.feet().Add(vec{Y: -20}))
		if r.Pass(300 * time.Millisecond); ada.feet().Y != ada.origin.Y {
			t.Errorf("they are at %v", ada.feet())
		}
		ada.walk(ada.onPlot(0.5, 0, -1.5))
		playFishing(ada)
		if run := ada.lastRun(); run.Score != 1 {
			t.Errorf("from the water they scored %v", run.Score)
		}
	})
}

func TestAPlotIsWholeHoweverTheLastRunEnded(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players, arena := joinAll(r, "Ada", "Bo"), gameWithID(t, "maze").Arena
		ada, bo := players[0], players[1]
		ada.start("maze", "/minigame maze seed=2")
		r.Pass(time.Second)
		whole := ada.plot(arena)
		ada.start("maze", "/minigame maze seed=3")
		playMaze(ada)
		bo.start("maze", "/minigame maze seed=3")
		bo.tick()
		bo.walk(mazeRoute(bo)[0])
		bo.Quit()
		if run := bo.lastRun(); run.Score != 0 || run.DurationMS > 2000 {
			t.Errorf("the dropped run is stored as %+v", run)
		}
		ada.start("maze", "/minigame maze seed=2")
		if r.Pass(time.Second); ada.plot(arena) != whole {
			t.Error("the plot has something of an earlier run")
		}
		ada.Command("/leave")
		inWorkingLobby(r, ada)
	})
}

func TestQuickRightClicksAllCount(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("whack", "/play whack")
		for ada.until(func() bool { return len(ada.ores()) > 0 }) {
			ore := ada.ores()[0]
			ada.use(ada.onPlot(0, 20, 1))
			time.Sleep(200 * time.Millisecond)
			ada.use(ore)
			ada.until(func() bool { return !slices.Contains(ada.ores(), ore) })
		}
		if score := ada.lastRun().Score; score != 1 {
			t.Errorf("with clicks 250 ms apart they scored %v", score)
		}
	})
}

func TestADistantPlayerMayClickAgainWhatTheyStillSee(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := join(r, "Ada", testclient.Protocols()[0], distantPing)
		ada.start("whack", "/play whack")
		ada.react()
		ore := ada.ores()[0]
		ada.click(ore)
		time.Sleep(150 * time.Millisecond)
		ada.click(ore)
		r.Pass(400 * time.Millisecond)
		titles := fmt.Sprint(ada.Titles())
		if !strings.Contains(titles, "PERFECT") || strings.Contains(titles, "Clang") {
			t.Errorf("they were told %s", titles)
		}
		ada.click(ore)
		r.Pass(400 * time.Millisecond)
		r.Want(fmt.Sprint(ada.Titles()), "Clang")
	})
}

func TestAStallWhileTheArenaLoadsIsNotTakenForLag(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		r.Pass(10 * time.Second)
		time.AfterFunc(200*time.Millisecond, ada.Conn.Freeze)
		time.AfterFunc(7*time.Second, ada.Conn.Thaw)
		ada.start("whack", "/play whack")
		for ada.until(func() bool { return len(ada.ores()) > 0 }) {
			ore := ada.ores()[0]
			ada.react()
			ada.click(ore)
			ada.until(func() bool { return !slices.Contains(ada.ores(), ore) })
		}
		if score := ada.lastRun().Score; score != 1 {
			t.Errorf("they scored %v", score)
		}
	})
}
