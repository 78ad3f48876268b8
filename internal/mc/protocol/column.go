package protocol

import (
	"strings"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// column reads a Chunk's blocks as one version knows them.
type column struct {
	Chunk
	tables      *tables
	resolved    []chunkBlock
	entities    wire.Writer
	entityCount int
}

// chunkBlock is a palette entry, looked up when first met.
type chunkBlock struct {
	state        int32
	entity       int32 // the type of block entity that draws it, or -1
	known, fluid bool
}

// fill sets the states of the section from height bottom, and records its block entities.
// It counts the blocks that are not air, and those that hold water or lava.
func (c *column) fill(states *[sectionBlocks]int32, bottom int) (solid, fluid int16) {
	if c.Index == nil {
		return 0, 0
	}
	for y := max(bottom, c.Low); y <= min(bottom+15, c.High); y++ {
		for i := range 256 {
			x, z := i&15, i>>4
			entry := int(c.Index(int(c.X)*16+x, y, int(c.Z)*16+z))
			if entry >= len(c.resolved) {
				continue
			}
			b := &c.resolved[entry]
			if !b.known {
				*b = c.tables.chunkBlock(c.Palette[entry])
			}
			states[(y-bottom)<<8|i] = b.state
			solid += int16(flag(b.state != 0, 1))
			fluid += int16(flag(b.fluid, 1))
			if b.entity >= 0 {
				c.entityCount++
				c.entities.Byte(byte(x<<4 | z))
				c.entities.Int16(int16(y))
				c.entities.VarInt(b.entity)
				c.entities.Byte(tagEnd) // no data
			}
		}
	}
	return solid, fluid
}

func (t *tables) chunkBlock(description string) chunkBlock {
	name, _, _ := strings.Cut(strings.TrimPrefix(description, namespace), "[")
	b := t.blockOrFallback(name)
	resolved := chunkBlock{entity: t.blockEntities.or(blockEntityOf(b.name), ""), known: true}
	resolved.state, _ = t.block(description)
	switch b.name {
	case "cave_air", "void_air":
		resolved.state = 0
	case "water", "lava", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass":
		resolved.fluid = true
	default:
		wet, waterloggable := b.with(resolved.state-b.first, "waterlogged", "true")
		resolved.fluid = waterloggable && wet == resolved.state-b.first
	}
	return resolved
}

// blockEntityOf names the block entity without which a block is wholly or partly invisible.
func blockEntityOf(block string) string {
	if strings.HasSuffix(block, "_head") && block != "piston_head" {
		return "skull"
	}
	for _, kind := range [...]string{
		"trapped_chest", "ender_chest", "chest", "hanging_sign", "sign", "banner", "skull", "bed", "shulker_box",
		"bell", "conduit", "decorated_pot", "enchanting_table", "lectern", "end_portal", "copper_golem_statue",
	} {
		if block == kind || strings.HasSuffix(block, "_"+kind) {
			return kind
		}
	}
	return ""
}
