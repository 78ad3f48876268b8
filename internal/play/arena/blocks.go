package arena

import (
	"cmp"
	"slices"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// blockLayer is the blocks that a client has been sent over the scenery.
type blockLayer struct {
	// boxes is what made them, and listing is where the next list is gathered.
	boxes, listing []blockBox
	cells          map[minigames.Cell]string
}

type blockBox struct {
	at, size minigames.Vec
	block    string
}

func (d *display) blockPos(cell minigames.Cell) protocol.BlockPos {
	return protocol.BlockPos{X: d.origin.X + cell.X, Y: d.origin.Y + cell.Y, Z: d.origin.Z + cell.Z}
}

func (d *display) scenery(cell minigames.Cell) string {
	at := d.blockPos(cell)
	return d.instance.arena.Block(at.X, at.Y, at.Z)
}

func (d *display) isAir(cell minigames.Cell) bool { return d.scenery(cell) == world.Air }

func (d *display) showBlocks(things []minigames.Thing) {
	layer := &d.blocks
	layer.listing = layer.listing[:0]
	for i := range things {
		if thing := &things[i]; thing.Kind == minigames.BlockThing {
			layer.listing = append(layer.listing, blockBox{thing.At, thing.Size, thing.Name})
		}
	}
	if slices.Equal(layer.listing, layer.boxes) {
		return
	}
	layer.boxes, layer.listing = layer.listing, layer.boxes
	old := layer.cells
	layer.cells = d.cellsOf(layer.boxes)
	var changes []protocol.BlockChange
	for cell, block := range layer.cells {
		if block != cmp.Or(old[cell], d.scenery(cell)) {
			changes = append(changes, protocol.BlockChange{At: d.blockPos(cell), Block: block})
		}
	}
	for cell, block := range old {
		if layer.cells[cell] == "" && block != d.scenery(cell) {
			changes = append(changes, protocol.BlockChange{At: d.blockPos(cell), Block: d.scenery(cell)})
		}
	}
	d.sendBlocks(changes)
}

// cellsOf drops what lies outside the plot, but for the room above it that a cage needs.
func (d *display) cellsOf(boxes []blockBox) map[minigames.Cell]string {
	const headroom = 3
	arena, cells := d.instance.arena.Game.Arena, make(map[minigames.Cell]string, len(d.blocks.cells))
	for _, box := range boxes {
		low, end := cellOf(box.at), cellOf(box.at.Plus(box.size.X, box.size.Y, box.size.Z))
		for x := max(low.X, arena.Min.X); x < min(end.X, arena.Max.X+1); x++ {
			for y := max(low.Y, arena.Min.Y); y < min(end.Y, arena.Max.Y+1+headroom); y++ {
				for z := max(low.Z, arena.Min.Z); z < min(end.Z, arena.Max.Z+1); z++ {
					cells[minigames.Cell{X: x, Y: y, Z: z}] = box.block
				}
			}
		}
	}
	return cells
}

// sendBlocks sends a packet for each section, in an order that depends only on the places.
func (d *display) sendBlocks(changes []protocol.BlockChange) {
	compare := func(a, b protocol.BlockPos) int { return cmp.Or(a.X-b.X, a.Y-b.Y, a.Z-b.Z) }
	slices.SortFunc(changes, func(a, b protocol.BlockChange) int {
		return cmp.Or(compare(a.At.Section(), b.At.Section()), compare(a.At, b.At))
	})
	for len(changes) > 0 {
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
		block := cmp.Or(d.blocks.cells[cell], d.scenery(cell))
		d.sendBlocks([]protocol.BlockChange{{At: d.blockPos(cell), Block: block}})
	}
}
