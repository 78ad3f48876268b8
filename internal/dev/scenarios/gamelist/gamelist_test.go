package gamelist

import (
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// serve runs a scenario on a server with these games and no halls.yml.
func serve(t *testing.T, games minigames.List, scenario func(*servertest.Rig)) {
	t.Parallel()
	servertest.Run(t, servertest.Versions()[0], "", func(r *servertest.Rig) {
		r.Must(os.Remove(r.Options.Config))
		r.Options.Games, r.Options.ConfigOptional = games, true
		r.Start()
		scenario(r)
	})
}

// clickBooth walks up to the booth with a game's sign, clicks it, and reports whether there was one.
func clickBooth(r *servertest.Rig, p *servertest.Player, game *minigames.Definition) bool {
	for _, sign := range p.Entities("text_display") {
		if name, _, _ := strings.Cut(sign.Text, "\n"); name != game.Name {
			continue
		}
		for _, booth := range p.Entities("interaction") {
			if sign.Position.X == booth.Position.X && sign.Position.Z == booth.Position.Z {
				sin, cos := math.Sincos(booth.Yaw * math.Pi / 180)
				p.MoveTo(booth.Position.Add(testclient.Vec{X: -2 * sin, Z: 2 * cos}))
				p.LookAt(booth.Position.Add(testclient.Vec{Y: 1.6}))
				p.RightClick()
				r.Pass(400 * time.Millisecond)
				return true
			}
		}
	}
	return false
}

// playAtBooth requires that a game's booth starts it.
func playAtBooth(r *servertest.Rig, p *servertest.Player, game *minigames.Definition) {
	r.T.Helper()
	found := clickBooth(r, p, game)
	if found && game.Charted {
		p.Choose("Pick a song", "Button Parade")
		r.Pass(400 * time.Millisecond)
	}
	if !found || !p.Seated() {
		r.T.Fatalf("no booth starts %s", game.ID)
	}
	p.Reads(game.Name)
	p.Do("/leave")
}

func TestEveryListHasABoothForEachGame(t *testing.T) {
	for name, games := range Samples() {
		t.Run(name, func(t *testing.T) {
			serve(t, games, func(r *servertest.Rig) {
				ada := r.Join("Ada")
				if booths := len(ada.Entities("interaction")); booths != len(games) {
					r.T.Errorf("%d games have %d booths", len(games), booths)
				}
				playAtBooth(r, ada, games[len(games)-1])
			})
		})
	}
}

func TestEveryExtraPedestalStartsItsGameAndTheRestAreInTheMenu(t *testing.T) {
	builtIn := len(all.Games())
	games := WithExtra(world.MaxBooths - builtIn + 1)
	serve(t, games, func(r *servertest.Rig) {
		ada, last := r.Join("Ada"), games[world.MaxBooths]
		for _, game := range games[builtIn:world.MaxBooths] {
			playAtBooth(r, ada, game)
		}
		if clickBooth(r, ada, last) || !strings.Contains(r.Log(), "in the menu only: "+last.ID) {
			r.T.Errorf("%s should have a warning and no booth:\n%s", last.ID, r.Log())
		}
		ada.Do("/play " + last.ID)
		ada.Reads(last.Name)
	})
}

func TestAContestIsHeldWithNoStageGame(t *testing.T) {
	for _, name := range []string{"only arcade games", "one outside game"} {
		games := Samples()[name]
		t.Run(name, func(t *testing.T) {
			serve(t, games, func(r *servertest.Rig) {
				ada := r.Join("Ada")
				ada.Do("/contest join main cool")
				for range 4 {
					servertest.PickMoves(ada)
				}
				for i := 0; len(r.History().Contests) == 0; i++ {
					if i == 20 {
						r.T.Fatalf("the contest did not finish:\n%s", ada.Transcript())
					}
					r.Pass(30 * time.Second)
				}
				if held := r.History().Contests[0]; held.Game != games[0].ID {
					r.T.Errorf("the contest played %q, want %s", held.Game, games[0].ID)
				}
			})
		})
	}
}
