package wire_test

import (
	"encoding/hex"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

func unhex(t testing.TB, s string) []byte {
	t.Helper()
	b, err := hex.DecodeString(s)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func pinned[T comparable](t *testing.T, value T, bytes string, write func(*wire.Writer, T), read func(*wire.Reader) T) {
	t.Helper()
	var w wire.Writer
	write(&w, value)
	if got := hex.EncodeToString(w.Buf); got != bytes {
		t.Errorf("%v is written as %s, want %s", value, got, bytes)
	}
	if read == nil {
		return
	}
	r := wire.NewReader(w.Buf)
	if got := read(r); got != value || r.Finish() != nil {
		t.Errorf("%s is read as %v (%v), want %v", bytes, got, r.Err(), value)
	}
	r = wire.NewReader(w.Buf[:w.Len()-1])
	if read(r); !errors.Is(r.Err(), wire.ErrShort) {
		t.Errorf("%s less its last byte gives %v", bytes, r.Err())
	}
}

func TestFieldBytes(t *testing.T) {
	type (
		w = wire.Writer
		r = wire.Reader
	)
	varInts := map[int32]string{
		0: "00", 127: "7f", 128: "8001", 25565: "ddc701", math.MaxInt32: "ffffffff07", -1: "ffffffff0f",
	}
	for value, bytes := range varInts {
		pinned(t, value, bytes, (*w).VarInt, (*r).VarInt)
	}
	pinned(t, -1, "ffffffffffffffffff01", (*w).VarLong, (*r).VarLong)
	pinned(t, true, "01", (*w).Bool, (*r).Bool)
	pinned(t, -2, "fffe", (*w).Int16, (*r).Int16)
	pinned(t, 258, "00000102", (*w).Int32, (*r).Int32)
	pinned(t, -2, "fffffffffffffffe", (*w).Int64, (*r).Int64)
	pinned(t, 1.5, "3fc00000", (*w).Float32, (*r).Float32)
	pinned(t, -2, "c000000000000000", (*w).Float64, (*r).Float64)
	pinned(t, [16]byte{1, 15: 2}, "01000000000000000000000000000002", (*w).UUID, (*r).UUID)
	pinned(t, "hé", "0368c3a9", (*w).String, func(r *r) string { return r.String(2) })
	pinned(t, -90, "c0", (*w).Angle, nil)
	pinned(t, 450, "40", (*w).Angle, nil)
	pinned(t, "a\x00é😀", "000b61c080c3a9eda0bdedb880", (*w).JavaString, nil)
	positions := map[[3]int]string{
		{18357644, 831, -20882616}: "4607632c15b4833f", {-1, -1, -1}: "ffffffffffffffff",
	}
	for at, bytes := range positions {
		pinned(t, at, bytes,
			func(w *w, p [3]int) { w.Position(p[0], p[1], p[2]) },
			func(r *r) [3]int { x, y, z := r.Position(); return [3]int{x, y, z} })
	}
}

func TestLongJavaStringIsCutBetweenCharacters(t *testing.T) {
	var w wire.Writer
	w.JavaString(strings.Repeat("😀", 20000))
	r := wire.NewReader(w.Buf)
	if n := int(r.Uint16()); n != 65532 || r.Len() != n {
		t.Errorf("declares %d bytes and has %d, want 65532", n, r.Len())
	}
}

func TestBadStrings(t *testing.T) {
	for bytes, want := range map[string]error{
		"ffffffff0f":       wire.ErrLength, // length -1
		"8080808004":       wire.ErrLength, // 1 GiB
		"808080808000":     wire.ErrVarInt,
		"03616263":         wire.ErrLength, // three characters
		"05f09f988061":     wire.ErrLength, // an emoji counts as two
		"01ff":             wire.ErrUTF8,
		"0161ffffffffffff": wire.ErrLeftover,
	} {
		r := wire.NewReader(unhex(t, bytes))
		r.String(2)
		if err := r.Finish(); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", bytes, err, want)
		}
		if r.Int32() != 0 || !errors.Is(r.Err(), want) {
			t.Errorf("%s: a later read replaced the first error with %v", bytes, r.Err())
		}
	}
}
