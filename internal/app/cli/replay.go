package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/audit"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

const (
	minGIFWidth, maxGIFWidth = 160, 1600
	// maxGIFFrames is a minute and a half of frames.
	maxGIFFrames = 900
)

type replayCommand struct {
	Verify replayVerifyCommand `cmd:"" help:"Play stored runs again, and check their scores."`
	Judge  replayJudgeCommand  `cmd:"" help:"List stored runs that no person could have played."`
	Draw   replayDrawCommand   `cmd:"" help:"Draw a stored run as a GIF."`
}

func findReplay(ctx context.Context, db *store.Store, id string) (store.StoredRun, error) {
	run, err := db.Run(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return run, fmt.Errorf("there is no run %q in %s; `contesthall history` lists them", id, db)
	} else if err == nil && !run.Replayable {
		return run, fmt.Errorf("run %s is older than storage.replay-retention, so only its result is kept", run.ID)
	}
	return run, err
}

// replaysOrOne yields the run with an id or, with none, every run that has a replay.
func replaysOrOne(ctx context.Context, db *store.Store, id string) iter.Seq2[store.StoredRun, error] {
	if id == "" {
		return db.Replays(ctx)
	}
	return func(yield func(store.StoredRun, error) bool) { yield(findReplay(ctx, db, id)) }
}

type replayVerifyCommand struct {
	databaseFlags
	ID  string `arg:"" optional:"" help:"A run's id, from history. By default, every run."`
	All bool   `hidden:""`
}

func (replayVerifyCommand) Help() string {
	return "The exit status is 1 if any run's inputs, score or points have been changed." +
		examples("replay verify", "replay verify 7k2mq9x0v4ta")
}

type mismatch struct {
	ID      string `json:"id"`
	Problem string `json:"problem"`
}

type verification struct {
	Verified int        `json:"verified"`
	Failed   []mismatch `json:"failed"`
}

func (v *verification) check(games minigames.List, run store.StoredRun) {
	claim := audit.Claim{
		Game: run.Game, Replay: run.Replay, Material: run.Material,
		Score: run.Score, Points: run.Points, Hash: run.Hash,
	}
	if err := audit.Verify(games, claim); err != nil {
		v.Failed = append(v.Failed, mismatch{run.ID, err.Error()})
	} else {
		v.Verified++
	}
}

func (c replayVerifyCommand) Run(s *streams, games minigames.List) error {
	if c.All && c.ID != "" {
		return usagef("give a run's id or --all, not both")
	}
	result := verification{Failed: []mismatch{}}
	err := c.read(games, func(ctx context.Context, db *store.Store) error {
		for run, err := range replaysOrOne(ctx, db, c.ID) {
			if err != nil {
				return err
			}
			result.check(games, run)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, failure := range result.Failed {
		s.note("run %s: %s", failure.ID, failure.Problem)
	}
	err = s.answer(result, func() { s.say("%s verified.", count(result.Verified, "run")) })
	if len(result.Failed) > 0 {
		return fmt.Errorf("%s failed the check", count(len(result.Failed), "run"))
	}
	return err
}

type replayDrawCommand struct {
	databaseFlags
	ID     string `arg:"" help:"A run's id, from history."`
	Output string `short:"o" required:"" placeholder:"OUT.gif" help:"The file to write."`
	Width  int    `default:"480" placeholder:"PIXELS" help:"From 160 to 1600. By default 480."`
}

func (replayDrawCommand) Help() string {
	return "A run of more than 90 seconds is sped up." + examples("replay draw 7k2mq9x0v4ta -o run.gif")
}

func (c replayDrawCommand) Run(s *streams, games minigames.List) error {
	if c.Width < minGIFWidth || c.Width > maxGIFWidth {
		return usagef("--width must be from %d to %d, not %d", minGIFWidth, maxGIFWidth, c.Width)
	}
	shipped, err := messages.Shipped(games)
	if err != nil {
		return err
	}
	painter, err := picture.NewPainter(lang.NewCatalog(lang.English, shipped).For(lang.English))
	if err != nil {
		return err
	}
	return c.read(games, func(ctx context.Context, db *store.Store) error {
		run, err := findReplay(ctx, db, c.ID)
		if err != nil {
			return err
		}
		replay, err := minigames.DecodeReplay(run.Replay, run.Material)
		if err != nil {
			return fmt.Errorf("run %s: %w", run.ID, err)
		}
		if _, err := replay.Play(games); err != nil {
			return fmt.Errorf("run %s: %w", run.ID, err)
		}
		path, _ := content.Locate(c.Config)
		replay.Setup.Title = content.Songs(path).Title(replay.Setup)
		film := picture.Film{Width: c.Width, MaxFrames: maxGIFFrames}
		animate := func(file *os.File) error { return painter.Animate(ctx, file, replay, games, film) }
		if err := writeFile(c.Output, ".gif", animate); err != nil {
			return err
		}
		return s.wrote(c.Output)
	})
}
