package lobby

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// MusicCommand is /music.
func MusicCommand() command.Action { return command.Do(toggleMusic) }

func toggleMusic(c *command.Caller) {
	p := c.Player
	muted := !p.Sounds.Muted
	p.Sounds.Muted, p.Profile.MusicMuted = muted, muted
	progress.SavePreferences(p, store.Preferences{MusicMuted: &muted})
	p.ShowProfile()
	if muted {
		c.Tell("music.off")
	} else {
		c.Tell("music.on")
	}
}

// ViewCommand is /view. With no argument it says which view the player has, and offers the other.
func ViewCommand() command.Action {
	views := command.Fixed(string(config.ArenaView), string(config.BoardView))
	return command.Do1(command.OneOf("[arena|board]", "choice", views), func(c *command.Caller, view string) {
		if c.Player.IsBedrock() {
			c.Tell("bedrock.view")
			return
		}
		if view != "" {
			chooseView(c.Player, view == string(config.BoardView))
		}
		if progress.PrefersBoard(c.Player) {
			c.Reply(text.Join(c.Say("view.board"), c.Button("/view arena", "button.use-arenas")))
		} else {
			c.Reply(text.Join(c.Say("view.arena"), c.Button("/view board", "button.use-boards")))
		}
	})
}

func chooseView(p *room.Player, board bool) {
	p.Profile.PrefersBoard = board
	progress.SavePreferences(p, store.Preferences{PrefersBoard: &board})
}
