package config

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
)

// FuzzParse checks that any bytes give faults or a config that the rules accept, and never a panic.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"halls:\n\tmain:\n\t\tdisplay-name: &6&lGold\n",
		"a: &a {rounds: 2}\nhalls: {x: {<<: [*a], categories: [mining, own], " +
			"custom-categories: {own: {related: cool}}}}\n---\nb: *c",
		"\xff\xfes\x00e\x00r\x00v\x00e\x00r\x00:\x00",
		"halls.a.minigames: {score-weight: 20%, pool: wave, selection-mode: random, " +
			"timing: {perfect-window.start: '7,5'}}",
		"games: {merge: {target: 100, shortest-game: 1m 5s}, activities: {a: wave}}\n" +
			"server: {motd: [a, b], admins: 'x, y', allow-list: on}",
		"lobby: {positions: {spawn: 1 2 3, booths: [[1, 2, 3]]}}\n" +
			"halls: {b: {rewards: [{commands: ['say {player}'], ranks: super}]}}",
		"moves: [{id: a, category: cool, follow-ups: a}]\n" +
			"partners: [{id: p, entity: cat, stats: {cute: 1}, moves: [a]}]",
	} {
		f.Add([]byte(seed))
	}
	path, games := filepath.Join(f.TempDir(), "halls.yml"), testGames()
	roster := contest.DefaultRoster()
	leavesTheFolder := regexp.MustCompile(`[/\\]|\.\.`)
	f.Fuzz(func(t *testing.T, data []byte) {
		l := &loader{config: defaults(filepath.Dir(path), games)}
		l.config.Roster = roster
		file := yamlread.Parse("moves.yml", data, &l.report)
		l.newRosterReader(file).root(new(contest.Roster)).read(file)
		l.newMessageReader(false).readFile(file)
		if leavesTheFolder.Match(data) {
			return
		}
		expectFaultsOrValidRules(t, path, data, games)
	})
}

func expectFaultsOrValidRules(t *testing.T, path string, data []byte, games minigames.List) {
	config, _, err := Parse(path, data, Options{Games: games})
	if err != nil {
		return
	}
	effective(t, config)
	for _, hall := range config.Halls {
		if err := hall.Rules.Check(); err != nil || len(hall.Categories) == 0 {
			t.Fatalf("%s\ngave hall %s the categories %v and %v", data, hall.ID, hall.Categories, err)
		}
		for _, category := range hall.Categories {
			game := games.Find(hall.Rules.Mapping[category.ID])
			if game == nil {
				t.Fatalf("%s\nleft category %s with no game", data, category.ID)
			}
			if _, err := game.Configure(hall.Settings[game.ID]); err != nil {
				t.Fatalf("%s\ngave %v", data, err)
			}
		}
	}
}

// paths lists every key under keys, with dots.
func paths(prefix string, keys []key) []string {
	var all []string
	for _, k := range keys {
		all = append(all, prefix+k.name)
		if k.keys != nil {
			all = append(all, paths(prefix+strings.TrimSuffix(k.name+"."+k.entry, ".")+".", k.keys())...)
		}
	}
	return all
}

func TestAnyKeyWithAnOddValueGivesFaultsOrValidRules(t *testing.T) {
	path, games := filepath.Join(t.TempDir(), "halls.yml"), testGames()
	keys := paths("", defaults(".", games).declaration().keys())
	odd := []string{
		"", "''", "[]", "{}", "[~]", "[[]]", "{a: }", "{cool: ''}", "[{}]", "','",
		"0", "-1", "off", "random", "&6", "#1", "!a", "1e400",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 3 {
		for i, name := range keys {
			if testing.Short() && i%9 != round {
				continue
			}
			expectFaultsOrValidRules(t, path, []byte(name+": "+odd[random.IntN(len(odd))]), games)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	path := filepath.Join("testdata", "v1", "halls.yml")
	data, err := os.ReadFile(path)
	options := Options{Games: testGames()}
	for err == nil && b.Loop() {
		_, _, err = Parse(path, data, options)
	}
	if err != nil {
		b.Fatal(err)
	}
}
