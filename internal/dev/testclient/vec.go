package testclient

import "math"

// Vec is a position or size in blocks.
type Vec struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return v.Add(w.Mul(-1)) }

// Mul returns v scaled by k.
func (v Vec) Mul(k float64) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y + v.Z*v.Z) }

func (v Vec) parts() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func (v Vec) towards(w Vec, share float64) Vec {
	if share >= 1 {
		return w
	}
	return v.Add(w.Sub(v).Mul(share))
}

func (v Vec) block() blockPos {
	return blockPos{int(math.Floor(v.X)), int(math.Floor(v.Y)), int(math.Floor(v.Z))}
}

type blockPos struct{ x, y, z int }

func (p blockPos) corner() Vec     { return Vec{float64(p.x), float64(p.y), float64(p.z)} }
func (p blockPos) chunk() chunkPos { return chunkPos{p.x >> 4, p.z >> 4} }

type chunkPos struct{ x, z int }

// placement is where something is and which way it faces, in degrees.
type placement struct {
	position   Vec
	yaw, pitch float64
}

// relativeTo adds the parts of old that a teleport's flags mark as relative.
func (p placement) relativeTo(old placement, flags int) placement {
	share := func(i int) float64 { return float64(flags >> i & 1) }
	offset := Vec{old.position.X * share(0), old.position.Y * share(1), old.position.Z * share(2)}
	return placement{p.position.Add(offset), p.yaw + old.yaw*share(3), p.pitch + old.pitch*share(4)}
}

const degree = math.Pi / 180

func (p placement) direction() Vec {
	sinYaw, cosYaw := math.Sincos(p.yaw * degree)
	sinPitch, cosPitch := math.Sincos(p.pitch * degree)
	return Vec{-sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch}
}
