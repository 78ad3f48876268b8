package protocol

import (
	"math"
	"slices"
	"strings"
)

// MobState sets how an entity stands. It sends only the fields that its Type has, which must be a living one or the
// fishing bobber.
type MobState struct {
	Entity int32
	Type   string
	// Sitting, Tame, Begging and Angry are for a wolf.
	Sitting, Tame, Begging, Angry bool
	// ShakingHead is for a villager, and lasts two seconds.
	ShakingHead      bool
	Lying, Crouching bool
	// Biting is for a bobber.
	Biting bool
}

func (p MobState) encode(e *encoder) {
	const standing, sleeping, crouching = 0, 2, 5
	// From 26.1 a field that locks an animal's age comes before these.
	shift := flag(e.version >= v775, 1)
	pose := int32(standing)
	if p.Lying {
		pose = sleeping
	} else if p.Crouching {
		pose = crouching
	}
	fields := []Field{numberField(6, asPose, pose)}
	switch strings.TrimPrefix(p.Type, namespace) {
	case "fishing_bobber":
		fields = []Field{boolField(9, p.Biting)}
	case "wolf":
		anger := numberField(21+shift, asInt, int32(flag(p.Angry, 1))*math.MaxInt32)
		if e.version >= v774 {
			anger.serializer = asLong
		}
		fields = append(fields, anger, boolField(19+shift, p.Begging),
			numberField(17+shift, asByte, int32(flag(p.Sitting, 1)|flag(p.Tame, 4))))
	case "villager":
		fields = append(fields, numberField(17+shift, asInt, int32(flag(p.ShakingHead, 40))))
	}
	Metadata{p.Entity, fields}.encode(e)
}

// HoldItems puts items in the hands of a living entity. An empty name empties a hand.
type HoldItems struct {
	Entity            int32
	MainHand, OffHand string
}

func (p HoldItems) encode(e *encoder) {
	const mainHand, offHand, moreFollow = 0, 1, 0x80
	e.play("set_equipment")
	e.VarInt(p.Entity)
	e.Byte(mainHand | moreFollow)
	e.item(Item{Name: p.MainHand})
	e.Byte(offHand)
	e.item(Item{Name: p.OffHand})
}

// Hurt flashes a living entity red, or shakes the player's own view.
type Hurt struct{ Entity int32 }

func (p Hurt) encode(e *encoder) {
	damageTypes := slices.IndexFunc(e.tables.registries, func(s section) bool { return s.name == "damage_type" })
	generic := slices.IndexFunc(e.tables.registries[damageTypes].lines, func(line string) bool {
		return strings.HasPrefix(line+" ", "generic ")
	})
	e.play("damage_event")
	e.VarInt(p.Entity)
	e.Count(generic)
	e.Raw([]byte{0, 0, 0}) // no cause, no direct source and no position
}

// Die topples a mob over 20 ticks. It stays until it is removed.
type Die struct{ Entity int32 }

func (p Die) encode(e *encoder) {
	const death = 3
	e.play("entity_event")
	e.Int32(p.Entity)
	e.Byte(death)
}

// CollectItem flies an item entity to a living one, and the client then removes it.
type CollectItem struct{ Item, Collector int32 }

func (p CollectItem) encode(e *encoder) {
	e.play("take_item_entity")
	e.VarInt(p.Item)
	e.VarInt(p.Collector)
	e.Count(1)
}
