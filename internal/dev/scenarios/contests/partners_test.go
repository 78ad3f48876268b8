package contests_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const partnerMenu = "Pick your partner"

// withTrainingTaps runs a scenario in which taps trains Tough, as a game from outside would declare it.
func withTrainingTaps(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	t.Parallel()
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		r.Options.Games = gamesWithTaps("")
		r.Options.Games.Find("timing").Trains = "tough"
		r.Start()
		scenario(r)
	})
}

func partnerMenuText(p *servertest.Player) string {
	p.Command("partner")
	defer p.CloseMenu()
	return fmt.Sprint(p.Opens(partnerMenu).Items)
}

func clickThrough(r *servertest.Rig, p *servertest.Player, titlesAndItems ...string) {
	p.Command("partner")
	for step := range slices.Chunk(titlesAndItems, 2) {
		r.Pass(time.Second)
		p.Choose(step[0], step[1])
	}
	r.Pass(time.Second)
	p.CloseMenu()
}

func TestAGameTrainsThePartnerUntilThePlayerResetsIt(t *testing.T) {
	withTrainingTaps(t, soloHall(), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/partner wolf")
		clickThrough(r, ada, partnerMenu, "Tough", "Train Tough", "Play Appeal Timing")
		tap(r, ada, 7)
		ada.Hears("Wolf grew: Tough +3 (3/60)")
		ada.Reads("Your partner: Tough +3")
		ada.Quit()

		ada = r.Join("Ada")
		r.Want(partnerMenuText(ada), "Training: 3/120", "Tough: 100 +3", "Ore Rush", "Next to learn: Box Trick")
		clickThrough(r, ada, partnerMenu, "Tough", "Train Tough", "Reset", "Reset Tough?", "No")
		r.Want(partnerMenuText(ada), "Training: 3/120")
		clickThrough(r, ada, partnerMenu, "Tough", "Train Tough", "Reset", "Reset Tough?", "Yes")
		r.Want(partnerMenuText(ada), "Training: 0/120")
		ada.Quit()
		r.Want(partnerMenuText(r.Join("Ada")), "Training: 0/120")
	})
}

func TestARibbonTeachesAMoveThatOnlyHallsWithTrainingUse(t *testing.T) {
	config := quickHall(noGame, noBots, "phases.move-selection: 20s") +
		"  plain: {training: false, contestants: {min: 1, max: 1}, " +
		"minigames.category-mapping: {cool: timing}, rounds: 1}\n"
	withTrainingTaps(t, config, func(r *servertest.Rig) {
		ada, bob := r.Join("Ada"), r.Join("Bob")
		ada.Do("/partner wolf")
		bob.Do("/partner wolf")
		enter("main cool", ada, bob)
		ada.Opens("Round 1")
		ada.Command("contest move 1")
		bob.Command("contest move 3")
		ada.Hears("Wolf learnt Box Trick!")
		ada.Reads("Click me to enter")
		clickThrough(r, ada, partnerMenu, "Box Trick")
		ada.Quit()

		ada = r.Join("Ada")
		enter("main cool normal", ada, bob)
		r.Want(fmt.Sprint(ada.Opens("Round 1").Items[:2*row]), "Box Trick")
		r.WantNo(fmt.Sprint(bob.Opens("Round 1").Items[:2*row]), "Box Trick")
		ada.Do("/leave")
		ada.Quit()

		ada = r.Join("Ada")
		ada.Command("contest join plain cool normal")
		moves := fmt.Sprint(ada.Opens("Round 1").Items)
		r.Want(moves, "Scent Trail")
		r.WantNo(moves, "Box Trick")
		ada.Command("contest move 1")
		tap(r, ada, 7)
		ada.Hears("Final standings")
		r.WantNo(ada.Transcript(), "grew")
	})
}

func TestAPartnersNameIsCheckedShownOnStageAndClearedByStaff(t *testing.T) {
	onEveryTapServer(t, "chat.blocked-words: [stink]\n"+soloHall(), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/partner wolf")
		for _, name := range []string{"Seventeen letters", "&cRed", "example.com", "{player}", "--", "\u3164"} {
			r.Want(ada.Do("/partner name "+name), "up to 16 letters")
		}
		r.Want(ada.Do("/partner name Sir St1nk"), "not allowed")
		r.Want(ada.Do("/partner name Señor O'Hara"), "Your Wolf is now called Señor O'Hara!")
		ada.Quit()

		ada = r.Join("Ada")
		ada.Command("contest join cool")
		servertest.PickMoves(ada)
		ada.Hears("Ada's Señor O'Hara:")
		r.Want(ada.Entities("wolf")[0].Name, "Señor O'Hara")
		ada.Reads("Click me to enter")
		r.Want(ada.Do("/partner clearnames Ada"), "contesthall.partner.clearnames")
		r.Want(r.Console("partner clearnames Ada"), "Cleared the names of Ada's partners: Señor O'Hara")
		ada.Hears("staff have cleared")
		r.WantNo(partnerMenuText(ada), "O'Hara")
		r.Console("mute Ada 1h")
		r.Want(ada.Do("/partner name Rex"), "muted")
		r.Want(r.Console("partner clearnames Ada"), "None of Ada's partners has a name")
	})
}
