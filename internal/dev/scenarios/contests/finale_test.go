package contests_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestJudgingIsFoldedAwayWhenOnlyBotsCouldVoteForALonePerson(t *testing.T) {
	onTapServer(t, quickHall(noGame, "phases.judging: 20s"), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		enter("cool", ada)
		servertest.PickMoves(ada)
		ada.Reaches("Crowd")
		ada.Until("the next phase", func() bool { return !strings.Contains(ada.Bar(), "Crowd") })
		r.Want(ada.Bar(), "Results!")
		ada.Until("the lobby", func() bool {
			r.WantNo(ada.Signs(), "Vote")
			return ada.Bar() == "" || r.T.Failed()
		})
		r.WantNo(ada.Transcript(), "vote")
		for _, s := range r.History().Contests[0].Standings {
			if s.Votes != 0 {
				r.T.Errorf("stored %+v", s)
			}
		}
	})
}

// reachFinale plays three foxes up to the finale. Bob leads on moves, but Ada's game takes her past him.
func reachFinale(r *servertest.Rig) (ada, bob, cy *servertest.Player) {
	r.T.Helper()
	ada, bob, cy = r.Join("Ada"), r.Join("Bob"), r.Join("Cy")
	for _, p := range []*servertest.Player{ada, bob, cy} {
		p.Do("/partner fox")
	}
	enter("cool", ada, bob, cy)
	ada.Choose("pick a move", "Sunset Twirl")
	bob.Choose("pick a move", "Ember Dash")
	cy.Choose("pick a move", "Snow Dive")
	tap(r, ada, 8)
	ada.Choose("Vote for your favourite", "Bob")
	bob.Choose("Vote for your favourite", "Ada")
	cy.Opens("Vote for your favourite")
	cy.Command("vote bob")
	ada.Hears("Final standings")
	return ada, bob, cy
}

func finaleHall() string {
	return quickHall(noBots, "phases.move-selection: 20s", "phases.judging: 20s", "phases.results: 20s")
}

func TestTheFinaleRevealsTotalsPartByPartFromLastPlace(t *testing.T) {
	onEveryTapServer(t, finaleHall(), func(r *servertest.Rig) {
		ada, bob, _ := reachFinale(r)
		var captions []string
		caption, stored := regexp.MustCompile(`#\d \w+(\n(Moves|Votes|Minigame|=) \S+)+`), false
		ada.Until("the winner", func() bool {
			if ada.Title().Title != "" {
				return true
			}
			captions = append(captions, strings.ReplaceAll(caption.FindString(ada.Signs()), "\n", ", "))
			r.WantNo(ada.Transcript()+bob.Transcript(), "ribbon", "You earned", "Achievement", "now open", "Tip")
			r.Want(sidebarWords(ada), "1. Bob | 78\n▶ Ada | 68\n2. Cy | 68\n")
			if !stored {
				if stored = true; len(r.History().Contests) != 1 {
					r.T.Error("the result is not stored at once")
				}
			}
			return r.T.Failed()
		})
		var want []string
		for _, whole := range []string{
			"#3 Cy, Moves 68, Votes +0, Minigame +0, = 68", "#2 Bob, Moves 78, Votes +5, Minigame +0, = 83",
			"#1 Ada, Moves 68, Votes +3, Minigame +20, = 91",
		} {
			for parts, i := strings.Split(whole, ", "), 2; i <= len(parts); i++ {
				want = append(want, strings.Join(parts[:i], ", "))
			}
		}
		if captions = slices.Compact(captions); !slices.Equal(captions, want) {
			r.T.Errorf("the captions were %q\nwant %q", captions, want)
		}
		r.Pass(time.Second)
		for _, line := range []string{"3. Cy 68", "2. Bob 83", "1. Ada 91", "Tip", "You earned 30", "ribbon"} {
			ada.Hears(line)
		}
		r.Want(sidebarWords(ada), "▶ Ada | 91\n2. Bob | 83\n3. Cy | 68\n")
		if total := r.History().Contests[0].Standings[0].Total; math.Round(total) != 91 {
			r.T.Errorf("the winner's total is stored as %v", total)
		}
	})
}

func TestSomeoneWhoLeavesDuringTheFinaleIsToldItsEnd(t *testing.T) {
	onTapServer(t, finaleHall(), func(r *servertest.Rig) {
		ada, bob, cy := reachFinale(r)
		ada.Hears("3. Cy")
		cy.Quit()
		told := ada.Do("/leave")
		r.Want(told, "2. Bob 83", "1. Ada 91", "Tip", "You earned 30 points", "ribbon", "Super rank is now open")
		r.WantNo(told, "3. Cy")
		r.WantNo(bob.Transcript(), "1. Ada", "You earned")

		cy = r.Join("Cy")
		r.Want(cy.Transcript(), "Final standings\n3. Cy 68")
		r.WantNo(cy.Transcript(), "1. Ada")
		bob.Reads("#1 Ada")
		bob.Hears("You earned 20 points")
		inWorkingLobby(r, ada, bob, cy)
		r.Want(cy.Do("/points"), "You have 10 points")
		if times := strings.Count(ada.Transcript(), "You earned"); times != 1 {
			r.T.Errorf("Ada was told of her points %d times", times)
		}
	})
}

func TestTheTipIsTheOneChangeThatWouldHaveGainedMost(t *testing.T) {
	config := quickHall(noBots, "contestants.min: 1", "phases.move-selection: 20s", "minigames.score-weight: 0.05")
	onTapServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/partner fox")
		for _, test := range []struct {
			move string
			taps int
			tip  string
		}{
			{"Berry Heist", 4, "Tip: Ember Dash in round 1 would have earned you 20 more."},
			{"Ember Dash", 4, "Tip: a perfect Appeal Timing would have earned you 3 more."},
			{"Ember Dash", 10, "No single change would have earned you more."},
		} {
			enter("cool normal", ada)
			ada.Choose("pick a move", test.move)
			tap(r, ada, test.taps)
			ada.Hears(fmt.Sprintf("(%d%%)", 10*test.taps))
			r.Want(ada.Hears("would have earned"), test.tip)
		}
	})
}
