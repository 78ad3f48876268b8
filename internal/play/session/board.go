package session

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

// startPitch is how far down, in degrees, a player looks at first. It lifts a large board clear of the chat.
const startPitch = 8

// Board is the Session of a player who is seated before a board that only they see.
type Board struct {
	// What every tick uses is held by value and kept together, so that it takes few fetches from memory.
	watched, atResults bool
	sneaking           bool
	player             *player.Player
	goAt               time.Time
	ending
	run *minigames.Run
	// playback drives the run in a replay. It is nil in a live run, which play drives.
	playback   *minigames.Playback
	play       board.Play
	controller board.Controller
	display    board.Display
	shapes     *ShapePool
	scene      minigames.Scene
	// usualPlace is where a large board goes for its results, so that chat does not cover their buttons.
	usualPlace *board.Placement
}

// Play starts a live run at a board. Offset is the player's calibrated one.
func Play(p *player.Player, options Options, run *minigames.Run, offset time.Duration) *Board {
	s := openBoard(p, options, run, run.Controls())
	p.PingQuickly(run.Controls().LagChanges)
	s.play = *board.NewPlay(run, &s.controller, options.Go, lagOf(p, offset))
	return s
}

// Replay starts showing a stored run on a board.
func Replay(p *player.Player, options Options, playback *minigames.Playback) *Board {
	s := openBoard(p, options, playback.Run(), minigames.Controls{})
	s.playback = playback
	return s
}

func openBoard(p *player.Player, options Options, run *minigames.Run, controls minigames.Controls) *Board {
	begin(p, options)
	p.Hotbar.Pin(protocol.Item{Name: "gold_nugget", Title: p.Say("station.item")})
	spot := options.Spot
	spot.Yaw = board.SnapYaw(spot.Yaw)
	aimed, pitch := board.Aimed(controls), float32(startPitch)
	large := run.Definition().Charted
	if aimed || large {
		pitch = 0
	}
	seat := p.Body.Sit(spot, pitch)
	place := board.InFrontOf(seat, spot.Yaw, aimed)
	var usualPlace *board.Placement
	if large {
		place, usualPlace = board.LargeInFrontOf(seat, spot.Yaw), new(board.InFrontOf(seat, spot.Yaw, true))
	}
	p.ActionBar("station.how-to-leave") // It also covers the client's own hint about dismounting.
	s := &Board{
		player: p, goAt: options.Go, run: run, shapes: options.Shapes, usualPlace: usualPlace,
		display:    *board.NewDisplay(p, options.IDs, p.Language, place),
		controller: *board.NewController(place, controls),
	}
	p.SessionSet = prefetch.Set{prefetch.Of(s), prefetch.Of(run)}
	return s
}

// Run is the run being played or replayed.
func (s *Board) Run() *minigames.Run { return s.run }

// Beside returns a second display next to the board. The caller must clear it.
func (s *Board) Beside() *board.Display { return s.display.Beside() }

// SetWatched says whether spectators need the Scene of the ticks that follow.
func (s *Board) SetWatched(watched bool) { s.watched = watched }

// Scene is what the last tick showed. It has shapes only if the session is watched.
func (s *Board) Scene() *minigames.Scene { return &s.scene }

// Handle gives an event to the run or, once that is over, to the results' buttons.
func (s *Board) Handle(event protocol.Event) (consumed bool) {
	if s.playback == nil && !s.over() {
		s.play.Handle(event)
	} else {
		s.pressButtons(s.controller.Handle(event))
	}
	return event.Kind == protocol.KindChat && s.controller.Controls.Typed
}

// pressButtons reads the results screen's buttons. A click beside them is ignored.
func (s *Board) pressButtons(actions []board.Action) {
	for _, action := range actions {
		if !s.buttonsWork(action.Arrived) {
			continue
		}
		again, other, leave := s.results.Buttons()
		key := action.Kind == minigames.Lane
		s.again = s.again || key && action.Lane == 0 || again.Contains(action.X, action.Y)
		s.other = s.other || key && action.Lane == 1 && s.results.Other != "" || other.Contains(action.X, action.Y)
		if offer := s.results.CalibrateButton(); offer != (minigames.Box{}) {
			s.calibrate = s.calibrate || key && action.Lane == 2 || offer.Contains(action.X, action.Y)
		}
		s.leave = s.leave || leave.Contains(action.X, action.Y)
	}
}

// Tick moves the run on and draws it.
func (s *Board) Tick(now time.Time) Status {
	sceneTime := timing.SceneTime(s.goAt, now)
	status := s.advance(now, sceneTime)
	if s.watched || !s.display.Steady(s.run, &s.controller, sceneTime) {
		s.draw(sceneTime)
	}
	switch {
	case s.run.Err() != nil:
		return Failed
	case status != Running:
		return status
	}
	s.leave = s.wantsToLeave(now)
	return s.request()
}

func (s *Board) draw(sceneTime minigames.Millis) {
	if !s.watched {
		defer s.shapes.reclaim(&s.scene, s.shapes.lend(&s.scene))
	}
	switch {
	case sceneTime < 0:
		screens.Launch(s.run, sceneTime, &s.scene)
	case s.atResults:
		s.results.Draw(s.run.Definition(), &s.scene)
	case s.watched:
		s.run.Draw(sceneTime, &s.scene)
	default:
		s.run.Redraw(sceneTime, &s.scene)
	}
	s.player.Sounds.PlayCues(s.goAt, s.scene.Cues)
	s.controller.Highlight(&s.scene)
	s.display.Show(&s.scene, sceneTime)
}

func (s *Board) advance(now time.Time, sceneTime minigames.Millis) Status {
	switch {
	case s.over():
		actions, _ := s.controller.Flush(now)
		s.pressButtons(actions)
		if !now.Before(s.resultsAt) && !s.atResults {
			if s.atResults = true; s.usualPlace != nil {
				s.display.Move(*s.usualPlace)
				s.controller.Move(*s.usualPlace)
			}
			s.controller.Controls = minigames.Controls{
				Lanes: []minigames.Button{minigames.ButtonSpace, minigames.ButtonS, minigames.ButtonW},
				Point: s.results.Again,
			}
		}
		return Running
	case s.playback == nil:
		s.play.Advance(now.Add(-gateway.DrainLag))
	default:
		s.playback.Advance(sceneTime)
	}
	if !s.run.Over() {
		return Running
	}
	s.finish(s.player, s.run, now)
	return Ended
}

func (s *Board) wantsToLeave(now time.Time) bool {
	held := s.controller.Sneaking(now)
	if sneaking := held > 0; sneaking != s.sneaking {
		if s.sneaking = sneaking; sneaking {
			s.player.ActionBar("station.keep-holding")
		} else {
			s.player.Send(protocol.ActionBar{})
		}
	}
	tapped := s.controller.LastSneak()
	return s.leave || held >= sneakToLeave || s.buttonsWork(tapped) || s.playback != nil && !tapped.IsZero()
}

// Close takes the board away.
func (s *Board) Close() {
	s.display.Clear()
	s.player.Send(protocol.ActionBar{})
	end(s.player)
	s.player.Hotbar.Set(nil)
}
