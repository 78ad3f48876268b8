package command

import (
	"strings"
	"sync/atomic"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Dispatcher runs a set of commands for players and for the console. Goroutines may share it.
type Dispatcher struct {
	env       *room.Env
	directory *directory.Directory
	all       Set
	console   Set
	// last is the commands of the rights that were last asked about, which most players share.
	last atomic.Pointer[permitted]
}

type permitted struct {
	rights   *room.Rights
	commands Set
}

// NewDispatcher offers each player, and the console, their part of the commands.
func NewDispatcher(env *room.Env, directory *directory.Directory, commands Set) *Dispatcher {
	return &Dispatcher{env: env, directory: directory, all: commands, console: commands.forConsole()}
}

func (d *Dispatcher) commandsFor(rights *room.Rights) Set {
	last := d.last.Load()
	if last == nil || last.rights != rights {
		last = &permitted{rights, d.all.For(rights.Can)}
		d.last.Store(last)
	}
	return last.commands
}

// Caller is a player as the giver of a command. It is for the goroutine of their room.
func (d *Dispatcher) Caller(p *room.Player) *Caller {
	return &Caller{
		Env: d.env, Directory: d.directory, Content: d.env.Content(), Player: p, Name: p.Name(), Language: p.Language,
		Reply: func(line text.Text) { p.Chat(line) }, commands: d.commandsFor(p.Rights()),
	}
}

func (d *Dispatcher) consoleCaller(reply func(string)) *Caller {
	current := d.env.Content()
	return &Caller{
		Env: d.env, Directory: d.directory, Content: current, Name: "console", Language: current.Messages.For(""),
		Reply: func(line text.Text) { reply(line.String()) }, commands: d.console,
	}
}

// Run runs a player's line, given without its slash.
func (d *Dispatcher) Run(p *room.Player, line string) {
	c, words := d.Caller(p), strings.Fields(line)
	meant := d.all.Find(words)
	if forms := meant.Forms(); meant.Name != "" && len(c.commands.Find(words).Path) < len(meant.Path) {
		c.Reply(p.SayLacks(strings.Join(meant.Path, " "), forms[0].Permission))
		return
	}
	c.run(line)
}

// RunConsole runs a line from the console. Replies may come after it returns, on other goroutines.
func (d *Dispatcher) RunConsole(line string, reply func(string)) {
	d.consoleCaller(reply).run(strings.TrimPrefix(strings.TrimSpace(text.Clean(line)), "/"))
}

// Allows reports whether some rights have the permission for a line, with or without its slash.
func (d *Dispatcher) Allows(rights *room.Rights, line string) bool {
	return rights.Can(d.all.Find(strings.Fields(strings.TrimPrefix(line, "/"))).Permission)
}

// Tree is the commands that a client with these rights is told of.
func (d *Dispatcher) Tree(rights *room.Rights) []protocol.CommandNode {
	return d.commandsFor(rights).Tree()
}

// Suggest answers a client's request for completions.
func (d *Dispatcher) Suggest(p *room.Player, request protocol.Event) {
	c := d.Caller(p)
	completion := c.commands.Complete(c, request.Text)
	answer := func(songs []string) {
		p.Send(protocol.Suggestions{
			ID: request.ID, Typed: request.Text, From: completion.From, Matches: completion.Matches(songs),
		})
	}
	if completion.Songs {
		d.env.Background(func(library *music.Library) { answer(completion.SongNames(library)) })
	} else {
		answer(nil)
	}
}

// CompleteConsole is the completion of a console line, which need not start with a slash.
func (d *Dispatcher) CompleteConsole(line string) Completion {
	slashed := "/" + strings.TrimPrefix(line, "/")
	completion := d.console.Complete(d.consoleCaller(nil), slashed)
	completion.From -= len(slashed) - len(line)
	return completion
}

// logStaff records a staff command as it was typed, whatever comes of it.
func (c *Caller) logStaff(line string) {
	by := store.Player{Name: c.Name}
	if c.Player != nil {
		by.ID = c.Player.UUID()
	}
	c.Env.Log.Info("admin command", "by", c.Name, "command", line)
	c.Env.Storage.LogStaff(store.StaffAction{By: by, Command: line})
}

func (c *Caller) run(typed string) {
	words := strings.Fields(typed)
	if len(words) == 0 {
		return
	}
	switch line := c.commands.Find(words); {
	case line.runnable():
		if line.Default != room.PlayerRole {
			c.logStaff(strings.Join(words, " "))
		}
		line.run(&parser{caller: c, words: line.Args, ok: true})
	case line.Name == "":
		c.TellUnknown("command", words[0], c.commands.Names())
	case len(line.Args) > 0 && len(line.Sub) > 0:
		c.TellUnknown("command", line.Args[0], line.Sub.Names())
		c.explain(line)
	default:
		c.Tell("help.usage")
		c.explain(line)
	}
}
