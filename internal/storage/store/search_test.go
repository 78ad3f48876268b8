package store_test

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestPlayersAreFoundByPartOfTheirName(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		kit, kitty, banned := storetest.Player("Kit"), storetest.Player("A_kitty"), storetest.Player("Kite")
		for _, p := range []store.Player{kitty, kit, banned, ada()} {
			f.apply(store.Change{Visit: &p})
		}
		f.impose(banned, store.Ban, "", 0)
		search := func(letters string) []store.Player {
			return must(f.SearchPlayers(f.ctx, letters, f.now, store.Page{}))
		}
		equal(t, "KIT", search("KIT"), []store.Player{kit, kitty})
		equal(t, "a wildcard", search("_"), []store.Player{kitty})
	})
}

func TestBoardsWithOneLabelAreListedOldestFirst(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		for _, board := range [][2]string{{"z", "Ode"}, {"b", "Other"}, {"a", "Ode"}} {
			run := storetest.Win(ada())
			run.Board, run.BoardLabel = board[0], board[1]
			f.save(run)
		}
		equal(t, "boards", must(f.BoardsSharingLabels(f.ctx)), []store.Board{
			{Key: "z", Game: "merge", Label: "Ode", Plays: 1}, {Key: "a", Game: "merge", Label: "Ode", Plays: 1},
		})
	})
}
