// Package progress is what players earn and keep: it stores their runs and contests, tells them what they got, and
// answers /stats, /points and /top. A function that takes a player is for the goroutine of that player's room.
package progress

import (
	"cmp"
	"slices"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// Offset is the player's calibrated timing offset, or the default one.
func Offset(p *room.Player) time.Duration {
	if p.Profile.OffsetMS == nil {
		return timing.DefaultOffset
	}
	return time.Duration(*p.Profile.OffsetMS) * time.Millisecond
}

// ScrollSpeed multiplies how fast the player's notes fall.
func ScrollSpeed(p *room.Player) float64 { return float64(cmp.Or(p.Profile.ScrollSpeed, 100)) / 100 }

// HighestRank is the highest that the player may enter in a category.
func HighestRank(p *room.Player, category string) contest.Rank {
	var ribbons []contest.Rank
	for _, ribbon := range p.Profile.Ribbons {
		if rank, ok := contest.ParseRank(ribbon.Rank); ok && ribbon.Category == category {
			ribbons = append(ribbons, rank)
		}
	}
	return contest.HighestOpen(ribbons)
}

// ExpectedScore is what the player usually scores on a leaderboard, for the offer to skip.
func ExpectedScore(p *room.Player, leaderboard string) float64 {
	newestFirst := slices.Clone(p.Profile.Boards[leaderboard].Recent)
	slices.Reverse(newestFirst)
	return contest.ExpectedScore(newestFirst)
}

// Ribbons counts all that the player has won.
func Ribbons(p *room.Player) (count int) {
	for _, ribbon := range p.Profile.Ribbons {
		count += ribbon.Count
	}
	return count
}

// PaidWinsLeft is how many more wins of an arcade game will be paid today.
func PaidWinsLeft(env *room.Env, profile *store.Profile, game *minigames.Definition) int {
	today := env.Storage.Calendar().DayOf(time.Now())
	return max(env.Content().Config.Games.ByID[game.ID].DailyWins-profile.PaidWinsOn(game.ID, today), 0)
}

// SavePreferences stores a change to the player's own choices.
func SavePreferences(p *room.Player, preferences store.Preferences) {
	preferences.Player = p.Profile.Player
	p.Env.Storage.SavePreferences(preferences, nil)
}

// Currency fills a message's {currency}.
func Currency(env *room.Env) lang.Arg { return lang.Nested("currency", currencyKey(env), "") }

func currencyKey(env *room.Env) string {
	if env.Demo {
		return "currency.demo"
	}
	return "currency.points"
}

// PrefersBoard reports whether a player has asked for boards in place of arenas.
func PrefersBoard(p *room.Player) bool { return OwnView(p) == config.BoardView }

// OwnView is the view that a player has in every game that offers it, whatever the config says. It is empty for most
// players, and for nil.
func OwnView(p *room.Player) config.View {
	switch {
	case p == nil:
		return ""
	case p.IsBedrock():
		return config.ArenaView
	case p.Profile.PrefersBoard:
		return config.BoardView
	}
	return ""
}
