//go:build linux

package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// contestants makes a server's players enter rhythm contests, and counts their hits and misses.
type contestants struct {
	*benchServer
	presses      []loadclient.Step
	hits, misses int
}

// newContestants works out the key presses for the chart of the built-in song.
func newContestants(s *benchServer) (*contestants, error) {
	lanes := []protocol.Keys{protocol.KeyA, protocol.KeyS, protocol.KeyD}
	song, err := music.NewLibrary("").Rhythm(music.Choice{
		Song: "contest_rhythm", Difficulty: beatmap.Medium, Lanes: len(lanes),
	})
	if err != nil {
		return nil, err
	}
	c := &contestants{benchServer: s}
	for _, note := range song.Chart {
		after, key := time.Duration(note.MS)*time.Millisecond, lanes[note.Lane]
		c.presses = append(c.presses, loadclient.Step{After: after, Action: loadclient.KeyDown, Key: key},
			loadclient.Step{After: after + loadclient.Tick, Action: loadclient.KeyUp, Key: key})
	}
	slices.SortStableFunc(c.presses, func(a, b loadclient.Step) int { return cmp.Compare(a.After, b.After) })
	return c, nil
}

func (c *contestants) enter(p *loadclient.Player) {
	p.OnSound = func(sound loadclient.Sound) {
		// On a busy server a player is seated late, so they go by the sound of GO, as a person would.
		if sound.IsGo() && !p.Seated.IsZero() {
			p.Seated = sound.Arrived.Add(-session.Launch)
			p.Play(c.presses, sound.Arrived)
		}
		c.onSound(sound)
	}
	p.EnterContest()
}

// onSound counts the sounds with which the game grades a press.
func (c *contestants) onSound(sound loadclient.Sound) {
	switch {
	case sound.Category != protocol.CategoryPlayers:
	case bytes.HasSuffix(sound.Name, []byte("note_block.hat")):
		c.hits++
	case bytes.HasSuffix(sound.Name, []byte("wool.hit")):
		c.misses++
	}
}

// begin sends everyone into a contest in the same tick, and returns once all their songs have
// started, with how long it is until the first one ends.
func (c *contestants) begin(ctx context.Context) (left time.Duration, err error) {
	competing := func(p *loadclient.Player) bool { return p.Connected() && p.Competing }
	if err := await(ctx, c.clients, "a contest to end", competing); err != nil {
		return 0, err
	}
	for _, p := range c.clients.Players {
		c.enter(p)
	}
	err = await(ctx, c.clients, "the song", func(p *loadclient.Player) bool {
		return p.Connected() && (p.Seated.IsZero() || time.Since(p.Seated) < session.Launch)
	})
	left = music.RhythmLength
	for _, p := range c.clients.Players {
		if p.Connected() {
			left = min(left, session.Launch+music.RhythmLength-time.Since(p.Seated))
		}
	}
	if err == nil && left < time.Second {
		err = errors.New("the contests started too far apart to be measured together; try fewer players")
	}
	return left, err
}

func (c *contestants) report() report {
	figures := c.benchServer.report()
	figures.add("hit_share", float64(c.hits)/float64(max(c.hits+c.misses, 1)))
	return figures
}

func withContestants(o Options, scenario func(*contestants) (report, error)) (report, error) {
	return withServer(o, rhythmSetup(nil), func(s *benchServer) (report, error) {
		c, err := newContestants(s)
		if err != nil {
			return nil, err
		}
		return scenario(c)
	})
}

// contests measures only while every player's song is playing, over as many contests as that takes.
func contests(ctx context.Context, o Options) (report, error) {
	return withContestants(o, func(c *contestants) (report, error) {
		if err := c.addPlayers(ctx, o.Players); err != nil {
			return nil, err
		}
		between, betweenCost := lateness{}, costMeter{pid: c.pid, clients: c.clients}
		for wanted := o.length(); wanted > 0; {
			var left time.Duration
			begin := func() (err error) { left, err = c.begin(ctx); return err }
			timed := func() error { return c.recordLateness(&between, begin) }
			if err := c.profiled(".between", func() error { return betweenCost.measure(timed) }); err != nil {
				return nil, err
			}
			if err := c.windowOf(ctx, min(left, wanted)); err != nil {
				return nil, err
			}
			wanted -= left
		}
		figures := c.report()
		figures.add("between_songs_late_p99_ms", between.milliseconds(0.99))
		figures.add("between_songs_late_max_ms", between.milliseconds(1))
		figures.add("between_songs_steal_share", betweenCost.total.stealShare())
		return c.withFloor(ctx, figures)
	})
}

// joins measures from the moment that a crowd connects, beside running contests, until all of it is in.
func joins(ctx context.Context, o Options) (report, error) {
	return withContestants(o, func(c *contestants) (report, error) {
		if err := c.addPlayers(ctx, o.Players); err != nil {
			return nil, err
		}
		if _, err := c.begin(ctx); err != nil {
			return nil, err
		}
		if err := c.clients.Run(ctx, music.LeadIn); err != nil {
			return nil, err
		}
		c.hits, c.misses = 0, 0
		err := c.window(func() error {
			if _, err := c.clients.Add(o.Joiners); err != nil {
				return err
			}
			return await(ctx, c.clients, "the world", isEntering)
		})
		if err != nil {
			return nil, err
		}
		err = c.clients.Run(ctx, settleTime) // for the last presses to be graded
		figures := c.report()
		figures.add("all_in_seconds", c.total.length.Seconds())
		return figures, err
	})
}
