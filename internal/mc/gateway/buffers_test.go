package gateway

import (
	"bytes"
	"testing"
)

func TestABufferKeepsItsBytesAsItGrows(t *testing.T) {
	var pool buffers
	for _, sizes := range [][]int{{10, smallBuffer, 10}, {smallBuffer, 1}, {100, largeBuffer, largeBuffer}, {5}} {
		var want []byte
		w := pool.get()
		for i, size := range sizes {
			piece := bytes.Repeat([]byte{byte(i + 1)}, size)
			w, want = pool.withRoom(w, size), append(want, piece...)
			w.Raw(piece)
		}
		if !bytes.Equal(w.Buf, want) {
			t.Fatalf("pieces of %v bytes came out as %d other bytes", sizes, w.Len())
		}
		pool.put(w)
		if next := pool.get(); next.Len() > 0 || cap(next.Buf) > 2*smallBuffer {
			t.Fatalf("after %v, an ordinary tick was lent %d bytes in room for %d", sizes, next.Len(), cap(next.Buf))
		}
	}
}
