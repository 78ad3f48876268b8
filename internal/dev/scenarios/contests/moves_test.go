package contests_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const row = 9

// stacks reads the move menu's second row without pointing at it.
func stacks(menu testclient.Menu) (seen []string) {
	for _, item := range menu.Items[row : 2*row] {
		if item.Type != "" {
			seen = append(seen, fmt.Sprint(item.Count, " ", item.Type))
		}
	}
	return seen
}

func TestTheMoveMenuGivesItsFiguresAsStackCounts(t *testing.T) {
	const moves = `
moves:
  - {id: ram, name: Ram, category: cool, base: 100, icon: anvil}
  - {id: nod, name: Nod, category: cool, base: 89, icon: egg}
  - {id: bow, name: Bow, category: cute, base: 7, follow-ups: [dig], icon: saddle}
  - {id: dig, name: Dig, category: tough, base: 50, jam: true, icon: shield}
partners:
  - {id: ox, name: Ox, entity: cow, icon: wheat, stats: {cool: 0}, moves: [ram, nod, bow, dig]}
`
	config := quickHall(noGame, noBots, "contestants.min: 1", "rounds: 3", "phases.move-selection: 20s")
	for _, protocol := range servertest.SomeVersions(t) {
		t.Run(fmt.Sprint(protocol), func(t *testing.T) {
			withFiles(t, config, func(r *servertest.Rig) {
				r.Protocol = protocol
				ada := r.Join("Ada")
				ada.Do("/partner ox")
				enter("cool", ada)
				for round, want := range []struct {
					stacks string
					slot   int
					turn   string
				}{
					{"99 anvil, 11 anvil, 99 egg, 7 saddle, 54 shield", row + 2, "Ram +140 = 110 for the move"},
					{"55 anvil, 99 egg, 7 saddle, 54 shield", 5, "Bow +37 = 7 for the move"}, // That is its banner.
					{"99 anvil, 11 anvil, 99 egg, 4 saddle, 99 shield, 9 shield", row + 7, "= 108 for the move COMBO!"},
				} {
					menu := ada.Opens(fmt.Sprintf("Round %d/3", round+1))
					if got := strings.Join(stacks(menu), ", "); got != want.stacks {
						r.T.Errorf("round %d shows %s, want %s", round+1, got, want.stacks)
					}
					r.Pass(testclient.Tick * 10)
					r.Must(ada.ClickSlot(want.slot))
					r.Want(ada.Hears("Ada's Ox"), want.turn)
				}
			}, "moves.yml", moves)
		})
	}
}

// With four foxes, the picks alone decide what happens. Their moves are Cool, Beauty, a Clever jam and a Tough guard.
func TestATurnsReasonsAddUpToWhatItEarned(t *testing.T) {
	config := quickHall(noGame, noBots, "rounds: 5", "phases.move-selection: 20s")
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di")
		for _, p := range players {
			p.Do("/partner fox")
		}
		enter("cool", players...)
		ada, fan := players[0], r.Join("Fan")
		fan.Do("/contest spectate")
		named := func(name string) *servertest.Player {
			return players[slices.IndexFunc(players, func(p *servertest.Player) bool { return p.Name == name })]
		}
		turn := regexp.MustCompile(`^\w+'s Fox: [\w ]+ \+(\d+) = (.+)$`)
		victim := regexp.MustCompile(`([+-]\d+) (?:stolen from )?(\w+)(?:!| was on guard!)$`)
		earned, lines := map[string]int{}, ""
		for round, picks := range []string{"1112", "4343", "1131", "2222", "2413"} { // They are in order of turn.
			var order []*servertest.Player
			for place, item := range ada.Opens(fmt.Sprintf("Round %d/5", round+1)).Items[3*row:][:4] {
				order = append(order, named(strings.TrimPrefix(item.Name, fmt.Sprintf("Turn %d: ", place+1))))
				order[place].Command("contest move " + picks[place:place+1])
			}
			for _, p := range order {
				line := p.Hears("'s Fox: ")
				parts, sum := turn.FindStringSubmatch(line), 0
				if lines += line + "\n"; parts == nil || !strings.HasPrefix(line, p.Name) {
					r.T.Fatalf("this is no turn of %s's: %s", p.Name, line)
				}
				reasons := strings.Split(parts[2], " | ")
				for _, reason := range reasons {
					sum += number(strings.Fields(reason)[0])
				}
				if earned[p.Name] += sum; sum != number(parts[1]) {
					r.T.Errorf("the reasons come to %d: %s", sum, line)
				}
				r.Want(fan.Signs(), "+"+parts[1]+"\n"+strings.Join(reasons, "\n"))
				if jam := victim.FindStringSubmatch(line); jam != nil {
					told := fmt.Sprintf("%s stole %s from you!", p.Name, jam[1][1:])
					if number(jam[1]) < 0 {
						told = fmt.Sprintf("Your guard won %s from %s!", jam[1][1:], p.Name)
					}
					named(jam[2]).Hears(told)
					earned[jam[2]] -= number(jam[1])
				}
			}
		}
		for _, p := range players {
			r.Want(sidebarWords(ada), fmt.Sprintf("%s | %d\n", p.Name, earned[p.Name]))
		}
		r.Want(lines, "+10 Cool judge, split 3 ways", "+30 Beauty judge, not shared",
			"+40 filled the crowd meter!", "stolen from", "was on guard!", "COMBO!", "(again?)")
		r.WantNo(fan.Transcript(), "Fox", "stole", "guard")
	})
}

func TestAnAssignedPartnerHasAMoveOfTheCategory(t *testing.T) {
	config := quickHall(noGame, "contestants.max: 8", "phases.move-selection: 20s")
	onTapServer(t, config, func(r *servertest.Rig) {
		// A name decides its player's own partner, and each partner lacks one category.
		players := joinAll(r, "Ada", "Bob", "Cy", "Di", "Ed", "Flo")
		chooser := players[0]
		chooser.Do("/partner wolf")
		for _, category := range contest.Categories() {
			enter(category.ID, players...)
			menu := chooser.Opens("pick a move")
			for _, entrant := range menu.Items[3*row : 3*row+8] {
				suited := strings.Contains(strings.Join(entrant.Lore, "\n"), " "+category.Name)
				if wolfInBeauty := entrant.Glint && category.ID == "beauty"; suited == wolfInBeauty {
					r.T.Errorf("in a %s contest, %s has %q", category.ID, entrant.Name, entrant.Lore)
				}
			}
			r.Console("contest cancel main")
		}
	})
}
