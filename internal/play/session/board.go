package session

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// startPitch is how far down, in degrees, a player looks at first. It lifts a large board clear of the chat.
	startPitch   = 8
	sneakToLeave = 2 * time.Second
	// resultsInputDelay is how long the results ignore keys, which were probably meant for the game.
	resultsInputDelay = 600 * time.Millisecond
)

// boardSession is the Session of a player who is seated before a board that only they see.
type boardSession struct {
	// What every tick uses is held by value and kept together, so that it takes few fetches from memory.
	watched, atResults bool
	again, leave       bool
	sneaking           bool
	player             *player.Player
	goAt               time.Time
	// resultsAt is zero until the run is over.
	resultsAt time.Time
	run       *minigames.Run
	// playback drives the run in a replay. It is nil in a live run, which play drives.
	playback   *minigames.Playback
	play       board.Play
	controller board.Controller
	display    board.Display
	shapes     *ShapePool
	scene      minigames.Scene
	results    screens.Results
}

func openBoard(p *player.Player, options Options, run *minigames.Run, controls minigames.Controls) *boardSession {
	p.Menus.Close()
	p.BossBar.Hide()
	p.Sidebar.Hide()
	p.Send(protocol.ClearTitles{})
	p.Hotbar.Pin(protocol.Item{Name: "gold_nugget", Title: p.Say("station.item")})
	spot := options.Spot
	spot.Yaw = board.SnapYaw(spot.Yaw)
	aimed, pitch := board.Aimed(controls), float32(startPitch)
	if aimed {
		pitch = 0
	}
	place := board.InFrontOf(p.Body.Sit(spot, pitch), spot.Yaw, aimed)
	p.ActionBar("station.how-to-leave") // It also covers the client's own hint about dismounting.
	startSounds(p, options)
	return &boardSession{
		player: p, goAt: options.Go, run: run, shapes: options.Shapes,
		display:    *board.NewDisplay(p, options.IDs, p.Language, place),
		controller: *board.NewController(place, controls),
	}
}

// startSounds replaces the room's music with the countdown's beeps and the song.
func startSounds(p *player.Player, options Options) {
	now := time.Now()
	p.Send(protocol.StopMusic{})
	p.Sounds.Music.Pause(now)
	p.Sounds.Song.Play(options.Song, options.Go, 1)
	for _, cue := range screens.LaunchCues() {
		if at := options.Go.Add(time.Duration(cue.At) * time.Millisecond); at.After(now.Add(-100 * time.Millisecond)) {
			p.Sounds.PlayAt(at, cue.Sound)
		}
	}
}

func (s *boardSession) Run() *minigames.Run       { return s.run }
func (s *boardSession) Results() *screens.Results { return &s.results }
func (s *boardSession) SetWatched(watched bool)   { s.watched = watched }
func (s *boardSession) Scene() *minigames.Scene   { return &s.scene }

func (s *boardSession) Handle(event protocol.Event) (consumed bool) {
	if s.playback == nil && s.resultsAt.IsZero() {
		s.play.Handle(event)
	} else {
		s.pressButtons(s.controller.Handle(event))
	}
	return event.Kind == protocol.KindChat && s.controller.Controls.Typed
}

// pressButtons reads the results screen's buttons. A click beside them is ignored.
func (s *boardSession) pressButtons(actions []board.Action) {
	for _, action := range actions {
		if !s.buttonsWork(action.Arrived) {
			continue
		}
		s.again = s.again || action.Kind == minigames.Lane || screens.AgainButton().Contains(action.X, action.Y)
		s.leave = s.leave || screens.LeaveButton().Contains(action.X, action.Y)
	}
}

func (s *boardSession) buttonsWork(at time.Time) bool {
	return s.results.Again && !s.resultsAt.IsZero() && at.Sub(s.resultsAt) >= resultsInputDelay
}

func (s *boardSession) Tick(now time.Time) Status {
	sceneTime := board.SceneTime(s.goAt, now)
	status := s.advance(now, sceneTime)
	if s.watched || !s.display.Steady(s.run, &s.controller, sceneTime) {
		s.draw(sceneTime)
	}
	switch {
	case s.run.Err() != nil:
		return Failed
	case status != Running:
		return status
	case s.wantsToLeave(now):
		return Leave
	case s.again:
		s.again = false
		return PlayAgain
	}
	return Running
}

func (s *boardSession) draw(sceneTime minigames.Millis) {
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

func (s *boardSession) advance(now time.Time, sceneTime minigames.Millis) Status {
	switch {
	case !s.resultsAt.IsZero():
		actions, _ := s.controller.Flush(now)
		s.pressButtons(actions)
		if !now.Before(s.resultsAt) && !s.atResults {
			s.atResults = true
			s.controller.Controls = minigames.Controls{
				Lanes: []minigames.Button{minigames.ButtonSpace}, Point: s.results.Again,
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
	result := s.run.Result()
	s.results.Result, s.results.Percent = result, lang.WholePercent(result.Score)
	s.resultsAt = now.Add(ResultsDelay)
	s.player.Sounds.PlayAt(s.resultsAt, resultSound(result.Score))
	return Ended
}

func resultSound(score float64) minigames.Sound {
	if score >= 0.6 {
		return minigames.Sound{Name: "entity.player.levelup", Pitch: 1}
	}
	return minigames.Sound{Name: "block.note_block.chime", Pitch: 0.8}
}

func (s *boardSession) wantsToLeave(now time.Time) bool {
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

func (s *boardSession) Close(spot world.Spot) {
	s.display.Clear()
	s.player.Send(protocol.ActionBar{})
	s.player.Sounds.EndGame()
	s.player.Sounds.Music.Resume(time.Now())
	s.player.Body.Teleport(spot)
	s.player.Hotbar.Set(nil)
}
