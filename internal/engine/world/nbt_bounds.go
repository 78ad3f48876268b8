package world

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/Tnze/go-mc/nbt"
)

const (
	maxNBTDepth = 64
	maxNBTTags  = 2_000_000
)

var (
	errCutOff  = errors.New("the file is cut off; copy or save it again")
	errNotNBT  = errors.New("this is not a WorldEdit schematic; " + howToSave)
	errTooDeep = fmt.Errorf("the file nests its data more than %d deep; empty the build's chests and save it again",
		maxNBTDepth)
	errTooMany = fmt.Errorf("the file holds more than %d values; save it without entities, or save a smaller area",
		maxNBTTags)
)

// checkNBT walks a document without allocating. The decoder trusts lengths and
// recurses without limit, so it is given only what has passed here.
func checkNBT(document []byte) error {
	w := nbtWalker{rest: document}
	if byte(w.number(1)) != nbt.TagCompound && w.err == nil {
		return errNotNBT
	}
	w.skip(w.number(2))
	w.value(nbt.TagCompound, 1)
	return w.err
}

// nbtWalker remembers its first error, after which it reads only zeros.
type nbtWalker struct {
	rest []byte
	tags int
	err  error
}

func (w *nbtWalker) fail(err error) {
	if w.err == nil {
		w.err = err
	}
	w.rest = nil
}

func (w *nbtWalker) skip(length int64) []byte {
	if length > int64(len(w.rest)) {
		w.fail(errCutOff)
		return nil
	}
	skipped := w.rest[:length]
	w.rest = w.rest[length:]
	return skipped
}

// number reads an unsigned big-endian integer of up to four bytes.
func (w *nbtWalker) number(size int64) int64 {
	var padded [4]byte
	copy(padded[4-size:], w.skip(size))
	return int64(binary.BigEndian.Uint32(padded[:]))
}

func (w *nbtWalker) value(tag byte, depth int) {
	w.tags++
	switch {
	case depth > maxNBTDepth:
		w.fail(errTooDeep)
		return
	case w.tags > maxNBTTags:
		w.fail(errTooMany)
		return
	}
	switch tag {
	case nbt.TagByte:
		w.skip(1)
	case nbt.TagShort:
		w.skip(2)
	case nbt.TagInt, nbt.TagFloat:
		w.skip(4)
	case nbt.TagLong, nbt.TagDouble:
		w.skip(8)
	case nbt.TagString:
		w.skip(w.number(2))
	case nbt.TagByteArray:
		w.skip(w.number(4))
	case nbt.TagIntArray:
		w.skip(4 * w.number(4))
	case nbt.TagLongArray:
		w.skip(8 * w.number(4))
	case nbt.TagList:
		element := byte(w.number(1))
		for left := w.number(4); left > 0 && w.err == nil; left-- {
			w.value(element, depth+1)
		}
	case nbt.TagCompound:
		for child := byte(w.number(1)); child != nbt.TagEnd; child = byte(w.number(1)) {
			w.skip(w.number(2))
			w.value(child, depth+1)
		}
	default:
		w.fail(errNotNBT)
	}
}
