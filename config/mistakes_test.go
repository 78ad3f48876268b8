package config

import (
	"strconv"
	"strings"
	"testing"
)

// outcome is every fault of the files, each after "error" or "warning".
func (f folder) outcome(t *testing.T, options Options) string {
	t.Helper()
	_, warnings, faults := f.load(t, options)
	var lines []string
	for _, fault := range faults {
		lines = append(lines, "error "+fault.String())
	}
	for _, warning := range warnings {
		lines = append(lines, "warning "+warning.String())
	}
	return strings.Join(lines, "\n")
}

// wantOne requires one fault that starts with want's first word and holds the rest, or none if want is empty.
func wantOne(t *testing.T, input, got, want string) {
	t.Helper()
	kind, words, _ := strings.Cut(want, " ")
	if (got == "") != (want == "") || !strings.HasPrefix(got, kind) || !strings.Contains(got, words) ||
		strings.Contains(got, "\n") {
		t.Errorf("%s\ngave %s\nwant %s", input, got, want)
	}
}

func TestOtherPluginsPlaceholdersInCommands(t *testing.T) {
	commands := map[string]string{
		"lp user %player_uuid% parent add x":       "error write {uuid}",
		"say %points%":                             "error write {points}",
		"execute as %player_name% run say hi":      "error write {player}",
		"eco give {player} <points>":               "warning write {points}",
		"broadcast &a[player] won":                 "warning write {player}",
		`tellraw @a "Try /msg <player>"`:           "warning write {player}",
		"scoreboard players add $player wins 1":    "warning write {player}",
		"lp group default meta setprefix [Player]": "warning write {player}",
		"papi parse {player} %player_name%":        "warning write {player}",
		"msg {player} %vault_eco_balance%":         "warning the other server must fill it in",

		"give @p[tag=player,scores={points=1..}] cake":            "",
		`tellraw {player} [{"text":"50% off, 20%p","bold":true}]`: "",
		"setblock ~ ~1 ~ oak_stairs[facing=east]{Lock:a}":         "",
		"clear {player} *[damage] 1":                              "",
		"data get entity {player} Inventory[0].id":                "",
		"broadcast [Game] <gold>{player} won ${points}":           "",
		"broadcast [Player] {player}: {score}% at a.org/%C3%A9":   "",
	}
	for _, form := range []string{
		"%player%", "%player_name%", "%PLAYER_NAME%", "<player>", "[player]", "[Player]", "%p", "$player", "%player",
		"${player}", "{{player}}", "%{player}%", "$(player)", "{ player }", "<name>", "%username%",
	} {
		commands["eco give "+form+" 50"] = "error " + form + " would be sent as it is; write {player}"
	}
	for command, want := range commands {
		file := "rewards.rcon.address: localhost\nhalls.main.rewards: [{commands: " + strconv.Quote(command) + "}]"
		got := folder{"halls.yml": file}.outcome(t, environment(map[string]string{rconPasswordEnv: "sample"}))
		wantOne(t, command, got, want)
	}
}

func TestStylesAndPlaceholdersInMessages(t *testing.T) {
	options := Options{Messages: map[string]string{"hello": "Hi {player}, {percent}", "bye": "Bye"}}
	for line, want := range map[string]string{
		`hello: "Hi %player_name%"`:                    "warning write {player}",
		`hello: "Hi <player>"`:                         "warning write {player}",
		`hello: "&a[player]!"`:                         "warning write {player}",
		`hello: "Hi &a%p"`:                             "warning write {player}",
		`hello: "Hi $player"`:                          "warning write {player}",
		`hello: "Hi {0}"`:                              "warning this text takes: {percent}, {player}",
		`bye: "Bye <player>"`:                          "warning takes no placeholders",
		`bye: "<glod>Bye"`:                             "warning <gold>",
		"x:\n  bye = Bye":                              "warning en.yml:2: write a colon",
		`bye: "<gold>Try &e/msg <player></gold> [OK]"`: "",
		`hello: "[Player] <{player}> {percent}%, $5"`:  "",
	} {
		wantOne(t, line, folder{"messages/en.yml": line}.outcome(t, options), want)
	}
}

func TestEveryStyledKeyIsChecked(t *testing.T) {
	for words, want := range map[string]string{
		"<orange>A": "warning write a colour as", "%online% here": "warning takes no placeholders",
		"{player}": "warning takes no placeholders", "A<br>B<br>C": "warning has 3 lines",
		"<gradient:#ff8800:#ffee00>A</gradient> &x&f&f&8&8&0&0B": "",
	} {
		quoted := strconv.Quote(words)
		for _, files := range []folder{
			{"halls.yml": "server.motd: " + quoted},
			{"halls.yml": "halls.main.display-name: " + quoted},
			{"halls.yml": "halls.main.custom-categories.cool.display-name: " + quoted},
			{"moves.yml": "moves: [{id: a, category: cool, name: " + quoted + "}]"},
		} {
			wantOne(t, files["halls.yml"]+files["moves.yml"], files.outcome(t, Options{}), want)
		}
	}
}

func TestACategoryWithoutMoves(t *testing.T) {
	const (
		own  = "halls:\n  main:\n    custom-categories:\n      magic: "
		move = "moves: [{id: trick, category: magic}]\n"
	)
	for _, test := range [][3]string{
		{own + "{}", "", "warning halls.yml:4: halls.main.custom-categories.magic: no move suits"},
		{own + "{related: mining}", "", "warning write magic: {related: [clever]}"},
		{"halls.main.categories: [cool, mining]", "", "warning no move suits the category mining"},
		{own + "{}", move, "warning list one in a partner's moves"},
		{own + "{}", move + "partners: [{id: a, entity: cat, moves: [trick, moon_howl, tail_wag, scent_trail]}]", ""},
		{own + "{related: clever}", "", ""},
	} {
		got := folder{"halls.yml": test[0], "moves.yml": test[1]}.outcome(t, Options{})
		wantOne(t, test[0]+"\n"+test[1], got, test[2])
	}
}

func TestALearntMoveNeedsOneToReplace(t *testing.T) {
	const ox = "partners:\n  - id: ox\n    entity: cow\n    moves: [moon_howl, tail_wag, scent_trail, thunder_growl]\n"
	for learns, want := range map[string]string{
		"[ember_dash, box_trick]":   "",
		"[petal_skip]":              "error moves.yml:5: partners[1].learns: petal_skip has no move to replace",
		"[ember_dash, summit_leap]": "error summit_leap has no move to replace",
		"[tail_wag]":                "error tail_wag has no move to replace",
		"[ember_dush]":              "error ember_dash",
	} {
		got := folder{"halls.yml": "", "moves.yml": ox + "    learns: " + learns}.outcome(t, Options{})
		wantOne(t, learns, got, want)
	}
}

func TestAGuessedKeyLeadsToTheRealOne(t *testing.T) {
	for yaml, want := range map[string]string{
		"server-port: 25566":               "error unknown key (use server.listen)",
		"server: {online-mode: false}":     "error unknown key (use server.auth)",
		"server: {white-list: true}":       "error unknown key (use server.allow-list)",
		"ops: [Ada]":                       "error unknown key (use server.admins)",
		"web: {port: 8080}":                "error unknown key; allowed here: listen",
		"lobby: my.schem":                  "error not a single value; allowed here: music, volume, schematic",
		"halls.main.minigames.rhythm: abc": "error not a single value; allowed here: view, nbs-file",
	} {
		wantOne(t, yaml, folder{"halls.yml": yaml}.outcome(t, Options{}), want)
	}
}
