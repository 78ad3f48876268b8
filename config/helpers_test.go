package config

import (
	"encoding/json"
	"errors"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// testGames has one of each kind of setting, so that these tests do not change with the real games.
func testGames() minigames.List {
	number := func(key string, kind minigames.SettingKind, usual string, least, most float64) minigames.Setting {
		return minigames.Setting{Key: key, Kind: kind, Default: usual, Min: least, Max: most}
	}
	return minigames.List{
		{ID: "rhythm", Name: "Rhythm Challenge", Settings: []minigames.Setting{
			{Key: "nbs-file", Kind: minigames.SongSetting, Default: "contest_rhythm.nbs"},
			{
				Key: "difficulty", Kind: minigames.ChoiceSetting, Default: "medium",
				Choices: []string{"easy", "medium", "hard"},
			},
			number("note-speed", minigames.DecimalSetting, "1", 0.25, 4),
			number("perfect-window", minigames.MillisSetting, "100", 10, 1000),
		}},
		{ID: "timing", Name: "Appeal Timing", Settings: []minigames.Setting{
			number("perfect-window.start", minigames.DecimalSetting, "8", 0, 10),
			number("perfect-window.end", minigames.DecimalSetting, "10", 0, 10),
		}, Validate: func(s minigames.Settings) error {
			if s.Float("perfect-window.start") >= s.Float("perfect-window.end") {
				return errors.New("the window must start before it ends")
			}
			return nil
		}},
		{ID: "wave", Name: "Audience Wave"}, {ID: "sequence", Name: "Sequence Building"},
		{ID: "balance", Name: "Balance Precision"},
		{ID: "whack", Name: "Whack", Activities: []string{"mining"}},
		{ID: "steady", Name: "Steady", Activities: []string{"field-medicine"}},
		{
			ID: "merge", Name: "Merge", Family: minigames.Arcade,
			Prize:    minigames.Prize{Points: 20, ShortestGame: 15000},
			Settings: []minigames.Setting{number("target", minigames.WholeSetting, "256", 8, 65536)},
			Validate: func(s minigames.Settings) error {
				if bits.OnesCount(uint(s.Int("target"))) != 1 {
					return errors.New("target must be a power of two")
				}
				return nil
			},
		},
	}
}

// A folder is the files of a config, by name.
type folder map[string]string

// load writes the files and loads their halls.yml. The faults it returns name files without their folder.
func (f folder) load(t *testing.T, options Options) (config *Config, warnings, faults Faults) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	if options.Games == nil {
		options.Games = testGames()
	}
	config, warnings, err := Parse(filepath.Join(dir, "halls.yml"), []byte(f["halls.yml"]), options)
	if errors.As(err, &faults); (config == nil) != (len(faults) > 0) {
		t.Fatalf("got config %v with error %v", config, err)
	}
	for _, list := range []Faults{warnings, faults} {
		for i := range list {
			list[i].File = filepath.Base(list[i].File)
		}
	}
	return config, warnings, faults
}

// clean loads files that must have nothing wrong, but for categories that were left without moves to be brief.
func (f folder) clean(t *testing.T, options Options) *Config {
	t.Helper()
	config, warnings, faults := f.load(t, options)
	warnings = slices.DeleteFunc(warnings, func(f Fault) bool { return strings.HasPrefix(f.Message, "no move suits") })
	if len(warnings)+len(faults) > 0 {
		t.Fatalf("%s\ngave\n%v\n%v", f["halls.yml"], faults, warnings)
	}
	return config
}

func clean(t *testing.T, yaml string) *Config {
	t.Helper()
	return folder{"halls.yml": yaml}.clean(t, Options{})
}

func effective(t testing.TB, config *Config) string {
	t.Helper()
	shown, err := json.Marshal(config)
	if err != nil {
		t.Fatal(err)
	}
	return string(shown)
}

func environment(variables map[string]string) Options {
	return Options{Getenv: func(name string) string { return variables[name] }}
}
