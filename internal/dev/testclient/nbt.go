package testclient

import (
	"encoding/json"
	"unicode/utf16"
)

const (
	tagEnd = iota
	tagByte
	tagShort
	tagInt
	tagLong
	tagFloat
	tagDouble
	tagBytes
	tagString
	tagList
	tagCompound
	tagInts
	tagLongs

	maxTagDepth = 512
)

// tag is an NBT value. Floats and arrays are checked for length and not kept.
type tag struct {
	kind     int
	key      string // within a compound
	number   int
	text     string
	children []tag
}

// get returns a compound's member, or a tag of kind tagEnd.
func (t tag) get(key string) tag {
	for _, child := range t.children {
		if child.key == key {
			return child
		}
	}
	return tag{}
}

// nbt reads a nameless root.
func (r *reader) nbt() tag { return r.tagOf(r.u8(), 0) }

func (r *reader) compound(what string) tag {
	t := r.nbt()
	if t.kind != tagCompound {
		r.failf("%s is not an NBT compound", what)
	}
	return t
}

func (r *reader) tagOf(kind, depth int) tag {
	t := tag{kind: kind}
	if depth > maxTagDepth {
		r.failf("NBT is nested deeper than %d", maxTagDepth)
	}
	switch kind {
	case tagEnd:
	case tagByte:
		t.number = r.i8()
	case tagShort:
		t.number = r.i16()
	case tagInt:
		t.number = r.i32()
	case tagFloat:
		r.take(4)
	case tagLong, tagDouble:
		r.take(8)
	case tagBytes:
		r.take(r.i32())
	case tagInts:
		r.take(4 * r.i32())
	case tagLongs:
		r.take(8 * r.i32())
	case tagString:
		t.text = r.javaString()
	case tagList:
		element, n := r.u8(), r.i32()
		if n < 0 || n > 0 && element == tagEnd {
			r.failf("an NBT list claims %d elements of type %d", n, element)
		}
		for ; n > 0 && r.err == nil; n-- {
			t.children = append(t.children, r.tagOf(element, depth+1))
		}
	case tagCompound:
		for member := r.u8(); member != tagEnd; member = r.u8() {
			key := r.javaString()
			child := r.tagOf(member, depth+1)
			child.key = key
			t.children = append(t.children, child)
		}
	default:
		r.failf("unknown NBT type %d", kind)
	}
	return t
}

// javaString reads modified UTF-8, which has no zero byte and no four-byte form.
func (r *reader) javaString() string {
	b := r.take(r.i16() & 0xffff)
	units := make([]uint16, 0, 64)
	continues := func(i int) bool { return i < len(b) && b[i]>>6 == 2 }
	for len(b) > 0 {
		unit, size := uint16(b[0]), 1
		switch {
		case unit > 0 && unit < 0x80:
		case unit>>5 == 6 && continues(1):
			unit, size = unit&0x1f<<6|uint16(b[1]&0x3f), 2
		case unit>>4 == 14 && continues(1) && continues(2):
			unit, size = unit<<12|uint16(b[1]&0x3f)<<6|uint16(b[2]&0x3f), 3
		default:
			r.failf("byte %#02x is not modified UTF-8 (a raw emoji?)", b[0])
			return ""
		}
		units, b = append(units, unit), b[size:]
	}
	return string(utf16.Decode(units))
}

// jsonTag turns a JSON text component into the shape of an NBT one.
func (r *reader) jsonTag(source []byte) tag {
	var (
		t       tag
		flag    bool
		list    []json.RawMessage
		members map[string]json.RawMessage
	)
	switch {
	case json.Unmarshal(source, &t.text) == nil:
		t.kind = tagString
	case json.Unmarshal(source, &flag) == nil:
		t.kind, t.number = tagByte, bit(flag)
	case json.Unmarshal(source, &list) == nil:
		t.kind = tagList
		for _, element := range list {
			t.children = append(t.children, r.jsonTag(element))
		}
	case json.Unmarshal(source, &members) == nil:
		t.kind = tagCompound
		for key, member := range members {
			child := r.jsonTag(member)
			child.key = key
			t.children = append(t.children, child)
		}
	default:
		r.failf("%.60q is not a JSON text component", source)
	}
	return t
}
