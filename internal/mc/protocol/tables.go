package protocol

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
)

// The files are written by internal/dev/gen/protocoltables, whose package comment gives their format.
//
//go:embed tables/*.txt
var tableFiles embed.FS

const namespace = "minecraft:"

// ids numbers names, which have no namespace.
type ids map[string]int32

func (t ids) has(name string) bool {
	_, ok := t[strings.TrimPrefix(name, namespace)]
	return ok
}

// or is the id of name, else of fallback, else -1.
func (t ids) or(name, fallback string) int32 {
	if id, ok := t[strings.TrimPrefix(name, namespace)]; ok {
		return id
	}
	if id, ok := t[fallback]; ok {
		return id
	}
	return -1
}

// section is a named run of lines in a table file.
type section struct {
	name  string
	lines []string
}

type tables struct {
	clientbound                                        [Play + 1]ids
	serverbound                                        [Play + 1][]string
	items, entities, particles, components, attributes ids
	blockEntities                                      ids
	blocks                                             map[string]block
	blockStates                                        int32
	registries, tags                                   []section
}

func loadTables(number int32) *tables {
	file, err := tableFiles.ReadFile(fmt.Sprintf("tables/%d.txt", number))
	if err != nil {
		panic(err) // The binary was built without a table for a version that it lists.
	}
	states := map[string]State{
		"handshake": Handshake, "status": Status, "login": Login, "configuration": Configuration, "play": Play,
	}
	t := &tables{}
	lists := map[string]*ids{
		"items": &t.items, "entities": &t.entities, "particles": &t.particles, "components": &t.components,
		"attributes": &t.attributes, "block_entities": &t.blockEntities,
	}
	for _, part := range strings.Split(strings.ReplaceAll(string(file), "\r", ""), "\n[")[1:] {
		head, body, _ := strings.Cut(part, "]\n")
		kind, name, _ := strings.Cut(head, " ")
		lines := strings.Split(strings.TrimSpace(body), "\n")
		switch kind {
		case "clientbound":
			t.clientbound[states[name]] = numbered(lines)
		case "serverbound":
			t.serverbound[states[name]] = lines
		case "ids":
			*lists[name] = numbered(lines)
		case "blocks":
			t.blocks, t.blockStates = parseBlocks(lines)
		case "registry":
			t.registries = append(t.registries, section{name, lines})
		case "tags":
			t.tags = append(t.tags, section{name, lines})
		}
	}
	for old, renamed := range map[string]string{"chain": "iron_chain", "iron_chain": "chain"} {
		if id, ok := t.items[old]; ok {
			t.items[renamed], t.blocks[renamed] = id, t.blocks[old]
		}
	}
	return t
}

func numbered(names []string) ids {
	t := make(ids, len(names))
	for id, name := range names {
		t[name] = int32(id)
	}
	delete(t, "-")
	return t
}

// tableNumber reads a number that the generator wrote.
func tableNumber(s string) int32 {
	n, _ := strconv.ParseInt(s, 10, 32)
	return int32(n)
}
