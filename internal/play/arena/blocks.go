package arena

import (
	"cmp"
	"iter"
	"slices"
	"unique"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

// blockLayer is the blocks that a client has been sent over the scenery.
type blockLayer struct {
	// A later box covers an earlier one.
	boxes []blockBox
	sum   fingerprint.Sum
}

// blockBox has the cells from low up to, and not including, end.
type blockBox struct {
	low, end [3]int16
	block    unique.Handle[string]
}

func (b *blockBox) covers(cell minigames.Cell) bool {
	x, y, z := int16(cell.X), int16(cell.Y), int16(cell.Z)
	return x >= b.low[0] && x < b.end[0] && z >= b.low[2] && z < b.end[2] && y >= b.low[1] && y < b.end[1]
}

func (d *display) blockPos(cell minigames.Cell) protocol.BlockPos {
	return protocol.BlockPos{X: d.origin.X + cell.X, Y: d.origin.Y + cell.Y, Z: d.origin.Z + cell.Z}
}

func (d *display) scenery(cell minigames.Cell) string {
	at := d.blockPos(cell)
	return d.instance.arena.Block(at.X, at.Y, at.Z)
}

func (d *display) isAir(cell minigames.Cell) bool { return d.scenery(cell) == world.Air }

// blockAt is what some boxes, or else the scenery, put in a cell.
func (d *display) blockAt(boxes []blockBox, cell minigames.Cell) string {
	for i := len(boxes) - 1; i >= 0; i-- {
		if boxes[i].covers(cell) {
			return boxes[i].block.Value()
		}
	}
	return d.scenery(cell)
}

func (d *display) showBlocks(list []listed, work *workspace) {
	var sum fingerprint.Sum
	for _, item := range list {
		if item.block {
			sum = sum.With(uint64(item.sum))
		}
	}
	if sum == d.blocks.sum {
		return
	}
	work.boxes, work.changes = work.boxes[:0], work.changes[:0]
	for _, item := range list {
		if item.block {
			work.boxes = append(work.boxes, d.boxOf(item.thing))
		}
	}
	for box := range differing(d.blocks.boxes, work.boxes) {
		work.changes = d.appendChanges(work.changes, box, work.boxes)
	}
	d.sendBlocks(work.changes)
	d.blocks = blockLayer{append(d.blocks.boxes[:0], work.boxes...), sum}
}

// boxOf drops what lies outside the plot, but for the room above it that a cage needs.
func (d *display) boxOf(thing *minigames.Thing) blockBox {
	const headroom = 3
	arena := d.instance.arena.Game.Arena
	inside := func(at minigames.Vec) [3]int16 {
		cell := cellOf(at)
		return [3]int16{
			int16(min(max(cell.X, arena.Min.X), arena.Max.X+1)),
			int16(min(max(cell.Y, arena.Min.Y), arena.Max.Y+1+headroom)),
			int16(min(max(cell.Z, arena.Min.Z), arena.Max.Z+1)),
		}
	}
	low, high := bounds(thing)
	return blockBox{inside(low), inside(high), unique.Make(thing.Name)}
}

// appendChanges adds the cells of a box that fresh boxes would change.
func (d *display) appendChanges(to []protocol.BlockChange, box *blockBox, fresh []blockBox) []protocol.BlockChange {
	for x := box.low[0]; x < box.end[0]; x++ {
		for y := box.low[1]; y < box.end[1]; y++ {
			for z := box.low[2]; z < box.end[2]; z++ {
				cell := minigames.Cell{X: int(x), Y: int(y), Z: int(z)}
				if block := d.blockAt(fresh, cell); block != d.blockAt(d.blocks.boxes, cell) {
					to = append(to, protocol.BlockChange{At: d.blockPos(cell), Block: block})
				}
			}
		}
	}
	return to
}

// differing yields boxes without which the two lists would be the same.
func differing(a, b []blockBox) iter.Seq[*blockBox] {
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return func(yield func(*blockBox) bool) {
		for i := range max(len(a), len(b)) {
			if i < len(a) && i < len(b) && a[i] == b[i] {
				continue
			}
			if i < len(a) && !yield(&a[i]) || i < len(b) && !yield(&b[i]) {
				return
			}
		}
	}
}

// sendBlocks sends a packet for each section, in an order that depends only on the places. Changes may repeat.
func (d *display) sendBlocks(changes []protocol.BlockChange) {
	compare := func(a, b protocol.BlockPos) int { return cmp.Or(a.X-b.X, a.Y-b.Y, a.Z-b.Z) }
	slices.SortFunc(changes, func(a, b protocol.BlockChange) int {
		return cmp.Or(compare(a.At.Section(), b.At.Section()), compare(a.At, b.At))
	})
	for changes = slices.Compact(changes); len(changes) > 0; {
		count := 1
		for count < len(changes) && changes[count].At.Section() == changes[0].At.Section() {
			count++
		}
		d.viewer.Send(protocol.SetBlocks{Changes: changes[:count]})
		changes = changes[count:]
	}
}

// resendBlock undoes a client's own removal of a block.
func (d *display) resendBlock(cell minigames.Cell) {
	if at := inWorld(d.origin, cell.Centre()); d.instance.arena.Terrain.Contains(at) {
		block := d.blockAt(d.blocks.boxes, cell)
		d.sendBlocks([]protocol.BlockChange{{At: d.blockPos(cell), Block: block}})
	}
}
