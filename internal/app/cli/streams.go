package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// streams are a command's input and output. Text goes out through their methods, which drop control codes.
type streams struct {
	in       io.Reader
	out, err io.Writer
	json     bool
	// failure is the first error in writing to out.
	failure error
}

func (s *streams) Write(output []byte) (int, error) {
	_, err := s.out.Write(output)
	s.failure = cmp.Or(s.failure, err)
	return len(output), nil
}

// say prints one line.
func (s *streams) say(format string, args ...any) {
	fmt.Fprintln(s, text.Clean(fmt.Sprintf(format, args...)))
}

// note prints one line on standard error.
func (s *streams) note(format string, args ...any) {
	fmt.Fprintln(s.err, text.Clean(fmt.Sprintf(format, args...)))
}

func (s *streams) warn(warning string) { s.note("warning: %s", warning) }

// table prints rows in aligned columns.
func (s *streams) table(rows [][]string) {
	columns := tabwriter.NewWriter(s, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = text.Clean(cell)
		}
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	s.failure = cmp.Or(columns.Flush(), s.failure)
}

// answer prints value if --json was given, and otherwise calls inWords.
func (s *streams) answer(value any, inWords func()) error {
	if !s.json {
		inWords()
		return nil
	}
	if err := s.printJSON(value, ""); err != nil {
		return err
	}
	fmt.Fprintln(s)
	return nil
}

// printJSON prints a value that stands at an indent, with no line break after it.
func (s *streams) printJSON(value any, indent string) error {
	var encoded, escaped bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON lets some characters through that a terminal obeys.
	for _, r := range strings.TrimSuffix(encoded.String(), "\n") {
		if r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := escaped.WriteTo(s)
	return err
}

// printJSONList prints a member of an object whose value is a list, as answer would, without holding the list.
func printJSONList[T any](s *streams, indent, name string, list iter.Seq[T]) {
	fmt.Fprintf(s, "%s%q: [", indent, name)
	before, end := "\n", "]"
	for item := range list {
		fmt.Fprint(s, before, indent, "  ")
		s.failure = cmp.Or(s.failure, s.printJSON(item, indent+"  "))
		before, end = ",\n", "\n"+indent+"]"
	}
	fmt.Fprint(s, end)
}

// buffer gathers output into large writes, until the function that it returns is called.
func (s *streams) buffer() (flush func()) {
	out, buffered := s.out, bufio.NewWriterSize(s.out, 64<<10)
	s.out = buffered
	return func() { s.out, s.failure = out, cmp.Or(s.failure, buffered.Flush()) }
}

// wrote answers a command whose result is a file.
func (s *streams) wrote(path string) error {
	return s.answer(map[string]string{"file": path}, func() { s.say("Wrote %s", path) })
}

// progress returns a function that shows a growing share on standard error: in place on a terminal, else by quarters.
func (s *streams) progress(doing string) func(done float64) {
	step, end := 25, "\n"
	if file, ok := s.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		step, end = 1, "\r"
	}
	shown := 0
	return func(done float64) {
		percent := int(done*100) / step * step
		if percent == 100 {
			end = "\n"
		}
		if percent > shown {
			fmt.Fprintf(s.err, "%s: %d%%%s", doing, percent, end)
			shown = percent
		}
	}
}
