package text

import (
	"reflect"
	"testing"
)

func TestStyled(t *testing.T) {
	for source, want := range map[string]Text{
		"&6Gold &lHall":       {{Text: "Gold ", Color: "gold"}, {Text: "Hall", Color: "gold", Bold: true}},
		"&lA&CB&rC":           {{Text: "A", Bold: true}, {Text: "B", Color: "red"}, {Text: "C"}},
		"&#FF8800hot":         {{Text: "hot", Color: "#ff8800"}},
		"§bold":               {{Text: "old", Color: "aqua"}},
		"you & me &#z&":       {{Text: "you & me &#z&"}},
		"&x&F&f&8&8&0&0hot":   {{Text: "hot", Color: "#ff8800"}},
		"§x§f§f§8§8§0§0§lhot": {{Text: "hot", Color: "#ff8800", Bold: true}},
		"<gold>A<b>B</gold>C": {{Text: "A", Color: "gold"}, {Text: "B", Color: "gold", Bold: true}, {Text: "C"}},
		"":                    nil,
	} {
		if got := Styled(source); !reflect.DeepEqual(got, want) {
			t.Errorf("Styled(%q) = %+v, want %+v", source, got, want)
		}
	}
}

func TestPlainCarriesNoStyleOrControlCode(t *testing.T) {
	got := Plain("§chi\x1b[2J &6é😀\n\u202e\xff")
	if want := (Text{{Text: "chi[2J &6é😀"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEqualComparesEveryFieldOfASpan(t *testing.T) {
	for i := range reflect.TypeFor[Span]().NumField() {
		var span Span
		field := reflect.ValueOf(&span).Elem().Field(i)
		field.Set(map[reflect.Kind]reflect.Value{
			reflect.String: reflect.ValueOf("x"), reflect.Bool: reflect.ValueOf(true),
			reflect.Pointer: reflect.ValueOf(&Link{Command: "/x"}),
		}[field.Kind()])
		if changed := (Text{span}); changed.Equal(Text{{}}) || !changed.Equal(Text{span}) {
			t.Errorf("Equal is wrong about %+v", span)
		}
	}
}

func TestEqualComparesWhatLinksDo(t *testing.T) {
	link := Plain("go").Runs("/a", Plain("hint"))
	if !link.Equal(Plain("go").Runs("/a", Plain("hint"))) {
		t.Error("the same link differs")
	}
	if link.Equal(Plain("go").Runs("/b", Plain("hint"))) || link.Equal(Plain("go").Runs("/a", nil)) {
		t.Error("another command or hover is the same")
	}
}
