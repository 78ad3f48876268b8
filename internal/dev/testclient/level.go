package testclient

import (
	"maps"
	"slices"
	"time"
)

// World is what the client knows of the level as a whole.
type World struct {
	Dimension    string
	ViewDistance int
	Chunks       int // loaded now
	Spawn        Vec
	TimeOfDay    int64
	TimeRuns     bool
}

type level struct {
	World
	height
	entered        bool
	awaitingChunks bool // game event 13 has come
	centre         chunkPos
	chunks         map[chunkPos]*chunk
	sequence       int
	unacknowledged []time.Time // when each of the latest sequence numbers was sent
	predictions    map[blockPos]prediction
	cracks         map[int]crack // by breaker
	maps           map[int]*Map
}

// World returns the state of the level.
func (c *Client) World() World {
	return view(c, func() World {
		world := c.level.World
		world.Chunks = len(c.level.chunks)
		return world
	})
}

func (c *Client) levelPacket(name string, r *reader) bool {
	l := &c.level
	switch name {
	case "login":
		c.enterLevel(r)
	case "respawn":
		c.spawnInfo(r)
		r.within("kept-data flags", r.u8(), 4)
	case "game_event":
		c.gameEvent(r)
	case "set_default_spawn_position":
		if c.version >= v773 {
			r.identifier()
		}
		l.Spawn = r.blockPos().corner()
		r.take(4 + 4*bit(c.version >= v773)) // yaw, and later pitch
	case "set_time":
		c.setTime(r)
	case "set_chunk_cache_center":
		l.centre = chunkPos{r.varInt(), r.varInt()}
		l.dropFarChunks()
	case "set_chunk_cache_radius":
		l.ViewDistance = r.varInt()
		l.dropFarChunks()
	case "level_chunk_with_light":
		c.loadChunk(r)
	case "forget_level_chunk":
		z, x := r.i32(), r.i32()
		delete(l.chunks, chunkPos{x, z})
	case "chunk_batch_start":
	case "chunk_batch_finished":
		r.varInt()
		c.send("chunk_batch_received", fields{}.f32(64))
	case "map_item_data":
		c.mapData(r)
	default:
		return false
	}
	c.reportLoaded()
	return true
}

func (c *Client) enterLevel(r *reader) {
	if c.level.entered {
		r.failf("sent twice")
	}
	c.level.entered = true
	id := r.i32()
	if id == 0 {
		r.failf("entity id 0")
	}
	c.player.id, c.player.uuid = id, c.profile.UUID
	r.boolean() // hardcore
	var dimensions []string
	for range r.count() {
		dimensions = append(dimensions, r.identifier())
	}
	r.varInt() // most players
	c.level.ViewDistance = r.varInt()
	r.varInt() // simulation distance
	for range 3 {
		r.boolean() // reduced debug, respawn screen, limited crafting
	}
	if c.spawnInfo(r); !slices.Contains(dimensions, c.level.Dimension) {
		r.failf("the dimension %s is not among %v", c.level.Dimension, dimensions)
	}
	if c.version >= v776 {
		c.player.onlineMode = r.boolean()
	}
	if !r.boolean() {
		r.failf("secure chat is not enforced, so the player gets a warning toast")
	}
}

// spawnInfo starts the player afresh. Chunks and entities survive only within one dimension.
func (c *Client) spawnInfo(r *reader) {
	l, heights := &c.level, c.registries.heights
	l.height = heights[r.enum("dimension type", len(heights))]
	if dimension := r.identifier(); dimension != l.Dimension || l.chunks == nil {
		l.Dimension, l.chunks, l.centre = dimension, map[chunkPos]*chunk{}, chunkPos{}
		l.predictions, l.cracks, l.maps = map[blockPos]prediction{}, map[int]crack{}, map[int]*Map{}
		clear(c.entities)
	}
	r.i64() // hashed seed
	if c.version >= v777 {
		c.player.gameMode = r.named("game mode", gameModes()...)
		r.enum("previous game mode", 5)
	} else {
		c.player.gameMode = gameModes()[r.within("game mode", r.u8(), 4)]
		r.within("previous game mode plus one", r.i8()+1, 5)
	}
	r.boolean() // debug
	r.boolean() // flat
	if r.boolean() {
		r.identifier() // where the player last died
		r.blockPos()
	}
	r.varInt() // portal cooldown
	if c.version >= v768 {
		r.varInt() // sea level
	}
	c.dismount(c.player.entity)
	c.inventory = inventory{}
	l.awaitingChunks, c.player.placed, c.player.loaded = false, false, false
}

func gameModes() []string { return []string{"survival", "creative", "adventure", "spectator"} }

func (c *Client) gameEvent(r *reader) {
	const changeGameMode, awaitChunks = 3, 13
	switch event, value := r.within("game event", r.u8(), awaitChunks+1), r.f32(); event {
	case changeGameMode:
		c.player.gameMode = gameModes()[r.within("game mode", int(value), 4)]
	case awaitChunks:
		c.level.awaitingChunks = true
	}
}

// reportLoaded tells the server, from 769, that the loading screen has closed.
func (c *Client) reportLoaded() {
	if !c.player.loaded && c.version >= v769 && c.worldHidden() == nil {
		c.player.loaded = true
		c.send("player_loaded", nil)
	}
}

func (c *Client) setTime(r *reader) {
	l := &c.level
	r.i64() // the world's age
	switch {
	case c.version < v768:
		ticks := r.i64()
		l.TimeOfDay, l.TimeRuns = max(ticks, -ticks), ticks >= 0
	case c.version < v775:
		l.TimeOfDay, l.TimeRuns = r.i64(), r.boolean()
	default:
		for range r.count() {
			clock := r.named("world clock", c.registries.entries["world_clock"]...)
			ticks, _, rate := r.varLong(), r.f32(), r.f32()
			if clock == "overworld" {
				l.TimeOfDay, l.TimeRuns = ticks, rate != 0
			}
		}
	}
}

func (l *level) keeps(p chunkPos) bool {
	dx, dz := p.x-l.centre.x, p.z-l.centre.z
	return max(dx, -dx, dz, -dz) <= max(2, l.ViewDistance)+3
}

func (l *level) dropFarChunks() {
	maps.DeleteFunc(l.chunks, func(p chunkPos, _ *chunk) bool { return !l.keeps(p) })
}

// gapAround finds a missing chunk among the nine without which a position is not drawn.
func (l *level) gapAround(position Vec) (gap chunkPos, found bool) {
	middle := position.block().chunk()
	for i := range 9 {
		if p := (chunkPos{middle.x + i%3 - 1, middle.z + i/3 - 1}); l.chunks[p] == nil {
			return p, true
		}
	}
	return chunkPos{}, false
}
