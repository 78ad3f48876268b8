package admin

import (
	"math"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// WhereCommand is /hall where, which gives the admin's position as the config takes it.
func WhereCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		c.Tell("hall.where", lang.String("position", content.FormatPosition(positionOf(c.Player))))
	})
}

// positionOf keeps four decimals of the height, since a carpet is 0.0625 high and a position may not be inside one.
func positionOf(p *room.Player) config.Position {
	at := p.Body.Spot()
	round := func(n, parts float64) float64 { return math.Round(n*parts)/parts + 0 } // The sum turns -0 into 0.
	yaw := math.Remainder(float64(at.Yaw), 360)
	return config.Position{X: round(at.X, 100), Y: round(at.Y, 10_000), Z: round(at.Z, 100), Yaw: round(yaw, 1)}
}

// hallAround is the hall that the caller is in, or nil in the lobby.
func hallAround(c *command.Caller) *config.Hall {
	if visited := room.HandlerOf[*emptyHall](c.Player); visited != nil {
		return visited.hall
	}
	return c.Directory.HallOf(c.Player.Room())
}

// MarkCommand is /hall mark. Write puts a mark into the config and reloads that; it may wait for the disk.
func MarkCommand(write func(content.Mark) (content.Mark, Reloaded, error)) command.Action {
	keys := func(c *command.Caller) []string { return content.PositionKeys(hallAround(c) != nil) }
	mark := func(c *command.Caller, key string, number int64) {
		p := c.Player
		asked := content.Mark{Key: key, Number: int(number), At: positionOf(p)}
		if hall := hallAround(c); hall != nil {
			asked.Hall = hall.ID
		}
		if !p.OnFoot() {
			c.Tell("mark.not-on-foot")
			return
		}
		spot := p.Body.Spot()
		c.Env.Background(func(*music.Library) {
			written, outcome, err := write(asked)
			position := lang.String("position", content.FormatPosition(asked.At))
			if err != nil {
				c.Tell("mark.refused", lang.String("problem", err.Error()), position)
				return
			}
			c.Tell("mark.written", lang.String("key", written.String()), position)
			outcome.Tell(c)
			p.PostInRoom(func() { // The new lobby would start them at its spawn, far from the next place to mark.
				if asked.Hall == "" && p.OnFoot() && !p.Moving() && hallAround(c) == nil {
					back := c.Directory.ReserveLobby(p)
					back.Arrival.At = &spot
					p.MoveTo(back)
				}
			})
		})
	}
	const mostListed = 1000
	return command.Do2(command.OneOf("POSITION", "position", keys), command.Whole("[NUMBER]", 1, mostListed), mark)
}
