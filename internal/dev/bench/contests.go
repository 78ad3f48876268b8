//go:build linux

package bench

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// troupe is the players who enter contests, and how well they have played.
type troupe struct {
	*rig
	presses      []fleet.Press
	hits, misses int
}

// newTroupe has learnt the chart of the built-in song.
func newTroupe(r *rig) (*troupe, error) {
	lanes := []protocol.Keys{protocol.KeyA, protocol.KeyS, protocol.KeyD}
	song, err := music.NewLibrary("").Rhythm("contest_rhythm", beatmap.Medium, len(lanes), 0)
	if err != nil {
		return nil, err
	}
	t := &troupe{rig: r}
	for _, note := range song.Chart {
		t.presses = append(t.presses, fleet.Press{After: station.Launch + time.Duration(note.MS)*time.Millisecond, Key: lanes[note.Lane]})
	}
	return t, nil
}

func (t *troupe) enter(p *fleet.Player) {
	cues := screens.LaunchCues()
	goCue := cues[len(cues)-1]
	p.Presses, p.Hear = t.presses, func(sound fleet.Sound) {
		// On a busy server a player is seated late, so they go by the sound of GO, as a person would.
		if sound.Pitch == float32(goCue.Pitch) && bytes.HasSuffix(sound.Name, []byte(goCue.Name)) &&
			sound.Category == protocol.CategoryPlayers && !p.Seated.IsZero() {
			p.Seated = sound.Arrived.Add(-station.Launch)
		}
		t.hear(sound)
	}
	p.EnterContest()
}

// hear counts the sounds with which the game grades a press.
func (t *troupe) hear(sound fleet.Sound) {
	switch {
	case sound.Category != protocol.CategoryPlayers:
	case bytes.HasSuffix(sound.Name, []byte("note_block.hat")):
		t.hits++
	case bytes.HasSuffix(sound.Name, []byte("wool.hit")):
		t.misses++
	}
}

// begin sends everyone into a contest in the same tick, and returns once all their songs have
// started, with how long it is until the first one ends.
func (t *troupe) begin(ctx context.Context) (left time.Duration, err error) {
	if err := await(ctx, t.fleet, "a contest to end", func(p *fleet.Player) bool { return p.Connected() && p.Competing }); err != nil {
		return 0, err
	}
	for _, p := range t.fleet.Players {
		t.enter(p)
	}
	err = await(ctx, t.fleet, "the song", func(p *fleet.Player) bool {
		return p.Connected() && (p.Seated.IsZero() || time.Since(p.Seated) < station.Launch)
	})
	left = music.RhythmLength
	for _, p := range t.fleet.Players {
		if p.Connected() {
			left = min(left, station.Launch+music.RhythmLength-time.Since(p.Seated))
		}
	}
	if err == nil && left < time.Second {
		err = errors.New("the contests started too far apart to be measured together; try fewer players")
	}
	return left, err
}

func (t *troupe) report() report {
	figures := t.rig.report()
	figures.add("hit_share", float64(t.hits)/float64(max(t.hits+t.misses, 1)))
	return figures
}

func withTroupe(o Options, scenario func(*troupe) (report, error)) (report, error) {
	return withRig(o, nil, func(r *rig) (report, error) {
		t, err := newTroupe(r)
		if err != nil {
			return nil, err
		}
		return scenario(t)
	})
}

// contests measures only while every player's song is playing, over as many contests as that takes.
func contests(ctx context.Context, o Options) (report, error) {
	return withTroupe(o, func(t *troupe) (report, error) {
		if err := t.fill(ctx, o.Players); err != nil {
			return nil, err
		}
		between := lateness{}
		for wanted := o.length(); wanted > 0; {
			var left time.Duration
			begin := func() (err error) { left, err = t.begin(ctx); return err }
			if err := t.profiled(".between", func() error { return t.watch(&between, begin) }); err != nil {
				return nil, err
			}
			if err := t.windowOf(ctx, min(left, wanted)); err != nil {
				return nil, err
			}
			wanted -= left
		}
		figures := t.report()
		figures.add("between_songs_late_p99_ms", between.milliseconds(0.99))
		figures.add("between_songs_late_max_ms", between.milliseconds(1))
		return t.withFloor(ctx, figures)
	})
}

// joins measures from the moment that a crowd connects, beside running contests, until all of it is in.
func joins(ctx context.Context, o Options) (report, error) {
	return withTroupe(o, func(t *troupe) (report, error) {
		if err := t.fill(ctx, o.Players); err != nil {
			return nil, err
		}
		if _, err := t.begin(ctx); err != nil {
			return nil, err
		}
		if err := t.fleet.Run(ctx, music.LeadIn); err != nil {
			return nil, err
		}
		t.hits, t.misses = 0, 0
		err := t.window(func() error {
			if _, err := t.fleet.Add(o.Joiners); err != nil {
				return err
			}
			return await(ctx, t.fleet, "the world", isEntering)
		})
		if err != nil {
			return nil, err
		}
		err = t.fleet.Run(ctx, settling) // for the last presses to be graded
		figures := t.report()
		figures.add("all_in_seconds", t.total.length.Seconds())
		return figures, err
	})
}
