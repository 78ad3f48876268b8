package config

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// TestReferenceIsInStep fills in each <!-- keys NAME... --> block of the page.
func TestReferenceIsInStep(t *testing.T) {
	const path = "../docs/admin/config.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	tables := referenceTables(all.Games())
	block := regexp.MustCompile(`(?s)<!-- keys (.+?) -->.*?<!-- end -->`)
	filled := block.ReplaceAllStringFunc(yamlread.Decode(page), func(old string) string {
		names := strings.Fields(block.FindStringSubmatch(old)[1])
		var rows []row
		for _, name := range names {
			for _, r := range tables[name] {
				if len(names) > 1 { // sections that share a table are told apart by their names
					r.key = "`" + name + "." + r.key[1:]
				}
				rows = append(rows, r)
			}
			delete(tables, name)
		}
		return fmt.Sprintf("<!-- keys %s -->\n%s<!-- end -->", strings.Join(names, " "), markdown(names[0], rows))
	})
	for name := range tables {
		t.Errorf("%s has no block for %s", path, name)
	}
	expectFile(t, path, filled)
}

type row struct{ key, value, help string }

// markdown writes one row for keys that read alike.
func markdown(name string, rows []row) string {
	heading := cmp.Or(map[string]row{
		"prizes":     {"Game", "`points`", "`shortest-game`"},
		"rewards-of": {"Reward", "Only for", "More placeholders"},
	}[name], row{"Key", "Default (allowed)", "Meaning"})
	merged := []row{heading, {"---", "---", "---"}}
	for _, r := range rows {
		alike := func(other row) bool { return other.value == r.value && other.help == r.help }
		if i := slices.IndexFunc(merged, alike); i >= 0 {
			merged[i].key += ", " + r.key
		} else {
			merged = append(merged, r)
		}
	}
	var out strings.Builder
	for _, r := range merged {
		fmt.Fprintf(&out, "| %s | %s | %s |\n", r.key, r.value, r.help)
	}
	return out.String()
}

// A reference collects rows by table. The keys of a reward, and games' own, have tables apart from their sections.
type reference map[string][]row

func referenceTables(games minigames.List) reference {
	// A sample game of each sort shows the keys that games share.
	samples := minigames.List{{ID: "GAME"}, {ID: "ARCADE-GAME", Family: minigames.Arcade}}
	shared := &loader{Options: Options{Games: samples}, config: defaults(".", samples)}
	shared.config.Shop.Items = nil // the page links to them
	l := &loader{Options: Options{Games: games}, config: defaults(".", games)}
	tables := reference{}
	for _, k := range shared.root().keys() {
		switch k.name {
		case "halls": // A hall's default pool and mapping need the real ids, without their settings.
			bare := &loader{config: l.config}
			for _, id := range games.IDs() {
				bare.Games = append(bare.Games, &minigames.Definition{ID: id})
			}
			k.value = bare.halls(new([]Hall))
		case "cups":
			k.value = l.cups(new([]Cup))
		}
		if k.keys != nil {
			tables.add(k.name, "", k.keys())
		}
	}
	tables.generalise(games[0].ID, games.IDs()[1:])
	for _, game := range games {
		tables.addGame(l, game)
	}
	tables.add("moves", "", l.newRosterReader(nil).root(new(contest.Roster)).keys())
	return tables
}

// generalise leaves one row for a key that every game has.
func (ref reference) generalise(first string, others []string) {
	drop := func(table, pattern string) {
		matches := regexp.MustCompile(pattern).MatchString
		ref[table] = slices.DeleteFunc(ref[table], func(r row) bool { return matches(r.key) })
	}
	drop("games", `ARCADE-GAME.(enabled|vip-only|permission|view)`)
	drop("halls", `minigames\.(`+strings.Join(others, "|")+`)\.`)
	for i, r := range ref["halls"] {
		ref["halls"][i].key = strings.Replace(r.key, "."+first+".", ".GAME.", 1)
	}
	for i, r := range ref["games"] {
		if strings.Contains(r.key, ".points") || strings.Contains(r.key, ".shortest-game") {
			ref["games"][i].value = regexp.MustCompile("`.*`").ReplaceAllString(r.value, "below")
		}
	}
}

func (ref reference) addGame(l *loader, game *minigames.Definition) {
	for _, setting := range game.Settings {
		usual := defaultSettings(game)
		v := l.setting(setting, usual)
		byRank := []string{showDefault(v)}
		for rank := 1; setting.Harder != [3]string{} && rank <= int(contest.Master); rank++ {
			harder := game.Harder(minigames.Setup{Settings: usual}, rank)
			byRank = append(byRank, showDefault(l.setting(setting, harder.Settings)))
		}
		if len(setting.Choices) > 8 { // the help describes them
			v.allowed = ""
		}
		help := strings.TrimSuffix(setting.Help, ".") + "."
		help = strings.ToUpper(help[:1]) + help[1:]
		ref["settings"] = append(ref["settings"],
			row{code(game.ID + "." + setting.Key), cell(strings.Join(byRank, ", "), v.allowed), help})
	}
	if free := l.config.Games.ByID[game.ID]; game.Family == minigames.Arcade {
		ref["prizes"] = append(ref["prizes"],
			row{code(game.ID), fmt.Sprint(free.Points), yamlread.FormatDuration(free.ShortestGame)})
	}
}

func (ref reference) add(table, prefix string, keys []key) {
	for _, k := range keys {
		var inner []key
		if k.keys != nil {
			inner = slices.Clone(k.keys())
		}
		path := prefix + k.name
		switch {
		case slices.ContainsFunc(inner, func(k key) bool { return k.name == "wait-for-player" }):
			ref[table] = append(ref[table], row{code(path), "[rewards](#rewards)", k.help})
			ref.addReward(table+"."+path, inner)
			continue
		case isUniform(inner):
			ref[table] = append(ref[table], keyRow(path, k, uniformCell(inner)))
			continue
		case k.allowed != "" && k.allowed != "list" || k.entry != "":
			ref[table] = append(ref[table], keyRow(path, k, cell(showDefault(k.value), k.allowed)))
		}
		for i := range inner {
			inner[i].restart = inner[i].restart || k.restart
		}
		if k.entry != "" {
			path += "." + k.entry
		} else if k.allowed != "" {
			path += "[]"
		}
		ref.add(table, path+".", inner)
	}
}

// addReward lists what only this reward has: the keys before commands, and some placeholders.
func (ref reference) addReward(path string, keys []key) {
	first := slices.IndexFunc(keys, func(k key) bool { return k.name == "commands" })
	var filters []string
	for _, k := range keys[:first] {
		filters = append(filters, cell(code(k.name), strings.TrimPrefix(k.allowed, "list: ")))
	}
	common := []string{"{player}", "{uuid}", "{points}", "{id}"}
	own := slices.DeleteFunc(placeholders().FindAllString(keys[first].help, -1), func(name string) bool {
		return slices.Contains(common, name)
	})
	ref["rewards-of"] = append(ref["rewards-of"],
		row{code(path), strings.Join(filters, ", "), strings.Join(own, ", ")})
	keys[first].help = "Run over RCON, with " + strings.Join(common, ", ") + "."
	ref["reward"] = nil
	ref.add("reward", "", keys[first:])
}

// isUniform tells whether a section's keys all have defaults and one range, and so fit in one row.
func isUniform(keys []key) bool {
	return len(keys) > 1 && !slices.ContainsFunc(keys, func(k key) bool {
		return k.allowed != keys[0].allowed || showDefault(k.value) == ""
	})
}

func uniformCell(keys []key) string {
	var pairs []string
	for _, k := range keys {
		pairs = append(pairs, k.name+": "+strings.Trim(showDefault(k.value), "`"))
	}
	return cell(code("{"+strings.Join(pairs, ", ")+"}"), keys[0].allowed)
}

func keyRow(path string, k key, value string) row {
	r := row{code(path), value, k.help}
	if k.restart {
		r.key += "†"
	}
	if found := regexp.MustCompile(`^(.*) (CONTESTHALL_\w+) overrides it.$`).FindStringSubmatch(k.help); found != nil {
		r.key, r.help = r.key+", "+code(found[2]), found[1]
	}
	if strings.HasSuffix(k.help, " the id.") { // the sample's default is not the reader's
		r.value = cell("", k.allowed)
	}
	return r
}

// cell leaves out what the default shows or the page says once.
func cell(usual, allowed string) string {
	if strings.HasPrefix(usual, "`[") {
		allowed = strings.TrimPrefix(allowed, "list: ")
	}
	switch {
	case usual == "" && allowed != "":
		return "(" + allowed + ")"
	case slices.Contains([]string{"", "true or false", "0 to 10000", "1", "games", "categories"}, allowed):
		return usual
	}
	return usual + " (" + allowed + ")"
}

func code(text string) string { return "`" + text + "`" }

func showDefault(v value) string {
	encoded, _ := object{{"", withUnits(v.show())}}.MarshalJSON()
	text := strings.NewReplacer(`":`, ": ", `"`, "", ",", ", ").Replace(strings.ReplaceAll(string(encoded), "\n", ""))
	text = strings.TrimSuffix(strings.TrimPrefix(text, "{: "), "}")
	if slices.Contains([]string{"", "null", "[]", "{}"}, text) {
		return ""
	}
	return code(text)
}

func withUnits(shown any) any {
	switch shown := shown.(type) {
	case millis:
		return yamlread.FormatDuration(time.Duration(shown) * time.Millisecond)
	case []any:
		for i := range shown {
			shown[i] = withUnits(shown[i])
		}
	}
	return shown
}
