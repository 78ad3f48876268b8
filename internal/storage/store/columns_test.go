package store_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// texts runs a query of one column without the store.
func texts(t *testing.T, o store.Options, query string) (all []string) {
	t.Helper()
	db := must(storetest.Connect(o))
	defer db.Close()
	rows, err := db.Query(query)
	is(t, err, nil)
	defer rows.Close()
	for rows.Next() {
		all = append(all, "")
		is(t, rows.Scan(&all[len(all)-1]), nil)
	}
	is(t, rows.Err(), nil)
	return all
}

// dataTables asks the database, so that a table added later is tested too.
func dataTables(t *testing.T, o store.Options) []string {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'contesthall_schema'`
	if o.URL != "" {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()
			AND tablename <> 'contesthall_schema'`
	}
	return texts(t, o, query)
}

// createWithColumns makes an empty database in which every table has these columns after its own.
func createWithColumns(t *testing.T, o store.Options, columns ...string) {
	t.Helper()
	is(t, storetest.Exec(o, `CREATE TABLE contesthall_schema (version BIGINT PRIMARY KEY, extra TEXT)`), nil)
	is(t, storetest.Open(t, o).Close(), nil)
	var statements string
	for _, table := range dataTables(t, o) {
		for _, column := range columns {
			statements += fmt.Sprintf("ALTER TABLE %s ADD COLUMN %s;", table, column)
		}
	}
	is(t, storetest.Exec(o, statements), nil)
}

func TestANewColumnInEveryTableBreaksNoWriteBackupOrRestore(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		createWithColumns(t, o, `one TEXT DEFAULT '1'`, `two TEXT DEFAULT '2'`)
		o.Calendar, o.Refile = calendarOf("Europe/London"), true
		o.Dir, o.Guard = cmp.Or(o.Dir, t.TempDir()), true
		f := open(t, o)
		f.populate()
		cy := store.Player{ID: uuid.New(), Name: "Cy"}
		f.visit(cy)
		const medal = `INSERT INTO medals (player, game, medal, run, points) VALUES ('', '', 1, '', 10)`
		is(t, storetest.Exec(o, medal), nil)
		f.apply(store.Change{Gift: &store.Gift{To: cy, Points: 5}})
		f.apply(store.Change{Series: new(duel(cy, ada(), 16, ""))})
		f.apply(store.Change{Purchase: &store.Purchase{Player: cy, Item: hat("cap", 0).Item, Number: 1}})
		f.impose(cy, store.Mute, "spam", day)
		f.apply(store.Change{Report: &store.Report{ID: store.NewID(), Reporter: cy, About: ada(), Words: "rude"}})
		f.apply(store.Change{Ignore: &store.Ignore{Player: cy, Ignored: ada().ID, On: true}})
		f.apply(store.Change{StaffAction: &store.StaffAction{By: cy, Command: "stop"}})
		f.apply(store.Change{Preferences: &store.Preferences{
			Player: cy, PartnerEdit: &store.PartnerEdit{Species: "fox", Name: new("Rex")},
		}})
		trains := training("cool", 5)
		trains.Player, trains.Score = cy, 0
		f.save(trains) // It is then taken out of the history, which is compared below.
		is(t, storetest.Exec(o, `DELETE FROM replays WHERE run_seq > 1; DELETE FROM runs WHERE seq > 1`), nil)
		f.openDaily()
		f.tryDaily(cy)
		f.plan(days(1))
		must(f.CloseSeason(f.ctx, 1, store.SeasonPrizes{}, f.now.Add(2*day)))
		must(f.ClaimStep(f.ctx, store.ScheduleStep{Schedule: "show", At: noon(), Due: noon()}, noon(), 0))
		for _, table := range dataTables(t, o) {
			equal(t, "written to "+table, texts(t, o, `SELECT DISTINCT one || two FROM `+table), []string{"12"})
		}

		backup := filepath.Join(t.TempDir(), store.FileName)
		is(t, f.Backup(f.ctx, backup), nil)
		t.Run("restored without the columns", func(t *testing.T) {
			onDatabases(t, func(t *testing.T, into store.Options) {
				is(t, store.Restore(t.Context(), backup, into), nil)
				open(t, into).requirePopulated()
			})
		})
		t.Run("restored with them in another order", func(t *testing.T) {
			onDatabases(t, func(t *testing.T, into store.Options) {
				createWithColumns(t, into, `three TEXT`, `two TEXT DEFAULT 'b'`, `one TEXT DEFAULT 'a'`)
				is(t, store.Restore(t.Context(), backup, into), nil)
				want := "12"
				if o.URL != "" {
					want = "ab" // A backup of PostgreSQL has only the columns that the migrations make.
				}
				for _, table := range dataTables(t, into) {
					got := texts(t, into, `SELECT DISTINCT one || two FROM `+table)
					equal(t, "copied to "+table, got, []string{want})
				}
				open(t, into).requirePopulated()
			})
		})

		f.requirePopulated()
		claimed, ok, err := f.ClaimDelivery(f.ctx, "rcon", "main", noon())
		is(t, err, nil)
		equal(t, "claimed", ok, true)
		claimed.State = store.Failed
		is(t, f.SettleDelivery(f.ctx, claimed), nil)
		equal(t, "resent", must(f.ResendFailed(f.ctx)), 1)
		is(t, f.Dismiss(f.ctx, claimed.ID), nil)
		f.now = noon().Add(30 * day)
		f.save(played(ada(), 0))
		equal(t, "pruned", must(f.Prune(f.ctx, day, f.now)), 1)
	})
}
