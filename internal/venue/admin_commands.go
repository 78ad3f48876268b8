package venue

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

// subject is the player that an admin names, by name or UUID, and their guest if they are online.
func (c *caller) subject(word string) (store.Player, *guest) {
	if g := c.venue.desk.find(word); g != nil {
		return store.Player{ID: g.Profile().UUID, Name: g.Name()}, g
	}
	if id, err := uuid.Parse(word); err == nil {
		return store.Player{ID: id}, nil
	}
	return store.Player{Name: word}, nil
}

func marking(flag store.Flag, on bool) func(*caller, []string) {
	return func(c *caller, args []string) { c.mark(flag, on, args[0], strings.Join(args[1:], " ")) }
}

func switching(flag store.Flag) func(*caller, []string) {
	return func(c *caller, args []string) {
		if choice, ok := c.choose("choice", append(args, "on")[1], []string{"on", "off"}); ok {
			c.mark(flag, choice == 0, args[0], "")
		}
	}
}

// mark takes effect at once for someone who is online, even while the database is away.
func (c *caller) mark(flag store.Flag, on bool, name, reason string) {
	who, g := c.subject(name)
	mark := store.Mark{Player: who, Flag: flag, On: on, Reason: reason, By: c.name}
	key := "mark." + string(flag) + "-off"
	if on {
		key = "mark." + string(flag) + "-on"
	}
	c.venue.keeper.Mark(mark, c.onceSaved(c.noSuchPlayer(name), func(store.Outcome) {
		c.tell(key, show.Player(name))
		server := c.programme.Config.Server
		if listed := map[store.Flag]bool{
			store.Op: server.Admins.Has(who.Name, who.ID), store.VIP: server.VIPs.Has(who.Name, who.ID), store.Allowed: server.AllowList.Names.Has(who.Name, who.ID),
		}; !on && listed[flag] {
			c.tell("mark.still-listed", show.Player(name))
		}
	}))
	if g != nil {
		g.post(func() {
			g.profile.Mark(mark)
			g.refresh()
			g.expelIfUnwelcome()
			if flag == store.Op || flag == store.VIP {
				g.Tell(key, show.Player(g.Name()))
			}
		})
	}
}

func (c *caller) kick(args []string) {
	_, g := c.subject(args[0])
	if g == nil {
		c.tell("admin.not-online", show.Player(args[0]))
		return
	}
	g.Kick(c.programme.Messages.For(g.Locale()).Say("door.kicked", lang.String("reason", strings.Join(args[1:], " "))))
	c.tell("admin.kicked", show.Player(g.Name()))
}

func (c *caller) give(args []string) {
	points, ok := c.whole("AMOUNT", args[1], -store.MaxPoints, store.MaxPoints)
	if !ok {
		return
	}
	who, _ := c.subject(args[0])
	gift := store.Gift{To: who, Points: points, By: c.name, Note: strings.Join(args[2:], " ")}
	c.venue.keeper.Give(gift, c.onceSaved(c.noSuchPlayer(args[0]), func(outcome store.Outcome) {
		credit := outcome.Credits[0]
		details := []lang.Arg{show.Player(credit.Player.Name), lang.Int("points", credit.Points), lang.Int("balance", credit.Balance), lang.String("by", c.name), c.venue.currency()}
		c.tell("admin.gave", details...)
		if g := c.venue.desk.find(credit.Player.ID.String()); g != nil {
			g.post(func() {
				g.profile.Balance = credit.Balance
				g.Tell("points.given", details...)
				g.redress()
			})
		}
	}))
}

func (c *caller) boost(args []string) {
	factor, err := strconv.ParseFloat(strings.Trim(strings.Replace(args[0], ",", ".", 1), "xX"), 64)
	if inRange := factor >= 1 && factor <= store.MaxFactor; err != nil || !inRange {
		c.tell("error.number", lang.String("what", "FACTOR"), lang.String("word", args[0]), lang.Int("low", 1), lang.Int("high", store.MaxFactor))
		return
	}
	span, err := time.ParseDuration(args[1])
	if err != nil || span <= 0 {
		c.tell("error.duration", lang.String("word", args[1]))
		return
	}
	booster := store.Booster{Factor: factor, Until: time.Now().Add(span), By: c.name}
	details := []lang.Arg{show.Decimal("factor", factor), lang.Int("minutes", minutesUp(span)), lang.Nested("player", "admin.everyone", "")}
	if len(args) > 2 {
		booster.Player, _ = c.subject(args[2])
		details[2] = show.Player(args[2])
	}
	c.venue.keeper.Boost(booster, c.onceSaved(c.say("unknown.player", details[2]), func(store.Outcome) {
		c.tell("admin.boosted", details...)
		for _, g := range c.venue.desk.everyone() {
			if factor > 1 && (len(args) == 2 || g.Profile().UUID == booster.Player.ID) {
				g.post(func() { g.Tell("points.booster", details...) })
			}
		}
	}))
}

func (c *caller) listRewards([]string) {
	lookUp(c, nil, func(ctx context.Context, s *store.Store) ([]store.Queued, error) {
		return s.Undelivered(ctx, store.Page{Limit: topLines})
	}, func(undelivered []store.Queued) {
		if len(undelivered) == 0 {
			c.tell("rewards.none")
		}
		for _, q := range undelivered {
			line := c.say("rewards.line", lang.String("id", q.ID), lang.Nested("state", "rewards.state-"+string(q.State), string(q.State)),
				lang.String("what", rewards.Describe(q)), lang.String("problem", q.Problem))
			c.reply(text.Join(line, c.button("/rewards resend "+q.ID, "button.resend"), c.button("/rewards dismiss "+q.ID, "button.dismiss")))
		}
	})
}

func (c *caller) resendReward(args []string) {
	c.changeRewards(args[0], "rewards.resent", func(ctx context.Context, s *store.Store) (int64, error) {
		if strings.EqualFold(args[0], "failed") {
			return s.ResendFailed(ctx)
		}
		return 1, s.Resend(ctx, args[0])
	})
}

func (c *caller) dismissReward(args []string) {
	c.changeRewards(args[0], "rewards.dismissed", func(ctx context.Context, s *store.Store) (int64, error) { return 1, s.Dismiss(ctx, args[0]) })
}

func (c *caller) changeRewards(id, done string, change query[int64]) {
	lookUp(c, c.say("rewards.unknown", lang.String("id", id)), change, func(count int64) { c.tell(done, lang.Int("count", count)) })
}
