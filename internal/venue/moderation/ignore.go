package moderation

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

const mostIgnored = 100

// IgnoreCommand is /ignore, which starts or stops ignoring a player, or lists those who are ignored.
func IgnoreCommand() command.Action {
	return command.Do1(command.Player("[PLAYER]"), func(c *command.Caller, who command.Target) {
		p := c.Player
		switch i := slices.IndexFunc(p.Profile.Ignored, who.Player.Is); {
		case who.Typed == "":
			listIgnored(c)
		case isSelf(c, who):
			c.Tell("sanction.self")
		case i >= 0:
			c.Env.Storage.Ignore(store.Ignore{Player: account(p), Ignored: p.Profile.Ignored[i].ID})
			c.Tell("ignore.off", messages.Player(p.Profile.Ignored[i].Name))
			p.Profile.Ignored = slices.Delete(p.Profile.Ignored, i, i+1)
		case who.Online != nil && who.Online.Can(Unignorable):
			c.Tell("ignore.staff", messages.Player(who.Name()))
		default:
			c.WithAccount(who, func(who command.Target) { p.Post(func() { ignore(c, who.Player) }) })
		}
	})
}

func ignore(c *command.Caller, other store.Player) {
	p := c.Player
	if len(p.Profile.Ignored) >= mostIgnored {
		c.Tell("ignore.full", lang.Int("count", mostIgnored))
		return
	}
	p.Profile.Ignored = append(slices.DeleteFunc(p.Profile.Ignored, other.Is), other)
	c.Env.Storage.Ignore(store.Ignore{Player: account(p), Ignored: other.ID, On: true})
	c.Tell("ignore.on", messages.Player(other.Name))
}

func listIgnored(c *command.Caller) {
	var names []string
	for _, other := range c.Player.Profile.Ignored {
		names = append(names, other.Name)
	}
	if len(names) == 0 {
		c.Tell("ignore.none")
	} else {
		c.Tell("ignore.list", lang.String("players", strings.Join(names, ", ")))
	}
}
