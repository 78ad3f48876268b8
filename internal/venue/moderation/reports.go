package moderation

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// reportBurst is how many reports a player may send before the config's interval applies.
	reportBurst = 3
	// reportsEvery is how often a shared database is asked for other servers' reports.
	reportsEvery = 2 * time.Second
)

// ReportCommand is /report. Its words pass no filter, since they may quote what was said.
func (m *Moderator) ReportCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), command.Text("TEXT"), m.report)
}

func (m *Moderator) report(c *command.Caller, who command.Target, words string) {
	if m.TellIfMuted(c.Player) {
		return
	}
	if isSelf(c, who) {
		c.Tell("sanction.self")
		return
	}
	c.WithAccount(who, func(who command.Target) {
		r := store.Report{ID: store.NewID(), Reporter: account(c.Player), About: who.Player, Words: words}
		var wait time.Duration
		m.withSpeaker(r.Reporter.ID, func(s *speaker) {
			wait = s.reports.take(reportBurst, c.Content.Config.Chat.ReportInterval)
			if wait == 0 && m.env.Storage.Shared() {
				m.filedHere[r.ID] = true
			}
		})
		if wait > 0 {
			c.Tell("report.too-many", lang.String("left", messages.Span(wait)))
			return
		}
		m.env.Storage.Report(r, nil)
		m.announce(r)
		c.Tell("report.sent", messages.Player(who.Name()))
	})
}

// announce tells the log, and the staff who are online, unless it is about them.
func (m *Moderator) announce(r store.Report) {
	m.env.Log.Info("report", "by", r.Reporter.Name, "about", r.About.Name, "text", r.Words)
	for _, p := range m.directory.WithPermission(HearsReports) {
		if p.UUID() == r.About.ID {
			continue
		}
		p.PostInRoom(func() {
			words := r.Words
			if !p.HearsChat() {
				words = ""
			}
			p.Chat(p.Say("report.new", lang.String("by", r.Reporter.Name), messages.Player(r.About.Name),
				lang.String("message", words)), reportsButton(p))
		})
	}
}

func reportsButton(p *room.Player) text.Text {
	if !p.Can("contesthall.reports") {
		return nil
	}
	return p.Button("/reports", "report.button-list")
}

func openReports(after int64, page store.Page) command.Query[store.OpenReports] {
	return func(ctx context.Context, s *store.Store) (store.OpenReports, error) {
		return s.OpenReports(ctx, after, page)
	}
}

func (m *Moderator) tellOpenReports(p *room.Player) {
	if !p.Can(HearsReports) {
		return
	}
	_ = queue.Read(m.env.Storage, openReports(0, store.Page{Limit: 1}), func(open store.OpenReports, err error) {
		if err == nil && open.Total > 0 {
			p.PostInRoom(func() { p.Chat(p.Say("report.waiting", lang.Int("count", open.Total)), reportsButton(p)) })
		}
	}) // Without the database they can still ask later.
}

// pollReports announces the reports made on other servers, until Close. Its first answer only says where to start.
func (m *Moderator) pollReports() {
	type answer struct {
		store.OpenReports
		err error
	}
	poll := time.NewTicker(reportsEvery)
	defer poll.Stop()
	for started, last := false, int64(0); ; {
		answers := make(chan answer, 1)
		done := func(open store.OpenReports, err error) { answers <- answer{open, err} }
		if queue.Read(m.env.Storage, openReports(last, store.Page{Limit: store.MaxPage}), done) == nil {
			if a := <-answers; a.err == nil {
				for _, r := range a.Reports {
					if !m.wasFiledHere(r) && started {
						m.announce(r)
					}
				}
				started, last = true, max(last, a.Last)
			}
		}
		select {
		case <-poll.C:
		case <-m.stop:
			return
		}
	}
}

// wasFiledHere is true once for each of this server's own reports.
func (m *Moderator) wasFiledHere(r store.Report) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer delete(m.filedHere, r.ID)
	return m.filedHere[r.ID]
}

// ReportsCommand is /reports.
func ReportsCommand() command.Action {
	return command.Do1(command.PageArg(), func(c *command.Caller, page command.Page) {
		command.Lookup(c, nil, openReports(0, page.InStore()), func(open store.OpenReports) {
			c.Tell("report.open", lang.Int("count", open.Total))
			command.ShowPage(c, "/reports", page, open.Reports,
				func(r store.Report) text.Text { return reportLine(c, r) })
		})
	})
}

// shieldedFrom is the player whose reports the caller may neither read nor close: themselves, unless they are an admin.
func shieldedFrom(c *command.Caller) uuid.UUID {
	if c.IsAdmin() {
		return uuid.Nil
	}
	return c.Player.UUID()
}

func reportLine(c *command.Caller, r store.Report) text.Text {
	if own := shieldedFrom(c); own != uuid.Nil && r.About.ID == own {
		return c.Say("report.withheld", lang.Int("number", r.Number))
	}
	line := c.Say("report.line", lang.Int("number", r.Number), moment(c.Env, r.Filed),
		lang.String("by", r.Reporter.Name), messages.Player(r.About.Name), lang.String("message", r.Words))
	switch {
	case !r.Closed.IsZero():
		return text.Join(line, c.Say("report.closed-by", lang.String("by", r.ClosedBy)))
	case c.Can("contesthall.reports.close"):
		return text.Join(line, c.Button("/reports close "+strconv.FormatInt(r.Number, 10), "report.button-close"))
	}
	return line
}

// CloseReportCommand is /reports close.
func CloseReportCommand() command.Action {
	number := command.Single("NUMBER", func(c *command.Caller, word string) (int64, bool) {
		return c.ParseWhole("NUMBER", strings.TrimPrefix(word, "#"), 1, math.MaxInt32)
	})
	return command.Do1(number, func(c *command.Caller, number int64) {
		which := lang.Int("number", number)
		saved := c.OnceSaved(command.Target{}, func(store.Outcome) { c.Tell("report.closed", which) })
		closure := store.Closure{Number: number, By: c.Name, NotAbout: shieldedFrom(c)}
		c.Env.Storage.CloseReport(closure, func(result queue.Result) {
			if errors.Is(result.Err, store.ErrNotFound) {
				c.Tell("report.unknown", which)
			} else {
				saved(result)
			}
		})
	})
}
