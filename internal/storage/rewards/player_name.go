package rewards

import (
	"regexp"
	"strings"

	"github.com/google/uuid"
)

// refusesUUID starts vanilla's reply when a command for players only, such as give, has a UUID. Nothing has then run.
const refusesUUID = "Only players may be affected by this command"

// playerWord is the one word that stands for the player in a command. It is their UUID if Floodgate has given them a
// name that a plugin could misread: * is a wildcard, a leading - is a flag, a space ends an argument, and without
// a prefix it may be a Java player's name. It is false for a name that no account can have.
func (e event) playerWord() (word string, ok bool) {
	const longestName = 16
	plain, floodgate := regexp.MustCompile(`^[.+]?\w{1,16}$`), regexp.MustCompile(`^[.*+-]?\w[\w ]*$`)
	if plain.MatchString(e.Player) && !e.mayBeAnothersName() {
		return e.Player, true
	}
	return e.UUID, floodgate.MatchString(e.Player) && len(e.Player) <= longestName && uuid.Validate(e.UUID) == nil
}

// mayBeAnothersName reports a Floodgate player with no prefix, whose gamertag a Java account can have too.
func (e event) mayBeAnothersName() bool {
	return strings.HasPrefix(e.UUID, "00000000-0000-0000-") && strings.TrimLeft(e.Player, ".*+-") == e.Player
}

// withSelectorNames puts the quoted name after a selector's name=, where a UUID would match nobody, and after name=!,
// where it would leave nobody out. The name must have passed playerWord.
func withSelectorNames(template, name string) string {
	argument := regexp.MustCompile(`([\[,]\s*name\s*=\s*!?\s*)(?:"\{player\}"|\{player\})`)
	return argument.ReplaceAllString(template, `$1"`+name+`"`)
}

// withQuotedName puts the name in a template as vanilla reads it: in quotes, unless it is within quotes already.
// Plugins do not honour quotes. The name must have passed playerWord.
func withQuotedName(template, name string) string {
	var b strings.Builder
	inQuotes, unescaped := false, strings.NewReplacer(`\\`, "", `\"`, "")
	for i, part := range strings.Split(template, "{player}") {
		if i > 0 && inQuotes {
			b.WriteString(name)
		} else if i > 0 {
			b.WriteString(`"` + name + `"`)
		}
		b.WriteString(part)
		inQuotes = inQuotes != (strings.Count(unescaped.Replace(part), `"`)%2 == 1)
	}
	return b.String()
}
