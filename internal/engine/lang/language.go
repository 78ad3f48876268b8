package lang

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

// Language is the messages of one locale, and the language to fall back to for any that it lacks.
type Language struct {
	sources map[string]string
	parent  *Language
	// parsed has the text.Text of each source that has been used.
	parsed sync.Map
}

// Arg fills a placeholder.
type Arg struct {
	name  string
	plain string
	key   string
	rich  text.Text
}

// String fills a placeholder with words that stay plain text, whoever typed them.
func String(name, words string) Arg { return Arg{name: name, plain: text.Clean(words)} }

// Int fills a placeholder with a number.
func Int[N ~int | ~int64](name string, n N) Arg {
	return Arg{name: name, plain: strconv.FormatInt(int64(n), 10)}
}

// Percent fills a placeholder with a 0 to 1 score as a whole percentage; only 1 shows as 100%.
func Percent(name string, score float64) Arg {
	return Arg{name: name, plain: strconv.Itoa(WholePercent(score)) + "%"}
}

// WholePercent rounds a 0 to 1 score, keeping 100 for a full one.
func WholePercent(score float64) int {
	if score >= 1 {
		return 100
	}
	return min(int(score*100+0.5), 99)
}

// Rich fills a placeholder with styled text. Spans without a colour take the message's.
func Rich(name string, styled text.Text) Arg { return Arg{name: name, rich: styled} }

// Nested fills a placeholder with another message in the same language, or with
// fallback if there is no such message.
func Nested(name, key, fallback string) Arg {
	return Arg{name: name, key: key, plain: text.Clean(fallback)}
}

func (l *Language) source(key string) (string, bool) {
	for ; l != nil; l = l.parent {
		if source, ok := l.sources[key]; ok {
			return source, true
		}
	}
	return "", false
}

// Has reports whether there is such a message.
func (l *Language) Has(key string) bool {
	_, ok := l.source(key)
	return ok
}

// Say is a message with its placeholders filled. An unknown key shows as itself.
func (l *Language) Say(key string, args ...Arg) text.Text {
	var room [usualSpans]text.Span
	return append(text.Text(nil), l.appendMessage(room[:0], key, args)...)
}

// usualSpans is more than most messages have. They are put together on the stack, and only then copied.
const usualSpans = 8

func (l *Language) appendMessage(message text.Text, key string, args []Arg) text.Text {
	source, ok := l.source(key)
	if !ok {
		return append(message, text.Plain(key)...)
	}
	for _, span := range l.styled(source) {
		message = l.fill(message, span, args)
	}
	return message
}

// styled parses a source once. The caller must not change the result.
func (l *Language) styled(source string) text.Text {
	known, ok := l.parsed.Load(source)
	if !ok {
		known, _ = l.parsed.LoadOrStore(source, text.Styled(source))
	}
	return known.(text.Text)
}

func (l *Language) fill(message text.Text, span text.Span, args []Arg) text.Text {
	rest := span.Text
	span.Text = ""
	for {
		before, name, after, found := cutPlaceholder(rest)
		span.Text += before
		if !found {
			break
		}
		rest = after
		index := slices.IndexFunc(args, func(arg Arg) bool { return arg.name == name })
		if index < 0 {
			span.Text += "{" + name + "}"
			continue
		}
		arg := args[index]
		if arg.key != "" {
			source, _ := l.source(arg.key)
			arg.rich = l.styled(source)
		}
		if arg.rich == nil {
			span.Text += arg.plain
			continue
		}
		message = appendSpan(message, span)
		span.Text = ""
		for _, inner := range arg.rich {
			if inner.Color == "" {
				inner.Color, inner.Bold = span.Color, inner.Bold || span.Bold
			}
			message = append(message, inner)
		}
	}
	return appendSpan(message, span)
}

func appendSpan(message text.Text, span text.Span) text.Text {
	if span.Text == "" {
		return message
	}
	return append(message, span)
}

func cutPlaceholder(source string) (before, name, after string, found bool) {
	before, rest, opened := strings.Cut(source, "{")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return source, "", "", false
	}
	return before, name, after, true
}

// Placeholders lists the names in a message, sorted and without repeats.
func Placeholders(source string) []string {
	var names []string
	for {
		_, name, after, found := cutPlaceholder(source)
		if !found {
			slices.Sort(names)
			return slices.Compact(names)
		}
		names, source = append(names, name), after
	}
}

// ArenaLabel is Label in an arena, where the game's text arena-NAME replaces its text NAME.
func (l *Language) ArenaLabel(game string, label minigames.Label) string {
	if label.Message != "" && l.Has(GameKey(game, "arena-"+label.Message)) {
		label.Message = "arena-" + label.Message
	}
	return l.Label(game, label)
}

// Label is the words of a label on a game's board: the game's own text of that name, or else board.NAME.
func (l *Language) Label(game string, label minigames.Label) string {
	if label.Message == "" {
		return text.Clean(label.Literal)
	}
	key := GameKey(game, label.Message)
	if !l.Has(key) {
		key = "board." + label.Message
	}
	var args [len(label.Values)]Arg
	for i, value := range label.Values {
		args[i] = String(value.Name, value.Text)
	}
	var room [usualSpans]text.Span
	return l.appendMessage(room[:0], key, args[:]).String()
}
