package testclient

import (
	"encoding/binary"
	"math"
)

// fields builds the body of a packet.
type fields []byte

func (f fields) raw(b []byte) fields  { return append(f, b...) }
func (f fields) u8(v int) fields      { return append(f, byte(v)) }
func (f fields) i16(v int) fields     { return binary.BigEndian.AppendUint16(f, uint16(v)) }
func (f fields) i32(v int) fields     { return binary.BigEndian.AppendUint32(f, uint32(v)) }
func (f fields) i64(v int64) fields   { return binary.BigEndian.AppendUint64(f, uint64(v)) }
func (f fields) f32(v float64) fields { return f.i32(int(math.Float32bits(float32(v)))) }
func (f fields) f64(v float64) fields { return f.i64(int64(math.Float64bits(v))) }
func (f fields) vec32(v Vec) fields   { return f.f32(v.X).f32(v.Y).f32(v.Z) }
func (f fields) vec64(v Vec) fields   { return f.f64(v.X).f64(v.Y).f64(v.Z) }
func (f fields) varInt(v int) fields  { return binary.AppendUvarint(f, uint64(uint32(v))) }
func (f fields) blob(b []byte) fields { return f.varInt(len(b)).raw(b) }
func (f fields) str(s string) fields  { return append(f.varInt(len(s)), s...) }

func (f fields) boolean(v bool) fields { return f.u8(bit(v)) }

func bit(v bool) int {
	if v {
		return 1
	}
	return 0
}

func (f fields) blockPos(p blockPos) fields {
	return f.i64(int64(p.x)<<38 | int64(p.z&0x3ffffff)<<12 | int64(p.y&0xfff))
}

// packedVec writes three 15-bit fractions of a whole-number scale.
func (f fields) packedVec(v Vec) fields {
	const steps = 32766
	largest := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if largest < 1.0/steps {
		return f.u8(0)
	}
	scale := int(math.Ceil(largest))
	packed := int64(scale&3 | bit(scale > 3)<<2)
	for i, part := range v.parts() {
		packed |= int64(math.Round((part/float64(scale)+1)/2*steps)) << (3 + 15*i)
	}
	f = f.u8(int(packed)).u8(int(packed >> 8)).i32(int(packed >> 16))
	if scale > 3 {
		f = f.varInt(scale >> 2)
	}
	return f
}
