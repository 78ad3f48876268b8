package board

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// watcher is a simulated client with a flawless player, who presses at the moment that they see. Like Minecraft it
// starts an entity sliding at its next tick, and reports keys once a tick. It knows nothing of the server's clock.
type watcher struct {
	watches func(minigames.Key) bool
	react   func(now minigames.Millis)

	entities []*seenEntity
	held     protocol.Keys
	wanted   []protocol.Keys
	// memorised are the keys of the pattern last shown.
	memorised []protocol.Keys
}

type seenEntity struct {
	sighting
	from     minigames.Box
	start    minigames.Millis
	answered bool
}

func (e *seenEntity) at(now minigames.Millis) minigames.Box {
	if now >= e.start+e.takes {
		return e.to
	}
	return e.from.Toward(e.to, float64(now-e.start)/float64(e.takes))
}

func (e *seenEntity) x(now minigames.Millis) float64 { x, _ := e.at(now).Centre(); return x }
func (e *seenEntity) y(now minigames.Millis) float64 { _, y := e.at(now).Centre(); return y }

func newWatcher(game string) *watcher {
	w := &watcher{}
	mover, mark := "", ""
	switch game {
	case "rhythm":
		mover, mark, w.react = "note", "line", w.hitNotes
	case "timing":
		mover, mark, w.react = "beam", "zone", w.stopBeam
	case "wave":
		mover, mark, w.react = "ball", "marker", func(now minigames.Millis) { w.pressOnPassing(now, "ball", "marker") }
	case "balance":
		mover, mark, w.react = "needle", "bonus", func(now minigames.Millis) { w.pressOnPassing(now, mover, mark) }
	case "sequence":
		mover, mark, w.react = "slot-key", "banner", w.repeatPattern
	}
	w.watches = func(key minigames.Key) bool { return key.Name == mover || key.Name == mark }
	return w
}

func (w *watcher) receive(now minigames.Millis, sent []sighting) {
	for _, s := range sent {
		switch i := slices.IndexFunc(w.entities, func(e *seenEntity) bool { return e.entity == s.entity }); {
		case s.gone:
			w.entities = slices.Delete(w.entities, i, i+1)
		case i < 0:
			w.entities = append(w.entities, &seenEntity{sighting: s})
		default:
			e := w.entities[i]
			e.from, e.start, e.sighting = e.at(now), now, s
		}
	}
}

// tick lets go of the last tick's keys and presses those wanted; a key cannot go down twice running.
func (w *watcher) tick(now minigames.Millis) (keys protocol.Keys, changed bool) {
	w.react(now)
	for len(w.wanted) > 0 && (w.held|keys)&w.wanted[0] == 0 {
		keys, w.wanted = keys|w.wanted[0], w.wanted[1:]
	}
	changed, w.held = keys != w.held, keys
	return keys, changed
}

// newest is the entity of that name that came last, or nil.
func (w *watcher) newest(name string) *seenEntity {
	for _, e := range slices.Backward(w.entities) {
		if e.name == name {
			return e
		}
	}
	return nil
}

func (w *watcher) answer(e *seenEntity, key protocol.Keys) {
	if !e.answered {
		e.answered, w.wanted = true, append(w.wanted, key)
	}
}

func (w *watcher) hitNotes(now minigames.Millis) {
	line := w.newest("line")
	for _, e := range w.entities {
		if e.name == "note" && e.y(now) >= line.y(now) {
			lane := int(3 * (e.x(now) - line.to.X) / line.to.W)
			w.answer(e, [...]protocol.Keys{protocol.KeyA, protocol.KeyS, protocol.KeyD}[lane])
		}
	}
}

// stopBeam aims at the middle of the top zone.
func (w *watcher) stopBeam(now minigames.Millis) {
	if beam := w.newest("beam"); beam != nil && beam.at(now).Y <= w.newest("zone").y(now) {
		w.answer(beam, protocol.KeyJump)
	}
}

func (w *watcher) pressOnPassing(now minigames.Millis, mover, mark string) {
	if e := w.newest(mover); e != nil && e.x(now) >= w.newest(mark).x(now) {
		w.answer(e, protocol.KeyJump)
	}
}

// repeatPattern starts to enter a pattern the moment that it is hidden.
func (w *watcher) repeatPattern(now minigames.Millis) {
	switch banner := w.newest("banner"); {
	case banner == nil:
	case banner.label.Message == "watch":
		slices.SortFunc(w.entities, func(a, b *seenEntity) int { return cmp.Compare(a.x(now), b.x(now)) })
		w.memorised = w.memorised[:0]
		for _, e := range w.entities {
			if e.name == "slot-key" {
				keys := [...]protocol.Keys{protocol.KeyW, protocol.KeyA, protocol.KeyS, protocol.KeyD}
				w.memorised = append(w.memorised, keys[strings.Index("WASD", e.label.Literal)])
			}
		}
	case len(w.memorised) > 0 && w.held == 0:
		w.wanted, w.memorised = append(w.wanted, w.memorised[0]), w.memorised[1:]
	}
}
