// Package daily is the daily challenge: one game or song a day, on one secret seed, with one try for each player.
package daily

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Permission is needed to play it.
const Permission room.Permission = "contesthall.daily.play"

const databaseTimeout = 3 * time.Second

// Manager is one server's daily challenge. Any goroutine may use it.
type Manager struct {
	// store is only for jobs in the background.
	store *store.Store
	// starting has each *room.Player whose try is being loaded or claimed.
	starting sync.Map
	stopping atomic.Bool
}

// New starts nothing. A challenge is drawn when it is first asked for.
func New(s *store.Store) *Manager { return &Manager{store: s} }

// Stopping comes before the server sends its players away, so that their unfinished runs do not stand.
func (m *Manager) Stopping() { m.stopping.Store(true) }

// IsOn reports whether a config offers the daily challenge.
func IsOn(c *config.Config) bool { return c.Daily.Enabled && c.Games.Enabled }

// Pay is what the challenge pays on a day of a streak, counted from 1.
func Pay(c *config.Config, streak int) int {
	const longestPaidStreak = 7
	return c.Daily.Points + c.Daily.StreakBonus*(min(max(streak, 1), longestPaidStreak)-1)
}

func isOn(c *command.Caller) bool {
	if !IsOn(c.Content.Config) {
		c.Tell("daily.off")
	}
	return IsOn(c.Content.Config)
}

// offer is today's challenge for one player.
type offer struct {
	challenge
	status store.DailyStatus
}

// offerTo waits for the database and the disk.
func (m *Manager) offerTo(p *room.Player, snapshot *content.Snapshot, library *music.Library) (o offer, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), databaseTimeout)
	defer cancel()
	if o.challenge, err = (draw{snapshot, library, p.Env.Seeds, p.IsBedrock()}).today(ctx, m.store); err == nil {
		o.status, err = m.store.DailyStatus(ctx, p.UUID(), o.Day)
	}
	return o, err
}

// name fills {name} with a challenge's song, or else its game.
func name(language *lang.Language, d store.Daily) lang.Arg {
	if d.Song != "" {
		return lang.Rich("name", language.Say("daily.song", messages.GameID(d.Game), lang.String("song", d.Song)))
	}
	return lang.Rich("name", language.Say("daily.game", messages.GameID(d.Game)))
}

// timeLeft fills {time} with how long it is until the next challenge.
func timeLeft(d store.Daily) lang.Arg { return lang.String("time", messages.Span(time.Until(d.Ends))) }
