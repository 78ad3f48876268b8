package board

import (
	"hash/maphash"
	"slices"

	"github.com/contesthall/contesthall/internal/glyphs"
	"github.com/contesthall/contesthall/internal/messages"
	"github.com/contesthall/contesthall/internal/protocol"
	"github.com/contesthall/contesthall/minigames"
)

// A display takes its entity ids from FirstEntity up to LastEntity. A viewer has one display at a time.
const (
	FirstEntity = 1000
	LastEntity  = 15_999
	// restingIDs is how many freed ids wait before the oldest is used again.
	restingIDs = 64
)

// Viewer is a client.
type Viewer interface {
	Send(protocol.Packet)
	Version() *protocol.Version
}

// Display shows scenes to one viewer, sending only what has changed.
type Display struct {
	viewer   Viewer
	language *messages.Language
	place    Placement

	// figures are in the last scene's order, so that the next scene finds most of them where it looks first.
	figures []figure
	// prints has each figure's fingerprint.
	prints []fingerprint
	seed   maphash.Seed
	nextID int32
	freed  []int32

	metadata protocol.Metadata
}

// NewDisplay returns an empty board.
func NewDisplay(viewer Viewer, language *messages.Language, place Placement) *Display {
	return &Display{viewer: viewer, language: language, place: place, nextID: FirstEntity, seed: maphash.MakeSeed()}
}

// Show brings the viewer's board up to date with a scene drawn for the time now, which must not go back.
func (d *Display) Show(scene *minigames.Scene, now minigames.Millis) {
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		fresh := fingerprintOf(shape, now, d.seed)
		if fresh != inMotion && i < len(d.prints) && d.prints[i] == fresh {
			continue
		}
		found := d.find(shape, i)
		if found == len(d.figures) {
			d.makeRoom(scene.Shapes[i:])
			d.figures = slices.Insert(d.figures, i, d.add(scene.Game, shape, now))
			d.prints = slices.Insert(d.prints, i, fresh)
			continue
		}
		if found != i {
			d.figures[i], d.figures[found] = d.figures[found], d.figures[i]
			d.prints[found] = d.prints[i]
		}
		d.prints[i] = fresh
		d.update(&d.figures[i], scene.Game, shape, now)
	}
	if len(d.figures) > len(scene.Shapes) {
		d.removeFrom(len(scene.Shapes))
	}
}

// makeRoom grows full figures once for all the shapes that are new, and by less than append would.
func (d *Display) makeRoom(coming []minigames.Shape) {
	if len(d.figures) < cap(d.figures) {
		return
	}
	size := len(d.figures)
	for i := range coming {
		if d.find(&coming[i], 0) == len(d.figures) {
			size++
		}
	}
	d.figures = append(make([]figure, 0, size+size/16), d.figures...)
}

// find returns the number of figures if none from that index on stands for the shape.
func (d *Display) find(shape *minigames.Shape, from int) int {
	for from < len(d.figures) && !d.figures[from].standsFor(shape) {
		from++
	}
	return from
}

// Clear takes the board away.
func (d *Display) Clear() { d.Show(&minigames.Scene{}, 0) }

func (d *Display) removeFrom(index int) {
	first := len(d.freed)
	for i := index; i < len(d.figures); i++ {
		for _, entity := range d.figures[i].entities {
			d.freed = append(d.freed, entity)
		}
	}
	d.figures, d.prints = d.figures[:index], d.prints[:index]
	d.viewer.Send(protocol.RemoveEntities{Entities: d.freed[first:]})
}

func (d *Display) takeID() int32 {
	if len(d.freed) > restingIDs {
		id := d.freed[0]
		d.freed = d.freed[1:]
		return id
	}
	d.nextID++
	return d.nextID - 1
}

func (d *Display) add(game string, shape *minigames.Shape, now minigames.Millis) figure {
	shown := figure{key: shape.Key, kind: shape.Kind, entity: d.takeID(), course: placed(shape, now)}
	switch shape.Kind {
	case minigames.TextShape:
		shown.caption = new(caption)
	case minigames.RingShape:
		shown.sides = new([ringSides - 1]int32)
		for i := range shown.sides {
			shown.sides[i] = d.takeID()
		}
	}
	d.restyle(&shown, game, shape)
	for part, entity := range shown.entities {
		d.viewer.Send(protocol.AddEntity{Entity: entity, Type: entityType(shape.Kind), At: d.place.centre, Yaw: d.place.yaw + 180})
		translation, scale := shown.transform(d.place.layer(shape.Layer), d.viewer.Version().TextHeadroom(), shown.course.to, part)
		d.send(entity, append(shown.appendLook(shown.appendFixed(d.metadata.Fields[:0], part)), translation, scale))
	}
	return shown
}

func (d *Display) restyle(shown *figure, game string, shape *minigames.Shape) {
	shown.color, shown.layer, shown.item, shown.thickness = shape.Color, int32(shape.Layer), shape.Item, shape.Thickness
	if shown.caption != nil {
		*shown.caption = caption{shape.Align, shape.Lines, shape.Label, glyphs.Fit(d.language.Label(game, shape.Label), shape.Box, shape.Lines)}
	}
}

func (d *Display) update(shown *figure, game string, shape *minigames.Shape, now minigames.Millis) {
	restyled := !shown.looksLike(shape)
	course, changed := shown.course.steer(shape, now, restyled)
	if !changed {
		return
	}
	if restyled {
		d.restyle(shown, game, shape)
	}
	resized := restyled || course.to.W != shown.course.to.W || course.to.H != shown.course.to.H
	shown.course = course
	for part, entity := range shown.entities {
		translation, scale := shown.transform(d.place.layer(shape.Layer), d.viewer.Version().TextHeadroom(), course.to, part)
		fields := d.metadata.Fields[:0]
		fields = append(fields, protocol.StartDelay(0), protocol.TransformDuration(course.ticks()), translation)
		if resized {
			fields = append(fields, scale)
		}
		if restyled {
			fields = shown.appendLook(fields)
		}
		d.send(entity, fields)
	}
}

func (d *Display) send(entity int32, fields []protocol.Field) {
	d.metadata = protocol.Metadata{Entity: entity, Fields: fields}
	d.viewer.Send(&d.metadata)
}
