package web

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// language is the server's, with the admin's changes.
func (n names) language() *lang.Language {
	snapshot := n.snapshot()
	return snapshot.Messages.For(snapshot.Config.Server.Language)
}

// locale is the server's language as HTML writes it, such as es-mx.
func (n names) locale() string {
	return strings.ReplaceAll(n.snapshot().Config.Server.Language, "_", "-")
}

// message takes pairs of a placeholder and its value, since a template cannot make a [lang.Arg].
func (n names) message(key string, pairs []any) text.Text {
	var args []lang.Arg
	for ; len(pairs) > 1; pairs = pairs[2:] {
		value := pairs[1]
		switch number := value.(type) {
		case int:
			value = n.grouped(int64(number))
		case int64:
			value = n.grouped(number)
		}
		args = append(args, lang.String(fmt.Sprint(pairs[0]), fmt.Sprint(value)))
	}
	return n.language().Say(key, args...)
}

// t is a message as plain text.
func (n names) t(key string, pairs ...any) string { return n.message(key, pairs).String() }

// hint is a message whose yellow parts are something to type.
func (n names) hint(key string, pairs ...any) template.HTML {
	var out strings.Builder
	for _, span := range n.message(key, pairs) {
		words := template.HTMLEscapeString(span.Text)
		if span.Color == "yellow" {
			words = "<kbd>" + words + "</kbd>"
		}
		out.WriteString(words)
	}
	return template.HTML(out.String())
}

// count fills a message's {count}. For 1 it is the message KEY-one.
func (n names) count(count int, key string) string {
	if count == 1 {
		key += "-one"
	}
	return n.t(key, "count", count)
}

// grouped has the language's mark between thousands.
func (n names) grouped(number int64) string {
	digits := strconv.FormatInt(number, 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + n.t("web.thousands") + digits[at:]
	}
	return digits
}

// nth is a word of a message that lists some, from 0.
func (n names) nth(key string, i int) string {
	if words := strings.Fields(n.t(key)); i < len(words) {
		return words[i]
	}
	return strconv.Itoa(i + 1)
}

// date fills a message with the parts of a time, in that time's zone.
func (n names) date(key string, t time.Time) string {
	return n.t(key, "weekday", n.nth("web.weekdays", int(t.Weekday()+6)%7), "day", t.Day(),
		"month", n.nth("web.months", int(t.Month())-1), "year", t.Format("2006"),
		"time", t.Format("15:04"), "zone", messages.ZoneName(t))
}

func (n names) ago(t time.Time) string {
	const day = 24 * time.Hour
	switch age := time.Since(t); {
	case age < time.Minute:
		return n.t("web.just-now")
	case age < time.Hour:
		return n.t("web.minutes-ago", "count", int(age/time.Minute))
	case age < day:
		return n.count(int(age/time.Hour), "web.hours-ago")
	case age < 14*day:
		return n.count(int(age/day), "web.days-ago")
	}
	return n.date("web.date", t)
}

// left is the time until t, in whole minutes so that a live page seldom changes.
func left(t time.Time) string {
	return messages.Span((max(time.Until(t), 1) + time.Minute - 1).Truncate(time.Minute))
}
