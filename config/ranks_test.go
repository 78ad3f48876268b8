package config

import (
	"fmt"
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestRanksChangeWhatTheHallLeavesUnset(t *testing.T) {
	games := all.Games()
	for _, c := range []struct{ minigames, game, key, want string }{
		{"", "whack", "band", "3 2 1 0 "},
		{"skill-band: 3", "whack", "band", "3 3 3 3 "},
		{"skill-band: ", "whack", "band", "3 2 1 0 "},
		{"", "rhythm", "band", "3 3 3 3 "},
		{"skill-band: 6", "rhythm", "difficulty", "medium hard hard expert "},
		{"Rhythm Challenge: {Difficulty: medium}", "rhythm", "difficulty", "medium medium medium medium "},
		{"rhythm: {difficulty: easy}", "rhythm", "good-window", "200 180 160 140 "},
		{"rhythm: {perfect-window: 170}", "rhythm", "good-window", "200 180 180 180 "},
		{"timing: {perfect-window: {start: 7}}", "timing", "perfect-window.start", "7 7 7 7 "},
		{"timing: {perfect-window: {end: 8.4}}", "timing", "perfect-window.start", "8 8.3 8.3 8.3 "},
		{"stack: {target: 5}", "stack", "target", "5 5 5 5 "},
		{"stack: {view: board, target: }", "stack", "target", "15 18 20 22 "},
	} {
		yaml := "games: {skill-band: 5, stack: {target: 9}}\nhalls: {main: {minigames: {" + c.minigames + "}}}"
		hall, got := folder{"halls.yml": yaml}.clean(t, Options{Games: games}).Halls[0], ""
		for rank := contest.Normal; rank <= contest.Master; rank++ {
			if setup := hall.Setup(games.Find(c.game), rank); c.key == "band" {
				got += fmt.Sprint(setup.Band, " ")
			} else {
				got += setup.Settings[c.key] + " "
			}
		}
		expect(t, c.game+" "+c.key+" with "+c.minigames, got, c.want)
	}
}
