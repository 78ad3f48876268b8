package config

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/yamlread"
)

// FuzzParse holds that any bytes give faults or a config that the rules accept, and never a panic.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"halls:\n\tmain:\n\t\tdisplay-name: &6&lGold\n",
		"a: &a {rounds: 2}\nhalls: {x: {<<: [*a], categories: [mining, own], custom-categories: {own: {related: cool}}}}\n---\nb: *c",
		"\xff\xfes\x00e\x00r\x00v\x00e\x00r\x00:\x00",
		"halls.a.minigames: {score-weight: 20%, pool: wave, selection-mode: random, timing: {perfect-window.start: '7,5'}}",
		"games: {merge: {target: 100, shortest-game: 1m 5s}, activities: {a: wave}}\nserver: {motd: [a, b], admins: 'x, y', allow-list: on}",
		"lobby: {positions: {spawn: 1 2 3, booths: [[1, 2, 3]]}}\nhalls: {b: {rewards: [{commands: ['say {player}'], ranks: super}]}}",
		"moves: [{id: a, category: cool, follow-ups: a}]\npartners: [{id: p, entity: cat, stats: {cute: 1}, moves: [a]}]",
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
		l.parseMessages(file)
		if leavesTheFolder.Match(data) {
			return
		}
		config, _, err := Parse(path, data, Options{Games: games})
		if err != nil {
			return
		}
		effective(t, config)
		for _, hall := range config.Halls {
			if err := hall.Rules.Check(); err != nil || len(hall.Categories) == 0 {
				t.Fatalf("hall %s has categories %v and %v", hall.ID, hall.Categories, err)
			}
			for _, category := range hall.Categories {
				game := games.Find(hall.Rules.Mapping[category.ID])
				if game == nil {
					t.Fatalf("category %s has no game", category.ID)
				}
				if _, err := game.Configure(hall.Settings[game.ID]); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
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
