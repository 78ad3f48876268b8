package protocol

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// inbound is a packet's fields on the protocols from one number to another.
type inbound struct {
	from, to     int32
	name, fields string
	want         Event
}

const (
	hexPosition = " 3ff8000000000000 4050000000000000 c002000000000000 "
	hexRotation = " 43e10000 c2340000 " // 450 and -45
	hexBlock    = " 0000007fffffd040 "  // 1, 64, -3
	hexPoint    = " 3f000000 3f000000 3f000000 "
	hexTimeSalt = " 0000000000000001 0000000000000002 "
	hexSettings = "05 64655f6465 0c 00 01 7f 01 00 01"
	hexCorePack = " 09 6d696e656372616674 04 636f7265 "
)

func playSamples() []inbound {
	at, signature := Vec3{1.5, 64, -2.25}, strings.Repeat("ab", 256)
	action := func(a Action) Event { return Event{Kind: KindAction, Action: a} }
	click := Event{Kind: KindMenuClick, Window: 1, Slot: -999}
	abort := Event{Kind: KindAction, Action: ActionAbortDig, Position: Vec3{1, 64, -3}, Face: 4}
	useOn := Event{Kind: KindUseItemOn, Position: Vec3{1, 64, -3}, Sequence: 6}
	return []inbound{
		{767, 777, "move_player_pos", hexPosition + "01",
			Event{Kind: KindMove, HasPosition: true, Position: at, OnGround: true}},
		{767, 777, "move_player_pos_rot", hexPosition + hexRotation + "00",
			Event{Kind: KindMove, HasPosition: true, Position: at, HasRotation: true, Yaw: 90, Pitch: -45}},
		{767, 777, "move_player_rot", "c3870000 43000000 00",
			Event{Kind: KindMove, HasRotation: true, Yaw: 90, Pitch: 90}},
		{767, 777, "move_player_status_only", "01", Event{Kind: KindMove, OnGround: true}},
		{768, 777, "move_player_pos", hexPosition + "03",
			Event{Kind: KindMove, HasPosition: true, Position: at, OnGround: true}},
		{768, 777, "move_player_status_only", "02", Event{Kind: KindMove}},
		{767, 776, "accept_teleportation", "09", Event{Kind: KindTeleportConfirm, ID: 9}},
		{777, 777, "accept_teleportation", "09" + hexPosition + hexRotation, Event{Kind: KindTeleportConfirm, ID: 9}},
		{767, 767, "player_input", "3f7ae148 bf7ae148 01", Event{Kind: KindKeys, Keys: KeyA | KeyS | KeyJump}},
		{767, 767, "player_input", "be99999a 3e99999a 02", Event{Kind: KindKeys, Keys: KeyD | KeyW | KeySneak}},
		{768, 777, "player_input", "16", Event{Kind: KindKeys, Keys: KeyA | KeyS | KeyJump}},
		{768, 777, "player_input", "69", Event{Kind: KindKeys, Keys: KeyD | KeyW | KeySneak}},
		{767, 767, "player_command", "07 00 00", Event{Kind: KindSneak, Keys: KeySneak}},
		{767, 767, "player_command", "07 01 00", Event{Kind: KindSneak}},
		{767, 777, "player_command", "07 03 00", Event{}},
		{768, 777, "player_command", "07 01 00", Event{}},
		{768, 777, "player_command", "07 00 00", Event{}},
		{767, 776, "swing", "00", Event{Kind: KindSwing}},
		{767, 776, "swing", "01", Event{}},
		{777, 777, "punch", "", Event{Kind: KindSwing}},
		{767, 774, "interact", "08 01 00", Event{Kind: KindAttack, Entity: 8}},
		{775, 777, "attack", "08", Event{Kind: KindAttack, Entity: 8}},
		{767, 774, "interact", "08 02" + hexPoint + "00 00", Event{Kind: KindInteract, Entity: 8}},
		{767, 774, "interact", "08 02" + hexPoint + "01 00", Event{}},
		{767, 774, "interact", "08 00 00 00", Event{Kind: KindBareInteract, Entity: 8}},
		{767, 774, "interact", "08 00 01 00", Event{}},
		{775, 777, "interact", "08 00 00 00", Event{Kind: KindInteract, Entity: 8}},
		{775, 777, "interact", "08 00 f1ff7ffeffff 01", Event{Kind: KindInteract, Entity: 8}},
		{775, 777, "interact", "08 01 f5ff7ffeffff 01 00", Event{}},
		{767, 777, "use_item", "01 05" + hexRotation,
			Event{Kind: KindUseItem, OffHand: true, Sequence: 5, Yaw: 90, Pitch: -45}},
		{767, 767, "use_item_on", "00" + hexBlock + "01" + hexPoint + "00 06", useOn},
		{768, 777, "use_item_on", "00" + hexBlock + "01" + hexPoint + "00 00 06", useOn},
		{767, 777, "player_action", "00" + hexBlock + "01 07", Event{
			Kind: KindAction, Action: ActionStartDig, Sequence: 7, Position: Vec3{1, 64, -3}, Face: 1,
		}},
		{767, 776, "player_action", "01" + hexBlock + "04 00", abort},
		{777, 777, "player_action", "02" + hexBlock + "04 00", abort},
		{777, 777, "player_action", "01" + hexBlock + "04 08", Event{Kind: KindAction, Sequence: 8}},
		{767, 776, "player_action", "02" + hexBlock + "05 09", Event{
			Kind: KindAction, Action: ActionFinishDig, Sequence: 9, Position: Vec3{1, 64, -3}, Face: 5,
		}},
		{767, 776, "player_action", "03" + hexBlock + "00 00", action(ActionDrop)},
		{767, 777, "player_action", "04" + hexBlock + "00 00", action(ActionDrop)},
		{767, 776, "player_action", "05" + hexBlock + "00 00", action(ActionRelease)},
		{767, 776, "player_action", "06" + hexBlock + "00 00", action(ActionSwap)},
		{774, 776, "player_action", "07" + hexBlock + "00 00", Event{}},
		{777, 777, "player_action", "03" + hexBlock + "00 00", Event{
			Kind: KindAction, Action: ActionFinishDig, Position: Vec3{1, 64, -3},
		}},
		{777, 777, "player_action", "05" + hexBlock + "00 00", action(ActionDrop)},
		{777, 777, "player_action", "06" + hexBlock + "00 00", action(ActionRelease)},
		{777, 777, "player_action", "07" + hexBlock + "00 00", action(ActionSwap)},
		{767, 777, "set_carried_item", "0008", Event{Kind: KindHeldSlot, Slot: 8}},
		{767, 777, "set_carried_item", "0009", Event{}},
		{767, 769, "chat", "04 f09f9880" + hexTimeSalt + "00 00 000000", Event{Kind: KindChat, Text: "😀"}},
		{770, 777, "chat", "02 6869" + hexTimeSalt + "01" + signature + "00 000000 01",
			Event{Kind: KindChat, Text: "hi"}},
		{767, 777, "chat_command", "03 746f70", Event{Kind: KindCommand, Text: "top"}},
		{767, 769, "chat_command_signed", "03 746f70" + hexTimeSalt + "01 0161" + signature + "00 000000",
			Event{Kind: KindCommand, Text: "top"}},
		{770, 777, "chat_command_signed", "03 746f70" + hexTimeSalt + "00 00 000000 01",
			Event{Kind: KindCommand, Text: "top"}},
		{767, 777, "command_suggestion", "05 02 2f74", Event{Kind: KindSuggest, ID: 5, Text: "/t"}},
		{767, 777, "container_click", "01 02 fc19 01 04 00 00", click},
		{767, 777, "container_close", "01", Event{Kind: KindMenuClose, Window: 1}},
		{768, 777, "client_tick_end", "", Event{Kind: KindTickEnd}},
		{769, 777, "player_loaded", "", Event{}},
		{767, 777, "player_abilities", "02", Event{}},
	}
}

func configurationSamples() []inbound {
	return []inbound{
		{767, 777, "finish_configuration", "", Event{Kind: KindConfigured}},
		{767, 777, "select_known_packs", "00", Event{Kind: KindKnownPacks}},
		{767, 767, "select_known_packs", "01" + hexCorePack + "04 312e3231",
			Event{Kind: KindKnownPacks, KnownPack: true}},
		{768, 777, "select_known_packs", "01" + hexCorePack + "04 312e3231", Event{Kind: KindKnownPacks}},
		{777, 777, "select_known_packs", "01" + hexCorePack + "06 32362e332e31",
			Event{Kind: KindKnownPacks, KnownPack: true}},
	}
}

func commonSamples() []inbound {
	info := Event{Kind: KindClientInfo, Text: "de_de", SkinParts: 0x7F}
	return []inbound{
		{767, 777, "keep_alive", "0000000100000002", Event{Kind: KindKeepAlive, ID: 1<<32 + 2}},
		{767, 777, "pong", "fffffffe", Event{Kind: KindPong, ID: -2}},
		{767, 767, "client_information", hexSettings, info},
		{768, 777, "client_information", hexSettings + "00", info},
		{767, 777, "custom_payload", "03 613a62 0a0900", Event{}},
	}
}

func packetOf(t testing.TB, v *Version, state State, name, fields string) []byte {
	id := slices.Index(v.tables().serverbound[state], name)
	if id < 0 {
		t.Fatalf("%d has no %s", v.Number, name)
	}
	return append([]byte{byte(id)}, unhex(t, fields)...)
}

func eachSample(t testing.TB, visit func(v *Version, state State, sample inbound, packet []byte)) {
	for _, v := range NewVersions().All() {
		for state, samples := range map[State][]inbound{Play: playSamples(), Configuration: configurationSamples()} {
			for _, sample := range append(samples, commonSamples()...) {
				if sample.from <= v.Number && v.Number <= sample.to {
					visit(v, state, sample, packetOf(t, v, state, sample.name, sample.fields))
				}
			}
		}
	}
}

func TestDecode(t *testing.T) {
	eachSample(t, func(v *Version, state State, sample inbound, packet []byte) {
		decode := map[State]func([]byte) (Event, error){Play: v.Decode, Configuration: v.DecodeConfiguration}[state]
		if got, err := decode(packet); err != nil || got != sample.want {
			t.Errorf("%s on %d: %v\n got %+v\nwant %+v", sample.name, v.Number, err, got, sample.want)
		}
		if sample.want.Kind == KindIgnored || sample.want.Kind == KindMenuClick {
			return // The ends of these are not read.
		}
		for end := range packet {
			if _, err := decode(packet[:end]); err == nil {
				t.Errorf("%s on %d passes when cut to %d bytes", sample.name, v.Number, end)
			}
		}
		if _, err := decode(append(packet, 0)); !errors.Is(err, wire.ErrLeftover) {
			t.Errorf("%s on %d with a byte too many: %v", sample.name, v.Number, err)
		}
		if state == Play && sample.want.Text == "" && testing.AllocsPerRun(5, func() { _, _ = decode(packet) }) > 0 {
			t.Errorf("%s on %d allocates", sample.name, v.Number)
		}
	})
}

func TestDecodeRefuses(t *testing.T) {
	for _, v := range NewVersions().All() {
		for _, c := range []struct {
			name, fields string
			want         error
		}{
			{"move_player_pos", "7ff8000000000000 0000000000000000 0000000000000000 00", ErrValue},
			{"move_player_pos", "0000000000000000 fff0000000000000 0000000000000000 00", ErrValue},
			{"move_player_pos", "0000000000000000 0000000000000000 4190000000000000 00", ErrValue},
			{"move_player_rot", "7fc00000 00000000 00", ErrValue},
			{"use_item", "00 01 00000000 7f800000", ErrValue},
			{"use_item", "02 01 00000000 00000000", ErrValue},
			{"chat", "8102" + strings.Repeat("61", 257), wire.ErrLength},
			{"chat", "ffffffff0f", wire.ErrLength},
			{"chat_command", "01 ff", wire.ErrUTF8},
			{"chat_command_signed", "00" + hexTimeSalt + "09", wire.ErrLength},
			{"client_information", "11" + strings.Repeat("61", 17), wire.ErrLength},
		} {
			if _, err := v.Decode(packetOf(t, v, Play, c.name, c.fields)); !errors.Is(err, c.want) {
				t.Errorf("%s %.40s on %d: got %v, want %v", c.name, c.fields, v.Number, err, c.want)
			}
		}
		for _, packet := range [][]byte{{byte(len(v.tables().serverbound[Play]))}, unhex(t, "ffffffff0f")} {
			if _, err := v.Decode(packet); !errors.Is(err, ErrUnknownPacket) {
				t.Errorf("packet %x on %d: %v", packet, v.Number, err)
			}
		}
	}
}

// FuzzDecode starts from every sample and from every id of both states, on every version.
func FuzzDecode(f *testing.F) {
	all := NewVersions().All()
	eachSample(f, func(v *Version, state State, _ inbound, packet []byte) {
		f.Add(byte(v.index), state == Play, packet)
	})
	for _, v := range all {
		for _, state := range []State{Configuration, Play} {
			for id := range v.tables().serverbound[state] {
				f.Add(byte(v.index), state == Play, []byte{byte(id), 0, 0, 0})
			}
		}
	}
	f.Fuzz(func(t *testing.T, place byte, playing bool, packet []byte) {
		v := all[int(place)%len(all)]
		decode := v.DecodeConfiguration
		if playing {
			decode = v.Decode
		}
		e, err := decode(packet)
		if (err != nil || e.Kind == KindIgnored) && e != (Event{}) {
			t.Errorf("%+v came with error %v", e, err)
		}
		farthest := max(math.Abs(e.Position.X), math.Abs(e.Position.Y), math.Abs(e.Position.Z))
		sane := farthest <= 1<<25 && e.Yaw >= -180 && e.Yaw <= 180 && e.Pitch >= -90 && e.Pitch <= 90
		if !sane || len(e.Text) > len(packet) || e.Kind == KindHeldSlot && (e.Slot < 0 || e.Slot > 8) {
			t.Errorf("out of range: %+v", e)
		}
	})
}
