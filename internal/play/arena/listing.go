package arena

import (
	"hash/maphash"
	"runtime"
	"slices"
	"sync"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

// listed is a thing, with enough beside it for a display to pass over it if it has not changed.
type listed struct {
	thing *minigames.Thing
	sum   fingerprint.Sum
	// A block is drawn on the block layer. A keyed thing has an entity, an effect or a crack of its own.
	block, keyed bool
	// private is set if rivals are not to see the thing as it is.
	private bool
}

// appendListed passes over the things that no display shows.
func appendListed(list []listed, things []minigames.Thing, seed maphash.Seed) []listed {
	for i := range things {
		if thing := &things[i]; thing.Kind != minigames.ZoneThing && thing.Kind != minigames.MapThing {
			block := thing.Kind == minigames.BlockThing
			list = append(list, listed{
				thing: thing, sum: fingerprintOf(thing, seed), block: block, keyed: !block || thing.Count != 0,
				private: thing.Private || thing.Stance&minigames.Biting != 0,
			})
		}
	}
	return list
}

// fingerprintOf stands for all that a display compares of a thing.
func fingerprintOf(thing *minigames.Thing, seed maphash.Seed) fingerprint.Sum {
	sum := fingerprint.Of(thing.Name, seed).WithVec(&thing.At).WithVec(&thing.Size)
	if thing.Kind == minigames.BlockThing && thing.Count == 0 {
		return sum
	}
	looks := uint64(thing.Color)<<32 | uint64(thing.Stance)<<16 | uint64(thing.Kind)<<8
	if thing.Usable {
		looks |= 1
	}
	if thing.Collected {
		looks |= 2
	}
	sum = sum.WithText(thing.Key.Name, seed).With(uint64(thing.Key.Index)).With(looks).With(uint64(thing.Count)).
		WithFloat(thing.Yaw).WithFloat(thing.Pitch).WithText(thing.Held, seed).With(uint64(thing.Until))
	if thing.Kind == minigames.LabelThing {
		sum = sum.WithLabel(&thing.Label, seed)
	}
	return sum
}

// Scratch lends instances the memory for their scenes while they use it. Memory of their own would add tens of
// kilobytes to every player, and be out of the processor's cache. Goroutines may share it, and the zero value is ready.
type Scratch struct {
	mu sync.Mutex
	// spare is not a sync.Pool, which drops a workspace at most collections. Growing another makes megabytes of
	// garbage.
	spare []*workspace
	// removed holds *shownThing, for reuse.
	removed sync.Pool
}

// workspace is what an instance borrows for a tick, or a controller for an event.
type workspace struct {
	// sheets has one for each plot.
	sheets []sheet
	// extra is the things that are not a scene's, and view all that one visitor is to see on one plot.
	extra []minigames.Thing
	view  []listed
	// These are for one display's blocks.
	boxes   []blockBox
	changes []protocol.BlockChange
	// pixels is a map while it is painted.
	pixels []byte
}

// sheet holds one scene's things.
type sheet struct {
	things []minigames.Thing
	list   []listed
}

func (s *Scratch) borrow(sheets int) *workspace {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(workspace))
	}
	work := s.spare[len(s.spare)-1]
	s.spare = slices.Delete(s.spare, len(s.spare)-1, len(s.spare))
	for len(work.sheets) < sheets {
		work.sheets = append(work.sheets, sheet{})
	}
	return work
}

func (s *Scratch) giveBack(work *workspace) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) <= runtime.NumCPU() { // Any more, made while rooms yielded, would only take memory.
		s.spare = append(s.spare, work)
	}
}

func (s *Scratch) newShown() *shownThing {
	if shown, ok := s.removed.Get().(*shownThing); ok {
		return shown
	}
	return new(shownThing)
}
