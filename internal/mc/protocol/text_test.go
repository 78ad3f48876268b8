package protocol

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/Tnze/go-mc/nbt"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// componentJSON shows the component of an action bar as read by another NBT decoder.
func componentJSON(t *testing.T, v *Version, words text.Text) string {
	t.Helper()
	source := bytes.NewReader(encoded(t, v, ActionBar{words})[1:])
	decoder := nbt.NewDecoder(source)
	decoder.NetworkFormat(true)
	var component any
	if _, err := decoder.Decode(&component); err != nil || source.Len() > 0 {
		t.Fatalf("%v, with %d bytes left", err, source.Len())
	}
	shown, err := json.Marshal(component)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(shown), `"`, "'")
}

func TestComponents(t *testing.T) {
	link := text.Plain("go").Runs("/play", text.Plain("tip").Runs("/nested", text.Plain("deeper")))
	for _, c := range []struct {
		number int32
		text   text.Text
		want   string
	}{
		{774, nil, `''`},
		{774, text.Text{{Text: "a", Color: "pink"}}, `{'text':'a'}`},
		{774, text.Text{{Text: "a", Color: "#12g456"}}, `{'text':'a'}`},
		{774, text.Text{{Text: "a", Color: "#12aB56", Bold: true}, {Text: "b"}},
			`{'extra':[{'bold':1,'color':'#12aB56','text':'a'},{'text':'b'}],'text':''}`},
		{769, link, `{'clickEvent':{'action':'run_command','value':'/play'},` +
			`'hoverEvent':{'action':'show_text','contents':{'text':'tip'}},'text':'go'}`},
		{770, link, `{'click_event':{'action':'run_command','command':'/play'},` +
			`'hover_event':{'action':'show_text','value':{'text':'tip'}},'text':'go'}`},
		{777, text.Plain("go").Runs("/a\n§", nil), `{'text':'go'}`},
		{777, text.Plain("go").Runs("/"+strings.Repeat("a", 256), nil), `{'text':'go'}`},
	} {
		if got := componentJSON(t, version(t, c.number), c.text); got != c.want {
			t.Errorf("on %d\n got %s\nwant %s", c.number, got, c.want)
		}
	}
}

func TestTextIsModifiedUTF8(t *testing.T) {
	got := encoded(t, version(t, 775), ActionBar{text.Text{{Text: "😀\x00"}}})[1:]
	if want := unhex(t, "0a 08 0004 74657874 0008 eda0bd edb880 c080 00"); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestLongTextIsCutWhole(t *testing.T) {
	v := version(t, 775)
	huge := text.Plain(strings.Repeat("€", 50000))
	many := make(text.Text, 70000)
	texts := []text.Text{
		huge, text.Join(huge, huge), huge.Runs("/a", many), many, text.Plain(strings.Repeat("<", 50000)),
	}
	for _, words := range texts {
		got := componentJSON(t, v, words)
		if len(got) < 20000 || len(got) > 200000 || strings.Contains(got, `\ufffd`) || strings.Contains(got, "[]") {
			t.Errorf("cut to %d bytes: %.60s", len(got), got)
		}
		if status := JSON(words); !json.Valid(status) || utf8.RuneCount(status) > 32767-4096 {
			t.Errorf("JSON is invalid or too long at %d bytes", len(status))
		}
	}
}

func TestJSON(t *testing.T) {
	link := &text.Link{Command: "/a"}
	got := string(JSON(text.Text{{Text: `"a"`, Color: "red", Bold: true, Link: link}, {Text: "b", Color: "pink"}}))
	if want := `{"text":"","extra":[{"text":"\"a\"","color":"red","bold":true},{"text":"b"}]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := string(JSON(nil)); got != `{"text":""}` {
		t.Errorf("empty text is %s", got)
	}
}

func TestLoreSplitsAtNewlinesUpToTheLimit(t *testing.T) {
	lines := splitLines([]text.Text{{{Text: "a\nb", Color: "red"}, {Text: "c"}}, nil})
	if len(lines) != 3 || lines[0].String() != "a" || lines[1].String() != "bc" || lines[1][0].Color != "red" {
		t.Errorf("got %+v", lines)
	}
	if got := len(splitLines([]text.Text{{{Text: strings.Repeat("\n", 300)}}})); got != 256 {
		t.Errorf("%d lines, want 256", got)
	}
}
