package arenas

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// hallOf is the config of a hall that has one short round and then a game, with any more lines.
func hallOf(game string, more ...string) string {
	return "halls:\n  main:\n    rounds: 1\n    minigames.category-mapping: {cool: " + game + "}\n" +
		"    phases: {introduction: 1s, presentation: 1s, turn: 250ms, judging: 1s, results: 2s}\n    " +
		strings.Join(more, "\n    ") + "\n"
}

// enter takes players through one contest's appeal, as far as the choice of game.
func enter(players ...*player) {
	for _, p := range players {
		p.Command("/contest join cool")
		p.Hears("You entered")
	}
	for _, p := range players {
		p.Command("/contest start")
	}
	for _, p := range players {
		p.Opens("pick a move")
		p.Command("/contest move 1")
	}
}

func awaitGo(players []*player, arena *minigames.Arena) {
	together(players, func(p *player) { p.awaitGo(arena) })
}

func TestEntrantsAndBotsRaceSideBySideBeforeTheStalls(t *testing.T) {
	onServer(t, hallOf("whack"), func(r *servertest.Rig) {
		all := joinAll(r, "Ada", "Bo", "Cy", "Fan")
		people, fan := all[:3], all[3]
		enter(people...)
		fan.Command("/contest spectate")
		awaitGo(people, gameWithID(t, "whack").Arena)
		together(people[:2], playWhack)

		for _, p := range all {
			swinging := 0
			for _, body := range p.Entities("player") {
				if body.Equipment["mainhand"].Type == "diamond_pickaxe" && body.Swings > 10 {
					swinging++
				}
			}
			if want := map[string]int{"Ada": 2, "Bo": 2, "Cy": 3, "Fan": 3}[p.Name]; swinging != want {
				t.Errorf("%s has seen %d bodies at work, want %d", p.Name, swinging, want)
			}
		}
		r.Want(fmt.Sprint(fan.Sidebar())+fan.Bar(), "Ore Rush", "1. Ada 100%", "Ore ")
		r.Want(fan.Signs(), "1. Ada 100%", "1. Bo 100%", "4. Cy 0%", "3. ")
		r.Want(people[2].Signs()+fmt.Sprint(people[2].Sidebar()), "Fan", "1. Ada", "(bot)")
		inWorkingLobby(r, all...)
		for _, s := range r.History().Contests[0].Standings {
			if want, person := map[string]float64{"Ada": 1, "Bo": 1, "Cy": 0}[s.Name]; person && s.Minigame != want {
				t.Errorf("%s is stored with %v", s.Name, s.Minigame)
			}
		}
	})
}

func TestARivalsMazeIsHiddenUntilTheViewerHasFinished(t *testing.T) {
	onServer(t, hallOf("maze", "bots.enabled: false"), func(r *servertest.Rig) {
		all := joinAll(r, "Ada", "Bo", "Cy", "Fan")
		ada, bo, fan := all[0], all[1], all[3]
		enter(all[:3]...)
		fan.Command("/contest spectate")
		r.Pass(7 * time.Second)
		bare := fan.count("moss_block", 0, 0)
		awaitGo(all[:3], gameWithID(t, "maze").Arena)
		r.Pass(time.Second)
		one := ada.count("moss_block", 0, 0) - bare
		playMaze(ada)
		ada.KeyDown(testclient.Sneak) // In a contest that is no way out.
		bo.KeyDown(testclient.Sneak)
		r.Pass(4 * time.Second)

		for p, mazes := range map[*player]int{ada: 3, bo: 1, fan: 0} {
			if got := p.count("moss_block", 0, 0) - bare; got != mazes*one || one == 0 {
				t.Errorf("%s sees %d hedges, want %d mazes of %d", p.Name, got, mazes, one)
			}
		}
		for _, body := range bo.Entities("player") {
			if body.Equipment["mainhand"].Type != "" && body.Position.Z != bo.feet().Z {
				t.Errorf("a rival's body has shown the way to %v", body.Position)
			}
		}
		if bo.count("packed_mud", -1, -1) > 0 || ada.feet().Y < bo.feet().Y+10 {
			t.Errorf("a rival's trail is shown, or the finisher is not in the stalls but at %v", ada.feet())
		}
		r.Want(bo.Signs(), "Ada 100%", "Cy 0%", "Steps 0/")
	})
}

func TestARivalsBiteIsNotShownToThoseWhoStillFish(t *testing.T) {
	onServer(t, hallOf("fishing", "bots.enabled: false"), func(r *servertest.Rig) {
		all := joinAll(r, "Ada", "Bo", "Fan")
		enter(all[:2]...)
		all[2].Command("/contest spectate")
		awaitGo(all[:2], gameWithID(t, "fishing").Arena)
		all[0].Reads("BITE!")
		r.Pass(100 * time.Millisecond)
		for i, want := range []int{1, 1, 2} {
			biting := 0
			for _, bobber := range all[i].Entities("fishing_bobber") {
				if bobber.Stance.Biting {
					biting++
				}
			}
			if signs := strings.Count(all[i].Signs(), "BITE!"); biting != want || signs != want {
				t.Errorf("%s sees %d bobbers dip and %d signs, want %d", all[i].Name, biting, signs, want)
			}
		}
	})
}

func TestSkippersDroppersAndLeaversLeaveTheRaceWhole(t *testing.T) {
	onServer(t, hallOf("whack"), func(r *servertest.Rig) {
		all := joinAll(r, "Ada", "Bo", "Cy", "Di")
		enter(all...)
		all[1].Hears("Minigame:")
		r.Pass(time.Second)
		all[1].Command("/skip")
		all[2].Quit()
		all[2] = join(r, "Cy", testclient.Protocols()[0], 0)
		playing := []*player{all[0], all[2], all[3]}
		awaitGo(playing, gameWithID(t, "whack").Arena)
		if tool, _ := all[1].Hands(); tool.Type == "diamond_pickaxe" || all[1].feet().Y <= all[0].feet().Y {
			t.Errorf("the skipper holds %s at %v", tool.Type, all[1].feet())
		}
		r.Want(all[1].ActionBar(), "Watching Ada")
		time.AfterFunc(10*time.Second, func() { all[3].Command("/leave") })
		together(playing[:2], playWhack)
		inWorkingLobby(r, all...)
		var got []string
		for _, s := range r.History().Contests[0].Standings {
			got = append(got, fmt.Sprint(s.Name, " ", s.Minigame))
		}
		r.Want(strings.Join(got, ","), "Ada 1", "Cy 1", "Bo 0.25", "Di 0")
	})
}

func TestAHallBuiltFromASchematicHasArenas(t *testing.T) {
	t.Parallel()
	schematic, err := os.ReadFile("../../../engine/world/testdata/yard-v3.schem")
	if err != nil {
		t.Fatal(err)
	}
	servertest.Run(t, 0, hallOf("whack", "schematic: yard.schem"), func(r *servertest.Rig) {
		r.Write("yard.schem", string(schematic))
		r.Start()
		ada := joinAll(r, "Ada")[0]
		enter(ada)
		stage, chunks := ada.feet(), ada.World().Chunks
		ada.awaitGo(gameWithID(t, "whack").Arena)
		playWhack(ada)
		ada.Hears("Final standings")
		if ada.lastRun().Score != 1 || ada.World().Chunks != chunks || apart(ada.feet(), stage) > 15 {
			t.Errorf("they scored %v, and are at %v with %d chunks",
				ada.lastRun().Score, ada.feet(), ada.World().Chunks)
		}
	})
}

// With -v it prints the figures.
func TestASpectatorOfEightPlotsStaysWithinTheTraffic(t *testing.T) {
	for _, game := range all.Games() {
		if game.Arena == nil || !servertest.Thorough() && game.ID != "wave" {
			continue
		}
		t.Run(game.ID, func(t *testing.T) {
			onServer(t, hallOf(game.ID, "contestants.max: 8", "bots.difficulty: expert"), func(r *servertest.Rig) {
				all := joinAll(r, "Ada", "Fan")
				enter(all[0])
				all[1].Command("/contest spectate")
				all[0].awaitGo(game.Arena)
				const window = 12 * time.Second
				before := all[1].BytesReceived()
				r.Pass(window)
				rate := float64(all[1].BytesReceived()-before) / window.Seconds()
				if t.Logf("%.1f KB/s", rate/1000); rate >= mostTraffic {
					t.Error("that is too much")
				}
			})
		})
	}
}
