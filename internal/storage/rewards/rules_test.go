package rewards

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func ada() store.Player { return storetest.Player("Ada") }

func command(template string) []Action {
	return []Action{{Kind: RCON, Target: "main", Template: template}}
}

func TestRulesMatchByHallPlaceAndRank(t *testing.T) {
	rules := []Rule{
		{Halls: []string{"MAIN"}, Places: []int{1}, Ranks: []string{"normal"}, Actions: command("winner {player}")},
		{Actions: command("everyone {player} {place}")},
		{Places: []int{3}, Actions: command("the bot's place")},
		{Ranks: []string{"master"}, Actions: command("wrong rank")},
		{Halls: []string{"annex"}, Actions: command("wrong hall")},
		{Categories: []string{"cute"}, Actions: command("wrong category")},
		{Arcade: true, Games: []string{"merge"}, Actions: command("arcade {player} {game} {score}")},
		{Arcade: true, Games: []string{"stack"}, Actions: command("wrong game")},
	}
	var got []string
	contest := storetest.Contest(ada(), storetest.Player("Bo"))
	for _, d := range append(ForContest(rules, contest), ForWin(rules, storetest.Win(ada()))...) {
		got = append(got, Describe(store.Queued{Delivery: d}))
	}
	want := []string{"winner Ada", "everyone Ada 1", "everyone Bo 2", "arcade Ada merge 100"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoValueCanChangeACommand(t *testing.T) {
	for _, name := range []string{
		"@a", "*", "Ada op", "a\nop a", "a;b", `a"}`, "-f", "{uuid}", "", "Ａda", "Ada\n", strings.Repeat("a", 17),
	} {
		if got, err := (body{Template: "give {player} cake", Event: event{Player: name}}).command(); err == nil {
			t.Errorf("%q gave %q", name, got)
		}
	}
	for template, want := range map[string]string{
		`/give {player} cake[x={a:1}] {points}`: `give .Ada_1 cake[x={a:1}] 7`,
		"say {category} {unknown}":              "say Élégance {unknown}",
		"say {hall}":                            "",
		"say a\nstop":                           "",
		strings.Repeat("{player}", 250):         "",
	} {
		e := event{Player: ".Ada_1", Hall: "two words", Category: "Élégance", Points: 7}
		got, err := body{Template: template, Event: e}.command()
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", template, got, err, want)
		}
	}
}

func TestVersion1DeliveryIsRead(t *testing.T) {
	stored, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	q := store.Queued{Delivery: store.Delivery{Kind: "rcon", Body: string(stored)}, Points: 50}
	if got, want := Describe(q), "cool rhythm main c1 1 Ada 50 normal 50 450 0b7e"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The example in the Standard Webhooks test suite.
func TestSignature(t *testing.T) {
	got := sign("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330",
		[]byte(`{"test": 2432232314}`))
	if want := "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyAContestHasATotalEvenOfNothing(t *testing.T) {
	hook := []Action{{Kind: Webhook}}
	held := storetest.Contest(ada())
	held.Standings[0].Total = 0
	result, _, _ := strings.Cut(ForContest([]Rule{{Actions: hook}}, held)[0].Body, "standings")
	win := ForWin([]Rule{{Arcade: true, Actions: hook}}, storetest.Win(ada()))[0].Body
	if !strings.Contains(result, `"total":0,`) || strings.Contains(win, "total") {
		t.Errorf("got %s and %s", result, win)
	}
}

func TestTheConfigOffersThePlaceholdersThatAreFilled(t *testing.T) {
	const rewards = `.main.rewards: {commands: "say {zzz}"}` + "\n"
	file := "halls" + rewards + "tournaments" + rewards + "seasons" + strings.TrimPrefix(rewards, ".main")
	file += `shop.items.cap.reward: {commands: "say {zzz}"}`
	_, _, err := config.Parse("halls.yml", []byte(file), config.Options{})
	if err == nil {
		t.Fatal("an unknown placeholder was accepted")
	}
	var offered []string
	for _, list := range regexp.MustCompile(`use: \{(.*)\}`).FindAllStringSubmatch(err.Error(), -1) {
		offered = append(offered, strings.Split(list[1], "}, {")...)
	}
	if slices.Sort(offered); !slices.Equal(slices.Compact(offered), Placeholders()) {
		t.Errorf("got %v, want %v", err, Placeholders())
	}
}

func TestATournamentIsAnnouncedOnceAndRewardsByPlace(t *testing.T) {
	result := TournamentResult{ID: "t1", Tournament: "weekly", Title: "*Big* @cup", Placed: []store.Entrant{
		{Player: ada(), Place: 1}, {Player: storetest.Player("B_o"), Place: 2},
	}}
	sent := ForTournament([]Rule{
		{Places: []int{2}, Actions: []Action{{Kind: RCON, Template: "prize {player} {tournament} {place}"}}},
		{Actions: []Action{{Kind: Discord}}},
	}, result)
	if len(sent) != 2 || Describe(store.Queued{Delivery: sent[0]}) != "prize B_o weekly 2" {
		t.Fatalf("got %+v", sent)
	}
	b, _ := decode(store.Queued{Delivery: sent[1]})
	const want = "Results of the tournament **\\*Big\\* \\@cup**\n1\\. **Ada**\n2\\. **B\\_o**"
	if got := b.announcement(speaking("en")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
