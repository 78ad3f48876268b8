package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// list declares at most so many items. split is Items, or Words where "a, b" is a list too.
// An empty value keeps the default, and [] is a list of none.
func list[T any](
	l *loader, field *[]T, most int, split func(*yamlread.Node) []*yamlread.Node, item func(*T) value,
) value {
	sample := item(new(T))
	return value{
		read: func(n *yamlread.Node) {
			nodes := split(n)
			if len(nodes) > most {
				n.Errorf("this list has %d items; use at most %d", len(nodes), most)
				return
			}
			if !n.IsEmpty() {
				*field = nil
			}
			for _, node := range nodes {
				var v T
				l.ifValid(item(&v), func(node *yamlread.Node) {
					if !node.IsEmpty() {
						*field = append(*field, v)
					}
				}).read(node)
			}
		},
		show: func() any {
			shown := make([]any, len(*field))
			for i := range *field {
				shown[i] = item(&(*field)[i]).show()
			}
			return shown
		},
		schema: func() object {
			one := sample.schema()
			many := typed("array").with("items", one).with("maxItems", most)
			return object{{"anyOf", []object{many, one, typed("null")}}}
		},
		allowed: strings.TrimSuffix("list: "+sample.allowed, ": "),
		keys:    sample.keys,
	}
}

// words declares a list of names or numbers.
func words[T any](l *loader, field *[]T, most int, item func(*T) value) value {
	return list(l, field, most, (*yamlread.Node).Words, item)
}

// maxEntries bounds the keys of a section.
const maxEntries = 250

func entriesOf(n *yamlread.Node) []*yamlread.Node {
	entries := n.Entries()
	if len(entries) > maxEntries {
		n.Errorf("this section has %d keys; use at most %d", len(entries), maxEntries)
		return nil
	}
	return entries
}

// eachEntry visits a section whose keys are ids that the admin chooses.
func eachEntry(n *yamlread.Node, visit func(id string, entry *yamlread.Node)) {
	for _, entry := range entriesOf(n) {
		if id, ok := readID(entry, entry.Key(), "-"); ok {
			visit(id, entry)
		}
	}
}

// table declares values under ids that the admin chooses. The entries of a file add to those already there.
func table[T any](field map[string]T, allowed string, item func(*T) value) value {
	return value{
		read: func(n *yamlread.Node) {
			eachEntry(n, func(id string, entry *yamlread.Node) {
				id = spelling(id, slices.Collect(maps.Keys(field)))
				v := field[id]
				if item(&v).read(entry); !entry.IsEmpty() {
					field[id] = v
				}
			})
		},
		show: func() any {
			shown := object{}
			for _, id := range slices.Sorted(maps.Keys(field)) {
				v := field[id]
				shown = append(shown, member{id, item(&v).show()})
			}
			return shown
		},
		schema:  func() object { return tableSchema(item(new(T))) },
		allowed: allowed,
	}
}

// named declares sections under ids that the admin chooses, in file order. entry stands for an id in the reference.
func named[T any](field *[]T, entry string, start func(id string) T, idOf func(T) string, item func(*T) value) value {
	sample := func() value {
		v := start(entry)
		return item(&v)
	}
	return value{
		read: func(n *yamlread.Node) {
			eachEntry(n, func(id string, entry *yamlread.Node) {
				v := start(id)
				item(&v).read(entry)
				*field = append(*field, v)
			})
		},
		show: func() any {
			shown := object{}
			for i, v := range *field {
				shown = append(shown, member{idOf(v), item(&(*field)[i]).show()})
			}
			return shown
		},
		schema: func() object { return tableSchema(sample()) },
		keys:   func() []key { return sample().keys() },
		entry:  entry,
	}
}
