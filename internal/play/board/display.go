package board

import (
	"hash/maphash"
	"slices"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

// Viewer is a client. It must not keep a packet after Send.
type Viewer interface {
	Send(protocol.Packet)
	Version() *protocol.Version
}

// Display shows scenes to one viewer, sending only what has changed.
type Display struct {
	viewer   Viewer
	language *lang.Language
	place    Placement

	// entries are in the last scene's order, so that the next scene finds most of them where it looks first.
	entries []entry
	seed    maphash.Seed
	// due is the earliest due of any entry.
	due minigames.Millis

	// The elements of sent keep their indexes. Vacant lists those that are free for reuse.
	sent   []sentShape
	vacant []int32
	ids    *entity.IDs

	// These are reused, as garbage collections are what makes a busy server's ticks late.
	adding   protocol.AddEntity
	removing protocol.RemoveEntities
	metadata protocol.Metadata
	span     [1]text.Span
}

// entry is enough to tell that a shape needs nothing sent.
type entry struct {
	fingerprint fingerprint.Sum
	// due is when a shape with the same fingerprint needs checking again.
	due       minigames.Millis
	tag       fingerprint.Sum
	sentShape int32
}

// NewDisplay returns an empty board, whose ids come from the viewer's room. Clear gives them back.
func NewDisplay(viewer Viewer, ids *entity.IDs, language *lang.Language, place Placement) *Display {
	return &Display{viewer: viewer, language: language, place: place, ids: ids, seed: maphash.MakeSeed()}
}

// Beside returns an empty, smaller board for the same viewer, next to their private one.
func (d *Display) Beside() *Display { return NewDisplay(d.viewer, d.ids, d.language, d.place.beside()) }

// Show brings the viewer's board up to date with a scene drawn for the time now, which must not go back.
func (d *Display) Show(scene *minigames.Scene, now minigames.Millis) {
	d.due = minigames.Never
	prefetch.OfSlice(d.entries[min(scene.Kept, len(d.entries)):]).Load()
	for i := range scene.Shapes {
		shape, at := &scene.Shapes[i], scene.Kept+i
		tag, fresh := fingerprintOf(shape, now, d.seed)
		if found := d.find(tag, at); found == len(d.entries) {
			d.makeRoom(scene.Shapes[i:], at, now)
			added := d.store(d.add(scene.Game, shape, now))
			d.entries = slices.Insert(d.entries, at, entry{fresh, d.sent[added].motion.due(shape, now), tag, added})
		} else if found != at {
			d.entries[at], d.entries[found] = d.entries[found], d.entries[at]
		}
		e := &d.entries[at]
		if e.fingerprint != fresh || now >= e.due {
			shown := &d.sent[e.sentShape]
			d.update(shown, scene.Game, shape, now)
			e.fingerprint, e.due = fresh, shown.motion.due(shape, now)
		}
		d.due = min(d.due, e.due)
	}
	if count := scene.Kept + len(scene.Shapes); len(d.entries) > count {
		d.removeFrom(count)
	}
}

// Steady reports whether a board that last showed a run, with the controller's highlight, needs nothing at now.
func (d *Display) Steady(run *minigames.Run, controller *Controller, now minigames.Millis) bool {
	return now < d.due && !controller.highlightStale && run.Steady(now)
}

// find returns the number of entries if none from that index on has the tag.
func (d *Display) find(tag fingerprint.Sum, from int) int {
	for from < len(d.entries) && d.entries[from].tag != tag {
		from++
	}
	return from
}

// makeRoom grows sent, if it is full, once for all the new shapes and by less than append would.
func (d *Display) makeRoom(coming []minigames.Shape, from int, now minigames.Millis) {
	if len(d.entries) < cap(d.sent) {
		return
	}
	size := len(d.sent)
	for i := range coming {
		if tag, _ := fingerprintOf(&coming[i], now, d.seed); d.find(tag, from) == len(d.entries) {
			size++
		}
	}
	d.sent = append(make([]sentShape, 0, size+size/16), d.sent...)
}

// store returns the shape's index in sent.
func (d *Display) store(shown sentShape) int32 {
	if last := len(d.vacant) - 1; last >= 0 {
		place := d.vacant[last]
		d.sent[place], d.vacant = shown, d.vacant[:last]
		return place
	}
	d.sent = append(d.sent, shown)
	return int32(len(d.sent) - 1)
}

// Move clears the board, and shows later scenes at another place.
func (d *Display) Move(place Placement) {
	d.Clear()
	d.place = place
}

// Clear takes the board away.
func (d *Display) Clear() { d.Show(&minigames.Scene{}, 0) }

func (d *Display) removeFrom(index int) {
	removed := d.removing.Entities[:0]
	for _, gone := range d.entries[index:] {
		for _, id := range d.sent[gone.sentShape].entities {
			removed = append(removed, id)
		}
		d.vacant = append(d.vacant, gone.sentShape)
	}
	d.entries = d.entries[:index]
	d.removing.Entities = removed
	d.viewer.Send(&d.removing)
	d.ids.Free(removed...)
}

func (d *Display) add(game string, shape *minigames.Shape, now minigames.Millis) sentShape {
	shown := sentShape{kind: shape.Kind, entity: d.ids.Take(), motion: placed(shape, now)}
	if shape.Kind != minigames.RectShape {
		shown.details = new(details)
	}
	if shape.Kind == minigames.RingShape {
		shown.sides = new([ringSides - 1]int32)
		for i := range shown.sides {
			shown.sides[i] = d.ids.Take()
		}
	}
	d.restyle(&shown, game, shape)
	for part, id := range shown.entities {
		d.adding = protocol.AddEntity{
			Entity: id, Type: entityType(shape.Kind), At: d.place.centre, Yaw: d.place.yaw + 180,
		}
		d.viewer.Send(&d.adding)
		translation, scale := d.transform(&shown, part)
		fields := shown.appendFixed(d.metadata.Fields[:0], part, &d.span)
		d.send(id, append(shown.appendLook(fields, &d.span), translation, scale))
	}
	return shown
}

func (d *Display) restyle(shown *sentShape, game string, shape *minigames.Shape) {
	if shown.color, shown.layer = shape.Color, int32(shape.Layer); shown.details == nil {
		return
	}
	shown.look, shown.item, shown.thickness = lookOf(shape, d.seed), shape.Item, shape.Thickness
	if shape.Kind == minigames.TextShape {
		shown.align, shown.lines = shape.Align, shape.Lines
		shown.words = FitText(d.language.Label(game, shape.Label), shape.Box, shape.Lines)
	}
}

func (d *Display) update(shown *sentShape, game string, shape *minigames.Shape, now minigames.Millis) {
	restyled := !shown.looksLike(shape, d.seed)
	motion, changed := shown.motion.follow(shape, now, restyled)
	if !changed {
		return
	}
	if restyled {
		d.restyle(shown, game, shape)
	}
	resized := restyled || motion.to.W != shown.motion.to.W || motion.to.H != shown.motion.to.H
	shown.motion = motion
	for part, id := range shown.entities {
		translation, scale := d.transform(shown, part)
		fields := d.metadata.Fields[:0]
		fields = append(fields, protocol.StartDelay(0), protocol.TransformDuration(motion.ticks()), translation)
		if resized {
			fields = append(fields, scale)
		}
		if restyled {
			fields = shown.appendLook(fields, &d.span)
		}
		d.send(id, fields)
	}
}

// transform puts one of a shape's entities at the end of its motion.
func (d *Display) transform(shown *sentShape, part int) (translation, scale protocol.Field) {
	return shown.transform(d.place.layer(int(shown.layer)), d.viewer.Version().TextHeadroom(), part)
}

func (d *Display) send(id int32, fields []protocol.Field) {
	d.metadata = protocol.Metadata{Entity: id, Fields: fields}
	d.viewer.Send(&d.metadata)
}
