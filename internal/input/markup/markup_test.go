package markup

import (
	"strings"
	"testing"
)

func TestToCodes(t *testing.T) {
	for source, want := range map[string]string{
		"<GOLD>a</gold>b":                           "&6a&rb",
		"<b>a<red>b</red>c</bold>d":                 "&r&la&c&lb&r&lc&rd",
		"<c:#FF8800>a<u>b<!u>c<reset>d":             "&#ff8800a&#ff8800&nb&#ff8800c&rd",
		"&7a<i>b</i>c<br>&x&f&f&8&8&0&0d":           "&7a&7&ob&7c\n&x&f&f&8&8&0&0d",
		"<gradient:#000000:#0000ff>abc</gradient>":  "&#000000a&#000080b&#0000ffc",
		"<gradient:red:blue:green>a{player}e\u0301": "&#ff5555a&#5555ff{player}&#55ff55e\u0301",
		"<rainbow>ab</rainbow>":                     "&#ff0000a&#ff00ffb",
		"<dark_grey><gradient:red:blue>a":           "&#ff5555a",
		`\<gold>a\<b`:                               `<gold>a\<b`,
		"/top <game> <score> <3 << a > b <> {":      "/top <game> <score> <3 << a > b <> {",
		"Hall #123456, R & B, 100% <c> ¯\\_":        "Hall #123456, R & B, 100% <c> ¯\\_",
	} {
		if got, _ := ToCodes(source); got != want || Problems(source) != nil {
			t.Errorf("%q gave %q and %q, want %q", source, got, Problems(source), want)
		}
	}
}

func TestTagsThatDoNothingAreLeftOutAndTheirWordsKept(t *testing.T) {
	got, problems := ToCodes("<hover:show_text:'<red>it\\'s'>a</hover>b")
	if got != "ab" || len(problems) != 1 || !strings.Contains(problems[0], "<hover> tags are left out") {
		t.Errorf("got %q and %q", got, problems)
	}
}

func TestProblemsSayWhatToWrite(t *testing.T) {
	for source, want := range map[string]string{
		"<glod>a":                  "did you mean <gold>?",
		"<orange>a":                "write a colour as <gold>",
		"<#f80>a":                  "write a colour as <gold>",
		"<color:orange>a":          "write a colour as <gold>",
		"<SOLID:FF8800>a":          "write a colour as <gold>",
		"<GRADIENT:2C08BA>a":       "two or more colours",
		"<gradient:red:blue:0.5>a": "phase",
		"a</gold>":                 "closes no tag",
		"&x&f&f&8a":                "needs six digits",
		"&xff8800a":                "&#ff8800",
		"&#f80 a":                  "&#ff8800",
		"{#ff8800}a":               "write &#ff8800",
		"#FF8800Autumn":            "write &#FF8800",
		`\u00a76a`:                 "write & in its place",
		`{"text":"a"}`:             "JSON",
	} {
		if got := Problems(source); len(got) != 1 || !strings.Contains(got[0], want) || strings.Contains(got[0], "%!") {
			t.Errorf("%q gave %q, want %q", source, got, want)
		}
	}
}

func FuzzProblems(f *testing.F) {
	f.Add(`<gradient:red:#00ff00:1><b>a{b}&x&f</b>\<br><hover:'x'></>§#ff8800`)
	f.Fuzz(func(t *testing.T, source string) {
		Problems(source)
		if codes, _ := ToCodes(source); !strings.Contains(source, "<") && codes != source {
			t.Errorf("%q has no tags, and became %q", source, codes)
		}
	})
}
