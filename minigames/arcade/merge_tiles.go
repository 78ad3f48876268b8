package arcade

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// tiles holds each cell's power of two, or 0 for none.
type tiles [mergeCells]uint8

// slide pushes every tile one way. It gives the cell that each tile came from, and the sum of the tiles made.
func (t *tiles) slide(direction kit.Direction) (slid tiles, from [mergeCells]uint8, gained int) {
	columns, rows := direction.Step()
	along, across := -columns-rows*mergeSide, rows*rows+columns*columns*mergeSide
	first := max(-along, 0) * (mergeSide - 1)
	for line := range mergeSide {
		wall := first + line*across
		free, joinable := wall, uint8(0)
		for i := range mergeSide {
			switch cell := wall + i*along; t[cell] {
			case 0:
			case joinable:
				slid[free-along], from[free-along] = joinable+1, uint8(cell)
				gained += 2 << joinable
				joinable = 0
			default:
				slid[free], from[free], joinable = t[cell], uint8(cell), t[cell]
				free += along
			}
		}
	}
	return slid, from, gained
}

func (t *tiles) empty() (count int) {
	for _, power := range t {
		count += oneIf(power == 0)
	}
	return count
}

// spawn puts a 2, or one time in ten a 4, in an empty cell.
func (t *tiles) spawn(rand *minigames.Rand) (cell int) {
	for skip := rand.Below(t.empty()); t[cell] != 0 || skip > 0; cell++ {
		skip -= oneIf(t[cell] == 0)
	}
	t[cell] = uint8(1 + oneIf(rand.Below(10) == 0))
	return cell
}

func (t *tiles) top() int {
	var top uint8
	for _, power := range t {
		top = max(top, power)
	}
	return 1 << top
}

func (t *tiles) stuck() bool { return t.empty() == 0 && !t.hasPair() }

// hasPair reports whether some slide would join two tiles.
func (t *tiles) hasPair() bool {
	_, _, upright := t.slide(kit.Up)
	_, _, sideways := t.slide(kit.Left)
	return upright+sideways > 0
}

// bestSlide looks some moves ahead, with a copy of the game's random generator, for the most points and the
// least roughness. With mustJoin, the first move is one that joins tiles.
func (t *tiles) bestSlide(rand minigames.Rand, depth int, mustJoin bool) (best kit.Direction, roughness int) {
	roughness = 1<<30 + depth
	for direction := range kit.Direction(kit.DirectionCount) {
		slid, _, gained := t.slide(direction)
		if slid == *t || mustJoin && gained == 0 {
			continue
		}
		var rough int
		if future := rand; depth > 1 {
			slid.spawn(&future)
			_, rough = slid.bestSlide(future, depth-1, false)
		} else {
			rough = slid.roughness()
		}
		if rough -= 2 * gained; rough < roughness {
			best, roughness = direction, rough
		}
	}
	return best, roughness
}

// roughness sums the differences between neighbours, which is least with few tiles and the big ones in a corner.
func (t *tiles) roughness() (sum int) {
	var aboveA, aboveB, aboveC, aboveD int
	for first := 0; first < mergeCells; first += mergeSide {
		row := (*[mergeSide]uint8)(t[first:])
		a, b, c, d := 1<<row[0], 1<<row[1], 1<<row[2], 1<<row[3]
		sum += kit.Abs(a-b) + kit.Abs(b-c) + kit.Abs(c-d)
		if first > 0 {
			sum += kit.Abs(a-aboveA) + kit.Abs(b-aboveB) + kit.Abs(c-aboveC) + kit.Abs(d-aboveD)
		}
		aboveA, aboveB, aboveC, aboveD = a, b, c, d
	}
	return sum + 8*(mergeCells-t.empty())
}
