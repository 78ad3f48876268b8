package testclient

import "time"

const (
	airState   = 0
	crackTicks = 400
)

// BlockEffect is something that a block was seen to do.
type BlockEffect struct {
	// Kind is "shatter", "chips", "ring" or "note".
	Kind   string
	Corner Vec
	// Block is what shattered, and otherwise what was there.
	Block Block
	At    time.Time
}

type crack struct {
	block blockPos
	stage int
	at    time.Time
}

// prediction is a block that the client has changed by itself.
type prediction struct {
	sequence int
	// serverState is what the block becomes once the sequence is acknowledged.
	serverState int
}

// BlockAt returns the block at a position, or the zero Block if its chunk is not loaded.
func (c *Client) BlockAt(x, y, z int) Block {
	return view(c, func() Block {
		if p := (blockPos{x, y, z}); c.level.chunks[p.chunk()] != nil {
			return c.stateAt(p).Block
		}
		return Block{}
	})
}

// CrackAt returns how cracked the server has made a block look, from 0 for not at all to 10.
func (c *Client) CrackAt(x, y, z int) int {
	return view(c, func() (stage int) {
		for _, k := range c.level.cracks {
			if k.block == (blockPos{x, y, z}) && time.Since(k.at) <= crackTicks*Tick {
				stage = max(stage, k.stage+1)
			}
		}
		return stage
	})
}

// BlockEffects returns every one so far.
func (c *Client) BlockEffects() []BlockEffect { return snapshot(c, &c.effects.blocks) }

// stateAt is air where no chunk is loaded.
func (c *Client) stateAt(p blockPos) *blockState {
	chunk := c.level.chunks[p.chunk()]
	if chunk == nil {
		return c.tables.state(airState)
	}
	state, changed := chunk.changes[p]
	if i := (p.y - c.level.minY) >> 4; !changed && i >= 0 && i < len(chunk.sections) {
		state = chunk.sections[i].at(p.y&15<<8 | p.z&15<<4 | p.x&15)
	}
	return c.tables.state(state)
}

func (c *Client) blockPacket(name string, r *reader) bool {
	switch name {
	case "block_update":
		c.updateBlock(r, r.blockPos(), r.varInt())
	case "section_blocks_update":
		section := r.i64()
		x, y, z := int(section>>42)*16, int(section<<44>>44)*16, int(section<<22>>42)*16
		for range r.count() {
			change := int(r.varLong())
			c.updateBlock(r, blockPos{x + change>>8&15, y + change&15, z + change>>4&15}, change>>12)
		}
	case "block_changed_ack":
		c.level.acknowledge(r.enum("acknowledged sequence", c.level.sequence+1))
	case "block_destruction":
		c.crackBlock(r)
	case "block_event":
		c.blockEvent(r)
	case "level_event":
		c.levelEvent(r)
	default:
		return false
	}
	return true
}

func (c *Client) updateBlock(r *reader, p blockPos, state int) {
	l := &c.level
	state = r.within("block state", state, c.tables.blockStates())
	if predicted, waits := l.predictions[p]; waits {
		l.predictions[p] = prediction{predicted.sequence, state}
	} else if l.chunks[p.chunk()] == nil || p.y < l.minY || p.y >= l.minY+l.blocks {
		r.failf("block %d %d %d is in no loaded chunk, so its update is lost", p.x, p.y, p.z)
	} else {
		l.setBlock(p, state)
	}
}

func (l *level) setBlock(p blockPos, state int) {
	if chunk := l.chunks[p.chunk()]; chunk != nil {
		chunk.changes[p] = state
	}
}

func (l *level) nextSequence() int {
	l.sequence++
	l.unacknowledged = append(l.unacknowledged, time.Now())
	return l.sequence
}

// predict changes a block until the latest sequence is acknowledged.
func (c *Client) predict(p blockPos, state int) {
	l := &c.level
	predicted, again := l.predictions[p]
	if !again {
		predicted.serverState = c.stateAt(p).State
	}
	l.predictions[p] = prediction{l.sequence, predicted.serverState}
	l.setBlock(p, state)
}

func (l *level) acknowledge(sequence int) {
	l.unacknowledged = l.unacknowledged[max(0, len(l.unacknowledged)-(l.sequence-sequence)):]
	for p, predicted := range l.predictions {
		if predicted.sequence <= sequence {
			l.setBlock(p, predicted.serverState)
			delete(l.predictions, p)
		}
	}
}

func (c *Client) crackBlock(r *reader) {
	const stages = 10
	switch breaker, p, stage := r.varInt(), r.blockPos(), r.u8(); {
	case breaker == c.player.id:
		r.failf("the player's own clicks overwrite a crack with their id")
	case stage < stages:
		c.level.cracks[breaker] = crack{p, stage, time.Now()}
	default:
		delete(c.level.cracks, breaker)
	}
}

func (c *Client) addBlockEffect(kind string, p blockPos, block Block) {
	c.effects.blocks = append(c.effects.blocks, BlockEffect{kind, p.corner(), block, time.Now()})
}

func (c *Client) blockEvent(r *reader) {
	const ring, north, east = 1, 2, 5
	p, action, parameter := r.blockPos(), r.u8(), r.u8()
	switch name, there := r.named("block", c.tables.list("blocks")...), c.stateAt(p).Block; {
	case name != there.Name:
		r.failf("an event of %s at %d %d %d, where there is %s", name, p.x, p.y, p.z, there.Name)
	case name == "bell" && action == ring && parameter >= north && parameter <= east:
		c.addBlockEffect("ring", p, there)
	case name == "note_block":
		c.addBlockEffect("note", p, there)
	default:
		r.failf("the test client does not know the event %d, %d of %s", action, parameter, name)
	}
}

func (c *Client) levelEvent(r *reader) {
	const broken, chips, chipsAndSound = 2001, 2019, 2020
	switch event, p, data, global := r.i32(), r.blockPos(), r.i32(), r.boolean(); {
	case global:
		r.failf("level event %d is ignored when it is global", event)
	case event == broken:
		c.addBlockEffect("shatter", p, c.tables.block(r.within("block state", data, c.tables.blockStates())))
	case c.version >= v777 && (event == chips || event == chipsAndSound):
		r.within("face", data, 6)
		c.addBlockEffect("chips", p, c.stateAt(p).Block)
	default:
		r.failf("the test client does not know level event %d", event)
	}
}
