package testclient

import (
	"bufio"
	"bytes"
	"crypto/cipher"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/zlib"
)

const (
	silenceLimit = 30 * time.Second
	maxInflated  = 8 << 20
	uncompressed = -1 // the threshold before the server sets one
)

// errHungUp is the end of the connection, which is no fault in itself.
var errHungUp = errors.New("the server closed the connection")

// socket is the incoming bytes: counted, deciphered and subject to the client's timeout.
type socket struct {
	conn     net.Conn
	decipher cipher.Stream
	received atomic.Int64
}

func (s *socket) Read(p []byte) (int, error) {
	_ = s.conn.SetReadDeadline(time.Now().Add(silenceLimit)) // a closed connection fails the read too
	n, err := s.conn.Read(p)
	s.received.Add(int64(n))
	if s.decipher != nil {
		s.decipher.XORKeyStream(p[:n], p[:n])
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return n, fmt.Errorf("timed out after %v of silence", silenceLimit)
	case err != nil:
		return n, errHungUp
	}
	return n, nil
}

// deframer splits the incoming bytes into packets.
type deframer struct {
	source          *bufio.Reader
	inflater        io.ReadCloser
	frame, inflated []byte
}

// next returns a packet's id and body, valid until the next call.
func (d *deframer) next(threshold int) ([]byte, error) {
	size := 0
	for i, more := 0, true; more; i++ {
		if i == 3 {
			return nil, errors.New("a frame length is wider than 3 bytes")
		}
		b, err := d.source.ReadByte()
		if err != nil {
			return nil, err
		}
		size, more = size|int(b&0x7f)<<(7*i), b >= 0x80
	}
	d.frame = slices.Grow(d.frame[:0], size)[:size]
	if _, err := io.ReadFull(d.source, d.frame); err != nil {
		return nil, err
	}
	if threshold < 0 {
		return d.frame, nil
	}
	r := reader{data: d.frame}
	switch size := r.enum("inflated size", maxInflated+1); {
	case size == 0 && len(r.data) > threshold:
		return nil, fmt.Errorf("a plain packet of %d bytes is above the threshold of %d", len(r.data), threshold)
	case size == 0:
		return r.data, r.err
	case size < threshold:
		return nil, fmt.Errorf("a compressed packet of %d bytes is below the threshold of %d", size, threshold)
	default:
		if err := d.inflate(bytes.NewReader(r.data), size); err != nil {
			return nil, fmt.Errorf("inflating a packet of %d bytes: %w", size, err)
		}
		return d.inflated, nil
	}
}

func (d *deframer) inflate(source *bytes.Reader, size int) (err error) {
	if resetter, ok := d.inflater.(zlib.Resetter); ok {
		err = resetter.Reset(source, nil)
	} else {
		d.inflater, err = zlib.NewReader(source)
	}
	if err != nil {
		return err
	}
	d.inflated = slices.Grow(d.inflated[:0], size+1)[:size]
	if _, err := io.ReadFull(d.inflater, d.inflated); err != nil {
		return err
	}
	switch n, err := io.ReadFull(d.inflater, d.inflated[size:size+1]); {
	case n > 0 || source.Len() > 0:
		return errors.New("leftover bytes")
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// framed appends a packet's id and body as one frame.
func (f fields) framed(packet []byte, threshold int) fields {
	switch {
	case threshold < 0:
		return f.blob(packet)
	case len(packet) < threshold:
		return f.varInt(len(packet) + 1).u8(0).raw(packet)
	}
	frame := bytes.NewBuffer(fields{}.varInt(len(packet)))
	deflater, _ := zlib.NewWriterLevel(frame, zlib.BestSpeed) // the level is valid, and a Buffer cannot fail
	_, _ = deflater.Write(packet)
	deflater.Close()
	return f.blob(frame.Bytes())
}
