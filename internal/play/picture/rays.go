package picture

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

// vec is X, Y and Z, so that an axis is an index.
type vec [3]float64

func vecOf(v minigames.Vec) vec { return vec{v.X, v.Y, v.Z} }

func (a vec) plus(b vec) vec      { return vec{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a vec) minus(b vec) vec     { return vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a vec) times(k float64) vec { return vec{a[0] * k, a[1] * k, a[2] * k} }
func (a vec) dot(b vec) float64   { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a vec) unit() vec           { return a.times(1 / math.Sqrt(a.dot(a))) }

// turned is a direction that is relative to something with this yaw, in the world.
func (a vec) turned(yaw float64) vec {
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	return vec{a[0]*cos - a[2]*sin, a[1], a[0]*sin + a[2]*cos}
}

type ray struct{ from, along vec }

func (r ray) at(distance float64) vec { return r.from.plus(r.along.times(distance)) }

type cuboid struct{ low, high vec }

// hit is where a ray meets a face, which lies across an axis.
type hit struct {
	distance float64
	axis     int
	look     *look
}

// entered is where a ray goes into the cuboid. The distance is negative if it starts inside.
func (c cuboid) entered(r ray) (h hit, ok bool) {
	h.distance = math.Inf(-1)
	leaves := math.Inf(1)
	for axis := range 3 {
		near, far := (c.low[axis]-r.from[axis])/r.along[axis], (c.high[axis]-r.from[axis])/r.along[axis]
		if near > far {
			near, far = far, near
		}
		if near > h.distance {
			h.distance, h.axis = near, axis
		}
		if far < leaves {
			leaves = far
		}
	}
	return h, h.distance <= leaves && leaves > 0
}

// camera sees 70 degrees from top to bottom, as Minecraft does by default.
type camera struct {
	eye, forward, right, up vec
	// centre and focal are in pixels.
	centreX, centreY, focal float64
}

func newCamera(eye, target vec, width, height int) camera {
	forward := target.minus(eye).unit()
	yaw := yawOf(forward)
	right, level := vec{-1, 0, 0}.turned(yaw), vec{0, 0, 1}.turned(yaw)
	up := vec{0, level.dot(forward), 0}.minus(level.times(forward[1]))
	return camera{eye, forward, right, up, float64(width) / 2, float64(height) / 2, float64(height) / 2 / 0.7}
}

func yawOf(direction vec) float64 { return math.Atan2(-direction[0], direction[2]) * 180 / math.Pi }

// through is a pixel's ray, along which a distance is a depth.
func (c *camera) through(x, y int) ray {
	across, above := (float64(x)+0.5-c.centreX)/c.focal, (c.centreY-float64(y)-0.5)/c.focal
	return ray{c.eye, c.forward.plus(c.right.times(across)).plus(c.up.times(above))}
}

// project is a place's pixel and depth.
func (c *camera) project(place vec) (x, y, depth float64) {
	offset := place.minus(c.eye)
	depth = offset.dot(c.forward)
	return c.centreX + offset.dot(c.right)/depth*c.focal, c.centreY - offset.dot(c.up)/depth*c.focal, depth
}

// grid is a box of blocks.
type grid struct {
	low, size [3]int
	cells     []*look
}

// index is a cell's place in cells.
func (g *grid) index(at [3]int) (index int, inside bool) {
	x, y, z := at[0]-g.low[0], at[1]-g.low[1], at[2]-g.low[2]
	return (y*g.size[2]+z)*g.size[0] + x,
		uint(x) < uint(g.size[0]) && uint(y) < uint(g.size[1]) && uint(z) < uint(g.size[2])
}

func cellOf(place vec) [3]int {
	return [3]int{int(math.Floor(place[0])), int(math.Floor(place[1])), int(math.Floor(place[2]))}
}

func cornerOf(cell [3]int) vec { return vec{float64(cell[0]), float64(cell[1]), float64(cell[2])} }

// trace walks a ray that starts in the grid from cell to cell, to the first block. Without one the look is nil.
func (g *grid) trace(r ray) hit {
	at := cellOf(r.from)
	index, inside := g.index(at)
	// For each axis: the way that the ray goes, the cells left, and the distances to the next cell and across one.
	var step, left [3]int
	var next, stride vec
	for axis := range 3 {
		stride[axis], step[axis], left[axis] = math.Abs(1/r.along[axis]), -1, at[axis]-g.low[axis]
		toEdge := r.from[axis] - float64(at[axis])
		if r.along[axis] >= 0 {
			step[axis], left[axis], toEdge = 1, g.size[axis]-1-left[axis], 1-toEdge
		}
		next[axis] = toEdge * stride[axis]
	}
	jump := [3]int{step[0], step[1] * g.size[0] * g.size[2], step[2] * g.size[0]}
	for inside {
		if block := g.cells[index]; block != nil {
			if h := block.met(ray{r.from.minus(cornerOf(at)), r.along}); h.look != nil {
				return h
			}
		}
		axis := 2
		if next[0] < next[1] && next[0] < next[2] {
			axis = 0
		} else if next[1] < next[2] {
			axis = 1
		}
		at[axis] += step[axis]
		next[axis] += stride[axis]
		left[axis]--
		index, inside = index+jump[axis], left[axis] >= 0
	}
	return hit{}
}

// met is where a ray, relative to the block's corner, meets the nearest of its parts.
func (l *look) met(r ray) (nearest hit) {
	for _, part := range l.parts {
		if h, ok := part.entered(r); ok && h.distance > 0 && (nearest.look == nil || h.distance < nearest.distance) {
			nearest = hit{h.distance, h.axis, l}
		}
	}
	return nearest
}
