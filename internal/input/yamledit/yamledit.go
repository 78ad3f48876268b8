// Package yamledit changes one value of a YAML file, and leaves every other byte alone: comments, layout, line ends
// and encoding. Printing yaml.v3's nodes again would lose all but the comments.
//
// It knows nothing of what a file means, so a caller should read the result and check it before saving it.
package yamledit

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// ErrLayout is returned for a file in which there is no place for the value.
var ErrLayout = errors.New("the file's layout has no place for this value")

// Set returns the file with a value at a path of keys, adding the sections that are missing. Keys match as in yamlread,
// dotted ones too. In a list, a key is an item's number from 1, and the number after the last adds an item.
// The value is one line of ASCII, and what it replaces may hold only numbers and lists of them.
func Set(data []byte, path []string, value string) ([]byte, error) {
	d := newDocument(data)
	root := d.parse()
	if root == nil {
		return nil, ErrLayout
	}
	at := deepest(place{node: root, rest: path})
	switch n := at.node; {
	case len(at.rest) == 0:
		return d.replace(at, value), nil
	case n.Kind == yaml.AliasNode:
		return d.replace(at, "{<<: *"+n.Value+", "+inline(at.rest, value)+"}"), nil
	case n.Kind == yaml.SequenceNode && len(n.Content) > 0:
		if !slices.Equal(at.rest, []string{strconv.Itoa(len(n.Content) + 1)}) {
			return nil, ErrLayout
		}
		return d.addItem(n, value), nil
	case n.Kind == yaml.MappingNode && isFlow(n):
		return d.addInline(n, inline(at.rest, value)), nil
	case n.Kind == yaml.MappingNode:
		indent := n.Content[0].Column - 1
		end := d.blockEnd(n.Content[len(n.Content)-2], indent)
		return d.splice(end, end, block(at.rest, value, indent, indentStep(root))), nil
	case isMissing(n) && at.key != nil && !isFlow(at.parent):
		end, step := d.lineEnd(d.start(at.key)), indentStep(root)
		return d.splice(end, end, block(at.rest, value, at.key.Column-1+step, step)), nil
	case n.Tag == "!!null" || n.Kind == yaml.SequenceNode:
		return d.replace(at, "{"+inline(at.rest, value)+"}"), nil
	}
	return nil, ErrLayout
}

// place is how far a path leads. key is nil for a list's item.
type place struct {
	parent, key, node *yaml.Node
	rest              []string
}

// deepest follows a path as far as the file has it. With dotted keys there can be several ways.
func deepest(from place) place {
	best, n := from, from.node
	follow := func(key, child *yaml.Node, names ...string) {
		same := func(a, b string) bool { return suggest.Fold(a) == suggest.Fold(b) }
		if len(names) <= len(from.rest) && slices.EqualFunc(names, from.rest[:len(names)], same) {
			if found := deepest(place{n, key, child, from.rest[len(names):]}); len(found.rest) < len(best.rest) {
				best = found
			}
		}
	}
	for i, child := range n.Content {
		if n.Kind == yaml.SequenceNode {
			follow(nil, child, strconv.Itoa(i+1))
		} else if i%2 == 0 {
			follow(child, n.Content[i+1], strings.Split(child.Value, ".")...)
		}
	}
	return best
}

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

// isMissing is true where nothing at all follows a key's colon.
func isMissing(n *yaml.Node) bool { return n.Tag == "!!null" && n.Value == "" }

// replace keeps the comments inside the old value, on lines after the new one.
func (d *document) replace(at place, value string) []byte {
	from, to := d.start(at.node), d.end(at.node)
	if at.node.Anchor != "" {
		value = "&" + at.node.Anchor + " " + value
	}
	if at.key != nil && (isMissing(at.node) || at.node.Kind == yaml.SequenceNode && !isFlow(at.node)) {
		from, value = min(d.find(d.start(at.key), ":")+1, len(d.text)), " "+value
		if isMissing(at.node) {
			to = from
		}
	}
	indent := max(at.node.Column, at.parent.Column+1) - 1
	if comments := d.comments(from, to, indent); comments != "" {
		if value += comments; to < d.lineEnd(to) { // The rest of the line must not become part of a comment.
			value += "\n" + strings.Repeat(" ", indent)
		}
	}
	return d.splice(from, to, value)
}

// end is the index after a value of numbers, or after an alias.
func (d *document) end(n *yaml.Node) int {
	start := d.start(n)
	if n.Anchor != "" {
		for start = d.find(start, " \n"); start < len(d.text) && d.text[start] <= ' '; {
			start++
		}
	}
	switch {
	case n.Kind == yaml.SequenceNode && isFlow(n):
		if len(n.Content) > 0 {
			start = d.end(n.Content[len(n.Content)-1])
		}
		start = d.find(start, "]") + 1
	case len(n.Content) > 0:
		return d.end(n.Content[len(n.Content)-1])
	case n.Kind == yaml.AliasNode:
		start += len("*") + len([]rune(n.Value))
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		start = d.find(start+1, `"'`) + 1
	default:
		start += len([]rune(n.Value))
	}
	return min(start, len(d.text))
}

func (d *document) addItem(list *yaml.Node, value string) []byte {
	last := list.Content[len(list.Content)-1]
	end := d.end(last)
	if isFlow(list) {
		return d.splice(end, end, ", "+value)
	}
	line := d.lines[list.Content[0].Line-1]
	end = d.lineEnd(end)
	return d.splice(end, end, "\n"+strings.Repeat(" ", d.find(line, "-")-line)+"- "+value)
}

// addInline puts an entry first in a {section}, where no other entry's end has to be found.
func (d *document) addInline(section *yaml.Node, entry string) []byte {
	at := min(d.find(d.start(section), "{")+1, len(d.text))
	if len(section.Content) > 0 {
		at, entry = d.start(section.Content[0]), entry+", "
	}
	return d.splice(at, at, entry)
}

// blockEnd is the end of the last line that belongs to a section's last entry. Comments after that are left with what
// follows them, unless they are indented under it.
func (d *document) blockEnd(lastKey *yaml.Node, indent int) int {
	end := d.lineEnd(d.start(lastKey))
	for _, start := range d.lines[lastKey.Line:] {
		line := string(d.text[start:d.lineEnd(start)])
		body := strings.TrimLeft(line, " ")
		switch depth := len(line) - len(body); {
		case body == "", body[0] == '#' && depth <= indent:
		case depth > indent, depth == indent && (strings.HasPrefix(body, "- ") || body[0] == ']' || body[0] == '}'):
			end = d.lineEnd(start)
		default:
			return end
		}
	}
	return end
}

// indentStep is how far the file indents a section.
func indentStep(root *yaml.Node) int {
	for _, n := range root.Content {
		if n.Kind == yaml.MappingNode && !isFlow(n) {
			return max(n.Content[0].Column-root.Content[0].Column, 1)
		}
	}
	return 2
}

func block(path []string, value string, indent, step int) (lines string) {
	for depth, key := range path {
		lines += "\n" + strings.Repeat(" ", indent+depth*step) + key + ":"
	}
	return lines + " " + value
}

func inline(path []string, value string) string {
	return strings.Join(path, ": {") + ": " + value + strings.Repeat("}", len(path)-1)
}
