package cli

import (
	"cmp"
	"context"
	"strconv"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/play/audit"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

type replayJudgeCommand struct {
	databaseFlags
	ID string `arg:"" optional:"" help:"A run's id, from history. By default, every run."`
}

func (replayJudgeCommand) Help() string {
	return "It changes nothing. In the game or the console, /review void RUN takes a run off the leaderboards." +
		examples("replay judge", "replay judge 7k2mq9x0v4ta")
}

type judgement struct {
	Judged  int                `json:"judged"`
	Flagged []store.RunSummary `json:"flagged"`
}

func (c replayJudgeCommand) Run(s *streams, games minigames.List) error {
	result := judgement{Flagged: []store.RunSummary{}}
	if err := c.read(games, func(ctx context.Context, db *store.Store) error {
		for run, err := range replaysOrOne(ctx, db, c.ID) {
			if err != nil {
				return err
			}
			if run.PlayerID == uuid.Nil || run.Kind == store.TestRun || run.Kind == store.RaceRun {
				continue
			}
			finding, err := audit.Judge(games, run.Replay, run.Material)
			if err != nil {
				s.warn("run " + run.ID + " was not judged: " + err.Error())
				continue
			}
			if result.Judged++; finding != (audit.Finding{}) {
				run.Suspicion = store.Suspicion{Sign: string(finding.Sign), Figure: finding.Figure}
				result.Flagged = append(result.Flagged, run.RunSummary)
			}
		}
		return nil
	}); err != nil {
		return err
	}
	return s.answer(result, func() { describeJudgement(s, result) })
}

func describeJudgement(s *streams, result judgement) {
	rows := [][]string{{"RUN", "PLAYER", "GAME", "SCORE", "SIGN", "FIGURE", "STATUS"}}
	for _, run := range result.Flagged {
		status := cmp.Or(string(run.Status), "counted")
		if run.Refused != "" {
			status = "refused"
		}
		rows = append(rows, []string{
			run.ID, run.Player, run.Game, percent(run.Score),
			run.Suspicion.Sign, strconv.Itoa(run.Suspicion.Figure), status,
		})
	}
	if len(result.Flagged) > 0 {
		s.table(rows)
	}
	s.say("%s judged, %d flagged.", count(result.Judged, "run"), len(result.Flagged))
}
