package web

import (
	"html/template"
	"math"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// resultFuncs are what templates use to show results and those who have them.
func (n names) resultFuncs() template.FuncMap {
	return template.FuncMap{
		"playerName": n.playerName, "playerNames": n.playerNames, "botName": n.botName, "playerOf": playerOf,
		"entries": entries, "signed": n.signed, "highestTotal": highestTotal, "tournamentKind": n.tournamentKind,
		"chartChoice": n.of("jukebox.choice"), "previewText": n.previewText,
		"lastSecond": func(end time.Time) time.Time { return end.Add(-time.Second) },
		"after":      func(i int) int { return i + 1 },
	}
}

// botName is what the game calls a bot, given its stored name.
func (n names) botName(name string) string {
	return n.t("contest.bot-name", "player", messages.BotName(name))
}

// playerName takes a player without an id for a bot.
func (n names) playerName(p store.Player) string {
	if p.ID == uuid.Nil {
		return n.botName(p.Name)
	}
	return p.Name
}

func (n names) playerNames(players []store.Player) string {
	all := make([]string, len(players))
	for i, p := range players {
		all[i] = n.playerName(p)
	}
	return strings.Join(all, ", ")
}

func playerOf(line store.Standing) store.Player {
	return store.Player{ID: line.Player, Name: line.Name}
}

func rounded(points float64) int { return int(math.Round(points)) }

func (n names) signed(points int) string {
	if points > 0 {
		return "+" + n.grouped(int64(points))
	}
	return n.grouped(int64(points))
}

// highestTotal need not be the first's, since those who left come last.
func highestTotal(standings []directory.Standing) (highest float64) {
	for _, line := range standings {
		highest = max(highest, line.Total)
	}
	return highest
}
