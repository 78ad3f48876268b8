package config

import (
	"strings"
	"time"
	"unicode"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Chat is the chat section. Its rules hold for private messages too.
type Chat struct {
	// BlockedWords are words and phrases as written. One that ends in * stands for all words that start so.
	BlockedWords []string
	// A player may send Burst lines at once, and then one each Interval.
	Burst    int
	Interval time.Duration
	// RepeatAfter is how long it is before a player may send the same line again.
	RepeatAfter time.Duration
	// ReportInterval is the time between a player's reports, after their first few.
	ReportInterval time.Duration
}

func defaultChat() Chat {
	return Chat{Burst: 5, Interval: 2 * time.Second, RepeatAfter: 20 * time.Second, ReportInterval: 2 * time.Minute}
}

func (l *loader) chat(c *Chat) value {
	return section(
		declare("blocked-words", words(l, &c.BlockedWords, 10_000, blockedWord),
			"A line with one is not sent. word* matches any ending."),
		declare("burst", whole(&c.Burst, 1, 15), "Lines that a player may send at once."),
		declare("interval", limit(&c.Interval, time.Minute), "Between lines after those."),
		declare("repeat-after", limit(&c.RepeatAfter, time.Hour), "Before the same line again."),
		declare("report-interval", limit(&c.ReportInterval, time.Hour), "Between a player's reports, after three."),
	)
}

// limit declares a time of at least a tenth of a second, so that a bare 30 is not taken for milliseconds, or 0 for no
// limit.
func limit(field *time.Duration, most time.Duration) value {
	v := duration(field, 0, most)
	v.allowed = "100ms to " + yamlread.FormatDuration(most) + ", or 0"
	v.read = func(n *yamlread.Node) {
		if word, ok := n.Word(); ok && (word == "0" || word == "0s" || word != "" && isNone(word)) {
			*field = 0
		} else if ok {
			duration(field, 100*time.Millisecond, most).read(n)
		}
	}
	return v
}

func blockedWord(field *string) value {
	const longest = 60
	return single(field, "words or phrases", typed("string", "integer"), func(n *yamlread.Node) (string, bool) {
		word, ok := readLines(n, 1, longest)
		isPattern := func(r rune) bool { return strings.ContainsRune(`*\^|[]()+?`, r) }
		isLetter := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
		switch word = strings.TrimSpace(word); {
		case !ok:
		case strings.ContainsFunc(strings.TrimSuffix(word, "*"), isPattern):
			n.Errorf("%s looks like a pattern; write the word itself, with a * only at its end", yamlread.Quote(word))
		case !strings.ContainsFunc(word, isLetter):
			n.Errorf("%s has no letter or digit, so it would block nothing", yamlread.Quote(word))
		default:
			return word, true
		}
		return "", false
	})
}
