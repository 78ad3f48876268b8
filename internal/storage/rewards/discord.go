package rewards

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	maxDiscordLength = 2000
	suppressEmbeds   = 1 << 2
)

func (s *Sender) announce(ctx context.Context, t Target, b body) sendResult {
	words, err := json.Marshal(b.announcement(t.Content))
	if err != nil {
		return sendResult{state: store.Failed, problem: err}
	}
	payload := fmt.Appendf(nil, `{"content":%s,"allowed_mentions":{"parse":[]},"flags":%d}`, words, suppressEmbeds)
	result := s.post(ctx, confirmed(t.Address), http.Header{"User-Agent": {discordAgent()}}, payload)
	result.gone = result.status == http.StatusUnauthorized || result.status == http.StatusNotFound
	return result
}

// confirmed adds wait=true to a URL. Without it, Discord reports no error for a message that it does not save.
func confirmed(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	query := parsed.Query()
	query.Set("wait", "true")
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

// discordAgent has the form that Discord requires of every client.
func discordAgent() string {
	version := "devel"
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		version = build.Main.Version
	}
	return "DiscordBot (https://github.com/contesthall/contesthall, " + version + ")"
}

// announcement is in the server's language, with the names that its players see. What the config no longer has is
// named by its id.
func (b body) announcement(snapshot *content.Snapshot) string {
	e, language := b.Event, snapshot.Messages.For("")
	value := func(placeholder, words string) lang.Arg { return lang.String(placeholder, escapeMarkdown(words)) }
	named := func(placeholder, key, fallback string) lang.Arg {
		if language.Has(key) {
			return value(placeholder, language.Say(key).String())
		}
		return value(placeholder, fallback)
	}
	if e.Type == tournamentEvent {
		return e.placesAnnouncement(language, "discord.tournament", value("tournament", e.Title))
	}
	if e.Type == seasonEvent {
		return e.placesAnnouncement(language, "discord.season", lang.Int("season", e.Season))
	}
	if e.Type == scheduleEvent {
		return e.scheduleAnnouncement(language)
	}
	if e.Type == purchaseEvent {
		return cut(language.Say("discord.purchase", value("player", e.Player), value("item", e.Title)).String())
	}
	if e.Type == winEvent {
		game := named("game", lang.GameKey(e.Game, "name"), e.Game)
		return cut(language.Say("discord.win", value("player", e.Player), game, lang.Int("points", e.Points)).String())
	}
	hallName, categoryName := e.Hall, e.Category
	if hall := snapshot.Config.Hall(e.Hall); hall != nil {
		hallName = text.Styled(hall.DisplayName).String()
		for _, category := range hall.Categories {
			if category.ID == e.Category {
				categoryName = text.Styled(category.Name).String()
			}
		}
	}
	lines := []string{language.Say("discord.contest", value("hall", hallName),
		named("category", "category."+e.Category, categoryName), named("rank", "rank."+e.Rank, e.Rank)).String()}
	for _, l := range e.Standings {
		key, name := "discord.person", l.Name
		if l.Bot {
			key, name = "discord.bot", messages.BotName(name)
		} else if l.Left {
			key = "discord.left"
		}
		place, total := lang.Int("place", l.Place), messages.Rounded("total", l.Total)
		lines = append(lines, language.Say(key, place, value("player", name), total).String())
	}
	return cut(strings.Join(lines, "\n"))
}

func (e event) placesAnnouncement(language *lang.Language, heading string, name lang.Arg) string {
	const lastPlaceShown = 8
	lines := []string{language.Say(heading, name).String()}
	for _, l := range e.Standings {
		if l.Place <= lastPlaceShown {
			place, name := lang.Int("place", l.Place), lang.String("player", escapeMarkdown(l.Name))
			lines = append(lines, language.Say("discord.entrant", place, name).String())
		}
	}
	return cut(strings.Join(lines, "\n"))
}

// cut counts an emoji as two characters, which fits whichever way Discord counts.
func cut(message string) string {
	length := 0
	for at, r := range message {
		if length += utf16.RuneLen(r); length > maxDiscordLength {
			return message[:at]
		}
	}
	return message
}

func escapeMarkdown(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case unicode.IsControl(r):
			r = ' '
		case strings.ContainsRune("\\*_~`|<>[]()#@:", r):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
