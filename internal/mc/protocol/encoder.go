package protocol

import (
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf16"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// Packet is something to tell a client. Passing a pointer to a reused value avoids an allocation.
type Packet interface {
	// encode writes the id and the fields, or nothing if there is nothing safe to send.
	encode(e *encoder)
}

type encoder struct {
	wire.Writer
	version int32
	packs   []string
	tables  *tables
}

// Append adds p to dst as a finished frame in the compressed format.
func (v *Version) Append(dst []byte, p Packet) []byte {
	e := v.encoders.Get().(*encoder)
	e.Buf = dst
	p.encode(e)
	if e.Len() > len(dst) {
		e.Frame(len(dst), v.compression)
	}
	dst, e.Buf = e.Buf, nil
	v.encoders.Put(e)
	return dst
}

// Shared is a list of packets for many players, encoded once for each version that asks.
// It is safe for concurrent use. The packets must not change once given to it.
type Shared struct {
	packets []Packet
	frames  [versionCount]atomic.Pointer[lazyFrames]
}

// NewShared holds packets and encodes nothing yet.
func NewShared(packets ...Packet) *Shared { return &Shared{packets: packets} }

// Frames is the packets as finished frames. The caller must not change them.
func (s *Shared) Frames(v *Version) []byte {
	slot := &s.frames[v.index]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, new(lazyFrames))
	}
	return slot.Load().get(v, func() []Packet { return s.packets })
}

type lazyFrames struct {
	once   sync.Once
	frames []byte
}

func (l *lazyFrames) get(v *Version, packets func() []Packet) []byte {
	l.once.Do(func() {
		frames := make([]byte, 0, 128)
		for _, p := range packets() {
			frames = v.Append(frames, p)
		}
		if cap(frames)-len(frames) > CompressionThreshold {
			frames = slices.Clone(frames) // A chunk takes far more room before it is deflated.
		}
		l.frames = slices.Clip(frames)
	})
	return l.frames
}

// Vec3 is a position or an offset in blocks.
type Vec3 struct{ X, Y, Z float64 }

func (e *encoder) play(name string) { e.VarInt(e.tables.clientbound[Play].or(name, "")) }

func (e *encoder) configuration(name string) {
	e.VarInt(e.tables.clientbound[Configuration].or(name, ""))
}

func (e *encoder) vec3(v Vec3) {
	e.Float64(v.X)
	e.Float64(v.Y)
	e.Float64(v.Z)
}

func (e *encoder) floats(values ...float32) {
	for _, v := range values {
		e.Float32(v)
	}
}

func (e *encoder) varInts(values []int32) {
	e.Count(len(values))
	for _, v := range values {
		e.VarInt(v)
	}
}

// maxString is the limit of a string field that states no other.
const maxString = math.MaxInt16

// limited writes at most limit Java characters of s; the client disconnects on more.
func (e *encoder) limited(s string, limit int) {
	s = strings.ToValidUTF8(s, "?")
	for i, r := range s {
		if limit -= utf16.RuneLen(r); limit < 0 {
			s = s[:i]
			break
		}
	}
	e.String(s)
}

// identifier writes name with a namespace.
func (e *encoder) identifier(name string) {
	if strings.Contains(name, ":") {
		e.String(name)
		return
	}
	e.Count(len(namespace) + len(name))
	e.Buf = append(append(e.Buf, namespace...), name...)
}

// isIdentifier reports whether the client can read name; it disconnects on one that it cannot.
func isIdentifier(name string) bool {
	space, path, found := strings.Cut(name, ":")
	if !found {
		space, path = "", name
	}
	illegal := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' && r != '-' && r != '.' && r != '/'
	}
	return path != "" && len(name) <= 256 && space != ".." && !strings.Contains(space, "/") &&
		!strings.ContainsFunc(space, illegal) && !strings.ContainsFunc(path, illegal)
}

func flag(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}
