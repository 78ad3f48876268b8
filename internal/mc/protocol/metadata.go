package protocol

import "github.com/contesthall/contesthall/internal/mc/text"

// Metadata changes how an entity looks. A field of another kind of entity disconnects the client.
type Metadata struct {
	Entity int32
	Fields []Field
}

// Field is one value of Metadata, made by the functions of this file.
type Field struct {
	index      byte
	serializer serializer
	number     int32
	floats     [4]float32
	text       text.Text
	name       string
}

type serializer byte

// The values are the ids on the newest version; encoder.serializer has the older ones.
const (
	asByte         serializer = 0
	asInt          serializer = 1
	asLong         serializer = 2
	asFloat        serializer = 3
	asText         serializer = 5
	asOptionalText serializer = 6
	asItem         serializer = 7
	asBool         serializer = 8
	asBlock        serializer = 14
	asPose         serializer = 20
	asVector       serializer = 39
	asQuaternion   serializer = 40
)

const skinPartsIndex = 16

func (p Metadata) encode(e *encoder) {
	e.play("set_entity_data")
	e.VarInt(p.Entity)
	for i := range p.Fields {
		e.field(&p.Fields[i])
	}
	e.Byte(0xFF)
}

func (e *encoder) field(f *Field) {
	if f.index == skinPartsIndex && f.serializer == asByte && e.version < v773 {
		e.Byte(skinPartsIndex + 1)
	} else {
		e.Byte(f.index)
	}
	e.serializer(f.serializer)
	switch f.serializer {
	case asByte, asBool:
		e.Byte(byte(f.number))
	case asInt, asPose:
		e.VarInt(f.number)
	case asLong:
		e.VarLong(int64(f.number))
	case asBlock:
		e.VarInt(e.blockState(f.name))
	case asFloat:
		e.Float32(f.floats[0])
	case asVector:
		e.floats(f.floats[:3]...)
	case asQuaternion:
		e.floats(f.floats[:]...)
	case asText:
		e.text(f.text)
	case asOptionalText:
		e.Bool(true)
		e.text(f.text)
	case asItem:
		e.item(Item{Name: f.name, Glint: f.number != 0})
	}
}

func (e *encoder) serializer(s serializer) {
	switch {
	case e.version < v773 && s == asPose:
		s = 21
	case e.version < v770 && s >= asVector:
		s -= asVector - 29
	case e.version < v773 && s >= asVector:
		s -= asVector - 33
	case e.version < v774 && s >= asVector:
		s -= asVector - 34
	case e.version < v775 && s >= asVector:
		s -= asVector - 35
	}
	e.Byte(byte(s))
}

func numberField(index byte, s serializer, n int32) Field {
	return Field{index: index, serializer: s, number: n}
}

func boolField(index byte, set bool) Field { return numberField(index, asBool, int32(flag(set, 1))) }

func floatField(index byte, v float32) Field {
	return Field{index: index, serializer: asFloat, floats: [4]float32{v}}
}

// EntityFlag is a bit of Flags.
type EntityFlag byte

// Crouching dims a player's name; Pose bends them.
const Crouching EntityFlag = 0x02

// Glowing outlines an entity in the colour of its team.
const Glowing EntityFlag = 0x40

// Flags sets all of any entity's flags at once.
func Flags(flags EntityFlag) Field { return numberField(0, asByte, int32(flags)) }

// CustomName is any entity's name tag.
func CustomName(name text.Text) Field { return Field{index: 2, serializer: asOptionalText, text: name} }

// CustomNameVisible shows a name tag even to those who are not pointing at the entity.
func CustomNameVisible(visible bool) Field { return boolField(3, visible) }

// Silent mutes any entity, and with it every EntitySound attached to it.
func Silent(silent bool) Field { return boolField(4, silent) }

// NoGravity keeps any entity from falling.
func NoGravity(floats bool) Field { return boolField(5, floats) }

// Pose makes a player crouch or stand.
func Pose(crouching bool) Field { return numberField(6, asPose, int32(flag(crouching, 5))) }

// SkinParts shows a player's outer skin layers, as in Event.SkinParts; 0x7F is all.
func SkinParts(parts byte) Field { return numberField(skinPartsIndex, asByte, int32(parts)) }

// StartDelay starts a display's transform after some ticks. Send it with every new transform.
func StartDelay(ticks int32) Field { return numberField(8, asInt, ticks) }

// TransformDuration is the ticks that a display takes to reach a new transform.
func TransformDuration(ticks int32) Field { return numberField(9, asInt, ticks) }

// TeleportDuration is the ticks that a display takes to follow a MoveEntity, 59 at most.
func TeleportDuration(ticks int32) Field { return numberField(10, asInt, ticks) }

// Translation offsets a display, in blocks along its own axes.
func Translation(x, y, z float32) Field {
	return Field{index: 11, serializer: asVector, floats: [4]float32{x, y, z}}
}

// Scale stretches a display.
func Scale(x, y, z float32) Field {
	return Field{index: 12, serializer: asVector, floats: [4]float32{x, y, z}}
}

// LeftRotation turns a display by a quaternion after it is scaled.
func LeftRotation(x, y, z, w float32) Field {
	return Field{index: 13, serializer: asQuaternion, floats: [4]float32{x, y, z, w}}
}

// Pivot is how a display turns to face its viewer.
type Pivot byte

// PivotVertical turns a display about its upright axis only, and PivotCenter tilts it too.
const (
	PivotVertical Pivot = 1
	PivotCenter   Pivot = 3
)

// Billboard makes a display face its viewer.
func Billboard(pivot Pivot) Field { return numberField(15, asByte, int32(pivot)) }

// Brightness lights a display with levels from 0 to 15, whatever surrounds it.
func Brightness(block, sky int32) Field { return numberField(16, asInt, block&15<<4|sky&15<<20) }

// DisplayText is what a text display says.
func DisplayText(t text.Text) Field { return Field{index: 23, serializer: asText, text: t} }

// LineWidth is where a text display wraps, in font pixels; the default is 200.
func LineWidth(pixels int32) Field { return numberField(24, asInt, pixels) }

// Background is the colour behind a text display's words; 0 is none.
func Background(argb uint32) Field { return numberField(25, asInt, int32(argb)) }

// TextFlag is a bit of TextFlags.
type TextFlag byte

// The flags of a text display. Lines are centred unless aligned.
const (
	TextAlignLeft  TextFlag = 0x08
	TextAlignRight TextFlag = 0x10
)

// TextFlags sets all of a text display's flags at once.
func TextFlags(flags TextFlag) Field { return numberField(27, asByte, int32(flags)) }

// DisplayItem is what an item display shows.
func DisplayItem(name string, glint bool) Field {
	return Field{index: 23, serializer: asItem, name: name, number: int32(flag(glint, 1))}
}

// DisplayBlock is what a block display shows, written as for Version.Block.
func DisplayBlock(block string) Field { return Field{index: 23, serializer: asBlock, name: block} }

// DroppedItem is what an item entity is. Without it, the entity vanishes at its first tick.
func DroppedItem(name string) Field { return Field{index: 8, serializer: asItem, name: name} }

// ItemView is the one of an item model's poses that an item display uses.
type ItemView byte

// ViewGUI is an item as it looks in an inventory.
const ViewGUI ItemView = 6

// DisplayView poses an item display's model.
func DisplayView(view ItemView) Field { return numberField(24, asByte, int32(view)) }

// InteractionWidth is the width, and the depth, of an interaction entity's box.
func InteractionWidth(blocks float32) Field { return floatField(8, blocks) }

// InteractionHeight is the height of an interaction entity's box.
func InteractionHeight(blocks float32) Field { return floatField(9, blocks) }
