package protocol

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// Decoding fails with these or with the errors of package wire. None quotes a client's text.
var (
	ErrUnknownPacket = errors.New("no such packet in this state")
	ErrValue         = errors.New("value is not a number or is out of range")
)

// Limits that the game itself applies.
const (
	maxChat       = 256
	maxSuggestion = 32500
	maxLocale     = 16
	maxKnownPacks = 64
	maxCoordinate = 3e7
	signatureSize = 256
)

// Decode reads a play packet, given as its id and fields. The event keeps none of that memory.
func (v *Version) Decode(packet []byte) (Event, error) { return v.decode(Play, packet) }

// DecodeConfiguration is Decode for the configuration state.
func (v *Version) DecodeConfiguration(packet []byte) (Event, error) {
	return v.decode(Configuration, packet)
}

type decoder struct {
	wire.Reader
	version int32
	event   Event
}

func (v *Version) decode(state State, packet []byte) (Event, error) {
	d := decoder{Reader: *wire.NewReader(packet), version: v.Number}
	id := d.VarInt()
	name := v.ServerboundName(state, id)
	switch {
	case d.Err() != nil:
		return Event{}, fmt.Errorf("packet id: %w", d.Err())
	case name == "":
		return Event{}, fmt.Errorf("packet %d: %w", id, ErrUnknownPacket)
	case name == "select_known_packs":
		d.event.Kind = d.knownPacks(v.packs)
	case name == "custom_payload" && state == Configuration:
		d.event.Kind = d.brand()
	default:
		d.event.Kind = d.fields(name)
	}
	if err := d.Finish(); err != nil {
		return Event{}, fmt.Errorf("packet %s: %w", name, err)
	}
	if d.event.Kind == KindIgnored {
		return Event{}, nil
	}
	return d.event, nil
}

func (d *decoder) fields(name string) Kind {
	switch name {
	case "move_player_pos":
		return d.move(true, false)
	case "move_player_pos_rot":
		return d.move(true, true)
	case "move_player_rot":
		return d.move(false, true)
	case "move_player_status_only":
		return d.move(false, false)
	case "accept_teleportation":
		return d.teleportConfirm()
	case "player_input":
		return d.keys()
	case "player_command":
		return d.sneak()
	case "swing":
		return unless(d.offHand(), KindSwing)
	case "punch":
		return KindSwing
	case "attack":
		d.event.Entity = d.VarInt()
		return KindAttack
	case "interact":
		return d.interact()
	case "use_item":
		d.event.OffHand, d.event.Sequence = d.offHand(), d.VarInt()
		d.rotation()
		return KindUseItem
	case "use_item_on":
		return d.useItemOn()
	case "player_action":
		return d.action()
	case "set_carried_item":
		d.event.Slot = d.Int16()
		return unless(d.event.Slot < 0 || d.event.Slot > 8, KindHeldSlot)
	case "chat":
		return d.chat()
	case "chat_command":
		d.event.Text = d.String(maxString)
		return KindCommand
	case "chat_command_signed":
		return d.signedCommand()
	case "command_suggestion":
		d.event.ID, d.event.Text = int64(d.VarInt()), d.String(maxSuggestion)
		return KindSuggest
	case "container_click":
		return d.menuClick()
	case "container_close":
		d.window()
		return KindMenuClose
	case "keep_alive":
		d.event.ID = d.Int64()
		return KindKeepAlive
	case "pong":
		d.event.ID = int64(d.Int32())
		return KindPong
	case "client_tick_end":
		return KindTickEnd
	case "client_information":
		return d.clientInfo()
	case "finish_configuration":
		return KindConfigured
	}
	d.Rest()
	return KindIgnored
}

func unless(ignored bool, kind Kind) Kind {
	if ignored {
		return KindIgnored
	}
	return kind
}

// within fails on NaN and on a size over limit.
func (d *decoder) within(value, limit float64) float64 {
	if math.Abs(value) <= limit {
		return value
	}
	d.Fail(ErrValue)
	return 0
}

func (d *decoder) position() Vec3 {
	coordinate := func() float64 { return d.within(d.Float64(), maxCoordinate) }
	return Vec3{coordinate(), coordinate(), coordinate()}
}

// rotation wraps the yaw, which a client lets grow as the player spins.
func (d *decoder) rotation() {
	d.event.Yaw = float32(math.Remainder(d.within(float64(d.Float32()), math.MaxFloat32), 360))
	d.event.Pitch = float32(min(max(d.within(float64(d.Float32()), math.MaxFloat32), -90), 90))
}

func (d *decoder) offHand() bool {
	hand := d.VarInt()
	if hand != 0 && hand != 1 {
		d.Fail(ErrValue)
	}
	return hand == 1
}

func (d *decoder) move(hasPosition, hasRotation bool) Kind {
	d.event.HasPosition, d.event.HasRotation = hasPosition, hasRotation
	if hasPosition {
		d.event.Position = d.position()
	}
	if hasRotation {
		d.rotation()
	}
	d.event.OnGround = d.Byte()&1 != 0
	return KindMove
}

func (d *decoder) teleportConfirm() Kind {
	d.event.ID = int64(d.VarInt())
	if d.version >= v777 {
		d.Raw(3*8 + 2*4) // the position and rotation that the server gave
	}
	return KindTeleportConfirm
}

func (d *decoder) keys() Kind {
	if d.version >= v768 {
		d.event.Keys = Keys(d.Byte()) & (KeySneak<<1 - 1)
		return KindKeys
	}
	left, forward, flags := d.Float32(), d.Float32(), d.Byte()
	d.event.Keys = Keys(flag(forward > 0, byte(KeyW)) | flag(forward < 0, byte(KeyS)) |
		flag(left > 0, byte(KeyA)) | flag(left < 0, byte(KeyD)) |
		flag(flags&1 != 0, byte(KeyJump)) | flag(flags&2 != 0, byte(KeySneak)))
	return KindKeys
}

// sneak is needed only on 1.21.1. The versions up to 1.21.5 send it too, but their player_input says the same.
func (d *decoder) sneak() Kind {
	const press, release = 0, 1
	d.VarInt() // the player's own id
	command := d.VarInt()
	d.VarInt() // a horse's jump
	d.event.Keys = Keys(flag(command == press, byte(KeySneak)))
	return unless(d.version >= v768 || command != press && command != release, KindSneak)
}

func (d *decoder) interact() Kind {
	d.event.Entity = d.VarInt()
	kind := KindIgnored
	if d.version >= v775 {
		kind = unless(d.offHand(), KindInteract)
		d.skipPackedVector()
	} else {
		const plain, attack, atPoint = 0, 1, 2
		switch d.VarInt() {
		case plain:
			kind = unless(d.offHand(), KindBareInteract)
		case attack:
			kind = KindAttack
		case atPoint:
			d.Raw(3 * 4)
			kind = unless(d.offHand(), KindInteract)
		default:
			d.Fail(ErrValue)
		}
	}
	d.Bool() // sneaking
	return kind
}

// skipPackedVector passes one zero byte, or six bytes and perhaps more of their scale.
func (d *decoder) skipPackedVector() {
	const longScale = 4
	if first := d.Byte(); first != 0 {
		d.Raw(5)
		if first&longScale != 0 {
			d.VarInt()
		}
	}
}

func (d *decoder) blockCorner() Vec3 {
	x, y, z := d.Position()
	return Vec3{float64(x), float64(y), float64(z)}
}

func (d *decoder) useItemOn() Kind {
	d.event.OffHand = d.offHand()
	d.event.Position = d.blockCorner()
	d.VarInt()     // face
	d.Raw(3*4 + 1) // the point on it, and whether the head is inside the block
	if d.version >= v768 {
		d.Bool() // world border
	}
	d.event.Sequence = d.VarInt()
	return KindUseItemOn
}

func (d *decoder) action() Kind {
	code := d.VarInt()
	block, face := d.blockCorner(), d.Byte()
	d.event.Sequence = d.VarInt()
	if d.version >= v777 && code > 0 {
		const faceChanged = 1
		if code == faceChanged {
			return KindAction
		}
		code--
	}
	switch code {
	case 0, 1, 2:
		d.event.Action, d.event.Position, d.event.Face = ActionStartDig+Action(code), block, face
	case 3, 4:
		d.event.Action = ActionDrop
	case 5:
		d.event.Action = ActionRelease
	case 6:
		d.event.Action = ActionSwap
	default:
		return KindIgnored
	}
	return KindAction
}

func (d *decoder) chat() Kind {
	d.event.Text = d.String(maxChat)
	d.Raw(8 + 8) // time and salt
	if d.Bool() {
		d.Raw(signatureSize)
	}
	d.skipLastSeen()
	return KindChat
}

func (d *decoder) signedCommand() Kind {
	const maxArguments, maxArgumentName = 8, 16
	d.event.Text = d.String(maxString)
	d.Raw(8 + 8) // time and salt
	for range d.Count(maxArguments) {
		d.String(maxArgumentName)
		d.Raw(signatureSize)
	}
	d.skipLastSeen()
	return KindCommand
}

func (d *decoder) skipLastSeen() {
	d.VarInt()
	d.Raw(3)
	if d.version >= v770 {
		d.Byte() // checksum
	}
}

func (d *decoder) window() {
	if d.version < v768 {
		d.event.Window = int32(d.Byte())
	} else {
		d.event.Window = d.VarInt()
	}
}

func (d *decoder) menuClick() Kind {
	d.window()
	d.VarInt() // state id
	d.event.Slot = d.Int16()
	const rightButton, pickUp = 1, 0
	button, mode := d.Byte(), d.VarInt()
	d.event.RightClick = button == rightButton && mode == pickUp
	d.Rest() // The changed slots can hold NBT, which is never decoded.
	return KindMenuClick
}

func (d *decoder) clientInfo() Kind {
	d.event.Text = d.String(maxLocale)
	d.Byte()   // view distance
	d.VarInt() // chat mode
	d.Bool()   // chat colours
	d.event.SkinParts = d.Byte()
	d.VarInt() // main arm
	d.Raw(2)   // text filter and server listing
	if d.version >= v768 {
		d.VarInt() // particle setting
	}
	return KindClientInfo
}

// brand passes over other channels, and over a payload that is not a string: the game does not check them either.
func (d *decoder) brand() Kind {
	channel := d.String(maxString)
	payload := wire.NewReader(d.Rest())
	d.event.Text = payload.String(maxString)
	return unless(channel != "minecraft:brand" || payload.Err() != nil, KindBrand)
}

func (d *decoder) knownPacks(offered []string) Kind {
	for range d.Count(maxKnownPacks) {
		space, id, release := d.String(maxString), d.String(maxString), d.String(maxString)
		if space == "minecraft" && id == "core" && slices.Contains(offered, release) {
			d.event.KnownPack = true
		}
	}
	return KindKnownPacks
}
