package minigames

import "fmt"

// Builder holds an arena's scenery. Blocks are written as in commands, such as "oak_stairs[facing=east,half=top]",
// and must exist in Minecraft 1.21.1. Fences without properties are joined to their neighbours; nothing else is.
// The plot starts as grass at Y=-1, over dirt. Blocks outside it are dropped.
type Builder struct {
	min, max Cell
	blocks   []string
}

// BuildArena returns the scenery of a game that has an [Arena], or says what is wrong with that.
func (d *Definition) BuildArena() (_ *Builder, err error) {
	defer d.recoverInto(&err)
	if err := d.Arena.check(); err != nil {
		return nil, fmt.Errorf("the arena of %s: %w", d.ID, err)
	}
	low, high := d.Arena.Min, d.Arena.Max
	b := &Builder{min: low, max: high, blocks: make([]string, (high.X-low.X+1)*(high.Y-low.Y+1)*(high.Z-low.Z+1))}
	b.Fill(low.X, low.Y, low.Z, high.X, -1, high.Z, "dirt")
	b.Fill(low.X, -1, low.Z, high.X, -1, high.Z, "grass_block")
	d.Arena.Build(b)
	return b, nil
}

func (b *Builder) index(x, y, z int) (index int, inside bool) {
	width, depth := b.max.X-b.min.X+1, b.max.Z-b.min.Z+1
	inside = x >= b.min.X && x <= b.max.X && y >= b.min.Y && y <= b.max.Y && z >= b.min.Z && z <= b.max.Z
	return ((y-b.min.Y)*depth+z-b.min.Z)*width + x - b.min.X, inside
}

// At is the block at a place, which is "air" if none has been put there.
func (b *Builder) At(x, y, z int) string {
	if i, inside := b.index(x, y, z); inside && b.blocks[i] != "" {
		return b.blocks[i]
	}
	return "air"
}

// Put sets one block.
func (b *Builder) Put(x, y, z int, block string) {
	if i, inside := b.index(x, y, z); inside {
		b.blocks[i] = block
	}
}

// Fill sets the box between two corners, inclusive.
func (b *Builder) Fill(x1, y1, z1, x2, y2, z2 int, block string) {
	b.Paint(x1, y1, z1, x2, y2, z2, func(int, int, int) string { return block })
}

// Paint sets each block of a box to what choose returns, unless that is empty.
func (b *Builder) Paint(x1, y1, z1, x2, y2, z2 int, choose func(x, y, z int) string) {
	for y := min(y1, y2); y <= max(y1, y2); y++ {
		for z := min(z1, z2); z <= max(z1, z2); z++ {
			for x := min(x1, x2); x <= max(x1, x2); x++ {
				if block := choose(x, y, z); block != "" {
					b.Put(x, y, z, block)
				}
			}
		}
	}
}
