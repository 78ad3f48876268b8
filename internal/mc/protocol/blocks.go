package protocol

import "strings"

// block has a state for each combination of its properties' values, the last varying fastest.
type block struct {
	name            string
	id              int32
	first, standard int32 // the first state's id, and the default state's offset from it
	states          int32
	properties      string // "facing=north,south half=top,bottom"
}

func parseBlocks(lines []string) (blocks map[string]block, states int32) {
	blocks = make(map[string]block, len(lines))
	for id, line := range lines {
		name, rest, _ := strings.Cut(line, " ")
		standard, properties, _ := strings.Cut(rest, " ")
		b := block{
			name: name, id: int32(id), first: states, standard: tableNumber(standard), states: 1,
			properties: properties,
		}
		for property := range strings.FieldsSeq(properties) {
			b.states *= int32(strings.Count(property, ",") + 1)
		}
		blocks[name] = b
		states += b.states
	}
	return blocks, states
}

// Block is the state id of a block written as in commands, such as "oak_stairs[facing=east,half=top]".
// Omitted properties take their defaults. When the version lacks the block, a property or
// a value, the state is that of a block of similar shape and exact is false.
func (v *Version) Block(description string) (state int32, exact bool) {
	return v.tables().block(description)
}

func (t *tables) block(description string) (state int32, exact bool) {
	name, settings, _ := strings.Cut(strings.TrimPrefix(description, namespace), "[")
	_, exact = t.blocks[name]
	b := t.blockOrFallback(name)
	offset := b.standard
	for setting := range strings.SplitSeq(strings.TrimSuffix(settings, "]"), ",") {
		if setting == "" {
			continue
		}
		key, value, _ := strings.Cut(setting, "=")
		var ok bool
		offset, ok = b.with(offset, strings.TrimSpace(key), strings.TrimSpace(value))
		exact = exact && ok
	}
	return b.first + offset, exact
}

// with changes one property of the state at offset.
func (b block) with(offset int32, key, value string) (int32, bool) {
	stride := b.states
	for property := range strings.FieldsSeq(b.properties) {
		name, values, _ := strings.Cut(property, "=")
		count := int32(strings.Count(values, ",") + 1)
		stride /= count
		if name != key {
			continue
		}
		var place int32
		for candidate := range strings.SplitSeq(values, ",") {
			if candidate == value {
				return offset + (place-offset/stride%count)*stride, true
			}
			place++
		}
	}
	return offset, false
}

// blockOrFallback drops leading words until a block is left: pale_oak_stairs is oak_stairs,
// copper_lantern is lantern, and poplar_fence, by way of fence, is oak_fence.
func (t *tables) blockOrFallback(name string) block {
	if b, ok := t.blocks[name]; ok {
		return b
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == ':' })
	for i := range words {
		rest := strings.Join(words[i:], "_")
		candidates := [...]string{similarBlock(rest), rest, "oak_" + rest, "iron_" + rest, "cobblestone_" + rest}
		for _, candidate := range candidates {
			if b, ok := t.blocks[candidate]; ok {
				return b
			}
		}
	}
	return t.blocks["stone"]
}

// similarBlock covers the old names, and the plants and thin blocks, that dropping words would leave as stone.
func similarBlock(name string) string {
	switch name {
	case "grass", "bush", "shrub":
		return "short_grass"
	case "grass_path":
		return "dirt_path"
	case "wildflowers", "leaf_litter":
		return "pink_petals"
	case "eyeblossom", "flower":
		return "poppy"
	case "potted_open_eyeblossom", "potted_closed_eyeblossom", "potted_golden_dandelion",
		"potted_pale_oak_sapling", "potted_poplar_sapling":
		return "flower_pot"
	case "hanging_moss":
		return "hanging_roots"
	case "clump":
		return "glow_lichen"
	case "spike":
		return "pointed_dripstone"
	case "mushroom":
		return "brown_mushroom"
	case "shelf":
		return "bookshelf"
	case "bed":
		return "yellow_bed"
	}
	return ""
}
