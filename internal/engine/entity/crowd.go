package entity

import (
	"slices"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// moveEvery is how many ticks pass between updates of a player's position. A vanilla server uses the same.
const moveEvery = 2

// Crowd shows the players of a room to each other.
type Crowd struct {
	members []*member
	ticks   int
	// batches hold one tick's movement, encoded once for each version present.
	batches []moveBatch
	move    protocol.MoveEntity
	head    protocol.RotateHead
}

type member struct {
	*player.Player
	// info puts the member in the others' player lists. It is kept, since deflating a skin is slow.
	info *protocol.Shared
	// shown is the pose that the others were last told.
	shown  player.Pose
	hidden bool
}

type moveBatch struct {
	version *protocol.Version
	frames  []byte
	// ends has where each member's own frames end.
	ends []int
	tick int
}

// Add brings a player in, at their present pose.
func (c *Crowd) Add(p *player.Player) {
	info := protocol.NewShared(protocol.AddPlayers{Players: []protocol.PlayerInfo{p.Info()}})
	for _, other := range c.members {
		other.SendShared(info)
		p.SendShared(other.info)
	}
	c.members = append(c.members, &member{Player: p, info: info, hidden: true})
	c.Show(p)
}

// Remove takes a player out.
func (c *Crowd) Remove(p *player.Player) {
	c.Hide(p)
	c.members = slices.DeleteFunc(c.members, func(m *member) bool { return m.Player == p })
	others := make([]uuid.UUID, len(c.members))
	leaver := protocol.NewShared(protocol.RemovePlayers{UUIDs: []uuid.UUID{p.Profile().UUID}})
	for i, other := range c.members {
		others[i] = other.Profile().UUID
		other.SendShared(leaver)
	}
	if len(others) > 0 {
		p.Send(protocol.RemovePlayers{UUIDs: others})
	}
}

// Hide makes a player invisible both ways: they see no other player, and none sees them, until Show.
func (c *Crowd) Hide(p *player.Player) {
	m := c.find(p)
	if m == nil || m.hidden {
		return
	}
	m.hidden = true
	others := make([]int32, 0, len(c.members))
	removal := protocol.NewShared(protocol.RemoveEntities{Entities: []int32{p.Body.Entity}})
	for _, other := range c.members {
		if !other.hidden {
			others = append(others, other.Body.Entity)
			other.SendShared(removal)
		}
	}
	if len(others) > 0 {
		p.Send(protocol.RemoveEntities{Entities: others})
	}
}

// Show undoes Hide.
func (c *Crowd) Show(p *player.Player) {
	m := c.find(p)
	if m == nil || !m.hidden {
		return
	}
	m.shown = p.Body.Pose
	var own, theirs appearance
	own.of(m)
	shared := protocol.NewShared(&own.body, &own.look)
	for _, other := range c.members {
		if !other.hidden {
			other.SendShared(shared)
			theirs.of(other)
			p.Send(&theirs.body)
			p.Send(&theirs.look)
		}
	}
	m.hidden = false
}

func (c *Crowd) find(p *player.Player) *member {
	if i := slices.IndexFunc(c.members, func(m *member) bool { return m.Player == p }); i >= 0 {
		return c.members[i]
	}
	return nil
}

// appearance is the packets that show a member. One may be used for each in turn.
type appearance struct {
	body protocol.AddEntity
	look protocol.Metadata
}

func (a *appearance) of(m *member) {
	id := m.Body.Entity
	a.body = protocol.AddEntity{
		Entity: id, UUID: m.Profile().UUID, Type: "player", At: m.shown.At, Yaw: m.shown.Yaw, Pitch: m.shown.Pitch,
	}
	a.look.Entity = id
	a.look.Fields = append(append(a.look.Fields[:0], crouch(m.shown.Crouching)...), protocol.SkinParts(m.SkinParts()))
}

func crouch(crouching bool) []protocol.Field {
	var flags protocol.EntityFlag
	if crouching {
		flags = protocol.Crouching
	}
	return []protocol.Field{protocol.Flags(flags), protocol.Pose(crouching)}
}

// Tick tells everyone how the others have moved.
func (c *Crowd) Tick() {
	if c.ticks++; c.ticks%moveEvery != 0 {
		return
	}
	for i, m := range c.members {
		if m.hidden {
			continue
		}
		b := c.batchFor(m.Version())
		if len(b.frames) == 0 {
			break
		}
		start := 0
		if i > 0 {
			start = b.ends[i-1]
		}
		m.SendFrames(b.frames[:start])
		m.SendFrames(b.frames[b.ends[i]:])
	}
	for _, m := range c.members {
		m.shown, m.Body.Swung = m.Body.Pose, false
	}
}

func (c *Crowd) batchFor(version *protocol.Version) *moveBatch {
	i := slices.IndexFunc(c.batches, func(b moveBatch) bool { return b.version == version })
	if i < 0 {
		i, c.batches = len(c.batches), append(c.batches, moveBatch{version: version})
	}
	b := &c.batches[i]
	if b.tick != c.ticks {
		b.tick, b.frames, b.ends = c.ticks, b.frames[:0], b.ends[:0]
		for _, m := range c.members {
			if !m.hidden {
				b.frames = c.appendMovement(b.frames, version, m)
			}
			b.ends = append(b.ends, len(b.frames))
		}
	}
	return b
}

func (c *Crowd) appendMovement(frames []byte, version *protocol.Version, m *member) []byte {
	id, was, is := m.Body.Entity, m.shown, m.Body.Pose
	if turned := is.Yaw != was.Yaw || is.Pitch != was.Pitch; turned || is.At != was.At {
		c.move = protocol.MoveEntity{
			Entity: id, From: was.At, To: is.At, Yaw: is.Yaw, Pitch: is.Pitch,
			Turned: turned, OnGround: is.OnGround, Ticks: moveEvery,
		}
		frames = version.Append(frames, &c.move)
	}
	if is.Yaw != was.Yaw {
		c.head = protocol.RotateHead{Entity: id, Yaw: is.Yaw}
		frames = version.Append(frames, &c.head)
	}
	if is.Crouching != was.Crouching {
		frames = version.Append(frames, protocol.Metadata{Entity: id, Fields: crouch(is.Crouching)})
	}
	if m.Body.Swung {
		frames = version.Append(frames, protocol.SwingArm{Entity: id})
	}
	return frames
}
