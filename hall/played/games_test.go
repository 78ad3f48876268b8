package played

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/server/servertest"
	"github.com/contesthall/contesthall/internal/strict"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// players play from GO until their last move.
func players() map[string]func(*gamer) {
	return map[string]func(*gamer){
		"rhythm": playRhythm, "timing": playTiming, "wave": playWave, "balance": playBalance, "sequence": playSequence,
		"beat": playBeat, "whack": playWhack, "simon": playSimon, "fishing": playFishing, "recipe": playRecipe, "spot": playSpot,
		"harvest": playHarvest, "maze": playMaze, "steady": playSteady, "sigil": playSigil, "price": playPrice, "patience": playPatience,
		"merge": playMerge, "stack": playStack, "math": playMath, "sudoku": playSudoku, "sort": playSort,
		"reaction": playReaction, "memory": playMemory, "word": playWord,
	}
}

// eachGame runs a scenario for each game, with the games spread over the versions.
func eachGame(t *testing.T, play func(*servertest.Rig, *minigames.Definition)) {
	t.Parallel()
	protocols := strict.Protocols()
	for i, game := range all.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			servertest.Run(t, protocols[i%len(protocols)], adminAda, func(r *servertest.Rig) {
				r.Start()
				play(r, game)
			})
		})
	}
}

// With -v it prints each game's score and traffic.
func TestEveryGameIsPlayedWellFromWhatIsSent(t *testing.T) {
	const goodScore, mostTraffic = 0.9, 20_000
	eachGame(t, func(r *servertest.Rig, game *minigames.Definition) {
		ada := join(r, "Ada", strict.Link{Delay: 40 * time.Millisecond, Jitter: 10 * time.Millisecond, Seed: 1})
		goAt := ada.start("/minigame " + game.ID + " seed=3")
		atGo := ada.BytesReceived()
		since, before, busiest := time.Now(), atGo, 0.0
		ada.looked = func() {
			if span := time.Since(since); span >= time.Second {
				busiest = max(busiest, float64(ada.BytesReceived()-before)/span.Seconds())
				since, before = time.Now(), ada.BytesReceived()
			}
		}
		players()[game.ID](ada)
		ada.sees("SPACE: play again")

		mean := float64(ada.BytesReceived()-atGo) / time.Since(goAt).Seconds()
		run, _ := lastRun(r)
		r.T.Logf("protocol %d, score %.3f, %.1f KB/s, busiest second %.1f KB", r.Protocol, run.Score, mean/1000, busiest/1000)
		if run.Score < goodScore || run.Won != (game.Family == minigames.Arcade) || run.Refused != "" {
			r.T.Errorf("the run is %+v", run.RunSummary)
		}
		if max(mean, busiest) >= mostTraffic {
			r.T.Errorf("the client got %.0f bytes a second, and %.0f in the busiest", mean, busiest)
		}
	})
}
