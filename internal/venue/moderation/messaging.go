package moderation

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// ListCommand is /list.
func ListCommand() command.Action {
	const mostListed = 100
	return command.Do(func(c *command.Caller) {
		names := command.PlayerNames(c)
		slices.SortFunc(names, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
		c.Tell("chat.online", lang.Int("count", len(names)), lang.Int("max", c.Content.Config.Server.MaxPlayers),
			lang.String("players", strings.Join(names[:min(len(names), mostListed)], ", ")))
		if len(names) > mostListed {
			c.Tell("list.more", lang.Int("count", len(names)-mostListed))
		}
	})
}

// SayCommand is /say, which everyone on this server sees at once.
func (m *Moderator) SayCommand() command.Action {
	return command.Do1(command.Text("TEXT"), func(c *command.Caller, words string) {
		if c.Player != nil && m.TellIfMuted(c.Player) {
			return
		}
		details := []lang.Arg{sender(c), lang.String("message", words)}
		for _, p := range c.Directory.Players() {
			p.PostInRoom(func() { p.Tell("chat.announcement", details...) })
		}
		if c.Player == nil {
			c.Tell("chat.announcement", details...)
		}
	})
}

// sender fills {player} with the caller, in a way that no player's name can pass for the console.
func sender(c *command.Caller) lang.Arg {
	if c.Player == nil {
		return lang.Nested("player", "chat.server", "")
	}
	return messages.Player(c.Name)
}

// MessageCommand is /msg.
func (m *Moderator) MessageCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), command.Text("TEXT"),
		func(c *command.Caller, who command.Target, words string) {
			switch {
			case who.Online == nil:
				c.Tell("admin.not-online", messages.Player(who.Typed))
			case isSelf(c, who):
				c.Tell("sanction.self")
			default:
				m.message(c, who.Online, words)
			}
		})
}

// ReplyCommand is /reply.
func (m *Moderator) ReplyCommand() command.Action {
	return command.Do1(command.Text("TEXT"), func(c *command.Caller, words string) {
		var other uuid.UUID
		m.withSpeaker(c.Player.UUID(), func(s *speaker) { other = s.replyTo })
		if to := c.Directory.Find(other.String()); to != nil {
			m.message(c, to, words)
		} else {
			c.Tell("chat.no-reply")
		}
	})
}

// message follows the rules of chat. A sender who is ignored is not told so, since they would look for another way.
func (m *Moderator) message(c *command.Caller, to *room.Player, words string) {
	from, said, name := c.Player, lang.String("message", words), messages.Player(to.Name())
	if from != nil {
		if !m.maySend(from, to.UUID(), words) {
			return
		}
		from.ChatBuffer.Release() // Someone who speaks wants to hear the reply.
		m.withSpeaker(from.UUID(), func(s *speaker) { s.replyTo = to.UUID() })
	}
	deliver := func() {
		switch {
		case to.Room() == nil:
			c.Tell("admin.not-online", name)
			return
		case !to.HearsChat():
			c.Tell("chat.in-minigame", name)
			return
		case from != nil && m.Ignores(to, from):
		default:
			to.ChatBuffer.Show(protocol.NewShared(protocol.SystemChat{Text: to.Say("chat.from", sender(c), said)}))
			if from != nil {
				m.withSpeaker(to.UUID(), func(s *speaker) { s.replyTo = from.UUID() })
			}
		}
		m.env.Log.Info("private message", "player", c.Name, "to", to.Name(), "text", words)
		c.Tell("chat.to", name, said)
	}
	if !to.Post(deliver) {
		c.Tell("admin.not-online", name)
	}
}
