package lobby

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// soloSession is a player's session in the lobby: a game, a calibration or a replay.
type soloSession struct {
	session.Session
	// onEnd runs once, when the run is over or has been stopped. It may be nil.
	onEnd func()
	// onAgain runs when the player asks for another go.
	onAgain func()

	goAt time.Time
	// returnTo is where the player stood before.
	returnTo world.Spot
}

// startSession ends any earlier session of the player's, and starts one whose GO comes after a delay. The song may
// be nil. The caller sets what happens at the end.
func (l *Lobby) startSession(
	p *room.Player, delay time.Duration, song *sound.Track, start func(session.Options) session.Session,
) *soloSession {
	delete(l.loading, p)
	l.closeSession(p)
	l.room.Crowd.Hide(p.Player)
	p.ChatBuffer.Hold()
	s := &soloSession{goAt: l.room.TickAt(time.Now().Add(delay)), returnTo: p.Body.Spot()}
	s.Session = start(l.room.SessionOptions(l.content.Lobby.Play, s.goAt, song))
	s.Results().Again = true
	l.sessions[p] = s
	return s
}

func (l *Lobby) tickSession(p *room.Player, s *soloSession, now time.Time) {
	switch s.Tick(now) {
	case session.Ended:
		p.ChatBuffer.Release()
		s.end()
	case session.Failed:
		l.room.Abort(p, s.Run().Err())
	case session.PlayAgain:
		s.onAgain()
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

// endSession returns a player to the lobby's floor, and reports whether they had a session.
func (l *Lobby) endSession(p *room.Player) bool {
	delete(l.loading, p)
	if l.sessions[p] == nil {
		return false
	}
	defer func() {
		l.room.Crowd.Show(p.Player)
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
	s.Close(s.returnTo)
	if s.onEnd != nil && time.Now().After(s.goAt) {
		s.Run().Stop()
		s.end()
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
