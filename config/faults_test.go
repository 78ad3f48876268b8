package config

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/engine/world"
)

// expectFaults wants one fault for each text, in order, that holds it.
func expectFaults(t *testing.T, got Faults, want ...string) {
	t.Helper()
	ok := len(got) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = strings.Contains(got[i].String(), want[i])
	}
	if !ok {
		t.Errorf("got\n%v\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func TestEveryFaultIsListedAtOnce(t *testing.T) {
	_, warnings, faults := folder{"halls.yml": `halls:
  main:
    display-name: &6Gold Hall
    rounds: 1.9
	  copies: 2
    minigames:
      score-wieght: 0.2
      skip-penalty: 50
      pool: [rythm]
    rounds: 3
server:
  motd: #ff0000
  auth: velocty
games:
  merge: {target: 7}
---
web:
`}.load(t, Options{})
	expectFaults(t, faults,
		`halls.yml:3: halls.main.display-name: text that starts with & needs "quotes" around it`,
		`halls.yml:4: halls.main.rounds: "1.9" is not allowed; use a whole number from 1 to 20`,
		`halls.yml:5: this line is indented with a tab`,
		`halls.yml:7: halls.main.minigames.score-wieght: unknown key (did you mean "score-weight"?); `+
			`allowed here: selection-mode, `,
		`halls.yml:8: halls.main.minigames.skip-penalty: 50 is out of range; `+
			`use a number from 0 to 1 (did you mean 50%?)`,
		`halls.yml:9: halls.main.minigames.pool[1]: "rythm" is not a game (did you mean "rhythm"?); `+
			`use one of: rhythm, timing, `,
		`halls.yml:10: halls.main.rounds: this key is already set on line 4`,
		`halls.yml:12: server.motd: text that starts with # needs "quotes"`,
		`halls.yml:13: server.auth: "velocty" is not allowed (did you mean "velocity"?); `+
			`use one of: auto, online, offline, velocity`,
		`halls.yml:16: a second document starts here`,
	)
	expectFaults(t, warnings, "halls.yml:15: games.merge.target: 7 is out of range; "+
		"use a whole number from 8 to 65536; the default, 256, is used")
}

func TestOneMistakeIsOneFault(t *testing.T) {
	const hall, rcon = "halls:\n  main:\n    ", "\nrewards.rcon: {address: 25575, password-file: secret}"
	for yaml, want := range map[string]string{
		"version: 2":                                  "this file is version 2, and this release reads version 1",
		hall + "minigames:\n\tplaylist: [cool]":       "indented with a tab",
		hall + "rounds: 3\n\tcopies: 2":               "halls.yml:4: this line is indented with a tab",
		"- server":                                    "not a list",
		"server: on":                                  "server: this needs key: value lines",
		"rounds: 3":                                   "it belongs under halls.HALL",
		"server.address: 0.0.0.0":                     "players cannot connect to this",
		"server.listen: 127.0.0.1:99999":              "not an address",
		"server.listen: 127.0.0.1.25565":              "not an address",
		"server.admins: Steve Alex":                   "put commas between names",
		"server.auth: velocity":                       "velocity needs the proxy's secret",
		"server.icon: missing.png":                    "cannot read",
		"server.language: Spanish":                    "not a locale",
		"server.motd: [a, b, c]":                      "this text has 3 lines",
		"server.motd: &6Hello":                        "starts with &",
		"server.log.level: verbose":                   "use one of: debug, info, warn, error",
		"storage.url: mysql://127.0.0.1/db":           "starts with postgres:// or postgresql://",
		"storage.replay-retention: 30":                "did you mean 30d?",
		"rewards.rcon.address: 25575":                 "RCON needs its password",
		"rewards.webhook.url: http://127.0.0.1:1/":    "webhooks are signed",
		"games.merge.points: 10001":                   "from 0 to 10000",
		"games.wave.points: 1":                        "allowed here: enabled, vip-only",
		"games.activities.digging: mining":            `(did you mean "whack"?)`,
		"games.word-list: missing.txt":                "cannot read",
		`lobby.schematic: "C:\new\table.schem"`:       "a backslash is special",
		"lobby.music: ../secret.nbs":                  "outside music/",
		"halls: {'a/b': }":                            "cannot be an id",
		"halls: {a-b: , A_B: }":                       "already set",
		hall + "contestants: {min: 6}":                "min is 6, which is more than max, 4",
		hall + "contestants: {min: 6, max: 9}":        "9 is out of range",
		hall + "categories: []":                       "at least one category",
		hall + "categories: [coool]":                  `(did you mean "cool"?)`,
		hall + "categories: [spooky]":                 "make it your own under category-mapping",
		hall + "music.appeal.cuet: cute":              `(did you mean "cute"?)`,
		hall + "custom-categories.a.related: [tuogh]": `(did you mean "tough"?)`,
		hall + "custom-categories.a.colour: #ff0000":  "starts with #",
		hall + "custom-categories.a.colour: gold":     "use one of: white, ",

		hall + "minigames: {score-weight: 0,2}":                      "write 0.2, not 0,2",
		hall + "minigames: {selection-mode: random, pool: []}":       "needs at least one game",
		hall + "minigames.category-mapping.beuty: wave":              `(did you mean "beauty"?)`,
		hall + "minigames.category-mapping.cool: chess":              "is not a game; use one of",
		hall + "minigames.timing.perfect-window: {start: 9, end: 8}": "must start before it ends",
		hall + "minigames: {wave: , Audience Wave: }":                "already set",
		hall + "minigames.wave.speed: 2":                             "allowed here: view",
		hall + "minigames.rhythm.nbs-file: ''":                       "this needs a song",
		hall + "schematic: a\n    positions.stage: 1 2":              "this has 2",
		hall + "schematic: a\n    positions.stage: 1 ~ 3":            `"~" is not allowed in a position`,
		hall + "rewards: {commands: say hi}":                         "set rewards.rcon.address",
		hall + "rewards: {webhook: on}":                              "set rewards.webhook.url",
		hall + "rewards: {discord: on}":                              "set rewards.discord.url-file",
		hall + "rewards.commands: give {playr} cake" + rcon: `unknown placeholder "{playr}" ` +
			`(did you mean "player"?)`,
		hall + "rewards.commands: give %player% cake" + rcon: "write {player}",
		hall + `rewards.commands: "say a\nop b"` + rcon:      "this text has 2 lines",
		"games.merge.rewards.commands: say {place}" + rcon:   `unknown placeholder "{place}"`,
	} {
		t.Run(want, func(t *testing.T) {
			_, warnings, faults := folder{"halls.yml": yaml, "secret": "sample"}.load(t, Options{})
			expectFaults(t, faults, want)
			expectFaults(t, warnings)
		})
	}
}

func TestWarningsLeaveAConfig(t *testing.T) {
	for yaml, want := range map[string]string{
		"halls.main.phases.registration: 30":                            "a bare 30 means milliseconds; write 30s",
		"halls.main.display-name: Hall #1":                              "everything from # on is a comment",
		"halls.main.positions.stage: 1 2 3":                             "no effect without a schematic",
		"halls.main.categories: [cool, Cool]":                           "listed twice",
		"halls.main.rewards: {places: 1}":                               "sends nothing",
		"halls.main: {categories: cool, custom-categories: {spooky: }}": "not on offer",
		"server: {auth: offline, listen: 0.0.0.0}":                      "can join under any name",
		"server.allow-list.names: Alex":                                 "until you add enabled: true",
		"halls: {a: {phasse: &p {turn: 1s}}, b: {phases: *p}}":          `(did you mean "phases"?)`,
		"server.language: fr":                                           "write messages/fr.yml",
	} {
		_, warnings, faults := folder{"halls.yml": yaml}.load(t, Options{Locales: []string{"en"}})
		expectFaults(t, faults)
		expectFaults(t, warnings, want)
	}
}

func TestAnUnusableTargetFallsBack(t *testing.T) {
	for _, target := range []string{"4", "131072", "100", "-8"} {
		file := "games.merge.target: " + target + "\nhalls.main.minigames.merge.target: " + target
		c, warnings, _ := folder{"halls.yml": file}.load(t, Options{})
		expectFaults(t, warnings, "halls.yml:1: games.merge.target", "8 to 65536")
		targets := []string{c.Games.ByID["merge"].Settings["target"], c.Halls[0].Settings["merge"]["target"]}
		expect(t, target, targets, []string{"256", "256"})
	}
}

func TestCommandsKeepTheirOtherBraces(t *testing.T) {
	const command = `/tellraw {Player} {"text":"{place}", extra:[{text:a}]}`
	c := folder{"halls.yml": "rewards.rcon.address: 25575\nhalls.main.rewards.commands: '" + command + "'"}.
		clean(t, environment(map[string]string{rconPasswordEnv: "sample"}))
	expect(t, "command", c.Halls[0].Rewards[0].Commands,
		[]string{`tellraw {player} {"text":"{place}", extra:[{text:a}]}`})
}

func TestSongsAndBuildsAreCheckedOnTheirLines(t *testing.T) {
	_, warnings, faults := folder{"halls.yml": `lobby:
  music: lost.nbs
  schematic: lobby.schem
halls:
  main:
    minigames: {rhythm: {nbs-file: lost.nbs}}
    music: {judging: found.nbs, appeal: {cool: lost.nbs}}
    schematic: hall.schem
    positions: {stage: 1 99 1}
`}.load(t, Options{
		CheckSong: func(name string) error {
			if name == "found.nbs" {
				return nil
			}
			return errors.New("no song " + name)
		},
		CheckLobby: func(l Lobby) ([]string, error) {
			return []string{filepath.Base(l.Schematic) + " has a new block"}, nil
		},
		CheckHall: func(h Hall) ([]string, error) {
			if h.Positions.Stage.Y == 99 {
				outside := &world.SpotError{Name: "stage", Problem: "is outside"}
				return nil, errors.Join(errors.New("it is damaged"), outside)
			}
			return nil, nil
		},
	})
	expectFaults(t, faults, ":2: lobby.music: no song lost.nbs", ":6: halls.main.minigames.rhythm.nbs-file: no song",
		":7: halls.main.music.appeal.cool: no song", ":8: halls.main.schematic: it is damaged",
		":9: halls.main.positions.stage: is outside")
	expectFaults(t, warnings, ":3: lobby.schematic: lobby.schem has a new block")
}

func TestAFileThatCannotBeReadIsAFault(t *testing.T) {
	path := filepath.Join(t.TempDir(), "halls.yml")
	_, _, err := Load(path, Options{})
	if faults, ok := errors.AsType[Faults](err); !ok || len(faults) != 1 || faults[0].File != path {
		t.Errorf("got %v", err)
	}
}

func TestALongListOfFaultsIsCutShort(t *testing.T) {
	_, _, faults := folder{"halls.yml": "server.admins:\n" + strings.Repeat("- two words\n", 1000)}.load(t, Options{})
	if len(faults) != 201 || !strings.Contains(faults.Error(), "only the first 200") {
		t.Errorf("got %d faults", len(faults))
	}
}

func TestAPlaylistHoldsFiveHundredSongs(t *testing.T) {
	playlist := func(songs int) string {
		return "halls.main.minigames.playlist: [" + strings.Repeat("a.nbs, ", songs-1) + "a.nbs]"
	}
	if songs := len(clean(t, playlist(500)).Halls[0].Playlist); songs != 500 {
		t.Errorf("it has %d songs", songs)
	}
	_, _, faults := folder{"halls.yml": playlist(501)}.load(t, Options{})
	if len(faults) != 1 || faults[0].Message != "this list has 501 items; use at most 500" {
		t.Errorf("got %v", faults)
	}
}
