package web

import (
	"html"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// words is a page as it is read, with one space between its parts.
func (f *fixture) words(path string) string {
	f.t.Helper()
	_, main, _ := strings.Cut(f.expect(http.StatusOK, path), "<main")
	plain := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(main, " "))
	return strings.Join(strings.Fields(plain), " ")
}

// says checks that a page has each phrase or, for one that starts with !, that it does not.
func (f *fixture) says(path string, phrases ...string) {
	f.t.Helper()
	page := f.words(path)
	for _, phrase := range phrases {
		if phrase, absent := strings.CutPrefix(phrase, "!"); strings.Contains(page, phrase) == absent {
			f.t.Errorf("%s has %q: %v\n%s", path, phrase, absent, page)
		}
	}
}

func captures(pattern, page string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		all = append(all, html.UnescapeString(match[1]))
	}
	return all
}

func TestThePartsOfATotalAddUp(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		var pages string
		for seed := range uint32(30) {
			played := f.playContest(seed, []string{"", "Cy"}[seed%2], "Ann", "Bobby", "Cy")
			if seed%5 == 4 { // As the first release stored it.
				for i := range played.Standings {
					played.Standings[i].Turns, played.Standings[i].Left = nil, false
				}
			}
			f.save(0, store.Change{Contest: &played})
			page := f.expect(http.StatusOK, "/contests/"+played.ID)
			tables := captures(`(?s)<table class="parts">(.*?)</table>`, page)
			for i, line := range played.Standings {
				figures, sum := captures(`class="points">([^<]*)`, tables[i]), 0
				for _, figure := range figures[:len(figures)-1] {
					sum += must(strconv.Atoi(figure))
				}
				if want := rounded(line.Total); sum != want || figures[len(figures)-1] != strconv.Itoa(want) {
					t.Errorf("seed %d: %s has %v, and the total %v", seed, line.Name, figures, line.Total)
				}
				votes := captures(`from-votes.*class="points">([^<]*)`, tables[i])
				if line.Votes == 0 && len(votes) > 0 && votes[0] != "0" {
					t.Errorf("seed %d: %s has %s points for no votes", seed, line.Name, votes)
				}
			}
			pages += page
		}
		for _, reason := range []string{
			"combo", "repeating", "ways", "crowd meter", "stolen with", "stolen by", "hit a guard", "for guarding",
			"2 votes", "not saved round by round",
		} {
			if !strings.Contains(pages, reason) {
				t.Errorf("no contest had %q", reason)
			}
		}
	})
}

func TestAContestSaysWhereItWasLost(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		played := storetest.Contest(storetest.Player("Ann"), storetest.Player("Bobby"))
		played.Standings[0].Turns = []store.Turn{{Round: 1, Points: 200}, {Round: 2, Points: 190}}
		played.Standings[1].Turns = []store.Turn{{Round: 1, Points: 230}, {Round: 2, Points: 150}}
		f.save(0, store.Change{Contest: &played})
		f.says("/contests/"+played.ID, "10 behind Ann. Lost most in: Round 2 (-40).", "Votes 1 vote +10",
			"scored 50% of the 100 on offer +50 Total 440", "weight was 0.2, so a perfect game was worth 100")
	})
}

func TestWhoeverLeftIsMarkedAndBarsHaveOneScale(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		for _, marked := range []bool{true, false} { // The first release had no mark.
			played := storetest.Contest(storetest.Player("Ann"), storetest.Player("Bobby"))
			played.Standings = played.Standings[:2]
			played.Standings[1].Appeal, played.Standings[1].Total, played.Standings[1].Left = 850, 900, marked
			f.save(0, store.Change{Contest: &played})
			f.says("/contests/"+played.ID, "Bobby Left", "!Ann Left")
			bars := captures(`class="from-game" width="([^"]*)`, f.expect(http.StatusOK, "/contests/"+played.ID))
			if got := strings.Join(bars, " "); got != "50.0% 100.0%" {
				t.Errorf("the bars are %s", got)
			}
		}
		f.says("/players/Bobby/contests", "900 Left 2")
		f.now.Load().Halls[0].Contests = []directory.ContestStatus{{Category: "cool", Standings: []directory.Standing{
			{Name: "Bot_Pebble", Bot: true, Total: 50}, {Name: "Bobby", Total: 200, Left: true},
		}}}
		f.says("/", "Pebble (bot) 50 Bobby Left 200")
		bars := captures(`<rect width="([^"]*)`, f.expect(http.StatusOK, "/"))
		if got := strings.Join(bars, " "); got != "25.0% 100.0%" {
			t.Errorf("the live bars are %s", got)
		}
	})
}

func TestEveryListNamesAllWinnersAndBotsAsTheGameDoes(t *testing.T) {
	onFakeClock(t, "", func(_ *testing.T, f *fixture) {
		played := storetest.Contest(storetest.Player("Ann"))
		played.Standings[1].Name, played.Standings[1].Place, played.Standings[1].Total = "Bot_Pebble", 1, 450
		f.save(0, store.Change{Contest: &played})
		f.says("/contests", "Ann Pebble (bot) tied on 450")
		f.says("/", "Ann Pebble (bot) tied on 450")
		f.says("/players/Ann", "1 Ann 450 1 Pebble (bot) 450")
		f.says("/contests/"+played.ID, "1 Pebble (bot)", "!behind", "!Bot_")
		drawn := f.playSeries(store.Cup, "quick", []string{"timing"}, "Ann", "Bot_Pebble")
		drawn.ID, drawn.Standings[1].Place = store.NewID(), 1
		f.save(0, store.Change{Series: &drawn})
		f.says("/cups", "Ann Pebble (bot) tied", "!Bot_")
		f.says("/cups/"+drawn.ID, "1 Pebble (bot)", "!Bot_")
	})
}
