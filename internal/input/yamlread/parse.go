// Package yamlread reads YAML as people write it, and keeps the line of every value.
//
// Parse gives a tree of nodes with aliases and merges expanded. A node's methods (Bool, Int, Entries, ...) read it
// as one kind of value and add any fault to a Report, so that a caller carries on and lists them all at once.
// A nil node is an absent value: it reads as "not given" and is never a fault.
package yamlread

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// A source is one file being read.
type source struct {
	name   string
	lines  []string
	report *Report
	// guessed has the lines that a tab indents in a file that also uses spaces, so that their depth is unknown.
	guessed map[int]bool
}

func (s *source) errorf(line int, format string, args ...any) {
	s.report.Add(Fault{File: s.name, Line: line, Message: fmt.Sprintf(format, args...)})
}

// Parse reads one YAML document, naming it name in faults. It returns nil if the file is empty or cannot be
// parsed. After a mistake that it recognises, such as a tab or missing quotes, it reports an error and reads on.
func Parse(name string, data []byte, report *Report) *Node {
	src := &source{name: name, report: report}
	if len(data) > MaxSize {
		src.errorf(0, "%v", ErrTooLarge)
		return nil
	}
	src.lines = strings.Split(Decode(data), "\n")
	if !src.fixWhitespace() {
		return nil
	}
	documents := src.parseRepairing()
	if len(documents) == 0 {
		return nil
	}
	if len(documents) > 1 {
		src.errorf(documents[1].Line,
			"a second document starts here; remove the --- line so that the file is read as one")
	}
	return buildTree(src, documents[0].Content[0])
}

// fixWhitespace fixes white space that can only mean one thing, and refuses a file that is not text.
func (s *source) fixWhitespace() bool {
	for i, line := range s.lines {
		if at := strings.IndexFunc(line, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }); at >= 0 {
			s.errorf(i+1, "this line holds the control character %U; save the file as plain text", []rune(line[at:])[0])
			return false
		}
		line = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Zs, r) && r != '\u3000' {
				return ' '
			}
			return r
		}, line)
		body := strings.TrimLeftFunc(line, unicode.IsSpace)
		indent := line[:len(line)-len(body)]
		if body == "" || body[0] == '#' {
			indent = strings.Repeat(" ", len(indent))
		}
		if rest, ok := strings.CutPrefix(body, "-\t"); ok {
			body = "- " + rest
		}
		if strings.HasPrefix(line, "```") { // copied along with a sample
			body = ""
		}
		s.lines[i] = indent + body
	}
	return true
}

// parseLines returns the documents that are not empty.
func parseLines(lines []string) (documents []*yaml.Node, err error) {
	defer func() {
		if recover() != nil { // the parser panics on a few broken inputs
			documents, err = nil, errors.New("the parser gave up")
		}
	}()
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n")))
	for {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && !isNull(document.Content[0]) {
			documents = append(documents, document)
		}
	}
}

func isNull(raw *yaml.Node) bool { return raw.Kind == yaml.ScalarNode && raw.Tag == "!!null" }
