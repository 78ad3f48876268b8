package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	among := []string{"rhythm", "wave", "cool", "cute", "score-weight", "max-players", "min", "música", "online", "offline"}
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
		"Category-Based": "category_based", "scoreWeight": "score-weight", "score – weight": "score-weight", "ｓｃｏｒｅweight": "score-weight", "score": "",
	} {
		if got, ok := Exact(word, among); got != want || ok != (want != "") {
			t.Errorf("Exact(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
