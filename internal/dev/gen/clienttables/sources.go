package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// version names the nearest release in minecraft-data, and the ids that were added since.
type version struct {
	protocol, release string
	inserted          []insertion
	// canBreak and mapID are the ids of those item components, from ViaVersion/Mappings.
	canBreak, mapID int
	// reported is set for a version that FACTS lacks.
	reported *reported
}

type insertion struct {
	list  string
	at    int
	names string
}

func versions() []version {
	in776 := []insertion{
		{"entities", 130, "sulfur_cube"},
		{"particles", 4, "sulfur_bubbles noxious_gas noxious_gas_cloud geyser geyser_base geyser_poof geyser_plume"},
		{"particles", 124, "sulfur_cube_goo"},
		{"particles-with-data", 0, "geyser geyser_base geyser_poof geyser_plume"},
		{"attributes", 0, "air_drag_modifier"},
		{"attributes", 6, "below_name_distance"},
		{"attributes", 9, "bounciness"},
		{"attributes", 17, "friction_modifier"},
		{"attributes", 27, "name_tag_distance"},
	}
	in777 := slices.Concat(in776, []insertion{
		{"entities", 33, "cushion"},
		{"entities", 106, "poplar_boat poplar_chest_boat"},
		{"particles", 43, "red_poplar_leaves orange_poplar_leaves yellow_poplar_leaves"},
	})
	return []version{
		{"767", "1.21.1", nil, 11, 26, nil},
		{"768", "1.21.3", nil, 12, 36, &reported{"1.21.2 1.21.3", "V1_21_2", "V1_21_2"}},
		{"769", "1.21.4", nil, 12, 36, &reported{"1.21.4", "V1_21_4", "V1_21_4"}},
		{"770", "1.21.5", nil, 12, 37, &reported{"1.21.5", "V1_21_5", "V1_21_5"}},
		{"771", "1.21.6", nil, 12, 37, &reported{"1.21.6", "V1_21_6", "V1_21_6"}},
		{"772", "1.21.8", nil, 12, 37, &reported{"1.21.7 1.21.8", "V1_21_6", "V1_21_6"}},
		{"773", "1.21.9", nil, 12, 37, &reported{"1.21.9 1.21.10", "V1_21_9", "V1_21_6"}},
		{"774", "1.21.11", nil, 15, 44, nil},
		{"775", "26.1", nil, 15, 46, nil},
		{"776", "26.1", in776, 15, 46, nil},
		{"777", "26.1", in777, 15, 48, nil},
	}
}

// sources reads the inputs, and remembers its first error.
type sources struct {
	data, picoLimbo, facts string
	err                    error
}

// load decodes the value at a path of keys and indices within a JSON file.
func load[T any](s *sources, file string, path ...string) (value T) {
	raw, err := os.ReadFile(file)
	for _, step := range path {
		var members map[string]json.RawMessage
		var elements []json.RawMessage
		i, notIndex := strconv.Atoi(step)
		if notIndex == nil && json.Unmarshal(raw, &elements) == nil && i < len(elements) {
			raw = elements[i]
		} else {
			err = cmp.Or(err, json.Unmarshal(raw, &members))
			raw = members[step]
		}
	}
	if err = cmp.Or(err, json.Unmarshal(raw, &value)); err != nil && s.err == nil {
		s.err = fmt.Errorf("%s at %v: %w", file, path, err)
	}
	return value
}

func (s *sources) dataFile(v version, kind string) string {
	folder := load[string](s, filepath.Join(s.data, "dataPaths.json"), "pc", v.release, kind)
	return filepath.Join(s.data, folder, kind+".json")
}

func short(name string) string { return strings.TrimPrefix(name, "minecraft:") }

func (s *sources) table(v version) table {
	t := table{}
	for phase, ids := range s.packets(v) {
		if phase != "handshake" {
			t[phase+"-in"], t[phase+"-out"] = ids.Clientbound, ids.Serverbound
		}
	}
	components := s.components(v)
	for _, name := range []string{"custom_name", "item_name", "lore", "enchantment_glint_override", "max_stack_size"} {
		t.add("component:"+name, strconv.Itoa(components[name]))
	}
	t.add("component:can_break", strconv.Itoa(v.canBreak))
	t.add("component:map_id", strconv.Itoa(v.mapID))
	kinds := map[string]string{
		"items": "items", "particles": "particles", "more-sounds": "sounds", "attributes": "attributes",
	}
	for key, kind := range kinds {
		for _, entry := range load[[]struct {
			Name, Resource string
			StackSize      int
		}](s, s.dataFile(v, kind)) {
			t.add(key, short(cmp.Or(entry.Resource, entry.Name)))
			if entry.StackSize == 1 || entry.StackSize == 16 {
				t.add(fmt.Sprint("stacks-to-", entry.StackSize), entry.Name)
			}
		}
	}
	layouts := s.dataFile(v, "protocol")
	serializers := load[map[int]string](s, layouts, "types", "entityMetadataEntry", "1", "1", "type", "1", "mappings")
	for id := range len(serializers) {
		t.add("serializers", serializers[id])
	}
	particleData := load[map[string]json.RawMessage](s, layouts, "types", "Particle", "1", "1", "type", "1", "fields")
	maps.DeleteFunc(particleData, func(_ string, layout json.RawMessage) bool { return string(layout) == `"void"` })
	t["particles-with-data"] = slices.Sorted(maps.Keys(particleData))
	s.registries(v, t)
	s.blocks(v, t)
	s.entities(v, t)
	for _, in := range v.inserted {
		names := strings.Fields(in.names)
		t[in.list] = slices.Insert(t[in.list], min(in.at, len(t[in.list])), names...)
		for _, name := range names {
			if in.list == "entities" {
				t.add("entity:"+name, "object", "1", "1")
			}
		}
	}
	return t
}

func (s *sources) registries(v version, t table) {
	type entry struct {
		Key   string
		Value struct {
			Value struct {
				Biomes struct{ Value json.RawMessage }
			}
		}
	}
	capture := v
	if v.reported != nil {
		capture.release = lastSoundCapture
	}
	captured := load[map[string]struct{ Entries []entry }](s, s.dataFile(capture, "loginPacket"), "dimensionCodec")
	for name, registry := range captured {
		for _, e := range registry.Entries {
			t.add("vanilla:"+short(name), short(e.Key))
			if biome, single := strings.CutPrefix(string(e.Value.Value.Biomes.Value), `"minecraft:`); single {
				t.add("wolf-biomes", short(e.Key)+"="+strings.TrimSuffix(biome, `"`))
			} else if tag, ok := strings.CutPrefix(string(e.Value.Value.Biomes.Value), `"#minecraft:`); ok {
				t.add("wolf-biome-tags", short(e.Key)+"="+strings.TrimSuffix(tag, `"`))
			}
		}
	}
	rules := s.registryRules(v)
	t["releases"], t["non-empty"] = rules.Releases, append(rules.NonEmpty, "dimension_type")
	if rules.Existing["world_clock"] != nil {
		rules.Entries.add("world_clock", "overworld")
	}
	for key, required := range map[string]table{"required-entries": rules.Entries, "required-tags": rules.Tags} {
		for _, registry := range slices.Sorted(maps.Keys(required)) {
			for _, name := range required[registry] {
				t.add(key, registry+"="+name)
			}
		}
	}
	for registry, names := range rules.Existing {
		key := "vanilla:" + registry
		t[key] = slices.Compact(slices.Sorted(slices.Values(append(t[key], names...))))
	}
}

// releaseNames has the items that were renamed after the snapshot from which 777's list was made.
func releaseNames() map[string]string {
	return map[string]string{
		"ocean_explorer_map":    "ocean_monument_map",
		"woodland_explorer_map": "woodland_mansion_map",
		"trial_explorer_map":    "buried_trial_chambers_map",
		"jungle_explorer_map":   "jungle_pyramid_map",
		"swamp_explorer_map":    "swamp_hut_map",
	}
}

func (s *sources) blocks(v version, t table) {
	add := func(name string, states int) {
		t.add("blocks", name)
		t.add("block-state-counts", strconv.Itoa(states))
	}
	if v.inserted == nil {
		for _, b := range load[[]struct {
			Name                   string
			MinStateID, MaxStateID int
		}](s, s.dataFile(v, "blocks")) {
			add(b.Name, b.MaxStateID-b.MinStateID+1)
		}
		return
	}
	newer := load[struct {
		Blocks map[string][3]int // first state, number of states, default state
		Items  []string
	}](s, filepath.Join(s.facts, "blocks-items-776-777.json"), v.protocol)
	t["items"] = nil
	for _, name := range newer.Items {
		t.add("items", cmp.Or(releaseNames()[name], name))
	}
	byFirstState := func(a, b string) int { return newer.Blocks[a][0] - newer.Blocks[b][0] }
	for _, name := range slices.SortedFunc(maps.Keys(newer.Blocks), byFirstState) {
		add(name, newer.Blocks[name][1])
	}
}

// entities leaves the metadata keys that all entities, or all living ones, share to lines of their own.
func (s *sources) entities(v version, t table) {
	const objectKeys, livingKeys = 8, 15
	for _, e := range load[[]struct {
		Name          string
		Width, Height float64
		MetadataKeys  []string
	}](s, s.dataFile(v, "entities")) {
		class, own := "object", e.MetadataKeys[objectKeys:]
		t["keys:object"] = e.MetadataKeys[:objectKeys]
		if slices.Contains(own, "living_entity_flags") {
			class, own, t["keys:living"] = "living", e.MetadataKeys[livingKeys:], e.MetadataKeys[objectKeys:livingKeys]
		}
		t.add("entities", e.Name)
		t["entity:"+e.Name] = append([]string{class, fmt.Sprint(e.Width), fmt.Sprint(e.Height)}, own...)
	}
}
