package gateway_test

import (
	"errors"
	"reflect"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	p "github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// connPair is a strict client standing on a stone floor, and the server's end of its connection.
type connPair struct {
	*testing.T
	*testclient.Client
	server *gateway.Conn
}

const ownEntity = 7

func withConnPair(t *testing.T, test func(connPair)) {
	for _, number := range testclient.Protocols() {
		t.Run(strconv.Itoa(number), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				e := connectPair(t, testclient.Options{Protocol: number})
				test(e)
				if err := e.Err(); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func listenForPairs(t *testing.T) (*testclient.Listener, <-chan *gateway.Conn) {
	joined := make(chan *gateway.Conn, 1)
	g, err := gateway.New(gateway.Options{
		Auth: auth.Offline, Versions: p.NewVersions(),
		Status: func() gateway.Status { return gateway.Status{} },
		Admit:  func(gateway.Profile) text.Text { return nil },
		Join:   func(c *gateway.Conn) { joined <- c },
		Say:    func(_, key string, _ ...string) text.Text { return text.Plain(key) },
	})
	if err != nil {
		t.Fatal(err)
	}
	listener := testclient.NewListener()
	go func() { _ = g.Serve(listener) }()
	t.Cleanup(g.Close)
	return listener, joined
}

func connectPair(t *testing.T, options testclient.Options) connPair {
	listener, joined := listenForPairs(t)
	options.Name, options.Quiet = "Ada", true
	client, err := testclient.Join(listener.Dial(testclient.Link{}), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	e := connPair{t, client, <-joined}
	packets := []p.Packet{
		p.Join{Entity: ownEntity, MaxPlayers: 20, ViewDistance: 4, Online: true},
		p.PlayerPosition{Teleport: 1, At: p.Vec3{X: 0.5, Y: 64, Z: 0.5}},
		p.AwaitChunks{}, p.FullHealth{}, p.ChunkCenter{},
	}
	for i := range int32(25) {
		packets = append(packets, p.Chunk{
			X: i%5 - 2, Z: i/5 - 2, Low: 63, High: 63, Palette: []string{"stone"},
			Index: func(_, _, _ int) uint16 { return 0 },
		})
	}
	e.deliver(packets...)
	e.server.Drain(nil)
	return e
}

func (e connPair) deliver(packets ...p.Packet) {
	e.Helper()
	for _, packet := range packets {
		e.server.Send(packet)
	}
	e.server.Flush()
	synctest.Wait()
	if err := e.Err(); err != nil {
		e.Fatal(err)
	}
}

func (e connPair) entity(id int) testclient.Entity {
	e.Helper()
	entity, ok := e.Entity(id)
	if !ok {
		e.Fatalf("no entity %d", id)
	}
	return entity
}

func decodes[T any](e connPair, got, want T) {
	e.Helper()
	if !reflect.DeepEqual(got, want) {
		e.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestEveryPacketOfFullRegistries(t *testing.T) {
	for _, number := range []int{767, 774, 775} {
		synctest.Test(t, func(t *testing.T) {
			e := connectPair(t, testclient.Options{Protocol: number, FullRegistries: true})
			decodes(e, e.BlockAt(0, 63, 0).Name, "stone")
		})
	}
}

func TestEveryPacketOfARefusedConfiguration(t *testing.T) {
	for _, number := range []int{776, 777} {
		synctest.Test(t, func(t *testing.T) {
			listener, _ := listenForPairs(t)
			options := testclient.Options{Protocol: number, FullRegistries: true}
			_, err := testclient.Join(listener.Dial(testclient.Link{}), options)
			if refusal, ok := errors.AsType[*testclient.Refusal](err); !ok || refusal.Reason == "" {
				t.Errorf("got %v, want a refusal with words", err)
			}
		})
	}
}

func TestEveryPacketOfTheLevel(t *testing.T) {
	withConnPair(t, func(e connPair) {
		at := p.Vec3{X: -3.5, Y: 70, Z: 9.25}
		e.deliver(p.Abilities{Invulnerable: true}, p.SpawnPosition{X: -5, Y: -60, Z: 300}, p.FixedTime{Ticks: p.Noon},
			p.PlayerPosition{Teleport: 300, At: at, Yaw: 90, Pitch: -10})
		decodes(e, e.Player(), testclient.Player{
			EntityID: ownEntity, Position: testclient.Vec(at), Eye: testclient.Vec(at).Add(testclient.Vec{Y: 1.62}),
			Yaw: 90, Pitch: -10,
			GameMode: "adventure", OnlineMode: e.Protocol() >= 776, Invulnerable: true,
			FlySpeed: float64(float32(0.05)), WalkSpeed: float64(float32(0.1)), Teleports: 2,
		})
		decodes(e, e.World(), testclient.World{
			Dimension: "overworld", ViewDistance: 4, Chunks: 25,
			Spawn: testclient.Vec{X: -5, Y: -60, Z: 300}, TimeOfDay: 6000,
		})
		decodes(e, e.server.Drain(nil)[0].ID, 300)

		e.deliver(p.ChunkCenter{X: 3, Z: -2}, p.Chunk{X: 10, Z: -9})
		decodes(e, e.BlockAt(160, 0, -144).Name, "air")
		e.deliver(p.ForgetChunk{X: 10, Z: -9})
		decodes(e, e.BlockAt(160, 0, -144), testclient.Block{})
	})
}

func TestEveryPacketOfChunksWithAnyPalette(t *testing.T) {
	withConnPair(t, func(e connPair) {
		palette := []string{"air", "water"}
		instruments := []string{
			"harp", "basedrum", "snare", "hat", "bass", "flute", "bell", "guitar", "chime", "xylophone", "bit", "banjo",
		}
		for _, instrument := range instruments {
			for note := range 25 {
				palette = append(palette, "note_block[instrument="+instrument+",note="+strconv.Itoa(note)+"]")
			}
		}
		for _, size := range []int{1, 2, 16, 17, 33, 256, 257, len(palette)} {
			index := func(x, y, z int) uint16 { return uint16((x&15 + z&15*16 + (y+64)*259) % size) }
			e.deliver(p.Chunk{X: -2, Z: 2, Palette: palette[:size], Index: index, Low: -64, High: -40})
			for i := 0; i < 16*16*25; i += 7 {
				x, y, z := -32+i&15, -64+i>>8, 32+i>>4&15
				want, _ := e.server.Version().Block(palette[index(x, y, z)])
				if got := e.BlockAt(x, y, z); got.State != int(want) || index(x, y, z) > 1 && got.Name != "note_block" {
					e.Fatalf("with %d kinds, block %d %d %d is %v, want state %d", size, x, y, z, got, want)
				}
			}
		}
	})
}

func TestEveryPacketOfChatAndCommands(t *testing.T) {
	withConnPair(t, func(e connPair) {
		e.deliver(p.Commands{Roots: []p.CommandNode{
			{Name: "play", Executable: true, Children: []p.CommandNode{
				{Name: "game", Kind: p.Word, Executable: true, Suggests: true},
			}},
			{Name: "say", Children: []p.CommandNode{{Name: "words", Kind: p.Greedy, Executable: true}}},
		}}, p.SystemChat{Text: text.Text{
			{Text: "héllo 🎉 ", Color: "gold", Bold: true, Underlined: true},
			{Text: "[Play]", Color: "#12ABEF", Italic: true, Strikethrough: true, Obfuscated: true,
				Link: &text.Link{Command: "/play wave", Hover: text.Plain("Go")}},
		}}, p.SystemChat{})
		decodes(e, e.Chat()[0].Spans, testclient.Text{
			{Text: "héllo 🎉 ", Color: "gold", Bold: true, Underlined: true},
			{Text: "[Play]", Color: "#12ABEF", Italic: true, Strikethrough: true, Obfuscated: true,
				Command: "/play wave", Hover: "Go"},
		})
		decodes(e, e.Chat()[1].Text, "")
		decodes(e, e.CommandTree().Child("play").Child("game").AsksServer, true)
		parses := []bool{e.Parses("play"), e.Parses("play a b"), e.Parses("say"), e.Parses("say a é")}
		decodes(e, parses, []bool{true, false, false, true})

		time.AfterFunc(time.Millisecond, func() {
			asked := e.server.Drain(nil)[0]
			decodes(e, asked.Kind, p.KindSuggest)
			e.server.Send(p.Suggestions{
				ID: asked.ID, Typed: asked.Text, From: len("/say 🎉 "), Matches: []string{"wave", "wheel"},
			})
			e.server.Flush()
		})
		got, err := e.Complete("/say 🎉 w")
		decodes(e, err, nil)
		decodes(e, got, testclient.Suggestions{Start: 8, Length: 1, Matches: []string{"wave", "wheel"}})
	})
}

func TestEveryPacketOfTheScreen(t *testing.T) {
	withConnPair(t, func(e connPair) {
		bar := uuid.UUID{1}
		e.deliver(p.ActionBar{Text: text.Styled("&aGo")}, p.TitleTimes{FadeIn: 1, Stay: 20, FadeOut: 3},
			p.Subtitle{Text: text.Plain("small")},
			p.Title{Text: text.Plain("BIG")}, p.TabList{Header: text.Plain("top"), Footer: text.Plain("bottom")},
			p.AddBossBar{ID: bar, Title: text.Plain("Round 1"), Progress: 1, Color: p.BarPurple})
		header, footer := e.TabText()
		decodes(e, []string{e.ActionBar(), header, footer}, []string{"Go", "top", "bottom"})
		decodes(e, e.Title(), testclient.Title{
			Title: "BIG", Subtitle: "small", FadeIn: 1, Stay: 20, FadeOut: 3, At: time.Now(),
		})
		decodes(e, e.BossBars(), []testclient.BossBar{{UUID: bar, Title: "Round 1", Progress: 1, Color: "purple"}})
		e.deliver(p.ClearTitles{}, p.BossBarProgress{ID: bar, Progress: 0.25},
			p.BossBarTitle{ID: bar, Title: text.Plain("Round 2")})
		decodes(e, e.Title(), testclient.Title{})
		decodes(e, e.BossBars(), []testclient.BossBar{{UUID: bar, Title: "Round 2", Progress: 0.25, Color: "purple"}})
		e.deliver(p.RemoveBossBar{ID: bar})
		decodes(e, len(e.BossBars()), 0)
	})
}

func TestEveryPacketOfTheScoreboard(t *testing.T) {
	withConnPair(t, func(e connPair) {
		e.deliver(p.AddObjective{Objective: "o", Title: text.Plain("Old")}, p.ShowSidebar{Objective: "o"},
			p.RetitleObjective{Objective: "o", Title: text.Plain("Scores")},
			p.SetScore{Objective: "o", Key: "a", Order: -1, Label: text.Plain("Last")},
			p.SetScore{Objective: "o", Key: "b", Order: 5, Label: text.Plain("Ada"), Value: text.Plain("12 ♥")},
			p.SetScore{Objective: "o", Key: "c", Order: 3}, p.ResetScore{Objective: "o", Key: "c"},
			p.AddTeam{Team: "t", HideNames: true, Members: []string{"Ada", "Bo"}}, p.AddTeam{Team: "u"},
			p.AddTeam{Team: "v", Color: "gold"}, p.RemoveTeam{Team: "v"})
		decodes(e, e.Sidebar(), testclient.Sidebar{Title: "Scores", Lines: []testclient.SidebarLine{
			{Text: "Ada", Value: "12 ♥", Score: 5}, {Text: "Last", Score: -1},
		}})
		decodes(e, e.Teams(), map[string]testclient.Team{
			"t": {NameTags: "never", Collision: "never", Members: []string{"Ada", "Bo"}},
			"u": {NameTags: "always", Collision: "never"},
		})
		e.deliver(p.ShowSidebar{})
		decodes(e, e.Sidebar(), testclient.Sidebar{})
		e.deliver(p.RemoveObjective{Objective: "o"}, p.AddObjective{Objective: "o"})
	})
}

func TestEveryPacketOfPlayers(t *testing.T) {
	withConnPair(t, func(e connPair) {
		id := uuid.UUID{9}
		e.deliver(p.AddPlayers{Players: []p.PlayerInfo{{
			UUID: id, Name: "Bo", Listed: true,
			Properties: []p.Property{{Name: "textures", Value: "skin", Signature: "signed"}},
		}}}, p.AddEntity{Entity: 300, UUID: id, Type: "player", At: p.Vec3{X: 1, Y: 64, Z: 2}},
			p.Metadata{Entity: 300, Fields: []p.Field{p.Flags(p.Crouching), p.Pose(true), p.SkinParts(0x7f)}},
			p.SwingArm{Entity: 300}, p.RotateHead{Entity: 300, Yaw: -45},
			p.SetReach{Entity: ownEntity, Blocks: 6, Entities: 20})
		tab := e.TabList()[0]
		decodes(e, tab.Profile, testclient.Profile{
			UUID: id, Name: "Bo",
			Properties: []testclient.Property{{Name: "textures", Value: "skin", Signature: "signed"}},
		})
		decodes(e, tab.Listed && tab.Hat, true)
		bo, skin := e.entity(300), 16
		if e.Protocol() < 773 {
			skin = 17
		}
		decodes(e, []int{bo.Metadata[0].Int, bo.Metadata[6].Int, bo.Metadata[skin].Int, bo.Swings, int(bo.HeadYaw)},
			[]int{0x02, 5, 0x7f, 1, -45})
		decodes(e, e.entity(ownEntity).Attributes, map[string]float64{
			"block_break_speed": 0, "block_interaction_range": 6, "entity_interaction_range": 20,
		})
		e.deliver(p.RemoveEntities{Entities: []int32{300}}, p.RemovePlayers{UUIDs: []uuid.UUID{id}})
		decodes(e, len(e.Entities())+len(e.TabList()), 0)
	})
}

func TestEveryPacketOfMovingEntities(t *testing.T) {
	withConnPair(t, func(e connPair) {
		at := p.Vec3{X: -12, Y: 64, Z: 2}
		for i, kind := range []string{"villager", "fox", "wolf", "cat", "parrot", "rabbit", "pig", "allay", "axolotl"} {
			id := int32(20 + i)
			added := p.AddEntity{Entity: id, Type: kind, At: at, Yaw: 90, Pitch: -45}
			e.deliver(added, p.Metadata{Entity: id, Fields: []p.Field{
				p.Silent(true), p.NoGravity(true),
			}})
			got := e.entity(20 + i)
			decodes(e, got.Type, kind)
			decodes(e, []int{got.Metadata[4].Int, got.Metadata[5].Int}, []int{1, 1})
		}
		isAt := func(want p.Vec3, yaw, pitch float64) {
			e.Helper()
			got := e.entity(20)
			decodes(e, got.Position, testclient.Vec(want))
			decodes(e, []float64{got.Yaw, got.Pitch}, []float64{yaw, pitch})
		}
		isAt(at, 90, -45)
		for _, step := range []p.MoveEntity{
			{To: p.Vec3{X: -11.75, Y: 63.5, Z: 9}, Yaw: 90, Pitch: -45},
			{To: p.Vec3{X: -11, Y: 64, Z: 8}, Yaw: -90, Pitch: 45, Turned: true, Ticks: 2},
			{To: p.Vec3{X: 10, Y: 64, Z: 8}, Yaw: -90, Pitch: 45},
			{To: p.Vec3{X: 11, Y: 64, Z: 8}, Yaw: -90, Pitch: 45},
		} {
			step.Entity, step.From, at = 20, at, step.To
			e.deliver(step)
			isAt(at, float64(step.Yaw), float64(step.Pitch))
		}
		from, to := p.Vec3{X: 3, Y: 65, Z: 3}, p.Vec3{X: 4, Y: 65, Z: 3}
		e.deliver(p.TeleportEntity{Entity: 20, To: from, Yaw: 45, Pitch: 22.5})
		isAt(from, 45, 22.5)
		e.deliver(p.MoveEntity{Entity: 20, From: from, To: to})
		isAt(to, 45, 22.5)
		e.deliver(p.SetPassengers{Vehicle: 20, Passengers: []int32{ownEntity, 21}})
		decodes(e, e.entity(20).Passengers, []int{ownEntity, 21})
		e.deliver(p.SetPassengers{Vehicle: 20})
		decodes(e, e.Player().Vehicle, 0)
	})
}

func TestEveryPacketOfDisplays(t *testing.T) {
	withConnPair(t, func(e connPair) {
		for i, kind := range []string{"text_display", "item_display", "block_display", "interaction"} {
			e.deliver(p.AddEntity{Entity: int32(20 + i), Type: kind})
			decodes(e, e.entity(20+i).Type, kind)
		}
		e.deliver(p.Metadata{Entity: 20, Fields: []p.Field{
			p.StartDelay(-1), p.TransformDuration(2), p.Translation(4, 5, 6), p.Scale(7, 8, 9),
			p.LeftRotation(1, 2, 3, 4), p.Billboard(p.PivotVertical), p.Brightness(1, 2),
			p.DisplayText(text.Plain("Hi")), p.LineWidth(400), p.Background(0xff102030), p.TextFlags(p.TextAlignLeft),
		}}, p.Metadata{Entity: 21, Fields: []p.Field{p.DisplayItem("zombie_head", true), p.DisplayView(p.ViewGUI)}},
			p.Metadata{Entity: 23, Fields: []p.Field{p.InteractionWidth(2), p.InteractionHeight(3)}})
		sign, box := e.entity(20), e.entity(23)
		for index, want := range map[int]int{8: -1, 9: 2, 15: 1, 16: 1<<4 | 2<<20, 24: 400, 27: 8} {
			decodes(e, [2]int{index, sign.Metadata[index].Int}, [2]int{index, want})
		}
		decodes(e, sign.Metadata[13].Floats, [4]float64{1, 2, 3, 4})
		decodes(e, []testclient.Vec{sign.Translation, sign.Scale},
			[]testclient.Vec{{X: 4, Y: 5, Z: 6}, {X: 7, Y: 8, Z: 9}})
		decodes(e, sign.Background, 0xff102030)
		decodes(e, sign.Text, "Hi")
		decodes(e, e.entity(21).Item, testclient.Item{Type: "zombie_head", Count: 1, Glint: true})
		decodes(e, []int{e.entity(21).Metadata[24].Int, int(box.Width), int(box.Height)}, []int{6, 2, 3})
	})
}

func TestEveryPacketOfEffects(t *testing.T) {
	withConnPair(t, func(e connPair) {
		at, now := p.Vec3{X: -1.125, Y: 64, Z: 2.5}, time.Now()
		e.deliver(p.Sound{Name: "block.note_block.harp", Category: p.CategoryRecords, At: at, Volume: 3, Pitch: 0.5},
			p.EntitySound{Name: "minecraft:entity.player.levelup", Category: p.CategoryVoice,
				Entity: ownEntity, Volume: 1, Pitch: 2},
			p.Connect{Server: "hub"})
		decodes(e, e.Sounds(), []testclient.Sound{
			{Name: "block.note_block.harp", Category: "record", Position: testclient.Vec(at),
				Volume: 3, Pitch: 0.5, At: now},
			{Name: "entity.player.levelup", Category: "voice", Position: e.Player().Position,
				Entity: ownEntity, Volume: 1, Pitch: 2, At: now},
		})
		decodes(e, e.Payloads()[0].Channel, "brand")
		decodes(e, e.Payloads()[1], testclient.Payload{
			Channel: "bungeecord:main", Data: []byte("\x00\x07Connect\x00\x03hub"),
		})
		for i, name := range []string{"note", "crit", "heart", "totem_of_undying", "wax_on", "fishing"} {
			e.deliver(p.Particles{Name: name, At: at, Spread: p.Vec3{X: 1, Y: 2, Z: 3}, Speed: 0.5, Count: 200})
			decodes(e, e.Particles()[i], testclient.Particle{
				Name: name, Position: testclient.Vec(at), Spread: testclient.Vec{X: 1, Y: 2, Z: 3},
				Speed: 0.5, Count: 200, At: now,
			})
		}
	})
}

func TestEveryPacketOfMenus(t *testing.T) {
	withConnPair(t, func(e connPair) {
		star := p.Item{
			Name: "nether_star", Title: text.Styled("&6Play"),
			Lore: []text.Text{text.Plain("one"), text.Styled("two\nthree")}, Glint: true,
		}
		shown := testclient.Item{
			Type: "nether_star", Count: 1, Name: "Play", Lore: []string{"one", "two", "three"}, Glint: true,
		}
		content := p.MenuContent{Window: 127, Items: []*p.Item{{}, &star}}
		hotbar := append(make([]*p.Item, p.FirstHotbarSlot+8), &star)
		e.deliver(p.MenuContent{Window: p.InventoryWindow, Items: hotbar}, p.HeldSlot{Slot: 8},
			p.OpenMenu{Window: 127, Rows: 3, Title: text.Plain("Games")}, content)
		want := testclient.Menu{ID: 127, Title: "Games", Items: make([]testclient.Item, 27)}
		want.Items[1] = shown
		menu, _ := e.Menu()
		decodes(e, menu, want)
		decodes(e, e.Hotbar()[e.HeldSlot()], shown)

		decodes(e, e.ClickSlot(1), nil)
		e.wantEvents(p.Event{Kind: p.KindMenuClick, Window: 127, Slot: 1}, p.Event{Kind: p.KindHeldSlot, Slot: 8})
		decodes(e, e.Cursor(), shown)
		e.deliver(content)
		decodes(e, e.Cursor(), testclient.Item{})
		e.CloseMenu()
		e.wantEvents(p.Event{Kind: p.KindMenuClose, Window: 127})
		e.deliver(p.OpenMenu{Window: 1, Rows: 6}, p.CloseMenu{Window: 1})
		_, open := e.Menu()
		decodes(e, open, false)
	})
}

func TestEveryPacketOfTheConnection(t *testing.T) {
	withConnPair(t, func(e connPair) {
		for range 60 {
			time.Sleep(time.Second)
			e.deliver()
		}
		decodes(e, e.Count("keep_alive") >= 4 && e.Count("ping") > 0 && !e.server.Closed(), true)
		e.server.Kick(text.Styled("&cBye 👋"))
		<-e.Done()
		reason, _ := e.Disconnected()
		decodes(e, reason, "Bye 👋")
	})
}
