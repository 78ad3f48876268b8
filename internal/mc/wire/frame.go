package wire

import (
	"crypto/cipher"
	"encoding/binary"
	"io"
	"slices"

	"github.com/contesthall/contesthall/internal/mc/prefetch"
)

const (
	// lengthBytes is the most that a frame's length may take.
	lengthBytes = 3
	// idleBufferSize holds several ticks of an ordinary player's packets.
	idleBufferSize = 256
	// smallFrame is longer than any move, key, click or pong.
	smallFrame = 128
)

// Frame turns what was written from offset start, a packet's id and fields, into a finished
// frame in place. A nil c gives the plain format. A client accepts frames of under 2 MiB.
func (w *Writer) Frame(start int, c *Compression) {
	var room [2 * binary.MaxVarintLen32]byte
	size := uint64(w.Len() - start)
	head := room[:0]
	switch {
	case c == nil:
		head = binary.AppendUvarint(head, size)
	case size < uint64(c.threshold):
		head = append(binary.AppendUvarint(head, size+1), 0)
	default:
		c.deflate(w, start)
		sizeBytes := binary.PutUvarint(room[:], size)
		head = binary.AppendUvarint(head, uint64(sizeBytes+w.Len()-start))
		head = binary.AppendUvarint(head, size)
	}
	w.Buf = slices.Insert(w.Buf, start, head...)
}

// FrameReader splits a stream into packets. Its buffer grows only as a long frame's bytes
// really arrive, never past the limit, and shrinks afterwards.
type FrameReader struct {
	source      io.Reader
	limit       int
	compression *Compression
	cipher      cipher.Stream
	resting     []byte
	buf         []byte // buf[next:] has been read from source and not yet returned
	next        int
	lastSize    int
}

// NewFrameReader refuses frames, and inflated packets, of more than limit bytes.
func NewFrameReader(source io.Reader, limit int) *FrameReader {
	buf := make([]byte, 0, idleBufferSize)
	return &FrameReader{source: source, limit: limit, resting: buf, buf: buf}
}

// SetSource changes where the bytes after those already buffered come from.
func (f *FrameReader) SetSource(source io.Reader) { f.source = source }

// SetLimit changes the limit from the next frame on.
func (f *FrameReader) SetLimit(limit int) { f.limit = limit }

// SetCompression changes the format from the next frame on.
func (f *FrameReader) SetCompression(c *Compression) { f.compression = c }

// SetCipher decrypts everything after the last frame returned, also what is already buffered.
func (f *FrameReader) SetCipher(s cipher.Stream) {
	f.cipher = s
	s.XORKeyStream(f.buf[f.next:], f.buf[f.next:])
}

// WorkingSet is the memory beyond the reader's own that a few short frames use.
func (f *FrameReader) WorkingSet() (buffer, cipher prefetch.Span) {
	return prefetch.OfSlice(f.resting[:smallFrame/2]), prefetch.OfInterface(f.cipher)
}

// Peek waits for at least one byte, and returns all that has arrived without taking it.
func (f *FrameReader) Peek() ([]byte, error) {
	for f.next == len(f.buf) {
		if err := f.fill(1); err != nil {
			return nil, err
		}
	}
	return f.buf[f.next:], nil
}

// Next returns a packet's id and fields, valid until the next call. It reads from the source
// only when no whole frame is buffered. It may be called again after an error of the source, but after no other.
func (f *FrameReader) Next() ([]byte, error) { return f.take(false) }

// NextSmall is Next for a goroutine that others depend on. It gives [ErrLargeFrame] in place of a frame
// that could take long to decrypt or inflate, which Next then returns.
func (f *FrameReader) NextSmall() ([]byte, error) { return f.take(true) }

// LastSize is the length of the last frame as it was sent, which may be more than its packet's.
func (f *FrameReader) LastSize() int { return f.lastSize }

func (f *FrameReader) take(onlySmall bool) ([]byte, error) {
	for {
		unread := f.buf[f.next:]
		size, head := binary.Uvarint(unread[:min(len(unread), lengthBytes)])
		need := head + int(size)
		switch {
		case head == 0 && len(unread) < lengthBytes:
			need = lengthBytes
		case size == 0 || int(size) > f.limit:
			return nil, ErrFrameSize
		case onlySmall && (size > smallFrame || f.compression != nil && head < len(unread) && unread[head] != 0):
			return nil, ErrLargeFrame
		case need <= len(unread):
			f.next, f.lastSize = f.next+need, int(size)
			return f.unpack(unread[head:need:need])
		}
		if err := f.fill(need); err != nil {
			return nil, err
		}
	}
}

// fill reads once, towards having need unread bytes.
func (f *FrameReader) fill(need int) error {
	unread := f.buf[f.next:]
	switch {
	case need <= idleBufferSize:
		f.buf = f.resting
	case len(unread) == cap(f.buf):
		f.buf = make([]byte, 0, min(need, 4*len(unread)))
	}
	f.buf, f.next = append(f.buf[:0], unread...), 0
	free := f.buf[len(f.buf):cap(f.buf)]
	n, err := f.source.Read(free)
	if n == 0 {
		return err
	}
	if f.cipher != nil {
		f.cipher.XORKeyStream(free[:n], free[:n])
	}
	f.buf = f.buf[:len(f.buf)+n]
	return nil
}

func (f *FrameReader) unpack(frame []byte) ([]byte, error) {
	if f.compression == nil {
		return frame, nil
	}
	r := NewReader(frame)
	size := int(r.VarInt())
	switch {
	case r.Len() == 0 || size < 0 || size > f.limit:
		return nil, ErrFrameSize
	case size == 0:
		return r.Rest(), nil
	case size < f.compression.threshold:
		return nil, ErrCompressed
	}
	packet := make([]byte, size)
	if err := f.compression.inflate(packet, r.Rest()); err != nil {
		return nil, err
	}
	return packet, nil
}
