// Package protocol is the only code that knows how Minecraft versions differ. Callers describe packets in version-free
// structs and name blocks, items, sounds, entities and particles; a Version turns them into
// frames, and turns a client's frames into Events. Names may omit "minecraft:".
package protocol

import (
	"slices"
	"sync"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// CompressionThreshold is the packet size from which frames are deflated. Login must announce
// it. It is above the size of every per-tick packet.
const CompressionThreshold = 1024

// The protocol numbers.
const (
	v767 = 767
	v768 = 768
	v769 = 769
	v770 = 770
	v771 = 771
	v772 = 772
	v773 = 773
	v774 = 774
	v775 = 775
	v776 = 776
	v777 = 777

	versionCount = 11
	// newestWithData is the last version whose tables hold each registry entry's data.
	newestWithData = v775
)

// Versions holds the supported versions. It and they are safe for concurrent use.
type Versions struct {
	all []*Version
}

// Version is one protocol. Its tables load when a method first needs them.
type Version struct {
	// Number is what a client gives in its handshake.
	Number int32
	// Releases are the game versions that speak this protocol, oldest first.
	Releases []string

	index       int      // in Versions
	packs       []string // the releases whose built-in data a client may use
	tables      func() *tables
	registries  [2]lazyFrames // with each entry's data; with names alone
	compression *wire.Compression
	encoders    sync.Pool
}

// NewVersions lists the supported versions and loads nothing.
func NewVersions() *Versions {
	all := [versionCount]*Version{
		{Number: v767, Releases: []string{"1.21", "1.21.1"}},
		{Number: v768, Releases: []string{"1.21.2", "1.21.3"}},
		{Number: v769, Releases: []string{"1.21.4"}},
		{Number: v770, Releases: []string{"1.21.5"}},
		{Number: v771, Releases: []string{"1.21.6"}},
		{Number: v772, Releases: []string{"1.21.7", "1.21.8"}},
		{Number: v773, Releases: []string{"1.21.9", "1.21.10"}},
		{Number: v774, Releases: []string{"1.21.11"}},
		{Number: v775, Releases: []string{"26.1", "26.1.1", "26.1.2"}},
		{Number: v776, Releases: []string{"26.2"}},
		{Number: v777, Releases: []string{"26.3"}},
	}
	compression := wire.NewCompression(CompressionThreshold)
	for index, v := range all {
		v.index, v.packs, v.compression = index, v.Releases, compression
		v.tables = sync.OnceValue(func() *tables { return loadTables(v.Number) })
		v.encoders.New = func() any { return &encoder{version: v.Number, packs: v.packs, tables: v.tables()} }
	}
	// A later hotfix that keeps the protocol has the same registries, and could not join otherwise.
	newest := all[versionCount-1]
	release := newest.Releases[0]
	newest.packs = []string{release, release + ".1", release + ".2", release + ".3"}
	return &Versions{all[:]}
}

// Get finds the version with a protocol number.
func (vs *Versions) Get(number int32) (*Version, bool) {
	for _, v := range vs.all {
		if v.Number == number {
			return v, true
		}
	}
	return nil, false
}

// Advertised is the protocol to give in answer to a status request that came with a number. A proxy asks with -1,
// and may translate every client to the answer; those clients lack that version's data pack, so they need one that can
// do without. A client of an unknown version is given the newest, and then shows which releases work.
func (vs *Versions) Advertised(asked int32) int32 {
	if _, ok := vs.Get(asked); ok {
		return asked
	}
	if asked == -1 {
		return newestWithData
	}
	return vs.all[versionCount-1].Number
}

// Range is the oldest and the newest release. All between them are supported.
func (vs *Versions) Range() (oldest, newest string) {
	releases := vs.Releases()
	return releases[0], releases[len(releases)-1]
}

// All is every version, oldest first.
func (vs *Versions) All() []*Version { return slices.Clone(vs.all) }

// Releases names every supported game version, oldest first.
func (vs *Versions) Releases() []string {
	var names []string
	for _, v := range vs.all {
		names = append(names, v.Releases...)
	}
	return names
}

// Compression is the frame format that Append writes, for a connection to announce and read with.
func (v *Version) Compression() *wire.Compression { return v.compression }

// State is a phase of a connection. Each numbers its packets afresh.
type State uint8

// The states, in the order that a connection goes through them.
const (
	Handshake State = iota
	Status
	Login
	Configuration
	Play
)

// ClientboundID is the id of the packet with Mojang's newest name for it, or -1.
func (v *Version) ClientboundID(state State, name string) int32 {
	return v.tables().clientbound[state].or(name, "")
}

// ServerboundName is Mojang's name for the packet with an id, or "" if there is none.
func (v *Version) ServerboundName(state State, id int32) string {
	names := v.tables().serverbound[state]
	if id < 0 || int(id) >= len(names) {
		return ""
	}
	return names[id]
}

// HasItem reports whether the version has the item. One that it lacks is drawn as a barrier.
func (v *Version) HasItem(name string) bool { return v.tables().items.has(name) }

// HasEntity reports whether the version has the entity type. One that it lacks appears as a pig.
func (v *Version) HasEntity(name string) bool { return v.tables().entities.has(name) }

// TextHeadroom is the font pixels that a text display adds above its lines of ten.
func (v *Version) TextHeadroom() float64 {
	if v.Number == v767 {
		return 1
	}
	return 0
}

// MobTrail is how many ticks behind its last move a client draws a mob that is moved every so many. It counts
// the tick over which the client draws between two places.
func (v *Version) MobTrail(moveTicks int32) int32 {
	if v.Number >= v777 {
		return moveTicks
	}
	return 3
}

// HasTrumpet reports whether the version has the four block.note_block.trumpet sounds.
func (v *Version) HasTrumpet() bool { return v.Number >= v775 }
