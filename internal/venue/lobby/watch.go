package lobby

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// WatchCommand is /watch, which seats the caller in the stalls of another player's free play.
func WatchCommand() command.Action {
	names := func(c *command.Caller) (names []string) {
		for _, p := range playersOnShow(c) {
			names = append(names, p.Name())
		}
		return names
	}
	return command.Do1(command.Word("[PLAYER]").Suggesting(names), watchNamed).If(InLobby)
}

// playersOnShow lists, by name, the others who can be watched in any copy of the lobby.
func playersOnShow(c *command.Caller) []*room.Player {
	players := slices.DeleteFunc(c.Directory.Players(), func(p *room.Player) bool {
		return p == c.Player || p.OnShow() == nil
	})
	slices.SortFunc(players, func(a, b *room.Player) int { return strings.Compare(a.Name(), b.Name()) })
	return players
}

func watchNamed(c *command.Caller, name string) {
	if name == "" {
		openWatchMenu(c)
	} else if target := c.Directory.Find(name); target == nil || !goAndWatch(c, c.Player, target) {
		c.Tell("watch.not-playing", messages.Player(name))
	} else {
		c.Env.Parties.Lead(c.Player, func(member *room.Player) {
			if !IsPlaying(member) && member.Can(room.WatchGames) {
				goAndWatch(c, member, target)
			}
		})
	}
}

// openWatchMenu has the matches that are on, and then the players in arenas.
func openWatchMenu(c *command.Caller) {
	var menu player.Layout
	for _, match := range c.Directory.Matches("") {
		if people := match.People(); len(people) > 0 && match.MayWatch(c.Player) {
			menu.Add(match.WatchItem(c.Player), c.Player.Runs("contest spectate "+people[0]))
		}
	}
	menu.NewRow()
	for _, target := range playersOnShow(c) {
		if show := target.OnShow(); show != nil {
			title := c.Say("watch-menu.player", messages.Player(target.Name()), messages.Game(show.Game))
			item := player.Item(show.Game.Icon, title, c.Say("watch-menu.click"))
			menu.Add(item, func() { watchNamed(c, target.Name()) })
		}
	}
	if len(menu.Choices) == 0 {
		c.Reply(text.Join(c.Say("watch.nobody"), c.Button("/play", "button.play")))
		return
	}
	c.Player.OpenSubmenu(c.Say("watch-menu.title"), menu.Choices, c.Player.Runs("party"))
}

// IsPlaying reports whether a player is in the middle of a run of their own in a lobby.
func IsPlaying(p *room.Player) bool {
	l := of(p)
	if l == nil {
		return false
	}
	s := l.sessions[p]
	return s != nil && s.onEnd != nil
}

// goAndWatch reports false if the target cannot be watched.
func goAndWatch(c *command.Caller, p, target *room.Player) bool {
	if show := target.OnShow(); show == nil || target == p || p.Moving() {
		return false
	} else if show.Room == p.Room() {
		return of(p).watch(p, target)
	}
	transfer, ok := c.Directory.ReserveToWatch(p, target)
	if ok {
		p.MoveTo(transfer)
	}
	return ok
}

// watchID is for a player who has come from another copy of the lobby.
func (l *Lobby) watchID(p *room.Player, id string) {
	i := slices.IndexFunc(l.room.Players(), func(other *room.Player) bool { return other.ID == id })
	if i < 0 || !l.watch(p, l.room.Players()[i]) {
		p.Tell("watch.over")
	}
}

// watch seats a player behind another in this room, and reports false if that one is not on show.
func (l *Lobby) watch(p, target *room.Player) bool {
	theirs := l.sessions[target]
	if theirs == nil || target.OnShow() == nil {
		return false
	}
	in, s := theirs.arena, l.replaceSession(p, theirs.goAt)
	l.room.EnterArena(p, in.Arena())
	s.watching = target
	s.Session = session.WatchInArena(p.Player, l.room.SessionOptions(world.Spot{}, s.goAt, nil), in, in.Plots()[0])
	return true
}

// follow keeps a spectator with their player from one run to the next, and returns them when that player stops.
func (l *Lobby) follow(p *room.Player, s *soloSession) {
	if theirs := l.sessions[s.watching]; theirs != nil && theirs.Run() == s.Run() {
		return
	}
	if !l.watch(p, s.watching) {
		l.endSession(p)
		p.Tell("watch.over")
	}
}
