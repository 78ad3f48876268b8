// Package review is the staff's side of cheating: it tells them of held runs, and has /review, with which they approve
// or void results.
package review

import (
	"context"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// The permissions of the commands that have buttons. Whoever may list held runs is also told of them.
const (
	MayList    room.Permission = "contesthall.review"
	MayApprove room.Permission = "contesthall.review.approve"
	MayVoid    room.Permission = "contesthall.review.void"
	MayRestore room.Permission = "contesthall.review.restore"
)

// ListCommand is /review, which lists the held runs, newest first.
func ListCommand() command.Action {
	return command.Do(func(c *command.Caller) { listHeld(c, 1) })
}

// HeldCommand is /review held, for the later pages.
func HeldCommand() command.Action { return command.Do1(command.PageArg(), listHeld) }

func listHeld(c *command.Caller, page command.Page) {
	command.Lookup(c, nil, func(ctx context.Context, s *store.Store) (store.HeldRuns, error) {
		return s.HeldRuns(ctx, page.InStore())
	}, func(held store.HeldRuns) {
		if held.Total == 0 {
			c.Tell("review.none")
			return
		}
		c.Tell("review.heading", lang.Int("count", held.Total))
		showRuns(c, "/review held", page, held.Runs)
	})
}

// PlayerCommand is /review player, which lists someone's runs, newest first.
func PlayerCommand() command.Action {
	list := func(c *command.Caller, who command.Target, page command.Page) {
		c.WithAccount(who, func(who command.Target) { listRuns(c, who.Player, page) })
	}
	return command.Do2(command.Player("PLAYER"), command.PageArg(), list)
}

func listRuns(c *command.Caller, of store.Player, page command.Page) {
	command.Lookup(c, nil, func(ctx context.Context, s *store.Store) ([]store.RunSummary, error) {
		return s.Runs(ctx, of.ID, page.InStore())
	}, func(runs []store.RunSummary) {
		if len(runs) == 0 && page == 1 {
			c.Tell("review.no-runs", messages.Player(of.Name))
		}
		showRuns(c, "/review player "+of.Name, page, runs)
	})
}

func showRuns(c *command.Caller, typed string, page command.Page, runs []store.RunSummary) {
	command.ShowPage(c, typed, page, runs, func(run store.RunSummary) text.Text {
		if c.Player == nil {
			return describe(c.Language, run)
		}
		return text.Join(describe(c.Language, run), buttons(c.Player, c.Language, run))
	})
}

func describe(language *lang.Language, run store.RunSummary) text.Text {
	line := language.Say("review.run", lang.String("id", run.ID), messages.Player(run.Player),
		messages.GameID(run.Game), lang.Percent("score", run.Score))
	if run.Status != "" {
		line = text.Join(line, language.Say("review.status-"+string(run.Status)))
	}
	if sign := run.Suspicion; sign.Sign != "" {
		line = text.Join(line, language.Say("review.sign-"+sign.Sign, lang.Int("figure", sign.Figure)))
	}
	return line
}

// buttons offers what can be done with a run, to someone who may do it.
func buttons(p *room.Player, language *lang.Language, run store.RunSummary) (all text.Text) {
	offer := func(possible bool, command, key string) {
		if possible {
			all = text.Join(all, p.Player.Button(language, command+" "+run.ID, key))
		}
	}
	offer(run.Replayable, "/replay", "button.watch")
	offer(run.Status == store.HeldRun && p.Can(MayApprove), "/review approve", "button.approve")
	offer(run.Status != store.VoidRun && p.Can(MayVoid), "/review void", "button.void")
	offer(run.Status == store.VoidRun && p.Can(MayRestore), "/review restore", "button.restore")
	return all
}
