package yamlread

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// repairBudget bounds the bytes parsed again while looking for further syntax faults.
const repairBudget = 4 * MaxSize

// parseRepairing parses the file. It reports each syntax fault and, where it knows what was meant, fixes its own
// copy of the line and tries again, so that one mistake does not hide the faults after it.
func (s *source) parseRepairing() []*yaml.Node {
	documents, err := parseLines(s.lines)
	hadTabs := err != nil && s.repairTabs()
	if hadTabs {
		documents, err = parseLines(s.lines)
	}
	if err != nil && s.repairEquals() {
		documents, err = parseLines(s.lines)
	}
	if err == nil {
		return documents
	}
	finder := faultFinder{source: s, budget: repairBudget}
	for err != nil {
		line := finder.lineOf(err)
		if !s.repairLine(line) && !s.repairLine(line-1) {
			if !hadTabs { // or else it may be due to a wrong guess at their width
				s.errorf(line, "%s", explain(err))
			}
			return nil
		}
		if finder.budget < 0 {
			return nil
		}
		documents, err = finder.parse(len(s.lines))
	}
	return documents
}

// repairTabs reports tab indentation, and replaces each tab with the file's own step or another that parses.
func (s *source) repairTabs() bool {
	tabbed, step := map[int]bool{}, 0
	for i, line := range s.lines {
		if indent := line[:indentOf(line)]; strings.Contains(indent, "\t") {
			tabbed[i+1] = true
			s.errorf(i+1, "this line is indented with a tab, which YAML forbids; use spaces")
		} else if step == 0 && !isBlank(line) {
			step = min(len(indent), 8)
		}
	}
	if len(tabbed) == 0 {
		return false
	}
	if step > 0 {
		s.guessed = tabbed
	}
	step = max(step, 2)
	for _, width := range []int{step, 4, 8} {
		if _, err := parseLines(withoutTabs(s.lines, width)); err == nil {
			step = width
			break
		}
	}
	s.lines = withoutTabs(s.lines, step)
	return true
}

func withoutTabs(lines []string, width int) []string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		indent := indentOf(line)
		lines[i] = strings.ReplaceAll(line[:indent], "\t", strings.Repeat(" ", width)) + line[indent:]
	}
	return lines
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isBlank(line string) bool {
	body := line[indentOf(line):]
	return body == "" || body[0] == '#'
}

// A faultFinder finds the line of a syntax error. The parser often names the start of the enclosing block instead.
type faultFinder struct {
	*source
	budget int
}

func (f *faultFinder) parse(lineCount int) ([]*yaml.Node, error) {
	for _, line := range f.lines[:lineCount] {
		f.budget -= len(line) + 1
	}
	return parseLines(f.lines[:lineCount])
}

// lineOf returns the line at which the file, if cut off there, first fails with the same error as the whole.
func (f *faultFinder) lineOf(whole error) int {
	return 1 + sort.Search(len(f.lines)-1, func(i int) bool {
		if f.budget < -repairBudget {
			return true
		}
		_, err := f.parse(i + 1)
		return err != nil && problem(err) == problem(whole)
	})
}

// problem is the parser's message without its line.
func problem(err error) string {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(place, "line ") {
		return rest
	}
	return message
}

// repairLine recognises a mistake on a line that cannot be parsed as "key: value" or "- value" by itself.
// Its messages never show the value, which may be a secret.
func (s *source) repairLine(number int) bool {
	if number < 1 || isBlank(s.lines[number-1]) {
		return false
	}
	line := &s.lines[number-1]
	missingSpace := regexp.MustCompile(`^( *[\pL][\pL\d_-]*)(?::|\s*=\s*)([^\s/].*)$`)
	if parts := missingSpace.FindStringSubmatch(*line); parts != nil {
		s.errorf(number, "%s", needsColon(strings.TrimSpace(parts[1])))
		*line = parts[1] + ": " + parts[2]
		return true
	}
	parts := regexp.MustCompile(`^( *(?:- +)?[\pL\d_. -]+: +| *- +)(\S.*)$`).FindStringSubmatch(*line)
	if parts == nil || s.isValidValue(parts[2]) {
		return false
	}
	value := strings.TrimSpace(parts[2])
	switch first := value[0]; {
	case first == '"' && strings.Contains(value, `\`):
		s.errorf(number, `a backslash is special inside "double quotes"; use 'single quotes', or / in a path`)
		value = strings.Trim(value, `"`)
	case first == '"' || first == '\'':
		s.errorf(number, `the quotes on this line do not pair up; `+
			`put "double quotes" around text that holds an apostrophe`)
		value = strings.Trim(value, `"'`)
	case first == '[' && !strings.Contains(value, "]"), first == '{' && !strings.Contains(value, "}"):
		return false
	case (first == '[' || first == '{') && strings.ContainsAny(value, ",:"):
		return false
	case strings.ContainsRune("&*!%@`[{|>,", rune(first)):
		s.errorf(number, "%s", needsQuotes(rune(first)))
	default:
		s.errorf(number, `a value that holds a colon needs "quotes" around it; `+
			`or move the second key to a line of its own`)
	}
	*line = parts[1] + strconv.Quote(value)
	return true
}

// isValidValue tells whether a value parses by itself, so that the fault lies elsewhere.
func (s *source) isValidValue(value string) bool {
	_, err := parseLines([]string{"key: " + value})
	if err == nil {
		return true
	}
	return strings.HasPrefix(problem(err), "unknown anchor") && !strings.Contains(value, " ")
}

func needsQuotes(first rune) string {
	return "text that starts with " + string(first) + ` needs "quotes" around it`
}

// explain puts a parser's message in an admin's words.
func explain(err error) string {
	said := problem(err)
	for _, known := range [][2]string{
		{"unknown anchor", "no &anchor above has the name that follows * here; if this is text, put it in quotes"},
		{"did not find expected key", "this line is indented differently from the keys beside it; line them up"},
		{"did not find expected '-'", "this line is indented differently from the list items beside it; line them up"},
		{"mapping values are not allowed", "this line is indented too far, or the line above lacks its colon"},
		{"could not find expected ':'", "a key here or just above lacks its colon; write key: value"},
		{"did not find expected ',' or ']'", "a [list] here or just above lacks a comma or its closing ]; " +
			"put items that hold { } & or : in quotes"},
		{"did not find expected ',' or '}'", "a {section} here or just above lacks a comma or its closing }; " +
			"put text that holds { } & or : in quotes"},
		{"found unexpected end of stream", "a quote opened here is never closed"},
		{"did not find expected alphabetic", needsQuotes('&')},
	} {
		if strings.HasPrefix(said, known[0]) {
			return known[1]
		}
	}
	return "this is not valid YAML: " + said
}
