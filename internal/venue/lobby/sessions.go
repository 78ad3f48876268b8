package lobby

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// soloSession is a player's session in the lobby: a game, a calibration, a replay, or watching another's game.
type soloSession struct {
	session.Session
	// onEnd runs once, when the run is over or has been stopped. It may be nil.
	onEnd func()
	// onUnseen is set for a [SingleTry], and runs if that is closed well before GO.
	onUnseen func()
	// onAgain runs when the player asks for another go.
	onAgain func()
	// onOther is set if the results have a third button.
	onOther func()

	goAt time.Time
	// returnTo is where the player stood before.
	returnTo world.Spot
	// arena is the instance that the session was started with, if any. Those who only watch it have watching instead.
	arena    *arena.Instance
	watching *room.Player
}

// replaceSession ends any earlier session of the player's, and returns a new one whose GO is at a time. The caller
// sets its Session, and what happens at its end.
func (l *Lobby) replaceSession(p *room.Player, goAt time.Time) *soloSession {
	s := &soloSession{goAt: goAt, returnTo: p.Body.Spot()}
	if earlier := l.sessions[p]; earlier != nil {
		s.returnTo = earlier.returnTo
	}
	delete(l.loading, p)
	l.closeSession(p)
	l.room.Crowd.Hide(p.Player)
	l.sessions[p] = s
	return s
}

func (l *Lobby) goAfter(delay time.Duration) time.Time { return l.room.TickAt(time.Now().Add(delay)) }

// startBoard starts a session at a board, whose GO comes after a delay. The song may be nil.
func (l *Lobby) startBoard(
	p *room.Player, delay time.Duration, song *sound.Track, start func(session.Options) *session.Board,
) *soloSession {
	s := l.replaceSession(p, l.goAfter(delay))
	l.room.LeaveArena(p)
	p.ChatBuffer.Hold()
	s.Session = start(l.room.SessionOptions(l.content.Lobby.Play, s.goAt, song))
	s.Results().Again = true
	return s
}

// startArena starts a session in an instance that was opened for it. The song may be nil.
func (l *Lobby) startArena(
	p *room.Player, in *arena.Instance, song *sound.Track, start func(session.Options) session.Session,
) *soloSession {
	s := l.replaceSession(p, in.Go())
	l.room.EnterArena(p, in.Arena())
	p.ChatBuffer.Hold()
	s.Session, s.arena = start(l.room.SessionOptions(world.Spot{}, s.goAt, song)), in
	s.Results().Again = true
	return s
}

// tickArena shows a session's own instance, to its player and to those who watch.
func (l *Lobby) tickArena(p *room.Player, s *soloSession, now time.Time) {
	if err := s.arena.Tick(now); err != nil {
		l.room.Abort(p, err)
	}
}

func (l *Lobby) tickSession(p *room.Player, s *soloSession, now time.Time) {
	switch s.Tick(now) {
	case session.Ended:
		p.ChatBuffer.Release()
		s.end()
	case session.Failed:
		if s.watching == nil {
			l.room.Abort(p, s.Run().Err())
		}
	case session.PlayAgain:
		s.onAgain()
	case session.PickOther:
		s.onOther()
	case session.Calibrate:
		p.RunCommand("calibrate")
	case session.Leave:
		l.endSession(p)
	}
}

func (s *soloSession) end() {
	if onEnd := s.onEnd; onEnd != nil {
		s.onEnd = nil
		onEnd()
	}
}

// EndSession ends any game that a player has in a lobby, so that a menu can open.
func EndSession(p *room.Player) {
	if l := of(p); l != nil {
		l.endSession(p)
	}
}

// endSession returns a player to the lobby's floor, and reports whether they had a session.
func (l *Lobby) endSession(p *room.Player) bool {
	delete(l.loading, p)
	s := l.sessions[p]
	if s == nil {
		return false
	}
	defer func() {
		l.room.Return(p, l.room.FreeSpot(p, s.returnTo))
		l.Refresh(p)
	}()
	l.closeSession(p)
	return true
}

// closeSession keeps what a run that had begun has earned.
func (l *Lobby) closeSession(p *room.Player) {
	s := l.sessions[p]
	if s == nil {
		return
	}
	delete(l.sessions, p)
	p.ChatBuffer.Release()
	p.SetOnShow(nil)
	if s.Session == nil {
		return // It panicked as it started.
	}
	s.Close()
	if s.onEnd != nil && time.Now().After(s.goAt) {
		s.Run().Stop()
		s.end()
	} else if s.onUnseen != nil && time.Until(s.goAt) > unseenMargin {
		s.onUnseen()
	}
}

// tellStartFailed tells a player, in the message with this key, why a run did not start. A game's panic is handled
// as it would be during the run.
func (l *Lobby) tellStartFailed(p *room.Player, err error, key string) {
	if errors.As(err, new(*minigames.PanicError)) {
		l.room.Abort(p, err)
	} else {
		p.Tell(key, lang.String("problem", err.Error()))
	}
}
