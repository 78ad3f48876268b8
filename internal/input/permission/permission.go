// Package permission reads the lines of a role: permissions' names, wildcards, and either with a - to take it away.
package permission

import "strings"

// Prefix starts the name of each of the server's own permissions.
const Prefix = "contesthall."

// Covers reports whether a line is about a permission. "a.*" is about a and all that start with "a.".
func Covers(line, name string) bool {
	line = strings.TrimPrefix(line, "-")
	if start, wild := strings.CutSuffix(line, "*"); wild {
		return strings.HasPrefix(name+".", start)
	}
	return line == name
}

// Decide finds the narrowest line that covers a permission, and reports whether that gives it. Between two such lines,
// the one that takes it away wins.
func Decide(lines []string, name string) (given, covered bool) {
	narrowest := -1
	for _, line := range lines {
		if !Covers(line, name) {
			continue
		}
		pattern, taken := strings.CutPrefix(line, "-")
		parts := 2 * strings.Count(pattern, ".")
		if pattern == name {
			parts += 3 // More than name.* has.
		}
		if parts > narrowest || parts == narrowest && taken {
			narrowest, given = parts, !taken
		}
	}
	return given, narrowest >= 0
}
