package board

import (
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

	figures map[minigames.Key]*figure
	// order is the last scene's figures, which saves most look-ups.
	order  []*figure
	frame  uint32
	nextID int32
	freed  []int32

	metadata protocol.Metadata
}

// NewDisplay returns an empty board.
func NewDisplay(viewer Viewer, language *messages.Language, place Placement) *Display {
	return &Display{viewer: viewer, language: language, place: place, figures: map[minigames.Key]*figure{}, nextID: FirstEntity}
}

// Show brings the viewer's board up to date with a scene drawn for the time now, which must not go back.
func (d *Display) Show(scene *minigames.Scene, now minigames.Millis) {
	d.frame++
	previous := d.order
	d.order = d.order[:0]
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		var shown *figure
		if i < len(previous) && previous[i].shape.Key == shape.Key {
			shown = previous[i]
		} else {
			shown = d.figures[shape.Key]
		}
		if shown != nil && shown.shape.Kind != shape.Kind {
			d.remove(shown)
			shown = nil
		}
		if shown == nil {
			shown = d.add(scene.Game, shape, now)
		} else {
			d.update(shown, scene.Game, shape, now)
		}
		shown.frame = d.frame
		d.order = append(d.order, shown)
	}
	if len(d.figures) > len(d.order) {
		d.sweep()
	}
}

// Clear takes the board away.
func (d *Display) Clear() { d.Show(&minigames.Scene{}, 0) }

func (d *Display) sweep() {
	var gone []*figure
	for _, shown := range d.figures {
		if shown.frame != d.frame {
			gone = append(gone, shown)
		}
	}
	d.remove(gone...)
}

func (d *Display) remove(figures ...*figure) {
	first := len(d.freed)
	for _, shown := range figures {
		d.freed = append(d.freed, shown.entities...)
		delete(d.figures, shown.shape.Key)
	}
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

func (d *Display) add(game string, shape *minigames.Shape, now minigames.Millis) *figure {
	shown := &figure{entities: make([]int32, 1), course: placed(shape, now)}
	if shape.Kind == minigames.RingShape {
		shown.entities = make([]int32, ringSides)
	}
	d.restyle(shown, game, shape)
	d.figures[shape.Key] = shown
	for part := range shown.entities {
		shown.entities[part] = d.takeID()
		d.viewer.Send(protocol.AddEntity{Entity: shown.entities[part], Type: entityType(shape.Kind), At: d.place.centre, Yaw: d.place.yaw + 180})
		translation, scale := shown.transform(d.place.layer(shape.Layer), d.viewer.Version().TextHeadroom(), shown.course.to, part)
		d.send(shown.entities[part], append(shown.appendLook(shown.appendFixed(d.metadata.Fields[:0], part)), translation, scale))
	}
	return shown
}

func (d *Display) restyle(shown *figure, game string, shape *minigames.Shape) {
	shown.shape = *shape
	if shape.Kind == minigames.TextShape {
		shown.words = glyphs.Fit(d.language.Label(game, shape.Label), shape.Box, shape.Lines)
	}
}

func (d *Display) update(shown *figure, game string, shape *minigames.Shape, now minigames.Millis) {
	restyled := !sameLook(&shown.shape, shape)
	if !restyled && shape.Until <= now && shown.course.to == shape.Box {
		return
	}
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
		fields := append(d.metadata.Fields[:0], protocol.StartDelay(0), protocol.TransformDuration(course.ticks()), translation)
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
