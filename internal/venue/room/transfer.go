package room

import (
	"slices"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// Purpose is why a player comes to a room.
type Purpose int

const (
	// Visit is for a lobby.
	Visit Purpose = iota
	// Compete enters a contest.
	Compete
	// Watch is for a spectator of a contest, or of free play.
	Watch
	// Rejoin returns a contestant whose connection had dropped.
	Rejoin
)

// Arrival tells a room why a player is coming.
type Arrival struct {
	Purpose Purpose
	// IfRefused, if set, runs when the room has refused the player and they have arrived in a lobby in its place.
	IfRefused func(*Player)
	// Watching is the id of the player whose free play a spectator comes to a lobby for.
	Watching string
	// At, if set, is where in a lobby the player appears.
	At *world.Spot
	// FirstRoom is set by the room, for a player who has just logged in.
	FirstRoom bool

	// afterwards is the IfRefused of the arrival that this one replaces.
	afterwards func(*Player)
}

// Transfer reserves a player's slot in the room that they are moving to.
type Transfer struct {
	To      *Room
	Arrival Arrival
}

// Send hands over a player who is in no room. The caller must not touch them afterwards.
func (t Transfer) Send(p *Player) { t.To.Post(func() { t.To.receive(p, t.Arrival) }) }

// receive brings a player in, or sends them to a lobby if the handler refuses them.
func (r *Room) receive(p *Player, arrival Arrival) {
	var spot world.Spot
	accepted := false
	r.Guard(nil, func() { spot, accepted = r.handler.Accept(p, arrival) })
	if !accepted {
		r.Env.Directory.Cancelled(r)
		back := r.Env.Directory.ReserveLobby(p)
		back.Arrival.afterwards = arrival.IfRefused
		back.Send(p)
		return
	}
	r.Env.Directory.Arrived(r)
	arrival.FirstRoom = p.terrain == nil
	if arrival.FirstRoom {
		p.Send(protocol.SpawnPosition{X: int(spot.X), Y: int(spot.Y), Z: int(spot.Z), Yaw: spot.Yaw})
		p.Body.Teleport(spot)
		p.Send(protocol.AwaitChunks{})
	}
	r.terrain.Replace(p.Player, p.terrain)
	r.yieldIfLong()
	if !arrival.FirstRoom && spot != p.Body.Spot() {
		p.Body.Teleport(spot)
	}
	p.room, p.terrain = r, r.terrain
	r.players = append(r.players, p)
	r.Props.Join(p.Player)
	r.Crowd.Add(p.Player)
	r.yieldIfLong()
	r.Guard(p, func() {
		r.handler.Arrive(p, arrival)
		if arrival.afterwards != nil {
			arrival.afterwards(p)
		}
	})
	if arrival.FirstRoom {
		p.Send(protocol.FullHealth{}) // Last, because bots take it to mean that the world is ready.
	}
}

// release is the only way out of a room, whether the player moves on, drops or is kicked.
func (r *Room) release(p *Player) {
	r.Guard(nil, func() { r.handler.Depart(p) })
	r.players = slices.DeleteFunc(r.players, func(other *Player) bool { return other == p })
	r.Crowd.Remove(p.Player)
	r.Props.Leave(p.Player)
	p.Reset()
	p.room = nil
	r.Env.Directory.Departed(r)
	if next := p.next; next != nil && !p.Closed() {
		p.next = nil
		next.Send(p)
		return
	}
	r.Env.Log.Info("left", "player", p.Name())
	for _, task := range p.tasks.close() {
		r.Guard(nil, task)
	}
	if p.next != nil {
		r.Env.Directory.Cancelled(p.next.To)
	}
	r.Env.Parties.Disconnected(p)
	r.Env.Directory.Disconnected(p)
	close(p.gone)
}
