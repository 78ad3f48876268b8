package session

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

const (
	sneakToLeave = 2 * time.Second
	// resultsInputDelay is how long the results ignore keys, which were probably meant for the game.
	resultsInputDelay = 600 * time.Millisecond
)

// begin clears the screen for a run, and replaces the room's music with the countdown's beeps and the song.
func begin(p *player.Player, options Options) {
	now := time.Now()
	p.Menus.Close()
	p.BossBar.Hide()
	p.Sidebar.Hide()
	p.Send(protocol.ClearTitles{})
	p.Send(protocol.StopMusic{})
	p.Sounds.Music.Pause(now)
	p.Sounds.Song.Play(options.Song, options.Go, 1)
	for _, cue := range screens.LaunchCues() {
		if at := options.Go.Add(time.Duration(cue.At) * time.Millisecond); at.After(now.Add(-100 * time.Millisecond)) {
			p.Sounds.PlayAt(at, cue.Sound)
		}
	}
}

// end undoes the sounds of begin, and a live run's quick pings.
func end(p *player.Player) {
	p.SessionSet = prefetch.Set{}
	p.PingQuickly(false)
	p.Sounds.EndGame()
	p.Sounds.Music.Resume(time.Now())
}

// ending is what follows a run in any view: the results, and the choice of another go.
type ending struct {
	again, other, calibrate, leave bool
	// resultsAt is zero until the run is over.
	resultsAt time.Time
	results   screens.Results
}

// Results is what the player is shown after the run.
func (e *ending) Results() *screens.Results { return &e.results }

func (e *ending) over() bool { return !e.resultsAt.IsZero() }

// finish takes the result of a run that has just ended.
func (e *ending) finish(p *player.Player, run *minigames.Run, now time.Time) {
	const goodScore = 0.6
	result := run.Result()
	e.results.Result, e.results.Percent = result, lang.WholePercent(result.Score)
	p.PingQuickly(false)
	e.resultsAt = now.Add(resultsDelay)
	sound := minigames.Sound{Name: "block.note_block.chime", Pitch: 0.8}
	if result.Score >= goodScore {
		sound = minigames.Sound{Name: "entity.player.levelup", Pitch: 1}
	}
	p.Sounds.PlayAt(e.resultsAt, sound)
}

func (e *ending) buttonsWork(at time.Time) bool {
	return e.results.Again && e.over() && at.Sub(e.resultsAt) >= resultsInputDelay
}

// request is what the player has asked for. All but leaving is reported once.
func (e *ending) request() Status {
	switch {
	case e.leave:
		return Leave
	case e.again:
		e.again = false
		return PlayAgain
	case e.other:
		e.other = false
		return PickOther
	case e.calibrate:
		e.calibrate = false
		return Calibrate
	}
	return Running
}
