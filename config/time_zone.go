package config

import (
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone data of their own.

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// timeZone takes a zone by its place. It refuses offsets and most abbreviations, which say nothing of summer time,
// and the machine's own zone, which servers that share a database may not agree on.
func timeZone(field **time.Location) value {
	return single(field, "Area/City", typed("string"), func(n *yamlread.Node) (*time.Location, bool) {
		word, ok := n.Word()
		if !ok {
			return nil, false
		}
		name := strings.ReplaceAll(word, " ", "_")
		if strings.EqualFold(name, "UTC") {
			return time.UTC, true
		}
		for _, spelling := range []string{name, capitalised(name)} {
			if zone, err := time.LoadLocation(spelling); err == nil && strings.Contains(name, "/") {
				return zone, true
			}
		}
		n.Errorf("%s is not a time zone; use UTC, or an area and its main city, such as Europe/Madrid or "+
			"America/New_York", yamlread.Quote(word))
		return nil, false
	}).shownAs(func() any { return (*field).String() })
}

// capitalised spells america/new_york as America/New_York.
func capitalised(name string) string {
	letters := []byte(strings.ToLower(name))
	for i, letter := range letters {
		if 'a' <= letter && letter <= 'z' && (i == 0 || strings.IndexByte("/_-", letters[i-1]) >= 0) {
			letters[i] -= 'a' - 'A'
		}
	}
	return string(letters)
}
