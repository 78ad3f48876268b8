package protocol

import "strings"

// BlockPos is the position of a block.
type BlockPos struct{ X, Y, Z int }

// Section is the position of the 16-block cube that holds the block.
func (p BlockPos) Section() BlockPos { return BlockPos{p.X >> 4, p.Y >> 4, p.Z >> 4} }

func (e *encoder) blockPos(p BlockPos) { e.Position(p.X, p.Y, p.Z) }

func (e *encoder) blockState(description string) int32 {
	state, _ := e.tables.block(description)
	return state
}

// blockID is a block's place in the block table, whatever its state.
func (e *encoder) blockID(description string) int32 {
	name, _, _ := strings.Cut(strings.TrimPrefix(description, namespace), "[")
	return e.tables.blockOrFallback(name).id
}

// BlockChange is a block's new state, written as for Version.Block.
type BlockChange struct {
	At    BlockPos
	Block string
}

// SetBlocks changes blocks that all lie in one Section. With none it sends nothing.
type SetBlocks struct{ Changes []BlockChange }

func (p SetBlocks) encode(e *encoder) {
	switch len(p.Changes) {
	case 0:
	case 1:
		e.play("block_update")
		e.blockPos(p.Changes[0].At)
		e.VarInt(e.blockState(p.Changes[0].Block))
	default:
		section := p.Changes[0].At.Section()
		e.play("section_blocks_update")
		e.Int64(int64(section.X)<<42 | int64(section.Z&(1<<22-1))<<20 | int64(section.Y&(1<<20-1)))
		e.Count(len(p.Changes))
		for _, change := range p.Changes {
			at := change.At
			e.VarLong(int64(e.blockState(change.Block))<<12 | int64(at.X&15<<8|at.Z&15<<4|at.Y&15))
		}
	}
}

// CrackBlock draws cracks on a block, from Stage 1 to 10, or with 0 clears them. Each Breaker, which is an id that no
// entity has, holds one crack, for 20 seconds.
type CrackBlock struct {
	Breaker int32
	At      BlockPos
	Stage   int
}

func (p CrackBlock) encode(e *encoder) {
	e.play("block_destruction")
	e.VarInt(p.Breaker)
	e.blockPos(p.At)
	e.Byte(byte(min(max(p.Stage, 0), 10) - 1))
}

// ShatterBlock makes the particles and the sound of a block breaking, and changes no block.
type ShatterBlock struct {
	At    BlockPos
	Block string
}

func (p ShatterBlock) encode(e *encoder) {
	const blockBroken = 2001
	e.play("level_event")
	e.Int32(blockBroken)
	e.blockPos(p.At)
	e.Int32(e.blockState(p.Block))
	e.Bool(false) // heard everywhere
}

// RingBell swings a bell, silently, as if it were struck on its south side.
type RingBell struct{ At BlockPos }

func (p RingBell) encode(e *encoder) {
	const ring, south = 1, 3
	e.play("block_event")
	e.blockPos(p.At)
	e.Byte(ring)
	e.Byte(south)
	e.VarInt(e.blockID("bell"))
}

// BlockChangedAck answers an event's Sequence, and every one before it.
type BlockChangedAck struct{ Sequence int32 }

func (p BlockChangedAck) encode(e *encoder) {
	e.play("block_changed_ack")
	e.VarInt(p.Sequence)
}
