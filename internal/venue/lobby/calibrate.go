package lobby

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/calibration"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// CalibrateCommand is /calibrate.
func CalibrateCommand() command.Action {
	return command.Do1(command.Flag("reset"), func(c *command.Caller, reset bool) {
		if !reset {
			calibrate(c.Player, session.Launch)
			return
		}
		c.Player.Profile.OffsetMS = nil
		progress.SavePreferences(c.Player, store.Preferences{ClearOffset: true})
		c.Tell("calibrate.reset")
	})
}

func calibrate(p *room.Player, delay time.Duration) {
	if p.IsBedrock() {
		p.Tell("bedrock.no-calibration")
		return
	}
	l := require(p)
	run, err := calibration.Game().NewRun(minigames.Setup{})
	if l == nil || err != nil {
		return
	}
	s := l.startBoard(p, delay, nil, func(options session.Options) *session.Board {
		return session.Play(p.Player, options, run, 0)
	})
	s.onAgain = func() { calibrate(p, session.Countdown) }
	s.onEnd = func() { s.Results().Notes = []minigames.Label{saveOffset(p, run)} }
}

// saveOffset stores what a finished calibration has found, and returns the note for its results.
func saveOffset(p *room.Player, run *minigames.Run) minigames.Label {
	found, ok := calibration.Offset(run)
	if !ok {
		p.Tell("calibrate.too-few")
		return minigames.Say("too-few")
	}
	limit := int(timing.MaxOffset.Milliseconds())
	offset := min(max(int(found), -limit), limit)
	p.Profile.OffsetMS = &offset
	progress.SavePreferences(p, store.Preferences{OffsetMS: &offset})
	ping, _ := p.RoundTrip()
	p.Tell("calibrate.done", lang.Int("offset", offset), lang.Int("ping", ping.Milliseconds()))
	return minigames.Say("offset").With("offset", offset)
}
