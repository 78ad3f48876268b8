package testclient

import (
	"bytes"
	"testing"
	"time"
)

func TestAnswersKeepAlivePingAndTeleport(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		before := s.BytesReceived()
		s.put("keep_alive", fields{}.i64(-7))
		s.put("ping", fields{}.i32(9))
		same(s, s.BytesReceived()-before, 16)
		at := Vec{1, 2, 3}
		s.place(at)
		move := fields{}.vec64(at).f32(0).f32(0)
		names, bodies := s.sent()
		same(s, names, "keep_alive pong accept_teleportation"+since(s, v777, " move_player_pos_rot", ""))
		same(s, bodies[:3], []fields{fields{}.i64(-7), fields{}.i32(9), fields{5}.raw(since(s, v777, nil, move))})
	})
}

func TestBundleShowsAllOrNothing(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.put("bundle_delimiter", nil)
		s.say(plain("one"))
		same(s, len(s.Chat()), 0)
		s.put("bundle_delimiter", nil)
		same(s, len(s.Chat()), 1)
	})
}

func TestBlocksAreReadFromChunksAndUpdates(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		// Two bits are announced, and read as four. Every other block is stone.
		blocks := fields{2, 2, 0, stoneID}.raw(since(s, v770, fields{}.varInt(256), nil)).
			raw(bytes.Repeat([]byte{0x10}, 2048))
		s.put("level_chunk_with_light", s.chunk(-1, 0, s.section(2048, blocks), 24, s.light(8, lightBytes)))
		s.put("block_update", fields{}.blockPos(blockPos{-3, -5, 2}).varInt(2))
		got := []Block{
			s.BlockAt(-16, 63, 0), s.BlockAt(-15, 63, 0), s.BlockAt(-3, -5, 2),
			s.BlockAt(0, 999, 0), s.BlockAt(99, 0, 0),
		}
		same(s, got, []Block{{"air", 0, ""}, {"stone", 1, ""}, {"granite", 2, ""}, {"air", 0, ""}, {}})
	})
}

func TestTextIsInheritedAndSurrogatesJoin(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		child := compound(member("text", plain("\xed\xa0\xbc\xed\xbe\x89\xc0\x80")), member("bold", fields{tagByte, 1}))
		extra := fields{tagList, tagCompound}.i32(1).raw(child[1:])
		s.say(compound(member("text", plain("é")), member("color", plain("gold")), member("extra", extra)))
		line, _ := s.FindChat("🎉")
		same(s, line.Spans, Text{{Text: "é", Color: "gold"}, {Text: "🎉\x00", Color: "gold", Bold: true}})
	})
}

func TestClickableCommandMayPrecedeTheTree(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.say(s.clickable("/vote"))
		s.faults(s.ClickChat("here"), "does not parse")
		s.declare("vote")
		same(s, s.Err(), nil)
		same(s, s.ClickChat("here"), nil)
		same(s, s.expect("chat_command").str(99), "vote")
		s.faults(s.ClickChat("there"), "nothing clickable")
	})
}

func TestCommandsParse(t *testing.T) {
	argument := func(parser string) *CommandNode {
		return &CommandNode{Name: parser, Children: []*CommandNode{{Parser: parser, Executable: true, min: 1, max: 4}}}
	}
	word := argument("word")
	word.Children = append(word.Children, &CommandNode{Name: "hidden"})
	tree := commands{root: &CommandNode{Children: []*CommandNode{
		word, argument("greedy"), argument("integer"), argument("bool"), argument("phrase"),
		{Name: "alias", redirect: word},
	}}}
	for command, want := range map[string]bool{
		"/word a-1": true, "word": false, "word ": false, "word é": false, "word a b": false,
		"word hidden": false, "alias a": true,
		"greedy é b": true, "integer 4": true, "integer 5": false, "bool true": true, "bool yes": false,
		`phrase "a b"`: true, "": false, "other": false,
	} {
		if tree.parses(command) != want {
			t.Errorf("%q parses: %v", command, !want)
		}
	}
}

func TestTitlesAndActionBarFade(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.put("set_subtitle_text", plain("small"))
		s.put("set_title_text", plain("one"))
		s.put("set_action_bar_text", plain("bar"))
		wait(2999 * time.Millisecond)
		same(s, []string{s.ActionBar(), s.Title().Subtitle}, []string{"bar", "small"})
		wait(2001 * time.Millisecond)
		same(s, []string{s.ActionBar(), s.Title().Title}, []string{"", ""})
		s.put("set_title_text", plain("two"))
		same(s, []string{s.Titles()[0].Subtitle, s.Titles()[1].Subtitle}, []string{"small", ""})
	})
}

func TestSidebarIsSortedAndFormatted(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.put("set_objective", fields{}.str("o").u8(0).raw(plain("Scores")).raw(fields{0, 1, 0}))
		s.put("set_display_objective", fields{1}.str("o"))
		s.put("set_score", fields{}.str("Bo").str("o").raw(fields{1, 0, 0}))
		s.put("set_score", fields{}.str("ada").str("o").raw(fields{1, 0, 1, 1}).raw(compound()))
		s.put("set_score", fields{}.str("#hidden").str("o").raw(fields{5, 0, 0}))
		s.put("set_score", fields{}.str("key").str("o").raw(fields{2, 1}).raw(plain("Label")).
			raw(fields{1, 2}).raw(plain("x")))
		s.addTeam("Bo")
		same(s, s.Sidebar(), Sidebar{"Scores", []SidebarLine{{"Label", "x", 2}, {"ada", "1", 1}, {"<Bo>", "", 1}}})
		same(s, s.Teams()["t"], Team{"Team", "<", ">", "gold", "never", "always", []string{"Bo"}})
	})
}

func TestItemNamesAreItalicUnlessTurnedOff(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		upright := compound(member("text", plain("b")), member("italic", fields{tagByte, 0}))
		s.put("container_set_slot", fields{0, 0}.i16(36).raw(s.stack(s.component("custom_name").raw(plain("a")))))
		s.put("container_set_slot", fields{0, 0}.i16(37).raw(s.stack(s.component("custom_name").raw(upright))))
		same(s, s.Hotbar()[:2], []Item{
			{Type: "stick", Count: 1, Name: "a", Italic: true}, {Type: "stick", Count: 1, Name: "b"},
		})
	})
}

func TestDisplayInterpolation(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		restart := s.field(indexStartDelay, "int").u8(0)
		slide := func(x float64, ticks int) fields {
			return s.field(indexDuration, "int").u8(ticks).raw(s.field(indexTranslation, "vector3")).vec32(Vec{X: x})
		}
		after := func(ticks time.Duration, x float64) {
			s.Helper()
			wait(ticks * Tick)
			e, _ := s.Entity(2)
			same(s, e.Translation.X, x)
		}
		s.spawn(2, "text_display", Vec{})
		s.setData(2, slide(0, 0))
		s.setData(2, restart, slide(4, 8))
		after(1, 4) // the first state did not live through a tick

		s.setData(2, restart, slide(12, 8))
		after(2, 6)
		after(2, 8)
		s.setData(2, restart, slide(0, 4))
		after(1, 6) // from where it was
		after(9, 0)

		s.setData(2, slide(8, 8))
		after(0, 8) // nothing restarted it
		after(1, 8)

		s.setData(2, s.field(indexStartDelay, "int").u8(2), slide(0, 2),
			s.field(indexScale, "vector3").vec32(Vec{3, 1, 1}))
		after(2, 8)
		after(1, 4)
		e, _ := s.Entity(2)
		same(s, e.Scale, Vec{2, 1, 1})

		s.setData(2, s.field(indexTeleportDuration, "int").u8(4))
		s.put("teleport_entity", fields{2}.vec64(Vec{Y: 8}).raw(make(fields, since(s, v768, 3, 37))))
		wait(Tick)
		same(s, s.Entities("text_display")[0].Position, Vec{Y: 2})
	})
}

func TestTeleportLeavesTheBaseOfRelativeMovesFrom774(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.spawn(2, "pig", Vec{})
		s.put("teleport_entity", fields{2}.vec64(Vec{X: 5}).raw(make(fields, since(s, v768, 3, 37))))
		step := fields{}.i16(4096).i16(0).i16(0)
		s.put("move_entity_pos", since(s, v777, fields{2}.raw(step).u8(1), fields{2, 1}.raw(step)))
		same(s, s.Entities()[0].Position.X, since(s, v768, 6.0, 1.0))
	})
}

func TestASeatedPlayerStaysOnTheVehicleUntilItIsRemoved(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.spawn(2, "item_display", Vec{Y: 70})
		s.put("set_passengers", fields{2, 1, ownID})
		s.place(Vec{5, 5, 5})
		p := s.Player()
		same(s, []float32{float32(p.Vehicle), float32(p.Position.Y), float32(p.Eye.Y)}, []float32{2, 69.4, 71.02})
		same(s, s.ActionBar(), DismountHint)
		s.put("remove_entities", fields{1, 2})
		same(s, s.Player().Vehicle, 0)
	})
}

func TestTablesAgreeWithKnownIDs(t *testing.T) {
	// Block states; then the ids of text_display, player, vector3 and the note particle.
	for version, want := range map[int][]int{
		v767: {26684, 105, 128, 29, 52}, v774: {29671, 131, 155, 35, 56}, v775: {29873, 131, 155, 39, 58},
		v776: {32366, 132, 156, 39, 65}, v777: {35723, 135, 159, 39, 68},
	} {
		s := script{T: t}
		s.facts, _ = loadTables(version)
		got := []int{
			s.facts.blockStates(), s.id("entities", "text_display"), s.id("entities", "player"),
			s.id("serializers", "vector3"), s.id("particles", "note"),
		}
		same(t, got, want)
	}
}

func BenchmarkNewClient(b *testing.B) {
	conn, _ := Pipe(Link{})
	for b.Loop() {
		c, _ := newClient(conn, Options{})
		c.tables.block(1)
		c.tables.list("items")
	}
}
