package config

import (
	"errors"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/contest"
)

func TestTheBuiltInRosterReadsAsAnAdminsFile(t *testing.T) {
	c := folder{"moves.yml": string(contest.RosterFile())}.clean(t, Options{})
	expect(t, "roster", c.Roster, contest.DefaultRoster())
}

func TestMovesReplaceAndExtend(t *testing.T) {
	c := folder{"moves.yml": `
Moves:
  - {id: Moon-Howl, category: CUTE, follow_ups: Big Finish, icon: "minecraft:cake"}
  - {id: big_finish, category: mining, jam: yes}`}.clean(t, Options{})
	howl, _ := c.Roster.Move("moon_howl")
	expect(t, "replaced", howl, contest.Move{
		ID: "moon_howl", Name: "Moon Howl", Category: "cute", Base: 30, FollowUps: []string{"big_finish"},
		Icon: "cake", Particle: "note",
	})
	expect(t, "count", len(c.Roster.Moves), len(contest.DefaultRoster().Moves)+1)
}

func TestFaultsInMoves(t *testing.T) {
	_, _, faults := folder{"moves.yml": `moves:
  - {id: a, category: col}
  - {id: b, category: cool, base: 101, follow-ups: moon_hwol}
  - {id: b, category: cool, icon: lightsaber}
  - {id: c}
partners:
  - {id: p, entity: wolf, stats: {cool: 256, tuogh: 1}, moves: [a, b, c]}
`}.load(t, Options{CheckItem: func(name string) error { return errors.New("no item " + name) }})
	expectFaults(t, faults, `moves.yml:2: moves[1].category: "col" is not a category (did you mean "cool"?)`,
		":3: moves[2].base: 101 is out of range", `(did you mean "moon_howl"?)`,
		":4: moves[3].icon: no item lightsaber",
		"b is already listed on line 3", ":5: moves[4]: this entry needs the key category",
		"256 is out of range", `(did you mean "tough"?)`, "a partner has 4 different moves; this has 3")
}

func TestWords(t *testing.T) {
	c := folder{"words.txt": "\ufeff# fruit\r\nApple\r\n\r\n\"pear\", lemon;apple \r\n"}.clean(t, Options{})
	expect(t, "words", c.Games.Words, []string{"apple", "pear", "lemon"})
	expect(t, "an empty list", folder{"words.txt": "# none yet\n"}.clean(t, Options{}).Games.Words, nil)
	_, _, faults := folder{
		"halls.yml": "games.word-list: own.txt", "own.txt": "fig\napple\npumpkin\nb4ke\n",
	}.load(t, Options{})
	expectFaults(t, faults, `own.txt:1: "fig" cannot be used; a word is 4 to 6 letters`, "own.txt:3", "own.txt:4")
}

func TestMessages(t *testing.T) {
	options := Options{Messages: map[string]string{
		"contest.won": "{player} wins", "contest.won.again": "Again", "lobby.hint": "Hi", "lobby.quiet": "Hush",
	}}
	c, warnings, _ := folder{"messages/PT-br.yml": `version: 1
Contest:
  won: "&6{Player} ganha {prize}"
  wno: typo
contest.won.again: [one, two]
lobby: {hint: , quiet: ""}
`, "messages/notes.yml": "", "messages/README.txt": "", "messages/._es.yml": "\x00\x05"}.load(t, options)
	expect(t, "messages", c.Messages, map[string]map[string]string{
		"pt_br": {"contest.won": "&6{player} ganha {prize}", "contest.won.again": "one\ntwo", "lobby.quiet": ""},
	})
	expectFaults(t, warnings, `PT-br.yml:3: Contest.won: unknown placeholder "{prize}"; this message has: {player}`,
		`PT-br.yml:4: Contest.wno: there is no message with this key (did you mean "contest.won"?)`,
		"notes.yml: this file is not read")

	files := folder{"messages/en.yml": "lobby.hint: &6Hello\nlobby: {hint: again}\nlobby.quiet: {player}\n"}
	_, _, faults := files.load(t, options)
	expectFaults(t, faults, "en.yml:1: lobby.hint: text that starts with &",
		"en.yml:2: lobby.hint: this key is already set on line 1", "en.yml:3")
}

func TestMessagesForTheRoster(t *testing.T) {
	options := Options{Messages: map[string]string{"lobby.hint": "Hi"}}
	files := folder{
		"moves.yml":       "moves: {id: moonhowl, category: cool}",
		"messages/fr.yml": "move.moon_howl: A", "messages/de.yml": "move.moonhowl: B",
	}
	expect(t, "texts", files.clean(t, options).Messages,
		map[string]map[string]string{"fr": {"move.moon_howl": "A"}, "de": {"move.moonhowl": "B"}})

	files = folder{
		"moves.yml": "moves: {id: bow, category: cool, base: 500}", "messages/fr.yml": "Move.bow: A\nlobby.hnt: B",
	}
	_, warnings, faults := files.load(t, options)
	expectFaults(t, faults, "moves.yml:1")
	expectFaults(t, warnings, "fr.yml:2: lobby.hnt")

	_, _, faults = folder{"messages/pt-br.yml": "", "messages/pt_br.yml": ""}.load(t, options)
	expectFaults(t, faults, "pt_br.yml: another file here is also for pt_br")
}

func TestIcon(t *testing.T) {
	picture := func(side int) string {
		var encoded strings.Builder
		if err := png.Encode(&encoded, image.NewRGBA(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		return encoded.String()
	}
	icon := picture(64)
	expect(t, "the usual file", string(folder{"server-icon.png": icon}.clean(t, Options{}).Server.Icon), icon)
	for content, want := range map[string]string{
		picture(128): "is 128 x 128; resize it to 64 x 64", "GIF89a": "not a whole PNG", icon[:40]: "not a whole PNG",
		icon + strings.Repeat(" ", 30_000): "is over 20 KiB",
	} {
		_, _, faults := folder{"halls.yml": "server.icon: logo.png", "logo.png": content}.load(t, Options{})
		expectFaults(t, faults, want)
		_, warnings, _ := folder{"server-icon.png": content}.load(t, Options{})
		expectFaults(t, warnings, want)
	}
}

func TestFilesAreFoundAsEditorsNameThem(t *testing.T) {
	for moves, words := range map[string]string{
		"moves.yaml": "Words.txt", "Moves.YML": "words.txt.txt", "moves.yml.txt": "WORDS.TXT",
	} {
		files := folder{moves: "moves: {id: extra, category: cool}", words: "apple", "messages/EN.yaml.txt": "a: b"}
		c := files.clean(t, Options{})
		_, found := c.Roster.Move("extra")
		expect(t, moves, found, true)
		expect(t, words, c.Games.Words, []string{"apple"})
		expect(t, "messages", c.Messages["en"]["a"], "b")
	}
}

func TestFilesThatAreNotReadAreNamed(t *testing.T) {
	_, warnings, _ := folder{
		"halls.yml": "", "halls.yml.txt": "", "messages.yml": "",
		"moves.yaml": "", "moves.yml": "", "moves.example.yml": "",
	}.load(t, Options{})
	expectFaults(t, warnings, "halls.yml.txt: this file is not read; halls.yml is",
		"messages.yml: this file is not read; move it to messages/en.yml",
		"moves.yaml: this file is not read; moves.yml is")
}

func TestAMessageKeepsItsReleasedPlaceholders(t *testing.T) {
	options := Options{Messages: map[string]string{"phase.performance": "Crowd {crowd}/10"}}
	c := folder{"messages/en.yml": `phase.performance: "{Round}/{rounds}, {crowd}"`}.clean(t, options)
	expect(t, "the text", c.Messages["en"]["phase.performance"], "{round}/{rounds}, {crowd}")
}
