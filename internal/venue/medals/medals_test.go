package medals_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/people"
	"github.com/contesthall/contesthall/internal/play/audit"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/medals"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

//nolint:gochecknoglobals // A test's flag must be declared before the tests run.
var players = flag.Int("players", 0, "how many players of each habit TestRunsToEachMedal simulates in each game")

func prepare(t *testing.T, id string, band int, settings minigames.Settings) content.Prepared {
	t.Helper()
	prepared, err := content.Prepare(music.NewLibrary(""), all.Games().Find(id),
		minigames.Setup{Band: band, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return prepared
}

// everyView is each game on its board and in any arena. Rhythm has a chart on which every medal can be won.
func everyView(t *testing.T) (views []content.Prepared) {
	for _, game := range all.Games() {
		var settings minigames.Settings
		if game.Charted {
			settings = minigames.Settings{"difficulty": "expert"}
		}
		prepared := prepare(t, game.ID, minigames.DefaultBand, settings)
		if views = append(views, prepared); game.Arena != nil {
			views = append(views, prepared.InArena())
		}
	}
	return views
}

func boardOf(p content.Prepared) store.Board {
	return store.Board{Key: p.Board, Game: p.Game.ID, Label: p.Label}
}

func play(table *medals.Table, p content.Prepared, skill float64, seed int) (store.Medal, *minigames.Run) {
	p.Setup.Seed = uint32(seed)
	run := people.Play(p.Game, p.Setup, skill, content.RanksArena(p.Board))
	r := run.Result()
	if r.Duration < p.Game.Prize.ShortestGame { // The server refuses it.
		return store.NoMedal, run
	}
	return table.Grade(boardOf(p), store.Best{
		Score: r.Score, Points: r.Points, DurationMS: int64(r.Duration), TieBreakMS: new(int(r.MeanError())),
	}), run
}

func TestTheBestCanWinDiamondUnsuspectedAndBeginnersNoGold(t *testing.T) {
	table := medals.NewTable(all.Games())
	for _, view := range everyView(t) {
		medal, run := play(table, view, 1, 0)
		for seed := 1; medal < store.Diamond && seed < 300; seed++ {
			medal, run = play(table, view, 1, seed)
		}
		replay, material := run.Replay().Encode()
		finding, err := audit.Judge(all.Games(), replay, material)
		if medal < store.Diamond || finding != (audit.Finding{}) || err != nil {
			t.Errorf("%s: the best player ends with %v, suspected of %v, error %v", view.Board, medal, finding, err)
		}
		for seed := range 5 {
			if medal, _ := play(table, view, 0, seed); medal >= store.Gold {
				t.Errorf("%s: a beginner wins %v", view.Board, medal)
			}
		}
	}
}

func TestEasierSetupsGiveLess(t *testing.T) {
	table := medals.NewTable(all.Games())
	standard := func(id string, s minigames.Settings) store.Board { return boardOf(prepare(t, id, 3, s)) }
	old := prepare(t, "price", 3, nil).Leaderboards()
	master := all.Games().Find("rhythm").Harder(minigames.Setup{}, 3).Settings
	for name, c := range map[string]struct {
		board   store.Board
		points  int
		seconds int64
		want    store.Medal
	}{
		"as built in":       {standard("price", nil), 1000, 10, store.Diamond},
		"a lenient band":    {boardOf(prepare(t, "price", 4, nil)), 1000, 10, store.NoMedal},
		"a harder band":     {boardOf(prepare(t, "price", 2, nil)), 1000, 10, store.Silver},
		"the first rules":   {store.Board{Key: old[len(old)-1].Key, Game: "price"}, 1000, 10, store.Gold},
		"an outside game":   {store.Board{Key: "orchard-0", Game: "orchard"}, 1000, 10, store.NoMedal},
		"an expert chart":   {standard("rhythm", nil), 23_950, 30, store.Diamond},
		"an easy chart":     {standard("rhythm", nil), 5550, 30, store.Bronze},
		"a long easy chart": {standard("rhythm", nil), 33_000, 180, store.Bronze},
		"three notes":       {standard("rhythm", nil), 300, 3, store.NoMedal},
		"Master's windows":  {standard("rhythm", master), 23_950, 30, store.Silver},
		"one lane":          {standard("rhythm", minigames.Settings{"lane-count": "1"}), 23_950, 30, store.NoMedal},
		"a wide window":     {standard("rhythm", minigames.Settings{"good-window": "600"}), 23_950, 30, store.NoMedal},
	} {
		perfect := store.Best{Score: 1, Points: c.points, DurationMS: 1000 * c.seconds, TieBreakMS: new(5)}
		if got := table.Grade(c.board, perfect); got != c.want {
			t.Errorf("%s: a perfect run wins %v, want %v", name, got, c.want)
		}
	}
}

// TestRunsToEachMedal prints the figures in docs/dev/simulations.md.
func TestRunsToEachMedal(t *testing.T) {
	if *players == 0 {
		t.Skip("it needs -players")
	}
	const most = 300
	table := medals.NewTable(all.Games())
	for name, habit := range map[string]people.Habit{"casual": people.Casual(), "keen": people.Keen()} {
		var took [4][]int
		for i, view := range everyView(t) {
			for player := range *players {
				held := store.NoMedal
				for runs := 0; held < store.Diamond; runs++ {
					medal := store.Diamond // Those who give up are counted as one past the most.
					if runs < most {
						medal, _ = play(table, view, habit.Skill(runs), (*players*i+player)*most+runs)
					}
					for ; held < medal; held++ {
						took[held] = append(took[held], runs+1)
					}
				}
			}
		}
		for i, runs := range took {
			slices.Sort(runs)
			t.Logf("%s, %v: median %d runs, nine in ten by %d", name, store.Medal(i+1), runs[len(runs)/2],
				runs[len(runs)*9/10])
		}
	}
}
