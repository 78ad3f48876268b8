// Package command declares chat and console commands once, and gives their parsing,
// the client's command tree and completion from that.
package command

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// Access is who may use a command.
type Access uint8

// Players and Admins are people in the world; an admin may also do all that Players may.
const (
	Players Access = 1 << iota
	Admins
	Console
)

// Command is a word, and what may follow it. C is the caller.
type Command[C any] struct {
	Name   string
	Access Access
	// Usage shows the arguments, such as "PLAYER [REASON]". Each word outside brackets is required.
	// With none, the command takes no arguments.
	Usage string
	// Run may be nil for a word that only leads to others.
	Run func(caller C, args []string)
	// Complete lists what may follow the given arguments.
	Complete func(caller C, args []string) []string
	Sub      Set[C]
}

// Set is the commands that may come at one place in a line.
type Set[C any] []Command[C]

// For keeps the commands that a caller with this access may use. To them, no others exist.
func (s Set[C]) For(access Access) Set[C] {
	var allowed Set[C]
	for _, command := range s {
		if command.Sub = command.Sub.For(access); command.Access&access == 0 {
			command.Run, command.Complete, command.Usage = nil, nil, ""
		}
		if command.Run != nil || len(command.Sub) > 0 {
			allowed = append(allowed, command)
		}
	}
	return allowed
}

// Names lists the set's words.
func (s Set[C]) Names() []string {
	names := make([]string, len(s))
	for i, command := range s {
		names[i] = command.Name
	}
	return names
}

// Match is a line read against a set.
type Match[C any] struct {
	// Command is the deepest that the line names; with no Name if it names none.
	Command[C]
	// Path is the words that led to it.
	Path []string
	Args []string
}

// Find reads words against the set, in any letter case.
func (s Set[C]) Find(words []string) Match[C] {
	match := Match[C]{Command: Command[C]{Sub: s}, Args: words}
	for len(match.Args) > 0 {
		i := slices.IndexFunc(match.Sub, func(c Command[C]) bool { return strings.EqualFold(c.Name, match.Args[0]) })
		if i < 0 {
			break
		}
		match.Command, match.Args = match.Sub[i], match.Args[1:]
		match.Path = append(match.Path, match.Name)
	}
	return match
}

// Runnable reports whether the command can run with as many arguments as it was given.
func (m Match[C]) Runnable() bool {
	required, _, _ := strings.Cut(m.Usage, "[")
	return m.Run != nil && len(m.Args) >= len(strings.Fields(required)) && (m.Usage != "" || len(m.Args) == 0)
}

// Forms lists the match's command and those below it that can be run, with no arguments.
func (m Match[C]) Forms() []Match[C] {
	var forms []Match[C]
	if m.Run != nil {
		forms = append(forms, Match[C]{Command: m.Command, Path: m.Path})
	}
	for _, sub := range m.Sub {
		forms = append(forms, Match[C]{Command: sub, Path: append(slices.Clone(m.Path), sub.Name)}.Forms()...)
	}
	return forms
}

// Suggest completes the last word of a line that starts with a slash. It returns where that word starts.
func (s Set[C]) Suggest(caller C, line string) (from int, matches []string) {
	from = max(strings.LastIndexByte(line, ' ')+1, min(1, len(line)))
	match := s.Find(strings.Fields(line[min(1, from):from]))
	var candidates []string
	if len(match.Args) == 0 {
		candidates = match.Sub.Names()
	}
	if match.Complete != nil {
		candidates = append(candidates, match.Complete(caller, match.Args)...)
	}
	typed := strings.ToLower(line[from:])
	for _, candidate := range candidates {
		if strings.HasPrefix(strings.ToLower(candidate), typed) && len(matches) < maxSuggestions {
			matches = append(matches, candidate)
		}
	}
	return from, matches
}

const maxSuggestions = 200

// Tree is the set as a client's command tree. All of a command's arguments are one
// node, since only that kind takes names in any script.
func (s Set[C]) Tree() []protocol.CommandNode {
	nodes := make([]protocol.CommandNode, len(s))
	for i, command := range s {
		nodes[i] = protocol.CommandNode{Name: command.Name, Executable: Match[C]{Command: command}.Runnable(), Children: command.Sub.Tree()}
		if command.Usage != "" {
			nodes[i].Children = append(nodes[i].Children, protocol.CommandNode{
				Name: strings.ToLower(command.Usage), Kind: protocol.Greedy, Executable: true, Suggests: command.Complete != nil,
			})
		}
	}
	return nodes
}
