package command

import "strings"

// Subject is a [store.CommandSubject] for the set's commands.
func (s Set) Subject(words []string) (player, text int) {
	line := s.Find(words)
	player, at := -1, len(line.Path)
	for _, p := range line.params {
		if at == len(words) {
			break
		}
		switch strings.Trim(p.usage, "[]") {
		case "PLAYER":
			player = at
		case "REASON", "NOTE", "TEXT":
			return player, at
		case "DURATION":
			if first := words[at][0]; first < '0' || first > '9' {
				continue // It was left out.
			}
		}
		at++
	}
	return player, len(words)
}
