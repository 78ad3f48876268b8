package protocol

import (
	"unicode/utf16"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// SystemChat is a line in the chat box.
type SystemChat struct{ Text text.Text }

func (p SystemChat) encode(e *encoder) {
	e.play("system_chat")
	e.text(p.Text)
	e.Bool(false)
}

// ActionBar is a line above the hotbar, for about three seconds.
type ActionBar struct{ Text text.Text }

func (p ActionBar) encode(e *encoder) {
	e.play("set_action_bar_text")
	e.text(p.Text)
}

// TitleTimes sets the ticks for which later titles fade in, stay and fade out.
type TitleTimes struct{ FadeIn, Stay, FadeOut int32 }

func (p TitleTimes) encode(e *encoder) {
	e.play("set_titles_animation")
	e.Int32(p.FadeIn)
	e.Int32(p.Stay)
	e.Int32(p.FadeOut)
}

// Title shows large words, and with them the last Subtitle.
type Title struct{ Text text.Text }

func (p Title) encode(e *encoder) {
	e.play("set_title_text")
	e.text(p.Text)
}

// Subtitle sets the words below a Title.
type Subtitle struct{ Text text.Text }

func (p Subtitle) encode(e *encoder) {
	e.play("set_subtitle_text")
	e.text(p.Text)
}

// ClearTitles hides the title and forgets the subtitle and times.
type ClearTitles struct{}

func (ClearTitles) encode(e *encoder) {
	e.play("clear_titles")
	e.Bool(true)
}

// NodeKind is what a CommandNode matches.
type NodeKind byte

// The kinds of node.
const (
	// Literal matches the node's name.
	Literal NodeKind = iota
	// Word matches ASCII letters, digits and _ . + - alone.
	Word
	// Greedy matches all the rest of the line.
	Greedy
)

// CommandNode is a word of a command.
type CommandNode struct {
	Name string
	Kind NodeKind
	// Executable says that a command may end here.
	Executable bool
	// Suggests makes the client ask for an argument's completions with KindSuggest.
	Suggests bool
	Children []CommandNode
}

// Commands replaces the player's command tree. The roots are literals without a slash.
type Commands struct{ Roots []CommandNode }

func (p Commands) encode(e *encoder) {
	nodes := []*CommandNode{{Children: p.Roots}}
	for i := 0; i < len(nodes); i++ {
		for j := range nodes[i].Children {
			nodes = append(nodes, &nodes[i].Children[j])
		}
	}
	e.play("commands")
	e.Count(len(nodes))
	next := 1
	for i, node := range nodes {
		const stringParser, singleWord, greedyPhrase = 5, 0, 2
		argument := node.Kind != Literal
		suggests := argument && node.Suggests
		e.Byte(flag(i > 0 && !argument, 1) | flag(argument, 2) | flag(node.Executable, 4) | flag(suggests, 0x10))
		e.Count(len(node.Children))
		for range node.Children {
			e.Count(next)
			next++
		}
		if i > 0 {
			e.limited(node.Name, maxString)
		}
		if argument {
			e.VarInt(stringParser)
			e.Byte(singleWord | flag(node.Kind == Greedy, greedyPhrase))
		}
		if suggests {
			e.identifier("ask_server")
		}
	}
	e.VarInt(0) // the root
}

// Suggestions answers a KindSuggest event: each match can replace Typed[From:].
type Suggestions struct {
	// ID and Typed are the event's ID and Text.
	ID      int64
	Typed   string
	From    int
	Matches []string
}

func (p Suggestions) encode(e *encoder) {
	from := min(max(p.From, 0), len(p.Typed))
	e.play("command_suggestions")
	e.VarInt(int32(p.ID))
	e.Count(len(utf16.Encode([]rune(p.Typed[:from]))))
	e.Count(len(utf16.Encode([]rune(p.Typed[from:]))))
	e.Count(len(p.Matches))
	for _, match := range p.Matches {
		e.limited(match, maxString)
		e.Bool(false) // tooltip
	}
}
