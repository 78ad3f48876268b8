package contests_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames/all"
)

// straightToTheGame is a hall of one contestant that chooses its game at once.
func straightToTheGame(changes ...string) string {
	return quickHall(append([]string{
		"contestants: {min: 1, max: 1}", "phases.introduction: 0", "phases.presentation: 0",
		"phases.move-selection: 0", "phases.turn: 0",
	}, changes...)...)
}

// chosenGame enters a contest, and leaves when its game is known.
func chosenGame(r *servertest.Rig, p *servertest.Player, what string) string {
	r.T.Helper()
	p.Command("contest join " + what)
	p.Hears("Minigame:")
	r.Pass(100 * time.Millisecond)
	game := r.Live().Halls[0].Contests[0].Game
	p.Do("/leave")
	return game
}

func TestEachCategoryPlaysItsMappedGame(t *testing.T) {
	onTapServer(t, straightToTheGame(
		"categories: [cool, beauty, cute, clever, tough, mining, spooky, magic]",
		"minigames.category-mapping: {cute: stack, spooky: maze}",
		"custom-categories: {magic: {display-name: Magic Show, related: [clever]}}",
	), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		for category, want := range map[string]string{
			"cool": "rhythm", "beauty": "timing", "cute": "stack", "clever": "sequence",
			"tough": "balance", "mining": "whack", "spooky": "maze", "magic": "sequence",
		} {
			if got := chosenGame(r, ada, category); got != want {
				r.T.Errorf("%s plays %s, want %s", category, got, want)
			}
		}
		r.Want(ada.Transcript(), "You entered the Magic Show contest", "You entered the Mining contest")
	})
}

func TestRandomSelectionDrawsFromThePool(t *testing.T) {
	config := straightToTheGame("minigames.selection-mode: random", "minigames.pool: [stack, wave]")
	onTapServer(t, config, func(r *servertest.Rig) {
		ada, seen := r.Join("Ada"), map[string]bool{}
		for i := 0; i < 40 && len(seen) < 2; i++ {
			seen[chosenGame(r, ada, "cool")] = true
		}
		if !seen["stack"] || !seen["wave"] {
			r.T.Errorf("drew %v", seen)
		}
	})
}

func TestSequentialSelectionSurvivesReloadsRestartsAndCopies(t *testing.T) {
	config := straightToTheGame("minigames.selection-mode: sequential", "minigames.pool: [stack, wave, maze]",
		"phases.introduction: 1s")
	onTapServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		games := []string{chosenGame(r, ada, "cool")}
		ada.Do("/contest join") // A contest that never gets to its game uses none up.
		ada.Do("/leave")
		r.Console("hall reload")
		games = append(games, chosenGame(r, ada, "cute"))
		r.Stop()
		r.Start()
		players := joinAll(r, "Ada", "Bob")
		players[0].Do("/contest join")
		players[1].Do("/contest join")
		players[1].Until("a board", players[1].Seated)
		for _, running := range r.Live().Halls[0].Contests {
			games = append(games, running.Game)
		}
		if want := []string{"stack", "wave", "maze", "stack"}; !slices.Equal(games, want) {
			r.T.Errorf("played %v, want %v", games, want)
		}
	})
}

func TestPeopleVoteForTheGame(t *testing.T) {
	config := quickHall("minigames.selection-mode: player_choice", "minigames.pool: [stack, wave, maze]")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Fan")
		ada, bob, cy, fan := players[0], players[1], players[2], players[3]
		enter("cool", ada, bob, cy)
		fan.Do("/contest spectate ada")
		ada.Choose("Vote for the minigame", "Stack")
		r.Want(fan.Do("/vote stack"), "Only contestants")
		r.Want(bob.Do("/vote rhythm"), "no choice \"rhythm\"")
		bob.Do("/vote maze")
		cy.Choose("Vote for the minigame", "Maze")
		r.Want(fan.Transcript(), "Minigame: "+all.Games().Find("maze").Name)
		r.WantNo(fan.Transcript(), "drawn")
		r.Console("contest cancel main")

		enter("beauty", ada)
		ada.Reaches("Vote for the minigame! 10 s")
		// With no votes it is the mapped game, though that is not in the pool.
		r.Want(ada.Hears("Minigame:"), "Timing")
	})
}

func TestATiedVoteSaysThatTheGameWasDrawn(t *testing.T) {
	config := quickHall("minigames.selection-mode: player_choice", "minigames.pool: [stack, wave, maze]")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Fan")
		enter("cool", players[:2]...)
		players[2].Do("/contest spectate")
		players[0].Choose("Vote for the minigame", "Stack")
		players[1].Do("/vote maze")
		drawn := r.Live().Halls[0].Contests[0].Game
		if drawn != "stack" && drawn != "maze" {
			r.T.Fatalf("the game is %q", drawn)
		}
		name := all.Games().Find(drawn).Name
		for _, p := range players {
			r.Want(p.Transcript(), "The vote was tied, so "+name+" was drawn by lot.\nMinigame: "+name)
		}
	})
}

func TestTheGamesWorthAndTheSkipOfferArePointsOfTheTotal(t *testing.T) {
	onTapServer(t, quickHall(noBots, "contestants.min: 1", "rounds: 4"), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		for _, choice := range []struct {
			offer, result string
			do            func()
		}{
			{`to skip, for \+(\d+)`, "+ skip %s (25%%)", func() { ada.Do("/skip") }},
			{`worth up to \+(\d+)`, "+ game %s (100%%)", func() { tap(r, ada, 10) }},
		} {
			enter("cool", ada)
			for range 4 {
				servertest.PickMoves(ada)
			}
			offers := ada.Hears("Minigame:") + ada.Hears("[Skip]")
			r.WantNo(offers, "%")
			points := regexp.MustCompile(choice.offer).FindStringSubmatch(offers)
			if choice.do(); points == nil {
				r.T.Fatalf("the offers are %q", offers)
			}
			r.Want(ada.Hears("1. Ada"), fmt.Sprintf(choice.result, points[1]))
		}
	})
}

func TestWithNoMinigameTheTotalIsTheAppeal(t *testing.T) {
	onTapServer(t, quickHall(noGame), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		enter("cool", ada)
		servertest.PickMoves(ada)
		ada.Hears("Thanks for coming")
		r.WantNo(ada.Transcript(), "Minigame", "+ game")
		for _, s := range r.History().Contests[0].Standings {
			if s.Total != s.Appeal {
				r.T.Errorf("stored %+v", s)
			}
		}
	})
}

func TestEveryGameWorksAsAContestsGame(t *testing.T) {
	for i, game := range servertest.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			config := straightToTheGame("contestants: {min: 2, max: 2}", "bots.difficulty: expert",
				"phases.move-selection: 2s", "minigames.category-mapping: {cool: "+game.ID+"}")
			servertest.Run(t, testclient.Protocols()[i%len(testclient.Protocols())], config, func(r *servertest.Rig) {
				r.Start()
				players := joinAll(r, "Ada", "Fan")
				ada, fan := players[0], players[1]
				enter("cool", ada)
				fan.Do("/contest spectate")
				servertest.PickMoves(ada)
				ada.Until("a board", ada.Seated)
				watching := map[bool]string{false: "Watching Ada", true: "(bot)"}[game.Secret]
				r.Want(strings.Join(fan.ActionBars(), "\n"), watching)
				if !game.Secret {
					fan.Use(0)
				}
				for start := time.Now(); len(r.Live().Halls[0].Contests) > 0; r.Pass(time.Second) {
					if time.Since(start) > 4*time.Minute {
						r.T.Fatal("an idle contestant holds the game up")
					}
				}
				history := r.History()
				if len(history.Contests) != 1 || len(history.Runs) != 1 ||
					history.Runs[0].Game != game.ID || history.Runs[0].Score != 0 {
					r.T.Fatalf("stored %+v", history)
				}
				// Merge has no score between 0.25 and 1, so an expert gets now one and now the other.
				standings := history.Contests[0].Standings
				bot := standings[slices.IndexFunc(standings, func(s store.Standing) bool { return s.Bot })]
				if bot.Minigame < 0.25 {
					r.T.Errorf("the expert bot is stored as %+v", bot)
				}
				if got, want := surroundings(fan), surroundings(ada); got != want || len(ada.Entities("player")) != 1 {
					r.T.Errorf("the spectator has %s\nthe contestant %s", got, want)
				}
			})
		})
	}
}

func TestSkippingByCommandButtonOrKey(t *testing.T) {
	onEveryTapServer(t, quickHall("minigames.skip-penalty: 0.2"), func(r *servertest.Rig) {
		players := []*servertest.Player{r.Join("Ada"), r.Join("Bob"), r.Join("Cy"), r.Join("Di")}
		ada, bob, cy, di := players[0], players[1], players[2], players[3]
		enter("cool", players...)
		r.Want(ada.Do("/skip"), "between the minigame's explanation and GO")
		servertest.PickMoves(players...)
		offer := regexp.MustCompile(`\+\d+`).FindString(ada.Hears("Press F twice to skip, for"))
		ada.Do("/skip")
		r.Must(bob.ClickChat("[Skip]"))
		for _, p := range []*servertest.Player{cy, di, cy} {
			p.Swap()
			r.Pass(200 * time.Millisecond)
		}
		r.Want(di.ActionBar(), "Press F again")
		for _, p := range players[:3] {
			p.Hears("You skipped the minigame, and get " + offer)
			if p.Seated() {
				r.T.Errorf("%s is still seated", p.Name)
			}
		}
		r.Pass(3 * time.Second)
		di.Swap() // Too long after the first.
		tap(r, di, 2)
		r.Want(di.Do("/skip"), "too late")
		ada.Reads("taps 2")
		ada.Hears("Final standings")
		history := r.History()
		for _, s := range history.Contests[0].Standings {
			want := map[bool]float64{true: 0.2, false: 0.4}[s.Name == "Di"]
			if s.Minigame != want || s.Skipped == (s.Name == "Di") {
				r.T.Errorf("stored %+v", s)
			}
		}
		if len(history.Runs) != 1 {
			r.T.Errorf("%d runs are stored, but only Di played", len(history.Runs))
		}
	})
}

func TestTheSkipOfferComesFromTheLastTenPlayedRuns(t *testing.T) {
	// At this weight, and with no appeal, a percent of the game is one point.
	const weight = "minigames.score-weight: 1"
	onTapServer(t, straightToTheGame(weight), func(r *servertest.Rig) {
		root := r.Join("Root")
		play := func(command string, times int) {
			root.Do(command)
			tap(r, root, times)
			r.Want(root.Do("/leave"), fmt.Sprintf(": %d%%", 10*times))
		}
		offered := func(points string) {
			r.T.Helper()
			r.Want(root.Do("/contest join"), "to skip, for +"+points+".")
			root.Do("/skip")
			root.Reads("Click me to enter")
		}
		play("/contest join", 9)
		offered("45")
		play("/minigame timing", 1)
		offered("45") // Neither the test nor the skip counts.
		for range 9 {
			play("/play timing", 1)
		}
		offered("9")
		play("/play timing", 3)
		offered("6")
		root.Quit()
		root = r.Join("Root")
		offered("6")

		r.Write("halls.yml", straightToTheGame(weight, "minigames.skill-band: 1"))
		r.Console("hall reload")
		offered("25")
		r.Write("halls.yml", straightToTheGame("minigames.allow-skip: false"))
		r.Console("hall reload")
		r.WantNo(root.Do("/contest join"), "skip")
		r.Want(root.Do("/skip"), "cannot be skipped")
	})
}
