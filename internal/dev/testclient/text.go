package testclient

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Span is a run of text with the style that it inherits and sets.
type Span struct {
	Text                                                string
	Color                                               string // a name, "#RRGGBB" or empty
	Bold, Italic, Underlined, Strikethrough, Obfuscated bool
	Command                                             string // run on a click; starts with a slash
	Suggestion                                          string // put in the chat box on a click
	URL                                                 string
	Hover                                               string
}

// Text is a decoded text component. A translation shows as its key.
type Text []Span

// String returns the words alone.
func (t Text) String() string {
	var b strings.Builder
	for _, span := range t {
		b.WriteString(span.Text)
	}
	return b.String()
}

func (c *Client) text(r *reader) Text { return c.styledText(r, Span{}) }

func (c *Client) styledText(r *reader, base Span) Text {
	return textDecoder{r, c.version}.append(nil, r.nbt(), base)
}

type textDecoder struct {
	*reader
	version int
}

func (d textDecoder) append(text Text, t tag, style Span) Text {
	switch {
	case t.kind == tagString:
		style.Text = t.text
		return append(text, style)
	case t.kind == tagList && len(t.children) > 0:
		// The first element is the parent of the others.
		text = d.append(text, t.children[0], style)
		if t.children[0].kind == tagCompound {
			style = d.style(t.children[0], style)
		}
		return d.appendAll(text, t.children[1:], style)
	case t.kind != tagCompound:
		d.failf("a text component is not a string, a compound or a non-empty list")
		return text
	}
	style = d.style(t, style)
	content := t.get("text")
	for _, key := range [...]string{"translate", "keybind"} {
		if content.kind == tagEnd {
			content = t.get(key)
		}
	}
	if style.Text = d.stringOf(content, "text"); style.Text != "" {
		text = append(text, style)
	}
	extra := t.get("extra")
	if extra.kind != tagEnd && (extra.kind != tagList || len(extra.children) == 0) {
		d.failf("a text component has an empty extra")
	}
	return d.appendAll(text, extra.children, style)
}

func (d textDecoder) appendAll(text Text, tags []tag, style Span) Text {
	for _, t := range tags {
		text = d.append(text, t, style)
	}
	return text
}

func (d textDecoder) stringOf(t tag, key string) string {
	if t.kind != tagString {
		d.failf("a text component lacks the string %q", key)
	}
	return t.text
}

// spelling picks a key's name: protocols before 770 name click and hover events differently.
func (d textDecoder) spelling(old, current string) string {
	if d.version < v770 {
		return old
	}
	return current
}

func (d textDecoder) style(t tag, s Span) Span {
	for _, member := range t.children {
		switch member.key {
		case "text", "translate", "fallback", "with", "keybind", "type", "extra", "font", "insertion", "shadow_color":
		case "color":
			if s.Color = d.stringOf(member, "color"); !validColor(s.Color) {
				d.failf("unknown colour %q", s.Color)
			}
		case "bold":
			s.Bold = d.flag(member)
		case "italic":
			s.Italic = d.flag(member)
		case "underlined":
			s.Underlined = d.flag(member)
		case "strikethrough":
			s.Strikethrough = d.flag(member)
		case "obfuscated":
			s.Obfuscated = d.flag(member)
		case d.spelling("clickEvent", "click_event"):
			s.Command, s.Suggestion, s.URL = d.click(member)
		case d.spelling("hoverEvent", "hover_event"):
			if action := member.get("action").text; action != "show_text" {
				d.failf("unknown hover action %q", action)
			}
			s.Hover = d.append(nil, member.get(d.spelling("contents", "value")), Span{}).String()
		default:
			d.failf("this version ignores the text component key %q", member.key)
		}
	}
	return s
}

func (d textDecoder) flag(t tag) bool {
	if t.kind != tagByte {
		d.failf("%q in a text component is not a byte", t.key)
	}
	return t.number != 0
}

func (d textDecoder) click(t tag) (command, suggestion, link string) {
	value := func(key string) string {
		key = d.spelling("value", key)
		return d.stringOf(t.get(key), key)
	}
	switch action := t.get("action").text; action {
	case "run_command":
		command = value("command")
		if d.version < v770 && !strings.HasPrefix(command, "/") {
			d.failf("the clickable command %q lacks its slash", command)
		}
		command = "/" + strings.TrimPrefix(command, "/")
	case "suggest_command":
		suggestion = value("command")
	case "copy_to_clipboard":
		value("value")
	case "open_url":
		link = value("url")
		u, err := url.Parse(link)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsAny(link, " \"<>\\^`{|}") {
			d.failf("%q is not a web address that the client accepts", link)
		}
	default:
		d.failf("unknown click action %q", action)
	}
	if strings.ContainsFunc(command+suggestion, func(c rune) bool { return c < ' ' || c == 0x7f || c == '§' }) {
		d.failf("the clickable command %q has a character that chat forbids", command+suggestion)
	}
	return command, suggestion, link
}

// colorNames is in the order of the colours' ids.
func colorNames() []string {
	return []string{
		"black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
		"dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
	}
}

func validColor(color string) bool {
	if digits, ok := strings.CutPrefix(color, "#"); ok {
		_, err := strconv.ParseUint(digits, 16, 24)
		return err == nil
	}
	return slices.Contains(colorNames(), color)
}
