package rewards

import (
	"regexp"
	"strings"

	"github.com/google/uuid"
)

// refusesUUID starts vanilla's reply when a command for players only, such as give, has a UUID. Nothing has then run.
const refusesUUID = "Only players may be affected by this command"

// playerWord is the one word that stands for the player in a command. It is their UUID if Floodgate has given them a
// name that a plugin could misread: * is a wildcard, a leading - is a flag, and a space ends an argument. It is false
// for a name that no account can have.
func (e event) playerWord() (word string, ok bool) {
	const longestName = 16
	plain, floodgate := regexp.MustCompile(`^[.+]?\w{1,16}$`), regexp.MustCompile(`^[.*+-]?\w[\w ]*$`)
	if plain.MatchString(e.Player) {
		return e.Player, true
	}
	return e.UUID, floodgate.MatchString(e.Player) && len(e.Player) <= longestName && uuid.Validate(e.UUID) == nil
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
