package yamlread

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// Text reads free text. It is false for an empty value and after a fault, as every reader of single values is.
// Its faults never show the value.
func (n *Node) Text() (string, bool) {
	if n != nil && n.strayAnchor {
		n.Errorf("%s", needsQuotes('&'))
		return "", false
	}
	text, ok := n.scalar()
	if ok && n.raw.Style == 0 && startsWord(n.afterValue()) {
		n.Warnf(`everything from # on is a comment; if it belongs to the text, put "quotes" around the whole`)
	}
	return text, ok
}

// Word reads a name or a number, without the white space around it.
func (n *Node) Word() (string, bool) {
	if n != nil && n.strayAnchor && n.IsEmpty() {
		return n.Text()
	}
	text, ok := n.scalar()
	return strings.TrimSpace(text), ok
}

func (n *Node) scalar() (string, bool) {
	switch {
	case n.IsEmpty():
		if n.lostText() {
			n.Errorf(`%s; for a comment, put a space after #`, needsQuotes('#'))
		}
		return "", false
	case n.IsList():
		n.Errorf(`this needs a single value, not a list; %s`, needsQuotes('['))
		return "", false
	case n.IsSection():
		n.Errorf(`this needs a single value, not keys; ` +
			`text that starts with { or holds a colon needs "quotes" around it`)
		return "", false
	case n.raw.Style == 0:
		return withoutCurlyQuotes(n.raw.Value), true
	}
	return n.raw.Value, true
}

// withoutCurlyQuotes drops the quotes that a word processor or a phone put around a value.
func withoutCurlyQuotes(text string) string {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}, {"„", "“"}} {
		inner, opened := strings.CutPrefix(text, pair[0])
		if inner, closed := strings.CutSuffix(inner, pair[1]); opened && closed && !strings.Contains(inner, pair[0]) {
			return inner
		}
	}
	return text
}

// lostText tells whether an empty value is really text that YAML took for an anchor or a comment.
func (n *Node) lostText() bool {
	return n != nil && n.raw != nil && n.raw.Value == "" && (n.strayAnchor || startsWord(n.afterValue()))
}

// afterValue returns what follows a plain value on its line.
func (n *Node) afterValue() string {
	if n.raw.Kind != yaml.ScalarNode || n.raw.Line < 1 || n.raw.Line > len(n.source.lines) {
		return ""
	}
	line := n.source.lines[n.raw.Line-1]
	const longestLine = 4096
	if len(line) > longestLine || !strings.Contains(line, "#") {
		return ""
	}
	runes := []rune(line)
	rest, _ := strings.CutPrefix(string(runes[min(max(n.raw.Column-1, 0), len(runes)):]), n.raw.Value)
	return rest
}

// startsWord tells whether rest is a comment typed like text, as in "#ff0000" or "Hall #1".
func startsWord(rest string) bool {
	word, ok := strings.CutPrefix(strings.TrimPrefix(rest, " "), "#")
	return ok && word != "" && !strings.ContainsRune(" \t#", rune(word[0]))
}

// Choice reads one of the allowed names, in any case and with _ or -, and returns the allowed spelling.
func (n *Node) Choice(allowed ...string) (string, bool) {
	word, ok := n.Word()
	if !ok {
		return "", false
	}
	name, ok := suggest.Exact(word, allowed)
	if !ok {
		n.Errorf("%s is not allowed%s; use one of: %s",
			Quote(word), DidYouMean(word, allowed), strings.Join(allowed, ", "))
	}
	return name, ok
}

// Bool reads true or false, also as yes, no, on, off, 1 or 0.
func (n *Node) Bool() (value, ok bool) {
	word, ok := n.Word()
	if !ok {
		return false, false
	}
	if value, ok = ParseBool(word); !ok {
		n.Errorf("%s is not allowed%s; use true or false", Quote(word), DidYouMean(word, []string{"true", "false"}))
	}
	return value, ok
}

// ParseBool is Bool for text that may be something else.
func ParseBool(word string) (value, ok bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "y", "on", "1", "enabled":
		return true, true
	case "false", "no", "n", "off", "0", "disabled":
		return false, true
	}
	return false, false
}
