package all_test

import (
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// One who is late with everything must lose the tie, in a game of any length.
func TestEveryGamesTieBreakTellsPlayersApart(t *testing.T) {
	for _, game := range all.Games() {
		setup, _, err := music.NewLibrary("").Prepare(game, contestSetup(game, contest.Normal))
		if err != nil {
			t.Fatal(err)
		}
		tieBreak := func(delay millis) (sum millis) {
			late := *game
			late.Start = func(env *minigames.Env) minigames.Game {
				return flawedPlayer{game.Start(env), flaws{delay: delay}}
			}
			for setup.Seed = range uint32(10) {
				run, err := minigames.Autoplay(&late, setup, setup.Seed, perfectly)
				if err != nil {
					t.Fatal(err)
				}
				if game.TieBreak == minigames.ByTime {
					sum += run.Result().Duration
				} else {
					sum += run.Result().MeanError()
				}
			}
			return sum
		}
		if prompt, late := tieBreak(0), tieBreak(120); prompt >= late {
			t.Errorf("%s: the tie-breaks sum to %d when prompt, and %d when late", game.ID, prompt, late)
		}
	}
}
