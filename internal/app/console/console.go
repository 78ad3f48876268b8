// Package console reads an operator's commands, and prints replies and the log around them.
//
// On a terminal it edits lines, with history and completion. Anywhere else it reads plain lines, and the
// end of the input only ends the reading. Printing never waits, so a stuck terminal or pipe cannot stall a hall.
package console

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// maxLine is the longest command in bytes, and also what the line editor holds.
const maxLine = 4096

// Commands is what a console drives. Lines come without a leading slash.
type Commands interface {
	// Command may reply any number of times, on any goroutine.
	Command(line string, reply func(string))
	// Complete gives what could replace the line from a byte offset on.
	Complete(line string) (from int, matches []string)
}

// Console may be printed to from any goroutine.
type Console struct {
	in           io.Reader // nil if it must not be read
	editor       *editor   // nil without a terminal
	replies, log *AsyncWriter
	interrupts   chan struct{}
}

// Open returns a console that prints, and reads nothing until Start. The caller must Close it.
func Open(in io.Reader, out, log io.Writer) *Console {
	c := &Console{in: in, interrupts: make(chan struct{}, 2)}
	if tty := asTerminal(in); tty != nil && inBackground(tty) {
		c.in = nil // Touching the terminal would suspend the process.
	} else if c.editor = openEditor(tty, asTerminal(out), c.interrupt); c.editor != nil {
		out = c.editor
	}
	c.replies = NewAsyncWriter(out)
	if c.log = c.replies; c.editor == nil || asTerminal(log) == nil {
		c.log = NewAsyncWriter(log)
	}
	return c
}

// Log takes whole lines, and shows them above the prompt.
func (c *Console) Log() io.Writer { return c.log }

// Print shows a message of one or more lines, without any control codes in it.
func (c *Console) Print(message string) {
	fmt.Fprintln(c.replies, Clean(message))
}

// Clean drops whatever a terminal would obey, apart from the breaks between lines.
func Clean(message string) string {
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for i, line := range lines {
		lines[i] = text.Clean(line)
	}
	return strings.Join(lines, "\n")
}

// Interrupts receives a value for each Ctrl-C, which raises no signal while a line is being edited,
// and one if the terminal closes.
func (c *Console) Interrupts() <-chan struct{} { return c.interrupts }

func (c *Console) interrupt() {
	select {
	case c.interrupts <- struct{}{}:
	default:
	}
}

// Start takes over the terminal, if there is one, and starts a goroutine that runs each line of input as a command.
func (c *Console) Start(commands Commands) {
	run := func(line string) {
		line = strings.Trim(strings.ReplaceAll(line, "\t", " "), " \r\n\ufeff")
		if line = strings.TrimPrefix(text.Clean(line), "/"); line != "" {
			commands.Command(line, c.Print)
		}
	}
	if c.editor != nil && c.editor.takeOver() {
		go c.editor.readLines(commands, run)
	} else if c.in != nil {
		go c.readLines(run)
	}
}

func (c *Console) readLines(run func(string)) {
	lines := bufio.NewReaderSize(c.in, maxLine)
	for {
		line, tooLong, err := lines.ReadLine()
		if err != nil {
			return
		}
		if !tooLong {
			run(string(line))
			continue
		}
		c.Print(fmt.Sprintf("That line was ignored: a command must be under %d bytes.", maxLine))
		for tooLong {
			_, tooLong, _ = lines.ReadLine()
		}
	}
}

// Close prints what is waiting and gives the terminal back. Whatever is printed later is dropped.
func (c *Console) Close() {
	c.log.Close()
	c.replies.Close()
	if c.editor != nil {
		c.editor.close()
	}
}
