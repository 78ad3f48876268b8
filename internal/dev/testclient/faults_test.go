package testclient

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

// mistake is something that a server gets wrong, and words from the fault that it must cause.
type mistake struct {
	fault string
	make  func(*script)
}

func sends(name string, body fields) func(*script) { return func(s *script) { s.put(name, body) } }

func says(members ...fields) func(*script) {
	return func(s *script) { s.say(compound(append(members, member("text", plain("a")))...)) }
}

func (s *script) faults(err error, words string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		s.Errorf("got %v, want a fault with %q", err, words)
	}
}

// inPlay shows that each mistake causes a fault in a client that had none.
func inPlay(t *testing.T, versions []int, mistakes []mistake) {
	for _, m := range mistakes {
		t.Run(m.fault, func(t *testing.T) {
			onVersions(t, versions, Options{Quiet: true}, func(s *script) {
				s.play()
				same(s, s.Err(), nil)
				m.make(s)
				s.faults(s.Err(), m.fault)
			})
		})
	}
}

func TestConnectionFaults(t *testing.T) {
	understated := fields{}.framed(make([]byte, 100), 64)
	understated[1]--
	for fault, frame := range map[string]fields{
		"below the threshold": fields{}.framed(make([]byte, 10), 1),
		"above the threshold": fields{}.framed(make([]byte, 100), 1000),
		"invalid header":      fields{}.blob(fields{}.varInt(100).str("not zlib")),
		"leftover bytes":      understated,
	} {
		onEveryVersion(t, func(s *script) {
			s.put("login_compression", fields{64})
			s.write(frame)
			s.faults(<-s.joined, fault)
		})
	}
	inPlay(t, Protocols(), []mistake{
		{"1 leftover bytes", sends("keep_alive", make(fields, 9))},
		{"missing bytes", sends("keep_alive", make(fields, 7))},
		{"wider than 3 bytes", func(s *script) { s.write([]byte{0x81, 0x80, 0x80, 0}) }},
		{"packet id 250", func(s *script) { s.write(fields{}.blob(fields{}.varInt(250))) }},
		{"does not know this packet", sends("explode", nil)},
		{"exceeds 5 bytes", sends("block_changed_ack", fields{0x80, 0x80, 0x80, 0x80, 0x80, 0})},
		{"boolean 2", sends("clear_titles", fields{2})},
		{"is NaN", sends("game_event", fields{7}.f32(math.NaN()))},
		{"legal identifier", sends("custom_payload", fields{}.str("BungeeCord"))},
		{"30s of silence", func(*script) { wait(30 * time.Second) }},
		{"more than 4096 packets", func(s *script) {
			s.put("bundle_delimiter", nil)
			s.write(bytes.Repeat(fields{}.blob(s.packet("clear_titles", fields{0})), maxBundle+1))
		}},
		{"bundle was never closed", func(s *script) { s.put("bundle_delimiter", nil); wait(time.Second) }},
		{"longer than 16", sends("player_info_update",
			fields{tabAdd, 1}.raw(unique(2)).str("seventeen_letters").varInt(0))},
		{"sent twice", func(s *script) { s.put("login", s.loginPacket(ownID, true)) }},
	})
}

func TestLoginAndConfigurationFaults(t *testing.T) {
	entry := func(registry, name string) func(*script) {
		return func(s *script) {
			s.offerPacks()
			s.put("registry_data", fields{}.str(registry).varInt(2).str(name).u8(0).str(name).u8(0))
		}
	}
	for _, m := range []mistake{
		{"not offered for release", sends("select_known_packs", fields{1}.str("minecraft").str("core").str("1.20"))},
		{"no known pack supplies it", sends("registry_data",
			fields{}.str("damage_type").varInt(1).str("cactus").u8(0))},
		{"not in the core pack", entry("damage_type", "tickling")},
		{"cactus is sent twice", entry("damage_type", "cactus")},
		{"unknown registry", entry("flavour", "mint")},
		{"not multiples of 16", sends("registry_data",
			fields{}.str("dimension_type").varInt(1).str("flat").u8(1).raw(compound()))},
		{"which was not sent", sends("update_tags", fields{1}.str("damage_type").varInt(0))},
		{"in tag water, id 5", sends("update_tags", fields{1}.str("fluid").varInt(1).str("water").varInt(1).varInt(5))},
		{"wolf_variant is empty", func(s *script) { s.offerPacks(); s.sendRegistries("wolf_variant=ashen") }},
		{"dimension_type is empty", func(s *script) { s.offerPacks(); s.sendRegistries("dimension_type=overworld") }},
		{"entry plains is missing", func(s *script) { s.offerPacks(); s.sendRegistries("worldgen/biome=plains") }},
		{"entry campfire is missing", func(s *script) { s.offerPacks(); s.sendRegistries("damage_type=campfire") }},
	} {
		t.Run(m.fault, func(t *testing.T) {
			onEveryVersion(t, func(s *script) {
				s.finishLogin()
				m.make(s)
				s.faults(<-s.joined, m.fault)
			})
		})
	}
	for version, omissions := range map[int][]string{
		v767: {"worldgen/biome=snowy_taiga"},
		v768: {"damage_type=ender_pearl", "worldgen/biome=snowy_taiga"},
		v769: {"worldgen/biome=snowy_taiga"},
		v774: {"damage_type=ender_pearl", "#timeline=in_overworld"},
		v775: {
			"damage_type=spear", "world_clock=overworld", "#damage_type=is_fire", "#banner_pattern=pattern_item/globe",
		},
		v776: {"jukebox_song=bounce", "#block=infiniburn_overworld"},
		v777: {"decorated_pot_pattern=snort", "block_transformer=hoe"},
	} {
		for _, omit := range omissions {
			onVersions(t, []int{version}, Options{}, func(s *script) {
				s.finishLogin()
				s.offerPacks()
				s.sendRegistries(omit)
				s.faults(<-s.joined, omit[strings.IndexByte(omit, '=')+1:])
			})
		}
	}
	onVersions(t, []int{v768, v769}, Options{}, func(s *script) {
		s.finishLogin()
		s.offerPacks()
		s.put("registry_data", fields{}.str("wolf_variant").varInt(1).str("rusty").u8(0))
		s.sendRegistries("")
		s.faults(<-s.joined, "missing biome tag is_jungle")
	})
	onVersions(t, []int{v770, v771, v772, v773}, Options{}, func(s *script) {
		s.finishLogin()
		s.offerPacks()
		s.sendRegistries("cow_variant=temperate")
		s.faults(<-s.joined, "cow_variant is empty")
	})
	onVersions(t, []int{v775}, Options{}, func(s *script) {
		s.finishLogin()
		s.offerPacks()
		s.put("registry_data", fields{}.str("enchantment").varInt(1).str("mending").u8(0))
		s.sendRegistries("")
		s.faults(<-s.joined, "enchantment name tags")
	})
	onVersions(t, []int{v775}, Options{FullRegistries: true}, func(s *script) {
		s.finishLogin()
		same(s, s.offerPacks().rest(), []byte{0})
		s.sendRegistries("")
		s.faults(<-s.joined, "no known pack supplies it")
	})
	onVersions(t, []int{v767}, Options{}, func(s *script) {
		s.put("game_profile", unique(1).str("Ada").varInt(0).boolean(true))
		s.faults(<-s.joined, "strict error handling")
	})
}

func TestJoiningFaults(t *testing.T) {
	login := func(s *script) { s.put("login", s.loginPacket(ownID, true)) }
	for _, m := range []mistake{
		{"before the login packet", sends("game_event", fields{13}.f32(0))},
		{"entity id 0", func(s *script) { s.put("login", s.loginPacket(0, true)) }},
		{"warning toast", func(s *script) { s.put("login", s.loginPacket(ownID, false)) }},
		{"no game event 13", login},
		{"no position", func(s *script) { login(s); s.put("game_event", fields{13}.f32(0)) }},
	} {
		t.Run(m.fault, func(t *testing.T) {
			onEveryVersion(t, func(s *script) {
				s.configure()
				m.make(s)
				s.faults(s.Err(), m.fault)
			})
		})
	}
}

func TestChunkFaults(t *testing.T) {
	chunk := func(build func(s *script) fields) func(*script) {
		return func(s *script) { s.put("level_chunk_with_light", build(s)) }
	}
	floor := func(section func(s *script) fields) func(*script) {
		return chunk(func(s *script) fields { return s.chunk(0, 0, section(s), 24, s.light(8, lightBytes)) })
	}
	lit := func(light func(s *script) fields) func(*script) {
		return chunk(func(s *script) fields { return s.chunk(0, 0, s.uniform(sectionBlocks, stoneID), 24, light(s)) })
	}
	packed := func(s *script, header fields, longs int, fill byte) fields {
		length := since(s, v770, fields{}.varInt(longs), nil)
		return s.section(sectionBlocks, header.raw(length).raw(bytes.Repeat([]byte{fill}, 8*longs)))
	}
	inPlay(t, Protocols(), []mistake{
		{"game event 13", func(s *script) { s.put("respawn", s.spawnInfo().u8(0)) }},
		{"chunk 1, -1 of the ring", sends("forget_level_chunk", fields{}.i32(-1).i32(1))},
		{"ring around the player", sends("set_chunk_cache_center", fields{5, 0})},
		{"pig 2 is not drawn", func(s *script) { s.spawn(2, "pig", Vec{17, 64, 0}) }},
		{"too far from the centre", chunk(func(s *script) fields {
			return s.chunk(6, 0, s.uniform(0, 0), 24, s.light(8, lightBytes))
		})},
		{"24 sections: missing", chunk(func(s *script) fields {
			return s.chunk(0, 0, s.uniform(0, 0), 16, s.light(8, lightBytes))
		})},
		{"leftover", chunk(func(s *script) fields {
			return s.chunk(0, 0, s.uniform(0, 0), 25, s.light(8, lightBytes))
		})},
		{"non-air count of 0", floor(func(s *script) fields { return s.uniform(0, stoneID) })},
		{"block state 40000", floor(func(s *script) fields { return s.uniform(1, 40000) })},
		{"packed value 2", floor(func(s *script) fields { return packed(s, fields{4, 2, 0, 1}, 256, 2) })},
		{"reading 24 sections", floor(func(s *script) fields { return packed(s, fields{1, 2, 0, 1}, 64, 0) })},
		{"packed value", floor(func(s *script) fields { return packed(s, fields{15}, 1024, 0xff) })},
		{"biome 9", floor(func(s *script) fields {
			air := s.uniform(0, 0)
			return air[:len(air)-len(s.single(0))].raw(s.single(9))
		})},
		{"lack a block entity", floor(func(s *script) fields {
			s.facts.blockStates()
			return s.uniform(sectionBlocks, s.facts.blockEnds[s.id("blocks", "chest")]-1)
		})},
		{"blocks and no light", lit(func(*script) fields { return make(fields, 6) })},
		{"light mask bit 26", lit(func(s *script) fields { return s.light(26, lightBytes) })},
		{"light array of 2047", lit(func(s *script) fields { return s.light(8, 2047) })},
		{"1 light arrays for 0", lit(func(*script) fields { return fields{0, 0, 0, 0, 1, 0, 0} })},
		{"sequence 1 was never", func(s *script) { s.Look(0, 90); s.RightClick(); wait(2 * time.Second) }},
		{"sequence 2 was never", func(s *script) {
			s.Look(0, 90)
			s.RightClick()
			wait(2 * time.Second)
			s.put("block_changed_ack", fields{1})
		}},
		{"acknowledged sequence 1", sends("block_changed_ack", fields{1})},
	})
}

func TestEntityFaults(t *testing.T) {
	onDisplay := func(then func(*script)) func(*script) {
		return func(s *script) {
			s.spawn(2, "text_display", Vec{})
			then(s)
		}
	}
	inPlay(t, Protocols(), []mistake{
		{"no player info came first", func(s *script) { s.spawn(2, "player", Vec{}) }},
		{"entity id 0", func(s *script) { s.spawn(0, "pig", Vec{}) }},
		{"entity id 1 is in use", func(s *script) { s.spawn(ownID, "pig", Vec{}) }},
		{"own UUID", func(s *script) { s.spawnAs(2, unique(ownID), "pig", Vec{}) }},
		{"share a UUID", onDisplay(func(s *script) { s.spawnAs(3, unique(2), "pig", Vec{}) })},
		{"entity type 200", sends("add_entity", fields{2}.raw(unique(2)).varInt(200))},
		{"unknown entity 9", sends("rotate_head", fields{9, 0})},
		{"unknown entity 8", sends("remove_entities", fields{1, 8})},
		{"own entity is removed", sends("remove_entities", fields{1, ownID})},
		{"no metadata index 28", onDisplay(func(s *script) { s.setData(2, s.field(28, "byte").u8(0)) })},
		{"serializer vector3, not quaternion", onDisplay(func(s *script) {
			s.setData(2, s.field(11, "quaternion").vec32(Vec{}).f32(1))
		})},
		{"needs the serializer", func(s *script) { s.setData(ownID, s.field(since(s, v773, 15, 17), "byte").u8(0)) }},
		{"does not know index 14", func(s *script) { s.setData(ownID, s.field(14, "optional_block_pos").u8(0)) }},
		{"index 8 of text_display is sent twice", onDisplay(func(s *script) {
			s.setData(2, s.field(8, "int").u8(0), s.field(8, "int").u8(0))
		})},
		{"update_attributes: text_display 2 is not a living", onDisplay(sends("update_attributes", fields{2, 0}))},
		{"not a living", onDisplay(func(s *script) {
			s.put(since(s, v777, "animate", "swing_animation"), since(s, v777, fields{2, 0}, fields{2, 0, 1, 6}))
		})},
		{"attribute 99", sends("update_attributes", fields{ownID, 1, 99})},
		{"rides itself", onDisplay(sends("set_passengers", fields{2, 1, 2}))},
		{"unknown player", sends("player_info_update", fields{tabListed, 1}.raw(unique(5)).u8(1))},
	})
}

func TestScreenFaults(t *testing.T) {
	objective := fields{}.str("o").u8(0).raw(plain("Scores")).u8(0).u8(0)
	inPlay(t, Protocols(), []mistake{
		{"unknown boss bar", sends("boss_event", unique(1).u8(2).f32(0.5))},
		{"progress 1.5", sends("boss_event", unique(1).u8(0).raw(plain("a")).f32(1.5).raw(fields{0, 0, 0}))},
		{"added twice", func(s *script) { s.put("set_objective", objective); s.put("set_objective", objective) }},
		{"unknown objective", sends("set_score", fields{}.str("a").str("o").raw(fields{1, 0, 0}))},
		{"unknown team", sends("set_player_team", fields{}.str("t").u8(1))},
		{"not in the team", func(s *script) {
			s.addTeam("Ada")
			s.put("set_player_team", fields{}.str("t").u8(4).varInt(1).str("Bo"))
		}},
		{"item component 2", func(s *script) {
			s.put("container_set_slot", fields{0, 0}.i16(36).raw(s.stack(fields{2, 0})))
		}},
		{"lore lines 257", func(s *script) {
			lore := s.component("lore").varInt(257).raw(bytes.Repeat(plain("a"), 257))
			s.put("container_set_slot", fields{0, 0}.i16(36).raw(s.stack(lore)))
		}},
		{"17 egg is cut to 16", func(s *script) {
			s.put("container_set_slot", fields{0, 0}.i16(36).u8(17).varInt(s.id("items", "egg")).i16(0))
		}},
		{"item id 5000", sends("container_set_slot", fields{0, 0}.i16(36).u8(1).varInt(5000).i16(0))},
		{"slot 46", sends("container_set_content", fields{0, 0, 47}.raw(make(fields, 48)))},
		{"window id 0", sends("open_screen", fields{0, 0}.raw(plain("a")))},
		{"not sent again after a click", func(s *script) {
			s.openMenu()
			same(s, s.ClickSlot(0), nil)
			wait(time.Second)
		}},
		{"no sound block.note_block.kazoo", sends("sound", sound("block.note_block.kazoo", 1))},
		{"would be clamped", sends("sound", sound("block.note_block.harp", 2.1))},
		{"by id", sends("sound", fields{7})},
		{"dust needs data", func(s *script) {
			id := fields{}.varInt(s.id("particles", "dust"))
			s.put("level_particles", since(s, v777, make(fields, since(s, v769, 45, 46)).raw(id), id))
		}},
	})
	inPlay(t, []int{v767, v774}, []mistake{{"no sound", sends("sound", sound("block.note_block.trumpet", 1))}})
}

func sound(name string, pitch float64) fields {
	return fields{0}.str(name).u8(0).u8(2).i32(8).i32(-4).i32(0).f32(1).f32(pitch).i64(0)
}

func (s *script) addTeam(members ...string) {
	name, affixes := plain("Team"), slices.Concat(plain("<"), plain(">"))
	rules := since(s, v770, fields{}.str("never").str("always"), fields{1, 0})
	settings := since(s, v776, fields{0}.raw(rules).u8(6).raw(affixes), affixes.raw(rules).raw(fields{1, 6, 0}))
	f := fields{}.str("t").u8(0).raw(name).raw(settings)
	f = f.varInt(len(members))
	for _, m := range members {
		f = f.str(m)
	}
	s.put("set_player_team", f)
}

func TestTextAndCommandFaults(t *testing.T) {
	emptyList := fields{tagList, tagEnd}.i32(0)
	root := fields{2, 0, 1, 1}
	inPlay(t, Protocols(), []mistake{
		{"raw emoji", func(s *script) { s.say(plain("🎉")) }},
		{"byte 0x00", func(s *script) { s.say(plain("\x00")) }},
		{"empty extra", says(member("extra", emptyList))},
		{"non-empty list", func(s *script) { s.say(emptyList) }},
		{"lacks the string", func(s *script) { s.say(compound()) }},
		{`colour "grey"`, says(member("color", plain("grey")))},
		{`colour "#1234567"`, says(member("color", plain("#1234567")))},
		{"not a byte", says(member("bold", plain("true")))},
		{"unknown NBT type", func(s *script) { s.say(fields{13}) }},
		{"nested deeper", func(s *script) { s.say(fields{tagList}.raw(bytes.Repeat(fields{tagList}.i32(1), 600))) }},
		{"ignores the text component key", func(s *script) {
			says(member(since(s, v770, "click_event", "clickEvent"), compound()))(s)
		}},
		{"chat forbids", func(s *script) { s.say(s.clickable("/a\nb")) }},
		{`"/vote" does not parse`, func(s *script) { s.declare("play"); s.say(s.clickable("/vote")) }},
		{"cyclic", sends("commands", root.raw(fields{nodeLiteral, 1, 1}).str("a").u8(0))},
		{"tree is cyclic", sends("commands", root.raw(fields{nodeLiteral | nodeRedirects, 0, 1}).str("a").u8(0))},
		{"command node 2", sends("commands", root.raw(fields{nodeLiteral, 1, 2}).str("a").u8(0))},
		{"parser 19", sends("commands", root.raw(fields{nodeArgument, 0}).str("message").u8(19).u8(0))},
		{"lie outside", sends("command_suggestions", fields{0, 1, 1, 0})},
	})
	inPlay(t, []int{v767, v769}, []mistake{{"lacks its slash", func(s *script) { s.say(s.clickable("play")) }}})
}

// TestNoPacketPanics feeds every packet id bodies that are cut short or filled with one byte.
func TestNoPacketPanics(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.play()
		s.spawn(2, "text_display", Vec{})
		s.openMenu()
		faults, tried := 0, 0
		s.act(func() {
			for id := range s.clientbound {
				for _, fill := range []byte{0, 1, 2, 3, 8, 0x7f, 0xff} {
					for _, size := range []int{0, 1, 3, 20, 90} {
						tried++
						faults += bit(s.handle(fields{}.varInt(id).raw(bytes.Repeat([]byte{fill}, size))) != nil)
					}
				}
			}
		})
		if faults < tried*9/10 {
			s.Errorf("only %d of %d senseless packets were faults", faults, tried)
		}
	})
}

func TestArenaFaults(t *testing.T) {
	floor := fields{}.blockPos(blockPos{0, floorY, 0})
	mapPatch := func(patch ...byte) func(*script) { return sends("map_item_data", fields{1, 0, 0, 0}.raw(patch)) }
	on := func(kind, name string, body fields) func(*script) {
		return func(s *script) {
			s.spawn(2, kind, Vec{})
			s.put(name, body)
		}
	}
	inPlay(t, Protocols(), []mistake{
		{"its update is lost", sends("block_update", fields{}.blockPos(blockPos{99, 64, 0}).u8(1))},
		{"block state 99999", sends("section_blocks_update", fields{}.i64(0).u8(1).varInt(99999<<12))},
		{"overwrite a crack", sends("block_destruction", fields{ownID}.raw(floor).u8(3))},
		{"where there is stone", func(s *script) {
			s.put("block_event", fields{}.raw(floor).u8(1).u8(2).varInt(s.id("blocks", "bell")))
		}},
		{"when it is global", sends("level_event", fields{}.i32(2001).raw(floor).i32(1).u8(1))},
		{"know level event 7", sends("level_event", fields{}.i32(7).raw(floor).i32(1).u8(0))},
		{"patch of 2 by 1 at 127", mapPatch(2, 1, 127, 0, 2, 4, 4)},
		{"1 pixels do not make", mapPatch(2, 1, 0, 0, 1, 4)},
		{"map colour 63", mapPatch(1, 1, 0, 0, 1, 255)},
		{"item 2 vanishes", func(s *script) { s.spawn(2, "item", Vec{}) }},
		{"owner 9 is no known player", func(s *script) { s.spawnBobber(9, Vec{}) }},
		{"owner has gone", func(s *script) {
			s.put("player_info_update", fields{tabAdd, 1}.raw(unique(9)).str("Bo").varInt(0))
			s.spawn(9, "player", Vec{})
			s.spawnBobber(9, Vec{})
			s.put("remove_entities", fields{1, 9})
		}},
		{"is no item", on("pig", "take_item_entity", fields{2, ownID, 1})},
		{"take_item_entity: item 2 is not a living", func(s *script) {
			s.spawnItem(2, Vec{})
			s.put("take_item_entity", fields{2, 2, 1})
		}},
		{"damage type 99", on("pig", "damage_event", fields{2, 99, 0, 0, 0})},
		{"event 7 of pig", on("pig", "entity_event", fields{}.i32(2).u8(7))},
		{"does not fall over", sends("entity_event", fields{}.i32(ownID).u8(3))},
		{"a list of blocks", func(s *script) {
			s.give("stick", s.component("can_break").u8(1).u8(1).u8(0).str("logs"))
		}},
	})
	inPlay(t, []int{v767, v768, v769}, []mistake{{"ignores the moves of a bobber", func(s *script) {
		s.spawnBobber(ownID, Vec{})
		s.put("move_entity_pos", fields{2}.i16(1).i32(0).u8(0))
	}}})
}
