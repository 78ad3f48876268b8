package games

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

// strategies has a function for each game, which plays it well from GO until the last move.
func strategies() map[string]func(*gamePlayer) {
	return map[string]func(*gamePlayer){
		"rhythm": playRhythm, "timing": playTiming, "wave": playWave, "balance": playBalance, "sequence": playSequence,
		"beat": playBeat, "whack": playWhack, "simon": playSimon,
		"fishing": playFishing, "recipe": playRecipe, "spot": playSpot,
		"harvest": playHarvest, "maze": playMaze, "steady": playSteady,
		"sigil": playSigil, "price": playPrice, "patience": playPatience,
		"merge": playMerge, "stack": playStack, "math": playMath, "sudoku": playSudoku, "sort": playSort,
		"reaction": playReaction, "memory": playMemory, "word": playWord,
	}
}

// eachGame runs a scenario for each game, with the games spread over the versions.
func eachGame(t *testing.T, play func(*servertest.Rig, *minigames.Definition)) {
	t.Parallel()
	protocols := testclient.Protocols()
	for i, game := range servertest.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			servertest.Run(t, protocols[i%len(protocols)], onBoards+adminAda, func(r *servertest.Rig) {
				r.Start()
				play(r, game)
			})
		})
	}
}

// measureTraffic counts the bytes that arrive until stop, which gives their mean for a second and the most in any one.
func (g *gamePlayer) measureTraffic() (stop func() (mean, busiest float64)) {
	const samples = int(time.Second / testclient.Tick)
	start, done, result := time.Now(), make(chan struct{}), make(chan int64, 1)
	totals := []int64{g.BytesReceived()}
	go func() {
		var most int64
		defer func() { result <- most }()
		for {
			select {
			case <-time.After(testclient.Tick):
				totals = append(totals, g.BytesReceived())
				most = max(most, totals[len(totals)-1]-totals[max(0, len(totals)-1-samples)])
			case <-done:
				return
			case <-g.Done():
				return
			}
		}
	}()
	return func() (mean, busiest float64) {
		close(done)
		busiest = float64(<-result)
		return float64(g.BytesReceived()-totals[0]) / time.Since(start).Seconds(), busiest
	}
}

// With -v it prints each game's score and traffic.
func TestEveryGameIsPlayedWellFromWhatIsSent(t *testing.T) {
	const goodScore, mostTraffic = 0.9, 20_000
	eachGame(t, func(r *servertest.Rig, game *minigames.Definition) {
		ada := join(r, "Ada", testclient.Link{Delay: 40 * time.Millisecond, Jitter: 10 * time.Millisecond, Seed: 1})
		ada.Command("/minigame " + game.ID + " seed=3")
		r.Pass(8 * time.Second)
		stop := ada.measureTraffic()
		ada.awaitGo()
		strategies()[game.ID](ada)
		ada.sees("SPACE: play again")

		mean, busiest := stop()
		run, _ := lastRun(r)
		r.T.Logf("protocol %d, score %.3f, %.1f KB/s, busiest second %.1f KB",
			r.Protocol, run.Score, mean/1000, busiest/1000)
		if run.Score < goodScore || run.Won != (game.Family == minigames.Arcade) || run.Refused != "" {
			r.T.Errorf("the run is %+v", run.RunSummary)
		}
		if max(mean, busiest) >= mostTraffic {
			r.T.Errorf("the client got %.0f bytes a second, and %.0f in the busiest", mean, busiest)
		}
	})
}
