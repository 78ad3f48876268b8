package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// block is a run of states in a mapping, each a list of settings such as "half=top".
type block struct {
	name   string
	states [][]string
}

// knownBlock is a block in minecraft-data.
type knownBlock struct {
	Name                                 string
	DefaultState, MinStateID, MaxStateID int
}

func (s sources) blocks(t *table, in input, names mapping) error {
	path, err := s.dataFile(in.Data, "blocks")
	if err != nil {
		return err
	}
	known, err := readJSON[[]knownBlock](path)
	if err != nil {
		return err
	}
	lines, err := blockLines(groupStates(names.Blockstates), known)
	t.section("blocks", lines)
	return err
}

func groupStates(states []string) (blocks []block) {
	for _, state := range states {
		name, settings, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
		if len(blocks) == 0 || blocks[len(blocks)-1].name != name {
			blocks = append(blocks, block{name: name})
		}
		last := &blocks[len(blocks)-1]
		fields := strings.FieldsFunc(settings, func(r rune) bool { return r == ',' })
		slices.Sort(fields) // The game counts through properties in order of name.
		last.states = append(last.states, fields)
	}
	return blocks
}

func blockLines(blocks []block, known []knownBlock) ([]string, error) {
	properties := make(map[string]string)
	for _, b := range blocks {
		var err error
		if properties[b.name], err = b.properties(); err != nil {
			return nil, err
		}
	}
	var lines []string
	for _, b := range blocks {
		// A block that minecraft-data lacks takes its default from one with the same properties
		// and the longest common ending, as new stairs do from old.
		standard, best := b.plainest(), -1
		for _, k := range known {
			alike := properties[k.Name] == properties[b.name] && k.MaxStateID-k.MinStateID+1 == len(b.states)
			if shared := commonEnding("^"+k.Name, "^"+b.name); alike && shared > best {
				standard, best = k.DefaultState-k.MinStateID, shared
			}
		}
		lines = append(lines, strings.TrimSpace(b.name+" "+strconv.Itoa(standard)+" "+properties[b.name]))
	}
	return lines, nil
}

// properties lists each property's values, and checks that counting through them gives the states.
func (b block) properties() (string, error) {
	var described []string
	stride := len(b.states)
	for p := range b.states[0] {
		var key string
		var values []string
		for _, state := range b.states {
			var value string
			if key, value, _ = strings.Cut(state[p], "="); !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
		stride /= len(values)
		for i, state := range b.states {
			if stride == 0 || state[p] != key+"="+values[i/stride%len(values)] {
				return "", fmt.Errorf("block %s: states are not in counting order at %s", b.name, key)
			}
		}
		described = append(described, key+"="+strings.Join(values, ","))
	}
	return strings.Join(described, " "), nil
}

// plainest is the first state with nothing set to true.
func (b block) plainest() int {
	isTrue := func(setting string) bool { return strings.HasSuffix(setting, "=true") }
	return max(0, slices.IndexFunc(b.states, func(state []string) bool { return !slices.ContainsFunc(state, isTrue) }))
}

func commonEnding(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
