package admin

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// OpenCommand is /hall open, or /hall close. Save keeps the directory's overrides, and may wait for the disk.
func OpenCommand(open bool, save func() error) command.Action {
	return command.Do1(command.OneOf("HALL", "hall", command.HallIDs), func(c *command.Caller, id string) {
		hall := messages.Hall(c.Content.Config.Hall(id))
		before := statusOf(c, id)
		c.Directory.SetOpen(id, open)
		for _, p := range c.Directory.Players() {
			p.Post(p.ShowProfile) // This renews the item that plays again.
		}
		if open {
			c.Tell("hall.opened", hall)
		} else {
			c.Tell("hall.closed", hall, lang.Int("queue", before.Queue))
		}
		if running := len(before.Contests); !open && running > 0 {
			line := c.Say("hall.still-on", lang.Int("count", running), lang.String("id", id))
			c.Reply(text.Join(line, c.Button("/contest cancel "+id, "button.end-now")))
		}
		c.Env.Background(func(*music.Library) {
			if err := save(); err != nil {
				c.Tell("hall.not-saved", lang.String("problem", err.Error()))
			}
		})
	})
}

func statusOf(c *command.Caller, id string) directory.HallStatus {
	for _, hall := range c.Directory.Live().Halls {
		if hall.ID == id {
			return hall
		}
	}
	return directory.HallStatus{}
}
