package yamlread

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Day is the longest unit of time that a file can name.
const Day = 24 * time.Hour

// ParseNumber reads a decimal number with a point or a comma. 010 is ten.
func ParseNumber(word string) (float64, bool) {
	word = strings.NewReplacer(",", ".", "_", "", "\u2212", "-").Replace(word)
	if strings.Trim(word, "0123456789.+-eE") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(word, 64)
	return value + 0, err == nil // adding zero turns -0 into 0
}

// looksGrouped tells whether a number such as 1,000 or 1.500 could be a thousand and more, or one and a bit.
func looksGrouped(word string) bool {
	at := strings.LastIndexAny(word, ".,")
	return at >= 1 && at <= 3 && len(word)-at == 4 && word[0] != '0'
}

// Int reads a whole number from least to most.
func (n *Node) Int(least, most int) (int, bool) {
	word, ok := n.Word()
	if !ok {
		return 0, false
	}
	wanted := "a whole number from " + strconv.Itoa(least) + " to " + strconv.Itoa(most)
	value, ok := ParseNumber(word)
	switch {
	case ok && looksGrouped(word):
		n.Errorf("%s can be read two ways; use %s, written without commas or points", Quote(word), wanted)
	case !ok || value != math.Trunc(value):
		n.Errorf("%s is not allowed; use %s", Quote(word), wanted)
	case value < float64(least) || value > float64(most):
		n.outOfRange(wanted)
	default:
		return int(value), true
	}
	return 0, false
}

func (n *Node) outOfRange(wanted string) {
	word, _ := n.Word()
	n.Errorf("%s is out of range; use %s", shorten(word), wanted)
}

// Float reads a number from least to most. 20% is 0.2.
func (n *Node) Float(least, most float64) (float64, bool) {
	word, ok := n.Word()
	if !ok {
		return 0, false
	}
	wanted := "a number from " + FormatNumber(least) + " to " + FormatNumber(most)
	digits, percent := strings.CutSuffix(word, "%")
	if percent {
		digits = strings.TrimSpace(digits) + "e-2" // exact, where dividing by 100 is not
	}
	value, ok := ParseNumber(digits)
	switch {
	case !ok:
		n.Errorf("%s is not allowed; use %s", Quote(word), wanted)
	case !percent && most <= 1 && value >= 2 && value <= 100:
		n.outOfRange(wanted + " (did you mean " + shorten(word) + "%?)")
	case value < least || value > most:
		n.outOfRange(wanted)
	case looksGrouped(word) && value*1000 <= most:
		n.Errorf("%s can be read two ways; use %s, with no separator for thousands", Quote(word), wanted)
	default:
		return value, true
	}
	return 0, false
}

// FormatNumber writes a number in its shortest decimal form.
func FormatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Duration reads a time from least to most, in whole milliseconds: 500 (milliseconds), 1.5s, 1m30s, 2 days.
func (n *Node) Duration(least, most time.Duration) (time.Duration, bool) {
	word, ok := n.Word()
	if !ok {
		return 0, false
	}
	wanted := "a time from " + FormatDuration(least) + " to " + FormatDuration(most)
	millis, bare := ParseNumber(word)
	if !bare {
		millis, ok = parseUnits(word)
	}
	switch {
	case !ok:
		n.Errorf("%s is not allowed; use %s, with the unit ms, s, m, h or d", Quote(word), wanted)
	case bare && looksGrouped(word):
		n.Errorf("%s can be read two ways; use %s, with its unit and no separator for thousands", Quote(word), wanted)
	case bare && (millis != math.Trunc(millis) || millis > 0 && millis < float64(least.Milliseconds())):
		unit := "s"
		if least >= time.Hour {
			unit = "d"
		}
		n.Errorf("a bare %s means milliseconds (did you mean %[1]s%s?); use %s", shorten(word), unit, wanted)
	case millis < float64(least.Milliseconds()) || millis > float64(most.Milliseconds()):
		n.outOfRange(wanted)
	case math.Abs(millis-math.Round(millis)) > 1e-3:
		n.Errorf("%s is not a whole number of milliseconds; use %s", Quote(word), wanted)
	default:
		return time.Duration(math.Round(millis)) * time.Millisecond, true
	}
	return 0, false
}

// ParseDuration reads a time above zero, such as 30s or 1d12h, in which each number has a unit.
func ParseDuration(word string) (time.Duration, bool) {
	millis, ok := parseUnits(word)
	if !ok || strings.ContainsAny(word, "+-") || millis < 1 || millis >= float64(math.MaxInt64/time.Millisecond) {
		return 0, false
	}
	return time.Duration(math.Round(millis)) * time.Millisecond, true
}

// parseUnits reads numbers that each have a unit, and returns their sum in milliseconds.
func parseUnits(word string) (millis float64, ok bool) {
	for rest := strings.ToLower(word); rest != ""; {
		unitAt := strings.IndexFunc(rest, unicode.IsLetter)
		if unitAt < 0 {
			return 0, false
		}
		after := strings.TrimLeftFunc(rest[unitAt:], unicode.IsLetter)
		digits := strings.TrimSpace(rest[:unitAt])
		count, isNumber := ParseNumber(digits)
		unit := unitOf(rest[unitAt : len(rest)-len(after)])
		if !isNumber || unit == 0 || unit == time.Millisecond && looksGrouped(digits) {
			return 0, false
		}
		millis += count * float64(unit.Milliseconds())
		rest, ok = after, true
	}
	return millis, ok && !math.IsNaN(millis)
}

func unitOf(name string) time.Duration {
	switch name {
	case "ms", "msec", "millis", "millisecond", "milliseconds":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return Day
	case "w", "week", "weeks":
		return 7 * Day
	}
	return 0
}

// FormatDuration writes a time as Duration reads it, in the largest unit that divides it.
func FormatDuration(d time.Duration) string {
	for _, name := range []string{"d", "h", "m", "s"} {
		if unit := unitOf(name); d != 0 && d%unit == 0 {
			return strconv.FormatInt(int64(d/unit), 10) + name
		}
	}
	return strconv.FormatInt(d.Milliseconds(), 10) + "ms"
}
