package admin

import (
	"context"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

const rewardLines = 10

// RewardsCommand is /rewards, which lists those that have not been delivered.
func RewardsCommand() command.Action { return command.Do(listRewards) }

func listRewards(c *command.Caller) {
	command.Lookup(c, nil, func(ctx context.Context, s *store.Store) ([]store.Queued, error) {
		return s.Undelivered(ctx, store.Page{Limit: rewardLines})
	}, func(undelivered []store.Queued) {
		if len(undelivered) == 0 {
			c.Tell("rewards.none")
		}
		for _, q := range undelivered {
			line := c.Say("rewards.line",
				lang.String("id", q.ID), lang.Nested("state", "rewards.state-"+string(q.State), string(q.State)),
				lang.String("what", rewards.Describe(q)), lang.String("problem", q.Problem))
			c.Reply(text.Join(line, c.Button("/rewards resend "+q.ID, "button.resend"),
				c.Button("/rewards dismiss "+q.ID, "button.dismiss")))
		}
	})
}

// ResendCommand is /rewards resend.
func ResendCommand() command.Action {
	which := command.Word("ID|failed").Suggesting(command.Fixed("failed"))
	return command.Do1(which, func(c *command.Caller, id string) {
		changeRewards(c, id, "rewards.resent", func(ctx context.Context, s *store.Store) (int64, error) {
			if strings.EqualFold(id, "failed") {
				return s.ResendFailed(ctx)
			}
			return 1, s.Resend(ctx, id)
		})
	})
}

// DismissCommand is /rewards dismiss.
func DismissCommand() command.Action {
	return command.Do1(command.Word("ID"), func(c *command.Caller, id string) {
		changeRewards(c, id, "rewards.dismissed", func(ctx context.Context, s *store.Store) (int64, error) {
			return 1, s.Dismiss(ctx, id)
		})
	})
}

// RefundCommand is /rewards refund.
func RefundCommand() command.Action {
	return command.Do1(command.Word("ID"), func(c *command.Caller, id string) {
		refund := func(ctx context.Context, s *store.Store) (bool, error) { return true, s.Refund(ctx, id, time.Now()) }
		unknown := c.Say("rewards.not-bought", lang.String("id", id))
		command.Lookup(c, unknown, refund, func(bool) { c.Tell("rewards.refunded") })
	})
}

// changeRewards tells the caller the message done, with how many rewards were changed.
func changeRewards(c *command.Caller, id, done string, change command.Query[int64]) {
	unknown := c.Say("rewards.unknown", lang.String("id", id))
	command.Lookup(c, unknown, change, func(count int64) { c.Tell(done, lang.Int("count", count)) })
}
