package suggest

import (
	"slices"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	among := strings.Fields("rhythm wave cool cute score-weight max-players min música online offline")
	for word, want := range map[string]string{
		"rythm": "rhythm", "RHYTHM": "rhythm", "wvae": "wave", "cuet": "cute", "Score_Wieght": "score-weight",
		"weight": "score-weight", "minimum": "min", "musica": "música", "ofline": "offline",
		"banana": "", "": "", "x": "", "--": "", strings.Repeat("wave", 100): "",
	} {
		if got, ok := Nearest(word, among); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestExactIgnoresCaseAndSeparators(t *testing.T) {
	among := []string{"category_based", "score-weight"}
	for word, want := range map[string]string{
		"Category-Based": "category_based", "scoreWeight": "score-weight", "score – weight": "score-weight",
		"ｓｃｏｒｅweight": "score-weight", "score": "",
	} {
		if got, ok := Exact(word, among); got != want || ok != (want != "") {
			t.Errorf("Exact(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestFold(t *testing.T) {
	for name, want := range map[string]string{
		"Max_Players": "maxplayers", "a\u00a0 b-c": "abc", "FÜR": "für", "Fu\u0308r": "für", "Maße": "maße",
		"TİMİNG": "timing", "曲（１）": "曲(1)", "v1.2/b": "v1.2/b",
	} {
		if got := Fold(name); got != want {
			t.Errorf("Fold(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestSameSpellingKeepsSeparatorsAndWidth(t *testing.T) {
	for name, want := range map[string]bool{
		"für e": true, "FU\u0308R \u00a0E ": true, "für_e": false, "für-e": false, "füre": false, "für ｅ": false,
	} {
		if got := SameSpelling(name, "Für E"); got != want {
			t.Errorf("SameSpelling(%q) = %v, want %v", name, got, want)
		}
	}
}

func TestRankedPutsTyposBeforeLongerNames(t *testing.T) {
	got := Ranked("cool", []string{"too cool", "fool", "wave", "cook", "Cool", "cooler"})
	if want := []string{"Cool", "cook", "fool", "too cool", "cooler"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
