package main

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// reported is a version's releases, and the folders of PicoLimbo with its packet report and its registry entries.
type reported struct{ releases, packets, entries string }

// lastSoundCapture is the last release before 1.21.11 whose loginPacket.json in minecraft-data is its own.
const lastSoundCapture = "1.21.3"

type packetIDs struct{ Clientbound, Serverbound []string }

func (s *sources) packets(v version) map[string]packetIDs {
	if v.reported == nil {
		return load[map[string]packetIDs](s, filepath.Join(s.facts, "packet-ids.json"), v.protocol)
	}
	type numbered map[string]struct {
		ID int `json:"protocol_id"`
	}
	inOrder := func(packets numbered) (names []string) {
		byID := func(a, b string) int { return packets[a].ID - packets[b].ID }
		for _, name := range slices.SortedFunc(maps.Keys(packets), byID) {
			names = append(names, short(name))
		}
		return names
	}
	phases, report := map[string]packetIDs{}, filepath.Join(s.picoLimbo, v.reported.packets, "reports", "packets.json")
	for phase, p := range load[map[string]struct{ Clientbound, Serverbound numbered }](s, report) {
		phases[phase] = packetIDs{inOrder(p.Clientbound), inOrder(p.Serverbound)}
	}
	return phases
}

func (s *sources) components(v version) map[string]int {
	if v.reported == nil {
		return load[map[string]int](s, filepath.Join(s.facts, "ids.json"), v.protocol, "item_components")
	}
	ids, layouts := map[string]int{}, s.dataFile(v, "protocol")
	for id, name := range load[map[int]string](s, layouts, "types", "SlotComponentType", "1", "mappings") {
		ids[name] = id
	}
	return ids
}

// registryRules is what a client needs to be sent, and entries that its own pack is known to have.
type registryRules struct {
	Releases []string `json:"known_pack_versions"`
	NonEmpty []string `json:"must_be_non_empty"`
	Entries  table    `json:"required_entries"`
	Tags     table    `json:"required_tags"`
	Existing table    `json:"send_entries"`
}

// registryRules gives a reported version 767's rules, with ender_pearl and every variant registry that it has.
func (s *sources) registryRules(v version) registryRules {
	facts := filepath.Join(s.facts, "registries.json")
	if v.reported == nil {
		return load[registryRules](s, facts, v.protocol)
	}
	rules := registryRules{
		Releases: strings.Fields(v.reported.releases), Existing: table{},
		Entries: load[table](s, facts, "767", "required_entries"),
	}
	if s.err != nil {
		return rules
	}
	rules.Entries.add("damage_type", "ender_pearl")
	files, err := filepath.Glob(filepath.Join(s.picoLimbo, v.reported.entries, "data/minecraft/*_variant/*.json"))
	s.err = cmp.Or(s.err, err)
	for _, file := range files {
		rules.Existing.add(filepath.Base(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), ".json"))
	}
	rules.NonEmpty = slices.Sorted(maps.Keys(rules.Existing))
	return rules
}
