package testclient

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// CommandNode is a word or an argument in the command tree.
type CommandNode struct {
	Name       string
	Parser     string // empty for a literal, else "word", "phrase", "greedy", "integer" or "bool"
	Executable bool
	AsksServer bool // for suggestions
	Children   []*CommandNode

	redirect *CommandNode
	min, max int
}

// Child returns the child with that name, or nil. It may be called on nil.
func (n *CommandNode) Child(name string) *CommandNode {
	if n == nil {
		return nil
	}
	if i := slices.IndexFunc(n.Children, func(child *CommandNode) bool { return child.Name == name }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// Suggestions is the server's answer to Complete: each match replaces Length characters from Start.
type Suggestions struct {
	Start, Length int
	Matches       []string
}

type commands struct {
	root       *CommandNode
	undeclared []string // clickable, and in no tree so far
	asked      string
	request    int
	answer     *Suggestions
}

// CommandTree returns the root of the latest tree, or nil. It must not be changed.
func (c *Client) CommandTree() *CommandNode {
	return view(c, func() *CommandNode { return c.commands.root })
}

// Parses reports whether a command, with or without its slash, is whole and valid in the tree.
func (c *Client) Parses(command string) bool {
	return view(c, func() bool { return c.commands.parses(command) })
}

// Say sends a chat message, unsigned. It applies none of the limits of the real chat box.
func (c *Client) Say(message string) {
	const seenBitmap = 3
	body := fields{}.str(message).i64(time.Now().UnixMilli()).i64(0).boolean(false).varInt(0).
		raw(make([]byte, seenBitmap))
	if c.version >= v770 {
		body = body.u8(1) // the checksum of no seen messages
	}
	c.Send("chat", body)
}

// Command sends a command, given with or without its slash, whether or not it parses.
func (c *Client) Command(command string) {
	c.Send("chat_command", fields{}.str(strings.TrimPrefix(command, "/")))
}

// ClickChat clicks the latest clickable piece of chat whose words or command contain words.
func (c *Client) ClickChat(words string) error {
	for _, line := range slices.Backward(c.Chat()) {
		for _, span := range line.Spans {
			if span.Command == "" || !strings.Contains(span.Text, words) && !strings.Contains(span.Command, words) {
				continue
			}
			if !c.Parses(span.Command) {
				err := fmt.Errorf("the clickable command %q does not parse against the tree", span.Command)
				return c.describeFault(err)
			}
			c.Command(span.Command)
			return nil
		}
	}
	return c.describeFault(fmt.Errorf("nothing clickable in chat contains %q", words))
}

// Complete asks for suggestions for what is typed so far, slash included, and waits for them.
func (c *Client) Complete(typed string) (Suggestions, error) {
	c.act(func() {
		c.commands.request++
		c.commands.asked, c.commands.answer = typed, nil
		c.send("command_suggestion", fields{}.varInt(c.commands.request).str(typed))
	})
	var answer *Suggestions
	if err := c.Await(5*time.Second, func() bool {
		answer = view(c, func() *Suggestions { return c.commands.answer })
		return answer != nil
	}); err != nil {
		return Suggestions{}, errors.Join(fmt.Errorf("no suggestions for %q", typed), err)
	}
	return *answer, nil
}

func (c *Client) commandPacket(name string, r *reader) bool {
	switch name {
	case "commands":
		if root := c.commandTree(r); r.err == nil {
			c.commands.root = root
			c.commands.undeclared = slices.DeleteFunc(c.commands.undeclared, c.commands.parses)
		}
	case "command_suggestions":
		request, answer := r.varInt(), Suggestions{Start: r.varInt(), Length: r.varInt()}
		for range r.count() {
			if answer.Matches = append(answer.Matches, r.str(maxString)); r.boolean() {
				c.text(r) // the tooltip
			}
		}
		if request != c.commands.request {
			break
		}
		if answer.Start < 0 || answer.Length < 0 || answer.Start+answer.Length > javaLength(c.commands.asked) {
			r.failf("%d characters from %d lie outside %q", answer.Length, answer.Start, c.commands.asked)
		}
		c.commands.answer = &answer
	default:
		return false
	}
	return true
}

// Flags of a command node.
const (
	nodeLiteral    = 1
	nodeArgument   = 2
	nodeKind       = 3
	nodeExecutable = 4
	nodeRedirects  = 8
	nodeSuggests   = 16
)

func (c *Client) commandTree(r *reader) *CommandNode {
	nodes := make([]CommandNode, r.count())
	if len(nodes) == 0 {
		r.failf("the command tree has no root")
		return nil
	}
	node := func() *CommandNode { return &nodes[r.enum("command node", len(nodes))] }
	for i := range nodes {
		n, flags := &nodes[i], r.within("command node flags", r.u8(), 2*nodeSuggests)
		n.Executable = flags&nodeExecutable != 0
		for range r.count() {
			n.Children = append(n.Children, node())
		}
		if flags&nodeRedirects != 0 {
			n.redirect = node()
		}
		kind := r.within("command node type", flags&nodeKind, nodeArgument+1)
		if kind == nodeLiteral || kind == nodeArgument {
			n.Name = r.str(maxString)
		}
		if kind == nodeArgument {
			n.readParser(r)
			n.AsksServer = flags&nodeSuggests != 0 && r.identifier() == "ask_server"
		}
	}
	root := node()
	if root.Name != "" {
		r.failf("the root of the command tree is the node %q", root.Name)
	}
	finished := map[*CommandNode]bool{}
	for i := range nodes {
		if r.err == nil && nodes[i].loops(finished) {
			r.failf("the command tree is cyclic")
		}
	}
	return root
}

// loops searches depth first. A node that is in finished as false is on the current path.
func (n *CommandNode) loops(finished map[*CommandNode]bool) bool {
	if done, seen := finished[n]; seen {
		return !done
	}
	finished[n] = false
	// A redirect may lead back to an ancestor, but not round a ring of redirects.
	for steps, next := 0, n.redirect; next != nil; steps, next = steps+1, next.redirect {
		if next == n || steps > maxString {
			return true
		}
	}
	if slices.ContainsFunc(n.Children, func(child *CommandNode) bool { return child.loops(finished) }) {
		return true
	}
	finished[n] = true
	return false
}

func (n *CommandNode) readParser(r *reader) {
	const boolParser, integerParser, stringParser = 0, 3, 5
	switch id := r.varInt(); id {
	case boolParser:
		n.Parser = "bool"
	case stringParser:
		n.Parser = r.named("string type", "word", "phrase", "greedy")
	case integerParser:
		n.Parser, n.min, n.max = "integer", math.MinInt32, math.MaxInt32
		bounds := r.within("integer bounds", r.u8(), 4)
		if bounds&1 != 0 {
			n.min = r.i32()
		}
		if bounds&2 != 0 {
			n.max = r.i32()
		}
	default:
		r.failf("argument %q has parser %d, which is not a plain string, integer or bool", n.Name, id)
	}
}

func (cs *commands) parses(command string) bool {
	return cs.root != nil && cs.root.accepts(strings.TrimPrefix(command, "/"))
}

// accepts matches input against the node's children. A matching literal hides the arguments.
func (n *CommandNode) accepts(input string) bool {
	word, _, _ := strings.Cut(input, " ")
	literal := slices.ContainsFunc(n.Children, func(child *CommandNode) bool {
		return child.Parser == "" && child.Name == word
	})
	for _, child := range n.Children {
		size := child.consumes(input, word)
		if size == 0 || literal != (child.Parser == "") {
			continue
		}
		next := child
		if child.redirect != nil {
			next = child.redirect
		}
		rest, spaced := strings.CutPrefix(input[size:], " ")
		if size == len(input) && child.Executable || spaced && next.accepts(rest) {
			return true
		}
	}
	return false
}

// consumes returns how much of input the node takes, or 0 if it does not match. word is input up to a space.
func (n *CommandNode) consumes(input, word string) int {
	const unquoted = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.+"
	matches := false
	switch n.Parser {
	case "":
		matches = word == n.Name
	case "greedy":
		return len(input)
	case "bool":
		matches = word == "true" || word == "false"
	case "integer":
		v, err := strconv.Atoi(word)
		matches = err == nil && word[0] != '+' && v >= n.min && v <= n.max
	case "phrase":
		if quoted, err := strconv.QuotedPrefix(input); err == nil && quoted[0] == '"' {
			return len(quoted)
		}
		fallthrough
	default:
		matches = strings.Trim(word, unquoted) == ""
	}
	return len(word) * bit(matches)
}
