package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func generateFrom(t *testing.T, change func(name, content string) string) (string, error) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "reports"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"reports/packets.json": `{"play": {"serverbound": {
			"minecraft:chat": {"protocol_id": 1}, "minecraft:pong": {"protocol_id": 0}}}}`,
		"1.json": `{"mapping": "m", "data": "d", "fullRegistries": true,
			"serverbound": {"play": ["chat"]}, "clientbound": {"play": ["ping"]},
			"registries": [{"name": "song", "entries": ["cat"]}], "tags": {"block": {"steps": ["new_slab"]}}}`,
		"mapping-m.json": `{"blockstates": ["air", "old_slab[type=top]", "old_slab[type=bottom]",
			"new_slab[type=top]", "new_slab[type=bottom]",
			"lamp[on=true,age=0]", "lamp[on=false,age=0]", "lamp[on=true,age=1]", "lamp[on=false,age=1]"],
			"blocks": ["air", "old_slab", "new_slab", "lamp"],
				"items": ["old_map"], "particles": ["dust", "note"], "attributes": ["generic.scale"]}`,
		"dataPaths.json": `{"pc": {"d": {"blocks": ".", "loginPacket": "."}}}`,
		"blocks.json":    `[{"name": "old_slab", "minStateId": 10, "maxStateId": 11, "defaultState": 11}]`,
		"loginPacket.json": `{"dimensionCodec": {"minecraft:song": {"entries": [{"key": "minecraft:cat",
			"value": {"type": "compound", "value": {
			"b": {"type": "list", "value": {"type": "long", "value": [[0, -1]]}},
				"a": {"type": "byte", "value": -1}}}}]}}}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(change(name, content)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	table, err := sources{dir, dir, dir}.generate(filepath.Join(dir, "1.json"))
	return string(table), err
}

func TestGenerateWritesEachKindOfSection(t *testing.T) {
	table, err := generateFrom(t, func(_, content string) string { return content })
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"[serverbound play]\nchat\n", "[clientbound play]\nping\n",
		"[ids particles]\n-\nnote\n", "[ids attributes]\nscale\n",
		"[blocks]\nair 0\nold_slab 1 type=top,bottom\nnew_slab 1 type=top,bottom\nlamp 1 age=0,1 on=true,false\n",
		"[registry song]\ncat CgEAAWH/CQABYgQAAAABAAAAAP////8A\n", "[tags block]\nsteps 2\n",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}

func TestGenerateTakesReportsRenamesAndAddedFields(t *testing.T) {
	table, err := generateFrom(t, func(_, content string) string {
		return strings.NewReplacer(
			`"data": "d"`, `"data": "d", "report": ".", "renamedItems": {"old_map": "new_map"}`,
			`["cat"]`, `["cat"], "data": "d", "add": {"b": {"type": "byte", "value": 2}}`,
		).Replace(content)
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"[serverbound play]\npong\nchat\n", "items]\nnew_map\n", "cat CgEAAWH/AQABYgIA\n"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}

func TestGenerateNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ file, old, replacement, want string }{
		{"1.json", `["cat"]`, `["dog"]`, "song dog: not in"},
		{"1.json", `["new_slab"]`, `["gone"]`, "tag steps names gone"},
		{"1.json", `"d"`, `"e"`, "no blocks for e"},
		{"mapping-m.json", "on=true,age=1", "on=true,age=2", "block lamp: states are not in counting order"},
	} {
		_, err := generateFrom(t, func(name, content string) string {
			if name == c.file {
				return strings.Replace(content, c.old, c.replacement, 1)
			}
			return content
		})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
