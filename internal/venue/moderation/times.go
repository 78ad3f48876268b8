package moderation

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const longestSanction = 3650 * yamlread.Day

// durationArg is how long a sanction lasts, with 0 for ever. It leaves alone a word that starts the reason, but refuses
// what would turn a slip of the hand into a sanction with no end.
func durationArg() command.Arg[time.Duration] {
	isSpan := func(word string) bool {
		span, _ := parseDuration(word)
		return span > 0
	}
	parse := func(c *command.Caller, words []string) (time.Duration, []string, bool) {
		first := words[0]
		if span, ok := parseDuration(first); ok {
			return span, words[1:], true
		}
		attempt := regexp.MustCompile(`(?i)^([^\pL\d]*\p{Nd}|[smhdw]\d+$|t:\d)`)
		ordinal := regexp.MustCompile(`(?i)^\d+(st|nd|rd|th|[ºª])\pP?$`)
		inWords := regexp.MustCompile(`(?i)\b(\d+|an?|one|two|three|una?|dos|tres) ?(sec(ond)?|min(ute)?|hour|hr|day|` +
			`week|month|year|segundo|minuto|hora|d[ií]a|semana|mes(es)?|año)s?\b`)
		if attempt.MatchString(first) && !ordinal.MatchString(first) {
			c.Tell("sanction.bad-duration", lang.String("word", first))
			return 0, nil, false
		}
		if i := slices.IndexFunc(words, isSpan); i >= 0 {
			c.Tell("sanction.duration-last", lang.String("word", words[i]))
			return 0, nil, false
		}
		if span := inWords.FindString(strings.Join(words, " ")); span != "" {
			c.Tell("sanction.duration-in-words", lang.String("word", span))
			return 0, nil, false
		}
		return 0, words, true
	}
	return command.Arg[time.Duration]{Usage: "[DURATION]", Parse: parse}.
		Suggesting(command.Fixed("10m", "1h", "1d", "7d", "forever"))
}

func parseDuration(word string) (time.Duration, bool) {
	if slices.Contains([]string{"forever", "perm", "permanent", "permanently"}, strings.ToLower(word)) {
		return 0, true
	}
	span, ok := yamlread.ParseDuration(word)
	months := strings.HasSuffix(word, "M") // That is what it means to some plugins.
	if !ok || months || span < time.Second || span > longestSanction {
		return 0, false
	}
	return span, true
}

// moment fills {time}, in the server's time zone.
func moment(env *room.Env, at time.Time) lang.Arg {
	if at.IsZero() {
		return lang.Nested("time", "sanction.undated", "")
	}
	return lang.String("time", env.Storage.Calendar().In(at).Format("2006-01-02 15:04 MST"))
}

// term fills {term} with how much longer a sanction lasts, and until when.
func term(env *room.Env, language *lang.Language, s store.Sanction) lang.Arg {
	if s.Until.IsZero() {
		return lang.Nested("term", "sanction.for-ever", "")
	}
	left := lang.String("left", messages.Span(time.Until(s.Until)))
	return lang.Rich("term", language.Say("sanction.until", left, moment(env, s.Until)))
}
