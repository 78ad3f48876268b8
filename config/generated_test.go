package config

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contesthall/contesthall"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/input/yamlread"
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
