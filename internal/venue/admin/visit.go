package admin

import (
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// VisitCommand is /hall visit, which takes an admin to an empty copy of a hall, open or not, to look and to mark.
func VisitCommand() command.Action {
	return command.Do1(command.OneOf("HALL", "hall", command.HallIDs), func(c *command.Caller, id string) {
		hall := c.Content.Config.Hall(id)
		switch build, err := c.Content.Hall(hall, hall.Categories[0]); {
		case err != nil:
			c.Tell("admin.failed", lang.String("problem", err.Error()))
		case c.Player.Competing():
			c.Player.TellInContest()
		default:
			empty := room.New(c.Env, &emptyHall{hall, build.Spawn}, build.Terrain, 1)
			c.Player.MoveTo(c.Directory.OpenRoom(empty))
		}
	})
}

// emptyHall is the [room.Handler] of a hall with no contest in it.
type emptyHall struct {
	hall  *config.Hall
	spawn world.Spot
}

func (h *emptyHall) Accept(*room.Player, room.Arrival) (world.Spot, bool) { return h.spawn, true }

func (h *emptyHall) Arrive(p *room.Player, _ room.Arrival) {
	p.Tell("hall.visiting", messages.Hall(h.hall))
	h.Refresh(p)
}

func (h *emptyHall) Refresh(p *room.Player) {
	p.Hotbar.Refresh([]player.Choice{p.CommandItem(8, "barrier", "item.leave", "leave")})
}

func (h *emptyHall) Spawn(*room.Player) world.Spot          { return h.spawn }
func (*emptyHall) Handle(*room.Player, protocol.Event) bool { return false }
func (*emptyHall) Tick(time.Time)                           {}
func (*emptyHall) HearsChat(*room.Player) bool              { return true }
func (*emptyHall) Competing(*room.Player) bool              { return false }
func (*emptyHall) Depart(*room.Player)                      {}
func (*emptyHall) Fail(*room.Player)                        {}
func (*emptyHall) Finished() bool                           { return true }
