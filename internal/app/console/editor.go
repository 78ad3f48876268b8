package console

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/term"
)

const (
	prompt      = "> "
	erasePrompt = "\r\x1b[K"
	ctrlC       = 3
	ctrlD       = 4
	mostListed  = 60
)

// An editor is a prompt on a terminal in raw mode. What is written to it appears above the prompt.
type editor struct {
	*term.Terminal
	keys, screen *os.File
	screenFD     int
	interrupt    func()
	// cooked is the mode to go back to, or nil before takeOver.
	cooked *term.State
	closed atomic.Bool
}

func asTerminal(stream any) *os.File {
	if file, ok := stream.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}

// openEditor returns nil unless both files are terminals that can edit a line.
func openEditor(in, out *os.File, interrupt func()) *editor {
	if in == nil || out == nil || os.Getenv("TERM") == "dumb" || !understandsEscapes(out) {
		return nil
	}
	e := &editor{keys: in, screen: out, screenFD: int(out.Fd()), interrupt: interrupt}
	e.Terminal = term.NewTerminal(device{e}, prompt)
	return e
}

// takeOver puts the terminal in raw mode, and reports whether it could.
func (e *editor) takeOver() bool {
	e.cooked, _ = term.MakeRaw(int(e.keys.Fd()))
	return e.cooked != nil
}

// device is the terminal as the line editor sees it.
type device struct{ e *editor }

// Read takes out Ctrl-C and Ctrl-D, either of which would end the editor for good.
func (d device) Read(buffer []byte) (int, error) {
	n, err := d.e.keys.Read(buffer)
	kept := buffer[:0]
	for _, key := range buffer[:n] {
		if key == ctrlC {
			d.e.interrupt()
		} else if key != ctrlD {
			kept = append(kept, key)
		}
	}
	if width, height, err := term.GetSize(d.e.screenFD); err == nil && width > 0 {
		_ = d.e.SetSize(width, height) // A lost terminal shows in the next read.
	}
	return len(kept), err
}

func (d device) Write(output []byte) (int, error) {
	if d.e.closed.Load() {
		return len(output), nil
	}
	return d.e.screen.Write(output)
}

func (e *editor) readLines(commands Commands, run func(string)) {
	e.AutoCompleteCallback = func(line string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		before, choices := complete(commands, line[:cursor])
		if len(choices) > mostListed {
			choices = append(choices[:mostListed:mostListed], fmt.Sprintf("(%d more)", len(choices)-mostListed))
		}
		if len(choices) > 0 {
			fmt.Fprintln(e, Clean(strings.Join(choices, "  ")))
		}
		return before + line[cursor:], len(before), true
	}
	for {
		line, err := e.ReadLine()
		if err != nil {
			e.interrupt() // The terminal has closed.
			return
		}
		run(line)
	}
}

// complete extends what was typed as far as all matches agree. If that adds nothing, it returns them as choices.
func complete(commands Commands, typed string) (extended string, choices []string) {
	bare := strings.TrimPrefix(typed, "/")
	from, matches := commands.Complete(bare)
	if len(matches) == 0 {
		return typed, nil
	}
	kept := typed[:len(typed)-len(bare)+from]
	if len(matches) == 1 {
		return kept + Clean(matches[0]) + " ", nil
	}
	shared := matches[0]
	for _, match := range matches {
		for !strings.HasPrefix(match, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	if extended = kept + Clean(shared); len(extended) > len(typed) {
		return extended, nil
	}
	return typed, matches
}

func (e *editor) close() {
	if !e.closed.Swap(true) && e.cooked != nil {
		fmt.Fprint(e.screen, erasePrompt)
		_ = term.Restore(int(e.keys.Fd()), e.cooked) // It fails only when the terminal has gone.
	}
}
