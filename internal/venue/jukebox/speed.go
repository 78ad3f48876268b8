package jukebox

import (
	"math"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Scroll speeds, in percent.
const slowest, fastest, speedStep = 50, 300, 25

// SpeedCommand is /scrollspeed. With no argument it tells the speed.
func SpeedCommand() command.Action {
	arg := command.Single("[SPEED]", parseSpeed).Suggesting(command.Fixed("0.75", "1", "1.5", "2"))
	return command.Do1(arg, func(c *command.Caller, percent int) {
		p := c.Player
		if percent != 0 {
			setSpeed(p, percent)
		}
		offer := func(change int, key string) text.Text {
			return c.Button("/scrollspeed "+spell(clampSpeed(speedOf(p)+change)), key)
		}
		c.Reply(text.Join(c.Say("jukebox.speed", speedArg(p)),
			offer(-speedStep, "button.slower"), offer(speedStep, "button.faster")))
	})
}

// parseSpeed takes 1.5, 1,5, x1.5, 1.5x and 150%.
func parseSpeed(c *command.Caller, word string) (percent int, ok bool) {
	typed, inPercent := strings.CutSuffix(strings.Trim(strings.ToLower(word), "x"), "%")
	number, err := strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64)
	if !inPercent {
		number *= 100
	}
	if ok = err == nil && number >= slowest && number <= fastest; !ok {
		c.Tell("jukebox.speed-range",
			lang.String("word", word), lang.String("low", spell(slowest)), lang.String("high", spell(fastest)))
		return 0, false
	}
	return int(math.Round(number)), true
}

func spell(percent int) string { return strconv.FormatFloat(float64(percent)/100, 'f', -1, 64) }

func speedOf(p *room.Player) int { return int(math.Round(progress.ScrollSpeed(p) * 100)) }

func speedArg(p *room.Player) lang.Arg { return lang.String("speed", spell(speedOf(p))) }

func clampSpeed(percent int) int { return min(max(percent, slowest), fastest) }

func changeSpeed(p *room.Player, by int) { setSpeed(p, clampSpeed(speedOf(p)+by)) }

func setSpeed(p *room.Player, percent int) {
	p.Profile.ScrollSpeed = percent
	progress.SavePreferences(p, store.Preferences{ScrollSpeed: &percent})
}
