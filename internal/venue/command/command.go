// Package command runs chat and console commands. A command is declared once, with a permission name and typed
// arguments; its parsing, its completion, its help and the client's command tree all come from that.
package command

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Command is a word, and what may follow it. Its help is the message help.WORD.WORD.
type Command struct {
	Name string
	// Aliases are other words for it.
	Aliases    []string
	Permission room.Permission
	// Default is the least ready-made role that has the permission.
	Default room.Role
	// Console says that it also works from the console, where there is no player.
	Console bool
	// Action is zero for a word that only leads to others.
	Action
	Sub Set
}

// Or is the command with aliases.
func (c Command) Or(aliases ...string) Command {
	c.Aliases = aliases
	return c
}

// words are the command's name and its aliases.
func (c Command) words() []string { return append([]string{c.Name}, c.Aliases...) }

func (c Command) isCalled(word string) bool {
	matches := func(name string) bool { return strings.EqualFold(name, word) }
	return matches(c.Name) || slices.ContainsFunc(c.Aliases, matches)
}

// Set is the commands that may come at one place in a line.
type Set []Command

// Defaults gives each command's permission its role.
func (s Set) Defaults() room.Defaults {
	defaults := room.Defaults{}
	for _, form := range s.Find(nil).Forms() {
		defaults[form.Permission] = form.Default
	}
	return defaults
}

// For keeps the commands whose permissions someone has.
func (s Set) For(can func(room.Permission) bool) Set {
	return s.filter(func(c Command) bool { return can(c.Permission) })
}

// forConsole keeps the commands that work from the console.
func (s Set) forConsole() Set { return s.filter(func(c Command) bool { return c.Console }) }

func (s Set) filter(keep func(Command) bool) Set {
	var kept Set
	for _, command := range s {
		if command.Sub = command.Sub.filter(keep); !keep(command) {
			command.Action = Action{}
		}
		if command.hasAction() || len(command.Sub) > 0 {
			kept = append(kept, command)
		}
	}
	return kept
}

// Names lists the set's words.
func (s Set) Names() []string {
	names := make([]string, 0, len(s))
	for _, command := range s {
		names = append(names, command.words()...)
	}
	return names
}

// Line is typed words, read against a set.
type Line struct {
	// Command is the deepest that the words name. It has no Name if they name none.
	Command
	// Path is the words that led to it, and Args are the rest.
	Path, Args []string
}

// Find reads words against the set, in any letter case.
func (s Set) Find(words []string) Line {
	line := Line{Command: Command{Sub: s}, Args: words}
	for len(line.Args) > 0 {
		i := slices.IndexFunc(line.Sub, func(c Command) bool { return c.isCalled(line.Args[0]) })
		if i < 0 {
			break
		}
		line.Command, line.Args = line.Sub[i], line.Args[1:]
		line.Path = append(line.Path, line.Name)
	}
	return line
}

// runnable reports whether the command can run with as many arguments as it was given.
func (l Line) runnable() bool { return l.accepts(len(l.Args)) }

// Forms lists the line's command and those below it, leaving out any that only lead to others.
func (l Line) Forms() []Line {
	var forms []Line
	if l.hasAction() {
		forms = append(forms, Line{Command: l.Command, Path: l.Path})
	}
	for _, sub := range l.Sub {
		forms = append(forms, Line{Command: sub, Path: append(slices.Clone(l.Path), sub.Name)}.Forms()...)
	}
	return forms
}

// Synopsis is how the command is typed, such as "/ban PLAYER [REASON]".
func (l Line) Synopsis() string {
	return strings.TrimSpace("/" + strings.Join(l.Path, " ") + " " + l.Usage())
}

// Tree is the set as a client's command tree. All of a command's arguments are one greedy string, since only that
// kind of node takes names in any script.
func (s Set) Tree() []protocol.CommandNode {
	nodes := make([]protocol.CommandNode, 0, len(s))
	for _, command := range s {
		node := protocol.CommandNode{Executable: command.accepts(0), Children: command.Sub.Tree()}
		if len(command.params) > 0 {
			node.Children = append(node.Children, protocol.CommandNode{
				Name: strings.ToLower(command.Usage()), Kind: protocol.Greedy, Executable: true,
				Suggests: slices.ContainsFunc(command.params, param.suggests),
			})
		}
		for _, node.Name = range command.words() {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
