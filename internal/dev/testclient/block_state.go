package testclient

import (
	_ "embed"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// tableBlocks has a line for each block and for each collision shape. The generator gives their form.
//
//go:embed tables/blocks.txt
var tableBlocks string

// Block is a block state: its block's name, and its id in this version.
type Block struct {
	Name  string
	State int
	// Properties is all of them, as in "facing=north,lit=true".
	Properties string
}

// Property returns the value of one, such as "7" for "age", or "" if the block lacks it.
func (b Block) Property(name string) string {
	for pair := range strings.SplitSeq(b.Properties, ",") {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value
		}
	}
	return ""
}

// blockState is what the client knows of a state. A block that is newer than the table is a plain cube.
type blockState struct {
	Block
	hardness float64 // negative if it cannot be broken
	// collision is what stops a body, and outline what stops the crosshair.
	collision, outline []box
}

func blockLine(key string) []string {
	_, rest, _ := strings.Cut(tableBlocks, "\n"+key+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}

// block names a state id that is below blockStates.
func (t *tables) block(state int) Block { return t.state(state).Block }

func (t *tables) state(id int) *blockState {
	if known := t.states[id]; known != nil {
		return known
	}
	t.blockStates()
	index, offset := sort.SearchInts(t.blockEnds, id+1), id
	if index > 0 {
		offset -= t.blockEnds[index-1]
	}
	s := &blockState{Block: Block{Name: t.list("blocks")[index], State: id}, hardness: 1}
	s.collision = []box{{high: Vec{1, 1, 1}}}
	if line := blockLine(s.Name); len(line) > 0 {
		shapes := strings.Split(line[1], ",")
		s.hardness, _ = strconv.ParseFloat(line[0], 64) // generated, so well formed
		s.collision, s.Properties = shapeOf(shapes[offset%len(shapes)]), propertiesAt(line[2:], offset)
	}
	s.outline, t.states[id] = outlineOf(s), s
	return s
}

// propertiesAt describes one of a block's states, in which the last property varies fastest.
func propertiesAt(properties []string, offset int) string {
	for i, property := range slices.Backward(properties) {
		name, list, _ := strings.Cut(property, "=")
		values := strings.Split(list, ",")
		properties[i], offset = name+"="+values[offset%len(values)], offset/len(values)
	}
	return strings.Join(properties, ",")
}

// with is the state that differs from s only in the value of one property, or s if there is none.
func (t *tables) with(s *blockState, name, value string) *blockState {
	want := strings.Replace(s.Properties, name+"="+s.Property(name), name+"="+value, 1)
	for _, step := range [...]int{-1, 1} {
		for id := s.State; id >= 0 && id < t.blockStates() && t.state(id).Name == s.Name; id += step {
			if t.state(id).Properties == want {
				return t.state(id)
			}
		}
	}
	return s
}

func shapeOf(id string) (boxes []box) {
	for _, word := range blockLine(id) {
		var n [6]float64
		for i, side := range strings.Split(word, ",") {
			n[i], _ = strconv.ParseFloat(side, 64) // generated, so well formed
		}
		boxes = append(boxes, box{Vec{n[0], n[1], n[2]}.Mul(1.0 / 16), Vec{n[3], n[4], n[5]}.Mul(1.0 / 16)})
	}
	return boxes
}

// outlineOf is exact for crops. Other blocks take their collision shape, or with none the outline of grass or a rail.
func outlineOf(s *blockState) []box {
	age, _ := strconv.Atoi(s.Property("age")) // 0 without one
	upTo := func(height int) []box { return []box{{high: Vec{1, float64(height) / 16, 1}}} }
	switch s.Name {
	case "air", "cave_air", "void_air", "water", "lava", "light", "bubble_column":
		return nil
	case "wheat", "beetroots":
		return upTo(2 + 2*age)
	case "carrots", "potatoes":
		return upTo(2 + age)
	case "nether_wart":
		return upTo(5 + 3*age)
	}
	if len(s.collision) == 0 {
		if isA(s.Name, "rail", "pressure_plate", "snow", "redstone_wire", "pink_petals") {
			return upTo(2)
		}
		return []box{{Vec{0.125, 0, 0.125}, Vec{0.875, 0.8125, 0.875}}}
	}
	outline := slices.Clone(s.collision)
	for i := range outline {
		outline[i].high.Y = min(outline[i].high.Y, 1) // A fence looks lower than it is.
	}
	return outline
}

// isA reports whether a name is one of some kinds, as oak_door is a door.
func isA(name string, kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasSuffix("_"+name, "_"+kind) })
}

func (s *blockState) holdsWater() bool {
	return s.Name == "water" || strings.Contains(s.Properties, "waterlogged=true")
}
