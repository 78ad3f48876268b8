package all_test

import (
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func perfectRun(t *testing.T, game *minigames.Definition) *minigames.Run {
	t.Helper()
	setup, _, err := music.NewLibrary("").Prepare(game, contestSetup(game, contest.Normal))
	if err != nil {
		t.Fatal(err)
	}
	run, err := minigames.Autoplay(game, setup, 0, perfectly)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// Knowing the seed helps wherever the inputs that were perfect on one seed are not on another.
func TestAGameIgnoresItsSeedOnlyIfItSaysSo(t *testing.T) {
	for _, game := range all.Games() {
		run, same := perfectRun(t, game), true
		for replay := run.Replay(); replay.Setup.Seed < run.Replay().Setup.Seed+5; {
			replay.Setup.Seed++
			playback, err := replay.Play(all.Games())
			if err != nil {
				t.Fatal(err)
			}
			same = same && playback.Finish().Result() == run.Result()
		}
		if same != game.IgnoresSeed {
			t.Errorf("%s: IgnoresSeed is %v, but the same inputs giving the same result is %v",
				game.ID, game.IgnoresSeed, same)
		}
	}
}

func TestEveryGameShowsProgressBeforeItsEnd(t *testing.T) {
	for _, game := range all.Games() {
		run := perfectRun(t, game)
		playback, err := run.Replay().Play(all.Games())
		if err != nil {
			t.Fatal(err)
		}
		playback.Advance(run.Result().Duration * 3 / 4)
		if progress := playback.Run().Progress(); progress <= 0 || progress > 1 {
			t.Errorf("%s: three quarters into a perfect run, the progress is %v", game.ID, progress)
		}
	}
}
