package prefetch

import (
	"bytes"
	"io"
	"runtime"
	"testing"
	"unsafe"
)

func TestSpansCoverWhatTheyAreOf(t *testing.T) {
	var fields struct {
		a uint64
		b [5]uint32
		c uint16
		d uint64
	}
	t.Cleanup(func() { runtime.KeepAlive(&fields) }) // This puts it on the heap, where it cannot move.
	start, buffer := uintptr(unsafe.Pointer(&fields)), new(bytes.Buffer)
	for name, test := range map[string]struct{ got, want Span }{
		"a struct":              {Of(&fields), Span{start, unsafe.Sizeof(fields)}},
		"a slice":               {OfSlice(fields.b[1:3]), Span{start + 12, 8}},
		"fields":                {OfFields(&fields.b, &fields.c), Span{start + 8, 22}},
		"fields, later first":   {OfFields(&fields.c, &fields.b), Span{start + 8, 22}},
		"an interface":          {OfInterface(io.Reader(buffer)), Of(buffer)},
		"nil":                   {Of[bytes.Buffer](nil), Span{}},
		"a nil slice":           {OfSlice[int](nil), Span{}},
		"a nil interface":       {OfInterface(nil), Span{}},
		"a nil in an interface": {OfInterface((*bytes.Buffer)(nil)), Span{}},
		"no pointer":            {OfInterface(io.Discard), Span{}},
	} {
		if test.got != test.want {
			t.Errorf("%s: %v, want %v", name, test.got, test.want)
		}
	}
}

func TestLoadingChangesNothingAndNeverFaults(t *testing.T) {
	data := bytes.Repeat([]byte{7}, 1000)
	unmapped := Span{1, 4096}
	(&Set{OfSlice(data[3:]), unmapped, {}}).Load()
	if !bytes.Equal(data, bytes.Repeat([]byte{7}, 1000)) {
		t.Error("the memory changed")
	}
}
