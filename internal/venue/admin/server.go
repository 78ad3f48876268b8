package admin

import (
	"strings"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// Reloaded is the outcome of reading the config again. With any faults, nothing has changed.
type Reloaded struct {
	Faults, Warnings []string
	// NeedRestart names the changed keys that are not in force yet.
	NeedRestart []string
}

// ReloadCommand is /hall reload. Reload may wait for the disk.
func ReloadCommand(reload func() Reloaded) command.Action {
	return command.Do(func(c *command.Caller) {
		c.Env.Background(func(*music.Library) { reload().Tell(c) })
	})
}

// Tell shows the outcome to an admin.
func (r Reloaded) Tell(c *command.Caller) {
	const mostListed = 20
	list := func(key string, problems []string) {
		for _, problem := range problems[:min(len(problems), mostListed)] {
			c.Tell(key, lang.String("problem", problem))
		}
		if len(problems) > mostListed {
			c.Tell("list.more", lang.Int("count", len(problems)-mostListed))
		}
	}
	list("admin.warning", r.Warnings)
	list("admin.fault", r.Faults)
	if len(r.Faults) > 0 {
		c.Tell("reload.refused", lang.Int("count", len(r.Faults)))
		return
	}
	c.Tell("reload.done")
	if len(r.NeedRestart) > 0 {
		c.Tell("reload.restart", lang.String("keys", strings.Join(r.NeedRestart, ", ")))
	}
}

// StopCommand is /stop. Stop asks the server to shut down, and must not wait.
func StopCommand(stop func()) command.Action {
	return command.Do(func(c *command.Caller) {
		c.Tell("admin.stopping")
		stop()
	})
}
