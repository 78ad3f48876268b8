package store_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// duel is a rated one that the first player won, with a run of theirs.
func duel(winner, loser store.Player, change int, run string) store.Series {
	game := func(place int, score float64, run string) []store.SeriesGame {
		return []store.SeriesGame{{Number: 1, Game: "timing", Place: place, Score: score, RunID: run}}
	}
	return store.Series{
		ID: store.NewID(), Kind: store.Duel, Name: "timing", Rated: true, Finished: noon(),
		Standings: []store.SeriesStanding{
			{Player: winner, Place: 1, Points: 1, RatingChange: change, Games: game(1, 0.9, run)},
			{Player: loser, Place: 2, RatingChange: -change, Games: game(2, 0.5, "")},
		},
	}
}

func TestADuelIsRatedOnceAndReadBack(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		first, second := duel(ada(), bo(), 16, ""), duel(bo(), ada(), 5, "")
		for _, s := range []store.Series{first, first, second} {
			equal(t, "rated", f.apply(store.Change{Series: &s}).Rated, true)
		}
		stranger := uuid.New()
		equal(t, "ratings", must(f.Ratings(f.ctx, []uuid.UUID{ada().ID, bo().ID, stranger})),
			map[uuid.UUID]int{ada().ID: 1011, bo().ID: 989, stranger: 1000})
		equal(t, "taken", must(f.RatingTaken(f.ctx, bo().ID, ada().ID)), -11)
		equal(t, "count", must(f.CountSeries(f.ctx, ada().ID, store.Duel)), store.SeriesCount{Played: 2, Won: 1})
		top := must(f.TopRatings(f.ctx, store.Page{}))
		equal(t, "top", fmt.Sprint(len(top), top[0].Name, top[0].Value), "2Ada1011")
		listed := must(f.Series(f.ctx, ada().ID, store.Page{}))
		equal(t, "newest", listed[0].ID, second.ID)
		equal(t, "standings", listed[1].Standings, first.Standings)
		equal(t, "contests", f.profile(ada()).ContestsEntered, 0)
	})
}

func TestEqualRatingsShareAPlaceAcrossPages(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		for _, winner := range []store.Player{ada(), storetest.Player("Cy")} {
			won := duel(winner, bo(), 16, "")
			won.Finished = f.now
			f.apply(store.Change{Series: &won})
		}
		for period, want := range map[store.Period][]int{store.AllTime: {1, 3}, store.Today: {1}} {
			var places []int
			for _, line := range must(f.RatingsIn(f.ctx, period, f.now, store.Page{Offset: 1})) {
				places = append(places, line.Place)
			}
			equal(t, string(period), places, want)
			equal(t, "on one page", must(f.RatingsIn(f.ctx, period, f.now, store.Page{}))[1].Place, 1)
		}
	})
}

func TestADuelWonWithAHeldRunIsNotRated(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		run := played(ada(), 0.9)
		run.Suspicion = &store.Suspicion{Sign: "steady"}
		f.save(run)
		equal(t, "rated", f.apply(store.Change{Series: new(duel(ada(), bo(), 16, run.ID))}).Rated, false)
		equal(t, "taken", must(f.RatingTaken(f.ctx, ada().ID, bo().ID)), 0)
		equal(t, "ranked", len(must(f.TopRatings(f.ctx, store.Page{}))), 0)
	})
}
