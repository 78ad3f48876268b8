package testclient

import (
	"maps"
	"slices"
	"time"
)

// Value is one metadata field. Its serializer decides which members are set.
type Value struct {
	Serializer string
	Int        int        // a byte (0..255), int, long, boolean, pose, block state or variant
	Floats     [4]float64 // a float, vector, rotation or quaternion
	Text       Text
	Item       Item
	Block      Block
}

func (v Value) vec() Vec { return Vec{v.Floats[0], v.Floats[1], v.Floats[2]} }

const endOfMetadata = 0xff

// metadataKey names an entity's field, or returns "" if it has none at that index.
func (c *Client) metadataKey(e *entity, index int) string {
	livingKeys := c.tables.list("keys:living")[:7*bit(e.living())]
	for _, keys := range [][]string{c.tables.list("keys:object"), livingKeys, e.traits[3:]} {
		if index < len(keys) {
			return keys[index]
		}
		index -= len(keys)
	}
	return ""
}

// serializerOf covers the fields that the client can check. Others are faults, like unknown packets.
func (c *Client) serializerOf(kind, key string) string {
	switch key {
	case "shared_flags", "living_entity_flags", "mob_flags", "player_mode_customisation", "client_flags",
		"billboard_render_constraints", "text_opacity", "style_flags", "item_display", "wool", "flags":
		return "byte"
	case "air_supply", "ticks_frozen", "arrow_count", "stinger_count", "score", "unhappy_counter",
		"transformation_interpolation_start_delta_ticks", "transformation_interpolation_duration",
		"pos_rot_interpolation_duration", "brightness_override", "glow_color_override",
		"line_width", "background_color", "remaining_anger_time":
		return "int"
	case "health", "player_absorption", "view_range", "shadow_radius", "shadow_strength", "width", "height":
		return "float"
	case "custom_name_visible", "silent", "no_gravity", "baby", "age_locked", "response", "interested", "biting":
		return "boolean"
	case "anger_end_time":
		return "long"
	case "item":
		return "item_stack"
	case "custom_name":
		return "optional_component"
	case "text":
		return "component"
	case "translation", "scale":
		return "vector3"
	case "left_rotation", "right_rotation":
		return "quaternion"
	case "pose", "item_stack", "villager_data":
		return key
	case "block_state":
		if kind == "block_display" {
			return key
		}
	case "player_main_hand":
		if c.version < v774 {
			return "byte"
		}
		return "humanoid_arm"
	}
	return ""
}

func (c *Client) setMetadata(r *reader) {
	e := c.knownEntity(r)
	if e.lent {
		e.metadata, e.lent = maps.Clone(e.metadata), false
	}
	var indices []int
	for index := r.u8(); index != endOfMetadata && r.err == nil; index = r.u8() {
		key, got := c.metadataKey(e, index), r.named("serializer", c.tables.list("serializers")...)
		switch want := c.serializerOf(e.kind, key); {
		case key == "":
			r.failf("%s has no metadata index %d", e.kind, index)
		case want == "":
			r.failf("the test client does not know index %d (%s) of %s", index, key, e.kind)
		case got != want:
			r.failf("index %d (%s) of %s needs the serializer %s, not %s", index, key, e.kind, want, got)
		case slices.Contains(indices, index):
			r.failf("index %d of %s is sent twice", index, e.kind)
		}
		value := c.metadataValue(r, got)
		e.metadata[index], indices = value, append(indices, index)
		if e.display == nil {
			e.fields[key] = value
		}
		switch {
		case key == "pose" && e.living():
			c.takePose(e, value.Int)
		case key == "unhappy_counter":
			e.unhappyUntil = time.Now().Add(time.Duration(value.Int) * Tick)
		case key == "biting" && value.Int != 0:
			e.velocity.Y = -0.32 // the middle of its range
		case key == "custom_name" && e.kind != "player":
			e.name = value.Text.String()
		case key == "width" && e.kind == "interaction":
			e.size.X, e.size.Z = value.Floats[0], value.Floats[0]
		case key == "height" && e.kind == "interaction":
			e.size.Y = value.Floats[0]
		}
	}
	if e.display != nil {
		e.display.update(e.metadata, indices, c.controls.tickNumber())
	}
}

func (c *Client) metadataValue(r *reader, serializer string) Value {
	v, floats := Value{Serializer: serializer}, 0
	switch serializer {
	case "byte":
		v.Int = r.u8()
	case "int":
		v.Int = r.varInt()
	case "long":
		v.Int = int(r.varLong())
	case "boolean":
		v.Int = bit(r.boolean())
	case "pose":
		v.Int = r.enum("pose", 18)
	case "humanoid_arm":
		v.Int = r.enum("arm", 2)
	case "float":
		floats = 1
	case "vector3":
		floats = 3
	case "quaternion":
		floats = 4
	case "component", "optional_component":
		if serializer == "component" || r.boolean() {
			v.Text = c.text(r)
		}
	case "item_stack":
		v.Item = c.item(r).Item
	case "block_state":
		v.Int = r.enum("block state", c.tables.blockStates())
		v.Block = c.tables.block(v.Int)
	case "villager_data":
		r.enum("villager type", 7)
		v.Int = r.enum("profession", 15)
		r.varInt() // the level
	}
	for i := range floats {
		v.Floats[i] = r.f32()
	}
	return v
}
