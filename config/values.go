package config

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// single declares a value that is read in one step, and shown as it is held.
func single[T any](field *T, allowed string, schema object, read func(*yamlread.Node) (T, bool)) value {
	return value{
		read: func(n *yamlread.Node) {
			if v, ok := read(n); ok {
				*field = v
			}
		},
		show:    func() any { return *field },
		schema:  func() object { return schema },
		allowed: allowed,
	}
}

func (v value) shownAs(show func() any) value {
	v.show = show
	return v
}

func boolean(field *bool) value {
	return single(field, "true or false", typed("boolean"), (*yamlread.Node).Bool)
}

func whole(field *int, least, most int) value {
	return single(field, fmt.Sprintf("%d to %d", least, most), bounded(typed("integer"), float64(least), float64(most)),
		func(n *yamlread.Node) (int, bool) { return n.Int(least, most) })
}

// formatVersion declares the version key of a file whose newest format is known.
func formatVersion(known int) value {
	given := known
	schema := bounded(typed("integer"), 1, float64(known))
	return single(&given, fmt.Sprint(known), schema, func(n *yamlread.Node) (int, bool) {
		number, ok := n.Int(1, math.MaxInt16)
		if number > known {
			n.Errorf("this file is version %d, and this release reads version %d; upgrade contesthall", number, known)
		}
		return number, ok
	})
}

func decimal(field *float64, least, most float64) value {
	schema := bounded(typed("number", "string"), least, most).with("pattern", `^[0-9.,]+ ?%?$`)
	return single(field, yamlread.FormatNumber(least)+" to "+yamlread.FormatNumber(most), schema,
		func(n *yamlread.Node) (float64, bool) { return n.Float(least, most) })
}

func duration(field *time.Duration, least, most time.Duration) value {
	schema := bounded(typed("integer", "string"), float64(least.Milliseconds()), float64(most.Milliseconds())).
		with("pattern", `^([0-9.,]+ ?[A-Za-z]* ?)+$`)
	return single(field, yamlread.FormatDuration(least)+" to "+yamlread.FormatDuration(most), schema,
		func(n *yamlread.Node) (time.Duration, bool) { return n.Duration(least, most) },
	).shownAs(func() any { return millis(field.Milliseconds()) })
}

// millis is a time as the effective config shows it.
type millis int64

func choice[T ~string](field *T, choices ...T) value {
	names, spelled := make([]string, len(choices)), make([]any, len(choices))
	for i, c := range choices {
		names[i], spelled[i] = string(c), asYAMLReads(string(c))
	}
	return single(field, strings.Join(names, ", "), object{{"enum", spelled}}, func(n *yamlread.Node) (T, bool) {
		name, ok := n.Choice(names...)
		return T(name), ok
	}).shownAs(func() any { return asYAMLReads(string(*field)) })
}

// asYAMLReads gives a choice such as 256 as the number that an editor takes it for.
func asYAMLReads(name string) any {
	if number, err := strconv.Atoi(name); err == nil {
		return number
	}
	return name
}

// text declares one line of at most so many characters.
func text(field *string, most int) value {
	return single(field, "text", typed("string").with("maxLength", most), func(n *yamlread.Node) (string, bool) {
		return readLines(n, 1, most)
	})
}

func readLines(n *yamlread.Node, lines, most int) (string, bool) {
	words, ok := n.Text()
	words = strings.TrimRight(words, "\n")
	switch {
	case !ok:
	case strings.Count(words, "\n") >= lines:
		n.Errorf("this text has %d lines; use at most %d", strings.Count(words, "\n")+1, lines)
	case strings.ContainsFunc(words, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }):
		n.Errorf(`this text holds a tab or another control character; ` +
			`to keep a backslash as it is, use 'single quotes'`)
	case utf8.RuneCountInString(words) > most:
		n.Errorf("this text has %d characters; use at most %d", utf8.RuneCountInString(words), most)
	default:
		return words, true
	}
	return "", false
}

// minecraftName declares a name of the game's own, such as an item.
func minecraftName(field *string, check func(string) error) value {
	return single(field, "id", typed("string"), func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		if !ok {
			return "", false
		}
		name, ok := readID(n, strings.TrimPrefix(strings.ToLower(word), "minecraft:"), "_")
		if ok && check != nil {
			if err := check(name); err != nil {
				n.Errorf("%v", err)
			}
		}
		return name, ok
	})
}

// readID gives the one spelling of a name that an admin chose: lower case, with separator between its words.
func readID(at *yamlread.Node, name, separator string) (string, bool) {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	id := strings.Join(words, separator)
	if id == "" || utf8.RuneCountInString(id) > longest || strings.ContainsFunc(strings.Join(words, ""), isNotInID) {
		at.Errorf("%s cannot be an id; use up to %d letters, digits, - and _", yamlread.Quote(name), longest)
		return "", false
	}
	return id, true
}

func isNotInID(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }

// title makes a name to show from an id.
func title(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool { return r == '-' || r == '_' })
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToTitle(first)) + word[size:]
	}
	return strings.Join(words, " ")
}

// isNone tells whether a word turns an optional thing off.
func isNone(word string) bool {
	return slices.Contains([]string{"", "none", "off", "false", "no", "disabled"}, strings.ToLower(word))
}

// placeholders matches {name}, and not the braces of JSON or NBT.
func placeholders() *regexp.Regexp { return regexp.MustCompile(`\{[A-Za-z][A-Za-z0-9_-]*\}`) }

// spelling returns the known id that id stands for, or else id.
func spelling(id string, known []string) string {
	if same, ok := suggest.Exact(id, known); ok {
		return same
	}
	return id
}
