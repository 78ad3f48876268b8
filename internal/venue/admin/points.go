package admin

import (
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
)

// GiveCommand is /points give.
func GiveCommand() command.Action {
	amount := command.Whole("AMOUNT", -store.MaxPoints, store.MaxPoints)
	return command.Do3(command.Player("PLAYER"), amount, command.Text("[NOTE]"), give)
}

func give(c *command.Caller, who command.Target, points int64, note string) {
	gift := store.Gift{To: who.Player, Points: points, By: c.Name, Note: note}
	c.Env.Storage.Give(gift, c.OnceSaved(who, func(outcome store.Outcome) {
		credit := outcome.Credits[0]
		details := []lang.Arg{
			messages.Player(credit.Player.Name), lang.Int("points", credit.Points), lang.Int("balance", credit.Balance),
			lang.String("by", c.Name), progress.Currency(c.Env),
		}
		c.Tell("admin.gave", details...)
		if p := c.Directory.Find(credit.Player.ID.String()); p != nil {
			p.Post(func() {
				p.Profile.Balance = credit.Balance
				p.Tell("points.given", details...)
				p.ShowProfile()
			})
		}
	}))
}

// BoosterCommand is /points booster.
func BoosterCommand() command.Action {
	return command.Do3(
		command.Single("FACTOR", parseFactor).Suggesting(command.Fixed("2")),
		command.Single("DURATION", parseDuration).Suggesting(command.Fixed("30m", "1h", "24h")),
		command.Player("[PLAYER]"), boost)
}

// parseFactor also reads a decimal comma, and an x before or after the number.
func parseFactor(c *command.Caller, word string) (float64, bool) {
	factor, err := strconv.ParseFloat(strings.Trim(strings.Replace(word, ",", ".", 1), "xX"), 64)
	ok := err == nil && factor >= 1 && factor <= store.MaxFactor
	if !ok {
		c.TellRange("FACTOR", word, 1, store.MaxFactor)
	}
	return factor, ok
}

func parseDuration(c *command.Caller, word string) (time.Duration, bool) {
	span, ok := yamlread.ParseDuration(word)
	if !ok {
		c.Tell("error.duration", lang.String("word", word))
	}
	return span, ok
}

func boost(c *command.Caller, factor float64, span time.Duration, who command.Target) {
	booster := store.Booster{Player: who.Player, Factor: factor, Until: time.Now().Add(span), By: c.Name}
	everyone, name := who.Typed == "", messages.Player(who.Typed)
	if everyone {
		name = lang.Nested("player", "admin.everyone", "")
	}
	details := []lang.Arg{messages.Decimal("factor", factor), messages.Minutes(span), name}
	c.Env.Storage.Boost(booster, c.OnceSaved(who, func(store.Outcome) {
		c.Tell("admin.boosted", details...)
		for _, p := range c.Directory.Players() {
			if factor > 1 && (everyone || p.UUID() == who.Player.ID) {
				p.Post(func() { p.Tell("points.booster", details...) })
			}
		}
	}))
}
