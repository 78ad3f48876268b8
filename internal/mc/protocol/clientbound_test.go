package protocol

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

func version(t testing.TB, number int32) *Version {
	t.Helper()
	v, ok := NewVersions().Get(number)
	if !ok {
		t.Fatalf("no version %d", number)
	}
	return v
}

// unframe splits frames into packets, each an id and fields.
func unframe(v *Version, frames []byte) (packets [][]byte) {
	r := wire.NewFrameReader(bytes.NewReader(frames), 1<<21)
	r.SetCompression(v.Compression())
	for {
		packet, err := r.Next()
		if err != nil {
			return packets
		}
		packets = append(packets, bytes.Clone(packet))
	}
}

func encoded(t testing.TB, v *Version, p Packet) []byte {
	t.Helper()
	packets := unframe(v, v.Append(nil, p))
	if len(packets) != 1 {
		t.Fatalf("%T on %d made %d packets", p, v.Number, len(packets))
	}
	return packets[0]
}

func unhex(t testing.TB, spaced string) []byte {
	t.Helper()
	b, err := hex.DecodeString(strings.ReplaceAll(spaced, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// everyPacket is in an order that a client accepts.
func everyPacket() []Packet {
	hi := text.Plain("hi")
	id := uuid.MustParse("00010203-0405-0607-0809-0a0b0c0d0e0f")
	at, bell := Vec3{1.5, 64, -2.25}, BlockPos{1, 64, -3}
	sword := Item{Name: "iron_sword", Title: hi, Lore: []text.Text{text.Plain("a"), nil}, Glint: true}
	stairs := func(x, _, z int) uint16 { return uint16((x + z) & 1) }
	return []Packet{
		Brand{"hall"}, OfferPacks{}, ConfigKeepAlive{7}, ConfigDisconnect{hi},
		Join{Entity: 7, MaxPlayers: 20, ViewDistance: 6, Online: true},
		Abilities{Invulnerable: true}, SpawnPosition{1, 64, -3, 90}, PlayerPosition{9, at, 90, -45},
		AwaitChunks{}, FullHealth{}, FixedTime{Noon}, KeepAlive{7}, Ping{-2}, Disconnect{hi}, Connect{"lobby"},
		ChunkCenter{1, -2}, Chunk{X: 3, Z: -2},
		Chunk{1, -2, []string{"air", "oak_stairs[facing=east]"}, stairs, 63, 64},
		ForgetChunk{3, -2}, BlockChangedAck{0},
		SystemChat{text.Join(text.Text{{Text: "😀", Color: "#ff8800", Bold: true}}, hi.Runs("/play", hi))},
		ActionBar{hi}, TitleTimes{1, 20, 3}, Title{nil}, Subtitle{hi}, ClearTitles{},
		Commands{[]CommandNode{
			{Name: "play", Executable: true, Children: []CommandNode{
				{Name: "game", Kind: Word, Executable: true, Suggests: true},
			}},
			{Name: "say", Children: []CommandNode{{Name: "words", Kind: Greedy, Executable: true}}},
		}},
		Suggestions{5, "/😀 me", 6, []string{"merge"}},
		AddPlayers{[]PlayerInfo{
			{id, "Ann", []Property{{"textures", "dg==", "cw=="}}, true}, {Name: "NameOfSeventeen17"},
		}},
		TabList{hi, nil},
		AddTeam{"t", true, []string{"Ann"}, ""}, AddTeam{Team: "u"},
		AddEntity{8, id, "player", at, 90, -45, 0}, AddEntity{Entity: 9, Type: "minecraft:text_display"},
		AddEntity{Entity: 10, Type: "painting"},
		AddEntity{Entity: 11, Type: "block_display"}, AddEntity{Entity: 12, Type: "interaction"},
		AddEntity{Entity: 300, Type: "item_display"},
		MoveEntity{Entity: 8, From: at, To: Vec3{2, 64, -3}, OnGround: true},
		MoveEntity{8, at, Vec3{2, 64, -3}, 90, -45, true, false, 2},
		TeleportEntity{8, at, 90, -45, true}, RotateHead{8, 90}, SwingArm{8},
		SetPassengers{9, []int32{7}}, SetReach{7, 64, 0},
		Metadata{8, []Field{Flags(Crouching), Silent(true), NoGravity(true), Pose(true), SkinParts(0x7F)}},
		Metadata{9, []Field{
			StartDelay(0), TransformDuration(2), Translation(1, 2, 3), Scale(4, 5, 6), LeftRotation(0, 1, 0, 0),
			Billboard(PivotVertical), Brightness(15, 15), DisplayText(hi), LineWidth(400),
			Background(0xFF102030), TextFlags(TextAlignLeft),
		}},
		Metadata{300, []Field{DisplayItem("stone", true), DisplayView(ViewGUI)}},
		Metadata{12, []Field{InteractionWidth(1), InteractionHeight(2)}},
		RemoveEntities{[]int32{8, 300}}, RemovePlayers{[]uuid.UUID{id}},
		Sound{"block.note_block.harp", CategoryRecords, at, 1, 0.5},
		EntitySound{"minecraft:ui.toast.in", CategoryMaster, 7, 1, 2},
		StopMusic{}, Particles{"note", at, Vec3{1, 2, 3}, 0.5, 4},
		AddBossBar{id, hi, 0.5, BarGreen}, BossBarProgress{id, float32(math.NaN())},
		BossBarTitle{id, hi}, RemoveBossBar{id},
		AddObjective{"o", hi}, RetitleObjective{"o", hi}, ShowSidebar{"o"},
		SetScore{"o", "k", 3, hi, nil}, SetScore{"o", "k", 3, nil, hi},
		ResetScore{"o", "k"}, RemoveObjective{"o"},
		OpenMenu{1, 3, hi}, MenuContent{1, []*Item{&sword, nil}},
		CloseMenu{1},
		SetBlocks{[]BlockChange{{bell, "bell"}}},
		SetBlocks{[]BlockChange{{BlockPos{15, 64, -16}, "stone"}, {BlockPos{0, 79, -2}, "wheat[age=7]"}}},
		RingBell{bell}, CrackBlock{400, bell, 10}, ShatterBlock{bell, "diamond_ore"},
		AddEntity{Entity: 20, Type: "wolf"}, AddEntity{Entity: 21, Type: "villager"},
		AddEntity{Entity: 22, Type: "fishing_bobber", Owner: 7},
		MobState{Entity: 20, Type: "wolf", Sitting: true, Angry: true, Begging: true},
		MobState{Entity: 21, Type: "villager", ShakingHead: true, Lying: true},
		MobState{Entity: 22, Type: "fishing_bobber", Biting: true},
		HoldItems{21, "stone", ""}, Hurt{20}, Die{20},
		BundleDelimiter{}, AddEntity{Entity: 23, Type: "item"}, Metadata{23, []Field{DroppedItem("stone")}},
		BundleDelimiter{}, SetVelocity{23, Vec3{0.5, -0.25, 2}}, CollectItem{23, 7},
		Metadata{11, []Field{DisplayBlock("oak_stairs[facing=east]")}},
		MenuContent{Items: []*Item{{Name: "stone", Count: 70, CanBreak: []string{"stone", "wheat"}, MapID: 1}}},
		MapData{1, &MapArrow{64, 0.5, -90}, []byte{4, 5, 6, 7}, 126, 3, 2},
		HeldSlot{4},
	}
}

// The file holds each packet's id and fields, or their hash when they are long.
// After a deliberate change, run with UPDATE=1 and check the difference against a second source.
func TestPinnedBytes(t *testing.T) {
	const path = "testdata/clientbound.txt"
	var got []string
	pin := func(name string, v *Version, b []byte) {
		if len(b) > 512 {
			got = append(got, fmt.Sprintf("%s %d sha256:%x", name, v.Number, sha256.Sum256(b)))
		} else {
			got = append(got, fmt.Sprintf("%s %d %x", name, v.Number, b))
		}
	}
	all := NewVersions().All()
	for _, p := range everyPacket() {
		for _, v := range all {
			pin(strings.TrimPrefix(fmt.Sprintf("%T", p), "protocol."), v, encoded(t, v, p))
		}
	}
	for _, v := range all {
		for _, knownPack := range []bool{true, false} {
			if frames, ok := v.Registries(knownPack); ok {
				pin(fmt.Sprintf("Registries(%t)", knownPack), v, bytes.Join(unframe(v, frames), nil))
			}
		}
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(file)), "\n")
	if len(got) != len(want) {
		t.Fatalf("%d packets, but %s has %d", len(got), path, len(want))
	}
	for i := range got {
		if got[i] != strings.TrimSpace(want[i]) {
			t.Errorf("%s:%d\n got %s\nwant %s", path, i+1, got[i], want[i])
		}
	}
}

// No outside library speaks these two versions, so their differences are spelled out field by field.
func TestLayoutsOfTheNewestVersions(t *testing.T) {
	const (
		world    = " 13 6d696e6563726166743a6f766572776f726c64 "
		position = " 3ff0000000000000 4000000000000000 4008000000000000 "
		empty    = " 080000 "
	)
	at := Vec3{1, 2, 3}
	join := Join{Entity: 7, MaxPlayers: 20, ViewDistance: 6}
	for _, c := range []struct {
		number int32
		packet Packet
		want   string
	}{
		{776, join, "31 00000007 00 01" + world + "14 06 06 00 01 00 00" + world +
			"0000000000000000 02 ff 00 01 00 00 3f 00 01"},
		{777, join, "32 00000007 00 01" + world + "14 06 06 00 01 00 00" + world +
			"0000000000000000 02 00 00 01 00 00 3f 00 01"},
		{776, AddTeam{"t", true, nil, ""}, "6d 0174 00" + empty + empty + empty + "01 01 00 00 00"},
		{776, AddTeam{"t", true, nil, "gold"}, "6d 0174 00" + empty + empty + empty + "01 01 01 06 00 00"},
		{776, RemoveTeam{"t"}, "6d 0174 01"},
		{777, AddTeam{"t", false, nil, ""}, "6f 0174 00" + empty + empty + empty + "00 01 00 00 00"},
		{777, MoveEntity{Entity: 8, To: at, OnGround: true}, "36 08 03 01 1000 2000 3000"},
		{777, MoveEntity{8, Vec3{}, at, 90, -45, true, false, 2}, "37 08 02 02 1000 2000 3000 40 e0"},
		{777, TeleportEntity{8, at, 90, -45, true}, "23 08 00" + position + "42b40000 c2340000 01"},
		{777, SwingArm{8}, "7b 08 00 01 06"},
		{776, Particles{"note", at, Vec3{}, 1, 4},
			"2f 00 00" + position + "00000000 00000000 00000000 3f800000 00000004 41"},
		{777, Particles{"note", at, Vec3{}, 1, 4},
			"30 44 00 00" + position + "00000000 00000000 00000000 3f800000 3f800000 3f800000 04 00"},
		{777, SetReach{7, 2, 1}, "8601 07 03 07 0000000000000000 00 08 4000000000000000 00 0d 3ff0000000000000 00"},
		{777, Metadata{9, []Field{Scale(1, 1, 1), Pose(true)}}, "65 09 0c 27 3f800000 3f800000 3f800000 06 14 05 ff"},
		{777, updateTags{}, "0e"},
		{777, OfferPacks{}, "0f 04 09 6d696e656372616674 04 636f7265 04 32362e33"},
	} {
		got, want := encoded(t, version(t, c.number), c.packet), unhex(t, c.want)
		switch c.packet.(type) {
		case updateTags, OfferPacks: // Their ids moved; the rest is long.
			got = got[:len(want)]
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%T on %d\n got %x\nwant %x", c.packet, c.number, got, want)
		}
	}
}

func TestUnknownNamesGetFallbacks(t *testing.T) {
	for _, v := range NewVersions().All() {
		for _, pair := range [][2]Packet{
			{AddEntity{Entity: 1, Type: "jabberwock"}, AddEntity{Entity: 1, Type: "pig"}},
			{MenuContent{Items: []*Item{{Name: "vorpal_sword"}}}, MenuContent{Items: []*Item{{Name: "barrier"}}}},
			{MenuContent{Items: []*Item{{Name: "chain"}}}, MenuContent{Items: []*Item{{Name: "minecraft:iron_chain"}}}},
			{Particles{Name: "dust"}, Particles{Name: "crit"}},
			{Particles{Name: "-"}, Particles{Name: "crit"}},
		} {
			if !bytes.Equal(encoded(t, v, pair[0]), encoded(t, v, pair[1])) {
				t.Errorf("on %d, %+v is not sent as %+v", v.Number, pair[0], pair[1])
			}
		}
		for _, name := range []string{"", "My Piano.ogg", "a:b:c", "a/b:c", "é"} {
			if frames := v.Append(v.Append(nil, Sound{Name: name}), EntitySound{Name: name}); len(frames) > 0 {
				t.Errorf("on %d, sound %q was sent", v.Number, name)
			}
		}
	}
}

func TestLookups(t *testing.T) {
	old, next := version(t, 767), version(t, 775)
	for name, ok := range map[string]bool{
		"item":    old.HasItem("minecraft:mace") && !old.HasItem("copper_sword") && next.HasItem("copper_sword"),
		"entity":  old.HasEntity("villager") && !old.HasEntity("happy_ghast") && next.HasEntity("happy_ghast"),
		"trumpet": !version(t, 774).HasTrumpet() && next.HasTrumpet(),
		"login":   old.ClientboundID(Login, "login_finished") == 2 && old.ClientboundID(Login, "nothing") == -1,
		"status":  next.ServerboundName(Status, 1) == "ping_request" && next.ServerboundName(Status, 2) == "",
		"maps":    version(t, 777).HasItem("swamp_hut_map") && !version(t, 777).HasItem("swamp_explorer_map"),
	} {
		if !ok {
			t.Errorf("%s lookup is wrong", name)
		}
	}
	if _, ok := NewVersions().Get(778); ok {
		t.Error("778 is not supported")
	}
}

func TestRegistryDataExistsUpTo775(t *testing.T) {
	for _, v := range NewVersions().All() {
		if _, ok := v.Registries(false); ok != (v.Number <= 775) {
			t.Errorf("on %d, full registries: %t", v.Number, ok)
		} else if ok != (v.Number <= NewVersions().Advertised(-1)) {
			t.Errorf("a proxy is not given the last version with data, going by %d", v.Number)
		}
	}
}

// A build's check for stand-ins stops at the first version that has all its blocks.
func TestNoVersionDropsABlock(t *testing.T) {
	all := NewVersions().All()
	for i, v := range all[1:] {
		for name := range all[i].tables().blocks {
			if _, ok := v.Block(name); !ok {
				t.Errorf("%d has no %s", v.Number, name)
			}
		}
	}
}

func TestMovesDoNotDriftAndFarOnesTeleport(t *testing.T) {
	v := version(t, 774)
	var from Vec3
	sum := 0
	for range 1000 {
		to := Vec3{X: from.X - 0.0301}
		sum += int(wire.NewReader(encoded(t, v, MoveEntity{Entity: 1, From: from, To: to})[2:]).Int16())
		from = to
	}
	if want := int(math.Round(-30.1 * 4096)); sum != want {
		t.Errorf("moved %d 4096ths, want %d", sum, want)
	}
	far := Vec3{Z: 8}
	teleport := encoded(t, v, TeleportEntity{Entity: 1, To: far, Yaw: 9})
	if !bytes.Equal(encoded(t, v, MoveEntity{Entity: 1, To: far, Yaw: 9}), teleport) {
		t.Error("a move of 8 blocks is not a teleport")
	}
}

func TestSharedEncodesOncePerVersion(t *testing.T) {
	shared := NewShared(Ping{1}, Chunk{})
	var group sync.WaitGroup
	for _, v := range NewVersions().All() {
		for range 4 {
			group.Go(func() {
				frames := shared.Frames(v)
				want := v.Append(v.Append(nil, Ping{1}), Chunk{})
				if !bytes.Equal(frames, want) || &frames[0] != &shared.Frames(v)[0] {
					t.Errorf("on %d, the frames are wrong or were made again", v.Number)
				}
			})
		}
	}
	group.Wait()
}

func hotPackets() []Packet {
	return []Packet{
		&Metadata{9, []Field{
			StartDelay(0), TransformDuration(2), Translation(1, 2, 3), Background(1),
			DisplayText(text.Text{{Text: "12", Color: "gold"}}),
		}},
		&Metadata{9, []Field{DisplayItem("stone", true)}},
		&MoveEntity{Entity: 8, To: Vec3{X: 1}, Turned: true},
		&EntitySound{"block.note_block.harp", CategoryRecords, 7, 1, 1},
		&AddEntity{Entity: 9, Type: "text_display"},
	}
}

func TestHotPacketsDoNotAllocate(t *testing.T) {
	buf := make([]byte, 0, 1024)
	for _, v := range NewVersions().All() {
		for _, p := range hotPackets() {
			if n := testing.AllocsPerRun(100, func() { v.Append(buf, p) }); n > 0 {
				t.Errorf("%T on %d allocates %v times", p, v.Number, n)
			}
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	v, buf := version(b, 777), make([]byte, 0, 1<<17)
	for _, p := range append(hotPackets(), Chunk{}) {
		b.Run(fmt.Sprintf("%T", p), func(b *testing.B) {
			for b.Loop() {
				buf = v.Append(buf[:0], p)
			}
			b.ReportMetric(float64(len(buf)), "bytes")
		})
	}
}

func BenchmarkLoadTables(b *testing.B) {
	for b.Loop() {
		loadTables(777)
	}
}
