package rewards

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const maxCommandBytes = 1446 // the most that a Minecraft server reads as one RCON request

// Placeholders lists the names that a template may put in braces. Other braces, as in NBT or JSON, are left alone.
func Placeholders() []string { return slices.Sorted(maps.Keys(event{}.values())) }

func (e event) values() map[string]string {
	return map[string]string{
		"player": e.Player, "uuid": e.UUID, "hall": e.Hall, "category": e.Category, "rank": e.Rank,
		"game": e.Game, "id": e.Source, "tournament": e.Tournament, "season": strconv.Itoa(e.Season),
		"item":  e.Item,
		"place": strconv.Itoa(e.Place), "points": strconv.FormatInt(e.Points, 10),
		"total": strconv.FormatFloat(*cmp.Or(e.Total, new(float64)), 'f', 0, 64),
		"score": strconv.FormatFloat(100*e.Score, 'f', 0, 64),
	}
}

// fill replaces placeholders in one pass, so that a value is never read as a placeholder itself.
func fill(template string, values map[string]string) string {
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{"+name+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

func decode(q store.Queued) (b body, err error) {
	if err := json.Unmarshal([]byte(q.Body), &b); err != nil || b.Version != bodyVersion {
		return b, fmt.Errorf("this release cannot read it (format %d)", b.Version)
	}
	b.Event.Points = q.Points
	return b, nil
}

// command fills in an RCON template. Commands have no quoting that every plugin honours,
// so a value that is more than one plain word is refused rather than escaped.
func (b body) command() (string, error) {
	values := b.Event.values()
	word := regexp.MustCompile(`^(-?\d+|[\pL\pN_][\pL\pN_.-]*)?$`)
	for name, value := range values {
		safe := word.MatchString(value)
		if name == "player" {
			values[name], safe = b.Event.playerWord()
		}
		if strings.Contains(b.Template, "{"+name+"}") && !safe {
			return "", fmt.Errorf("{%s} would be %q, which is not safe in a command", name, value)
		}
	}
	if values["player"] != b.Event.Player {
		b.Template = withSelectorNames(b.Template, b.Event.Player)
	}
	command := strings.TrimPrefix(strings.TrimSpace(fill(b.Template, values)), "/")
	if command == "" || len(command) > maxCommandBytes || strings.ContainsFunc(command, unicode.IsControl) {
		return "", fmt.Errorf("a command must be one line of 1 to %d bytes", maxCommandBytes)
	}
	return command, nil
}

// Describe says in one line what a delivery sends, for an admin.
func Describe(q store.Queued) string {
	b, err := decode(q)
	switch {
	case err != nil:
		return err.Error()
	case Kind(q.Kind) == RCON:
		return fill(b.Template, b.Event.values())
	case b.Event.Type == scheduleEvent:
		return "announcement of " + b.Event.Source
	}
	return fmt.Sprintf("%s %s of %s", strings.ReplaceAll(b.Event.Type, "_", " "), b.Event.Source, b.Event.Player)
}
