package testclient

import (
	"bufio"
	"bytes"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// script is a server that a test drives packet by packet.
type script struct {
	*testing.T
	*Client   // nil until the client has joined
	version   int
	facts     *tables
	stage     phase
	conn      *Conn
	out       io.Writer
	in        deframer
	threshold int
	joined    chan error
}

func onEveryVersion(t *testing.T, test func(*script)) {
	t.Helper()
	onVersions(t, Protocols(), Options{Quiet: true}, test)
}

// onVersions runs a test that begins once the client has said hello.
func onVersions(t *testing.T, versions []int, options Options, test func(*script)) {
	t.Helper()
	for _, version := range versions {
		t.Run(strconv.Itoa(version), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, server := Pipe(Link{})
				s := &script{
					T: t, version: version, stage: phaseLogin, conn: server, out: server,
					threshold: uncompressed, joined: make(chan error, 1),
				}
				s.facts, _ = loadTables(version)
				s.in.source = bufio.NewReader(server)
				options.Protocol = version
				go func() {
					c, err := Join(client, options)
					s.Client = c
					s.joined <- err
				}()
				s.next()
				s.expect("hello")
				defer func() {
					server.Close()
					synctest.Wait()
				}()
				test(s)
			})
		})
	}
}

func (s *script) id(list, name string) int {
	s.Helper()
	id := slices.Index(s.facts.list(list), name)
	if id < 0 {
		s.Fatalf("no %s in %s", name, list)
	}
	return id
}

func (s *script) packet(name string, body fields) fields {
	return fields{}.varInt(s.id(string(s.stage)+"-in", name)).raw(body)
}

func (s *script) write(raw []byte) {
	_, _ = s.out.Write(raw) // the client hangs up after a fault
	synctest.Wait()
}

func (s *script) put(name string, body fields) {
	s.write(fields{}.framed(s.packet(name, body), s.threshold))
}

func (s *script) next() (string, *reader) {
	s.Helper()
	packet, err := s.in.next(s.threshold)
	if err != nil {
		s.Fatal(err)
	}
	r := &reader{data: bytes.Clone(packet)}
	return r.named("packet", s.facts.list(string(s.stage)+"-out")...), r
}

func (s *script) expect(name string) *reader {
	s.Helper()
	got, r := s.next()
	if got != name {
		s.Fatalf("the client sent %s, want %s", got, name)
	}
	return r
}

func (s *script) pending() bool {
	s.conn.in.mu.Lock()
	defer s.conn.in.mu.Unlock()
	return s.in.source.Buffered() > 0 || s.conn.in.arrived > 0
}

// sent returns the names and bodies of what has come since the last call, without tick ends.
func (s *script) sent() (names string, bodies []fields) {
	synctest.Wait()
	var list []string
	for s.pending() {
		if name, r := s.next(); name != "client_tick_end" {
			list, bodies = append(list, name), append(bodies, r.data)
		}
	}
	return strings.Join(list, " "), bodies
}

// ticks waits for a tick, checks the names of its packets and returns their bodies.
func (s *script) ticks(want string) []fields {
	s.Helper()
	s.NextTick()
	names, bodies := s.sent()
	if names != want {
		s.Fatalf("the client sent %q, want %q", names, want)
	}
	return bodies
}

// since picks one of two values, by whether the protocol is older than a given one.
func since[T any](s *script, version int, before, from T) T {
	if s.version >= version {
		return from
	}
	return before
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func (s *script) finishLogin() {
	tail := since(s, v776, since(s, v768, fields{0}, nil), make(fields, 16))
	s.put(since(s, v768, "game_profile", "login_finished"), unique(ownID).str("Ada").varInt(0).raw(tail))
	s.expect("login_acknowledged")
	s.stage = phaseConfiguration
	s.expect("custom_payload")
	s.expect("client_information")
}

func (s *script) offerPacks() *reader {
	offer := fields{}.varInt(len(s.facts.list("releases")))
	for _, release := range s.facts.list("releases") {
		offer = offer.str("minecraft").str("core").str(release)
	}
	s.put("select_known_packs", offer)
	return s.expect("select_known_packs")
}

// sendRegistries sends the least that the client needs, but for "registry=name" or "#registry=tag".
func (s *script) sendRegistries(omit string) {
	entries := slices.Concat(s.facts.list("required-entries"),
		[]string{"timeline=day", "banner_pattern=base", "worldgen/biome=snowy_taiga"})
	for _, registry := range s.facts.list("non-empty") {
		entries = append(entries, registry+"="+s.facts.list("vanilla:" + registry)[0])
	}
	var frames fields
	for _, pair := range slices.Compact(slices.Sorted(slices.Values(entries))) {
		if registry, name, _ := strings.Cut(pair, "="); pair != omit && len(s.facts.list("vanilla:"+registry)) > 0 {
			entry := fields{}.str(registry).varInt(1).str(name).boolean(false)
			frames = frames.framed(s.packet("registry_data", entry), s.threshold)
		}
	}
	s.write(frames)
	for _, pair := range s.facts.list("required-tags") {
		if registry, name, _ := strings.Cut(pair, "="); "#"+pair != omit {
			s.put("update_tags", fields{}.varInt(1).str(registry).varInt(1).str(name).varInt(0))
		}
	}
	s.put("finish_configuration", nil)
}

func (s *script) configure() {
	s.Helper()
	s.finishLogin()
	s.offerPacks()
	s.sendRegistries("")
	if err := <-s.joined; err != nil {
		s.Fatal(err)
	}
	s.expect("finish_configuration")
	s.stage = phasePlay
}

const (
	ownID   = 1
	floorY  = 63
	stoneID = 1
)

func (s *script) loginPacket(id int, secureChat bool) fields {
	f := fields{}.i32(id).u8(0).varInt(1).str("overworld").varInt(20).varInt(2).varInt(2).u8(0).u8(1).u8(0)
	return f.raw(s.spawnInfo()).raw(since(s, v776, nil, fields{0})).boolean(secureChat)
}

func (s *script) spawnInfo() fields {
	f := fields{}.varInt(0).str("overworld").i64(0).u8(2).u8(since(s, v777, -1, 0)).u8(0).u8(1).u8(0).varInt(0)
	return f.raw(since(s, v768, nil, fields{63}))
}

func (s *script) place(at Vec) {
	s.put("player_position", since(s, v768,
		fields{}.vec64(at).f32(0).f32(0).u8(0).varInt(5),
		fields{}.varInt(5).vec64(at).vec64(Vec{}).f32(0).f32(0).i32(0)))
}

// play puts the player at 0.5, 64, 0.5 on a stone floor.
func (s *script) play() {
	s.Helper()
	s.configure()
	s.put("login", s.loginPacket(ownID, true))
	s.place(Vec{0.5, floorY + 1, 0.5})
	s.put("game_event", fields{13}.f32(0))
	for i := range 9 {
		floor := s.uniform(sectionBlocks, stoneID)
		s.put("level_chunk_with_light", s.chunk(i%3-1, i/3-1, floor, 24, s.light(8, lightBytes)))
	}
	if err := s.AwaitWorld(); err != nil {
		s.Fatal(err)
	}
	s.sent()
}

// section wraps a block container, and gives it the first biome.
func (s *script) section(count int, blocks fields) fields {
	return fields{}.i16(count).raw(since(s, v775, nil, fields{0, 0})).raw(blocks).raw(s.single(0))
}

func (s *script) single(id int) fields {
	return fields{0}.varInt(id).raw(since(s, v770, fields{0}, nil))
}

func (s *script) uniform(count, state int) fields { return s.section(count, s.single(state)) }

// chunk has the given section just below y = 64, and air in the others.
func (s *script) chunk(x, z int, floor fields, sections int, light fields) fields {
	air := s.uniform(0, 0)
	data := slices.Concat(bytes.Repeat(air, 7), floor, bytes.Repeat(air, sections-8))
	return fields{}.i32(x).i32(z).raw(since(s, v770, compound(), fields{0})).blob(data).varInt(0).raw(light)
}

// light lights one layer from the sky.
func (s *script) light(layer, size int) fields {
	mask := since(s, v777, fields{1}.i64(1<<layer), fields{}.blob(append(make([]byte, layer/8), 1<<(layer%8))))
	return mask.raw(fields{0, 0, 0, 1}).blob(bytes.Repeat([]byte{0xff}, size)).varInt(0)
}

func unique(id int) fields { return make(fields, 12).i32(id) }

func (s *script) spawnAs(id int, uuid fields, kind string, at Vec) {
	f := fields{}.varInt(id).raw(uuid).varInt(s.id("entities", kind)).vec64(at)
	s.put("add_entity", f.raw(make([]byte, since(s, v773, 10, 5))))
}

func (s *script) spawn(id int, kind string, at Vec) { s.spawnAs(id, unique(id), kind, at) }

func (s *script) field(index int, serializer string) fields {
	return fields{}.u8(index).varInt(s.id("serializers", serializer))
}

func (s *script) setData(id int, entries ...fields) {
	s.put("set_entity_data", fields{}.varInt(id).raw(slices.Concat(entries...)).u8(endOfMetadata))
}

func (s *script) stack(components ...fields) fields {
	return fields{1}.varInt(s.id("items", "stick")).varInt(len(components)).varInt(0).raw(slices.Concat(components...))
}

func (s *script) component(name string) fields {
	return fields{}.varInt(int(s.facts.number("component:"+name, 0)))
}

func (s *script) say(component fields) { s.put("system_chat", component.boolean(false)) }

func (s *script) clickable(command string) fields {
	commandKey := since(s, v770, "value", "command")
	event := compound(member("action", plain("run_command")), member(commandKey, plain(command)))
	return compound(member("text", plain("[here]")), member(since(s, v770, "clickEvent", "click_event"), event))
}

// declare sends a tree of executable literals.
func (s *script) declare(names ...string) {
	tree := fields{}.varInt(len(names) + 1).u8(0).varInt(len(names))
	for i := range names {
		tree = tree.varInt(i + 1)
	}
	for _, name := range names {
		tree = tree.u8(nodeLiteral | nodeExecutable).varInt(0).str(name)
	}
	s.put("commands", tree.varInt(0))
}

func (s *script) openMenu() {
	s.put("open_screen", fields{3, 0}.raw(plain("Games")))
	s.put("container_set_content", fields{3, 0, 1}.raw(s.stack()).u8(0))
}

func plain(words string) fields { return fields{tagString}.i16(len(words)).raw([]byte(words)) }

func member(key string, value fields) fields {
	return fields{value[0]}.raw(plain(key)[1:]).raw(value[1:])
}

func compound(members ...fields) fields {
	return fields{tagCompound}.raw(slices.Concat(members...)).u8(tagEnd)
}

func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
