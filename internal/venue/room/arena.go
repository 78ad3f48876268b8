package room

import (
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/play/arena"
)

// OpenArena opens an arena for runs whose GO is at a time. The only error is the game's panic.
func (r *Room) OpenArena(built *content.Arena, goAt time.Time) (*arena.Instance, error) {
	return arena.New(built, &r.IDs, &r.Env.scenes, r.yieldIfLong, goAt, time.Now())
}

// EnterArena gives a player an arena's terrain in place of the one they have, and hides the room's props and players.
// The arena must then place them, and keeps them in its own bounds.
func (r *Room) EnterArena(p *Player, built *content.Arena) {
	r.Crowd.Hide(p.Player)
	r.Props.Leave(p.Player)
	built.Terrain.Replace(p.Player, p.terrain)
	p.terrain = built.Terrain
	r.yieldIfLong()
}

// LeaveArena gives a player the room's terrain and props, if they are in an arena. The caller must then place them,
// and show them in the Crowd.
func (r *Room) LeaveArena(p *Player) {
	if p.terrain != r.terrain {
		r.terrain.Replace(p.Player, p.terrain)
		p.terrain = r.terrain
		r.Props.Join(p.Player)
		r.yieldIfLong()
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
