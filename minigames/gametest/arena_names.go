package gametest

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

//go:embed sounds.txt
var soundTable string

// nameKind is a kind of Minecraft name, as a failure calls it.
type nameKind string

const (
	blockName    nameKind = "block"
	itemName     nameKind = "item"
	entityName   nameKind = "entity type"
	particleName nameKind = "particle that the server can send"
)

// names looks Minecraft's names up in every supported version.
type names struct {
	versions []*protocol.Version
	sounds   map[string]bool
	// found holds the names that have already passed.
	found map[nameKind]map[string]bool
}

func newNames() names {
	n := names{protocol.NewVersions().All(), map[string]bool{}, map[nameKind]map[string]bool{
		blockName: {}, itemName: {}, entityName: {}, particleName: {},
	}}
	for line := range strings.Lines(soundTable) {
		n.sounds[strings.TrimSpace(line)] = true
	}
	return n
}

func (n names) fault(kind nameKind, name string) error {
	if n.found[kind][name] {
		return nil
	}
	for _, version := range n.versions {
		if !has(version, kind, name) {
			return fmt.Errorf("%q is no %s in %s; use one that every version has", name, kind, releaseName(version))
		}
	}
	n.found[kind][name] = true
	return nil
}

func has(version *protocol.Version, kind nameKind, name string) bool {
	switch kind {
	case itemName:
		return version.HasItem(name)
	case entityName:
		return version.HasEntity(name)
	case particleName:
		return version.HasParticle(name)
	}
	_, exact := version.Block(name)
	return exact
}

// thingFault checks every name that a thing has.
func (n names) thingFault(thing *minigames.Thing) error {
	if thing.Held != "" {
		if err := n.fault(itemName, thing.Held); err != nil {
			return err
		}
	}
	switch thing.Kind {
	case minigames.BlockThing, minigames.BlockDisplayThing, minigames.ShatterThing:
		return n.fault(blockName, thing.Name)
	case minigames.ItemThing, minigames.ItemDisplayThing:
		return n.fault(itemName, thing.Name)
	case minigames.MobThing:
		return n.fault(entityName, thing.Name)
	case minigames.ParticlesThing:
		return n.fault(particleName, thing.Name)
	}
	return nil
}

// soundFault passes a sound in a namespace of its own, which a resource pack may have.
func (n names) soundFault(sound minigames.Sound) error {
	name := strings.TrimPrefix(sound.Name, "minecraft:")
	if !n.sounds[name] && !strings.Contains(name, ":") {
		return fmt.Errorf("%q is no sound in some supported Minecraft; use one that every version has", sound.Name)
	}
	return nil
}

// withoutProperties is a block as [minigames.Arena.Targets] names it.
func withoutProperties(block string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(block, "minecraft:"), "[")
	return name
}
