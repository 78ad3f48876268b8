// Package text is styled text for players, independent of any protocol version.
// Users' words enter only through Plain, so they never carry styles or actions.
package text

import (
	"slices"
	"strings"
	"unicode"
)

// Text is a run of spans. A newline inside a span starts a new line.
type Text []Span

// Span is a piece of text in one style. Nothing is inherited between spans.
type Span struct {
	Text string
	// Color is one of Minecraft's sixteen names, "#rrggbb", or empty for the default.
	Color                                               string
	Bold, Italic, Underlined, Strikethrough, Obfuscated bool
	// Link is nil for most spans. It must not change once it is set.
	Link *Link
}

// Link is what a span does under the pointer.
type Link struct {
	// Command, with its slash, runs on a click. It must parse against the player's command tree.
	Command string
	// Hover shows while the pointer is on the span.
	Hover Text
}

// Plain is s as unstyled text, cleaned as by Clean.
func Plain(s string) Text { return Text{{Text: Clean(s)}} }

// Join runs texts together.
func Join(parts ...Text) Text {
	return slices.Concat(parts...)
}

// Lines joins texts with line breaks between them.
func Lines(lines ...Text) Text {
	spans := 0
	for _, line := range lines {
		spans += len(line) + 1
	}
	joined := slices.Grow(Text(nil), max(spans-1, 0))
	for i, line := range lines {
		if i > 0 {
			joined = append(joined, Span{Text: "\n"})
		}
		joined = append(joined, line...)
	}
	return joined
}

// String is the words without their styles.
func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	var words strings.Builder
	for _, span := range t {
		words.WriteString(span.Text)
	}
	return words.String()
}

// Equal reports whether two texts have the same spans.
func (t Text) Equal(other Text) bool {
	return slices.EqualFunc(t, other, func(a, b Span) bool {
		if a.Link != nil && b.Link != nil && a.Link.Command == b.Link.Command && a.Link.Hover.Equal(b.Link.Hover) {
			a.Link = b.Link
		}
		return a == b
	})
}

// Runs is a copy of t that runs command when clicked and shows hover, which may be nil.
func (t Text) Runs(command string, hover Text) Text {
	clickable, link := Join(t), &Link{command, hover}
	for i := range clickable {
		clickable[i].Link = link
	}
	return clickable
}

// Clean drops what could restyle a chat line or a terminal: section signs,
// control codes, direction overrides and invalid UTF-8.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= ' ' && r <= '~' {
			return r
		}
		if r == '§' || r == unicode.ReplacementChar ||
			unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return -1
		}
		return r
	}, s)
}
