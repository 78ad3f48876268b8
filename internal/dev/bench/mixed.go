//go:build linux

package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/contesthall/contesthall/internal/dev/bench/mix"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// mixedSeconds is the usual window. A shorter one does not see every game end.
const mixedSeconds = 60

// mixedLoad is a server, and a crowd that does everything on it.
type mixedLoad struct {
	*benchServer
	crowd *mix.Crowd
}

func withMixedLoad(o Options, scenario func(*mixedLoad) (report, error)) (report, error) {
	return withServer(o, serverSetup{role: mixedRole, config: mix.Config()}, func(s *benchServer) (report, error) {
		crowd, err := mix.NewCrowd(s.clients, s.configFile())
		if err != nil {
			return nil, err
		}
		return scenario(&mixedLoad{s, crowd})
	})
}

// warmUp has the players come at different times, so that every phase of a contest is under way somewhere.
func (m *mixedLoad) warmUp(ctx context.Context, o Options) error {
	length := time.Duration(o.WarmUp) * time.Second
	if err := m.crowd.Arrive(ctx, o.Players, length*2/3); err != nil {
		return err
	}
	if err := m.crowd.Run(ctx, length/3); err != nil || m.crowd.Churn {
		return err
	}
	return await(ctx, m.clients, "the world", isEntering)
}

// playReport shows that the games were really played. A game of which no run has ended scores 0.
func (m *mixedLoad) playReport() (r report) {
	tally, played := &m.crowd.Tally, 0
	var all mix.Scores
	for _, game := range mix.Games() {
		scores := tally.Scores[game.ID]
		played, all.Runs, all.Sum = played+min(scores.Begun, 1), all.Runs+scores.Runs, all.Sum+scores.Sum
		r.add("score_"+game.ID, scores.Mean())
	}
	r.add("mean_score", all.Mean())
	r.add("games_played", float64(played))
	r.add("runs", float64(all.Runs))
	r.add("free_play_runs", float64(tally.FreePlayRuns))
	r.add("contest_entries", float64(tally.ContestEntries))
	r.add("cup_entries", float64(tally.CupEntries))
	r.add("chat_lines", float64(tally.ChatLines))
	r.add("stalls", float64(tally.Stalls))
	r.add("logged_errors", float64(bytes.Count(m.log(), []byte("level=ERROR"))))
	return r
}

// measureMixed plays for the window, and then compares what the players were told with what is stored.
func (m *mixedLoad) measureMixed(ctx context.Context, o Options) (report, error) {
	if err := m.warmUp(ctx, o); err != nil {
		return nil, err
	}
	before, scoresBefore := m.crowd.Tally, maps.Clone(m.crowd.Tally.Scores)
	if err := m.window(func() error { return m.runWithMidway(ctx, o) }); err != nil {
		return nil, err
	}
	figures, after := m.report(), m.crowd.Tally
	playerTicks := float64(max(after.PlayerTicks-before.PlayerTicks, 1))
	figures.add("in_game_share", float64(after.PlayingTicks-before.PlayingTicks)/playerTicks)
	figures.add("watching_share", float64(after.WatchingTicks-before.WatchingTicks)/playerTicks)
	figures.add("music_notes_per_player_second", m.total.perSecond(after.Notes-before.Notes)/float64(o.Players))
	games := 0
	for id, scores := range after.Scores {
		if scores != scoresBefore[id] {
			games++
		}
	}
	figures.add("games_in_window", float64(games))
	figures = append(figures, m.playReport()...)
	if err := m.crowd.Finish(ctx); err != nil {
		return nil, err
	}
	stored, err := m.checkStored(ctx, store.Options{URL: o.Postgres, Dir: filepath.Join(m.dir, "data"), ReadOnly: true})
	return append(figures, stored...), err
}

func (m *mixedLoad) runWithMidway(ctx context.Context, o Options) error {
	if o.Midway == "" {
		return m.crowd.Run(ctx, o.length())
	}
	if err := m.crowd.Run(ctx, o.length()/2); err != nil {
		return err
	}
	var command errgroup.Group
	command.Go(func() error {
		if output, err := exec.CommandContext(ctx, "sh", "-c", o.Midway).CombinedOutput(); err != nil {
			return fmt.Errorf("--midway failed: %w\n%s", err, output)
		}
		return nil
	})
	return errors.Join(m.crowd.Run(ctx, o.length()/2), command.Wait())
}

// mixed measures an evening's load. With several servers each figure is a series, and there is no floor.
func mixed(ctx context.Context, o Options) (report, error) {
	if o.Servers == 1 {
		return withMixedLoad(o, func(m *mixedLoad) (report, error) {
			figures, err := m.measureMixed(ctx, o)
			if err != nil {
				return nil, err
			}
			return m.withFloor(ctx, figures)
		})
	}
	reports := make([]report, o.Servers)
	servers, ctx := errgroup.WithContext(ctx)
	for i := range reports {
		own, first := o, i*o.Players/o.Servers
		if own.Players = (i+1)*o.Players/o.Servers - first; i > 0 {
			own.Midway = ""
		}
		servers.Go(func() (err error) {
			reports[i], err = withMixedLoad(own, func(m *mixedLoad) (report, error) {
				m.clients.FirstNumber = first
				return m.measureMixed(ctx, own)
			})
			return err
		})
	}
	err := servers.Wait()
	var figures report
	for _, r := range reports {
		for _, f := range r {
			figures.extend(f.name, f.value)
		}
	}
	return figures, err
}
