package main

import (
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

func (s sources) registries(t *table, in input) error {
	var captured loginPacket
	if in.FullRegistries {
		path, err := s.dataFile(in.Data, "loginPacket")
		if err != nil {
			return err
		}
		if captured, err = readJSON[loginPacket](path); err != nil {
			return err
		}
	}
	for _, registry := range in.Registries {
		lines := slices.Clone(registry.Entries)
		for i := 0; in.FullRegistries && i < len(lines); i++ {
			data, err := captured.entry(registry.Name, lines[i])
			if err != nil {
				return fmt.Errorf("%s %s: %w", registry.Name, lines[i], err)
			}
			lines[i] += " " + base64.StdEncoding.EncodeToString(data)
		}
		t.section("registry "+registry.Name, lines)
	}
	return nil
}

// entry is an entry's data as nameless NBT.
func (l loginPacket) entry(registry, name string) ([]byte, error) {
	for _, entry := range l.DimensionCodec["minecraft:"+registry].Entries {
		if entry.Key == "minecraft:"+name {
			var w wire.Writer
			w.Byte(entry.Value.id())
			err := entry.Value.write(&w)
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
