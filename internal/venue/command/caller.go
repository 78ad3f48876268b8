package command

import (
	"context"
	"errors"
	"strings"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Caller is who gave a command. Its replies may be sent from any goroutine, but its Player is for the
// goroutine of that player's room, as in a menu's callback.
type Caller struct {
	Env       *room.Env
	Directory *directory.Directory
	// Content is the snapshot that was in force when the command was given.
	Content *content.Snapshot
	// Player is nil for the console.
	Player   *room.Player
	Name     string
	Language *lang.Language
	Reply    func(text.Text)

	// commands are those that the caller may use.
	commands Set
}

// Can reports whether the caller has a permission. The console has all. Any goroutine may call it.
func (c *Caller) Can(permission room.Permission) bool {
	return c.Player == nil || c.Player.Can(permission)
}

// mayRun reports whether the caller could run a line, given without its slash.
func (c *Caller) mayRun(line string) bool { return c.commands.Find(strings.Fields(line)).runnable() }

// IsAdmin reports whether the caller is an admin or the console. Any goroutine may call it.
func (c *Caller) IsAdmin() bool { return c.Player == nil || c.Player.Rights().Has(room.AdminRole) }

// Say is a message in the caller's language.
func (c *Caller) Say(key string, args ...lang.Arg) text.Text { return c.Language.Say(key, args...) }

// Tell replies with a message.
func (c *Caller) Tell(key string, args ...lang.Arg) { c.Reply(c.Say(key, args...)) }

// Button is a clickable command for a player, and nothing on the console or without its permission.
func (c *Caller) Button(line, key string, args ...lang.Arg) text.Text {
	if c.Player == nil || !c.Player.MayRun(line) {
		return nil
	}
	return c.Player.Player.Button(c.Language, line, key, args...)
}

// LockedItem puts a menu's item behind bars, if the caller lacks the permission that its hall or game asks for.
func (c *Caller) LockedItem(item protocol.Item, asked string) protocol.Item {
	if permission := room.Permission(asked); !c.Can(permission) {
		item.Name, item.Lore = "iron_bars", append(item.Lore, c.Say("locked.item", c.Env.OpenTo(permission)))
	}
	return item
}

// TellUnknown says that there is no such thing, with the nearest name or else the choices. Kind picks the message
// unknown.KIND.
func (c *Caller) TellUnknown(kind, word string, among []string) {
	const mostListed = 25
	unknown := c.Say("unknown."+kind, lang.String("word", word))
	if nearest, ok := suggest.Nearest(word, among); ok {
		c.Reply(text.Join(unknown, c.Say("unknown.did-you-mean", lang.String("nearest", nearest))))
		return
	}
	choices := lang.String("choices", strings.Join(among[:min(len(among), mostListed)], ", "))
	c.Reply(text.Join(unknown, c.Say("unknown.choices", choices)))
}

// Choose returns the name that a word spells. If there is none, it tells the caller.
func (c *Caller) Choose(kind, word string, among []string) (name string, ok bool) {
	if name, ok = suggest.Exact(word, among); !ok {
		c.TellUnknown(kind, word, among)
	}
	return name, ok
}

// NoSuchPlayer is the message for a name that the database does not know.
func (c *Caller) NoSuchPlayer(name string) text.Text {
	return c.Say("unknown.player", messages.Player(name))
}

// Query is a question for the database.
type Query[T any] = func(context.Context, *store.Store) (T, error)

// Lookup asks the database and shows the answer. If there is no such thing, the caller is told the message missing.
// Both ask and show run on a goroutine that all lookups share, so neither may read other files.
func Lookup[T any](c *Caller, missing text.Text, ask Query[T], show func(T)) {
	lookup(c, queue.Read, missing, ask, show)
}

// SlowLookup is Lookup for a question that can take seconds. See [queue.ReadSlowly].
func SlowLookup[T any](c *Caller, missing text.Text, ask Query[T], show func(T)) {
	lookup(c, queue.ReadSlowly, missing, ask, show)
}

func lookup[T any](
	c *Caller, read func(*queue.Queue, Query[T], func(T, error)) error, missing text.Text, ask Query[T], show func(T),
) {
	err := read(c.Env.Storage, ask, func(answer T, err error) {
		switch {
		case errors.Is(err, store.ErrNotFound):
			c.Reply(missing)
		case err != nil:
			c.Env.Log.Warn("a lookup failed", "error", err)
			c.Tell("store.away")
		default:
			show(answer)
		}
	})
	if err != nil {
		c.Tell("store.away")
	}
}
