package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// blockFacts has a line for each block of any release in minecraft-data: its hardness, its states' collision shapes
// (one if they are all alike) and its properties. Each shape has a line too, of boxes in sixteenths of a block.
func (s *sources) blockFacts() table {
	type property struct {
		Name   string
		Values []string
	}
	t, shapeIDs := table{}, map[string]string{}
	for _, v := range slices.Backward(versions()) {
		shapes := load[struct {
			Blocks map[string]json.RawMessage
			Shapes map[int][][6]float64
		}](s, s.dataFile(v, "blockCollisionShapes"))
		for _, b := range load[[]struct {
			Name     string
			Hardness float64
			States   []property
		}](s, s.dataFile(v, "blocks")) {
			if t[b.Name] != nil {
				continue
			}
			var ids []string
			for _, shape := range oneOrMany(shapes.Blocks[b.Name]) {
				boxes := sixteenths(shapes.Shapes[shape])
				key := strings.Join(boxes, " ")
				if shapeIDs[key] == "" {
					shapeIDs[key] = strconv.Itoa(len(shapeIDs))
					t[shapeIDs[key]] = boxes
				}
				ids = append(ids, shapeIDs[key])
			}
			if len(slices.Compact(slices.Clone(ids))) == 1 {
				ids = ids[:1]
			}
			t.add(b.Name, fmt.Sprint(b.Hardness), strings.Join(ids, ","))
			for _, p := range b.States {
				if p.Values == nil {
					p.Values = []string{"true", "false"}
				}
				t.add(b.Name, p.Name+"="+strings.Join(p.Values, ","))
			}
		}
	}
	return t
}

func oneOrMany(raw json.RawMessage) (many []int) {
	if json.Unmarshal(raw, &many) != nil {
		one, _ := strconv.Atoi(string(raw)) // 0, the empty shape, for a block that has none
		return []int{one}
	}
	return many
}

func sixteenths(boxes [][6]float64) (words []string) {
	for _, box := range boxes {
		var sides []string
		for _, side := range box {
			sides = append(sides, strconv.FormatFloat(side*16, 'g', 4, 64))
		}
		words = append(words, strings.Join(sides, ","))
	}
	return words
}
