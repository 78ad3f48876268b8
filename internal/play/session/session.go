// Package session takes one player through one run: the explainer and the countdown, the game or a replay of it, and
// the results. Contests, free play, tests and replays all use it.
package session

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// Countdown is the time to allow before GO when there is no explainer.
	Countdown = time.Duration(screens.CountdownTime) * time.Millisecond
	// Launch is the time to allow before GO for the explainer and the countdown.
	Launch = Countdown + time.Duration(screens.ExplainerTime)*time.Millisecond
	// resultsDelay is how long a game's last scene stays up before the results.
	resultsDelay = 1200 * time.Millisecond
)

// Session is one player in one run, however the game is shown. It belongs to the goroutine of the player's room.
type Session interface {
	// Handle takes one of the player's events. It reports whether the room must do nothing more with it, as
	// with a typed answer, which others must not see as chat.
	Handle(event protocol.Event) (consumed bool)
	// Tick moves the run on and shows it. Every event that had arrived by now must have been handled.
	Tick(now time.Time) Status
	// Run is the run being played or replayed.
	Run() *minigames.Run
	// Results is what the player is shown after the run. The owner may add to it at any time.
	Results() *screens.Results
	// Close removes what the session showed. It leaves the run as it is, and the owner must then put the player
	// somewhere.
	Close()
}

// Status is what a session's owner must act on after a tick.
type Status int

const (
	// Running needs nothing.
	Running Status = iota
	// Ended comes once, when the run is over. The session goes on to show the results.
	Ended
	// Failed says that the game has panicked. The run's Err has the details, and the session must be closed.
	Failed
	// PlayAgain says that the player asks for another go.
	PlayAgain
	// PickOther says that the player asks for the results' Other.
	PickOther
	// Calibrate says that the player takes the results' offer to calibrate.
	Calibrate
	// Leave says that the player asks to leave.
	Leave
)

// Options say where and when a run takes place.
type Options struct {
	// Spot is where a player at a board sits.
	Spot world.Spot
	Go   time.Time
	// Song, if any, starts at Go.
	Song *sound.Track
	// IDs is the room's allocator.
	IDs *entity.IDs
	// Shapes is shared by all of a server's sessions.
	Shapes *ShapePool
}

func lagOf(p *player.Player, offset time.Duration) func() timing.Lag {
	return func() timing.Lag {
		median, least := p.RoundTrip()
		return timing.Lag{Median: median, Least: least, Recent: p.RecentRoundTrip(), Offset: offset}
	}
}
