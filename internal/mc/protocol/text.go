package protocol

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/contesthall/contesthall/internal/mc/text"
)

const (
	tagEnd      = 0
	tagByte     = 1
	tagString   = 8
	tagList     = 9
	tagCompound = 10
)

const (
	// textBudget bounds a component, in bytes of words plus spanCost a span. Past it, text is cut.
	textBudget = 32000
	spanCost   = 16
	// maxClickCommand is the longest command that a client sends.
	maxClickCommand = 256
)

// text writes t as a nameless NBT component.
func (e *encoder) text(t text.Text) {
	budget := textBudget
	if len(t) == 0 {
		e.Byte(tagString)
		e.JavaString("")
		return
	}
	e.Byte(tagCompound)
	e.component(t, &budget, true)
}

// itemText writes t without the italics, and with color in place of the colour, that items default to.
func (e *encoder) itemText(t text.Text, color string, budget *int) {
	e.Byte(tagCompound)
	e.tag(tagByte, "italic")
	e.Byte(0)
	e.stringTag("color", color)
	e.spans(t, budget, false)
}

// component writes the body of a compound.
func (e *encoder) component(t text.Text, budget *int, actions bool) {
	if len(t) == 1 {
		e.span(&t[0], budget, actions)
	} else {
		e.spans(t, budget, actions)
	}
}

// spans ends a compound with the spans as its children, so that none inherits from another.
func (e *encoder) spans(t text.Text, budget *int, actions bool) {
	e.stringTag("text", "")
	if len(t) > 0 && *budget > 0 {
		e.tag(tagList, "extra")
		e.Byte(tagCompound)
		countAt, count := e.Len(), 0
		e.Int32(0)
		for ; count < len(t) && *budget > 0; count++ {
			e.span(&t[count], budget, actions)
		}
		e.Buf[countAt+2], e.Buf[countAt+3] = byte(count>>8), byte(count)
	}
	e.Byte(tagEnd)
}

func (e *encoder) span(s *text.Span, budget *int, actions bool) {
	e.stringTag("text", takeWithinBudget(s.Text, budget))
	if isColor(s.Color) {
		e.stringTag("color", s.Color)
	}
	e.trueTag("bold", s.Bold)
	e.trueTag("italic", s.Italic)
	e.trueTag("underlined", s.Underlined)
	e.trueTag("strikethrough", s.Strikethrough)
	e.trueTag("obfuscated", s.Obfuscated)
	if actions && s.Link != nil {
		e.actions(s.Link, budget)
	}
	e.Byte(tagEnd)
}

func (e *encoder) actions(link *text.Link, budget *int) {
	click, command, hover, shown := "click_event", "command", "hover_event", "value"
	if e.version < v770 {
		click, command, hover, shown = "clickEvent", "value", "hoverEvent", "contents"
	}
	// A section sign or a control code in a command is a decode error.
	if link.Command != "" && len(link.Command) <= maxClickCommand && text.Clean(link.Command) == link.Command {
		*budget -= len(link.Command)
		e.tag(tagCompound, click)
		e.stringTag("action", "run_command")
		e.stringTag(command, link.Command)
		e.Byte(tagEnd)
	}
	if len(link.Hover) > 0 && *budget > 0 {
		e.tag(tagCompound, hover)
		e.stringTag("action", "show_text")
		e.tag(tagCompound, shown)
		e.component(link.Hover, budget, false)
		e.Byte(tagEnd)
	}
}

func (e *encoder) tag(kind byte, name string) {
	e.Byte(kind)
	e.JavaString(name)
}

func (e *encoder) stringTag(name, value string) {
	e.tag(tagString, name)
	e.JavaString(value)
}

func (e *encoder) trueTag(name string, set bool) {
	if set {
		e.tag(tagByte, name)
		e.Byte(1)
	}
}

// takeWithinBudget takes the whole characters of s that the budget allows.
func takeWithinBudget(s string, budget *int) string {
	if end := max(*budget, 0); len(s) > end {
		for end > 0 && !utf8.RuneStart(s[end]) {
			end--
		}
		s = s[:end]
	}
	*budget -= len(s) + spanCost
	return s
}

func isColor(color string) bool {
	switch color {
	case "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
		"dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white":
		return true
	}
	return len(color) == len("#rrggbb") && color[0] == '#' && strings.Trim(color[1:], "0123456789abcdefABCDEF") == ""
}

type jsonSpan struct {
	Text          string     `json:"text"`
	Color         string     `json:"color,omitempty"`
	Bold          bool       `json:"bold,omitempty"`
	Italic        bool       `json:"italic,omitempty"`
	Underlined    bool       `json:"underlined,omitempty"`
	Strikethrough bool       `json:"strikethrough,omitempty"`
	Obfuscated    bool       `json:"obfuscated,omitempty"`
	Extra         []jsonSpan `json:"extra,omitempty"`
}

// JSON is t as a component for the status reply and the login disconnect, on any version.
// It has no click or hover actions, and is cut so that it fits those packets.
func JSON(t text.Text) json.RawMessage {
	var root jsonSpan
	budget := 3000 // Escapes and styles swell it up to eightfold, against a limit of 32,767.
	for _, s := range t {
		if budget <= 0 {
			break
		}
		if !isColor(s.Color) {
			s.Color = ""
		}
		root.Extra = append(root.Extra, jsonSpan{
			takeWithinBudget(s.Text, &budget), s.Color,
			s.Bold, s.Italic, s.Underlined, s.Strikethrough, s.Obfuscated, nil,
		})
	}
	encoded, _ := json.Marshal(root) // Strings and booleans always encode.
	return encoded
}
