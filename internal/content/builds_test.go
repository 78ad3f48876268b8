package content_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/nbt"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames/all"
)

// loadWithFloor loads a config beside floor.schem, a square of one block, and returns its warnings.
func loadWithFloor(t *testing.T, config string, side int, block string) (*content.Snapshot, string) {
	t.Helper()
	floor, err := nbt.Marshal(map[string]any{
		"Version": int32(2), "Width": int16(side), "Height": int16(1), "Length": int16(side),
		"Palette": map[string]int32{block: 0}, "BlockData": make([]byte, side*side),
	})
	dir := t.TempDir()
	path := filepath.Join(dir, "halls.yml")
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "floor.schem"), floor, 0o600),
		os.WriteFile(path, []byte(config), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	loader, err := content.NewLoader(path, false, all.Games(), protocol.NewVersions())
	if err != nil {
		t.Fatal(err)
	}
	loaded, warnings, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	return loaded, warnings.Error()
}

func TestWarningsAboutBuilds(t *testing.T) {
	const lobby, hall = "lobby.schematic: floor.schem\n", "halls.main.schematic: floor.schem\n"
	for _, test := range []struct {
		config, block string
		side, count   int
		want          string
	}{
		{lobby + hall, "cauldron[level=0]", 31, 0, ""},
		{lobby, "create:shaft", 31, 1, "see a stand-in for create:shaft"},
		{lobby, "stone", 3, 2, "too small: there is no free floor for 22 of the 25 booths"},
		{hall, "stone", 3, 1, "no free floor for 3 of the podium's 3 places, 20 of the 20 seats;"},
		{hall + "halls.main.contestants.max: 8", "stone", 7, 1, "only 7 of the 8 contestants fit side by side"},
	} {
		_, got := loadWithFloor(t, test.config, test.side, test.block)
		if strings.Count(got, "halls.yml") != test.count || !strings.Contains(got, test.want) {
			t.Errorf("%s on %d of %s gave\n%s\nwant %q", test.config, test.side, test.block, got, test.want)
		}
	}
}

func TestACategorysNameIsStyledAndAPlayersWordsAreNot(t *testing.T) {
	loaded, _ := loadWithFloor(t, `halls.main.custom-categories.cool.display-name: "<aqua>Icy"`, 1, "stone")
	language := lang.NewCatalog(lang.English, lang.Sources{lang.English: {
		"category.cool": "Cool", "test": "{category}<gradient:red:blue>:{player}",
	}}).For(lang.English)
	const typed = "<b>&x&f&f&8&8&0&0{category}"
	cool := loaded.Config.Halls[0].Categories[0].Category
	got := language.Say("test", messages.Category(cool), messages.Player(typed))
	want := text.Text{{Text: "Icy", Color: "aqua"}, {Text: ":", Color: "#ff5555"}, {Text: typed, Color: "#5555ff"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
