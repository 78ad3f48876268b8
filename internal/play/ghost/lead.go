package ghost

import (
	"cmp"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

// standing is how far a run has come. Its Score is the run's progress.
type standing = minigames.Result

func standingOf(run *minigames.Run) standing {
	result := run.Result()
	result.Score = run.Progress()
	return result
}

// lead is who is ahead, and by how much.
type lead struct {
	// sign is 1 if the player is ahead, -1 if the ghost is, and 0 if they are level.
	sign int
	by   minigames.Label
}

// leadOf orders two runs as a leaderboard does.
func leadOf(game *minigames.Definition, own, ghost standing) lead {
	percent, points := lang.WholePercent(own.Score)-lang.WholePercent(ghost.Score), own.Points-ghost.Points
	sign := cmp.Or(cmp.Compare(own.Score, ghost.Score), cmp.Compare(points, 0))
	switch {
	case percent != 0:
		return lead{sign, minigames.Say("percent").With("percent", sign*percent)}
	case sign*points > 0:
		return lead{sign, minigames.Say("points").With("points", sign*points)}
	case sign != 0:
		return lead{sign, minigames.Say("race-hair")}
	case own.Score == 0:
		return lead{}
	}
	ms := int(ghost.Duration - own.Duration)
	if closer := int(ghost.MeanError() - own.MeanError()); closer != 0 && game.TieBreak != minigames.ByTime {
		ms = closer
	}
	sign = cmp.Compare(ms, 0)
	return lead{sign, minigames.Say("race-seconds").WithText("seconds", screens.Seconds(sign*ms))}
}

// pick is one of three things: for being behind, level or ahead.
func (l lead) pick(behind, level, ahead string) string {
	return [...]string{behind, level, ahead}[l.sign+1]
}
