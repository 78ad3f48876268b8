package yamlread

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// A Node is one value of a file. Every method but Errorf and Warnf may be called on nil.
type Node struct {
	source      *source
	parent      *Node
	raw         *yaml.Node // nil when the value was refused while parsing
	key         string
	line        int
	children    []*Node
	fallback    string // what happens instead; set, it makes errors warnings
	template    bool   // an alias elsewhere copies it
	strayAnchor bool   // it starts with an & that no alias uses: a colour code, most likely
}

// Key is the node's key as written, or its place in a list from 1.
func (n *Node) Key() string {
	if n == nil {
		return ""
	}
	return n.key
}

// Line is the line of the node's key, or of the list item.
func (n *Node) Line() int {
	if n == nil {
		return 0
	}
	return n.line
}

// Path is the keys that lead to the node, joined by dots.
func (n *Node) Path() string {
	if n == nil || n.parent == nil {
		return ""
	}
	if n.parent.IsList() {
		return n.parent.Path() + "[" + n.key + "]"
	}
	key, _, _ := strings.Cut(n.key, ":") // what follows a colon is a value that lacks its space, perhaps a secret
	key, _, _ = strings.Cut(key, "=")
	return strings.TrimPrefix(n.parent.Path()+"."+shorten(key), ".")
}

// Errorf reports a fault at the node that makes the file unusable.
func (n *Node) Errorf(format string, args ...any) { n.fault(false, fmt.Sprintf(format, args...)) }

// Warnf reports a fault at the node that leaves the file usable.
func (n *Node) Warnf(format string, args ...any) { n.fault(true, fmt.Sprintf(format, args...)) }

// Forgiving returns a copy of the node whose errors are warnings that end with what happens instead.
func (n *Node) Forgiving(instead string) *Node {
	if n == nil {
		return nil
	}
	forgiving := *n
	forgiving.fallback = instead
	return &forgiving
}

func (n *Node) fault(warning bool, message string) {
	if n.source.guessed[n.line] {
		return
	}
	faults := n.equalsFaults()
	if faults == nil {
		faults = []Fault{{Line: n.line, Key: n.Path(), Message: message}}
	}
	for _, fault := range faults {
		fault.File, fault.Warning = n.source.name, warning
		if n.fallback != "" {
			fault.Warning, fault.Message = true, fault.Message+"; "+n.fallback
		}
		n.source.report.Add(fault)
	}
}

// IsEmpty tells whether the node is absent or has no value.
func (n *Node) IsEmpty() bool { return n == nil || n.raw == nil || isNull(n.raw) }

// IsSection tells whether the node holds keys.
func (n *Node) IsSection() bool { return !n.IsEmpty() && n.raw.Kind == yaml.MappingNode }

// IsList tells whether the node is written as a list.
func (n *Node) IsList() bool { return !n.IsEmpty() && n.raw.Kind == yaml.SequenceNode }

// IsTemplate tells whether the node is only there to be copied: its key starts with "x-", or it is a key at the
// top of the file that an alias refers to.
func (n *Node) IsTemplate() bool {
	if n == nil || n.parent == nil {
		return false
	}
	return n.template && n.parent.parent == nil || strings.HasPrefix(strings.ToLower(n.key), "x-")
}

// Entries returns a section's values in file order, merged ones last. An empty value is an empty section,
// and so is every section once the report has too many errors.
func (n *Node) Entries() []*Node {
	switch {
	case n.IsEmpty(), n.IsList() && len(n.children) == 0, n.source.report.tooManyErrors():
		return nil
	case n.IsList():
		n.Errorf("this needs key: value lines, not a list; remove the dashes")
		return nil
	case !n.IsSection():
		n.Errorf("this needs key: value lines, indented and with a space after each colon, not a single value")
		return nil
	}
	return n.children
}

// Get returns the value of a key however it is spelled, or nil. It reports nothing.
func (n *Node) Get(key string) *Node {
	if !n.IsSection() {
		return nil
	}
	key = suggest.Fold(key)
	for _, child := range n.children {
		if suggest.Fold(child.key) == key {
			return child
		}
	}
	return nil
}

// Nest rewrites dotted keys at every depth, so that "a.b: 1" reads as "a: {b: 1}".
func (n *Node) Nest() {
	if n == nil {
		return
	}
	if n.IsSection() {
		entries, byKey := n.children, map[string]*Node{}
		n.children = nil
		for _, entry := range entries {
			head, rest, ok := strings.Cut(entry.key, ".")
			if ok && head != "" && !strings.ContainsAny(entry.key, ":=") && strings.Count(rest, ".") < maxDepth {
				inner := entry
				entry = &Node{
					source: n.source, parent: n, key: head, line: inner.line, raw: n.raw, children: []*Node{inner},
				}
				inner.key = rest
			}
			n.addEntry(entry, byKey)
		}
	}
	for _, child := range n.children {
		child.Nest()
	}
}

// addEntry adds an entry to a section, or its keys to the section that already has its name.
func (n *Node) addEntry(entry *Node, byKey map[string]*Node) {
	entry.parent = n
	folded := suggest.Fold(entry.key)
	switch first := byKey[folded]; {
	case first == nil:
		byKey[folded] = entry
		n.children = append(n.children, entry)
	case first.IsSection() && entry.IsSection():
		first.children = append(first.children, entry.children...)
	default:
		entry.Repeats(first)
	}
}

// Repeats reports that the node sets what first has set already.
func (n *Node) Repeats(first *Node) {
	n.Errorf("this key is already set on line %d; keep one of the two", first.line)
}

// Unknown reports that the node's key is none of those allowed, unless it is a template.
// advice, if not empty, says what to write instead.
func (n *Node) Unknown(allowed []string, advice string) {
	if n == nil || n.IsTemplate() {
		return
	}
	if n.template {
		n = n.Forgiving("it is only copied by its aliases")
	}
	hint := DidYouMean(n.key, allowed)
	switch {
	case advice != "":
		hint = " (" + advice + ")"
	case n.IsEmpty() && strings.Trim(n.key, "0123456789%ms") == "":
		hint = " (inside { }, a comma ends a value: write 0.2, not 0,2)"
	case n.IsEmpty() && strings.Contains(n.key, ":"):
		hint = " (put a space after the colon)"
	}
	if len(allowed) == 0 {
		n.Errorf("unknown key; there is nothing to set here")
		return
	}
	n.Errorf("unknown key%s; allowed here: %s", hint, strings.Join(allowed, ", "))
}

// Items returns a list's items. A single value is a list of one, and an empty value a list of none.
func (n *Node) Items() []*Node {
	switch {
	case n == nil:
		return nil
	case n.IsList():
		return n.children
	case n.IsEmpty() && !n.lostText():
		return nil
	}
	return []*Node{n}
}

// Words is Items for a list of names or numbers, which may also be written a, b, c without brackets.
func (n *Node) Words() []*Node {
	if n.IsEmpty() || n.raw.Kind != yaml.ScalarNode || !strings.Contains(n.raw.Value, ",") {
		return n.Items()
	}
	var words []*Node
	for word := range strings.SplitSeq(n.raw.Value, ",") {
		if word = strings.TrimSpace(word); word != "" && len(words) < maxValues {
			words = append(words, n.WithText(word))
		}
	}
	return words
}

// WithText returns a node at the same place that holds other text, to read a key or a part of a value as a value.
func (n *Node) WithText(text string) *Node {
	if n == nil {
		return nil
	}
	raw := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
	return &Node{source: n.source, parent: n.parent, key: n.key, line: n.line, raw: raw}
}

// Variable returns a node that holds the text of an environment variable. Its faults name the variable as their file.
func Variable(name, text string, report *Report) *Node {
	return (&Node{source: &source{name: name, report: report}}).WithText(text)
}
