// Package session seats a player at a private board and takes them through the launch sequence,
// a game or a replay, and the results. Contests, free play and tests all use it.
package session

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// Countdown is the time to allow before GO when there is no explainer.
	Countdown = time.Duration(screens.CountdownTime) * time.Millisecond
	// Launch is the time to allow with one.
	Launch = Countdown + time.Duration(screens.ExplainerTime)*time.Millisecond

	// glance is how far down, in degrees, a player starts by looking: it lifts a large board clear of the chat and the action bar.
	glance = 8

	sneakToLeave = 2 * time.Second
	// LastLook keeps a game's last scene up before the results.
	LastLook = 1200 * time.Millisecond
	// deaf is how long the results ignore keys that were meant for the game.
	deaf = 600 * time.Millisecond
)

// Turn is something that the station's owner must act on.
type Turn int

// The turns.
const (
	Nothing Turn = iota
	// Ended comes once, when the run is over.
	Ended
	Again
	Leave
)

// Station is one player at one run. It belongs to their room's goroutine.
type Station struct {
	// Watched makes the next ticks' scenes whole, so that others can be shown them.
	Watched bool

	// What every tick uses is held by value and kept together, so that it takes few fetches from memory.
	atResults    bool
	again, leave bool
	sneaking     bool
	player       *player.Player
	goAt         time.Time
	resultsAt    time.Time
	run          *minigames.Run
	// playback drives the run, or if it is nil, play does.
	playback   *minigames.Playback
	play       board.Play
	controller board.Controller
	display    board.Display
	sheet      *[]minigames.Shape
	scene      minigames.Scene

	// Results is what the board shows after the run. The owner may add to it at any time.
	Results screens.Results
}

// Booking is where and when a run takes place.
type Booking struct {
	Spot world.Spot
	Go   time.Time
	// Song, if any, starts at Go.
	Song *sound.Track
}

// Play seats a player for a live run. Offset is their personal one.
func Play(p *player.Player, booking Booking, run *minigames.Run, offset time.Duration) *Station {
	s := open(p, booking, run, run.Controls())
	s.play = *board.NewPlay(run, &s.controller, booking.Go, func() board.Lag {
		median, least := p.RoundTrip()
		return board.Lag{Median: median, Least: least, Offset: offset}
	})
	return s
}

// Watch seats a player before a replay.
func Watch(p *player.Player, booking Booking, playback *minigames.Playback) *Station {
	s := open(p, booking, playback.Run(), minigames.Controls{})
	s.playback = playback
	return s
}

func open(p *player.Player, booking Booking, run *minigames.Run, controls minigames.Controls) *Station {
	now := time.Now()
	p.Menus.Close()
	p.Bar.Hide()
	p.Sidebar.Hide()
	p.Send(protocol.ClearTitles{})
	p.Hotbar.Pin(protocol.Item{Name: "gold_nugget", Title: p.Say("station.item")})
	booking.Spot.Yaw = board.SnapYaw(booking.Spot.Yaw)
	aimed, pitch := board.Aimed(controls), float32(glance)
	if aimed {
		pitch = 0
	}
	place := board.Before(p.Body.Sit(booking.Spot, pitch), booking.Spot.Yaw, aimed)
	p.Hint("station.how-to-leave") // It also covers the client's own hint about dismounting.
	p.Send(protocol.StopMusic{})
	p.Ears.Backing.Pause(now)
	p.Ears.Song.Play(booking.Song, booking.Go, 1)
	for _, cue := range screens.LaunchCues() {
		if at := booking.Go.Add(time.Duration(cue.At) * time.Millisecond); at.After(now.Add(-100 * time.Millisecond)) {
			p.Ears.PlayAt(at, cue.Sound)
		}
	}
	return &Station{
		player: p, goAt: booking.Go, run: run,
		display: *board.NewDisplay(p, p.Language, place), controller: *board.NewController(place, controls),
	}
}

// Run is the run being played or watched.
func (s *Station) Run() *minigames.Run { return s.run }

// Go is when the run starts.
func (s *Station) Go() time.Time { return s.goAt }

// Scene is what the board showed at the last tick. It has all its shapes only if the station was Watched.
func (s *Station) Scene() *minigames.Scene { return &s.scene }

// TakesChat reports whether a chat line is an answer, and so for nobody else to see.
func (s *Station) TakesChat() bool { return s.controller.Controls.Typed }

// Handle takes one of the player's events.
func (s *Station) Handle(event protocol.Event) {
	if s.playback == nil && s.resultsAt.IsZero() {
		s.play.Handle(event)
	} else {
		s.choose(s.controller.Handle(event))
	}
}

// choose reads the results screen's buttons. A click beside them is ignored.
func (s *Station) choose(actions []board.Action) {
	for _, action := range actions {
		if !s.listening(action.Arrived) {
			continue
		}
		s.again = s.again || action.Kind == minigames.Lane || screens.AgainButton().Contains(action.X, action.Y)
		s.leave = s.leave || screens.LeaveButton().Contains(action.X, action.Y)
	}
}

func (s *Station) listening(at time.Time) bool {
	return s.Results.Again && !s.resultsAt.IsZero() && at.Sub(s.resultsAt) >= deaf
}

// Tick moves the run on and draws the board. The player's events must have been drained and handled since now.
func (s *Station) Tick(now time.Time) Turn {
	sceneTime := board.SceneTime(s.goAt, now)
	turn := s.advance(now, sceneTime)
	if s.Watched || !s.display.Steady(s.run, &s.controller, sceneTime) {
		s.draw(sceneTime)
	}
	if err := s.run.Err(); err != nil {
		panic(err)
	}
	switch {
	case turn != Nothing:
		return turn
	case s.wantsToLeave(now):
		return Leave
	case s.again:
		s.again = false
		return Again
	}
	return Nothing
}

func (s *Station) draw(sceneTime minigames.Millis) {
	switch {
	case sceneTime < 0:
		screens.Launch(s.run, sceneTime, &s.scene)
	case s.atResults:
		s.Results.Draw(s.run.Definition(), &s.scene)
	case s.Watched:
		s.run.Draw(sceneTime, &s.scene)
	default:
		s.run.Redraw(sceneTime, &s.scene)
	}
	s.player.Ears.PlayCues(s.goAt, s.scene.Cues)
	s.controller.Highlight(&s.scene)
	s.display.Show(&s.scene, sceneTime)
}

func (s *Station) advance(now time.Time, sceneTime minigames.Millis) Turn {
	switch {
	case !s.resultsAt.IsZero():
		actions, _ := s.controller.Flush(now)
		s.choose(actions)
		if !now.Before(s.resultsAt) && !s.atResults {
			s.atResults = true
			s.controller.Controls = minigames.Controls{Lanes: []minigames.Button{minigames.ButtonSpace}, Point: s.Results.Again}
		}
		return Nothing
	case s.playback == nil:
		s.play.Advance(now.Add(-gateway.DrainLag))
	default:
		s.playback.Advance(sceneTime)
	}
	if !s.run.Over() {
		return Nothing
	}
	result := s.run.Result()
	s.Results.Result, s.Results.Percent = result, lang.WholePercent(result.Score)
	s.resultsAt = now.Add(LastLook)
	s.player.Ears.PlayAt(s.resultsAt, fanfare(result.Score))
	return Ended
}

func fanfare(score float64) minigames.Sound {
	if score >= 0.6 {
		return minigames.Sound{Name: "entity.player.levelup", Pitch: 1}
	}
	return minigames.Sound{Name: "block.note_block.chime", Pitch: 0.8}
}

func (s *Station) wantsToLeave(now time.Time) bool {
	held := s.controller.Sneaking(now)
	if sneaking := held > 0; sneaking != s.sneaking {
		if s.sneaking = sneaking; sneaking {
			s.player.Hint("station.keep-holding")
		} else {
			s.player.Send(protocol.ActionBar{})
		}
	}
	tapped := s.controller.LastSneak()
	return s.leave || held >= sneakToLeave || s.listening(tapped) || s.playback != nil && !tapped.IsZero()
}

// Close takes the board away and stands the player at a spot. It does not touch the run, so it is safe after the game has panicked.
func (s *Station) Close(spot world.Spot) {
	s.display.Clear()
	s.player.Send(protocol.ActionBar{})
	s.player.Ears.EndGame()
	s.player.Ears.Backing.Resume(time.Now())
	s.player.Body.Teleport(spot)
	s.player.Hotbar.Set(nil)
}
