package moderation

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

func fromPage[T any](all []T, page command.Page) []T {
	return all[min(len(all), page.InStore().Offset):]
}

// BanlistCommand is /banlist.
func BanlistCommand() command.Action { return inForceCommand(store.Ban, "/banlist", "records.bans") }

// MutelistCommand is /mutelist.
func MutelistCommand() command.Action {
	return inForceCommand(store.Mute, "/mutelist", "records.mutes")
}

func inForceCommand(kind store.SanctionKind, line, headingKey string) command.Action {
	return command.Do1(command.PageArg(), func(c *command.Caller, page command.Page) {
		all := c.Env.Storage.Sanctions(kind)
		slices.Reverse(all)
		c.Tell(headingKey, lang.Int("count", len(all)))
		command.ShowPage(c, line, page, fromPage(all, page), func(s store.Sanction) text.Text {
			return c.Say("records.in-force", messages.Player(nameOf(s.Player)), term(c.Env, c.Language, s),
				lang.String("by", s.By), lang.String("reason", s.Reason))
		})
	})
}

// HistoryCommand is /history.
func HistoryCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), command.PageArg(), history)
}

func history(c *command.Caller, who command.Target, page command.Page) {
	type entry struct {
		at   time.Time
		line text.Text
	}
	ask := func(ctx context.Context, s *store.Store) (store.Conduct, error) { return s.Conduct(ctx, who.Player) }
	command.Lookup(c, nil, ask, func(conduct store.Conduct) {
		var entries []entry
		for _, s := range conduct.Sanctions {
			entries = append(entries, entry{s.From, sanctionLine(c, s)})
		}
		for _, r := range conduct.Reports {
			entries = append(entries, entry{r.Filed, reportLine(c, r)})
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return b.at.Compare(a.at) })
		c.Tell("records.history", messages.Player(nameOf(conduct.Player)),
			lang.Int("sanctions", len(conduct.Sanctions)), lang.Int("reports", len(conduct.Reports)))
		entries = fromPage(entries, page)
		command.ShowPage(c, "/history "+who.Typed, page, entries, func(e entry) text.Text { return e.line })
		c.WarnIfNew(who)
	})
}

func sanctionLine(c *command.Caller, s store.Sanction) text.Text {
	length := lang.Nested("length", "sanction.for-ever", "")
	if !s.Until.IsZero() {
		length = lang.String("length", messages.Span(s.Until.Sub(s.From)))
	}
	line := c.Say("records.kind-"+string(s.Kind), moment(c.Env, s.From), length,
		lang.String("by", s.By), lang.String("reason", s.Reason))
	switch inForce := s.InForce(time.Now()); {
	case inForce && s.Kind == store.Warning:
		return text.Join(line, c.Say("records.unseen"))
	case inForce:
		return text.Join(line, c.Say("records.still"))
	case s.LiftedBy != "":
		return text.Join(line, c.Say("records.lifted", lang.String("by", s.LiftedBy)))
	}
	return line
}

// StaffLogCommand is /stafflog.
func StaffLogCommand() command.Action {
	by := command.Player("[PLAYER]").Suggesting(command.PlayerNames, command.Fixed("console"))
	parsePlayer := by.Parse
	by.Parse = func(c *command.Caller, words []string) (command.Target, []string, bool) {
		if _, err := strconv.Atoi(words[0]); err == nil && len(words) == 1 {
			return command.Target{}, words, true // It is the page.
		}
		return parsePlayer(c, words)
	}
	return command.Do2(by, command.PageArg(), func(c *command.Caller, who command.Target, page command.Page) {
		switch {
		case who.Typed == "":
			staffLog(c, "/stafflog", nil, page)
		case strings.EqualFold(who.Typed, "console"):
			staffLog(c, "/stafflog console", &store.Player{}, page)
		default:
			c.WithAccount(who, func(who command.Target) { staffLog(c, "/stafflog "+who.Typed, &who.Player, page) })
		}
	})
}

func staffLog(c *command.Caller, line string, by *store.Player, page command.Page) {
	ask := func(ctx context.Context, s *store.Store) ([]store.StaffAction, error) {
		return s.StaffLog(ctx, by, page.InStore())
	}
	command.Lookup(c, nil, ask, func(actions []store.StaffAction) {
		c.Tell("records.staff-log")
		command.ShowPage(c, line, page, actions, func(a store.StaffAction) text.Text {
			return c.Say("records.action", moment(c.Env, a.At), lang.String("by", a.By.Name),
				lang.String("command", a.Command))
		})
	})
}
