package testclient

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/uuid"
)

// reader decodes the fields of one packet. After its first fault it yields zeros.
type reader struct {
	data []byte
	err  error
}

func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err, r.data = fmt.Errorf(format, args...), nil
	}
}

// finish reports the first fault, or bytes that nothing read.
func (r *reader) finish() error {
	if len(r.data) > 0 {
		r.failf("%d leftover bytes", len(r.data))
	}
	return r.err
}

// take returns n bytes, or after a fault up to 16 zeros: enough for any fixed-size field.
func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.failf("missing bytes: a field needs %d and %d remain", n, len(r.data))
		return make([]byte, min(max(n, 0), 16))
	}
	b := r.data[:n]
	r.data = r.data[n:]
	return b
}

func (r *reader) rest() []byte    { return r.take(len(r.data)) }
func (r *reader) u8() int         { return int(r.take(1)[0]) }
func (r *reader) i8() int         { return int(int8(r.u8())) }
func (r *reader) i16() int        { return int(int16(binary.BigEndian.Uint16(r.take(2)))) }
func (r *reader) i32() int        { return int(int32(binary.BigEndian.Uint32(r.take(4)))) }
func (r *reader) i64() int64      { return int64(binary.BigEndian.Uint64(r.take(8))) }
func (r *reader) f32() float64    { return r.finite(float64(math.Float32frombits(uint32(r.i32())))) }
func (r *reader) f64() float64    { return r.finite(math.Float64frombits(uint64(r.i64()))) }
func (r *reader) vec32() Vec      { return Vec{r.f32(), r.f32(), r.f32()} }
func (r *reader) vec64() Vec      { return Vec{r.f64(), r.f64(), r.f64()} }
func (r *reader) angle() float64  { return float64(r.i8()) * 360 / 256 }
func (r *reader) uuid() uuid.UUID { return uuid.UUID(r.take(16)) }
func (r *reader) blob() []byte    { return r.take(r.count()) }
func (r *reader) varInt() int     { return int(int32(r.variable(5))) }
func (r *reader) varLong() int64  { return int64(r.variable(10)) }
func (r *reader) boolean() bool   { return r.within("boolean", r.u8(), 2) == 1 }

func (r *reader) finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		r.failf("a number is %v", f)
		return 0
	}
	return f
}

func (r *reader) variable(maxBytes int) uint64 {
	var v uint64
	for i := range maxBytes {
		b := r.u8()
		v |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			return v
		}
	}
	r.failf("a variable-length number exceeds %d bytes", maxBytes)
	return 0
}

// within returns v if it lies in [0, n), and otherwise faults and returns 0.
func (r *reader) within(what string, v, n int) int {
	if v < 0 || v >= n {
		r.failf("%s %d is outside 0..%d", what, v, n-1)
		return 0
	}
	return v
}

func (r *reader) enum(what string, n int) int { return r.within(what, r.varInt(), n) }

// named reads an index into names.
func (r *reader) named(what string, names ...string) string {
	if i := r.enum(what, len(names)); r.err == nil {
		return names[i]
	}
	return ""
}

// count reads the length of a list whose elements take at least a byte each.
func (r *reader) count() int {
	n := r.varInt()
	if n < 0 || n > len(r.data) {
		r.failf("missing bytes: a length of %d with %d remaining", n, len(r.data))
		return 0
	}
	return n
}

const maxString = 32767

func javaLength(s string) (n int) {
	for _, c := range s {
		n += utf16.RuneLen(c)
	}
	return n
}

func (r *reader) str(limit int) string {
	s := string(r.blob())
	if !utf8.ValidString(s) {
		r.failf("string %q is not UTF-8", s)
	} else if javaLength(s) > limit {
		r.failf("string %.40q is longer than %d characters", s, limit)
	}
	return s
}

// identifier reads a resource name, and drops the default namespace.
func (r *reader) identifier() string {
	const legal = "abcdefghijklmnopqrstuvwxyz0123456789_-."
	s := r.str(maxString)
	namespace, path, found := strings.Cut(s, ":")
	if !found {
		namespace, path = "", s
	}
	if strings.Trim(namespace, legal) != "" || strings.Trim(path, legal+"/") != "" {
		r.failf("%q is not a legal identifier", s)
	}
	return strings.TrimPrefix(s, "minecraft:")
}

func (r *reader) blockPos() blockPos {
	v := r.i64()
	return blockPos{int(v >> 38), int(v << 52 >> 52), int(v << 26 >> 38)}
}

// packedVec reads three 15-bit fractions of a whole-number scale.
func (r *reader) packedVec() Vec {
	const steps, longScale = 32766, 4
	packed := r.u8()
	if packed == 0 {
		return Vec{}
	}
	packed |= r.u8()<<8 | int(uint32(r.i32()))<<16
	scale := packed & 3
	if packed&longScale != 0 {
		scale |= r.varInt() << 2
	}
	part := func(i int) float64 { return float64(min(packed>>(3+15*i)&0x7fff, steps))*2/steps - 1 }
	return Vec{part(0), part(1), part(2)}.Mul(float64(scale))
}
