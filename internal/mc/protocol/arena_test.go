package protocol

import (
	"bytes"
	"encoding/binary"
	"testing"
)

// Each layout is spelled out field by field, after its packet's id, for a range of protocols.
func TestLayoutsOfArenaPackets(t *testing.T) {
	const (
		bell     = " 0000007fffffd040 "
		origin   = " 0000000000000000 0000000000000000 0000000000000000 "
		ownUUID  = " 0000000000000000 0000000000000009 "
		oneStone = "00 00 01 01 01 01 00 "
	)
	at := BlockPos{1, 64, -3}
	holding := func(item Item) Packet { item.Name = "stone"; return MenuContent{Items: []*Item{&item}} }
	tool := holding(Item{CanBreak: []string{"stone", "granite"}})
	wolf := MobState{Entity: 9, Type: "wolf", Sitting: true, Tame: true, Begging: true, Angry: true}
	villager := MobState{Entity: 9, Type: "villager", ShakingHead: true, Lying: true}
	bobber := AddEntity{Entity: 9, Type: "fishing_bobber", Owner: 7}
	for _, c := range []struct {
		from, to   int32
		packet     Packet
		name, want string
	}{
		{767, 777, SetBlocks{[]BlockChange{{at, "granite"}}}, "block_update", bell + "02"},
		{767, 777, SetBlocks{[]BlockChange{{BlockPos{-1, -16, 18}, "stone"}, {BlockPos{-16, -13, 16}, "air"}}},
			"section_blocks_update", "fffffc00001fffff 02 a03e 03"},
		{767, 777, CrackBlock{300, at, 1}, "block_destruction", "ac02" + bell + "00"},
		{767, 777, CrackBlock{9, at, 11}, "block_destruction", "09" + bell + "09"},
		{767, 777, CrackBlock{9, at, 0}, "block_destruction", "09" + bell + "ff"},
		{767, 777, ShatterBlock{at, "granite"}, "level_event", "000007d1" + bell + "00000002 00"},
		{767, 767, RingBell{at}, "block_event", bell + "01 03 8f06"},
		{767, 777, BlockChangedAck{300}, "block_changed_ack", "ac02"},
		{767, 777, BundleDelimiter{}, "bundle_delimiter", ""},

		{767, 767, bobber, "add_entity", "09" + ownUUID + "8101" + origin + "00 00 00 07 0000 0000 0000"},
		{774, 775, bobber, "add_entity", "09" + ownUUID + "9c01" + origin + "00 00 00 00 07"},
		{767, 772, SetVelocity{9, Vec3{0.5, -0.25, 4}}, "set_entity_motion", "09 0fa0 f830 5dc0"},
		// These are the bytes that minecraft-protocol writes.
		{773, 777, SetVelocity{9, Vec3{0, 0.62, -0.5}}, "set_entity_motion", "09 f9 ff 40019eb1"},
		{773, 777, SetVelocity{Entity: 9}, "set_entity_motion", "09 00"},
		{767, 777, HoldItems{9, "stone", ""}, "set_equipment", "09 80 01 01 00 00 01 00"},
		{767, 777, Die{9}, "entity_event", "00000009 03"},
		{767, 777, CollectItem{9, 7}, "take_item_entity", "09 07 01"},

		{773, 773, wolf, "set_entity_data", "09 06 14 00  15 01 ffffffff07  13 08 01  11 00 05  ff"},
		{767, 772, wolf, "set_entity_data", "09 06 15 00  15 01 ffffffff07  13 08 01  11 00 05  ff"},
		{774, 774, wolf, "set_entity_data", "09 06 14 00  15 02 ffffffff07  13 08 01  11 00 05  ff"},
		{775, 777, wolf, "set_entity_data", "09 06 14 00  16 02 ffffffff07  14 08 01  12 00 05  ff"},
		{767, 772, villager, "set_entity_data", "09 06 15 02  11 01 28  ff"},
		{773, 774, villager, "set_entity_data", "09 06 14 02  11 01 28  ff"},
		{775, 777, villager, "set_entity_data", "09 06 14 02  12 01 28  ff"},
		{767, 777, MobState{Entity: 9, Type: "fishing_bobber", Biting: true}, "set_entity_data", "09 09 08 01 ff"},
		{767, 777, Metadata{9, []Field{DroppedItem("stone")}}, "set_entity_data", "09 08 07 01 01 00 00 ff"},
		{767, 777, Metadata{9, []Field{DisplayBlock("granite")}}, "set_entity_data", "09 17 0e 02 ff"},

		{767, 767, tool, "container_set_content", oneStone + "0b 01 01 03 01 02 00 00 00  00"},
		{768, 769, tool, "container_set_content", oneStone + "0c 01 01 03 01 02 00 00 00  00"},
		{770, 773, tool, "container_set_content", oneStone + "0c 01 01 03 01 02 00 00 00 00  00"},
		{774, 777, tool, "container_set_content", oneStone + "0f 01 01 03 01 02 00 00 00 00  00"},
		{767, 767, holding(Item{MapID: 5}), "container_set_content", oneStone + "1a 05  00"},
		{768, 769, holding(Item{MapID: 5}), "container_set_content", oneStone + "24 05  00"},
		{770, 773, holding(Item{MapID: 5}), "container_set_content", oneStone + "25 05  00"},
		{774, 774, holding(Item{MapID: 5}), "container_set_content", oneStone + "2c 05  00"},
		{775, 776, holding(Item{MapID: 5}), "container_set_content", oneStone + "2e 05  00"},
		{777, 777, holding(Item{MapID: 5}), "container_set_content", oneStone + "30 05  00"},
		{767, 777, holding(Item{Count: 100}), "container_set_content", "00 00 01 63 01 01 00 01 63  00"},

		{767, 777, MapData{MapID: 5}, "map_item_data", "05 00 01 01 00 00"},
		{767, 777, MapData{5, &MapArrow{0.5, 200, -90}, []byte{4, 5, 6, 7, 8, 9}, 126, 1, 2}, "map_item_data",
			"05 00 01 01 01  00 81 7f 0c 00  02 03 7e 01 06 040506070809"},
	} {
		for _, v := range NewVersions().All() {
			if v.Number < c.from || v.Number > c.to {
				continue
			}
			want := append(binary.AppendUvarint(nil, uint64(v.ClientboundID(Play, c.name))), unhex(t, c.want)...)
			if got := encoded(t, v, c.packet); !bytes.Equal(got, want) {
				t.Errorf("%T on %d\n got %x\nwant %x", c.packet, v.Number, got, want)
			}
		}
	}
}

func TestMapColorsAreTheNearest(t *testing.T) {
	for rgb, want := range map[uint32]byte{
		0xff0000: 18, 0xb40000: 16, 0xf7e9a3: 10, 0x006a00: 29, 0: 119, 0xffffff: 34,
	} {
		if got := MapColor(rgb); got != want {
			t.Errorf("%06x is the pixel %d, want %d", rgb, got, want)
		}
	}
}
