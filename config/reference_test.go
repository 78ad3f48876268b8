package config

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite halls.schema.json and the tables of docs/admin/config.md")
	os.Exit(m.Run())
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || yamlread.Decode(got) != want {
		t.Errorf("%s is out of step with the code; run: go test ./config -update", path)
	}
}

func TestSchemaIsInStep(t *testing.T) {
	schema, err := Schema(all.Games())
	if err != nil {
		t.Fatal(err)
	}
	expectFile(t, "../halls.schema.json", string(schema))
}

// TestReferenceIsInStep fills in each <!-- keys NAME --> block of the page.
func TestReferenceIsInStep(t *testing.T) {
	const path = "../docs/admin/config.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	tables := referenceTables(all.Games())
	block := regexp.MustCompile(`(?s)<!-- keys (\S+) -->.*?<!-- end -->`)
	filled := block.ReplaceAllStringFunc(yamlread.Decode(page), func(old string) string {
		name := block.FindStringSubmatch(old)[1]
		defer delete(tables, name)
		heading := "| Key | Default | Allowed | Meaning |\n| --- | --- | --- | --- |\n"
		if name == "ranks" {
			heading = "| Key | Normal | Super | Hyper | Master |\n| --- | --- | --- | --- | --- |\n"
		}
		return fmt.Sprintf("<!-- keys %s -->\n%s%s<!-- end -->", name, heading, tables[name])
	})
	for name := range tables {
		t.Errorf("%s has no block for %s", path, name)
	}
	expectFile(t, path, filled)
}

// referenceTables gives the rows for each section. Games' own keys have tables apart from the sections that hold them.
func referenceTables(games minigames.List) map[string]string {
	// A sample game of each sort shows the keys that games share.
	samples := minigames.List{{ID: "GAME"}, {ID: "ARCADE-GAME", Family: minigames.Arcade}}
	shared := &loader{Options: Options{Games: samples}, config: defaults(".", samples)}
	tables := map[string]string{}
	for _, k := range shared.root().keys() {
		if k.keys != nil {
			tables[k.name] = rows("", k.keys())
		}
	}
	repeated := regexp.MustCompile("(?m)^\\| `ARCADE-GAME.(enabled|vip-only|view)`.*\n")
	perGame := regexp.MustCompile("(`ARCADE-GAME.(points|shortest-game)` \\|)[^|]*")
	tables["games"] = perGame.ReplaceAllString(repeated.ReplaceAllString(tables["games"], ""), "$1 by game ")

	l := &loader{Options: Options{Games: games}, config: defaults(".", games)}
	// A hall's default pool and mapping follow the list, so its table needs the real ids, without their settings.
	var bare minigames.List
	for _, id := range games.IDs() {
		bare = append(bare, &minigames.Definition{ID: id})
	}
	tables["halls"] = rows("", (&loader{Options: Options{Games: bare}, config: l.config}).halls(new([]Hall)).keys())
	tables["cups"] = rows("", l.cups(new([]Cup)).keys())
	views := regexp.MustCompile("(?m)^\\| `minigames\\.[a-z]+\\.view`.*\n")
	tables["halls"] = views.ReplaceAllString(
		strings.Replace(tables["halls"], "."+games[0].ID+".view`", ".GAME.view`", 1), "")
	tables["settings"], tables["prizes"] = "", ""
	for _, game := range games {
		tables["settings"] += rows(game.ID+".", l.settingKeys(game, defaultSettings(game), nil, ""))
		tables["ranks"] += rankRows(game)
		keys := l.freePlay(game, l.config.Games.ByID[game.ID])
		tables["prizes"] += rows(game.ID+".", slices.DeleteFunc(keys, func(k key) bool {
			return k.name != "points" && k.name != "shortest-game"
		}))
	}
	tables["moves"] = rows("", l.newRosterReader(nil).root(new(contest.Roster)).keys())
	return tables
}

func rankRows(game *minigames.Definition) (out string) {
	for _, setting := range game.Settings {
		if setting.Harder == [3]string{} {
			continue
		}
		out += fmt.Sprintf("| `%s.%s` |", game.ID, setting.Key)
		for rank := range int(contest.Master) + 1 {
			harder := game.Harder(minigames.Setup{Settings: defaultSettings(game)}, rank)
			out += " " + harder.Settings[setting.Key] + " |"
		}
		out += "\n"
	}
	return out
}

func rows(prefix string, keys []key) string {
	var out strings.Builder
	for _, k := range keys {
		if k.allowed != "" || k.entry != "" {
			fmt.Fprintf(&out, "| `%s%s` | %s | %s | %s |\n", prefix, k.name, showDefault(k), k.allowed, k.description())
		}
		if k.keys == nil {
			continue
		}
		inner := slices.Clone(k.keys())
		for i := range inner {
			inner[i].restart = inner[i].restart || k.restart
		}
		switch {
		case k.entry != "":
			out.WriteString(rows(prefix+k.name+"."+k.entry+".", inner))
		case k.allowed != "":
			out.WriteString(rows(prefix+k.name+"[].", inner))
		default:
			out.WriteString(rows(prefix+k.name+".", inner))
		}
	}
	return out.String()
}

func showDefault(k key) string {
	shown := k.show()
	if length, ok := shown.(millis); ok {
		return "`" + yamlread.FormatDuration(time.Duration(length)*time.Millisecond) + "`"
	}
	encoded, _ := object{{"", shown}}.MarshalJSON()
	text := strings.NewReplacer(`":`, ": ", `"`, "", ",", ", ").Replace(strings.ReplaceAll(string(encoded), "\n", ""))
	text = strings.TrimSuffix(strings.TrimPrefix(text, "{: "), "}")
	unset := slices.Contains([]string{"", "null", "[]", "{}", "HALL", "CATEGORY"}, text)
	if unset || strings.HasSuffix(k.help, "by the id.") {
		return ""
	}
	return "`" + text + "`"
}

func TestExample(t *testing.T) {
	dir := t.TempDir()
	library := music.NewLibrary(filepath.Join(dir, "music"))
	options := Options{Games: all.Games(), CheckSong: func(name string) error {
		_, err := library.Track(name)
		return err
	}}
	example, warnings, err := Parse(filepath.Join(dir, "halls.yml"), contesthall.ExampleConfig(), options)
	if err != nil || warnings != nil {
		t.Fatalf("%v\n%v", err, warnings)
	}
	expect(t, "halls", len(example.Halls), 3)
	empty, _, _ := Parse(filepath.Join(dir, "halls.yml"), nil, options)
	for _, hall := range example.Halls {
		if hall.fixedBand || len(hall.fixedKeys) > 0 {
			t.Errorf("the hall %s fixes its band or %v, so ranks would not change them", hall.ID, hall.fixedKeys)
		}
	}
	example.Halls, example.Roles = example.Halls[:1], nil
	expect(t, "the example's first hall and its other sections", effective(t, example), effective(t, empty))
}

func TestDefaultSongsAreBuiltIn(t *testing.T) {
	c, library := clean(t, ""), music.NewLibrary("")
	m := c.Halls[0].Music
	songs := []string{c.Lobby.Music, m.Registration, m.Introduction, m.Judging, m.Results}
	for _, song := range m.Appeal {
		songs = append(songs, song)
	}
	for _, song := range songs {
		if _, err := library.Track(song); err != nil {
			t.Error(err)
		}
	}
}

func TestEveryGameAcceptsItsOwnDefaults(t *testing.T) {
	path, options := filepath.Join(t.TempDir(), "halls.yml"), Options{Games: all.Games()}
	usual, _, _ := Parse(path, nil, options)
	shown, err := json.MarshalIndent(usual, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	again, warnings, err := Parse(path, shown, options)
	if err != nil || warnings != nil {
		t.Fatalf("%v\n%v", err, warnings)
	}
	expect(t, "read back", effective(t, again), effective(t, usual))
}

func TestTheSamplesInTheReferenceLoad(t *testing.T) {
	page, err := os.ReadFile("../docs/admin/config.md")
	samples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(yamlread.Decode(page), -1)
	if err != nil || len(samples) == 0 {
		t.Fatal("no samples", err)
	}
	options := environment(map[string]string{rconPasswordEnv: "sample"})
	options.Games = all.Games()
	for _, sample := range samples {
		name := "halls.yml"
		if strings.HasPrefix(sample[1], "moves:") {
			name = "moves.yml"
		}
		folder{name: sample[1]}.clean(t, options)
	}
}
