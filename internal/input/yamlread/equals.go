package yamlread

import (
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"
)

// assignment matches key = value as a properties file has it: what comes before the key, the key and the value.
func assignment() *regexp.Regexp {
	return regexp.MustCompile(`^( *(?:- +)?)(\pL[\pL\d_.-]*|"[\w.-]+")[ \t]*:?=>?[ \t]*(.*)$`)
}

// needsColon never shows the value, which may be a secret.
func needsColon(key string) string {
	return "write a colon and a space after " + Quote(strings.Trim(key, `"`))
}

// repairEquals reports and mends each line with = for its colon, in a file that does not parse. The parser takes such
// a line for text and fails further on, so its error cannot lead here.
func (s *source) repairEquals() (found bool) {
	assigns := assignment()
	opens := regexp.MustCompile(`^ *(- +)?[^#]*?: *(&\S+ *)?(#.*)?$|^ *- *$`)
	keyed := regexp.MustCompile(`^( *(?:- +)?)[\pL\d_."'<-]+: `)
	textBeyond := -1 // if not negative, lines that are indented further continue a value
	for i, line := range s.lines {
		if isBlank(line) || textBeyond >= 0 && indentOf(line) > textBeyond {
			continue
		}
		parts := assigns.FindStringSubmatch(line)
		if parts != nil && (!strings.Contains(parts[1], "-") || s.nextIndent(i) >= len(parts[1])) {
			s.errorf(i+1, "%s", needsColon(parts[2]))
			line, found = parts[1]+parts[2]+": "+parts[3], true
			s.lines[i] = line
		}
		switch key := keyed.FindStringSubmatch(line); {
		case opens.MatchString(line):
			textBeyond = -1
		case key != nil:
			textBeyond = len(key[1])
		default:
			textBeyond = indentOf(line)
		}
	}
	return found
}

// nextIndent is the indentation of the first line after index that is not blank, or 0.
func (s *source) nextIndent(index int) int {
	for _, line := range s.lines[index+1:] {
		if !isBlank(line) {
			return indentOf(line)
		}
	}
	return 0
}

// equalsFaults finds each key = value that the parser took for the node's key or text, in a file that does parse.
// Such text may be meant, so it is asked only of a node that is at fault.
func (n *Node) equalsFaults() (faults []Fault) {
	isText := !n.IsEmpty() && n.raw.Kind == yaml.ScalarNode && n.raw.Style == 0
	if !strings.Contains(n.key, "=") && (!isText || !strings.Contains(n.raw.Value, "=")) {
		return nil
	}
	assigns := assignment()
	if parts := assigns.FindStringSubmatch(n.key); parts != nil {
		return []Fault{{Line: n.line, Message: needsColon(parts[2])}}
	}
	if !isText {
		return nil
	}
	rest := n.raw.Value
	for number := n.raw.Line; number <= len(n.source.lines) && rest != ""; number++ {
		line, _, _ := strings.Cut(n.source.lines[number-1], " #")
		if isBlank(line) {
			continue
		}
		body, continues := strings.TrimPrefix(strings.TrimSpace(line), "- "), false
		if rest, continues = strings.CutPrefix(strings.TrimSpace(rest), strings.TrimSpace(body)); !continues {
			break
		}
		if parts := assigns.FindStringSubmatch(line); parts != nil {
			faults = append(faults, Fault{Line: number, Message: needsColon(parts[2])})
		}
	}
	return faults
}
