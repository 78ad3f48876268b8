package kit

import "github.com/contesthall/contesthall/minigames"

// Mottled picks one of the blocks for each place, with no pattern, for [minigames.Builder.Paint]. A place always gets
// the same one. Repeat a block to have more of it.
func Mottled(blocks ...string) func(x, y, z int) string {
	return func(x, y, z int) string {
		return blocks[minigames.NewRand(uint32(x*7349+y*91121+z*1234567)).Below(len(blocks))]
	}
}

// Tree grows a tree of a wood, such as "oak", from Y=0. Its crown is five blocks across, and ends two above the trunk.
func Tree(b *minigames.Builder, x, z, trunk int, wood string) {
	b.Paint(x-2, trunk-1, z-2, x+2, trunk+2, z+2, func(leafX, y, leafZ int) string {
		if Abs(leafX-x)+Abs(leafZ-z) > min(3, 3+trunk-y) {
			return ""
		}
		return wood + "_leaves[persistent=true]"
	})
	b.Fill(x, 0, z, x, trunk, z, wood+"_log")
}
