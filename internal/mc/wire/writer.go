// Package wire reads and writes the fields and frames of the Minecraft Java protocol.
// It knows no packet and no version. Every read is bounded, and none panics.
package wire

import (
	"encoding/binary"
	"math"
	"unicode/utf16"
)

// Writer appends fields to Buf, allocating only when Buf must grow. The zero value is ready.
type Writer struct {
	Buf []byte
}

// Len is the number of bytes written.
func (w *Writer) Len() int { return len(w.Buf) }

// Reset empties w and keeps its memory.
func (w *Writer) Reset() { w.Buf = w.Buf[:0] }

// Raw writes b with no length.
func (w *Writer) Raw(b []byte) { w.Buf = append(w.Buf, b...) }

// Byte writes one byte.
func (w *Writer) Byte(v byte) { w.Buf = append(w.Buf, v) }

// Bool writes 1 or 0.
func (w *Writer) Bool(v bool) {
	if v {
		w.Byte(1)
	} else {
		w.Byte(0)
	}
}

// Int16 writes a big-endian short.
func (w *Writer) Int16(v int16) { w.Uint16(uint16(v)) }

// Uint16 writes a big-endian unsigned short.
func (w *Writer) Uint16(v uint16) { w.Buf = binary.BigEndian.AppendUint16(w.Buf, v) }

// Int32 writes a big-endian int.
func (w *Writer) Int32(v int32) { w.Buf = binary.BigEndian.AppendUint32(w.Buf, uint32(v)) }

// Int64 writes a big-endian long.
func (w *Writer) Int64(v int64) { w.Buf = binary.BigEndian.AppendUint64(w.Buf, uint64(v)) }

// Float32 writes a float.
func (w *Writer) Float32(v float32) { w.Int32(int32(math.Float32bits(v))) }

// Float64 writes a double.
func (w *Writer) Float64(v float64) { w.Int64(int64(math.Float64bits(v))) }

// VarInt writes v in one to five bytes.
func (w *Writer) VarInt(v int32) { w.Buf = binary.AppendUvarint(w.Buf, uint64(uint32(v))) }

// VarLong writes v in one to ten bytes.
func (w *Writer) VarLong(v int64) { w.Buf = binary.AppendUvarint(w.Buf, uint64(v)) }

// Count writes the length of a list as a VarInt.
func (w *Writer) Count(n int) { w.VarInt(int32(n)) }

// String writes s after its length in bytes. The caller keeps to the field's limit.
func (w *Writer) String(s string) {
	w.Count(len(s))
	w.Buf = append(w.Buf, s...)
}

// ByteArray writes b after its length.
func (w *Writer) ByteArray(b []byte) {
	w.Count(len(b))
	w.Raw(b)
}

// UUID writes sixteen bytes.
func (w *Writer) UUID(id [16]byte) { w.Buf = append(w.Buf, id[:]...) }

// Position writes block coordinates packed into a long.
func (w *Writer) Position(x, y, z int) {
	w.Int64(int64(x&0x3FFFFFF)<<38 | int64(z&0x3FFFFFF)<<12 | int64(y&0xFFF))
}

// Angle writes degrees as 256ths of a turn.
func (w *Writer) Angle(degrees float32) {
	w.Byte(byte(int32(math.Round(math.Mod(float64(degrees), 360) * 256 / 360))))
}

// JavaString writes s as NBT and plugin messages want it: a two-byte length, then Java's
// modified UTF-8. A string over 65,535 bytes is cut after its last whole character.
func (w *Writer) JavaString(s string) {
	w.Uint16(0)
	start := w.Len()
	for _, r := range s {
		before := w.Len()
		if r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			w.javaChar(high)
			w.javaChar(low)
		} else {
			w.javaChar(r)
		}
		if w.Len()-start > math.MaxUint16 {
			w.Buf = w.Buf[:before]
			break
		}
	}
	binary.BigEndian.PutUint16(w.Buf[start-2:], uint16(w.Len()-start))
}

func (w *Writer) javaChar(r rune) {
	switch {
	case r > 0 && r < 0x80:
		w.Buf = append(w.Buf, byte(r))
	case r < 0x800:
		w.Buf = append(w.Buf, 0xC0|byte(r>>6), 0x80|byte(r)&0x3F)
	default:
		w.Buf = append(w.Buf, 0xE0|byte(r>>12), 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
}
