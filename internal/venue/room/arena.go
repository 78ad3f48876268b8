package room

import (
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/world"
)

// EnterArena gives a player an arena's terrain in place of the one they have, and hides the room's props and players.
// The arena must then place them, and keeps them in its own bounds.
func (r *Room) EnterArena(p *Player, arena *content.Arena) {
	r.Crowd.Hide(p.Player)
	r.Props.Leave(p.Player)
	arena.Terrain.Replace(p.Player, p.terrain)
	p.terrain = arena.Terrain
}

// LeaveArena gives a player the room's terrain and props, if they are in an arena. The caller must then place them,
// and show them in the Crowd.
func (r *Room) LeaveArena(p *Player) {
	if p.terrain != r.terrain {
		r.terrain.Replace(p.Player, p.terrain)
		p.terrain = r.terrain
		r.Props.Join(p.Player)
	}
}

// Return stands a player at a spot in the room, from a board or an arena, where the others see them. One who is on
// their way from an arena to another room is spared this one's terrain.
func (r *Room) Return(p *Player, spot world.Spot) {
	if p.terrain != r.terrain && (p.Moving() || p.Closed()) {
		return
	}
	r.LeaveArena(p)
	p.Body.Teleport(spot)
	r.Crowd.Show(p.Player)
}
