package testclient

import "math"

// box is aligned with the axes.
type box struct{ low, high Vec }

// boxAround stands on feet.
func boxAround(feet, size Vec) box {
	half := Vec{size.X / 2, 0, size.Z / 2}
	return box{feet.Sub(half), feet.Add(half).Add(Vec{Y: size.Y})}
}

func (b box) moved(by Vec) box { return box{b.low.Add(by), b.high.Add(by)} }

// swept is all that the box passes through in a move.
func (b box) swept(by Vec) box {
	return box{
		b.low.Add(Vec{min(by.X, 0), min(by.Y, 0), min(by.Z, 0)}),
		b.high.Add(Vec{max(by.X, 0), max(by.Y, 0), max(by.Z, 0)}),
	}
}

// entry finds where a ray enters the box: its distance, and the face as the protocol numbers them.
func (b box) entry(origin, direction Vec) (distance float64, face int, hits bool) {
	o, d, lo, hi := origin.parts(), direction.parts(), b.low.parts(), b.high.parts()
	exit := math.Inf(1)
	for axis, lowFace := range [3]int{4, 0, 2} {
		if d[axis] == 0 {
			if o[axis] < lo[axis] || o[axis] > hi[axis] {
				return 0, 0, false
			}
			continue
		}
		a, b := (lo[axis]-o[axis])/d[axis], (hi[axis]-o[axis])/d[axis]
		if near := min(a, b); near > distance {
			distance, face = near, lowFace+bit(d[axis] < 0)
		}
		exit = min(exit, max(a, b))
	}
	return distance, face, distance <= exit
}

// touching is how far two boxes may overlap and still count as apart.
const touching = 1e-7

func (b box) overlapsOn(axis int, other box) bool {
	return b.low.parts()[axis] < other.high.parts()[axis]-touching &&
		b.high.parts()[axis] > other.low.parts()[axis]+touching
}

// clip shortens a move along one axis to stop at the first obstacle. One that the box is already in stops nothing.
func (b box) clip(axis int, move float64, obstacles []box) float64 {
	for _, o := range obstacles {
		if !b.overlapsOn((axis+1)%3, o) || !b.overlapsOn((axis+2)%3, o) {
			continue
		}
		if gap := o.low.parts()[axis] - b.high.parts()[axis]; move > 0 && gap > -touching {
			move = min(move, gap)
		} else if gap := o.high.parts()[axis] - b.low.parts()[axis]; move < 0 && gap < touching {
			move = max(move, gap)
		}
	}
	if math.Abs(move) < touching {
		return 0
	}
	return move
}

// slide is how much of a move the box can make: along Y, then the longer level axis, then the other.
func (b box) slide(move Vec, obstacles []box) Vec {
	order, wanted := [3]int{1, 0, 2}, move.parts()
	if math.Abs(move.X) < math.Abs(move.Z) {
		order = [3]int{1, 2, 0}
	}
	var made [3]float64
	for _, axis := range order {
		made[axis] = b.moved(Vec{made[0], made[1], made[2]}).clip(axis, wanted[axis], obstacles)
	}
	return Vec{made[0], made[1], made[2]}
}

// obstacles are the collision boxes of the blocks in a space, and of fences below it.
func (c *Client) obstacles(space box) (boxes []box) {
	low, high := space.low.block(), space.high.block()
	for x := low.x; x <= high.x; x++ {
		for z := low.z; z <= high.z; z++ {
			for y := low.y - 1; y <= high.y; y++ {
				for _, part := range c.stateAt(blockPos{x, y, z}).collision {
					boxes = append(boxes, part.moved(blockPos{x, y, z}.corner()))
				}
			}
		}
	}
	return boxes
}
