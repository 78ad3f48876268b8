package games

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestTheDailyChallengeEarnsNoMedalAndNoTraining(t *testing.T) {
	onOneServer(t, "daily.pool: [spot]", func(r *servertest.Rig) {
		play := func(command string) string {
			ada := joinQuietly(r, "Ada")
			defer ada.Quit()
			ada.start(command)
			for range spotMaps {
				ada.digOddTile(false)
			}
			ada.sees("SPACE: play again")
			ada.Do("/leave")
			return ada.Transcript()
		}
		daily := play("/daily play")
		contains(r, "the daily", daily, "100%", "You earned 20 points")
		lacks(r, "the daily", daily, "medal in", "grew")
		free := play("/play spot")
		contains(r, "free play", free, "medal in Treasure Spot", "Cool +5 (5/60)")
		lacks(r, "the next login", free, "earlier games")
	})
}
