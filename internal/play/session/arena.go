package session

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/minigames"
)

// stallsDelay is how long a contestant stays on their plot with their results, while others are still playing.
const stallsDelay = 2 * time.Second

// arenaSession is the Session of a player on a plot, or in the stalls behind it. The owner ticks the arena's instance,
// after its sessions.
type arenaSession struct {
	ending
	instance *arena.Instance
	visitor  *arena.Visitor
	run      *minigames.Run
	watching bool
	seated   bool
	// sneak is the pose that the player has kept while sneaking, since sneakingFrom. That is zero while they stand.
	sneak        player.Pose
	sneakingFrom time.Time
}

// PlayInArena starts a live run on one of an instance's plots. Offset is the player's calibrated one.
func PlayInArena(
	p *player.Player, options Options, in *arena.Instance, plot *arena.Plot, run *minigames.Run, offset time.Duration,
) Session {
	begin(p, options)
	p.PingQuickly(run.Controls().LagChanges)
	s := &arenaSession{instance: in, visitor: plot.Occupy(p, run, lagOf(p, offset)), run: run}
	p.SessionSet = s.visitor.WorkingSet(prefetch.Of(s))
	return s
}

// WatchInArena starts showing a plot's run, live or stored, from the stalls.
func WatchInArena(p *player.Player, options Options, in *arena.Instance, plot *arena.Plot) Session {
	begin(p, options)
	p.Hotbar.Set(nil)
	s := &arenaSession{instance: in, visitor: in.Watch(p, plot), run: plot.Run(), watching: true, seated: true}
	s.visitor.ShowHUD()
	p.SessionSet = s.visitor.WorkingSet(prefetch.Of(s))
	return s
}

func (s *arenaSession) Run() *minigames.Run { return s.run }

func (s *arenaSession) Handle(event protocol.Event) (consumed bool) {
	if jumped := s.visitor.Handle(event); jumped && s.buttonsWork(event.At) {
		s.again = true
	}
	pose := s.visitor.Body.Pose
	switch {
	case !pose.Crouching || s.instance.Contest: // Too much hangs on a contest to lose it by sneaking at an edge.
		s.sneakingFrom = time.Time{}
	case s.sneakingFrom.IsZero():
		s.leave = s.leave || s.watching || s.buttonsWork(event.At)
		fallthrough
	case pose != s.sneak || event.Kind == protocol.KindSwing:
		// People also sneak to play, so only someone who keeps still is taken to be leaving.
		s.sneak, s.sneakingFrom = pose, event.At
	}
	return false
}

func (s *arenaSession) Tick(now time.Time) Status {
	s.visitor.Advance(now)
	switch {
	case s.run.Err() != nil:
		return Failed
	case !s.over() && s.run.Over():
		s.finish(s.visitor.Player, s.run, now)
		return Ended
	case s.over() && !now.Before(s.resultsAt):
		s.visitor.ShowResults(&s.results)
		if !s.seated && now.Sub(s.resultsAt) >= stallsDelay && s.instance.StillPlaying() {
			s.seated = true
			s.visitor.Seat(s.visitor.Plot())
		}
	}
	s.countSneak(now)
	return s.request()
}

func (s *arenaSession) countSneak(now time.Time) {
	const warnAfter = sneakToLeave / 4
	if held := now.Sub(s.sneakingFrom); s.sneakingFrom.IsZero() || held < warnAfter {
		s.visitor.Notify("")
	} else {
		s.visitor.Notify("station.keep-holding")
		s.leave = s.leave || held >= sneakToLeave
	}
}

func (s *arenaSession) Close() {
	s.visitor.Leave()
	end(s.visitor.Player)
}
