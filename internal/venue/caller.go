package venue

import (
	"errors"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// caller is who gave a command. Its replies may be sent later, from any goroutine; its guest may
// be used only while the command runs.
type caller struct {
	venue     *Venue
	programme *content.Snapshot
	// guest is nil for the console.
	guest    *guest
	name     string
	access   command.Access
	language *lang.Language
	reply    func(text.Text)
}

func (g *guest) caller() *caller {
	return &caller{
		venue: g.venue, programme: g.venue.programme.Load(), guest: g, name: g.Name(), access: g.access, language: g.Language,
		reply: func(line text.Text) { g.Chat(line) },
	}
}

func (v *Venue) console(reply func(string)) *caller {
	current := v.programme.Load()
	return &caller{
		venue: v, programme: current, name: "console", access: command.Console, language: current.Messages.For(""),
		reply: func(line text.Text) { reply(line.String()) },
	}
}

// Command runs a line from the console. Replies may come after it returns, on other goroutines.
func (v *Venue) Command(line string, reply func(string)) {
	v.console(reply).run(strings.TrimPrefix(strings.TrimSpace(text.Clean(line)), "/"))
}

// Complete lists what can replace a console line from an index on.
func (v *Venue) Complete(line string) (from int, matches []string) {
	slashed := "/" + strings.TrimPrefix(line, "/")
	from, matches = v.commands[command.Console].Suggest(v.console(nil), slashed)
	return from - len(slashed) + len(line), matches
}

func (c *caller) say(key string, args ...lang.Arg) text.Text { return c.language.Say(key, args...) }

func (c *caller) tell(key string, args ...lang.Arg) { c.reply(c.say(key, args...)) }

// button is a clickable command for a player, and nothing on the console.
func (c *caller) button(line, key string, args ...lang.Arg) text.Text {
	if c.guest == nil {
		return nil
	}
	return player.Button(c.language, line, key, args...)
}

func (g *guest) button(line, key string, args ...lang.Arg) text.Text {
	return player.Button(g.Language, line, key, args...)
}

func (c *caller) run(line string) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return
	}
	commands := c.venue.commands[c.access]
	switch match := commands.Find(words); {
	case match.Runnable():
		if match.Access&command.Players == 0 {
			c.venue.log.Info("admin command", "by", c.name, "command", strings.Join(words, " "))
		}
		match.Run(c, match.Args)
	case match.Name == "":
		c.unknown("command", words[0], commands.Names())
	default:
		if len(match.Args) > 0 && len(match.Sub) > 0 {
			c.unknown("command", match.Args[0], match.Sub.Names())
		} else {
			c.tell("help.usage")
		}
		c.explain(match)
	}
}

// explain gives a line of help for each form of a command.
func (c *caller) explain(match command.Match[*caller]) {
	for _, form := range match.Forms() {
		usage := strings.TrimSpace("/" + strings.Join(form.Path, " ") + " " + form.Usage)
		c.tell("help.line", lang.String("usage", usage), lang.Nested("help", "help."+strings.Join(form.Path, "."), ""))
	}
}

// unknown says that there is no such thing, with the nearest name or else the choices.
func (c *caller) unknown(kind, word string, among []string) {
	const mostListed = 25
	typed := lang.String("word", word)
	if nearest, ok := suggest.Nearest(word, among); ok {
		c.reply(text.Join(c.say("unknown."+kind, typed), c.say("unknown.did-you-mean", lang.String("nearest", nearest))))
		return
	}
	choices := lang.String("choices", strings.Join(among[:min(len(among), mostListed)], ", "))
	c.reply(text.Join(c.say("unknown."+kind, typed), c.say("unknown.choices", choices)))
}

// choose finds a word among names, in any case; if it is not there it tells the caller.
func (c *caller) choose(kind, word string, among []string) (index int, ok bool) {
	name, ok := suggest.Exact(word, among)
	if !ok {
		c.unknown(kind, word, among)
		return 0, false
	}
	return slices.Index(among, name), true
}

func (c *caller) suggest(event protocol.Event) {
	answer := func() {
		from, matches := c.venue.commands[c.access].Suggest(c, event.Text)
		c.guest.Send(protocol.Suggestions{ID: event.ID, Typed: event.Text, From: from, Matches: matches})
	}
	if c.completesSongs(event.Text) {
		c.venue.inBackground(answer)
	} else {
		answer()
	}
}

// completesSongs reports whether completing a line may list the music folder.
func (c *caller) completesSongs(line string) bool {
	path := c.venue.commands[c.access].Find(strings.Fields(strings.TrimPrefix(line, "/"))).Path
	return len(path) > 0 && (path[0] == "minigame" || path[0] == "beatmap")
}

// lookUp asks the store and shows the answer, on one of the keeper's goroutines. If there is
// no such thing, the caller is told the message missing.
func lookUp[T any](c *caller, missing text.Text, ask query[T], show func(T)) {
	err := queue.Read(c.venue.keeper, ask, func(answer T, err error) {
		switch {
		case errors.Is(err, store.ErrNotFound):
			c.reply(missing)
		case err != nil:
			c.venue.log.Warn("a lookup failed", "error", err)
			c.tell("store.away")
		default:
			show(answer)
		}
	})
	if err != nil {
		c.tell("store.away")
	}
}

// onceSaved is the keeper's callback for an admin's change.
func (c *caller) onceSaved(missing text.Text, saved func(store.Outcome)) queue.Done {
	return func(result queue.Result) {
		switch {
		case result.InMemory:
			c.tell("admin.in-memory")
		case result.Pending:
			c.tell("admin.pending")
		case errors.Is(result.Err, store.ErrNotFound):
			c.reply(missing)
		case result.Err != nil:
			c.tell("admin.failed", lang.String("problem", result.Err.Error()))
		default:
			saved(result.Outcome)
		}
	}
}
