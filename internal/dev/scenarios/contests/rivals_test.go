package contests_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

// onlyTheCatSuits is a moves.yml in which the cat alone has a Magic move, so that the first bot in a Magic contest is
// Pixel, whose partner it is. Its moves are all alike. A mole's first move is much better, and its second much worse.
func onlyTheCatSuits(catJams bool) string {
	return fmt.Sprintf(`
moves:
  - {id: a, name: Spell, category: magic, base: 30, jam: %[1]v}
  - {id: b, name: Spell, category: magic, base: 30, jam: %[1]v}
  - {id: c, name: Spell, category: magic, base: 30, jam: %[1]v}
  - {id: d, name: Spell, category: magic, base: 30, jam: %[1]v}
  - {id: best, name: Best, category: cute, base: 100}
  - {id: worst, name: Worst, category: cute, base: 2}
  - {id: shove, name: Shove, category: cute, base: 2, jam: true}
  - {id: block, name: Block, category: cute, base: 100, guard: true}
partners:
  - {id: cat, name: Cat, entity: cat, icon: cod, moves: [a, b, c, d]}
  - {id: mole, name: Mole, entity: pig, icon: dirt, moves: [best, worst, shove, block]}
`, catJams)
}

func magicDuel(changes ...string) string {
	return quickHall(append([]string{
		noGame, "contestants.max: 2", "categories: [magic]", "custom-categories: {magic: {}}",
		"phases.move-selection: 20s",
	}, changes...)...)
}

// duel has a player's mole make these moves against Pixel, and returns what Pixel said. Wherever the player is shown
// Pixel's name, it must be marked as a bot's.
func duel(r *servertest.Rig, p *servertest.Player, moves string) (said []string) {
	r.T.Helper()
	p.Do("/partner mole")
	from, shown, picked := len(p.Chat()), "", 0
	p.Do("/contest join magic normal")
	p.Command("contest start")
	p.Until("the end", func() bool {
		menu, open := p.Menu()
		if open && menu.ID != picked {
			p.Command("contest move " + moves[:1])
			moves, picked = moves[1:], menu.ID
		}
		shown += fmt.Sprintln(p.Signs(), sidebarWords(p), p.Title().Title, menu.Items)
		return len(r.Live().Halls[0].Contests) == 0
	})
	for _, line := range p.Chat()[from:] {
		shown += line.Text + "\n"
		if words, spoke := strings.CutPrefix(line.Text, "Pixel (bot): "); spoke {
			said = append(said, words)
		}
	}
	if bare := regexp.MustCompile(`.*Pixel.*`).FindString(strings.ReplaceAll(shown, "Pixel (bot)", "")); bare != "" {
		r.T.Errorf("a bot is not marked in %q", bare)
	}
	return said
}

func wantSaid(r *servertest.Rig, got []string, want ...string) {
	r.T.Helper()
	if !slices.Equal(got, want) {
		r.T.Errorf("the rival said %q, want %q", got, want)
	}
}

func TestARivalGreetsAndRemembersWhoWonLastTime(t *testing.T) {
	for locale, lines := range map[string]struct{ hello, won, lost, wonLast, lostLast string }{
		"en_us": {
			"Nice move. Shame if someone stole it.", "Thanks for the loot!", "You saw through me. For now.",
			"I got you last time, Ada. Hee hee.", "You beat me, Ada. I have new tricks.",
		},
		"es_es": {
			"Bonita jugada. Sería una pena que alguien la robara.", "¡Gracias por el botín!",
			"Me has calado. De momento.",
			"La última vez te gané, Ada. Ji, ji.", "Me ganaste, Ada. Traigo trucos nuevos.",
		},
	} {
		t.Run(locale, func(t *testing.T) {
			withFiles(t, magicDuel(), func(r *servertest.Rig) {
				const win, lose = "1", "2"
				ada := joinSpeaking(r, "Ada", locale)
				wantSaid(r, duel(r, ada, lose), lines.hello, lines.won)
				wantSaid(r, duel(r, ada, win), lines.wonLast, lines.lost)
				r.Stop()
				r.Start()
				wantSaid(r, duel(r, joinSpeaking(r, "Bob", locale), lose), lines.hello, lines.won)
				wantSaid(r, duel(r, joinSpeaking(r, "Ada", locale), win), lines.lostLast, lines.lost)
				if second := r.History().Contests[0].Standings[1]; !second.Bot || second.Name != "Bot_Pixel" {
					r.T.Errorf("stored %+v", second)
				}
			}, "moves.yml", onlyTheCatSuits(false))
		})
	}
}

// The leader goes first, so the first round settles who can steal in the second. In the first, lots decide that.
func TestARivalReactsToWhatATurnDoesToIt(t *testing.T) {
	for name, test := range map[string]struct {
		catJams          bool
		moves            string
		english, spanish string
	}{
		"it is robbed":     {false, "23", "Hiss! That's MY trick!", "¡Fsss! ¡Ese truco es MÍO!"},
		"it steals":        {true, "11", "Purr-fect.", "Miau-ravilloso."},
		"it meets a guard": {true, "14", "Hiss! That's MY trick!", "¡Fsss! ¡Ese truco es MÍO!"},
	} {
		t.Run(name, func(t *testing.T) {
			withFiles(t, magicDuel("rounds: 2", "appeal.jam: 0.1"), func(r *servertest.Rig) {
				for locale, want := range map[string]string{"en_us": test.english, "es_mx": test.spanish} {
					said := duel(r, joinSpeaking(r, locale, locale), test.moves)
					if len(said) < 3 || len(said) > 4 || said[len(said)-2] != want {
						r.T.Errorf("the rival said %q, want %q before its farewell", said, want)
					}
				}
			}, "moves.yml", onlyTheCatSuits(test.catJams))
		})
	}
}
