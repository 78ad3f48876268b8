package main

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// loginPacket is minecraft-data's capture of the registries that a server sends.
type loginPacket struct {
	DimensionCodec map[string]struct{ Entries []capturedEntry }
}

type capturedEntry struct {
	Key   string
	Value tag
}

// registry is the entries to send of one registry.
type registry struct {
	Name    string
	Entries []string
	// Data names the version in minecraft-data to take them from, where the input's own capture is stale.
	Data string
	// Add is the fields that each entry has gained since that capture.
	Add map[string]tag
}

func (s sources) registries(t *table, in input) error {
	for _, r := range in.Registries {
		lines := slices.Clone(r.Entries)
		if in.FullRegistries {
			path, err := s.dataFile(cmp.Or(r.Data, in.Data), "loginPacket")
			if err != nil {
				return err
			}
			captured, err := readJSON[loginPacket](path)
			if err != nil {
				return err
			}
			for i, name := range r.Entries {
				data, err := captured.entry(r, name)
				if err != nil {
					return fmt.Errorf("%s %s: %w", r.Name, name, err)
				}
				lines[i] += " " + base64.StdEncoding.EncodeToString(data)
			}
		}
		t.section("registry "+r.Name, lines)
	}
	return nil
}

// entry is an entry's data as nameless NBT.
func (l loginPacket) entry(r registry, name string) ([]byte, error) {
	for _, entry := range l.DimensionCodec["minecraft:"+r.Name].Entries {
		if entry.Key == "minecraft:"+name {
			value, err := entry.Value.plus(r.Add)
			if err != nil {
				return nil, err
			}
			var w wire.Writer
			w.Byte(value.id())
			err = value.write(&w)
			return w.Buf, err
		}
	}
	return nil, fmt.Errorf("not in minecraft-data's loginPacket.json")
}

func tags(t *table, in input, names mapping) error {
	entries := map[string][]string{
		"block": names.Blocks,
		"item":  names.Items,
		"fluid": {"empty", "flowing_water", "water", "flowing_lava", "lava"},
	}
	for _, registry := range in.Registries {
		entries[registry.Name] = registry.Entries
	}
	for _, registry := range slices.Sorted(maps.Keys(in.Tags)) {
		var lines []string
		for _, name := range slices.Sorted(maps.Keys(in.Tags[registry])) {
			line := name
			for _, member := range in.Tags[registry][name] {
				id := slices.Index(entries[registry], member)
				if id < 0 {
					return fmt.Errorf("tag %s names %s, which is not in %s", name, member, registry)
				}
				line += " " + strconv.Itoa(id)
			}
			lines = append(lines, line)
		}
		t.section("tags "+registry, lines)
	}
	return nil
}
