//go:build linux

package loadclient

import (
	"math"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
	"github.com/contesthall/contesthall/minigames"
)

// hitboxType is the id of the interaction entity, which is the only kind that a player keeps track of.
func hitboxType(version *protocol.Version) int32 {
	r := wire.NewReader(version.Append(nil, protocol.AddEntity{Entity: 1, Type: "interaction"}))
	for range 4 { // the frame's two lengths, the packet and the entity
		r.VarInt()
	}
	r.UUID()
	return r.VarInt()
}

func (p *Player) onAddEntity(r wire.Reader) {
	id := r.VarInt()
	if r.UUID(); r.VarInt() == p.pool.packets.hitbox {
		p.hitboxes[id] = minigames.Vec{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}
	}
}

func (p *Player) onMoveEntity(r wire.Reader) {
	const stepsInBlock = 4096
	id := r.VarInt()
	at, known := p.hitboxes[id]
	if !known {
		return
	}
	if p.pool.packets.Number >= firstWithMoveTicks {
		r.Byte() // flags
		r.VarInt()
	}
	step := func() float64 { return float64(r.Int16()) / stepsInBlock }
	p.hitboxes[id] = at.Plus(step(), step(), step())
}

func (p *Player) onRemoveEntities(r wire.Reader) {
	for range r.VarInt() {
		delete(p.hitboxes, r.VarInt())
	}
}

// nearestHitbox is 0 if there is none.
func (p *Player) nearestHitbox(to minigames.Vec) (nearest int32) {
	least := math.Inf(1)
	for id, at := range p.hitboxes {
		if distance := math.Hypot(math.Hypot(at.X-to.X, at.Z-to.Z), at.Y-to.Y); distance < least {
			nearest, least = id, distance
		}
	}
	return nearest
}
