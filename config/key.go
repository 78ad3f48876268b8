package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// A key is the one declaration of a setting, bound to the field that holds it. Reading, the effective config, the
// JSON Schema, the reference and the list of changes that need a restart are all walks over these.
type key struct {
	name, help string
	value
	aliases []string
	env     string // the variable that overrides it, if any
	restart bool   // a change takes effect only at the next start
}

// A value says how one kind of setting is read and shown.
type value struct {
	read    func(*yamlread.Node) // leaves the field alone if the node is at fault
	show    func() any           // the field, as JSON
	schema  func() object
	allowed string       // for the reference
	keys    func() []key // of a section; or of a sample entry, where the admin chooses the names
	entry   string       // stands for such an entry in the reference
}

func declare(name string, v value, help string) key { return key{name: name, help: help, value: v} }

func (k key) needsRestart() key {
	k.restart = true
	return k
}

// then adds a check that runs once the value has been read.
func (v value) then(check func(*yamlread.Node)) value {
	read := v.read
	v.read = func(n *yamlread.Node) {
		read(n)
		check(n)
	}
	return v
}

// section groups keys. They are read in the order declared, so that one can depend on those before it.
func section(keys ...key) value {
	return value{
		keys: func() []key { return keys },
		read: func(n *yamlread.Node) {
			fields := match(n, keys)
			for _, k := range keys {
				if field := fields[k.name]; field != nil {
					k.read(field)
				}
			}
		},
		show: func() any {
			shown := make(object, len(keys))
			for i, k := range keys {
				shown[i] = member{k.name, k.show()}
			}
			return shown
		},
		schema: func() object { return sectionSchema(keys) },
	}
}

// match returns a section's values by the names of their keys, and reports those that have none.
func match(n *yamlread.Node, keys []key) map[string]*yamlread.Node {
	names, bySpelling := make([]string, len(keys)), map[string]string{}
	for i, k := range keys {
		names[i] = k.name
		for _, spelling := range append([]string{k.name}, k.aliases...) {
			bySpelling[suggest.Fold(spelling)] = k.name
		}
	}
	if !n.IsEmpty() && !n.IsSection() && !n.IsList() && len(names) > 0 {
		n.Errorf("this needs key: value lines, indented and with a space after each colon, not a single value; "+
			"allowed here: %s", strings.Join(names, ", "))
		return nil
	}
	fields := map[string]*yamlread.Node{}
	for _, entry := range entriesOf(n) {
		switch name, known := bySpelling[suggest.Fold(entry.Key())]; {
		case !known:
			entry.Unknown(names, cmp.Or(misplaced(entry, keys), fromVanilla(entry, names)))
		case fields[name] != nil:
			entry.Repeats(fields[name])
		default:
			fields[name] = entry
		}
	}
	return fields
}

// misplaced names the section further in that has an unknown entry's key, since a mistake of indentation is likely.
func misplaced(entry *yamlread.Node, keys []key) string {
	for _, k := range keys {
		if k.keys == nil {
			continue
		}
		inner, path := k.keys(), strings.TrimSuffix(k.name+"."+k.entry, ".")
		if slices.ContainsFunc(inner, func(k key) bool { return suggest.Fold(k.name) == suggest.Fold(entry.Key()) }) {
			return "it belongs under " + path + "; check its indentation"
		}
	}
	return ""
}

// fromVanilla names our key for one of a vanilla server's, at the top of the file or under server.
func fromVanilla(entry *yamlread.Node, beside []string) string {
	ours := map[string]string{
		"port": "listen", "serverport": "listen", "serverip": "listen",
		"onlinemode": "auth", "whitelist": "allow-list", "ops": "admins",
	}[suggest.Fold(entry.Key())]
	if ours == "" || !slices.Contains(beside, "server") && !slices.Contains(beside, "auth") {
		return ""
	}
	return "use server." + ours
}

// switchable lets true or false stand for a whole section, as in "bots: off".
func switchable(enabled *bool, v value) value {
	read, schema := v.read, v.schema
	v.read = func(n *yamlread.Node) {
		if n.IsSection() || n.IsList() {
			read(n)
		} else {
			boolean(enabled).read(n)
		}
	}
	v.schema = func() object { return schema().with("type", []string{"object", "boolean", "null"}) }
	return v
}

// An object is a JSON object that keeps its order.
type object []member

type member struct {
	name  string
	value any
}

// with returns a copy in which name has this value.
func (o object) with(name string, value any) object {
	o = slices.Clone(o)
	if i := slices.IndexFunc(o, func(m member) bool { return m.name == name }); i >= 0 {
		o[i].value = value
		return o
	}
	return append(o, member{name, value})
}

func (o object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, m := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(m.name); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		if err := encoder.Encode(m.value); err != nil {
			return nil, err
		}
	}
	out.WriteByte('}')
	return out.Bytes(), nil
}
