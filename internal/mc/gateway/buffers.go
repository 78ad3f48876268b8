package gateway

import (
	"sync"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// A small buffer holds an ordinary tick's packets, and a large one a change of world with a full lobby's skins.
const smallBuffer, largeBuffer = 8 << 10, 192 << 10

// buffers lends output buffers. Large ones are kept apart, or in time every player of a tick would hold one.
type buffers struct{ small, large sync.Pool }

func (b *buffers) get() *wire.Writer {
	if w, ok := b.small.Get().(*wire.Writer); ok {
		return w
	}
	return new(wire.Writer)
}

// withRoom returns w or, if so many more bytes would outgrow a small buffer, a large one with the same contents.
func (b *buffers) withRoom(w *wire.Writer, more int) *wire.Writer {
	if w.Len()+more <= max(cap(w.Buf), smallBuffer) || cap(w.Buf) >= largeBuffer {
		return w
	}
	large, ok := b.large.Get().(*wire.Writer)
	if !ok {
		large = &wire.Writer{Buf: make([]byte, 0, largeBuffer)}
	}
	large.Raw(w.Buf)
	b.put(w)
	return large
}

// put takes a buffer back. One of any other size is left to the garbage collector.
func (b *buffers) put(w *wire.Writer) {
	switch w.Reset(); {
	case cap(w.Buf) == largeBuffer:
		b.large.Put(w)
	case cap(w.Buf) <= 2*smallBuffer:
		b.small.Put(w)
	}
}
