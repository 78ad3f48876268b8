package yamlread

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// Limits on a file once its aliases are expanded.
const (
	maxValues = 50_000
	maxDepth  = 32
	maxText   = 2 * MaxSize // bytes
)

// A builder copies the parser's graph into a tree of nodes.
type builder struct {
	*source
	aliased map[*yaml.Node]bool
	values  int
	text    int
	stopped bool
}

func buildTree(src *source, raw *yaml.Node) *Node {
	b := builder{source: src, aliased: map[*yaml.Node]bool{}}
	b.findAliases(raw)
	root := &Node{source: src, line: raw.Line}
	if b.fill(root, raw, 0); b.stopped {
		return nil
	}
	return root
}

func (b *builder) findAliases(raw *yaml.Node) {
	if raw.Kind == yaml.AliasNode {
		b.aliased[raw.Alias] = true
	}
	for _, child := range raw.Content {
		b.findAliases(child)
	}
}

// withinLimits counts one value, and stops the build at a limit.
func (b *builder) withinLimits(raw *yaml.Node, depth int) bool {
	b.values++
	if b.text += len(raw.Value); raw.Alias != nil {
		b.text += len(raw.Alias.Value)
	}
	switch {
	case b.stopped:
	case b.values > maxValues:
		b.errorf(raw.Line, "the file holds more than %d values once its aliases are expanded", maxValues)
	case b.text > maxText:
		b.errorf(raw.Line, "the file holds more than %d MiB of text once its aliases are expanded", maxText>>20)
	case depth > maxDepth:
		b.errorf(raw.Line, "values are nested more than %d deep, or an alias refers to itself", maxDepth)
	default:
		return true
	}
	b.stopped = true
	return false
}

func (b *builder) fill(n *Node, raw *yaml.Node, depth int) {
	if !b.withinLimits(raw, depth) {
		return
	}
	n.template = b.aliased[raw]
	if raw.Kind == yaml.AliasNode {
		raw = raw.Alias
	}
	if raw.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(raw.Tag, "!!") {
		n.Errorf("%s", needsQuotes('!'))
		return
	}
	n.raw = raw
	switch raw.Kind {
	case yaml.MappingNode:
		b.fillSection(n, raw, depth, map[string]*Node{})
	case yaml.SequenceNode:
		for i, item := range raw.Content {
			child := &Node{source: b.source, parent: n, key: strconv.Itoa(i + 1), line: item.Line}
			b.fill(child, item, depth+1)
			n.children = append(n.children, child)
		}
	default:
		n.strayAnchor = raw.Anchor != "" && !b.aliased[raw]
	}
}

// fillSection adds raw's keys to n, and then those that it merges. A key already in taken keeps its value.
func (b *builder) fillSection(n *Node, raw *yaml.Node, depth int, taken map[string]*Node) {
	var merges []*yaml.Node
	own := map[string]*Node{}
	for i := 0; i+1 < len(raw.Content) && b.withinLimits(raw.Content[i], depth); i += 2 {
		key, value := raw.Content[i], raw.Content[i+1]
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if key.Kind != yaml.ScalarNode {
			b.errorf(key.Line, `a key must be a plain name; text that starts with { or [ needs "quotes" around it`)
			continue
		}
		if key.Tag == "!!merge" {
			merges = append(merges, value)
			continue
		}
		child := &Node{source: b.source, parent: n, key: strings.TrimSpace(key.Value), line: key.Line}
		folded := suggest.Fold(child.key)
		if first, repeated := own[folded]; repeated {
			child.Repeats(first)
			continue
		}
		own[folded] = child
		if taken[folded] == nil {
			taken[folded] = child
			b.fill(child, value, depth+1)
			n.children = append(n.children, child)
		}
	}
	for _, merge := range merges {
		b.merge(n, merge, depth+1, taken)
	}
}

func (b *builder) merge(n *Node, raw *yaml.Node, depth int, taken map[string]*Node) {
	if !b.withinLimits(raw, depth) {
		return
	}
	line := raw.Line
	if raw.Kind == yaml.AliasNode {
		raw = raw.Alias
	}
	switch {
	case raw.Kind == yaml.MappingNode:
		b.fillSection(n, raw, depth, taken)
	case raw.Kind == yaml.SequenceNode:
		for _, item := range raw.Content {
			b.merge(n, item, depth+1, taken)
		}
	case !isNull(raw):
		b.errorf(line, "<< merges a section, as in <<: *name, but this is a single value")
	}
}
