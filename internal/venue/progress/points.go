package progress

import (
	"context"
	"fmt"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

const ledgerLines = 5

// account is all that /points shows.
type account struct {
	profile store.Profile
	entries []store.Entry
	booster store.Booster
}

// PointsCommand is /points.
func PointsCommand() command.Action { return command.Do(points) }

func points(c *command.Caller) {
	id, now := c.Player.UUID(), time.Now()
	command.Lookup(c, c.Say("store.away"), func(ctx context.Context, s *store.Store) (a account, err error) {
		if a.profile, err = s.Profile(ctx, id, now); err != nil {
			return a, err
		}
		if a.entries, err = s.Ledger(ctx, id, store.Page{Limit: ledgerLines}); err != nil {
			return a, err
		}
		a.booster, err = s.Booster(ctx, id, now)
		return a, err
	}, func(a account) { showAccount(c, &a, now) })
}

func showAccount(c *command.Caller, a *account, now time.Time) {
	c.Tell("points.balance", lang.Int("balance", a.profile.Balance), Currency(c.Env))
	for _, entry := range a.entries {
		when := c.Env.Storage.Calendar().In(entry.At)
		c.Tell("points.entry-"+string(entry.Type), lang.String("points", fmt.Sprintf("%+d", entry.Points)),
			messages.GameID(entry.Note), messages.CategoryID(entry.Note), lang.String("note", entry.Note),
			lang.Nested("item", "shop.item-"+entry.Note, entry.Note),
			lang.String("by", entry.By), lang.String("when", when.Format("2006-01-02 15:04")), messages.Zone(when))
	}
	if a.booster.Factor > 1 {
		c.Tell("points.booster",
			messages.Decimal("factor", a.booster.Factor), messages.Minutes(a.booster.Until.Sub(now)))
	}
	var left []text.Text
	for _, game := range c.Content.Games {
		if game.Family == minigames.Arcade && c.Content.Config.Games.Enabled && c.Player.IsOffered(game) {
			wins := lang.Int("left", PaidWinsLeft(c.Env, &a.profile, game))
			left = append(left, c.Say("points.left", messages.Game(game), wins).Runs("/play "+game.ID, nil))
		}
	}
	if len(left) > 0 {
		tellList(c, "points.remaining", left)
	}
}
