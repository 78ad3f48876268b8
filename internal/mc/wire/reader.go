package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"unicode/utf16"
	"unicode/utf8"
)

// The ways in which bytes can be wrong. None of them quotes the bytes, so all are safe to log.
var (
	ErrShort      = errors.New("packet ends inside a field")
	ErrLeftover   = errors.New("bytes left over after the last field")
	ErrVarInt     = errors.New("variable-length number is too long")
	ErrLength     = errors.New("length is negative or over its limit")
	ErrUTF8       = errors.New("string is not UTF-8")
	ErrFrameSize  = errors.New("frame is empty or over the size limit")
	ErrCompressed = errors.New("compressed frame is damaged or not the size it declares")
)

// ErrLargeFrame is not a bad packet: NextSmall has left a frame for Next to read.
var ErrLargeFrame = errors.New("the next frame is long or deflated")

// Reader takes fields from one packet. After the first error every read gives zero,
// so a caller reads all its fields and then checks Finish or Err once.
type Reader struct {
	rest []byte
	err  error
}

// NewReader reads from b without copying it.
func NewReader(b []byte) *Reader { return &Reader{rest: b} }

// Err is the first error met.
func (r *Reader) Err() error { return r.err }

// Finish is the first error met, or ErrLeftover if bytes remain.
func (r *Reader) Finish() error {
	if len(r.rest) > 0 {
		r.Fail(ErrLeftover)
	}
	return r.err
}

// Fail records err, unless an error came before it.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err, r.rest = err, nil
	}
}

// Len is the number of bytes not yet read.
func (r *Reader) Len() int { return len(r.rest) }

// Raw takes n bytes, which share the packet's memory.
func (r *Reader) Raw(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.Fail(ErrShort)
		return nil
	}
	b := r.rest[:n:n]
	r.rest = r.rest[n:]
	return b
}

// Rest takes all that remains, which shares the packet's memory.
func (r *Reader) Rest() []byte { return r.Raw(len(r.rest)) }

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Raw(1); b != nil {
		return b[0]
	}
	return 0
}

// Bool reads a byte; as in the game, anything but 0 is true.
func (r *Reader) Bool() bool { return r.Byte() != 0 }

// Int16 reads a big-endian short.
func (r *Reader) Int16() int16 { return int16(r.Uint16()) }

// Uint16 reads a big-endian unsigned short.
func (r *Reader) Uint16() uint16 {
	if b := r.Raw(2); b != nil {
		return binary.BigEndian.Uint16(b)
	}
	return 0
}

// Int32 reads a big-endian int.
func (r *Reader) Int32() int32 {
	if b := r.Raw(4); b != nil {
		return int32(binary.BigEndian.Uint32(b))
	}
	return 0
}

// Int64 reads a big-endian long.
func (r *Reader) Int64() int64 {
	if b := r.Raw(8); b != nil {
		return int64(binary.BigEndian.Uint64(b))
	}
	return 0
}

// Float32 reads a float, which may be NaN or infinite.
func (r *Reader) Float32() float32 { return math.Float32frombits(uint32(r.Int32())) }

// Float64 reads a double, which may be NaN or infinite.
func (r *Reader) Float64() float64 { return math.Float64frombits(uint64(r.Int64())) }

// VarInt reads at most five bytes.
func (r *Reader) VarInt() int32 { return int32(r.variable(5)) }

// VarLong reads at most ten bytes.
func (r *Reader) VarLong() int64 { return int64(r.variable(10)) }

func (r *Reader) variable(most int) uint64 {
	var v uint64
	for i, b := range r.rest {
		v |= uint64(b&0x7F) << (7 * i)
		if b < 0x80 {
			r.rest = r.rest[i+1:]
			return v
		}
		if i+1 == most {
			r.Fail(ErrVarInt)
			return 0
		}
	}
	r.Fail(ErrShort)
	return 0
}

// Count reads the length of a list of at most limit elements, each at least one byte long.
// It is never more than the bytes that remain, so it is safe to allocate by.
func (r *Reader) Count(limit int) int {
	n := int(r.VarInt())
	switch {
	case n < 0 || n > limit:
		r.Fail(ErrLength)
	case n > len(r.rest):
		r.Fail(ErrShort)
	default:
		return n
	}
	return 0
}

// ByteArray reads a length and at most limit bytes, which share the packet's memory.
func (r *Reader) ByteArray(limit int) []byte { return r.Raw(r.Count(limit)) }

// String reads valid UTF-8 of at most limit characters, counted as Java counts them.
func (r *Reader) String(limit int) string {
	b := r.ByteArray(3 * limit)
	if !utf8.Valid(b) {
		r.Fail(ErrUTF8)
		return ""
	}
	s := string(b)
	if len(s) > limit && javaLength(s) > limit {
		r.Fail(ErrLength)
		return ""
	}
	return s
}

func javaLength(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// UUID reads sixteen bytes.
func (r *Reader) UUID() (id [16]byte) {
	copy(id[:], r.Raw(len(id)))
	return id
}

// Position reads block coordinates packed into a long.
func (r *Reader) Position() (x, y, z int) {
	v := r.Int64()
	return int(v >> 38), int(v << 52 >> 52), int(v << 26 >> 38)
}
