package picture

import (
	"fmt"
	"math"

	"github.com/contesthall/contesthall/minigames"
)

const (
	zenith, horizon minigames.Color = 0x5c9cf8, 0xc4e0ff
	// The meadow has faded into the horizon at this distance.
	hazeDistance = 120
)

// newGrid holds a plot's scenery under the scene's blocks, with a meadow around it that reaches the eye.
func newGrid(arena *minigames.Arena, scenery *minigames.Builder, things []minigames.Thing, eye vec, known looks) *grid {
	g := &grid{}
	low := [3]int{arena.Min.X, arena.Min.Y, arena.Min.Z}
	for axis, high := range [3]int{arena.Max.X, arena.Max.Y, arena.Max.Z} {
		g.low[axis] = min(low[axis], cellOf(eye)[axis])
		g.size[axis] = max(high, cellOf(eye)[axis]) + 1 - g.low[axis]
	}
	g.cells = make([]*look, g.size[0]*g.size[1]*g.size[2])
	isFence := func(x, y, z int) bool { l := known.of(scenery.At(x, y, z)); return l != nil && l.shape == "fence" }
	g.fill(g.low, g.size, func(x, y, z int) *look {
		block := scenery.At(x, y, z)
		if y == -1 && (x < low[0] || x > arena.Max.X || z < low[2] || z > arena.Max.Z) {
			block = "grass_block"
		} else if isFence(x, y, z) {
			block += fmt.Sprintf("[east=%t,south=%t]",
				isFence(x-1, y, z) || isFence(x+1, y, z), isFence(x, y, z-1) || isFence(x, y, z+1))
		}
		return known.of(block)
	})
	for _, thing := range things {
		if thing.Kind == minigames.BlockThing {
			block := known.of(thing.Name)
			g.fill(cellOf(vecOf(thing.At)), cellOf(vecOf(thing.Size)), func(int, int, int) *look { return block })
		}
	}
	return g
}

func (g *grid) fill(low, size [3]int, choose func(x, y, z int) *look) {
	for y := low[1]; y < low[1]+size[1]; y++ {
		for z := low[2]; z < low[2]+size[2]; z++ {
			for x := low[0]; x < low[0]+size[0]; x++ {
				if i, inside := g.index([3]int{x, y, z}); inside {
					g.cells[i] = choose(x, y, z)
				}
			}
		}
	}
}

// scenery draws the blocks, the meadow and the sky.
func (v *view) scenery(g *grid, grass *look) {
	var lastTexel vec
	var color minigames.Color
	for y := range v.Rect.Dy() {
		for x := range v.Rect.Dx() {
			r := v.through(x, y)
			h := g.trace(r)
			if h.look == nil {
				h = hit{-r.from[1] / r.along[1], 1, grass}
			}
			if h.distance <= 0 || h.distance > hazeDistance {
				v.put(x, y, math.MaxFloat32, skyColor(r))
				continue
			}
			if texel := texelOf(r, h); texel != lastTexel {
				haze := math.Floor(max(h.distance/hazeDistance-0.3, 0)*20) / 14
				lastTexel, color = texel, mix(dim(h.colorAt(texel), g.light(texel, r, h.axis)), horizon, haze)
			}
			v.put(x, y, h.distance, color)
		}
	}
}

// texelOf is a place just in front of the middle of the texel that a ray has hit.
func texelOf(r ray, h hit) vec {
	place := r.at(h.distance)
	for axis, along := range place {
		if place[axis] = (math.Floor(along*texels) + 0.5) / texels; axis == h.axis {
			place[axis] = math.Round(along*64)/64 - math.Copysign(0.001, r.along[axis])
		}
	}
	return place
}

func (h hit) colorAt(texel vec) minigames.Color {
	cell := cellOf(texel.times(texels))
	return h.look.colorAt(cell[[3]int{2, 0, 0}[h.axis]], cell[[3]int{1, 2, 1}[h.axis]], h.axis != 1)
}

// faceLight makes the faces across each axis differ.
func faceLight(axis int) float64 { return [3]float64{0.78, 1, 0.92}[axis] }

// light is less in the sun's shadow, and next to a block that stands out from the face.
func (g *grid) light(texel vec, r ray, axis int) float64 {
	const reach = 0.25
	light := faceLight(axis)
	if sun := (vec{0.35, 0.8, 0.9}); r.along[axis] > 0 || g.trace(ray{texel, sun}).look != nil {
		light *= 0.8
	}
	for side := range 4 {
		beside := texel
		beside[(axis+1+side/2)%3] += reach * float64(side%2*2-1)
		if i, inside := g.index(cellOf(beside)); inside && g.cells[i] != nil && g.cells[i].shape == "cube" {
			light *= 0.88
		}
	}
	return light
}

func skyColor(r ray) minigames.Color {
	const cloudHeight, cloudWidth, bands = 40, 14, 24
	rise := max(r.along.unit()[1], 0)
	sky := mix(horizon, zenith, math.Floor(min(2*rise, 1)*bands)/bands)
	if rise < 0.08 {
		return sky
	}
	cloud := cellOf(r.at(cloudHeight / r.along[1]).times(1.0 / cloudWidth))
	if uint32(cloud[0]/2*73856093^cloud[2]*19349663)*2654435761>>28 < 3 {
		return mix(sky, 0xffffff, 0.7)
	}
	return sky
}
