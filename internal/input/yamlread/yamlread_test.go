package yamlread

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// flatten reads every value as text, and returns "path=text" for each.
func flatten(n *Node) []string {
	var values []string
	switch {
	case n.IsSection(), n.IsList():
		for _, child := range n.children {
			values = append(values, flatten(child)...)
		}
	default:
		if text, ok := n.Text(); ok {
			values = append(values, n.Path()+"="+text)
		}
	}
	return values
}

func read(text string) (values, faults string) {
	var report Report
	values = strings.Join(flatten(Parse("test.yml", []byte(text), &report)), " ")
	return values, describe(report)
}

func describe(report Report) string {
	var lines []string
	for _, fault := range report.Faults {
		lines = append(lines, fmt.Sprintf("%d: %s", fault.Line, fault.Message))
	}
	return strings.Join(lines, "\n")
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "hall:\n  name: Café €\n  pool:\n    - wave\n"
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM":              "\ufeff" + clean,
		"UTF-16 LE":        encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":        encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16, no mark":  encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-32":           encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"Windows-1252":     encode(charmap.Windows1252),
		"two encodings":    strings.Replace(clean, "é", "\xe9", 1),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"CR CR LF":         strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"end-of-file mark": clean + "\x1a",
		"tabs on blanks":   strings.ReplaceAll(clean, "\n", "\n\t\n\t# note\n"),
		"no-break spaces":  strings.ReplaceAll(clean, " ", "\u00a0"),
		"curly quotes":     strings.Replace(clean, "Café €", "“Café €”", 1),
		"a code fence":     "```yaml\n" + clean + "```\n",
		"document marks":   "---\n" + clean + "---\n# nothing more\n",
	} {
		if values, faults := read(text); values != "hall.name=Café € hall.pool[1]=wave" || faults != "" {
			t.Errorf("%s: read %q with faults %q", name, values, faults)
		}
	}
}

func TestMergesYieldToOwnKeysInAnySpelling(t *testing.T) {
	values, faults := read("a: &a {x-y: 1, z: 2}\nb: &b {z: 3, w: &four 4}\nc:\n  <<: [*a, *b]\n  X_Y: *four\n")
	if !strings.HasSuffix(values, "c.X_Y=4 c.z=2 c.w=4") || faults != "" {
		t.Errorf("read %q with faults %q", values, faults)
	}
}

func TestMistakesAreNeverSilent(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for _, test := range [][2]string{
		{"a: 1\nb: &6Gold Hall\n", "2: text that starts with &"},
		{"a: 1\nb: &6Gold\n", "2: text that starts with &"},
		{"a: 1\nb: &6&lGold\nc: 1\n", "2: text that starts with &"},
		{"a: 1\nb: #ff0000\nc: 1\n", "2: text that starts with #"},
		{"a:\n  - #ff0000\n", "2: text that starts with #"},
		{"a: Hall #1\n", "1: everything from # on"},
		{"a: !Hall\n", "1: text that starts with !"},
		{"a: 1\nb: *** Hall ***\n", "2: text that starts with *"},
		{"a: 1\nb: {player} wins\nc: 1\n", "2: text that starts with {"},
		{"a: 1\nb: Welcome: all\n", "2: a value that holds a colon"},
		{"a: 1\nb: 'Tom's hall'\nc: 1\n", "2: the quotes on this line"},
		{"a: 1\nb: \"open\nc: 1\n", "2: the quotes on this line"},
		{"a: 1\nb: \"C:\\Users\"\n", "2: a backslash"},
		{"a:\n  b:1\n  c: 2\n", `2: write a colon and a space after "b"`},
		{"a: 1\nb:1\nc: 2\n", `2: write a colon and a space after "b"`},
		{"a:\n  b: 1\n\tc: 2\n", "3: this line is indented with a tab"},
		{"a:\n    b: 1\n    c: 1\n    e: 1\n  d: 2\nf: 1\n", "5: this line is indented differently"},
		{"a: 1\nb: [x, y\nc: 1\n", "2: a [list]"},
		{"a: 1\nb: *nothing\n", "2: no &anchor above"},
		{"a-b: 1\nc: 2\nA_B: 3\n", "3: this key is already set on line 1"},
		{"a: 1\n---\nb: 2\n", "2: a second document"},
		{"a: 1\nb: \x07\n", "2: this line holds the control character U+0007"},
		{"a: &a [*a]\n", "1: values are nested more than 32 deep"},
		{"a: &a {<<: *a}\n", "1: values are nested more than 32 deep"},
		{"a: {<<: 3}\n", "1: << merges a section"},
		{"a:\n  - b: 1\n\tc: 2\n", "3: this line is indented with a tab"},
		{"a: &a " + strings.Repeat("x", MaxSize/2) + "\nb: [*a, *a, *a, *a]",
			"2: the file holds more than 2 MiB of text"},
		{bomb, "1: the file holds more than 50000 values"},
		{strings.Repeat("#", MaxSize+1), "0: the file is over the limit of 1 MiB"},
	} {
		if _, faults := read(test[0]); !strings.HasPrefix(faults, test[1]) || strings.Contains(faults, "\n") {
			t.Errorf("%s gave\n%s\nwant only %q", Quote(test[0]), faults, test[1])
		}
	}
}

func TestEqualsForAColonIsReportedOnItsOwnLine(t *testing.T) {
	var walk func(n *Node)
	walk = func(n *Node) {
		switch key := n.Key(); {
		case n.IsList():
			for _, item := range n.Items() {
				walk(item)
			}
		case key == "text":
			n.Text()
		case key == "b" || key == "c" || key == "x.y":
			n.Word()
		case key == "" || key == "a" || key == "1":
			for _, entry := range n.Entries() {
				walk(entry)
			}
		default:
			n.Unknown([]string{"b"}, "")
		}
	}
	for file, want := range map[string]string{
		"a:\n  b = secret\n  # note\n  c: 4\n":           "2b",
		"a:\n  b=secret\n\n\n  c: 4\n":                   "2b",
		"a:\n  c: 4\n  b = secret # note\n":              "3b",
		"a:\n  # note\n  b = secret\n":                   "3b",
		"a:\n  b = secret\n\n  c = 2\n":                  "2b 4c",
		"a:\n  b = secret\n  # note\n  c := 2\n":         "2b 4c",
		"#properties\nb=secret\nx.y=2\n":                 "2b 3x.y",
		"a =\n  b: 1\n":                                  "1a",
		"a:\n  b = \"secret: x\"\n":                      "2b",
		"a: {c: 1,\n  b = secret}\n":                     "2b",
		"a:\n  - b = secret\n":                           "2b",
		"a:\n  - b = secret\n    c: 1\n":                 "2b",
		"a:\n  - c: 1\n    b = secret\n":                 "3b",
		"text: |\n  b = 1\nc = 2\n":                      "3c",
		"text: one\n  b = 1\nc = 2\n":                    "3c",
		"text:\n  b = 1\nc: x = y\na: {text: \"b = 1\"}": "",
	} {
		var report Report
		walk(Parse("test.yml", []byte(file), &report))
		got := strings.NewReplacer(`: write a colon and a space after "`, "", `"`, "", "\n", " ").
			Replace(describe(report))
		if got != want || strings.Contains(fmt.Sprint(report.Faults), "secret") {
			t.Errorf("%q gave %v, want %s", file, report.Faults, want)
		}
	}
}

func TestReadsOnAfterSyntaxErrors(t *testing.T) {
	values, faults := read("a:\n\tb: &6&lGold\nc: Note: this\nd: 4\n")
	if values != "a.b=&6&lGold c=Note: this d=4" || strings.Count(faults, "\n") != 2 {
		t.Errorf("read %q with faults\n%s", values, faults)
	}
}

func TestValues(t *testing.T) {
	readers := map[string]func(*Node) string{
		"int":   func(n *Node) string { return fmt.Sprint(n.Int(1, 5000)) },
		"share": func(n *Node) string { return fmt.Sprint(n.Float(0, 1)) },
		"time":  func(n *Node) string { return fmt.Sprint(n.Duration(100*time.Millisecond, 3*Day)) },
		"bool":  func(n *Node) string { return fmt.Sprint(n.Bool()) },
		"name":  func(n *Node) string { return strings.TrimSpace(fmt.Sprintln(n.Choice("player_choice", "random"))) },
		"words": func(n *Node) string { return fmt.Sprint(len(n.Words()), true) },
	}
	for _, test := range [][3]string{
		{"int", "010", "10 true"}, {"int", `"4"`, "4 true"}, {"int", "4.0", "4 true"}, {"int", "&unused 4", "4 true"},
		{"int", "1.9", "use a whole number from 1 to 5000"}, {"int", "1,000", "two ways"}, {"int", "1.000", "two ways"},
		{"int", "0", "0 is out of range"}, {"int", "1e99", "out of range"}, {"int", "0x10", "not allowed"},
		{"share", "20%", "0.2 true"}, {"share", "0,2", "0.2 true"}, {"share", "33,3 %", "0.333 true"},
		{"share", ".5", "0.5 true"},
		{"share", "20", "did you mean 20%?"}, {"share", "nan", "not allowed"}, {"share", "-1", "out of range"},
		{"time", "500", "500ms true"}, {"time", "5s", "5s true"}, {"time", "1,5 S", "1.5s true"},
		{"time", "1m 30s", "1m30s true"},
		{"time", "2 days", "48h0m0s true"}, {"time", "30", "did you mean 30s?"}, {"time", "1,500", "two ways"},
		{"time", "4d", "use a time from 100ms to 3d"}, {"time", "5 ticks", "with the unit"},
		{"time", "1m30", "with the unit"},
		{"bool", "Yes", "true true"}, {"bool", "'off'", "false true"}, {"bool", "ture", `did you mean "true"`},
		{"name", "Player-Choice", "player_choice true"},
		{"name", "randon", `(did you mean "random"?); use one of: player_choice, random`},
		{"name", "[a]", "not a list"},
		{"words", "a", "1 true"}, {"words", "a, b", "2 true"}, {"words", "[a, b, c]", "3 true"},
		{"words", "", "0 true"},
	} {
		var report Report
		got := readers[test[0]](Parse("test.yml", []byte("key: "+test[1]), &report).Get("KEY"))
		if report.Errors() > 0 && strings.Contains(describe(report), test[2]) && strings.HasSuffix(got, "false") {
			continue
		}
		if got != test[2] || len(report.Faults) > 0 {
			t.Errorf("%s %q gave %q and %q; want %q", test[0], test[1], got, describe(report), test[2])
		}
	}
}

func TestUnknownKeysAreFaultsButTemplatesAreNot(t *testing.T) {
	var report Report
	for _, entry := range Parse("test.yml", []byte("base: &b 1\nx-note: hi\nmotdd: *b\n"), &report).Entries() {
		entry.Unknown([]string{"max-players", "motd"}, "")
	}
	want := `3: unknown key (did you mean "motd"?); allowed here: max-players, motd`
	if got := describe(report); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDottedKeysNest(t *testing.T) {
	var report Report
	root := Parse("test.yml", []byte("a.b.c: 1\na:\n  b: {d: 2}\na.b.d: 3\n"), &report)
	root.Nest()
	values := strings.Join(flatten(root.Get("a").Get("b")), " ")
	if values != "a.b.c=1 a.b.d=2" || !strings.HasPrefix(describe(report), "4: this key is already set on line 3") {
		t.Errorf("read %q with faults %q", values, describe(report))
	}
}
