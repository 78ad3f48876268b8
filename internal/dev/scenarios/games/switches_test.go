package games

import (
	"fmt"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestProgressCanBeSwitchedOff(t *testing.T) {
	const config = `
games.view: board
progress: {medals: false, ghosts: false, training: false, guide: false, news: false}
daily: false
shop: false
seasons: false`
	t.Parallel()
	servertest.Run(t, servertest.Mixed(1), config, func(r *servertest.Rig) {
		r.Start()
		ada := joinQuietly(r, "Ada")
		ada.start("/play spot")
		for range spotMaps {
			ada.digOddTile(false)
		}
		ada.sees("SPACE: play again")
		results := ada.look().String()
		ada.Do("/leave")
		ada.Command("/you")
		lacks(r, "what she is shown", ada.Transcript()+results+fmt.Sprint(ada.Opens("You"), ada.Sidebar()),
			"edal", "Bronze", "ghost", "grew", "Start", "Next", "Daily", "Shop", "season")
		ada.CloseMenu()
		for line, want := range map[string]string{
			"/medals": "are off", "/race spot": "switched off", "/daily play": "no daily", "/shop": "closed",
			"/season": "no season", "/points": "You have 0 points",
		} {
			ada.wantReply(line, want)
		}
	})
}

func TestMenusOfProgressOfferOnlyWhatCanBeUsed(t *testing.T) {
	const config = `
roles.player.permissions: [-contesthall.shop, -contesthall.season]
games.maze.enabled: false`
	onOneServer(t, config, func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		ada.Command("/you")
		lacks(r, "/you", fmt.Sprint(ada.Opens("You")), "Shop", "season")
		ada.Choose("You", "My medals")
		medals := fmt.Sprint(ada.Opens("Medals"))
		contains(r, "/medals", medals, "Ore Rush")
		lacks(r, "/medals", medals, "Maze")
	})
}
