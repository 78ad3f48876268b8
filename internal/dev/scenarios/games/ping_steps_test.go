package games

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/play/audit"
	"github.com/contesthall/contesthall/minigames"
)

// With -v it prints the figures of docs/dev/simulations.md.
func TestAStepInPingCostsLittle(t *testing.T) {
	const ms, low, high = time.Millisecond, 20 * time.Millisecond, 95 * time.Millisecond
	t.Parallel()
	for name, test := range map[string]struct {
		game          string
		before, after time.Duration
	}{
		"up": {"rhythm", low, high}, "down": {"rhythm", high, low}, "beat": {"beat", low, high},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			servertest.Run(t, 774, onBoards+adminAda, func(r *servertest.Rig) {
				r.Start()
				ada := join(r, "Ada", testclient.Link{Delay: test.before, Jitter: 10 * ms, Seed: 1})
				goAt := ada.start("/minigame " + test.game + " seed=3")
				ada.looked = func() {
					if time.Since(goAt) > 6*time.Second {
						ada.Conn.SetDelay(test.after)
					}
				}
				strategies()[test.game](ada)
				ada.sees("SPACE: play again")
				run, replay := lastRun(r)
				r.T.Logf("score %.3f, with changes of %v", run.Score, lagChanges(replay))
				if run.Score <= 0.95 || len(lagChanges(replay)) == 0 {
					r.T.Errorf("the run is %+v", run.RunSummary)
				}
				r.Must(audit.Verify(servertest.Games(), audit.Claim{
					Game: run.Game, Replay: run.Replay, Material: run.Material,
					Score: run.Score, Points: run.Points, Hash: run.Hash,
				}))
			})
		})
	}
}

func lagChanges(replay minigames.Replay) (changes []minigames.Millis) {
	for _, in := range replay.Inputs {
		if in.Kind == minigames.LagChange {
			changes = append(changes, in.Lag)
		}
	}
	return changes
}

// The presses of a faultless player still come on time, so the lag that is faked only makes them early.
func TestHoldingBackPongsOnlyMovesTheWindows(t *testing.T) {
	t.Parallel()
	servertest.Run(t, 774, onBoards, func(r *servertest.Rig) {
		r.Start()
		var faked atomic.Int64
		delay := func() time.Duration { return time.Duration(faked.Load()) }
		p, err := r.TryJoin(testclient.Options{Name: "Ada", PongDelay: delay}, testclient.Link{})
		r.Must(err)
		ada := &gamePlayer{Player: p, r: r}
		goAt := ada.start("/play rhythm")
		ada.looked = func() { faked.Store(int64(time.Since(goAt) / (3 * time.Second) % 2 * 150 * time.Millisecond)) }
		playRhythm(ada)
		run, replay := lastRun(r)
		playback, err := replay.Play(servertest.Games())
		r.Must(err)
		result := playback.Finish().Result()
		r.T.Logf("score %.3f, with changes of %v", run.Score, lagChanges(replay))
		if !slices.Contains(lagChanges(replay), 150) || run.Score > 0.9 || result.TooEarly < 10 || result.TooLate > 0 {
			r.T.Errorf("changes of %v gave %+v", lagChanges(replay), result)
		}
	})
}
