package review

import (
	"context"
	"fmt"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
)

// RunCommand is /review approve, void or restore.
func RunCommand(verdict store.Verdict) command.Action {
	return command.Do1(command.Word("RUN"), func(c *command.Caller, id string) {
		unknown := c.Say("review.unknown", lang.String("id", id))
		command.Lookup(c, unknown, func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
			return s.Run(ctx, id)
		}, func(run store.StoredRun) {
			player := store.Player{ID: run.PlayerID, Name: run.Player}
			who := command.Target{Typed: player.ID.String(), Player: player}
			review := store.Review{Verdict: verdict, RunID: run.ID}
			decide(c, who, review, lang.String("id", run.ID), messages.GameID(run.Game))
		})
	})
}

// AllCommand is /review voidall or restoreall.
func AllCommand(verdict store.Verdict) command.Action {
	return command.Do1(command.Player("PLAYER"), func(c *command.Caller, who command.Target) {
		c.WithAccount(who, func(who command.Target) {
			decide(c, who, store.Review{Verdict: verdict, Player: who.Player})
		})
	})
}

// decide stores a verdict, and then tells the caller and, if they are on this server, the player. Only an admin may
// decide in their own favour.
func decide(c *command.Caller, who command.Target, review store.Review, details ...lang.Arg) {
	if review.Verdict != store.Void && !c.IsAdmin() && c.Player.UUID() == who.Player.ID {
		c.Tell("review.own")
		return
	}
	review.By = c.Name
	kind := string(review.Verdict)
	if review.RunID == "" {
		kind += "all"
	}
	c.IfMayActOn(who, func() {
		c.Env.Storage.Review(review, c.OnceSaved(who, func(outcome store.Outcome) {
			changed, credit := outcome.Reviewed, outcome.For(who.Player.ID)
			details := append(details, messages.Player(who.Name()),
				lang.Int("runs", changed.Runs), lang.Int("contests", changed.Contests))
			if changed == (store.Reviewed{}) {
				c.Tell("review.unchanged-"+kind, details...)
				return
			}
			c.Reply(text.Join(c.Say("review.done-"+kind, details...), pointsNote(c, credit), undoButton(c, review)))
			if p := c.Directory.Find(who.Player.ID.String()); p != nil {
				p.Post(func() {
					p.Tell("review.yours-"+kind, details...)
					progress.TellReviewed(p, credit)
				})
			}
		}))
	})
}

func pointsNote(c *command.Caller, credit store.Credit) text.Text {
	if credit.Points == 0 {
		return nil
	}
	return c.Say("review.points", lang.String("points", fmt.Sprintf("%+d", credit.Points)), progress.Currency(c.Env))
}

func undoButton(c *command.Caller, review store.Review) text.Text {
	switch {
	case review.Verdict != store.Void:
		return nil
	case review.RunID != "":
		return c.Button("/review restore "+review.RunID, "button.undo-void")
	}
	return c.Button("/review restoreall "+review.Player.ID.String(), "button.undo-void")
}
