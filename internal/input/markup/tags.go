package markup

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// A tag is what stands between angle brackets, in lower case.
type tag struct {
	name             string // without aliases; every colour is "color"
	arguments        []string
	closing, negated bool
}

func parseTag(written string) tag {
	var t tag
	body := strings.ToLower(strings.TrimSuffix(written[1:len(written)-1], "/"))
	body, t.closing = strings.CutPrefix(body, "/")
	body, t.negated = strings.CutPrefix(body, "!")
	parts := strings.Split(body, ":")
	t.name, t.arguments = parts[0], parts[1:]
	switch _, isColour := findColour(t.name); {
	case isColour:
		t.name, t.arguments = "color", parts[:1]
	case t.name == "c", t.name == "colour":
		t.name = "color"
	case decoration(t.name) != "":
		t.name = "&" + decoration(t.name)
	}
	return t
}

// decoration gives the code letter of a tag such as bold, or nothing.
func decoration(name string) string {
	switch name {
	case "bold", "b":
		return "l"
	case "italic", "i", "em":
		return "o"
	case "underlined", "u":
		return "n"
	case "strikethrough", "st":
		return "m"
	case "obfuscated", "obf":
		return "k"
	}
	return ""
}

// isTag tells whether text starts with a tag that would be read as one, or with one that closes.
func isTag(text string) bool {
	length := tagLength(text)
	return length > 0 && (text[1] == '/' || new(reader).apply(text[:length]))
}

// apply follows a tag. It is false if that is to be shown as text.
func (r *reader) apply(written string) bool {
	t := parseTag(written)
	if t.closing {
		return r.close(t, written)
	}
	next := r.style
	switch t.name {
	case "reset":
		r.style = style{}
		return true
	case "newline", "br":
		r.write("\n")
		return true
	case "&k", "&l", "&m", "&n", "&o":
		next.decorate(t.name[1:], !t.negated && !slices.Contains(t.arguments, "false"))
	case "color":
		if len(t.arguments) == 0 {
			return false
		}
		colour, ok := findColour(t.arguments[0])
		if !ok {
			r.problemf("%.60q is shown as it is; %s", written, howToColour)
			return false
		}
		next.colour, next.blend = colour.code, nil
	case "gradient", "rainbow":
		if next.blend = r.newBlend(t, written); next.blend == nil {
			return false
		}
	case "click", "hover", "insert", "font", "shadow", "transition", "pride",
		"key", "lang", "tr", "translate", "selector", "sel", "score", "nbt", "data", "sprite", "head":
		if len(t.arguments) == 0 { // more likely a word, as in "/top <score>"
			return false
		}
		r.problemf("<%s> tags are left out, since only colours, gradients and styles such as <bold> work; remove it",
			t.name)
	default:
		r.explainUnknown(t, written)
		return false
	}
	r.open = append(r.open, openTag{t.name, r.style})
	r.style = next
	return true
}

const howToColour = "write a colour as <gold>, <#ff8800>, &6 or &#ff8800"

// close ends the innermost tag of a name, and those inside it.
func (r *reader) close(t tag, written string) bool {
	for i, open := range slices.Backward(r.open) {
		if open.name == t.name {
			r.style, r.open = open.before, r.open[:i]
			return true
		}
	}
	if t.name != "" && !strings.Contains(t.name, " ") {
		r.problemf("%.60q closes no tag that works here, and is shown as it is; remove it, or mend the opening tag",
			written)
	}
	return false
}

// explainUnknown reports a tag that was probably meant as a style.
func (r *reader) explainUnknown(t tag, written string) {
	names := []string{"bold", "italic", "underlined", "strikethrough", "obfuscated", "gradient", "rainbow"}
	for _, colour := range namedColours() {
		names = append(names, colour.name)
	}
	dyes := []string{"orange", "pink", "purple", "cyan", "lime", "magenta", "brown", "light_blue", "light_gray"}
	near, isNear := suggest.Nearest(t.name, names)
	switch {
	case strings.HasPrefix(t.name, "#") && len(t.name) > 3, t.name == "solid" && len(t.arguments) > 0,
		slices.Contains(dyes, t.name):
		r.problemf("%.60q is shown as it is; %s", written, howToColour)
	case isNear && len(t.name) > 3 && len(t.name) <= len(near)+1 && len(t.name) >= len(near)-1:
		r.problemf("%.60q is not a tag, and is shown as it is (did you mean <%s>?)", written, near)
	}
}
