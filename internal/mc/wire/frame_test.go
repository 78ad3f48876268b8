package wire_test

import (
	"bytes"
	"compress/zlib"
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"io"
	"runtime"
	"testing"
	"testing/iotest"

	"github.com/Tnze/go-mc/net/CFB8"
	"github.com/Tnze/go-mc/net/packet"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

const (
	threshold = 256
	limit     = 64 << 10
)

func framed(c *wire.Compression, packets ...[]byte) []byte {
	var w wire.Writer
	for _, p := range packets {
		start := w.Len()
		w.Raw(p)
		w.Frame(start, c)
	}
	return w.Buf
}

// packets have sizes on each side of every boundary in the format and the reader.
func packets() (all [][]byte) {
	for _, size := range []int{1, 126, 127, 128, 255, 256, 1021, 1022, 1023, 1024, 1025, 16384, 5, limit, 2} {
		p := make([]byte, size)
		for i := range p {
			p[i] = byte(i * i % 113)
		}
		all = append(all, p)
	}
	return all
}

// deflated is a frame that declares one size and holds another.
func deflated(declared int32, size int, after ...byte) []byte {
	var body bytes.Buffer
	z := zlib.NewWriter(&body)
	_, _ = z.Write(make([]byte, size))
	_ = z.Close()
	var w wire.Writer
	w.VarInt(declared)
	w.Raw(append(body.Bytes(), after...))
	w.Frame(0, nil)
	return w.Buf
}

func TestFramesAgreeWithAnotherImplementation(t *testing.T) {
	for theirs, ours := range map[int]*wire.Compression{-1: nil, threshold: wire.NewCompression(threshold)} {
		written := bytes.NewReader(framed(ours, packets()...))
		var repacked bytes.Buffer
		for _, want := range packets() {
			var p packet.Packet
			if err := p.UnPack(written, theirs); err != nil || !bytes.Equal(p.Data, want[1:]) {
				t.Fatalf("threshold %d: go-mc misreads %d bytes: %v", theirs, len(want), err)
			}
			if err := p.Pack(&repacked, theirs); err != nil {
				t.Fatal(err)
			}
		}
		for _, source := range []io.Reader{bytes.NewReader(repacked.Bytes()), iotest.OneByteReader(&repacked)} {
			f := wire.NewFrameReader(source, limit)
			f.SetCompression(ours)
			for _, want := range packets() {
				if got, err := f.Next(); err != nil || !bytes.Equal(got, want) {
					t.Fatalf("threshold %d: misread %d bytes: %v", theirs, len(want), err)
				}
			}
		}
	}
}

func TestBadFrames(t *testing.T) {
	for name, c := range map[string]struct {
		stream []byte
		want   error
	}{
		"empty":               {unhex(t, "00"), wire.ErrFrameSize},
		"no packet":           {unhex(t, "0100"), wire.ErrFrameSize},
		"over the limit":      {unhex(t, "818004"), wire.ErrFrameSize},
		"four-byte length":    {unhex(t, "81808000"), wire.ErrFrameSize},
		"cut short":           {unhex(t, "050001"), io.EOF},
		"not zlib":            {unhex(t, "0480020102"), wire.ErrCompressed},
		"negative size":       {deflated(-1, 300), wire.ErrFrameSize},
		"declared too large":  {deflated(limit+1, limit+1), wire.ErrFrameSize},
		"under the threshold": {deflated(10, 10), wire.ErrCompressed},
		"more than declared":  {deflated(300, 1<<20), wire.ErrCompressed},
		"less than declared":  {deflated(300, 299), wire.ErrCompressed},
		"bytes after zlib":    {deflated(300, 300, 0), wire.ErrCompressed},
	} {
		f := wire.NewFrameReader(bytes.NewReader(c.stream), limit)
		f.SetCompression(wire.NewCompression(threshold))
		if _, err := f.Next(); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestCipherCoversBytesAlreadyBuffered(t *testing.T) {
	key := []byte("0123456789abcdef")
	block, _ := aes.NewCipher(key)
	stream := bytes.NewBuffer(framed(nil, []byte("plain")))
	_, _ = cipher.StreamWriter{S: CFB8.NewCFB8Encrypt(block, key), W: stream}.Write(framed(nil, packets()...))
	f := wire.NewFrameReader(stream, limit)
	if got, _ := f.Next(); string(got) != "plain" {
		t.Fatalf("first packet is %q", got)
	}
	f.SetCipher(CFB8.NewCFB8Decrypt(block, key))
	for _, want := range packets() {
		if got, err := f.Next(); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("misread %d bytes: %v", len(want), err)
		}
	}
}

// ticks gives the same bytes for every read.
type ticks struct {
	tick  []byte
	reads int
}

func (s *ticks) Read(p []byte) (int, error) {
	s.reads++
	return copy(p, s.tick), nil
}

func TestATickCostsOneReadAndNoAllocation(t *testing.T) {
	c := wire.NewCompression(threshold)
	source := &ticks{tick: framed(c, make([]byte, 34), make([]byte, 2), make([]byte, 1))}
	f := wire.NewFrameReader(source, limit)
	f.SetCompression(c)
	var w wire.Writer
	allocations := testing.AllocsPerRun(99, func() {
		w.Reset()
		for range 3 {
			p, _ := f.Next()
			start := w.Len()
			w.Raw(wire.NewReader(p).Rest())
			w.Frame(start, c)
		}
	})
	if allocations != 0 || source.reads != 100 || !bytes.Equal(w.Buf, source.tick) {
		t.Errorf("%v allocations a tick, %d reads for 100 ticks, echoed %x", allocations, source.reads, w.Buf)
	}
}

func FuzzFrameReader(f *testing.F) {
	compression := wire.NewCompression(threshold)
	f.Add(framed(nil, packets()[:11]...), false)
	f.Add(framed(compression, packets()[:11]...), true)
	f.Add(unhex(f, "ffff7f00"), false)
	f.Add(unhex(f, "80800400"), false)
	f.Add(deflated(300, 1<<20), true)
	f.Add(deflated(limit, limit), true)
	f.Add(deflated(1<<30, 300), true)
	f.Fuzz(func(t *testing.T, stream []byte, compressed bool) {
		const inflater = 128 << 10 // made afresh when the pool is empty
		frames := wire.NewFrameReader(iotest.HalfReader(bytes.NewReader(stream)), limit)
		if compressed {
			frames.SetCompression(compression)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		count := uint64(1)
		for ; ; count++ {
			p, err := frames.Next()
			if err != nil {
				break
			}
			if len(p) == 0 || len(p) > limit {
				t.Fatalf("returned a packet of %d bytes", len(p))
			}
		}
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > count*(limit+inflater)+4*uint64(len(stream)) {
			t.Fatalf("allocated %d bytes for %d frames in %d bytes", spent, count, len(stream))
		}
	})
}

func TestNextSmallTakesOnlyShortPlainFrames(t *testing.T) {
	c := wire.NewCompression(threshold)
	for name, test := range map[string]struct {
		frame []byte
		size  int
		large bool
	}{
		"the longest small one": {framed(c, make([]byte, 127)), 127, false},
		"a byte longer":         {framed(c, make([]byte, 128)), 128, true},
		"short, but deflated":   {deflated(limit, limit), limit, true},
	} {
		frames := wire.NewFrameReader(iotest.OneByteReader(bytes.NewReader(test.frame)), limit)
		frames.SetCompression(c)
		packet, err := frames.NextSmall()
		large := errors.Is(err, wire.ErrLargeFrame)
		if large {
			packet, err = frames.Next()
		}
		if large != test.large || err != nil || len(packet) != test.size {
			t.Errorf("%s: large is %v, with %d bytes and %v", name, large, len(packet), err)
		}
	}
}
