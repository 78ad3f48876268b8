package beatmap_test

import (
	"bytes"
	"image/png"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

func fixtureChart() beatmap.Chart {
	return beatmap.Chart{Lanes: 3, Notes: []beatmap.Note{{MS: 0, Lane: 0}, {MS: 444, Lane: 1}, {MS: 889, Lane: 2}}}
}

func fixture(tb testing.TB) []byte {
	data, err := os.ReadFile("testdata/version1.yml")
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestVersion1ReadsAsEditorsSaveIt(t *testing.T) {
	clean := fixture(t)
	crlf := bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n"))
	files := map[string][]byte{
		"fixture": clean, "fresh": fixtureChart().Encode(), "CRLF": crlf,
		"BOM": append([]byte("\xef\xbb\xbf"), crlf...),
	}
	files["no-break spaces"] = bytes.ReplaceAll(clean, []byte(": "), []byte(":\u00a0"))
	for name, order := range map[string]unicode.Endianness{"LE": unicode.LittleEndian, "BE": unicode.BigEndian} {
		files["UTF-16"+name], _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(crlf)
		files["bare UTF-16"+name], _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes(crlf)
	}
	for name, file := range files {
		chart, err := beatmap.Decode("c.yml", file)
		if err != nil || !reflect.DeepEqual(chart, fixtureChart()) || beatmap.Edited(file) {
			t.Errorf("%s: %v, %v, edited %v", name, chart, err, beatmap.Edited(file))
		}
	}
}

func TestAnyChangeIsAnEdit(t *testing.T) {
	clean := string(fixture(t))
	edited := []string{
		strings.Replace(clean, "444", "445", 1), "# mine\n" + clean, clean + "# mine\n", "", "lanes: 3",
	}
	for _, file := range edited {
		if !beatmap.Edited([]byte(file)) {
			t.Errorf("%q counts as unedited", file)
		}
	}
}

func TestOtherLineEndsAndInvisibleMarksAreEdits(t *testing.T) {
	clean := string(fixture(t))
	for name, file := range map[string]string{
		"CR":                        strings.ReplaceAll(clean, "\n", "\r"),
		"CR CR LF":                  strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"a zero-width space":        strings.Replace(clean, "#", "#\u200b", 1),
		"a Windows-1252 comment":    clean + "# \x80\x81\x85\x9d\xe9\n",
		"the same, in a marked one": "\ufeff" + clean + "# \xe9\n",
	} {
		chart, err := beatmap.Decode("c.yml", []byte(file))
		if edited := beatmap.Edited([]byte(file)); err != nil || !reflect.DeepEqual(chart, fixtureChart()) || !edited {
			t.Errorf("%s: %v, %v, edited %v", name, chart, err, edited)
		}
	}
}

func TestParseDifficultyFoldsTheName(t *testing.T) {
	for _, name := range []string{"expert", " Expert ", "ＥＸＰＥＲＴ"} {
		if got, err := beatmap.ParseDifficulty(name); err != nil || got != beatmap.Expert {
			t.Errorf("%q: got %v, %v", name, got, err)
		}
	}
}

func TestAHandWrittenChartReads(t *testing.T) {
	const file = "---\n# f\xfcr Elise\nLanes: '3'\nNotes:\n- MS: 889.0\n  lane: 2\n" +
		"- {ms: 0444, lane: 1, hold: }\n- {ms: &z 0, lane: *z}\n---\n```\n"
	if chart, err := beatmap.Decode("c.yml", []byte(file)); err != nil || !reflect.DeepEqual(chart, fixtureChart()) {
		t.Errorf("got %v, %v", chart, err)
	}
}

func TestFaultsNameTheFileAndLine(t *testing.T) {
	const head = "lanes: 3\nnotes:\n"
	for file, want := range map[string]string{
		"":                                 "c.yml:1: the chart is empty",
		"hello":                            "c.yml:1: expected the keys lanes and notes",
		"chords: []\nversion: 3":           "c.yml:2: the chart is version 3",
		"lanes: 3":                         "c.yml:1: notes is missing",
		"lanes: 6\nnotes: []":              `c.yml:1: lanes is "6": use a whole number from 1 to 5`,
		head:                               "c.yml:2: notes must be a list",
		head + "- {ms: 1, lane: 3}":        `c.yml:3: lane is "3": use a whole number from 0 to 2`,
		head + "- {ms: 1.9, lane: 0}":      `c.yml:3: ms is "1.9"`,
		head + "- {ms: -1, lane: 0}":       `c.yml:3: ms is "-1"`,
		head + "- {ms: nan, lane: 0}":      `c.yml:3: ms is "nan"`,
		head + "- {ms:1, lane: 0}":         `c.yml:3: unknown key "ms:1"`,
		head + "- {ms: 1, ms: 2, lane: 0}": "c.yml:3: ms is given twice",
		head + "- {ms: 1}":                 "c.yml:3: lane is missing",
		head + strings.Repeat("  - {ms: 1, lane: 0}\n", 9) + "- {ms: 2, lane: 0}\n# end\n": "c.yml:12: the YAML breaks",
		head + "\t- {ms: 1, lane: 0}":               "c.yml:3: the YAML breaks here (this line is indented with a tab)",
		head + "- {ms: 1, lane: 0}\n---\na: b":      "c.yml:4: a second YAML document",
		strings.Repeat("#", beatmap.MaxFileBytes+1): "c.yml: the chart is too large",
	} {
		if _, err := beatmap.Decode("c.yml", []byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", file, err, want)
		}
	}
}

func TestANoteCanBeAddedAtTheEndOfASavedChart(t *testing.T) {
	file := append(fixtureChart().Encode(), "  - {ms: 9000, lane: 0}\n"...)
	chart, err := beatmap.Decode("c.yml", file)
	if err != nil || len(chart.Notes) != len(fixtureChart().Notes)+1 || !beatmap.Edited(file) {
		t.Errorf("got %v, %v", chart, err)
	}
}

func TestFitKeepsLeftAndRight(t *testing.T) {
	chart := beatmap.Chart{Lanes: 3, Notes: []beatmap.Note{
		{MS: 0, Lane: 0}, {MS: 100, Lane: 1}, {MS: 300, Lane: 2},
		{MS: 300, Lane: 0}, {MS: 499, Lane: 0}, {MS: 500, Lane: 0},
	}}
	for lanes, want := range map[int][]beatmap.Note{
		1: {{MS: 0, Lane: 0}, {MS: 300, Lane: 0}, {MS: 500, Lane: 0}},
		2: {{MS: 0, Lane: 0}, {MS: 300, Lane: 1}, {MS: 500, Lane: 0}},
		3: {{MS: 0, Lane: 0}, {MS: 100, Lane: 1}, {MS: 300, Lane: 2}, {MS: 500, Lane: 0}},
		5: {{MS: 0, Lane: 0}, {MS: 100, Lane: 2}, {MS: 300, Lane: 4}, {MS: 500, Lane: 0}},
	} {
		got, dropped, err := chart.Fit(lanes)
		if err != nil || !slices.Equal(got.Notes, want) || len(dropped) != len(chart.Notes)-len(want) {
			t.Errorf("%d lanes: got %v, dropped %v, %v", lanes, got.Notes, dropped, err)
		}
	}
}

func TestThePictureShowsEachNoteInItsLanesColour(t *testing.T) {
	notes := []beatmap.Note{{MS: 1000, Lane: 0}, {MS: 2000, Lane: 2}, {MS: 16_000, Lane: 2}}
	chart := beatmap.Chart{Lanes: 3, Notes: notes}
	var file bytes.Buffer
	if err := beatmap.DrawPNG(&file, chart, perform(t, songtest.Tune(1, 1, 40, 45, 50))); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	low, high := picture.At(138, 142), picture.At(218, 110)
	nextRow, nothing := picture.At(138, 234), picture.At(218, 142)
	if low == nothing || high == nothing || low == high || high != nextRow {
		t.Errorf("the notes are %v, %v and %v on %v", low, high, nextRow, nothing)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f))
	f.Add([]byte("lanes: &a 1\nnotes: [&n {ms: *a, lane: 0}, *n]"))
	f.Fuzz(func(t *testing.T, file []byte) {
		chart, err := beatmap.Decode("c.yml", file)
		if err != nil {
			return
		}
		if again, err := beatmap.Decode("c.yml", chart.Encode()); err != nil || !reflect.DeepEqual(again, chart) {
			t.Errorf("%v reads back as %v, %v", chart, again, err)
		}
	})
}
