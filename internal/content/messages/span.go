package messages

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Span gives the two largest units of a span, rounded up so that some time left is never told as none.
func Span(span time.Duration) string {
	units, names := []time.Duration{yamlread.Day, time.Hour, time.Minute, time.Second}, "dhms"
	smallest := time.Second
	if i := slices.IndexFunc(units, func(unit time.Duration) bool { return span >= unit }); i >= 0 && i+1 < len(units) {
		smallest = units[i+1]
	}
	span = (max(span, 1) + smallest - 1).Truncate(smallest)
	var parts []string
	for i, unit := range units {
		if span >= unit {
			parts, span = append(parts, strconv.Itoa(int(span/unit))+names[i:i+1]), span%unit
		}
	}
	return strings.Join(parts, " ")
}

// Clock gives a span as minutes and seconds, such as 2:05, to the nearest second.
func Clock(span time.Duration) string {
	seconds := int(span.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
