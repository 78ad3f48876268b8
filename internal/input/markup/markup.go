// Package markup reads the ways in which other plugins let an admin style text. It rewrites MiniMessage tags as &
// codes, and describes what it cannot rewrite. Never give it a player's words.
package markup

import (
	"fmt"
	"slices"
	"strings"
)

// ToCodes rewrites the MiniMessage tags in source as & codes. Other words in angle brackets stay as they are.
// Each problem names a tag that will not do what was meant, and says what to write.
func ToCodes(source string) (codes string, problems []string) {
	if !strings.Contains(source, "<") {
		return source, nil
	}
	var r reader
	for rest := source; rest != ""; {
		if after, escaped := strings.CutPrefix(rest, `\<`); escaped && isTag(rest[1:]) {
			r.write("<")
			rest = after
		} else if length := tagLength(rest); length > 0 && r.apply(rest[:length]) {
			rest = rest[length:]
		} else {
			length := unitLength(rest)
			r.write(rest[:length])
			rest = rest[length:]
		}
	}
	return r.codes(), r.problems
}

// A style is how a unit looks.
type style struct {
	colour      string // a code such as &6 or &#ff8800
	blend       *blend // replaces colour
	decorations string // code letters
}

// A unit is a character or a {placeholder}, which must stay in one piece.
type unit struct {
	text  string
	style style
}

// An openTag holds the style to go back to when it is closed.
type openTag struct {
	name   string
	before style
}

type reader struct {
	units    []unit
	style    style
	open     []openTag
	problems []string
}

func (r *reader) problemf(format string, args ...any) {
	if problem := fmt.Sprintf(format, args...); !slices.Contains(r.problems, problem) {
		r.problems = append(r.problems, problem)
	}
}

// write adds a unit. An & code among tags changes the style as it does elsewhere, until its tag is closed.
func (r *reader) write(text string) {
	if codeLength(text) == 0 {
		r.units = append(r.units, unit{text, r.style})
		if r.style.blend != nil {
			r.style.blend.length++
		}
		return
	}
	code := strings.ToLower(strings.ReplaceAll(text, "§", "&"))
	switch letter := code[1:]; {
	case letter == "r":
		r.style = style{}
	case len(letter) == 1 && strings.ContainsAny(letter, "klmno"):
		r.style.decorate(letter, true)
	default:
		r.style = style{colour: code}
	}
}

func (s *style) decorate(letter string, on bool) {
	if s.decorations = strings.ReplaceAll(s.decorations, letter, ""); on {
		s.decorations += letter
	}
}

// codes writes the units, with a whole style before each one that changes it.
func (r *reader) codes() string {
	var out strings.Builder
	current := "&r"
	for _, u := range r.units {
		prefix := u.style.colour
		if u.style.blend != nil {
			prefix = u.style.blend.next()
		} else if prefix == "" {
			prefix = "&r"
		}
		for _, letter := range u.style.decorations {
			prefix += "&" + string(letter)
		}
		if prefix != current {
			out.WriteString(prefix)
			current = prefix
		}
		out.WriteString(u.text)
	}
	return out.String()
}
