package venue

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/world"
	station "github.com/contesthall/contesthall/internal/play/session"
)

// session is a guest at a private board in the lobby: for a game, a calibration or a replay.
type session struct {
	station *station.Station
	// back is where they stood before.
	back world.Spot
	// ended runs once, when the run is over or has been stopped. It may be nil.
	ended func()
	again func()
}

// startSession ends any earlier session, and seats the guest with what open returns.
func (l *lobby) startSession(g *guest, lead time.Duration, open func(station.Booking) *session) {
	delete(l.awaited, g)
	l.closeStation(g)
	l.crowd.Hide(g.Player)
	g.Talk.Hold()
	back := g.Body.Spot()
	s := open(station.Booking{Spot: l.programme.Lobby.Play, Go: l.onBeat(time.Now().Add(lead))})
	s.back, s.station.Results.Again = back, true
	l.sessions[g] = s
}

func (l *lobby) attend(g *guest, s *session, now time.Time) {
	l.venue.sheets.Lend(s.station)
	turn := s.station.Tick(now)
	l.venue.sheets.Reclaim(s.station)
	switch turn {
	case station.Ended:
		g.Talk.Release()
		s.end()
	case station.Again:
		s.again()
	case station.Leave:
		l.endSession(g)
	}
}

func (s *session) end() {
	if ended := s.ended; ended != nil {
		s.ended = nil
		ended()
	}
}

// endSession returns a guest to where they stood, and reports whether they were at a board.
func (l *lobby) endSession(g *guest) bool {
	delete(l.awaited, g)
	if l.sessions[g] == nil {
		return false
	}
	defer func() {
		l.crowd.Show(g.Player)
		l.dress(g)
	}()
	l.closeStation(g)
	return true
}

// closeStation keeps what a run that had begun has earned.
func (l *lobby) closeStation(g *guest) {
	s := l.sessions[g]
	if s == nil {
		return
	}
	delete(l.sessions, g)
	g.Talk.Release()
	s.station.Close(s.back)
	if s.ended != nil && time.Now().After(s.station.Go()) {
		s.station.Run().Stop()
		s.end()
	}
}

// inLobby is the guest's lobby. If they are in a hall it tells them so, and is nil.
func (g *guest) inLobby() *lobby {
	l := g.lobby()
	if l == nil {
		g.Chat(g.Say("error.in-contest"), g.button("/leave", "button.leave"))
	}
	return l
}
