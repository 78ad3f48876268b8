package store_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestARunLeadsToWhatItWasPlayedIn(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		var runs []string
		for i := range 4 {
			run := played(ada(), 0.5)
			if i == 0 {
				run.Suspicion = &store.Suspicion{Sign: "steady"}
			}
			f.save(run)
			runs = append(runs, run.ID)
		}
		contest, won, cup := storetest.Contest(ada()), duel(ada(), bo(), 0, runs[1]), openTournament(ada(), bo())
		contest.Standings[0].RunID = runs[0]
		cup.Facts = []json.RawMessage{fmt.Appendf(nil, `{"match":1,"runs":{"1":%q}}`, runs[2])}
		for _, change := range []store.Change{{Contest: &contest}, {Series: &won}, {Tournament: &cup}} {
			f.apply(change)
		}
		for i, want := range []store.Source{
			{Kind: "contest", ID: contest.ID}, {Kind: "duel", ID: won.ID}, {Kind: "tournament", ID: cup.ID}, {},
		} {
			equal(t, "source", must(f.RunSource(f.ctx, must(f.Run(f.ctx, runs[i])).RunSummary)), want)
		}
		equal(t, "the first seed's", must(f.EntrantRuns(f.ctx, cup.ID, 1)), runs[2:3])
		equal(t, "the second seed's", len(must(f.EntrantRuns(f.ctx, cup.ID, 2))), 0)
		equal(t, "the duel", must(f.SeriesByID(f.ctx, store.Duel, strings.ToUpper(won.ID))), won)
		equal(t, "duels", must(f.SeriesOfKind(f.ctx, store.Duel, store.Page{})), []store.Series{won})
		_, err := f.SeriesByID(f.ctx, store.Cup, won.ID)
		is(t, err, store.ErrNotFound)

		f.apply(store.Change{Review: &store.Review{Verdict: store.Void, RunID: runs[1]}})
		equal(t, "hidden", must(f.HiddenRuns(f.ctx, runs)),
			map[string]store.RunStatus{runs[0]: store.HeldRun, runs[1]: store.VoidRun})
		equal(t, "held", must(f.Contest(f.ctx, contest.ID)).Standings[0].Held, true)
	})
}

func TestTurnsAreExportedBackedUpAndOutliveTheirPlayer(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, contest := open(t, o), storetest.Contest(ada(), bo())
		turns := []store.Turn{{Round: 1, Move: "spin", Category: "cool", Points: 40, Jammed: -9}, {Round: 2}}
		contest.Standings[1].Turns = turns
		f.apply(store.Change{Contest: &contest})
		exported := f.export(bo())["standings"][0]["turns"]
		equal(t, "exported", exported, any(string(must(json.Marshal(turns)))))
		must(f.Erase(f.ctx, bo(), nil, f.now))

		backup, into := filepath.Join(t.TempDir(), store.FileName), store.Options{Dir: t.TempDir()}
		is(t, f.Backup(f.ctx, backup), nil)
		is(t, store.Restore(f.ctx, backup, into), nil)
		lines := must(open(t, into).Contest(f.ctx, contest.ID)).Standings
		equal(t, "name", lines[1].Name, store.ErasedName)
		equal(t, "turns", [][]store.Turn{lines[0].Turns, lines[1].Turns}, [][]store.Turn{nil, turns})
	})
}
