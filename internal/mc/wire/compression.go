package wire

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// Compression is the frame format in use once a login has switched compression on.
// It pools its deflaters and inflaters, so make one and share it; any goroutine may use it.
// A nil *Compression stands for the plain format.
type Compression struct {
	threshold int
	deflaters sync.Pool
	inflaters sync.Pool
}

// NewCompression deflates packets of threshold bytes or more.
func NewCompression(threshold int) *Compression { return &Compression{threshold: threshold} }

// Threshold is the size of the smallest packet that is deflated.
func (c *Compression) Threshold() int { return c.threshold }

type deflater struct {
	zlib *zlib.Writer
	out  bytes.Buffer
}

// deflate replaces w.Buf[start:] with its zlib form.
func (c *Compression) deflate(w *Writer, start int) {
	d, ok := c.deflaters.Get().(*deflater)
	if !ok {
		d = new(deflater)
		d.zlib, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only on an unknown level
	}
	d.out.Reset()
	d.zlib.Reset(&d.out)
	_, _ = d.zlib.Write(w.Buf[start:]) // a bytes.Buffer takes everything
	_ = d.zlib.Close()
	w.Buf = append(w.Buf[:start], d.out.Bytes()...)
	c.deflaters.Put(d)
}

type inflater struct {
	zlib  io.ReadCloser
	in    bytes.Reader
	spare [1]byte
}

// inflate fills packet from deflated, which must hold exactly that much and nothing else.
func (c *Compression) inflate(packet, deflated []byte) error {
	f, ok := c.inflaters.Get().(*inflater)
	if !ok {
		f = new(inflater)
	}
	defer c.inflaters.Put(f)
	defer f.in.Reset(nil)
	if f.open(deflated) != nil {
		return ErrCompressed
	}
	if _, err := io.ReadFull(f.zlib, packet); err != nil {
		return ErrCompressed
	}
	if n, err := f.zlib.Read(f.spare[:]); n > 0 || !errors.Is(err, io.EOF) || f.in.Len() > 0 {
		return ErrCompressed
	}
	return nil
}

func (f *inflater) open(deflated []byte) (err error) {
	f.in.Reset(deflated)
	if used, ok := f.zlib.(zlib.Resetter); ok {
		return used.Reset(&f.in, nil)
	}
	f.zlib, err = zlib.NewReader(&f.in)
	return err
}
