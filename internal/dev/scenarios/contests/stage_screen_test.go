package contests_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestTheScreenOverTheStageFollowsTheContest(t *testing.T) {
	const config = "halls: {main: {rounds: 1, phases: {introduction: 1s, presentation: 1s}, " +
		"minigames: {selection-mode: disabled}}}"
	servertest.OnEveryVersion(t, config, func(r *servertest.Rig) {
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
		ada.Reads("#4 ")
		ada.Reads("Final standings")
	})
}
