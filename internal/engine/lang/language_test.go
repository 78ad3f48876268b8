package lang_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

func englishOf(entries map[string]string) *lang.Language {
	return lang.NewCatalog(lang.English, lang.Sources{lang.English: entries}).For(lang.English)
}

func TestALocaleFallsBackToItsLanguageAndThenToEnglish(t *testing.T) {
	shipped := lang.Sources{"en": {"a": "one", "b": "two", "c": "three"}, "es": {"a": "uno", "b": "dos"}}
	admins := lang.Sources{"es-MX": {"a": "órale"}, "en": {"c": "THREE"}}
	for _, test := range []struct{ fallback, locale, want string }{
		{"en", "es_mx", "órale dos THREE d"},
		{"en", "ES_ar", "uno dos THREE d"},
		{"en", "fr_fr", "one two THREE d"},
		{"es", "fr_fr", "uno dos THREE d"},
		{"es", "en_gb", "one two THREE d"},
		{"xx", "", "one two THREE d"},
	} {
		language := lang.NewCatalog(test.fallback, shipped, admins).For(test.locale)
		say := func(key string) string { return language.Say(key).String() }
		got := say("a") + " " + say("b") + " " + say("c") + " " + say("d")
		if got != test.want {
			t.Errorf("%v: got %q", test, got)
		}
	}
}

func TestWhatAPlayerTypedStaysPlainText(t *testing.T) {
	language := englishOf(map[string]string{"said": "&6{name} has {points}"})
	for _, name := range []string{"&cAnn", "{points}", `"},{"text":"x`, "%s"} {
		got := language.Say("said", lang.String("name", name), lang.Int("points", 5))
		want := text.Text{{Text: name + " has 5", Color: text.Styled("&6x")[0].Color}}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	got := language.Say("said", lang.String("name", "§kA\nB")).String()
	if got != text.Clean("§kA\nB")+" has {points}" || got == "§kA\nB has {points}" {
		t.Errorf("a format code and a line break give %q", got)
	}
}

func TestRichAndNestedValuesKeepTheirOwnColours(t *testing.T) {
	language := englishOf(map[string]string{"won": "&6{who} won {game}!", "golf": "&aGolf"})
	for key, want := range map[string]text.Text{
		"golf": text.Styled("&6Ann&6 won &aGolf&6!"), "darts": text.Styled("&6Ann&6 won Darts!"),
	} {
		got := language.Say("won", lang.Rich("who", text.Plain("Ann")), lang.Nested("game", key, "Darts"))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestOnlyAFullScoreShowsAsAHundred(t *testing.T) {
	language := englishOf(map[string]string{"score": "{n}"})
	for score, want := range map[float64]string{0: "0%", 0.125: "13%", 0.9999: "99%", 1: "100%"} {
		if got := language.Say("score", lang.Percent("n", score)).String(); got != want {
			t.Errorf("%v shows as %s, want %s", score, got, want)
		}
	}
}

func TestPlaceholdersAreListedOnce(t *testing.T) {
	if got := lang.Placeholders("{b} and {a}, {b} again, {open"); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q", got)
	}
}

func TestALabelPrefersItsGamesOwnText(t *testing.T) {
	texts := map[string]string{"miss": "Fore, {n}!"}
	sources, err := messages.Shipped(minigames.List{{ID: "golf", Name: "Golf", Texts: texts}})
	if err != nil {
		t.Fatal(err)
	}
	language := lang.NewCatalog(lang.English, sources).For("es_es")
	for want, label := range map[string]minigames.Label{
		"Fore, 3!": minigames.Say("miss").With("n", 3), "Golf": minigames.Say("name"),
		"¡YA!": minigames.Say("go"), "{go}": minigames.Literal("{go}"),
	} {
		if got := language.Label("golf", label); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
