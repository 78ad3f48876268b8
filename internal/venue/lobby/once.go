package lobby

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// unseenMargin is how long before GO a player has surely been sent nothing of a run.
const unseenMargin = time.Second

// SingleTry is a run on a secret seed. Nobody can watch it, no party or event takes its player away, and another go is
// free play. At most one of its functions is called.
type SingleTry struct {
	// Prepared has the seed, and the arena if it is played in one.
	Prepared content.Prepared
	Kind     store.RunKind
	// Ended gets the run to store. Left says that the player did not stay to its end, and idle that they did nothing.
	Ended func(record store.Run, results *screens.Results, left, idle bool)
	// Unseen says that the player was shown nothing of the run.
	Unseen func()
}

// PlayOnce starts a try at once, and takes its player out of the queue for contests.
func PlayOnce(p *room.Player, try SingleTry) {
	l, prepared := of(p), try.Prepared
	if l == nil || p.Moving() {
		try.Unseen()
		return
	}
	prepared.Setup.ScrollSpeed = progress.ScrollSpeed(p)
	var s *soloSession
	run, err := prepared.Game.NewRun(prepared.Setup)
	if err == nil {
		s, err = l.startRun(p, prepared, run, session.Launch)
	}
	if err != nil {
		try.Unseen()
		l.tellStartFailed(p, err, "play.failed")
		return
	}
	again := freePlay(prepared.Game, store.FreePlay)
	if prepared.Rhythm != nil {
		again = pickedPlay(prepared.Game, music.Pick{Song: prepared.Rhythm.Name}, false)
	}
	again.repeated = true
	s.onUnseen, s.onAgain = try.Unseen, func() { playAgain(p, again, s) }
	s.onEnd = func() {
		record, err := progress.NewRecord(p, prepared, run, try.Kind), run.Err()
		if record.Won && record.Refused == "" {
			err = progress.CheckWin(p, &record, run, &p.Env.Content().Config.Games, time.Since(s.goAt))
		}
		if err != nil {
			l.room.Abort(p, err)
			return
		}
		isOwn := func(in minigames.Input) bool { return in.Kind != minigames.LagChange }
		try.Ended(record, s.Results(), l.sessions[p] != s, !slices.ContainsFunc(run.Replay().Inputs, isOwn))
	}
}

// Competing is true only during a [SingleTry].
func (l *Lobby) Competing(p *room.Player) bool {
	s := l.sessions[p]
	return s != nil && s.onUnseen != nil && s.onEnd != nil
}

// CompetingMessage is what a player is told who asks for something else during a [SingleTry].
func (*Lobby) CompetingMessage() string { return "daily.in-try" }
