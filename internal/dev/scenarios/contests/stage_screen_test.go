package contests_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestASpectatorSeesEachCaptionOnce(t *testing.T) {
	config := quickHall(noGame, "phases.presentation: 4s", "phases.turn: 1s", "phases.results: 8s")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		ada, fan := r.Join("Ada"), r.Join("Fan")
		ada.Do("/partner fox")
		ada.Do("/contest join cool")
		fan.Do("/contest spectate")
		ada.Do("/contest start")
		shown := func(caption string) {
			r.T.Helper()
			fan.Reads(caption)
			// The contestant has the screen behind them, and so a second in front.
			seen, own := strings.Count(fan.Signs(), caption), strings.Count(ada.Signs(), caption)
			if seen != 1 || own != 2 {
				r.T.Errorf("the spectator has %q %d times, and the contestant %d times", caption, seen, own)
			}
		}
		shown("Ada\nand their")
		servertest.PickMoves(ada)
		shown("Ada\nEmber Dash\n+")
		shown("\nMoves ")
	})
}

func TestTheScreenOverTheStageFollowsTheContest(t *testing.T) {
	const config = "halls: {main: {rounds: 1, phases: {introduction: 1s, presentation: 1s}, " +
		"minigames: {selection-mode: disabled}}}"
	servertest.OnSomeVersions(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/contest join main cool")
		ada.Reads("Cool contest\nNormal rank\n\nAda")
		ada.Do("/contest start")
		ada.Reads("Round 1 of 1")
		r.Join("Fan").Do("/contest spectate") // There is no judging without a second person.
		ada.Choose("pick a move", "+")
		ada.Reads("Vote now!")

		signs := ada.Signs()
		bot := regexp.MustCompile(`\d\. (\w+) \(bot\) \d+`).FindStringSubmatch(signs)
		if bot == nil || strings.Contains(signs, "Bot_") || strings.Contains(signs, "Round 1") {
			r.T.Fatalf("during the vote, the signs say:\n%s", signs)
		}
		ada.Do("/vote " + bot[1])
		ada.Until("the vote to count", func() bool {
			return strings.Contains(strings.Join(ada.ActionBars(), "\n"), "You voted for "+bot[1]+" (bot)")
		})
		ada.Reads("\nMoves ")
		ada.Reads("Final standings")
	})
}
