package arenas

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// figure is the one other body that a player sees with a tool in its hand.
func (p *player) figure() testclient.Entity {
	p.r.T.Helper()
	var found []testclient.Entity
	for _, body := range p.Entities("player") {
		if body.Equipment["mainhand"].Type != "" {
			found = append(found, body)
		}
	}
	if len(found) != 1 {
		p.r.T.Fatalf("%s sees %d bodies with a tool", p.Name, len(found))
	}
	return found[0]
}

func TestANewcomerIsShownOneLineAndAFigureAndThenPlaysAgainWithout(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		cy := joinAll(r, "Cy")[0]
		lines := len(cy.Chat())
		cy.Command("/play mining")
		r.Pass(4500 * time.Millisecond)
		if figure := cy.figure(); figure.Swings < 5 || len(cy.Chat()) != lines {
			t.Errorf("the figure has swung %d times, and chat has:\n%s", figure.Swings, cy.Transcript())
		}
		r.Want(cy.Bar(), "Ore Rush: Click each ore")
		cy.awaitGo(gameWithID(t, "whack").Arena)
		playWhack(cy)
		cy.Hears("Ore Rush: 100% (1000")
		r.Pass(time.Second)
		r.Want(fmt.Sprint(cy.Titles(), cy.Sidebar(), cy.ActionBar()),
			"x30", "★★★", "New server record!", "SPACE: play again")

		cy.Tap(testclient.Space)
		asked := time.Now()
		if cy.awaitGo(gameWithID(t, "whack").Arena); cy.goAt.Sub(asked) > 4*time.Second {
			t.Errorf("another go took %v to start", cy.goAt.Sub(asked))
		}
	})
}

func TestAHitIsAnsweredInItsTick(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		ada.start("whack", "/play whack")
		ada.react()
		clicked, effects := time.Now(), len(ada.BlockEffects())
		ada.click(ada.ores()[0])
		r.Pass(testclient.Tick + 5*time.Millisecond)
		heard := fmt.Sprint(ada.soundsSince(clicked))
		if !strings.Contains(heard, "amethyst_cluster.break") || len(ada.BlockEffects()) != effects+1 ||
			len(ada.Entities("item")) != 1 {
			t.Errorf("%v after a hit, they have heard %s and seen %v",
				time.Since(clicked), heard, ada.BlockEffects()[effects:])
		}
	})
}

func TestSneakingLeavesOnlyIfThePlayerKeepsStill(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo")
		together(players, func(p *player) {
			p.Command("/play whack")
			p.awaitGo(gameWithID(t, "whack").Arena)
			p.KeyDown(testclient.Sneak)
			for i := range 10 {
				p.Look(float64(180+i), 0)
				time.Sleep(400 * time.Millisecond)
			}
			r.Want(p.Bar(), "Ore 0/30")
			time.Sleep(time.Second)
			r.Want(p.ActionBar(), "Keep holding")
		})
		inWorkingLobby(r, players...)
	})
}

func TestOthersFindAndWatchFreePlayFromRunToRun(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Cy")
		ada, cy := players[0], players[1]
		r.Want(cy.Do("/watch"), "Nobody is playing")
		r.Want(cy.Do("/watch Ada"), "Ada is not playing")
		ada.Command("/play whack")
		r.Pass(time.Second)
		cy.Use(2)
		cy.Choose("Play with friends", "Watch others play")
		cy.Choose("Who is playing", "Ada: Ore Rush")
		ada.awaitGo(gameWithID(t, "whack").Arena)
		playWhack(ada)
		r.Want(cy.Signs(), "Ada 100%")
		r.Want(ada.Signs(), "Cy")
		if body := cy.figure(); body.Swings < 25 || apart(body.Position, ada.feet()) > 0.1 {
			t.Errorf("the spectator sees %+v", body)
		}

		ada.start("maze", "/play maze")
		if r.Pass(time.Second); cy.count("moss_block", 0, 0) != ada.count("moss_block", 0, 0) {
			t.Error("the spectator does not see the next game's hedges")
		}
		seat := cy.feet()
		cy.MoveTo(ada.feet())
		if r.Pass(time.Second); apart(cy.feet(), seat) > 0.1 {
			t.Errorf("the spectator got to %v", cy.feet())
		}
		ada.Quit()
		cy.Hears("That game is over")
		inWorkingLobby(r, cy)
	})
}

func TestSpectatorsOfOnePlayerStandApart(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo", "Cy", "Di")
		players[0].Command("/play whack")
		r.Pass(time.Second)
		watchers := players[1:]
		for _, watcher := range watchers {
			watcher.Command("/watch Ada")
		}
		r.Pass(time.Second)
		for i, watcher := range watchers {
			feet, next := watcher.feet(), watchers[(i+1)%len(watchers)].feet()
			if gap := apart(feet, next); gap < 0.9 || gap > 2.1 || apart(feet, players[0].feet()) > 20 {
				t.Errorf("two spectators stand at %v and %v", feet, next)
			}
		}
	})
}

func TestAPlayerInAnotherCopyOfTheLobbyCanBeWatched(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		ada := joinAll(r, "Ada")[0]
		for i := range directory.LobbySize - 1 {
			options := testclient.Options{Name: fmt.Sprint("Crowd", i), Protocol: ada.Protocol()}
			_, err := r.TryJoin(options, testclient.Link{})
			r.Must(err)
		}
		cy := joinAll(r, "Cy")[0]
		if len(cy.Entities("player")) >= directory.LobbySize {
			r.T.Fatal("they share a copy")
		}
		ada.start("whack", "/play whack")
		cy.Command("/watch ada")
		cy.Reads("Ada 0%")
		cy.Tap(testclient.Sneak)
		cy.Reads("Click me to enter")
	})
}

func TestAReplayIsActedOutInTheArena(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Cy")
		ada, cy := players[0], players[1]
		ada.start("maze", "/play maze")
		playMaze(ada)
		took, exit := ada.lastRun().DurationMS, ada.feet()

		cy.Command("/replay " + ada.lastRun().ID)
		cy.Reads("Ada 0%")
		end := time.Now().Add(time.Duration(took)*time.Millisecond + 3*time.Second)
		for ; time.Now().Before(end); cy.tick() {
			at := cy.figure().Position
			if block := cy.BlockAt(int(at.X+1000)-1000, int(at.Y), int(at.Z+1000)-1000); block.Name != "air" {
				r.T.Fatalf("the figure is in %s, at %v", block.Name, at)
			}
		}
		if at := cy.figure().Position; apart(at, exit) > 1.5 {
			t.Errorf("the figure ends at %v, and the player at %v", at, exit)
		}
		r.Want(cy.Signs()+fmt.Sprint(cy.Sidebar()), "Ada 100%", "Played by Ada")
		cy.Tap(testclient.Sneak)
		ada.Command("/leave")
		inWorkingLobby(r, ada, cy)
	})
}
